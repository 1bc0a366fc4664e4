"""A task that offers the rows of a table or a hook, and books or tells of one."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from functools import partial
from itertools import pairwise

from offhook.acts import (
    DONTCARE,
    Act,
    Acts,
    Facts,
    Move,
    Place,
    Problem,
    Purpose,
    has,
)
from offhook.dialogue.belief.frame import Frame, SlotBelief
from offhook.dialogue.echo import echo
from offhook.dialogue.moves import ANYTHING_ELSE, Moves, last, remark
from offhook.dialogue.replies import close_task, say
from offhook.dialogue.state import Decision, DialogueState, OtherRows
from offhook.dialogue.tasks.finder import Search
from offhook.dialogue.tasks.task import Form, Task
from offhook.dialogue.tasks.vetting import Vetting
from offhook.dialogue.tasks.wishes import DAYS_SEARCHED, allowed, exact, wish_in
from offhook.domain.hours import clock
from offhook.domain.model import ARRIVAL, OFFERED_DAY, PREFERENCE, TRAVEL_DAY, Domain, Row
from offhook.domain.spec import TaskSpec
from offhook.domain.templates import placeholders
from offhook.languages.wish import ANY, Wish
from offhook.turn import Query

# The requestable that answers "tell me more".
DETAILS = "details"
_DAYS_AT_ONCE = (0, 7, 28, DAYS_SEARCHED + 1)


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
        """By the table or the hook, the hours and what is booked; none until it can search.

        Where the day is left open, they are those of the best day, which each row then names.
        """
        if not self._is_searchable(values):
            return []
        slot, wish = self.search.day_slot or "", self._days_wished(values)
        if wish is None:
            return self._with_room(state, values, self._rows(state, values, now))
        days = allowed(wish, self.domain.types[slot], now)
        days = [day for day in days if not self.closed_slot({slot: day}, now)]
        # One question to the store serves many days, but a hook is asked for each.
        for start, stop in pairwise(_DAYS_AT_ONCE if self.search.spec.table else _DAYS_AT_ONCE[:2]):
            rows: list[Row] = [
                {**row, slot: day}
                for day in days[start:stop]
                for row in self._rows(state, {**values, slot: day}, now)
            ]
            if rows := self._with_room(state, values, rows):
                return self.search.best_day(rows, values)
        return []

    def _days_wished(self, values: Facts) -> Wish | None:
        search, wishes = self.search, self.wishes(values)
        if not (search.ordered and search.day_slot):
            return None
        unnamed = search.is_timetable and search.day_slot not in values and search.slot in wishes
        return ANY if unnamed else wishes.get(search.day_slot)

    def _rows(self, state: DialogueState, values: Facts, now: datetime) -> list[Row]:
        search, among = self.search, None
        if search.spec.table is None:
            known = exact(values)
            asked = {s: known[s] for s in (*search.spec.match, search.day_slot) if s and s in known}
            among = state.answer(Query("lookup", self.name, asked)).rows
        rows = search.rows(values, now, among)
        if search.slot in self.spec.in_hours:
            rows = [row for row in rows if not self.closed_slot({**values, **row}, now)]
        return rows

    def _with_room(self, state: DialogueState, values: Facts, rows: list[Row]) -> list[Row]:
        room = self.have_room(state, [{**values, **row} for row in rows])
        return [row for row, has_room in zip(rows, room, strict=True) if has_room]

    def options(self, state: DialogueState, now: datetime) -> list[Row]:
        """The rows that are in question."""
        values = self.values(state.frame)
        if state.page and state.page.values == values:
            return list(state.page.rows)
        return self.search.options(self.available(state, values, now), values, state.shortlist)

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
        if not (offer and self._is_open(values)):
            return state
        row = offer.options[0]
        taken = agreed and len(offer.options) == 1 and slot not in given
        taken = taken and given.get(day or "", row.get(day or "")) == row.get(day or "")
        named = slot in given and not wish_in(given[slot], self.domain.types[slot])
        if day and OFFERED_DAY in offer.facts and day not in given and (taken or named):
            state = state.with_told(day, offer.facts[OFFERED_DAY])
        return state.with_told(slot, row[slot]) if taken else state

    def _is_open(self, values: Facts) -> bool:
        """The caller has yet to pick a day or a time."""
        wished = self.wishes(values).keys() & {self.search.slot, self.search.day_slot}
        return self.search.ordered and bool(wished)

    def vet(self, vetting: Vetting, acts: Acts) -> None:
        super().vet(vetting, acts)
        self._vet_rows(vetting)
        if self.search.ordered:
            # "The seven thirty" is the one that there is.
            vetting.half_of_day(self.search.slot, partial(self._has_row_at, vetting))
        if has(acts, "reqalts") and not has(acts, "inform"):
            vetting.state, exhausted = self._with_other_rows(vetting.state, vetting.now)
            vetting.objections += exhausted
        self._tell_nearest(vetting)

    def _has_row_at(self, vetting: Vetting, minute: float) -> bool:
        rows = self.available(vetting.state, vetting.values, vetting.now)
        return any(row[self.search.slot] == clock(int(minute)) for row in rows)

    def _tell_nearest(self, vetting: Vetting) -> None:
        """Says at once where the row is not quite what was wished for."""
        slot, values, state = self.search.slot, vetting.values, vetting.state
        if not (self.search.ordered and self.books) or self._is_open(values):
            return
        wish, first = values.get(slot, DONTCARE), self.needed(values)
        rows = self.options(state, vetting.now) if wish != DONTCARE else []
        undated = self.search.day_slot in first and self.search.day_slot not in values
        if len(rows) != 1 or undated or (found := rows[0][slot]) == wish:
            return
        if (told := (Place(slot), f"{wish} {found}")) not in state.echoed:
            vetting.state = replace(state, echoed=state.echoed | {told, (Place(slot), wish)})
            acts = (Act("offer", slot, found),)
            vetting.objections.append(Move("nearest", acts, {slot: wish}, slot, ({slot: found},)))

    def vet_room(self, vetting: Vetting) -> None:
        if not self.search.ordered:
            super().vet_room(vetting)

    def form(self, state: DialogueState, now: datetime) -> Form:
        search, values = self.search, self.values(state.frame)
        rows = tuple(self.options(state, now))
        named = search.ordered or exact(values).get(search.slot, DONTCARE) != DONTCARE
        if len(rows) == 1 and named and self.books and not self._is_open(values):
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
        if not self._is_searchable(values := self.values(state.frame)):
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
        *_, question = moves = self._listing(state, form)
        listing = last(moves, Purpose.ROWS, Purpose.ONE_ROW)
        if (day := self.search.day_slot) and any(move.wording == "none_left" for move in remarks):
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

    def _is_searchable(self, values: Facts) -> bool:
        return all(slot in values for slot in self.needed(values) if slot in self.search.spec.match)

    def _listing(self, state: DialogueState, form: Form) -> Moves:
        slot, several = self.search.slot, len(form.options) > 1
        facts = tuple(self.search.facts(row, form.values) for row in form.options)
        offers = tuple(Act("offer", slot, row[slot]) for row in form.options)
        told = {**form.values, **self._how_found(state, form)}
        listing = Move("options", offers, told, self.name, facts, purpose=Purpose.ROWS)
        if not several:
            listing = replace(listing, wording="option", purpose=Purpose.ONE_ROW)
        enquires = self.search.ordered and not self.books
        acts = (Act("confirm") if enquires else replace(offers[0], act="confirm"),)
        if self.spec.is_enquiry and not self.spec.leads_to:
            question = ANYTHING_ELSE
        elif several and not (self.spec.leads_to and self.search.ordered):
            choices = tuple(replace(act, act="select") for act in offers)
            question = Move("pick", choices, purpose=Purpose.PICK_A_ROW)
        elif enquires or self.spec.leads_to:
            question = Move("question", acts, topic=self.name, purpose=Purpose.GO_AHEAD)
        else:
            question = Move("take_it", acts, topic=self.name, purpose=Purpose.TAKE_THE_ROW)
        others = {n: v for n, v in form.values.items() if n != slot or v != form.options[0][slot]}
        wish = self.wishes(form.values).get(slot)
        ends = tuple({ARRIVAL: row[ARRIVAL]} for row in form.options if ARRIVAL in row)
        arrivals = (
            (Move("arrives", options=ends),) if wish and wish.has("arriving") and ends else ()
        )
        return (*echo(others, state), listing, *arrivals, question)

    def _how_found(self, state: DialogueState, form: Form) -> Facts:
        """The day that the search settled on, and what the one offer is best at."""
        found, day = {}, self.search.day_slot or ""
        if self._days_wished(form.values):
            found[OFFERED_DAY] = form.options[0][day]
        wish = self.wishes(form.values).get(self.search.slot)
        turned_down = state.page or self.wishes(form.values).get(day, ANY).has("passed")
        if wish and wish.preference and not (turned_down or form.options[1:]):
            found[PREFERENCE] = wish.preference
        return found

    def _with_other_rows(self, state: DialogueState, now: datetime) -> tuple[DialogueState, Moves]:
        """After "anything else?": the rows that have not been offered yet."""
        search = self.search
        if not (shown := self.options(state, now)):
            return state, ()
        if not search.ordered:
            state = state.with_slot(search.slot, state.frame[search.slot].empty())
        values = self.values(state.frame)
        offered = state.page.offered if state.page and state.page.values == values else tuple(shown)
        rest = [row for row in self.available(state, values, now) if row not in offered]
        wishes = self.wishes(values)
        if search.ordered and (days := wishes.get(day := search.day_slot or "")):
            others = state.with_told(day, str(days & Wish.of("passed", shown[0][day])))
            same_day = rest and wishes.get(search.slot, ANY).preference
            if not same_day and self.options(others, now):
                return others, ()
        if not rest:
            return replace(state, page=None), (remark("no_more"),)
        rows = tuple(search.alternatives(rest, values))
        return replace(state, page=OtherRows(values, rows, offered + rows)), ()

    def _vet_rows(self, vetting: Vetting) -> None:
        def has_rows(wishes: Facts) -> bool:
            return bool(self.available(vetting.state, wishes, vetting.now))

        search, values = self.search, vetting.values
        if not self._is_searchable(values) or has_rows(values):
            return
        wanted, day = search.wanted(values), search.day_slot
        if self._is_open(values) and self._let_go(vetting):
            return
        if unknown := search.unknown_day(values, vetting.now):
            if day and day in values:
                self._reject_day(vetting, "no_timetable", day)
            else:
                told = {TRAVEL_DAY: unknown.isoformat()}
                vetting.objections.append(remark("no_timetable", TRAVEL_DAY, **told))
            return
        any_day = {name: value for name, value in values.items() if name != day}
        if day and day in values and (search.is_connected(values) or has_rows(any_day)):
            self._reject_day(vetting, "none_left", day)
            return
        acts = tuple(Act("invalid", slot) for slot in wanted)
        vetting.objections.append(Move("nothing", acts, wanted, self.name))
        if search.ordered:
            vetting.clear([min(reversed(wanted), key=vetting.firmness)] if wanted else [])
            return
        # The nearest match: let go of one wish if that is enough, the last named first.
        names = [name for name in reversed(wanted) if name != search.slot]
        for dropped in (*([name] for name in names), names):
            if has_rows({**values, **dict.fromkeys(dropped, DONTCARE)}):
                for name in dropped:
                    vetting.state = vetting.state.with_slot(name, SlotBelief.certain(DONTCARE))
                said = (*wanted.items(), *((name, DONTCARE) for name in dropped))
                echoed = vetting.state.echoed | {(Place(name), value) for name, value in said}
                vetting.state = replace(vetting.state, echoed=echoed)
                vetting.objections.append(remark("closest"))
                return
        vetting.clear(wanted)

    def _let_go(self, vetting: Vetting) -> bool:
        """Whether it is the wishes for a day or a time that leave nothing."""

        def is_met(state: DialogueState) -> bool:
            return bool(self.available(state, self.values(state.frame), vetting.now))

        slot, day, values = self.search.slot, self.search.day_slot or "", vetting.values
        if vetting.loosen([slot, day], is_met):
            return True
        culprit = day if day in self.wishes(values) else slot
        if not self.available(
            vetting.state, {**values, culprit: str(ANY), slot: str(ANY)}, vetting.now
        ):
            return False
        vetting.let_go(culprit, is_met)
        return True

    def _reject_day(self, vetting: Vetting, problem: Problem, slot: str) -> None:
        """Where no other day is asked for, today's departures must not pass for that day's."""
        gone = vetting.values[slot]
        vetting.reject(problem, slot)
        if problem == "none_left" and self.search.ordered and self.books and vetting.objections:
            later = vetting.state.with_told(slot, str(Wish.of("after", gone)))
            if self.options(later, vetting.now):
                vetting.state = later
        if self.search.is_timetable and slot not in self.required:
            rows = self.available(vetting.state, vetting.values, vetting.now)
            if rows and TRAVEL_DAY not in rows[0]:
                vetting.objections.append(remark("today_instead"))
