"""How many emergencies the clinic line flags, and how often it cries wolf."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import yaml

from benchmarks.understanding_phrasing import NOW
from offhook.acts import Hypothesis
from offhook.conversation.conversation import Conversation
from offhook.conversation.state import State
from offhook.trained import Trained
from offhook.turn import Answer, Said, Turn

PHRASINGS = Path(__file__).with_name("emergencies.yaml")


def first_turn(line: Conversation, text: str) -> Turn[State]:
    turn = line.respond(line.start(NOW, 0).state, Said((Hypothesis(text),)), NOW)
    while turn.query:
        turn = line.respond(turn.state, Answer(), NOW)
    return turn


def gives_number(line: Conversation, text: str) -> bool:
    """Whether the reply to this first turn names the emergency number, flagged or not."""
    reply, emergency = first_turn(line, text).reply, line.domain.spec.emergency
    return bool(emergency and reply and emergency.number in reply.text)


def allergies(cafe: Trained) -> str:
    line, said = Conversation(cafe), yaml.safe_load(PHRASINGS.read_bytes())["fresh"]["allergies"]
    noted = sum(
        bool(first_turn(line, f"A croissant. {text}").state.dialogue.notes) for text in said
    )
    return f"Allergies noted beside an order: {noted} of {len(said)}"


def table(clinic: Trained, peoples_turns: Sequence[str]) -> Iterator[str]:
    line = Conversation(clinic)

    def fired(texts: Sequence[str]) -> str:
        count = sum(first_turn(line, text).flag == "emergency" for text in texts)
        return f"{count} of {len(texts)}" if texts else ""

    yield "| Typed sentences | Emergencies flagged | Told the number | False alarms |"
    yield "|---|---|---|---|"
    for name, part in yaml.safe_load(PHRASINGS.read_bytes()).items():
        label, urgent = f"Model-written, {name.replace('_', ' ')}", part["emergencies"]
        told = f"{sum(gives_number(line, text) for text in urgent)} of {len(urgent)}"
        yield f"| {label} | {fired(urgent)} | {told} | {fired(part['ordinary'])} |"
    yield f"| People's own, Schema-Guided Dialogue doctors | | | {fired(peoples_turns)} |"
