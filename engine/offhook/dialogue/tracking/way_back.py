"""Takes what is said of a way back to the return's slots, and to the booking that it is for."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Final

from offhook.acts import Act, Acts, Amendment, Facts, Purpose, Reading, Readings, asked_slot, has
from offhook.dialogue.state import DialogueState
from offhook.dialogue.tasks.catalogue import Tasks
from offhook.dialogue.tasks.search.returning import Returning
from offhook.domain.legs import ONE_WAY, ROUND_TRIP, Legs

Routed = tuple[DialogueState, Readings, Amendment | None]

_GIVING: Final = ("inform", "wish", "shift")
# With one of these, "the way back" only says which leg the turn is about.
_ABOUT_A_LEG: Final = ("affirm", "request", "confirm", "choose", "reqalts")


@dataclass(frozen=True, slots=True)
class InHand:
    """The journey that is being booked, or else the one that was last booked or found."""

    task: Returning
    held: Facts
    is_booked: bool
    is_return: bool
    # The line has just asked about the way back.
    in_question: bool
    is_read_back: bool = False

    @property
    def legs(self) -> Legs:
        return self.task.legs

    @property
    def has_ends(self) -> bool:
        return self.held.keys() >= {self.legs.origin, self.legs.destination}


def journey_in_hand(state: DialogueState, tasks: Tasks) -> InHand | None:
    current = tasks[state.task]
    if state.proven and (not current.is_begun(state) or (current.verb and state.bookings)):
        task, held = tasks[state.proven[0]], (state.bookings or state.proven[1])[0].slots
        if isinstance(task, Returning):
            return InHand(task, held, True, task.legs.is_return(held), False)
    task = tasks[current.spec.manages or current.frame_name]
    if not isinstance(task, Returning):
        return None
    held, is_return = task.values(state.frame), task.is_return(state.frame)
    is_read_back = state.asks(Purpose.READ_BACK) is not None
    return InHand(task, held, False, is_return, task.asks_of_way_back(state), is_read_back)


def route_way_back(
    state: DialogueState, readings: Readings, asked: Amendment | None, tasks: Tasks
) -> Routed:
    if not (readings and (journey := journey_in_hand(state, tasks))):
        return state, readings, asked
    legs, placed = journey.legs, _each(readings, lambda acts: _placed(acts, journey))
    best = placed[0].acts
    if journey.is_booked and not (_names_trip(best, legs) and _is_same_journey(best, journey)):
        return state, readings, asked
    if state.asks(Purpose.CANCEL) or (asked and asked.verb == "cancel" and not asked.withdrawn):
        # "Cancel my return ticket" is all of it, and "no, just the return" is not.
        whole = _given(best) == {legs.trip: ROUND_TRIP} and not state.asks(Purpose.CANCEL)
        if whole or has(best, "affirm") or not (journey.is_return and _names_trip(best, legs)):
            return state, readings, asked
        placed, asked = (Reading((Act("inform", legs.trip, ONE_WAY),), 1.0),), None
    if journey.is_booked:
        return _to_booking(state, placed, asked, journey, tasks)
    slots = _leg_named_alone(placed[0].acts, journey)
    # "Round trip", in place of the answer to another question, only says so again.
    if slots and not (slots == legs.when_back and asked_slot(state.acts)):
        return state, (Reading(tuple(Act("change", slot) for slot in slots), 1.0),), asked
    if state.task == journey.task.name and journey.held and _names_trip(best, legs):
        # "Is there a train back?" does not leave a booking for an enquiry.
        placed = tuple(replace(reading, intent=None) for reading in placed)
    return state, placed, asked


def _to_booking(
    state: DialogueState, readings: Readings, asked: Amendment | None, journey: InHand, tasks: Tasks
) -> Routed:
    legs, best = journey.legs, readings[0].acts
    only_asks = has(best, "request") and _given(best).keys().isdisjoint(legs.when_back)
    if only_asks or _leg_named_alone(best, journey):
        readings = _each(readings, lambda acts: tuple(a for a in acts if a.act not in _GIVING))
    if only_asks:
        return state, readings, asked
    if changers := tasks.amending("change", journey.task.name):
        if tasks[state.task].verb:
            state = replace(state, task=changers[0].name, question=())
        return state, tuple(replace(r, intent=changers[0].name) for r in readings), None
    if journey.is_return or asked:
        return state, readings, Amendment("change", names_booking=True)
    readings = _each(readings, lambda acts: _one_way_back(acts, legs, journey.held))
    return state, tuple(replace(r, intent=journey.task.name) for r in readings), None


def _each(readings: Readings, change: Callable[[Acts], Acts]) -> Readings:
    return tuple(replace(reading, acts=change(reading.acts)) for reading in readings)


def _given(acts: Acts) -> dict[str, str]:
    return {act.slot: act.value for act in acts if act.act in _GIVING and act.slot and act.value}


def _names_trip(acts: Acts, legs: Legs) -> bool:
    return not _given(acts).keys().isdisjoint((legs.trip, *legs.when_back))


def _is_same_journey(acts: Acts, journey: InHand) -> bool:
    """Other places, another number of seats or another day out make a booking of their own."""
    given, held = _given(acts), journey.held
    if given.get(journey.legs.trip) == ONE_WAY and not journey.is_return:
        return False
    return all(held.get(s, v) == v for s, v in given.items() if s in journey.legs.one_way)


def _leg_named_alone(acts: Acts, journey: InHand) -> tuple[str, ...]:
    """ "The way back", of a journey that has one, is what the caller wants to change."""
    legs, given = journey.legs, _given(acts)
    if not journey.is_return or has(acts, "change", "deny", *_ABOUT_A_LEG):
        return ()
    if Act("refer", legs.day) in acts:
        return legs.day, legs.time
    is_settled = legs.back_time in journey.held and not journey.in_question
    return legs.when_back if is_settled and given == {legs.trip: ROUND_TRIP} else ()


def _placed(acts: Acts, journey: InHand) -> Acts:
    """With the day and time of the way back in its own slots, and without its stations."""
    legs, held, given = journey.legs, journey.held, _given(acts)
    ends = {slot: given[slot] for slot in (legs.origin, legs.destination) if slot in given}
    is_reversed = bool(ends) and all(held.get(legs.opposite(s)) == v for s, v in ends.items())
    # Before it is booked, both ends the other way round are a correction.
    turns_round = is_reversed and len(ends) > 1 and journey.is_booked and not journey.is_return
    is_about_it = turns_round or journey.in_question or _names_trip(acts, legs)
    if given.get(legs.trip) == ONE_WAY or not is_about_it:
        return acts
    if journey.is_return and has(acts, "affirm") and given == {legs.trip: ROUND_TRIP}:
        return tuple(act for act in acts if act.slot != legs.trip)
    only_trip = legs.trip in given and not ends and given.keys().isdisjoint(legs.when_back)
    moved = {s for s in (legs.day, legs.time) if is_reversed or (only_trip and s in held)}
    if legs.day not in given and _follows(given, legs.time, legs.back_day):
        # A time goes with the day that was said before it.
        moved.add(legs.time)
    moved -= set(map(legs.opposite, given))
    acts = tuple(
        replace(act, slot=legs.opposite(act.slot)) if act.slot and act.slot in moved else act
        for act in acts
        if not (is_reversed and act.slot in ends)
    )
    bare = turns_round and not _names_trip(acts, legs)
    return (*acts, Act("inform", legs.trip, ROUND_TRIP)) if bare else acts


def _follows(given: Facts, slot: str, other: str) -> bool:
    said = list(given)
    return slot in said and other in said and said.index(slot) > said.index(other)


def _one_way_back(acts: Acts, legs: Legs, held: Facts) -> Acts:
    """Where a booking cannot be changed, its way back is a booking of its own."""
    given = _given(acts)
    values = {legs.opposite(slot): held[slot] for slot in (legs.origin, legs.destination)}
    values |= {legs.day: held[legs.day]} if legs.back_time in given else {}
    values |= {legs.opposite(slot): given[slot] for slot in legs.when_back if slot in given}
    rest = (act for act in acts if act.slot not in (legs.trip, *legs.when_back))
    return (*rest, *(Act("inform", slot, value) for slot, value in values.items()))
