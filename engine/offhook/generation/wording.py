"""Puts each move into words, from the domain's sentences or else the shared ones."""

from datetime import datetime
from random import Random

from offhook.acts import Facts, Move
from offhook.domain.model import (
    DELIVERY_FEE,
    ESTIMATED,
    FEE_TO_COME,
    REQUEST_STOP,
    SAVING,
    TRAVEL_DAY,
    Domain,
    qualifiers,
)
from offhook.domain.shared import shared_wording
from offhook.domain.templates import PLACEHOLDER, placeholders
from offhook.generation.phrase import Phrase, joined, sentence
from offhook.generation.pool import pick
from offhook.generation.speaking import Speaking
from offhook.generation.wildcards import Wildcards
from offhook.turn import UNSAID, Part

# A sentence may do without these. Any other fact that its move has, it must carry.
_DISPENSABLE = frozenset({"slot", "slots", "other", "hours"})
_PRIVATE = frozenset({"reference", "note", "heard", "message"})


class Wording:
    def __init__(self, domain: Domain) -> None:
        self._domain = domain
        self._shared_pools = shared_wording(domain.spec.language)
        own = domain.spec.wording
        # An emergency that is missed ends up in these, where the domain may have its number said.
        careful = domain.spec.emergency and own.get("not_understood")
        inherited = dict.fromkeys(("cannot_help", "unanswered"), careful) if careful else {}
        self._pools = {**self._shared_pools, **inherited, **own}
        self._private = _PRIVATE | {n for n, slot in domain.slots.items() if slot.spec.sensitive}
        self._speaking = Speaking(domain.language.aloud, domain.spec.pronounce)

    def part(self, move: Move, random: Random, now: datetime) -> Part:
        wildcards = Wildcards(self._domain, self._pools, now)
        rows = move.options if move.wording == "answer" else (move.facts,)
        structure = self._own(move, random) or self._shared(move, rows[0], wildcards, random)
        sentences = [
            each for facts in rows for each in self._with_charges(structure, move, facts, wildcards)
        ]
        if move.wording == "read_back":
            sentences += self._rest_of_read_back(structure, move, wildcards)
        elif move.wording == "request" and move.items and "item" not in placeholders(structure):
            sentences.insert(0, wildcards.fill(self._pools["for_item"][0], move, {}))
        sentences += self._caveats(structure, move, wildcards)
        text, spoken = joined(map(sentence, sentences))
        spoken = self._speaking.spoken(spoken)
        named = {name for facts in (move.facts, *move.options, *move.items) for name in facts}
        return Part(text, spoken, move.acts, bool(named & self._private), self._opening(structure))

    def sentences(self) -> list[Part]:
        """All that may begin a reply, with `UNSAID` for each value. The domain's own come first."""
        spec = self._domain.spec
        own = [
            spec.greeting,
            *(ask for slot in spec.slots.values() for ask in slot.ask),
            *(each.answer for each in spec.requestable.values()),
            *(
                text
                for task in self._domain.tasks.values()
                for text in (*task.read_back, task.done)
            ),
            spec.help,
        ]
        shared = (text for pool in self._pools.values() for text in pool)
        parts = []
        # The pools also hold the phrases that sentences are built from.
        for structure in filter(None, (*own, *(text for text in shared if text[:1].isupper()))):
            text = PLACEHOLDER.sub(UNSAID, structure)
            parts.append(Part(text, self._speaking.spoken(text), opening=self._opening(structure)))
        return parts

    def _opening(self, structure: str) -> str:
        """An article goes with the value that follows it."""
        opening = structure.partition("{")[0].rstrip()
        before, _, last = opening.rpartition(" ")
        return before if last.lower() in self._domain.language.articles else opening

    def _with_charges(
        self, structure: str, move: Move, facts: Facts, wildcards: Wildcards
    ) -> list[Phrase]:
        """A total is followed by what it holds beside the items, and by what it may yet gain."""
        told = facts if "total" in placeholders(structure) else {}
        keys = [key for key in (SAVING, DELIVERY_FEE, FEE_TO_COME) if key in told]
        keys = ["free_delivery" if told[key] == "0" else key for key in keys]
        structures = (structure, *(self._pools[key][0] for key in keys))
        return [wildcards.fill(each, move, facts) for each in structures]

    def _facts(self, move: Move, facts: Facts, wildcards: Wildcards) -> tuple[set[str], set[str]]:
        """The wildcards of the move's pool that it can fill, and those that must be said."""
        names = {
            name for text in self._shared_pools[self._key(move)] for name in placeholders(text)
        }
        available = {name for name in names if wildcards.phrase(name, move, facts)}
        return available, available - _DISPENSABLE

    def _key(self, move: Move) -> str:
        """A further attempt has a pool of its own, such as `request_2`, which says more."""
        later = (f"{move.wording}_{attempt + 1}" for attempt in range(move.attempt, 0, -1))
        return next((key for key in later if key in self._pools), move.wording)

    def _shared(self, move: Move, facts: Facts, wildcards: Wildcards, random: Random) -> str:
        key, (available, required) = self._key(move), self._facts(move, facts, wildcards)
        # A domain's replacement that would lose a fact gives way to the shared sentence.
        pools = (self._pools[key], self._shared_pools[key])
        picked = (pick(pool, available, required, random) for pool in pools)
        return next(filter(None, picked), pools[1][0])

    def _own(self, move: Move, random: Random) -> str | None:
        spec, topic = self._domain.spec, move.topic or ""
        task = self._domain.tasks.get(topic)
        back = task.returns if task and task.returns and task.returns.date in move.facts else None
        match move.wording:
            case "greeting":
                return spec.greeting
            case "help":
                return spec.help
            case "request" if move.attempt < len(asks := spec.slots[topic].ask):
                return asks[move.attempt]
            case "answer" if topic in spec.requestable:
                return spec.requestable[topic].answer
            case "read_back" if task:
                # The task's own sentence would give the whole total as that of the way out.
                pool = back.read_back if back else task.read_back
                return pick(pool, {*move.facts, "values", "items"}, set(), random)
            case "question" if task:
                return task.question
            case "done" | "cancelled" if task:
                return (back and back.done) or task.done
            case "changed" if task and task.done and "reference" not in placeholders(task.done):
                return spec.wording.get("changed", self._pools["changed_plainly"])[0]
            case "nothing" if task and task.search:
                return task.search.nothing
        return None

    def _caveats(self, structure: str, move: Move, wildcards: Wildcards) -> list[Phrase]:
        """What a journey would mislead without, in sentences that suit any domain's wording."""
        told = set(placeholders(structure))
        if move.wording == "read_back" or "values" in told:
            told |= self._domain.slots.keys()
        task = self._domain.tasks.get(move.topic or "")
        if "options" in told and task and task.search:
            told |= set(placeholders(task.search.option))
        is_offer = move.wording in ("option", "options", "read_back")
        caveats: dict[Phrase, None] = {}
        legs = self._domain.legs.get(move.topic or "")
        rows = legs.split(move.facts) if legs else (move.facts,)
        for row in (*rows, *move.options) if self._domain.timetables else ():
            keys = [key for key in (TRAVEL_DAY, REQUEST_STOP) if is_offer and key in row]
            keys += [ESTIMATED] if ESTIMATED in qualifiers(row, told) else []
            caveats |= {wildcards.fill(self._pools[key][0], move, row): None for key in keys}
        return list(caveats)

    def _rest_of_read_back(self, structure: str, move: Move, wildcards: Wildcards) -> list[Phrase]:
        """Whatever the domain's own sentence leaves out is read back all the same."""
        named = set(placeholders(structure))
        rest = {n: v for n, v in move.facts.items() if n in self._domain.slots and n not in named}
        missing = {
            "items": move.items and "items" not in named,
            "also": rest and "values" not in named,
            "total": move.items and "total" in move.facts and "total" not in named,
            "note": "note" in move.facts and "note" not in named,
        }
        return [
            each
            for key, is_missing in missing.items()
            if is_missing
            for each in self._with_charges(
                self._pools[key][0], move, rest if key == "also" else move.facts, wildcards
            )
        ]
