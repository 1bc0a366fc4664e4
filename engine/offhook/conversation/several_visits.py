"""Parts a turn that asks for several visits into the one in hand and those that follow it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import NamedTuple

from offhook.acts import Act, ActName, Acts, NBest, Purpose, Reading, Readings, has
from offhook.dialogue.belief.frame import SlotBelief
from offhook.dialogue.state import DialogueState, NextVisit
from offhook.dialogue.tasks.catalogue import Tasks
from offhook.dialogue.tasks.search.scheduling import Scheduling
from offhook.domain.diary.names import Services
from offhook.domain.model import Domain
from offhook.languages.value_type import Words
from offhook.languages.visiting import Visitor
from offhook.languages.wishing import ALSO, SAME

_LIKELY = 0.25
_CALLER = Visitor(0, 0, "", is_person=True, follows=False, is_sure=False)


class Parted(NamedTuple):
    dialogue: DialogueState
    readings: Readings
    # The turn asks for a further booking, and so changes none.
    is_new: bool = False


@dataclass
class _Share:
    """One visitor's part of a turn."""

    visitor: Visitor
    words: Words
    services: list[str] = field(default_factory=list)


class SeveralVisits:
    def __init__(self, domain: Domain, tasks: Tasks) -> None:
        self._domain, self._tasks, self._visiting = domain, tasks, domain.language.visiting
        self._own, self._other = domain.name_slots

    def read(self, state: DialogueState, readings: Readings, nbest: NBest, now: datetime) -> Parted:
        task = self._tasks[state.task]
        if not (isinstance(task, Scheduling) and task.diary.what and nbest) or state.bookings:
            return Parted(state, readings)
        words = self._domain.language.words(nbest[0].text)
        named = self._tasks.by_name.get(readings[0].intent or "")
        is_after = state.proven and state.outcome and not task.is_begun(state)
        shares = self._shares(task, words, readings[0].acts, now)
        if (
            is_after
            and not state.task_named
            and self._asks_for_more(state, words, shares, readings[0])
        ):
            return self._after_one(task, state, readings, words, shares)
        if named and named.spec.manages:
            return Parted(state, readings)
        if state.outcome and self._visiting.says_the_same(words):
            asked = (act.slot for act in state.acts if act.act == "request" and act.slot)
            if told := [Act("inform", s, state.outcome[s]) for s in asked if s in state.outcome]:
                return Parted(state, (Reading(tuple(told), 1.0),))
        return self._in_hand(task, state, readings, words, shares)

    def _shares(self, task: Scheduling, words: Words, acts: Acts, now: datetime) -> list[_Share]:
        """A service is for whoever follows it after "for", or else was last named before it."""
        what, visitors = task.diary.what, list(self._visiting.visitors(words))
        given = {act.value for act in acts if (act.act, act.slot) == ("inform", what)}
        mentions = self._domain.lexicon.mentions(words, now)
        named = [m for m in mentions if what in m.slots and m.value in given]
        shares: dict[str, _Share] = {}
        for at, each in enumerate(visitors):
            end = next((v.start for v in visitors[at + 1 :] if v.key != each.key), len(words))
            if each.is_sure:
                shares.setdefault(each.key, _Share(each, words[max(0, each.start - 1) : end]))
        for mention in named:
            later = next((v for v in visitors if v.start >= mention.end and v.is_sure), None)
            earlier = (v for v in reversed(visitors) if v.start < mention.start)
            whose = next(earlier, _CALLER)
            is_theirs = (
                later
                and later.follows
                and not self._visiting.is_apart(words[mention.end : later.start])
            )
            whose = later if later and is_theirs else whose
            share = shares.setdefault(whose.key, _Share(whose, ()))
            share.services += [mention.value] * (mention.value not in share.services)
        found = sorted(shares.values(), key=lambda share: share.visitor.start)
        # "I need a booster, my dog is due" has one visitor, since no owner has what a pet has.
        if (owned := [each for each in found if not each.visitor.is_person]) and owned != found:
            owned[0].services += (s for each in found if each not in owned for s in each.services)
            return owned
        return found

    def _asks_for_more(
        self, state: DialogueState, words: Words, shares: Sequence[_Share], best: Reading
    ) -> bool:
        named = self._tasks.by_name.get(best.intent or "")
        if has(best.acts, "request", "bye", "negate", "offered") or (
            named and named.verb == "cancel"
        ):
            return False
        if self._visiting.wants_another(words):
            return True
        is_for_another = any(each.visitor.key not in ("", state.last_visitor) for each in shares)
        is_wanted = self._visiting.is_shared(words) or self._visiting.timing(words)
        return is_for_another and bool(is_wanted or shares[-1].services or (named and named.books))

    def _after_one(
        self,
        task: Scheduling,
        state: DialogueState,
        readings: Readings,
        words: Words,
        shares: Sequence[_Share],
    ) -> Parted:
        """Nothing that the last booking has already told the line is asked for again."""
        share = shares[-1] if shares else _Share(_CALLER, words)
        visit = self._next(share, words)
        is_same = self._visiting.is_shared(words) and share.visitor.key
        if visit.services is None and not is_same:
            visit = replace(visit, services=())
        given = {act.slot for act in readings[0].acts if act.act in ("inform", "wish")}
        given -= {task.diary.what} if share.services else set()
        is_near = bool(visit.timing or share.visitor.key) and task.diary.day not in given
        state, acts = task.following(state, visit, state.outcome, is_near, given)

        def goes(act: Act) -> bool:
            is_told = act.slot == task.diary.what and bool(share.services)
            return is_told or act.act in ("shift", "note", "affirm", "choose")

        kept = (replace(each, intent=task.name) for each in _edited(readings, acts, goes))
        return Parted(state, tuple(kept), is_new=True)

    def _in_hand(
        self,
        task: Scheduling,
        state: DialogueState,
        readings: Readings,
        words: Words,
        shares: Sequence[_Share],
    ) -> Parted:
        what, visiting, best = task.diary.what, self._visiting, readings[0].acts
        held = task.diary.services_in(task.heard(state.frame))
        if has(best, "request", "offered") and not readings[0].intent:
            return Parted(state, readings)
        if picked := self._picked(task, state, words):
            told = [Act("inform", what, picked)]
            return Parted(state, _edited(readings, told, lambda a: a.slot in (None, what)))
        first, later = self._parted(task, state, words, shares, held, best)
        if not (later or state.next_visits or visiting.several(words)):
            state = replace(state, visitor=state.visitor or (first.visitor.key if first else ""))
            readings = self._for_audience(task, readings, words, held)
            return self._with_pets(state, readings)
        added: list[Act] = [Act("one_by_one")] * (len(later) > len(state.next_visits))
        if later and first:
            wanted, rivals = task.as_listed(first.services, visiting.audiences(first.words))
            is_doubtful = not held and self._is_doubtful(readings, what, first.services)
            if wanted and wanted != held and not is_doubtful:
                state = state.with_slot(what, SlotBelief.empty())
                added += [Act("describe", what, each) for each in rivals]
                added += [Act("inform", what, each) for each in wanted if not rivals]
            state = replace(state, visitor=first.visitor.key)
        else:
            is_doubtful = True
        visits = tuple(later) or state.next_visits
        if timing := visiting.timing(words):
            visits = tuple(replace(each, timing=timing) for each in visits)

        def goes(act: Act) -> bool:
            if act.act == "shift":
                return bool(later) or act.value == SAME
            is_service = act.slot == what and act.act != "describe" and not is_doubtful
            return is_service or (bool(later) and act.act in ("negate", "note", "unlisted"))

        readings = _edited(readings, added, goes)
        parted = self._with_pets(replace(state, next_visits=visits), readings)
        return parted._replace(is_new=bool(later))

    def _picked(self, task: Scheduling, state: DialogueState, words: Words) -> str | None:
        """ "He's nine" answers "a haircut, or a kid's cut?"."""
        asked, audiences = state.asks(Purpose.SELECT), self._visiting.audiences(words)
        if not (asked and asked.topic == task.diary.what and any(audiences.values())):
            return None
        options = [act.value for act in asked.acts if act.value]
        (meant,), _ = task.as_listed(options[:1], audiences)
        is_plain = "adult" in audiences and task.as_listed(options[:1], {"child": True})[0] != [
            meant
        ]
        return meant if meant in options[1:] or is_plain else None

    def _parted(
        self,
        task: Scheduling,
        state: DialogueState,
        words: Words,
        shares: Sequence[_Share],
        held: list[str],
        acts: Acts,
    ) -> tuple[_Share | None, list[NextVisit]]:
        """The visit in hand, and all that follow it if the turn says anything of those."""
        visiting = self._visiting
        several, first = visiting.several(words), shares[0] if shares else None
        in_hand = _Share(_CALLER._replace(key=state.visitor), (), held)
        others = [each for each in shares if each.visitor.key not in ("", state.visitor)]
        is_added = visiting.is_shared(words) or visiting.timing(words) or has(acts, "shift")
        # "And a nail clip for my dog" may be for the pet in hand.
        is_other = others and (state.visitor or others[0].visitor.is_person)
        is_other = is_other or (others and visiting.wants_another(words))
        if held and is_other and is_added and not (several or shares[1:]):
            waiting = [
                each
                for each in state.next_visits
                if each.visitor not in ("", others[0].visitor.key)
            ]
            return in_hand, [*waiting, self._next(others[0], words)]
        served = [each for each in shares if each.services]
        if first and shares[1:] and (served[1:] or several or visiting.are_together(words)):
            first.services = first.services or (served[0].services if served else held)
            return first, [self._next(each, words) for each in shares[1:]]
        named = [service for each in shares for service in each.services]
        if not several or (len(state.next_visits) >= several.visits - 1 and not held[1:]):
            return first, []
        first = replace(first or in_hand, services=named or held, words=words)
        keeps_name = bool(self._other) or not several.are_people
        visit = NextVisit(keeps_name=keeps_name)
        both = list(dict.fromkeys((*named, *held))) if held[1:] else named
        if len(both) == several.visits and (several.are_people is None or held[1:]):
            # "Two appointments, a trim and a perm" is one of each.
            first.services = both[:1]
            return first, [replace(visit, services=(each,)) for each in both[1:]]
        return first, [replace(visit, audiences=visiting.audiences(words))] * (several.visits - 1)

    def _next(self, share: _Share, words: Words) -> NextVisit:
        visitor = share.visitor
        keeps_name = bool(self._other) or not (visitor.is_person and visitor.key)
        timing = self._visiting.timing(words)
        services = tuple(share.services) or None
        return NextVisit(
            {}, visitor.key, keeps_name, services, timing, self._visiting.audiences(share.words)
        )

    def _is_doubtful(self, readings: Readings, what: str, services: Sequence[str]) -> bool:
        """Which of two namesakes is meant has yet to be asked."""
        likely = (
            each for each in readings[1:] if each.probability > _LIKELY * readings[0].probability
        )
        best = {act for act in readings[0].acts if (act.act, act.slot) == ("inform", what)}
        rivals = {a for each in likely for a in each.acts if (a.act, a.slot) == ("inform", what)}
        return bool(rivals - best) and len(best) == len(services)

    def _for_audience(
        self, task: Scheduling, readings: Readings, words: Words, held: list[str]
    ) -> Readings:
        """ "A haircut for my six-year-old" is the list's child's cut."""
        what, audiences = task.diary.what, self._visiting.audiences(words)
        kind, best = self._domain.types[what], readings[0].acts
        if not (audiences and isinstance(kind, Services)):
            return readings
        name: ActName = "describe" if has(best, "describe") else "inform"
        named = [act.value for act in best if (act.act, act.slot) == (name, what) and act.value]
        named = named or (held if any(audiences.values()) else [])
        if kind.names_audience(words) and any(kind.names_audience(kind.words(n)) for n in named):
            return readings
        wanted, rivals = task.as_listed(named, audiences)
        if wanted == named and not rivals:
            return readings
        old = {*named, *(f"{ALSO}{each}" for each in named)}
        acts = [Act("describe", what, each) for each in rivals]
        acts = acts or [Act(name, what, each) for each in wanted]
        return _edited(readings, acts, lambda act: act.slot == what and act.value in old)

    def _with_pets(self, state: DialogueState, readings: Readings) -> Parted:
        """ "Salt and Pepper" have a visit each."""
        slot = self._other
        named = [
            act for act in readings[0].acts if slot and (act.act, act.slot) == ("inform", slot)
        ]
        if not (slot and named[1:]):
            return Parted(state, readings)
        waiting = [*state.next_visits, *[NextVisit()] * (len(named) - 1 - len(state.next_visits))]
        for at, act in enumerate(named[1:]):
            waiting[at] = replace(waiting[at], values={slot: act.value or ""})
        told = [Act("one_by_one")] * (
            not state.next_visits and not has(readings[0].acts, "one_by_one")
        )
        readings = _edited(readings, told, lambda act: act.slot == slot and act != named[0])
        return Parted(replace(state, next_visits=tuple(waiting)), readings)


def _edited(readings: Readings, added: Sequence[Act], goes: Callable[[Act], bool]) -> Readings:
    merged: dict[Acts, Reading] = {}
    for each in readings:
        acts = (*(act for act in each.acts if not goes(act)), *added)
        before = merged.get(acts, replace(each, acts=acts, probability=0.0))
        merged[acts] = replace(before, probability=before.probability + each.probability)
    return tuple(sorted(merged.values(), key=lambda reading: -reading.probability))
