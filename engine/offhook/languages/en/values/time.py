"""Times of day: "8:30", "quarter to nine", "eight in the evening", "morning"."""

import re
from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from random import Random
from zoneinfo import ZoneInfo

from offhook.acts import Problem
from offhook.languages.clock import ClockType
from offhook.languages.composition import VALUE
from offhook.languages.days import DAWN
from offhook.languages.en import numerals
from offhook.languages.en.fluency import is_figure
from offhook.languages.en.values.durations import DURATION, minutes_in
from offhook.languages.en.values.pieces import (
    COUNTED,
    HOMOPHONES,
    SMALL,
    TWO_DIGIT,
    UNIT,
    EnglishComposition,
    EnglishGrammar,
    EnglishType,
    corrections,
    recount,
)
from offhook.languages.en.values.times.clock import (
    DAY,
    HALF_DAYS,
    LEADS,
    NAMED_HOURS,
    PARTS,
    clock_value,
    in_half,
    minutes_of,
    minutes_past,
)
from offhook.languages.en.values.times.parts import part_rules
from offhook.languages.grammar import SURE, Found, Meanings, any_of, word_set
from offhook.languages.value_type import UNFINISHED, Match, SlotLimits, Words

_OTHER_NAMES = {
    **{"mornings": "morning", "afternoons": "afternoon", "evenings": "evening"},
    **{"tonight": "evening", "dinner time": "evening", "dinnertime": "evening"},
    **{"midmorning": "mid morning", "midafternoon": "mid afternoon"},
    **{"crack of dawn": "early morning", "bright and early": "early morning"},
    **{"lunch time": "lunchtime", "first thing": "early morning", "late night": "night"},
    **{"before lunch": "late morning", "after lunch": "early afternoon", "after work": "evening"},
}
# The weights of a.m. and p.m. for an hour said with neither.
_HABITS = {5: (0.3, 1.0), 6: (0.6, 1.0), 7: (0.9, 1.0), 8: (1.0, 0.9), 9: (1.0, 0.6)}
_HABITS |= dict.fromkeys(range(5), (0.1, 1.0)) | dict.fromkeys((10, 11), (1.0, 0.3))

_HOUR = rf"(?P<hour>{SMALL}|{any_of(NAMED_HOURS)})"
_HALF = (
    r"(?: (?P<half>noon|midnight|at night|in the night"
    r"|(?:in the )?(?:am|pm|morning|afternoon|evening)))?"
)
_MINUTE = rf"(?P<minute>(?:oh|o|zero) {UNIT}|{TWO_DIGIT}|0\d|hundred(?: hours)?)"
_WAY = "(?P<way>before|after|past|prior to|ahead of|earlier than|later than)"
# "An hour before my flight at three".
_ANCHOR = rf"(?:(?:my|our|his|her|the) (?:\S+ ){{1,4}}?at )?{VALUE}"
_FROM_NOW = (
    rf"in (?:about |around )?{DURATION}(?: time| from now)?",
    rf"{DURATION} (?:from now|(?P<ago>ago))",
    "right now|now|right away|as soon as possible|asap",
)
_AFTER_HOURS = re.compile(r"\b(?:hours?|hundred)(?: and)?(?: a| \w+ty)?$")
_A_BARE_LENGTH = 0.5
_BESIDE, _NEARBY = 3, 8
_WHICH = word_set("which whichever whatever this that first last next later earlier")
# These rule out the part of the day that follows.
_OCCUPIED = word_set("work working busy")
_OF_A_PARTY = (("of", "us"), ("of", "them"))
_A_PARTY_OF = (("party", "of"), ("group", "of"), ("family", "of"), ("table", "of"))


def _part_of_day(found: Found) -> Meanings:
    if found.before in ("good", "per", "a", "one", "extra", "another", "more"):
        return {}
    plain = re.sub("in the |at ", "", found.text)
    return {_OTHER_NAMES.get(plain, plain): 0.5 if plain == "tonight" else 1.0}


def _by_duration(found: Found) -> Meanings:
    start = minutes_of(found.held)
    # "For an hour after five" says how long, and from when.
    if start is None or found.before == "for":
        return {}
    way = 1 if found["way"] in ("after", "past", "later than") else -1
    return {clock_value(start + way * minutes_in(found["duration"])): 1.0}


class Time(EnglishType, ClockType):
    name = "time"
    max_keys = 4

    def __init__(self, limits: SlotLimits) -> None:
        self._first = 60 * (limits.min or 0)
        self._last = DAY - 1 if limits.max is None else 60 * limits.max
        self._zone = ZoneInfo(limits.zone) if limits.zone else UTC
        self._grammar = EnglishGrammar(
            (rf"(?P<hour>\d\d?)(?P<mark>[:.]?)(?P<minute>\d\d)(?::00| hours)?{_HALF}", self._clock),
            (
                r"(?<! this )(?<! good )(?P<half>morning|afternoon|evening) "
                r"(?P<hour>\d\d?)(?P<mark>:)(?P<minute>\d\d)(?! am | pm )",
                self._clock,
            ),
            (rf"(?P<zero>oh |zero )?{_HOUR} {_MINUTE}{_HALF}", self._clock),
            (rf"{_HOUR}(?P<mark> oclock| ish| sharp| even| on the dot)?{_HALF}", self._clock),
            (
                rf"(?P<mark>closest|nearest) to {_HOUR}(?! {TWO_DIGIT} | oclock ){_HALF}",
                self._clock,
            ),
            (rf"(?P<homophone>{any_of(HOMOPHONES)})(?P<mark> oclock)?{_HALF}", self._clock),
            (
                rf"(?P<offset>half|(?:a )?quarter|{SMALL} (?:minutes|minute)|twenty {UNIT}|twenty"
                rf"|ten|five) (?P<way>past|after|to|till|before|of) {_HOUR}(?: oclock)?{_HALF}",
                self._offset,
            ),
            (rf"(?P<offset>half) {_HOUR}{_HALF}", self._offset),
            (rf"{_HOUR} and (?:a )?(?P<offset>half|quarter)(?! hours? ){_HALF}", self._and_a_part),
            (rf"(?:early|late) (?:in the|at) {any_of(PARTS)}", _part_of_day),
            (any_of((*PARTS, *_OTHER_NAMES)), _part_of_day),
            *((pattern, self._from_now) for pattern in _FROM_NOW),
            (rf"(?:about |say |give it )?{DURATION}(?: or so| ish| time)?", self._in_so_long),
            (rf"in {DURATION} (?:or {SMALL}|and a bit)", lambda _: {UNFINISHED: 1.0}),
        )
        self._moments = EnglishGrammar(
            *((pattern, lambda found: {str(self._moment(found)): 1.0}) for pattern in _FROM_NOW)
        )
        parts = part_rules(self.problem)
        self._parts = EnglishGrammar(*parts)
        self._composition = EnglishComposition(
            recount("minutes|minute|hours|hour", self.find),
            *corrections(parts),
            (rf"{DURATION} {_WAY} {_ANCHOR}", _by_duration),
        )

    def _moment(self, found: Found) -> datetime:
        """Counted in real time, which on two nights a year is not the clock's."""
        minutes = minutes_in(found["duration"]) * (-1 if found["ago"] else 1)
        then = found.now.replace(tzinfo=self._zone).astimezone(UTC) + timedelta(minutes=minutes)
        return then.astimezone(self._zone)

    def _from_now(self, found: Found) -> Meanings:
        weight = 0.1 if found.text == "now" and not found.alone else 1.0
        return {f"{self._moment(found):%H:%M}": weight}

    def _in_so_long(self, found: Found) -> Meanings:
        """ "When?" "Half an hour." Only a whole answer is that, and it may still be a length."""
        return {f"{self._moment(found):%H:%M}": _A_BARE_LENGTH} if found.alone else {}

    def counted_day(self, time: str, words: Words, now: datetime) -> date | None:
        for counted in self._moments.find(words, now):
            moment, found = datetime.fromisoformat(counted.value), self.find(words, now)
            # In "now, how about ten?" at ten o'clock, "now" is not what gave the time.
            named = (m for m in found if m.value == time and m.weight >= SURE)
            if any(m.start <= counted.start < m.end for m in named):
                if time == f"{moment:%H:%M}":
                    return moment.date()
                # The count was put right: "in twenty minutes, I mean thirty".
                return now.date() + timedelta(time < f"{now:%H:%M}" and moment.date() >= now.date())
        return None

    def is_at_night(self, time: str, words: Words, now: datetime) -> bool:
        named = (words[m.start : m.end] for m in self.find(words, now) if m.value == time)
        return any("night" in said or "midnight" in said for said in named)

    def _clock(self, found: Found) -> Meanings:
        hour = HOMOPHONES.get(found["homophone"]) or numerals.value_of(found["hour"])
        minute = 0 if "hundred" in found["minute"] else numerals.value_of(found["minute"])
        marked = found["half"] or found["mark"] not in ("", ".") or found["hour"] in NAMED_HOURS
        is_counted = (
            found.after in (*COUNTED, "more") or found.words[found.end :][:2] in _OF_A_PARTY
        )
        is_counted |= found.words[: found.start][-2:] in _A_PARTY_OF and not found["minute"]
        if minute > 59 or (is_counted and not marked):
            return {}
        if _begins_another_time(found, hour, minute) or (
            found.text == "one" and found.before in _WHICH
        ):
            return {}
        if found["homophone"]:
            sure = found["mark"] or found["half"] in ("am", "pm") or found.alone
            weight = 0.6 if sure else 0.0
        elif not (marked or found["minute"]) and _is_a_party_at_night(found, hour):
            weight = 0.0
        elif marked or found.before in LEADS:
            weight = 1.0
        elif found["minute"]:
            # Little else is said as "twelve thirty", unless it is among other figures.
            in_a_code = is_figure(found.before) or is_figure(found.after)
            usual = hour <= 12 and minute in (15, 30, 45) and " " in found.text and not in_a_code
            weight = 1.0 if found.alone or usual else 0.7 if hour <= 12 else 0.3
        elif hour > 12:
            weight = 0.3 if found.alone else 0.0
        else:
            weight = 0.7 if found.alone or _half_nearby(found) else 0.3
        return self._either_half(found, hour, minute, weight) if weight else {}

    def _offset(self, found: Found) -> Meanings:
        offset = found["offset"]
        # "From five to six" is two times.
        if found.after in COUNTED or (found.before == "from" and offset in ("five", "ten")):
            return {}
        # It ends a longer stretch: "an hour and a half after ten".
        if _AFTER_HOURS.search(" ".join(found.words[max(0, found.start - 4) : found.start])):
            return {}
        return self._either_half(found, numerals.value_of(found["hour"]), minutes_past(found), 1.0)

    def _and_a_part(self, found: Found) -> Meanings:
        """ "Nine and a half" is how some languages put it, and an age or a size in any."""
        is_time = found["half"] or found.before == "at" or found.alone
        return self._offset(found) if is_time else {}

    def _either_half(self, found: Found, hour: int, minutes: int, weight: float) -> Meanings:
        if found["hour"] in NAMED_HOURS:
            return {clock_value(60 * NAMED_HOURS[found["hour"]] + minutes): weight}
        if hour > 24:
            return {}
        on_24_hour_clock = found["zero"] or found["hour"].startswith("0") or "hundred" in found.text
        if hour > 12 or (on_24_hour_clock and not found["half"]):
            return {clock_value(60 * hour + minutes): weight}
        am = 60 * (hour % 12) + minutes
        # In "I'm out that morning, so the three thirty", a distant word makes no small hour.
        reach = _BESIDE if 60 <= am < DAWN else _NEARBY
        if half := found["half"] or _half_nearby(found, reach):
            return {clock_value(in_half(am, half)): weight}
        both = dict(
            zip((clock_value(am), clock_value(am + 12 * 60)), _HABITS[hour % 12], strict=True)
        )
        allowed = [value for value in both if not self.problem(value, found.now)]
        if len(allowed) == 1:
            return {allowed[0]: weight}
        return {value: weight * habit for value, habit in both.items()}

    def find(self, words: Words, now: datetime) -> Iterable[Match]:
        matches = list(super().find(words, now))
        clocks = [m for m in matches if m.value not in PARTS and m.weight > 0.5]
        parts = [m.start for m in matches if m.value in PARTS]
        # "She's at school until noon, so the afternoon."
        if all(parts and "so" in words[m.end : parts[-1]] for m in clocks):
            return matches
        # In "tomorrow morning at eight", "morning" only says which eight.
        # "Tonight" says which day too, so it is left to the date.
        timed = (m for m in matches if words[m.start : m.end] != ("tonight",))
        return [replace(m, weight=0.1) if m.value in PARTS else m for m in timed]

    def amended(self, held: str, words: Words, now: datetime) -> Iterable[Match]:
        """A part of the day that the caller names outranks the one that is held."""
        found = super().amended(held, words, now)
        if any(m.value not in PARTS and m.weight >= SURE for m in self.find(words, now)):
            found = (m for m in found if HALF_DAYS.keys().isdisjoint(words[m.start : m.end]))
        return [m for m in found if HALF_DAYS.keys().isdisjoint(words[: m.start] + words[m.end :])]

    def sample(self, random: Random, now: datetime) -> tuple[str, str]:
        usual = range(max(self._first, 6 * 60), min(self._last, 22 * 60) + 1, 5) or [self._first]
        step = random.choice((60, 60, 30, 30, 15, 5))
        minutes = random.choice([m for m in usual if m % step == 0] or usual) % DAY
        hour, minute = divmod(minutes, 60)
        this, following = (numerals.cardinal(h % 12 or 12) for h in (hour, hour + 1))
        clock = numerals.clock(hour % 12 or 12, minute)
        idiom = {0: f"{this} oclock", 15: f"quarter past {this}", 30: f"half past {this}"}
        if hour % 12 != 11:
            idiom |= {45: f"quarter to {following}", 50: f"ten to {following}"}
        part = "morning" if hour < 12 else "afternoon" if hour < 17 else "evening"
        half = "am" if hour < 12 else "pm"
        phrases = [f"{clock} {half}"] * 3 + [f"{hour % 12 or 12}:{minute:02} {half}"]
        phrases += [f"{said} in the {part}" for said in (clock, idiom.get(minute, clock))]
        phrases += ["noon"] * 6 if minutes == 12 * 60 else []
        return random.choice(phrases).replace("oclock", "o'clock"), clock_value(minutes)

    def problem(self, value: str, now: datetime) -> Problem | None:
        minutes = minutes_of(value)
        if minutes is None:
            return "vague" if value in (*PARTS, UNFINISHED) else None
        # With `max: 26`, the day runs on until two in the morning.
        if minutes < self._first and minutes + DAY > self._last:
            return "too_small"
        return "too_large" if minutes > self._last else None

    def position(self, value: str) -> float | None:
        return 60 * PARTS[value] if value in PARTS else minutes_of(value)

    def write(self, value: str, now: datetime) -> str:
        minutes = minutes_of(value)
        if minutes is None:
            return value
        hour, minute = divmod(minutes % DAY, 60)
        return f"{hour % 12 or 12}:{minute:02} {'AM' if hour < 12 else 'PM'}"

    def say(self, value: str, now: datetime) -> str:
        minutes = minutes_of(value)
        if minutes is None:
            return value
        hour, minute = divmod(minutes % DAY, 60)
        if minute == 0 and hour % 12 == 0:
            return "noon" if hour else "midnight"
        return f"{numerals.clock(hour % 12 or 12, minute)} {'AM' if hour < 12 else 'PM'}"

    def from_keys(self, keys: str, now: datetime) -> str | None:
        """On the 24-hour clock, unless only the afternoon is within the limits."""
        parts = re.fullmatch(r"([01]?[0-9]|2[0-3])([0-5][0-9])?", keys)
        if not parts:
            return None
        minutes = 60 * int(parts[1]) + int(parts[2] or 0)
        afternoon = minutes < self._first <= minutes + 12 * 60 <= self._last
        return clock_value(minutes + 12 * 60 * afternoon)


def _begins_another_time(found: Found, hour: int, minute: int) -> bool:
    """The "ten" of "for two, ten fifteen" and the "eleven" of "for two, eleven am" are hours."""
    if not (10 <= minute <= 12 and found["minute"].isalpha()):
        return False
    is_unusual = minute > 10 or (found["half"] == "am" and 60 * hour < DAWN)
    has_minutes = found.after in (*numerals.TENS, "fifteen", "oclock") and not found["half"]
    return has_minutes or (found.before == "for" and is_unusual)


def _is_a_party_at_night(found: Found, hour: int) -> bool:
    """Hardly anyone means three in the morning by "for around three tomorrow night"."""
    after_for = "for" in found.words[max(found.start - 2, 0) : found.start] and found.before != "at"
    return after_for and 60 * (hour % 12) < DAWN and _half_nearby(found) in ("night", "tonight")


def _is_occupied(lead_up: Words) -> bool:
    """ "We work the morning" or "not at night", unlike "after work in the evening"."""
    said = [word for word in lead_up if word not in ("in", "the", "all", "at")][-2:]
    is_busy = len(said) == 2 and said[0] in ("i", "we", "im", "were") and said[1] in _OCCUPIED
    return is_busy or said[-1:] == ["not"]


def _half_nearby(found: Found, reach: int = _NEARBY) -> str:
    """The part of the day that the rest of the sentence names, if it names just one."""
    words = found.words
    named = {
        words[at]
        for at in range(max(found.start - reach, 0), min(found.end + reach, len(words)))
        if words[at] in HALF_DAYS
        and words[max(at - 1, 0)] not in (("good",) if reach == _NEARBY else ("good", "that"))
        and not _is_occupied(words[max(at - 4, 0) : at])
    }
    return named.pop() if len(named) == 1 else ""
