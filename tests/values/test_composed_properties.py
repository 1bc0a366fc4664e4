"""A phrase is built from a known value, and must be read back as that value."""

from datetime import date, datetime, time, timedelta

from dateutil.easter import easter
from hypothesis import given
from hypothesis import strategies as st

from offhook.domain.words import words
from offhook.languages.en.numerals import MONTHS, WEEKDAYS, cardinal, clock, ordinal
from tests.values.test_composed import DATE, MONEY, NUMBER, TIME, whole

todays = st.dates(date(2025, 1, 1), date(2035, 1, 1))
ways = st.sampled_from([("after", 1), ("before", -1)])


def at_ten(today):
    return datetime.combine(today, time(10))


def named(day):
    return f"{MONTHS[day.month - 1]} {ordinal(day.day)}"


@st.composite
def anchors(draw, today):
    day = today + timedelta(draw(st.integers(1, 300)))
    ahead = (day - today).days
    nth, weekday = ordinal((day.day + 6) // 7), WEEKDAYS[day.weekday()]
    phrases = [
        named(day),
        f"{weekday} the {ordinal(day.day)} of {MONTHS[day.month - 1]}",
        f"{day.month}/{day.day}/{day.year}",
        f"the {nth} {weekday} in {MONTHS[day.month - 1]}",
    ]
    return draw(st.sampled_from(phrases + [weekday] * 4 * (ahead < 7))), day


@given(st.data(), todays, st.integers(1, 3))
def test_offsets_from_any_date_nest(data, today, layers):
    phrase, day = data.draw(anchors(today))
    for _ in range(layers):
        (way, sign), count = data.draw(ways), data.draw(st.integers(2, 9))
        unit = data.draw(st.sampled_from(["days", "weeks", *WEEKDAYS]))
        if unit in WEEKDAYS:
            around = (day + timedelta(sign * n) for n in range(1, 8))
            day = next(each for each in around if WEEKDAYS[each.weekday()] == unit)
            phrase = f"the {unit} {way} {phrase}"
        else:
            day += timedelta(**{unit: sign * count})
            phrase = f"{cardinal(count)} {unit} {way} {phrase}"
    assert whole(DATE, phrase, at_ten(today)) == day.isoformat()


@given(todays, st.integers(8, 70))
def test_counted_weekdays_and_weeks(today, ahead):
    day = today + timedelta(ahead)
    weekday, weeks = WEEKDAYS[day.weekday()], (ahead + today.weekday()) // 7
    for phrase in (f"{(ahead + 6) // 7} {weekday}s from now", f"{weekday} in {weeks} weeks"):
        assert whole(DATE, phrase, at_ten(today)) == day.isoformat()


@given(todays)
def test_easter_is_the_next_one(today):
    coming = next(day for year in (0, 1) if (day := easter(today.year + year)) >= today)
    assert whole(DATE, "Easter Sunday", at_ten(today)) == coming.isoformat()


@given(todays, st.integers(40, 300), st.integers(1, 28))
def test_a_corrected_day_keeps_its_month(today, ahead, number):
    first = today + timedelta(ahead)
    meant, part = first.replace(day=number).isoformat(), f"sorry, the {ordinal(number)}"
    assert whole(DATE, f"{named(first)}, {part}", at_ten(today)) == meant
    found = DATE.amended(first.isoformat(), words(part), at_ten(today))
    assert max(found, key=lambda match: match.weight).value == meant


@given(st.integers(0, 1439), st.integers(0, 5), st.integers(2, 59), ways)
def test_offsets_from_any_time(start, hours, minutes, way):
    hour, minute = divmod(start, 60)
    length = f"{hours} hours and " * bool(hours) + f"{minutes} minutes"
    anchor = f"{clock(hour % 12 or 12, minute)} {'pm' if hour > 11 else 'am'}"
    phrase = f"{length} {way[0]} { {0: 'midnight', 720: 'noon'}.get(start, anchor) }"
    meant = divmod((start + way[1] * (60 * hours + minutes)) % 1440, 60)
    assert whole(TIME, phrase) == "{:02}:{:02}".format(*meant)


members = st.one_of(
    st.sampled_from([("my wife", 1), ("a baby", 1), ("my parents", 2), ("another couple", 2)]),
    st.builds(
        lambda count, noun: (f"{count} {noun}", count),
        st.integers(2, 9),
        st.sampled_from(["adults", "kids", "women", "buddies", "of my friends"]),
    ),
    st.integers(2, 4).map(lambda count: (f"{count} couples", 2 * count)),
    st.integers(2, 17).map(lambda age: (f"a {age} year old", 1)),
)


@given(st.lists(members, min_size=1, max_size=4), st.sampled_from([" and ", " plus "]))
def test_a_party_is_the_sum_of_its_members(others, link):
    party, size = link.join(["me", *(said for said, _ in others)]), 1 + sum(n for _, n in others)
    assert whole(NUMBER, party) == str(size)
    assert whole(NUMBER, f"forty people including {party}") == "40"


@given(
    st.integers(1, 99),
    st.sampled_from([("a half", 0.5), ("a quarter", 0.25), ("three quarters", 0.75)]),
    st.sampled_from([("thousand", 1000), ("grand", 1000), ("million", 1_000_000)]),
)
def test_fractions_of_any_scale(count, fraction, scale):
    phrase = f"{cardinal(count)} and {fraction[0]} {scale[0]}"
    meant = str(round((count + fraction[1]) * scale[1]))
    assert whole(NUMBER, phrase) == whole(MONEY, f"{phrase} dollars") == meant
