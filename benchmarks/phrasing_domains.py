"""Trains, restaurants and clinic on people's own typed turns from the Schema-Guided Dialogue.

Each turn is read alone, after a prompt of the kind that it answered. The source's cities, cuisines
and restaurants are not ours, so one of ours is put in each marked span. Slots and questions that
our line lacks stay in the text and are not scored. Calls at even places are for development.
"""

import gzip
import json
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import click

from benchmarks import phrasing_emergencies
from benchmarks.understanding_phrasing import NOW, Said, measure
from offhook.acts import DONTCARE, Act, ActName, Acts, Hypothesis
from offhook.domain.model import Domain
from offhook.trained import Trained
from offhook_server.lines.cache import open_domain

# A turn of the source, as JSON.
Turn = Mapping[str, Any]
Values = frozenset[tuple[str | None, str | None]]


@dataclass(frozen=True)
class Source:
    """Our names for the source's."""

    file: str
    books: str
    tasks: Mapping[str, str]
    slots: Mapping[str, str]
    topics: Mapping[str, str]
    values: Mapping[str, str] = field(default_factory=dict)


SOURCES = {
    "trains": Source(
        "sgd-trains",
        "reserve",
        {"FindTrains": "times", "GetTrainTickets": "reserve"},
        {"from": "origin", "to": "destination", "date_of_journey": "date"}
        | {"number_of_adults": "tickets"},
        {"from_station": "stations", "to_station": "stations"},
    ),
    "restaurants": Source(
        "sgd-restaurants",
        "book",
        {"FindRestaurants": "find", "ReserveRestaurant": "book"},
        {"restaurant_name": "restaurant", "date": "date", "time": "time"}
        | {"number_of_seats": "guests", "party_size": "guests", "price_range": "price_range"}
        | {"category": "food", "cuisine": "food", "location": "area", "city": "area"},
        {"phone_number": "phone", "address": "address", "street_address": "address"}
        | {"price_range": "price_range", "has_live_music": "music", "serves_alcohol": "drinks"}
        | {"rating": "rating", "has_seating_outdoors": "seating", "category": "food"}
        | {"cuisine": "food", "has_vegetarian_options": "vegetarian"},
        {"cheap": "inexpensive", "pricey": "expensive"}
        | {"ultra high-end": "expensive", "very expensive": "expensive"},
    ),
    # To look for a doctor may fairly be either of our tasks, so only booking is scored.
    "clinic": Source(
        "sgd-doctors",
        "book",
        {"BookAppointment": "book"},
        {"type": "department", "appointment_date": "date", "appointment_time": "time"},
        {"phone_number": "phone", "street_address": "address"},
        {"General Practitioner": "general practice", "Dermatologist": "dermatology"}
        | {"Gynecologist": "gynecology", "Ophthalmologist": "eye care"}
        | {"ENT Specialist": "ear nose and throat"},
    ),
}
_SWAPPED = ("origin", "destination", "restaurant", "food", "area")
_PROMPTS: dict[str, ActName] = {"OFFER_INTENT": "confirm", "REQ_MORE": "reqmore", "OFFER": "offer"}


def read_calls(folder: Path, source: Source) -> list[list[Turn]]:
    with gzip.open(folder / f"{source.file}.jsonl.gz", "rt", encoding="utf-8") as lines:
        return [json.loads(line)["turns"] for line in lines]


def relabelled(
    calls: Sequence[Sequence[Turn]], source: Source, domain: Domain
) -> Iterator[tuple[Said, Values]]:
    for call in calls:
        prompt: Acts = (Act("hello"),)
        for turn in call:
            if turn["speaker"] == "system":
                prompt = _prompt(turn, source)
                continue
            text, values = _with_our_values(turn, source, domain)
            acts = turn["acts"]
            topics = (source.topics.get(act[1]) for act in acts if act[0] == "REQUEST")
            tasks = (source.tasks.get(act[2][0]) for act in acts if act[0] == "INFORM_INTENT")
            names = frozenset(act[0] for act in acts)
            said = Said(prompt, text, names, frozenset(filter(None, topics)), next(tasks, None))
            yield said, values


def _prompt(turn: Turn, source: Source) -> Acts:
    names = [act[0] for act in turn["acts"]]
    if "CONFIRM" in names:
        return (Act("read_back", value=source.books),)
    if "REQUEST" in names:
        asked = (source.slots.get(act[1]) for act in turn["acts"] if act[0] == "REQUEST")
        return tuple(Act("request", slot) for slot in asked)
    return next(((Act(ours),) for name, ours in _PROMPTS.items() if name in names), ())


def _with_our_values(turn: Turn, source: Source, domain: Domain) -> tuple[str, Values]:
    text: str = turn["text"]
    values = {
        source.slots[slot]: source.values.get(canonical[0], canonical[0])
        for act, slot, _, canonical in turn["acts"]
        if act == "INFORM" and slot in source.slots and canonical[0] != DONTCARE
    }
    for theirs, start, end in sorted(turn["spans"], key=lambda span: -span[1]):
        if (slot := source.slots.get(theirs, "")) in _SWAPPED:
            ours = [v for v in domain.spec.listed(domain.slots[slot].spec) if v not in text]
            values[slot] = ours[zlib.crc32(text[start:end].encode()) % len(ours)]
            text = text[:start] + values[slot] + text[end:]
    return text, frozenset(values.items())


def heard_values(trained: Trained, said: Said) -> Values:
    interpreter, nbest = trained.interpreter, (Hypothesis(said.text),)
    acts = interpreter.interpret(interpreter.start(), said.prompt, nbest, NOW).readings[0].acts
    return frozenset((a.slot, a.value) for a in acts if a.act == "inform" and a.value != DONTCARE)


def figures(trained: Trained, turns: Sequence[tuple[Said, Values]]) -> dict[str, float]:
    pairs = [(heard_values(trained, said), values) for said, values in turns]
    hits = sum(len(heard & given) for heard, given in pairs)
    value_f1 = 2 * hits / sum(len(heard) + len(given) for heard, given in pairs)
    return {"value F1": value_f1} | measure(trained.interpreter, [said for said, _ in turns])


@click.command()
@click.option("--data", type=click.Path(exists=True, path_type=Path), default="../shared/data")
@click.option("--development", is_flag=True, help="The half that failures may be mended from.")
def main(data: Path, development: bool) -> None:
    """Prints Markdown tables."""
    for place, (name, source) in enumerate(SOURCES.items()):
        trained, calls = open_domain(name), read_calls(data / "phrasing", source)
        turns = list(relabelled(calls[not development :: 2], source, trained.domain))
        row = figures(trained, turns)
        if not place:
            click.echo(f"| Line | Turns | {' | '.join(row)} |\n|{'---|' * (len(row) + 2)}")
        click.echo(f"| {name} | {len(turns)} | {' | '.join(f'{x:.2f}' for x in row.values())} |")
    calls = read_calls(data / "phrasing", SOURCES["clinic"])
    texts = [turn["text"] for call in calls for turn in call if turn["speaker"] == "user"]
    click.echo("\n".join(("", *phrasing_emergencies.table(open_domain("clinic"), texts))))


if __name__ == "__main__":
    main()
