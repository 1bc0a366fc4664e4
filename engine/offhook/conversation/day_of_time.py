"""A time may say which day it is on: "Saturday night at 1 am" is on Sunday, "in an hour" today.

This works on readings, since only they tell the "two" that is a time from the one that is a party.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date

from offhook.acts import Act, Acts, NBest, Readings
from offhook.conversation.part_corrections import PartCorrections, ranked
from offhook.languages.clock import ClockType, DayType
from offhook.languages.days import DAWN
from offhook.languages.value_type import BirthDateType, Words
from offhook.languages.wish import UPPER, read_wish

_EVENING = 18 * 60
# "Friday at midnight" is mostly the end of Friday.
_ENDS_THE_DAY = 0.77


def with_days_of_times(turn: PartCorrections, nbest: NBest, readings: Readings) -> Readings:
    types = turn.domain.types
    clocks = {slot: kind for slot, kind in types.items() if isinstance(kind, ClockType)}
    told = {act.slot for each in readings for act in each.acts if act.act == "inform"}
    for slot in (slot for slot in clocks if slot in told and nbest):
        hearings = [turn.domain.language.words(each.text) for each in nbest]
        dating = _Dating(turn, hearings, slot, clocks[slot])
        ways = [(each, *way) for each in readings for way in dating.ways(each.acts)]
        if any(acts != each.acts for each, acts, _ in ways):
            readings = ranked(
                replace(each, acts=acts, probability=each.probability * p) for each, acts, p in ways
            )
    return readings


@dataclass(frozen=True, slots=True)
class _Dating:
    """Of one time slot."""

    turn: PartCorrections
    hearings: list[Words]
    slot: str
    clock: ClockType

    def ways(self, acts: Acts) -> Iterator[tuple[Acts, float]]:
        time, slot = _told(acts, self.slot), self._day_slot(acts)
        if not (time and slot):
            yield acts, 1.0
            return
        told = _told(acts, slot)
        wishes_a_day = any((act.act, act.slot) == ("wish", slot) for act in acts)
        if not (told or wishes_a_day) and (counted := self._counted_day(time)):
            yield (*acts, Act("inform", slot, counted.isoformat())), 1.0
            return
        day = self.turn.domain.types[slot].position(told or self.turn.held(slot) or "")
        if day is None or day >= date.max.toordinal() or not self._is_small_hour(time, acts):
            yield acts, 1.0
            return
        chance = self._chance_of_next_day(slot, told, day, time)
        said = Act("inform", slot, told)
        moved = replace(said, value=date.fromordinal(int(day) + 1).isoformat())
        if chance:
            yield tuple(moved if a == said else a for a in acts) if told else (*acts, moved), chance
        if chance < 1:
            yield acts, 1 - chance

    def _day_slot(self, acts: Acts) -> str | None:
        """That of the same leg, or else the only one that can be meant."""
        domain = self.turn.domain
        for legs in domain.legs.values():
            if self.slot in (legs.time, legs.back_time):
                return legs.day if self.slot == legs.time else legs.back_day
        days = [
            name
            for name, kind in domain.types.items()
            if isinstance(kind, DayType) and not isinstance(kind, BirthDateType)
        ]
        ahead = [
            name
            for name in days
            if name in self.turn.frame and domain.slots[name].spec.when != "past"
        ]
        told = [name for name in days if _told(acts, name)]
        found = told or [name for name in ahead if self.turn.held(name)] or ahead
        return found[0] if len(found) == 1 else None

    def _counted_day(self, time: str) -> date | None:
        days = (self.clock.counted_day(time, words, self.turn.now) for words in self.hearings)
        return next(filter(None, days), None)

    def _is_small_hour(self, time: str, acts: Acts) -> bool:
        """ "Until 1 am" and "eleven or one" begin in the evening."""
        wishes = [read_wish(a.value or "") for a in acts if (a.act, a.slot) == ("wish", self.slot)]
        named = (time, *(value for wish in wishes for value in wish.named))
        minutes = [self.clock.position(value) for value in named]
        is_bounded = any(wish.has(*UPPER) for wish in wishes)
        return not is_bounded and all(each is not None and each < DAWN for each in minutes)

    def _chance_of_next_day(self, slot: str, told: str | None, day: float, time: str) -> float:
        now, kind = self.turn.now, self.turn.domain.types[slot]
        if day == now.toordinal() and self.turn.domain.slots[slot].spec.when != "past":
            # Said at half past twelve, "tonight at two" is still to come.
            return float((self.clock.position(time) or 0) < 60 * now.hour + now.minute)
        if not told:
            return float((self.clock.position(self.turn.held(self.slot) or "") or 0) >= _EVENING)
        words = self.hearings[0]
        if isinstance(kind, DayType) and kind.is_night(told, words, now):
            return 1.0
        return _ENDS_THE_DAY if self.clock.is_at_night(time, words, now) else 0.0


def _told(acts: Acts, slot: str) -> str | None:
    return next((a.value for a in reversed(acts) if (a.act, a.slot) == ("inform", slot)), None)
