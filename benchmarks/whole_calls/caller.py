"""A written caller, who answers whatever the line asks. README.md has the format."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from itertools import permutations
from typing import Literal

from pydantic import BaseModel, ConfigDict

from offhook.acts import Facts, Move, Purpose, has
from offhook.authoring.scripts import Earlier
from offhook.dialogue.moves import last
from offhook.dialogue.state import DialogueState
from offhook.domain.many import parts_of
from offhook.domain.model import Domain
from offhook.domain.spec import Texts
from offhook.languages.wish import is_wish
from offhook.turn import Commit

NOW = datetime(2027, 3, 3, 10)
Wants = dict[str, Texts]

_MISSED = {"not_understood", "cannot_help", "yes_or_no", "not_yet_cancelled", "no_such_option"}
_EASILY_CONFUSED = ("origin", "destination", "return_date", "return_time")
_UNSAID = {"count": "1", "temperature": "hot"}


class Written(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    line: str
    says: str
    answers: dict[str, Texts] = {}
    asides: dict[str, str] = {}
    picks: str = "the first one"
    takes: str = "yes please"
    more: Texts = ()
    done: str = "that's all"
    changes: Texts = ()
    agrees: str = "yes"
    plain: dict[str, str]
    bookings: tuple[Earlier, ...] = ()
    action: Literal["new", "changed", "cancelled"] = "new"
    wants: Wants = {}
    items: tuple[Wants, ...] = ()

    def fault(self, commit: Commit, domain: Domain) -> str | None:
        """The key of `plain` that would put it right."""
        if commit.action != self.action:
            return "task"
        if commit.cancels:
            return None
        wrong = (slot for slot in self.wants if not self.suits(slot, commit.slots.get(slot)))
        orders = (zip(self.items, order, strict=True) for order in permutations(commit.items[:7]))
        if self.items and not (
            len(self.items) == len(commit.items)
            and any(all(_is_item(*pair, domain) for pair in order) for order in orders)
        ):
            return "order"
        return next(wrong, None)

    def suits(self, slot: str, value: str | None) -> bool:
        return slot not in self.wants or _is_among(value, self.wants[slot])


class Caller:
    def __init__(self, written: Written, domain: Domain) -> None:
        self.written, self.repairs, self._domain = written, 0, domain
        self._answers = {slot: list(words) for slot, words in written.answers.items()}
        self._asides = dict(written.asides)
        self._more, self._changes = list(written.more), list(written.changes)
        self._repaired: Counter[str] = Counter()
        self._last: tuple[Move, ...] = ()

    def answer(self, state: DialogueState) -> str:
        written, acts = self.written, state.acts
        stuck = any(move.wording in _MISSED for move in state.said)
        stuck |= [m.acts for m in state.question] == [m.acts for m in self._last]
        self._last = state.question
        asked = next((act.slot for act in acts if act.act == "request"), None)
        offer = state.asks(Purpose.ROWS, Purpose.ONE_ROW, Purpose.OPENINGS)
        if state.asks(Purpose.GREETING):
            return written.says
        if which := last(state.said, Purpose.WHICH_QUESTION):
            return "yes" if which.wording == "that_question" else self._repair("neither")
        if has(acts, "read_back") and state.proposal:
            return self._at_read_back(state.proposal, stuck)
        if offer and not state.asks(Purpose.ANYTHING_ELSE):
            return self._at_offer(offer, state, stuck)
        if state.asks(Purpose.MORE_ITEMS):
            if self._more:
                return self._more.pop(0)
            return self._repair("that's all") if stuck and state.misses else written.done
        if asked:
            return self._asked(asked, state)
        if state.asks(Purpose.WHICH_SLOT):
            return self._own("change") or self._corrected(state)
        checked = [act for act in acts if act.act in ("confirm", "select")]
        for act in checked:
            if not act.slot or self._changes or written.suits(act.slot, act.value):
                if act.act == "select":
                    return self._say(act.slot or "", act.value or "")
                return self._repair("yes") if stuck else written.takes
        if checked:
            return self._plain(checked[0].slot or "", "no, ")
        return self._plain("task")

    def keys(self, state: DialogueState, words: str) -> str | None:
        """For a yes or a string of digits, once the line itself has suggested the keypad."""
        hints = {move.wording for move in state.said}
        if "keypad_yes_no" in hints and words == "yes":
            return "1"
        digits = words.replace(" ", "").replace("-", "")
        return digits if "keypad_digits" in hints and digits.isdecimal() else None

    def _asked(self, slot: str, state: DialogueState) -> str:
        if words := self._asides.pop(slot, None) or self._own(slot):
            self._last = ()
            return words
        if slot in self.written.plain:
            return self._plain(slot)
        if any(slot in item for item in self.written.items):
            item = next((act.item for act in state.acts if act.act == "request"), None)
            if item is None or slot == "product":
                return self._plain("order")
            wanted = self.written.items[
                min(list(state.items).index(item), len(self.written.items) - 1)
            ]
            return self._repair(next(iter(wanted.get(slot, ())), "medium"))
        if has(state.acts, "invalid"):
            # The line is on some other task.
            return self._plain("task", "start over, ")
        return self._repair("any") if state.misses else "I don't mind"

    def _at_read_back(self, commit: Commit, stuck: bool) -> str:
        if self._changes:
            self._last = ()
            return self._changes.pop(0)
        fault = self.written.fault(commit, self._domain)
        if fault is None:
            return self._repair("yes") if stuck else self.written.agrees
        return self._plain(
            fault, {"order": "no, I said ", "task": "start over, "}.get(fault, "no, ")
        )

    def _at_offer(self, offer: Move, state: DialogueState, stuck: bool) -> str:
        slot = next(act.slot for act in offer.acts if act.slot)
        if words := self._asides.pop(slot, None) or self._own(slot):
            self._last = ()
            return words
        rows = offer.options
        faults = [None if self._changes else self._unsuited(row, slot) for row in rows]
        if all(faults):
            fault = faults[0] or ""
            return self._own(fault) or self._plain(fault)
        if any(faults):
            return self._say(slot, rows[faults.index(None)][slot])
        if len(rows) == 1 or state.asks(Purpose.GO_AHEAD):
            return self._repair("yes") if stuck else self.written.takes
        return self._repair("the first one") if stuck else self.written.picks

    def _unsuited(self, row: Facts, offered: str) -> str | None:
        """Only what an offer is made of counts here. The read-back has the rest."""
        told: tuple[str, ...] = (
            "restaurant",
            "department",
            "origin",
            "destination",
            "date",
            "time",
            "arrival",
        )
        told = ("return_date", "return_time") if offered.startswith("return_") else told
        slots = (name for name in row if name in told and not is_wish(row[name]))
        slot = next((n for n in slots if not self.written.suits(n, row[n])), None)
        return slot and slot.replace("arrival", "time")

    def _corrected(self, state: DialogueState) -> str:
        if self._changes:
            return self._changes.pop(0)
        held = {slot: belief.best[0] for slot, belief in state.frame.items()}
        wrong = (s for s in self.written.wants if not self.written.suits(s, held.get(s)))
        return self._plain(next(wrong, "order"), "well, ")

    def _own(self, slot: str) -> str | None:
        return self._answers[slot].pop(0) if self._answers.get(slot) else None

    def _say(self, slot: str, value: str) -> str:
        return self._domain.types[slot].write(value, NOW)

    def _plain(self, key: str, lead: str = "") -> str:
        plain = self.written.plain
        key = key.replace("arrival", "time")
        words, slot = plain.get(key, plain.get("task", "")), self._domain.slots.get(key)
        self._repaired[key] += 1
        is_again = self._repaired[key] > 1
        if slot and slot.type.name == "name" and is_again:
            words = ", ".join(filter(str.isalpha, self.written.wants[key][0].upper()))
        if self.written.wants.get(key) == ("none",) and key in _EASILY_CONFUSED:
            return self._repair(f"{lead}one way only")
        if slot and (is_again or (lead and key in _EASILY_CONFUSED)):
            lead += f"the {slot.label} is "
        return self._repair(lead + words)

    def _repair(self, words: str) -> str:
        self.repairs += 1
        return words


def _is_among(value: str | None, allowed: Sequence[str]) -> bool:
    if value is None:
        return "none" in allowed
    spans = (each.partition("..") for each in allowed)
    return any(
        low <= value <= high if high else low.casefold() == value.casefold()
        for low, _, high in spans
    )


def _is_item(wanted: Wants, item: Facts, domain: Domain) -> bool:
    for slot in {*wanted, *(name for name in item if name in domain.slots)}:
        value, allowed = item.get(slot, _UNSAID.get(slot)), wanted.get(slot)
        if allowed is None:
            if slot != "size" and value != _UNSAID.get(slot):
                return False
        elif domain.slots[slot].spec.many:
            if {str(part) for part in parts_of(value or "")} != {*allowed}:
                return False
        elif not _is_among(value, allowed):
            return False
    return True
