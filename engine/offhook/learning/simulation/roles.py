"""A call as its caller sees it, with roles for slots and values, so that it fits any domain."""

from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from offhook.acts import DONTCARE, Act, ActName, Acts, asked_slot, has
from offhook.records.corpus import CorpusCall

# Counts of slots are told apart up to this many.
MANY = 2
# The acts that mean the same without a slot or a value.
_PLAIN = ("affirm", "negate", "ack", "hello", "thankyou", "bye", "repeat", "restart", "reqalts")


class Role(StrEnum):
    ASKED = "the slot in question"
    MISTAKEN = "another slot that the line got wrong"
    TOLD = "a slot told before"
    NEW = "a slot not yet told"


# A caller's turn: each act, with the role of its slot if it is an `inform`.
Pattern = tuple[tuple[ActName, Role | None], ...]


class Situation(NamedTuple):
    """A caller's node in the graph: (h, d') and the attributes, the most telling part first."""

    question: str
    # The question proposes values, and they are not the caller's.
    wrong: bool
    # The line has delivered something, so the caller may be content to leave.
    served: bool
    # Beside its question, the line repeated a value that is not the caller's.
    mistaken: bool
    # A narrower kind of the question, which a corpus may well lack.
    form: str
    asked_again: bool
    untold: int
    last: Pattern
    told: int


def question_kind(system_acts: Acts) -> tuple[str, str]:
    """The kind of answer that the line wants, and the narrower form in which it asks."""
    if has(system_acts, "read_back"):
        return "confirm", "read_back"
    if has(system_acts, "which_slot"):
        return "request", "which_slot"
    for act in reversed(system_acts):
        if act.act in ("request", "confirm", "select"):
            return act.act, "" if act.slot else "slotless"
        if act.act in ("hello", "reqmore"):
            return "open", act.act
    return "none", "offer" if has(system_acts, "offer") else ""


class Viewpoint:
    """What one caller has told and heard so far."""

    def __init__(self, wanted: Sequence[str], suits: Callable[[str, str], bool]) -> None:
        """`wanted` are the slots that it has a wish for, and `suits` judges a slot's value."""
        self._wanted = wanted
        self._suits = suits
        self._told: list[str] = []
        self._last: Pattern = ()
        self._served = False
        self._asked: list[str] = []
        self._mistaken: list[str] = []

    def hear(self, system_acts: Acts) -> Situation:
        question, form = question_kind(system_acts)
        self._served |= form == "offer" or any(act.slot == "reference" for act in system_acts)
        stated = self._unsuitable(system_acts, "implicit_confirm")
        disputed = self._unsuitable(system_acts, question) if question == "confirm" else []
        if form == "read_back":
            read = {act.slot for act in system_acts}
            disputed += [s for s in self._wanted if s not in read and not self._suits(s, DONTCARE)]
        options = [act for act in system_acts if act.act == "select" and act.slot and act.value]
        none_suits = question == "select" and all(self._unsuitable((o,), "select") for o in options)
        if form == "which_slot":
            # It is about the read-back that came before.
            disputed = self._asked[:1] + self._mistaken
        self._asked = disputed[:1] or list(filter(None, [asked_slot(system_acts)]))
        self._mistaken = [s for s in dict.fromkeys(disputed + stated) if s not in self._asked]
        return Situation(
            question=question,
            wrong=none_suits or (question == "confirm" and bool(disputed)),
            served=self._served,
            mistaken=bool(stated),
            form=form,
            asked_again=any(slot in self._told for slot in self._asked),
            untold=min(MANY, sum(slot not in self._told for slot in self._wanted)),
            last=self._last,
            told=min(MANY, len(self._told)),
        )

    def slots(self, role: Role) -> list[str]:
        """The slots that have this role in the answer to what was last heard."""
        if role in (Role.ASKED, Role.MISTAKEN):
            return self._asked if role is Role.ASKED else self._mistaken
        return [slot for slot in self._wanted if self._role(slot) is role]

    def say(self, acts: Acts) -> Pattern:
        informed = [act.slot or next(iter(self._asked), "") for act in acts if act.act == "inform"]
        informed = list(filter(None, dict.fromkeys(informed)))
        pattern: list[tuple[ActName, Role | None]] = [("inform", self._role(s)) for s in informed]
        pattern += {(act.act, None) for act in acts if act.act in _PLAIN}
        if has(acts, "deny") and not has(acts, "negate"):
            pattern.append(("negate", None))
        pattern += [("request", None) for act in acts if act.act in ("request", "confirm")]
        self._told += [slot for slot in informed if slot not in self._told]
        self._last = tuple(sorted(pattern, key=lambda part: (part[0] == "inform", str(part))))
        return self._last

    def _role(self, slot: str) -> Role:
        if slot in self._asked:
            return Role.ASKED
        if slot in self._mistaken:
            return Role.MISTAKEN
        return Role.TOLD if slot in self._told else Role.NEW

    def _unsuitable(self, system_acts: Acts, *names: str) -> list[str]:
        return [
            act.slot
            for act in system_acts
            if act.act in names and act.slot and act.value and not self._suits(act.slot, act.value)
        ]


def labelled_turns(call: CorpusCall) -> list[tuple[Acts, Acts]]:
    """Both sides' acts, up to the first turn that is not labelled in full."""
    turns = []
    for turn in call.turns:
        if turn.label.acts is None or turn.label.only:
            break
        turns.append((turn.system.acts, turn.label.acts))
    return turns


def wishes_in(system_acts: Acts, acts: Acts) -> dict[str, str]:
    """The values that the caller gave, or agreed to, in one turn."""
    agreed = [act for act in system_acts if act.act == "confirm"] if has(acts, "affirm") else []
    given: list[Act] = [*agreed, *(act for act in acts if act.act == "inform")]
    return {
        slot: act.value
        for act in given
        if (slot := act.slot or asked_slot(system_acts)) and act.value
    }


def caller_steps(call: CorpusCall) -> Iterator[tuple[Situation, Pattern]]:
    turns = labelled_turns(call)
    # Before a slot is told, the wish for it is the first one that the call goes on to show.
    wishes: dict[str, str] = {}
    for turn in turns:
        wishes = wishes_in(*turn) | wishes
    view = Viewpoint(list(wishes), lambda slot, value: wishes.get(slot, DONTCARE) == value)
    for system_acts, acts in turns:
        yield view.hear(system_acts), view.say(acts)
        wishes.update(wishes_in(system_acts, acts))
