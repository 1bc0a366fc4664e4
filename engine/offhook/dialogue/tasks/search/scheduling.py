"""A task that books somebody's time in a diary."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import product

from offhook.acts import DONTCARE, Act, Acts, Facts, Move, Place, Problem, Purpose, has
from offhook.dialogue.belief.frame import SlotBelief
from offhook.dialogue.moves import Moves, remark
from offhook.dialogue.policy.thresholds import CLOSE_NAMESAKE
from offhook.dialogue.replies import say
from offhook.dialogue.state import Decision, DialogueState, NextVisit
from offhook.dialogue.tasks.search.diary_search import DiarySearch
from offhook.dialogue.tasks.search.searching import Searching
from offhook.dialogue.tasks.task import Form, Task
from offhook.dialogue.tasks.vetting import Vetting
from offhook.dialogue.tasks.wishes import MOST_OFFERS, wish_in
from offhook.domain.diary.model import END, PRICE
from offhook.domain.diary.names import Services
from offhook.domain.many import Part, whole_of
from offhook.domain.model import LAST_DAY, Domain, Row
from offhook.domain.spec import TaskSpec
from offhook.domain.templates import placeholders
from offhook.languages.wish import Wish
from offhook.turn import NOBODY_BUSY, Query

_OF_A_HOUSEHOLD = ("phone", "email", "address", "postcode")


class Scheduling(Searching):
    search: DiarySearch

    def __init__(self, domain: Domain, name: str, siblings: Mapping[str, Task]) -> None:
        super().__init__(domain, name, siblings)
        self.diary = domain.diaries[name]
        self.search = DiarySearch(domain, self.search.spec, self.slots, self.diary)
        self.assigned_slot = self.diary.who
        self._columns = {
            (slot, row[slot]): row
            for slot, table in ((self.diary.what, "services"), (self.diary.who, "staff"))
            for row in domain.tables[f"{name} {table}"]
        }

    @staticmethod
    def describes(spec: TaskSpec) -> bool:
        return spec.diary is not None

    def can_be_any(self, slot: str) -> bool:
        return slot == self.diary.who or super().can_be_any(slot)

    def needed(self, values: Facts) -> tuple[str, ...]:
        """Nobody is asked whom they want where there is no choice, or they ask what is soonest."""
        time = wish_in(values.get(self.diary.time), self.domain.types[self.diary.time])
        is_settled = len(self.search.able(values)) == 1 or bool(time and time.preference)
        is_settled |= self.diary.day in values and self.diary.time in values
        return tuple(s for s in super().needed(values) if not (is_settled and s == self.diary.who))

    def is_searchable(self, values: Facts) -> bool:
        return all(slot in values for slot in (self.diary.what, self.diary.party) if slot)

    def problem(self, slot: str, value: str, now: datetime) -> Problem | None:
        names = self.diary.services_in({slot: value}) if slot == self.diary.what else ()
        if any(name in self.domain.slots[slot].spec.sold_out for name in names):
            return "sold_out"
        return super().problem(slot, value, now)

    def available(self, state: DialogueState, values: Facts, now: datetime) -> list[Row]:
        if not self.is_searchable(values):
            return []
        query = Query("busy", self.name, replaces=state.reference_in_hand)
        busy = state.answer(query).busy if self.diary.day in values else NOBODY_BUSY
        rows, time = self.search.free(busy, values, now), self.diary.time
        booked = state.bookings[0].slots if state.bookings else {}
        if not booked or values.get(time) in (None, booked.get(time)):
            return rows
        # Whoever wants another time is not offered the one that they have.
        same = (self.diary.day, time, END, self.diary.who)
        return [row for row in rows if any(row.get(name) != booked.get(name) for name in same)]

    def ask(self, slot: str, state: DialogueState, form: Form) -> Move:
        move = super().ask(slot, state, form)
        if slot == self.diary.what and (move.attempt or state.stalled):
            # Nobody can guess what a list calls things.
            return replace(move, wording="which_service", attempt=0)
        if slot == self.diary.who and wish_in(state.frame[slot].best[0], self.domain.types[slot]):
            # The second way to ask may name whoever has just been ruled out.
            return replace(move, attempt=0)
        return move

    def offer(
        self, state: DialogueState, form: Form, remarks: Moves, now: datetime
    ) -> Decision | None:
        """A time that is not free is said to be so, and not repeated as if it were."""
        slot, wanted = self.diary.time, form.values.get(self.diary.time, DONTCARE)
        is_exact = wanted != DONTCARE and not wish_in(wanted, self.domain.types[slot])
        is_missing = form.options[1:] and all(row[slot] != wanted for row in form.options)
        is_news = (Place(slot), wanted) not in state.echoed or state.is_fresh(self.diary.day)
        if form.stage == "pick" and is_exact and is_missing and is_news:
            state = replace(state, echoed=state.echoed | {(Place(slot), wanted)})
            remarks += (remark("not_free", slot, **{slot: wanted}),)
        return super().offer(state, form, remarks, now)

    def make_way(self, state: DialogueState, acts: Acts, now: datetime) -> DialogueState:
        """ "The one with Jo" picks her offer, where she has just one among others'."""
        given = {act.slot: act.value for act in acts if act.act == "inform"}
        offer, diary = state.asks(Purpose.ROWS), self.diary
        rows = offer.options if offer and [*given] == [diary.who] else ()
        hers = [row for row in rows if row.get(diary.who) == given[diary.who]]
        choice = state.asks(Purpose.SELECT)
        wants_none = choice and choice.topic == diary.what and diary.what not in given
        wants_none = wants_none and has(acts, "negate", "describe") and not has(acts, "deny")
        if wants_none or (state.asks(Purpose.BOOK_IT) and diary.what in given):
            state = state.with_slot(diary.what, SlotBelief.empty())
        elif state.asks(Purpose.BOOK_IT) and has(acts, "affirm"):
            state = replace(state, task_named=True)
        state = super().make_way(state, acts, now)
        for slot in (diary.day, diary.time) if len(hers) == 1 else ():
            state = state.with_told(slot, hers[0][slot])
        return state

    def vet(self, vetting: Vetting, acts: Acts) -> None:
        diary, search = self.diary, self.search
        vetting.each_value(self.slots)
        self._part_visit(vetting)
        if self.is_searchable(values := vetting.values):
            if not diary.able(diary.services_in(values)):
                several = len(diary.services_in(values)) > 1
                vetting.reject("not_together" if several else "sold_out", diary.what)
            elif not (able := search.able(values)):
                vetting.reject("no_table", diary.party)
            elif not search.wished(values):
                self._object_to_person(vetting, [worker.name for worker in able])
        kind, day = self.domain.types[diary.day], vetting.values.get(diary.day)
        wish, last = wish_in(day, kind) or Wish.of("is", day or ""), search.last_day(vetting.now)
        if day and wish.limits(kind)[0] > last.toordinal():
            vetting.reject("too_far", diary.day, None, **{LAST_DAY: last.isoformat()})
        if not self.is_searchable(vetting.values):
            # Whoever asks whether somebody is in need not first say what for.
            problem, facts = self.why_none_left(vetting.values)
            if problem == "not_in" and not self.closed_slot(vetting.values, vetting.now):
                vetting.reject(problem, diary.day, None, **facts)
        super().vet(vetting, acts)

    def _part_visit(self, vetting: Vetting) -> None:
        """Services that nobody does together are booked one after the other."""
        diary, state = self.diary, vetting.state
        names = diary.services_in(vetting.values)
        if diary.able(names) or not names[1:] or not all(diary.able([name]) for name in names):
            return
        booked = diary.services_in(state.bookings[0].slots) if state.bookings else []
        kept = booked if {*booked} <= {*names} else []
        if state.bookings and not kept:
            return
        rest = [NextVisit(keeps_all=True, services=((n,),)) for n in names if n not in kept]
        told = {diary.what: self._visit(names)}
        vetting.objections.append(Move("not_together", (), told, diary.what))
        if kept:
            # The booking stands as it is, and what was to be added is a new one.
            anew = replace(state.cleared(), next_visits=tuple(rest[1:]))
            vetting.state, _ = self.following(anew, rest[0], state.bookings[0].slots)
        else:
            state = replace(state, next_visits=(*rest[1:], *state.next_visits))
            vetting.state = state.with_slot(diary.what, SlotBelief.certain(names[0]))

    def _object_to_person(self, vetting: Vetting, able: list[str]) -> None:
        who, values = self.diary.who, vetting.values
        facts = {"person": values[who]} if values[who] in self.diary.staff else {}
        others = tuple({who: name} for name in able[:MOST_OFFERS])
        acts = (Act("invalid", who, values[who]),)
        vetting.objections.append(Move("not_theirs", acts, facts, who, others))
        vetting.clear([who])

    def why_none_left(self, values: Facts) -> tuple[Problem, Facts]:
        worker = self.diary.staff.get(values.get(self.diary.who, DONTCARE))
        if not (worker and (day := self.search.day(values))):
            return super().why_none_left(values)
        return "booked_up" if self.diary.works_on(worker, day) else "not_in", {
            "person": worker.name
        }

    def is_undecided(self, state: DialogueState, now: datetime) -> bool:
        return bool(self.diary.what) and self.diary.what not in self.values(state.frame)

    def in_question(self, state: DialogueState, named: Acts, now: datetime) -> list[Facts]:
        """A price or a duration is known as soon as the service is."""
        values, what = self._asked_about(state, named), self.diary.what
        goal = state.frame[what].goal if what else {}
        least = CLOSE_NAMESAKE * max(goal.values(), default=0.0)
        rivals = [value for value, chance in goal.items() if chance >= least]
        if rivals[1:] and values.get(what) in rivals:
            # "How much is a booster?" is about each.
            return [
                row for each in rivals for row in self._facts(state, {**values, what: each}, now)
            ]
        return self._facts(state, values, now)

    def _facts(self, state: DialogueState, values: Facts, now: datetime) -> list[Facts]:
        diary = self.diary
        facts = {n: v for pair in values.items() for n, v in self._columns.get(pair, {}).items()}
        names = diary.services_in(values)
        if names and diary.services.keys() >= {*names}:
            facts |= self.search.about(diary.visit(names))
        rows = self.options(state, now) if diary.day in values and diary.time in values else ()
        return [{**values, **row, **facts} for row in rows] or [{**values, **facts}]

    def answer(self, name: str, named: Acts, state: DialogueState) -> Moves:
        """A service that the sheet gives no price, such as "POA"."""
        diary, entry = self.diary, self.domain.spec.requestable.get(name)
        if entry and PRICE in placeholders(entry.answer or ""):
            for service in diary.services_in(self._asked_about(state, named)):
                if service in diary.services and diary.services[service].price is None:
                    told = (Act("answer", name),)
                    return (Move("no_price", told, {diary.what: service}, diary.what),)
        return super().answer(name, named, state)

    def suggested(
        self, slot: str, described: Sequence[str], state: DialogueState, acts: Acts
    ) -> Sequence[str]:
        """A service that is described beside one that is named would be part of the same visit."""
        diary = self.diary
        if slot != diary.what:
            return super().suggested(slot, described, state, acts)
        held = diary.services_in(self.heard(state.frame))
        if held and not any((act.act, act.slot) == ("inform", slot) for act in acts):
            return [each for each in described if {*diary.services_in({slot: each})} > {*held}]
        visits = (self._visit((*held, *diary.services_in({slot: each}))) for each in described)
        return [visit for visit in visits if visit != self._visit(held)]

    def reply_by_rule(self, state: DialogueState, acts: Acts, remarks: Moves) -> Decision | None:
        """Whoever has only asked about a service has yet to ask for it."""
        told = any(has(move.acts, "answer", "offered") for move in remarks)
        only_asks = told and not (state.task_named or has(acts, "affirm"))
        if only_asks and [*self.heard(state.frame)] == [self.diary.what]:
            return say(
                state, remarks, (Move("book_it", (Act("confirm"),), purpose=Purpose.BOOK_IT),)
            )
        return super().reply_by_rule(state, acts, remarks)

    def _asked_about(self, state: DialogueState, named: Acts) -> dict[str, str]:
        asked = (act for act in named if act.act in ("confirm", "inform", "refer") and act.value)
        own = (self.diary.what, self.diary.who)
        return self.values(state.frame) | {a.slot: a.value or "" for a in asked if a.slot in own}

    @property
    def services(self) -> Services:
        kind = self.domain.types[self.diary.what]
        assert isinstance(kind, Services)
        return kind

    def meant(self, named: Sequence[Sequence[str]], audiences: Mapping[str, bool]) -> list[str]:
        """The visits that may be meant by one of each of these, for somebody of these audiences."""
        choices = [self.services.for_audiences(values, audiences) for values in named]
        visits = (self._visit(names) for names in product(*choices) if names)
        return list(dict.fromkeys(visits))[:MOST_OFFERS]

    def asking(self, visits: Sequence[str]) -> Acts:
        """For the one visit, or for a choice of them."""
        what = self.diary.what
        if len(visits) != 1:
            return tuple(Act("describe", what, visit) for visit in visits)
        return tuple(
            Act("inform", what, name) for name in self.diary.services_in({what: visits[0]})
        )

    def _visit(self, names: Collection[str]) -> str:
        return whole_of(Part(name) for name in self.diary.services if name in names)

    def following(
        self,
        state: DialogueState,
        visit: NextVisit,
        before: Facts,
        is_near: bool = True,
        given: Collection[str | None] = (),
    ) -> tuple[DialogueState, Acts]:
        """With what it shares with the booking `before`, but for the slots that are `given`.

        The acts describe its service, where that has to be asked about.
        """
        diary, types = self.diary, self.domain.types
        shared = [slot for slot in self.slots if types[slot].name in _OF_A_HOUSEHOLD]
        shared += [self.domain.name_slots[0] or ""] * visit.keeps_name
        of_a_visit = (diary.what, diary.who, diary.day, diary.time)
        shared += [slot for slot in self.slots if visit.keeps_all and slot not in of_a_visit]
        values = {slot: before[slot] for slot in shared if slot in before}
        same = [(name,) for name in diary.services_in(before)]
        visits = self.meant(same if visit.services is None else visit.services, visit.audiences)
        news = {diary.what: visits[0]} if len(visits) == 1 else {}
        values |= self._beside(before, visit, news) if is_near else {}
        state = replace(state, task=self.name, task_named=True, follows_one=True)
        for slot, value in values.items():
            if slot in self.slots and slot not in given:
                state = state.with_told(slot, value)
        for slot, value in {**news, **visit.values}.items():
            state = state if slot in given else state.with_slot(slot, SlotBelief.certain(value))
        return replace(state, visitor=visit.visitor), () if news else self.asking(visits)

    def _beside(self, before: Facts, visit: NextVisit, values: Facts) -> dict[str, str]:
        """At the same time, straight after it, or as soon after it as can be."""
        diary, is_together = self.diary, visit.timing == "together"
        is_able = diary.staff.get(before[diary.who]) in self.search.able(values)
        stays = visit.keeps_name and is_able and not is_together
        end = before.get(END, before[diary.time])
        after = end if visit.timing else str(Wish.of("from", end) & Wish.of("earliest"))
        return {
            diary.who: before[diary.who] if stays else DONTCARE,
            diary.day: before[diary.day],
            diary.time: before[diary.time] if is_together else after,
        }

    def chosen(self, state: DialogueState, form: Form) -> tuple[dict[str, str], tuple[Facts, ...]]:
        facts, items = super().chosen(state, form)
        return facts | {self.diary.who: form.options[0][self.diary.who]}, items
