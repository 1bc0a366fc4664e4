"""A task that offers the rows of a table or a hook, and books or tells of one."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from functools import partial

from offhook.acts import (
    DONTCARE,
    Act,
    Acts,
    Facts,
    Move,
    Problem,
    Purpose,
    has,
)
from offhook.dialogue.belief.frame import Frame, SlotBelief
from offhook.dialogue.moves import Moves, last
from offhook.dialogue.replies import close_task, say
from offhook.dialogue.state import Decision, DialogueState
from offhook.dialogue.tasks.search.availability import available
from offhook.dialogue.tasks.search.finder import Search
from offhook.dialogue.tasks.search.listing import listing_moves
from offhook.dialogue.tasks.search.shortfalls import (
    NONE_LEFT,
    tell_nearest,
    vet_rows,
    with_other_rows,
)
from offhook.dialogue.tasks.task import Form, Task
from offhook.dialogue.tasks.vetting import Vetting
from offhook.dialogue.tasks.wishes import exact, wish_in
from offhook.domain.hours import clock
from offhook.domain.model import OFFERED_DAY, Domain, Row
from offhook.domain.spec import TaskSpec
from offhook.domain.templates import placeholders
from offhook.languages.wish import ANY

# The requestable that answers "tell me more".
DETAILS = "details"

_NIGHTS_END = "03:00"


class Searching(Task):
    def __init__(self, domain: Domain, name: str, siblings: Mapping[str, Task]) -> None:
        super().__init__(domain, name, siblings)
        assert self.spec.search
        self.search = Search(domain, self.spec.search, self.slots)
        self.searched_slot = self.search.slot

    @staticmethod
    def describes(spec: TaskSpec) -> bool:
        return spec.search is not None

    def can_be_any(self, slot: str) -> bool:
        filters = not self.search.ordered and slot in self.search.spec.match
        return filters or slot == self.search.slot or super().can_be_any(slot)

    def values(self, frame: Frame) -> dict[str, str]:
        """Whoever leaves the day open hears what there is, and is not asked for a time first."""
        values, slot = super().values(frame), self.search.slot
        if (
            self.search.ordered
            and slot not in values
            and self.search.day_slot in self.wishes(values)
        ):
            ruled_out = wish_in(frame[slot].best[0], self.domain.types[slot])
            values[slot] = str(ruled_out & ANY if ruled_out else ANY)
        return values

    def left_to_search(self, slot: str) -> bool:
        search = self.search
        return slot in (*search.spec.match, search.slot, search.ordered and search.day_slot)

    def available(self, state: DialogueState, values: Facts, now: datetime) -> list[Row]:
        return available(self, state, values, now)

    def options(self, state: DialogueState, now: datetime) -> list[Row]:
        """The rows that are in question."""
        values = self.values(state.frame)
        if state.page and state.page.values == values:
            return list(state.page.rows)
        search, rows = self.search, self.available(state, values, now)
        wish = self.wishes(values).get(search.slot) if search.is_timetable else None
        if wish and wish.preference == "earliest" and search.day(values) not in (None, now.date()):
            # Another day's first train is not the last of the night before.
            rows = [row for row in rows if row[search.slot] >= _NIGHTS_END] or rows
        return search.options(rows, values, state.shortlist)

    def resolve(self, act: Act, turn: Acts, state: DialogueState, now: datetime) -> Act:
        if state.asks(Purpose.SELECT):
            return super().resolve(act, turn, state, now)
        search = self.search
        if act.act == "reqmore" and DETAILS in self.domain.spec.requestable:
            return Act("request", DETAILS)
        if turn == (Act("negate"),) and state.asks(Purpose.PICK_A_ROW, Purpose.TAKE_THE_ROW):
            return Act("reqalts")
        values, offered = self.values(state.frame), self.options(state, now)
        row, either = None, (Act("inform", search.slot, DONTCARE),)
        if turn == (Act("reqalts"),) and search.is_timetable and len(offered) == 1:
            # "The next one."
            act = Act("choose", value="later")
        # "The second one" counts only among rows that were read out.
        counts = act.value == "last" or (act.value or "").isdecimal()
        listed = state.shortlist or state.asks(Purpose.ROWS, Purpose.ONE_ROW, Purpose.READ_BACK)
        if act.act == "choose" and act.value and (listed or not counts):
            wishes = values if search.ordered else {**values, search.slot: DONTCARE}
            rows = self.available(state, wishes, now)
            if not search.ordered and act.value.isdecimal() and len(offered) == 1:
                # "And the second one?" still counts in the list that was read out.
                offered = list(state.shortlist) or offered
            row = search.pick(act.value, offered, rows)
        elif offered and state.asks(Purpose.PICK_A_ROW) and turn in ((Act("affirm"),), either):
            # "Yes" or "either" takes the nearest. The read-back follows in any case.
            row = search.by_distance(offered, values.get(search.slot, ""))[0]
        return Act("inform", search.slot, row[search.slot]) if row else act

    def make_way(self, state: DialogueState, acts: Acts, now: datetime) -> DialogueState:
        search = self.search
        given = {
            act.slot: act.value for act in acts if act.act == "inform" and act.slot and act.value
        }
        slot, empty = search.slot, SlotBelief.empty()
        listed = tuple(self.options(state, now)) if given and state.asks(Purpose.ROWS) else ()
        state = self._with_offer_taken(state, given, has(acts, "affirm"))
        if not given:
            return state
        if slot in given and listed:
            state = replace(state, shortlist=listed, page=None).with_slot(slot, empty)
        if search.ordered:
            return state
        values = self.values(state.frame)
        picked = given.get(slot, values.get(slot))
        for name in search.spec.match if picked else ():
            wish = given.get(name, values.get(name, DONTCARE))
            if not self.available(state, {slot: picked or "", name: wish}, now):
                outdated = name if slot in given else slot
                state = state.with_slot(outdated, empty)
        return state

    def _with_offer_taken(self, state: DialogueState, given: Facts, agreed: bool) -> DialogueState:
        """A time that answers one day's offers is on that day, and a yes to one offer takes it."""
        slot, day = self.search.slot, self.search.day_slot
        offer, values = state.asks(Purpose.ROWS, Purpose.ONE_ROW), self.values(state.frame)
        # An enquiry that leads here offers rows of another kind.
        if not (offer and slot in offer.options[0] and self.is_open(values)):
            return state
        row = offer.options[0]
        taken = agreed and len(offer.options) == 1 and slot not in given
        taken = taken and given.get(day or "", row.get(day or "")) == row.get(day or "")
        named = slot in given and not wish_in(given[slot], self.domain.types[slot])
        if day and OFFERED_DAY in offer.facts and day not in given and (taken or named):
            state = state.with_told(day, offer.facts[OFFERED_DAY])
        return state.with_told(slot, row[slot]) if taken else state

    def is_open(self, values: Facts) -> bool:
        """The caller has yet to pick a day or a time."""
        wished = self.wishes(values).keys() & {self.search.slot, self.search.day_slot}
        return self.search.ordered and bool(wished)

    def vet(self, vetting: Vetting, acts: Acts) -> None:
        super().vet(vetting, acts)
        vet_rows(self, vetting)
        if self.search.ordered:
            # "The seven thirty" is the one that there is.
            vetting.half_of_day(self.search.slot, partial(self._has_row_at, vetting))
        if has(acts, "reqalts") and not has(acts, "inform"):
            vetting.state, exhausted = with_other_rows(self, vetting.state, vetting.now)
            vetting.objections += exhausted
        tell_nearest(self, vetting)

    def _has_row_at(self, vetting: Vetting, minute: float) -> bool:
        rows = self.available(vetting.state, vetting.values, vetting.now)
        return any(row[self.search.slot] == clock(int(minute)) for row in rows)

    def why_none_left(self, values: Facts) -> tuple[Problem, Facts]:
        """For a day without rows, with what its wording needs."""
        return "none_left", {}

    def vet_room(self, vetting: Vetting) -> None:
        if not self.search.ordered:
            super().vet_room(vetting)

    def form(self, state: DialogueState, now: datetime) -> Form:
        search, values = self.search, self.values(state.frame)
        rows = tuple(self.options(state, now))
        named = search.ordered or exact(values).get(search.slot, DONTCARE) != DONTCARE
        if len(rows) == 1 and named and self.books and not self.is_open(values):
            return replace(super().form(state, now), options=rows)
        # The pick comes where its slot stands in the task, so that a caller hears what there is
        # before giving a name and number.
        needed = self.needed(values)
        upto = needed.index(search.slot) + search.ordered if search.slot in needed else len(needed)
        first = tuple(s for at, s in enumerate(needed) if at < upto or s in search.spec.match)
        narrowing = search.narrowing_slot(self.available(state, values, now), values)
        more = (s for s in (*values, narrowing) if s and s in search.spec.match and s not in needed)
        return replace(Form.of(state.frame, (*first, *more), values), stage="pick", options=rows)

    def is_undecided(self, state: DialogueState, now: datetime) -> bool:
        if not self.is_searchable(values := self.values(state.frame)):
            return True
        return self.search.narrowing_slot(self.available(state, values, now), values) is not None

    def in_question(self, state: DialogueState, named: Acts, now: datetime) -> list[Facts]:
        rows = [] if self.is_undecided(state, now) else self.options(state, now)
        return [self.search.facts(row, self.values(state.frame)) for row in rows]

    def offer(
        self, state: DialogueState, form: Form, remarks: Moves, now: datetime
    ) -> Decision | None:
        if form.stage != "pick":
            return super().offer(state, form, remarks, now)
        if not form.options:
            return close_task(state, remarks)
        *_, question = moves = listing_moves(self, state, form)
        listing = last(moves, Purpose.ROWS, Purpose.ONE_ROW)
        if (day := self.search.day_slot) and any(move.wording in NONE_LEFT for move in remarks):
            moves += (Move("or_another", (Act("request", day),), topic=day),) * self.books
        answers = [move for move in remarks if has(move.acts, "answer")]
        if answers and listing in state.question:
            # The caller has only asked about the list, and need not hear it again.
            return Decision(replace(state, said=(*remarks, question), question=moves))
        # Nor is a price told twice, as an answer and then in the list.
        listed = set(placeholders(self.search.spec.option))
        twice = [move for move in answers if move.options[0] and move.options[0].keys() <= listed]
        return say(state, tuple(move for move in remarks if move not in twice), moves)

    def chosen(self, state: DialogueState, form: Form) -> tuple[dict[str, str], tuple[Facts, ...]]:
        facts, items = super().chosen(state, form)
        # What only narrowed the search is no part of the booking.
        narrowing = {*self.search.spec.match} - {*self.required}
        foreign = narrowing | (self.domain.slots.keys() - {*self.slots})
        facts = exact(self.search.facts(form.options[0], facts))
        return {n: v for n, v in facts.items() if n not in foreign}, items

    def is_searchable(self, values: Facts) -> bool:
        return all(slot in values for slot in self.needed(values) if slot in self.search.spec.match)
