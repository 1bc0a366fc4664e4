"""Reads a turn's words in the light of the journey in hand, which may have a way back."""

from collections import defaultdict
from collections.abc import Set
from dataclasses import replace
from datetime import date, datetime, timedelta

from offhook.acts import Act, Acts, Facts, NBest, Purpose, Reading, Readings, asked_slot, has
from offhook.dialogue.state import DialogueState
from offhook.dialogue.tasks.catalogue import Tasks
from offhook.dialogue.tracking.way_back import InHand, journey_in_hand
from offhook.domain.legs import DAY_RETURN, ONE_WAY, ROUND_TRIP, TRIPS, Legs
from offhook.domain.model import Domain
from offhook.languages.value_type import ValueType
from offhook.languages.wish import WEEKDAYS
from offhook.languages.wishing import STAY, moved_day
from offhook.understanding.spotting.trips import Trips

_WEEK, _MONTH = 7, 31
# What "forget the return" and "going back" may have been taken for.
_COMMANDS = ("restart", "back", "unlisted")
_TWO_LEGS = frozenset({ROUND_TRIP, DAY_RETURN, "way_back"})


class Journeys:
    def __init__(self, domain: Domain, tasks: Tasks) -> None:
        self._domain, self._tasks = domain, tasks
        self._trips = Trips(domain)

    def read(
        self, readings: Readings, nbest: NBest, state: DialogueState, now: datetime
    ) -> Readings:
        if not (nbest and self._domain.legs and (journey := journey_in_hand(state, self._tasks))):
            return readings
        legs = journey.legs
        cues = self._trips.cues(legs, nbest, asked_slot(state.acts), now)
        if not journey.is_return and cues & {"moving", "moving_a_ride"}:
            cues = (cues | {"way_out"}) - {"way_back"}
        elif "moving" in cues:
            cues -= {"way_back"}
        echoed = {act.slot for act in state.acts if act.act == "implicit_confirm"} - {legs.trip}
        just_told = bool(echoed) and echoed <= {*legs.when_back}
        merged: dict[tuple[Acts, str | None], float] = defaultdict(float)
        surest = readings[0].acts
        for reading in readings:
            reading = replace(reading, acts=_as_in(surest, reading.acts, legs))
            of_back = journey.in_question or (just_told and has(reading.acts, "negate"))
            of_back = of_back or _corrects_way_back(reading.acts, state, legs)
            # "From the tenth to the twelfth" moves a day that is held.
            has_both = cues & _TWO_LEGS or ("until" in cues and legs.day not in journey.held)
            acts = _in_order(reading.acts, legs) if has_both else reading.acts
            acts = _with_trip(_on_their_leg(acts, cues, journey, of_back), cues, journey, of_back)
            acts = self._counted(acts, legs, journey.held, nbest, now)
            merged[acts, reading.intent] += reading.probability
        found = (Reading(acts, min(p, 1.0), intent) for (acts, intent), p in merged.items())
        return tuple(sorted(found, key=lambda reading: -reading.probability))

    def _counted(self, acts: Acts, legs: Legs, held: Facts, nbest: NBest, now: datetime) -> Acts:
        """In "June tenth, and back on the fourteenth", that is not the next fourteenth from now."""
        told = (a.value for a in acts if (a.act, a.slot) == ("inform", legs.day))
        if not (out := _day(next(told, None) or held.get(legs.day))):
            return acts
        kind = self._domain.types[legs.back_day]
        acts = tuple(
            _after(out, act) if act.slot == legs.back_day and _counts_from_out(act, held) else act
            for act in acts
        )
        return tuple(
            _not_before(out, act, kind, nbest, now) if act.slot == legs.back_day else act
            for act in acts
        )


def _corrects_way_back(acts: Acts, state: DialogueState, legs: Legs) -> bool:
    """A bare day or time at a read-back is for the leg that was just changed, or that it suits."""
    commit = state.proposal if state.asks(Purpose.READ_BACK) else None
    if not (commit and legs.is_return(read := commit.slots)):
        return False
    if commit.before:
        changed = {slot for slot, value in read.items() if commit.before.slots.get(slot) != value}
        if changed & {*legs.when_back} and not changed & {*legs.one_way}:
            return True
    given = {act.slot: act.value or "" for act in acts if act.act == "inform"}
    if read[legs.day] < read[legs.back_day]:
        return _day(day := given.get(legs.day, "")) is not None and day > read[legs.back_day]
    time = given.get(legs.time, "")
    return legs.day not in given and time[:1].isdecimal() and time > read[legs.back_time]


def _as_in(surest: Acts, acts: Acts, legs: Legs) -> Acts:
    """A lesser reading must not give the way out what the best one gives to the way back."""
    backs = {
        replace(a, slot=legs.opposite(a.slot)): a
        for a in surest
        if a.slot in legs.when_back and a.slot
    }
    return tuple(dict.fromkeys(act if act in surest else backs.get(act, act) for act in acts))


def _in_order(acts: Acts, legs: Legs) -> Acts:
    """Of two days or two times, the first is for the way out."""
    for pair in ((legs.day, legs.back_day), (legs.time, legs.back_time)):
        told = [act for act in acts if act.act == "inform" and act.slot in pair]
        if len(told) == len(pair) and told[0].slot == told[1].slot:
            slots = dict(zip(told, pair, strict=True))
            acts = tuple(replace(act, slot=slots.get(act, act.slot)) for act in acts)
    return acts


def _on_their_leg(acts: Acts, cues: Set[str], journey: InHand, of_back: bool) -> Acts:
    """Where the words, or the line's question, leave no doubt which leg a day or time is for."""
    legs = journey.legs
    out, back = {legs.day, legs.time}, {*legs.when_back}
    if any(act.act in ("wish", "shift") for act in acts):
        # The words of a wish for one leg leave no value of the other unclear.
        acts = tuple(a for a in acts if a.act != "unclear" or a.slot not in out | back)
    if "way_back" in cues and any((a.act, a.slot) == ("inform", legs.day) for a in acts):
        shift = ("shift", legs.day)
        acts = tuple(
            replace(a, slot=legs.back_day) if (a.act, a.slot) == shift else a for a in acts
        )
    slots = {act.slot for act in acts}
    moved: set[str] = set()
    if "way_out" in cues or ("homeward" in cues and not journey.has_ends):
        both = cues >= {"way_out", "way_back"} or ROUND_TRIP in cues
        moved = back if slots.isdisjoint(out) and not both else moved
    elif of_back and "leaving" not in cues:
        # Two wishes for one slot narrow each other, where two values would not.
        wished = {act.slot for act in acts if act.act == "wish"}
        taken = slots - {slot for slot in back if {slot, legs.opposite(slot)} <= wished}
        moved = {slot for slot in out if legs.opposite(slot) not in taken}
    elif "way_back" in cues and "leaving" not in cues and slots.isdisjoint(back):
        moved = out & journey.held.keys()
    elif not (cues or journey.is_return or of_back) and slots.isdisjoint(out):
        # Nobody has spoken of coming back, or said when they leave, or they are putting that right.
        moved = {s for s in back if legs.opposite(s) not in journey.held or journey.is_read_back}
    return tuple(
        replace(act, slot=legs.opposite(act.slot)) if act.slot and act.slot in moved else act
        for act in acts
    )


def _with_trip(acts: Acts, cues: Set[str], journey: InHand, of_back: bool) -> Acts:
    legs = journey.legs
    acts = tuple(a for a in acts if a.slot != legs.trip or a.act not in ("inform", "deny"))
    slots = {act.slot for act in acts}
    trip = next((trip for trip in TRIPS if trip in cues), None)
    is_way_back = "way_back" in cues and (journey.has_ends or "homeward" not in cues)
    told = {act.slot for act in acts if act.act in ("inform", "wish")}
    # A day back that is still to be worked out makes it a return all the same.
    unworked = (
        not journey.is_return
        and not slots.isdisjoint(legs.when_back)
        and has(acts, "unclear", "shift")
    )
    if (
        not trip
        and (is_way_back or unworked)
        and (told if unworked else slots).isdisjoint(legs.when_back)
    ):
        trip = ROUND_TRIP
    comes_back = of_back or is_way_back or trip == ROUND_TRIP or legs.back_time in slots
    if "same_day" in cues and comes_back and trip != ONE_WAY:
        trip, acts = (
            DAY_RETURN,
            tuple(a for a in acts if a.slot != legs.back_day and a.act != "shift"),
        )
    if trip == ONE_WAY and has(acts, "request"):
        # "How much is it one way?"
        return acts
    if trip:
        return (*(act for act in acts if act.act not in _COMMANDS), Act("inform", legs.trip, trip))
    is_bare = "way_out" in cues and journey.is_return and slots <= {None}
    return (*acts, Act("refer", legs.day)) if is_bare else acts


def _counts_from_out(act: Act, held: Facts) -> bool:
    return act.slot not in held or (act.value or "").startswith(STAY)


def _after(out: date, act: Act) -> Act:
    """ "Coming back two days later", with no other day back to count from."""
    days = (act.value or "").removeprefix("+").removeprefix(STAY)
    if act.act == "shift" and days in WEEKDAYS:
        return Act("inform", act.slot, moved_day(out, f"+{days}").isoformat())
    if not (act.act == "shift" and days.isdecimal() and int(days) <= (date.max - out).days):
        return act
    return Act("inform", act.slot, (out + timedelta(int(days))).isoformat())


def _not_before(out: date, act: Act, kind: ValueType, nbest: NBest, now: datetime) -> Act:
    heard = _day(act.value)
    if heard is None or heard >= out:
        return act
    for words in (kind.words(hearing.text) for hearing in nbest):
        spans = {(m.start, m.end) for m in kind.find(words, now) if m.value == act.value}
        later = kind.find(words, datetime.combine(out, now.time()))
        for match in sorted(later, key=lambda m: -m.weight):
            day = _day(match.value)
            if day and (match.start, match.end) in spans and _comes_round(heard, day, out):
                return replace(act, value=match.value)
    return act


def _comes_round(heard: date, day: date, out: date) -> bool:
    """Unlike "tomorrow" or "March fifth", which are simply too early."""
    ahead = (day - out).days
    weekly = day.weekday() == heard.weekday() and 0 <= ahead <= _WEEK
    return weekly or (day.day == heard.day and 0 <= ahead <= _MONTH)


def _day(value: str | None) -> date | None:
    try:
        return date.fromisoformat(value or "")
    except ValueError:
        return None
