"""How one booking holds a journey there and back."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from offhook.acts import Facts
from offhook.domain.spec import DomainSpec, TaskSpec

# The values of the slot in which a caller says which they want. The last may be left out.
ONE_WAY, ROUND_TRIP, DAY_RETURN = TRIPS = ("one way", "round trip", "day return")
# A booking has the columns of its way back under this prefix.
BACK = "return_"


@dataclass(frozen=True)
class Legs:
    """The slots of a task that has `returns`."""

    origin: str
    destination: str
    day: str
    time: str
    trip: str
    back_day: str
    back_time: str
    # All that a journey one way has.
    one_way: tuple[str, ...]

    @classmethod
    def of(cls, task: TaskSpec, spec: DomainSpec) -> Self:
        assert task.returns and task.search
        origin, destination = task.search.match
        day, back = travel_days(task, spec)[0], task.returns
        one_way = tuple(slot for slot in task.all_slots if slot not in back.slots)
        return cls(origin, destination, day, task.search.slot, *back.slots, one_way)

    @property
    def when_back(self) -> tuple[str, str]:
        return self.back_day, self.back_time

    @cached_property
    def _opposites(self) -> dict[str, str]:
        pairs = {self.origin: self.destination, self.day: self.back_day, self.time: self.back_time}
        return pairs | {other: one for one, other in pairs.items()}

    def opposite(self, slot: str) -> str:
        """The slot that plays this one's part on the other leg."""
        return self._opposites.get(slot, slot)

    def is_return(self, booking: Facts) -> bool:
        return all(slot in booking for slot in self.when_back)

    def joined(self, out: Facts, back: Facts) -> dict[str, str]:
        """Without a total, which belongs to neither leg."""
        facts = {**out, self.back_day: back[self.day], self.back_time: back[self.time]}
        facts |= {BACK + n: v for n, v in back.items() if n not in (*self.one_way, "total")}
        return {name: value for name, value in facts.items() if name != "total"}

    def split(self, booking: Facts) -> tuple[Facts, ...]:
        """Each leg as a booking one way would have it."""
        if not self.is_return(booking):
            return (booking,)
        own = {n: v for n, v in booking.items() if n not in (*self.when_back, "total")}
        columns = {n: v for n, v in own.items() if n.startswith(BACK) and n not in self.one_way}
        back = {s: booking[self.opposite(s)] for s in self.one_way if self.opposite(s) in booking}
        back |= {name.removeprefix(BACK): value for name, value in columns.items()}
        return {name: value for name, value in own.items() if name not in columns}, back


def travel_days(task: TaskSpec, spec: DomainSpec) -> list[str]:
    slots = ((name, spec.slots[name]) for name in task.slots if name in spec.slots)
    return [name for name, slot in slots if (slot.type, slot.when) == ("date", "future")]
