"""A task that books somebody's time in a diary."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import product

from offhook.acts import DONTCARE, Act, Acts, Facts, Move, Problem, Purpose, has
from offhook.dialogue.belief.frame import SlotBelief
from offhook.dialogue.moves import Moves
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
        return self.search.free(busy, values, now)

    def make_way(self, state: DialogueState, acts: Acts, now: datetime) -> DialogueState:
        """ "The one with Jo" picks her offer, where she has just one among others'."""
        given = {act.slot: act.value for act in acts if act.act == "inform"}
        offer, diary = state.asks(Purpose.ROWS), self.diary
        rows = offer.options if offer and [*given] == [diary.who] else ()
        hers = [row for row in rows if row.get(diary.who) == given[diary.who]]
        if state.asks(Purpose.BOOK_IT) and diary.what in given:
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
        values, diary = self._asked_about(state, named), self.diary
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
            return ()
        visits = ([name for name in diary.services if name in (*held, each)] for each in described)
        return [whole_of(map(Part, names)) for names in visits if names != held]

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

    def as_listed(
        self, services: Sequence[str], audiences: Mapping[str, bool]
    ) -> tuple[list[str], list[str]]:
        """As the list has them for whom they are for, and any two to ask between."""
        kind, wanted = self.domain.types[self.diary.what], list(services)
        assert isinstance(kind, Services)
        for (at, name), audience in product(
            enumerate(services), sorted(audiences, key=audiences.__getitem__, reverse=True)
        ):
            own = kind.for_audience(name, audience)
            if own in (None, name) or wanted[at] != name or not own:
                continue
            if audiences[audience] or services[1:]:
                wanted[at] = own if audiences[audience] else name
            else:
                return wanted, [name, own]
        return list(dict.fromkeys(wanted)), []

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
        diary, (own, _) = self.diary, self.domain.name_slots
        personal = ("phone", "email", "address", "postcode")
        shared = [slot for slot in self.slots if self.domain.types[slot].name in personal]
        shared += [own] if own and visit.keeps_name else []
        values = {slot: before[slot] for slot in shared if slot in before}
        named = diary.services_in(before) if visit.services is None else visit.services
        services, rivals = self.as_listed(named, visit.audiences)
        if is_near:
            is_together, worker = visit.timing == "together", diary.staff.get(before[diary.who])
            stays = visit.keeps_name and not is_together and worker in diary.able(services)
            values[diary.who] = before[diary.who] if stays else DONTCARE
            values[diary.day] = before[diary.day]
            after = (
                before[END] if visit.timing else Wish.of("from", before[END]) & Wish.of("earliest")
            )
            values[diary.time] = before[diary.time] if is_together else str(after)
        state = replace(
            state, task=self.name, task_named=True, follows_one=True, visitor=visit.visitor
        )
        for slot, value in values.items():
            if slot in self.slots and slot not in given:
                state = state.with_told(slot, value)
        news = {diary.what: whole_of(map(Part, services))} if services and not rivals else {}
        for slot, value in {**news, **visit.values}.items():
            state = state if slot in given else state.with_slot(slot, SlotBelief.certain(value))
        return state, tuple(Act("describe", diary.what, name) for name in rivals)

    def chosen(self, state: DialogueState, form: Form) -> tuple[dict[str, str], tuple[Facts, ...]]:
        facts, items = super().chosen(state, form)
        return facts | {self.diary.who: form.options[0][self.diary.who]}, items
