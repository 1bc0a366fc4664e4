from datetime import datetime, timedelta
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from offhook.domain.values.builtin import builtin_type
from offhook.domain.words import words
from offhook.errors import OffhookError
from offhook.languages.value_type import SlotLimits
from tests.support.english import ENGLISH

# A Wednesday.
NOW = datetime(2027, 3, 3, 10, 5)


def kind(name, currency="USD", **limits):
    return builtin_type(name, SlotLimits(**limits, currency=currency), ENGLISH)


def meanings(value_type, text, now=NOW):
    """The values found, the likeliest first."""
    matches = sorted(value_type.find(words(text), now), key=lambda match: -match.weight)
    return [match.value for match in matches]


def cases(table):
    return [(text, value) for value, texts in table.items() for text in texts.split(" | ")]


FUTURE_DATES = {
    "2027-03-03": "today | tonight | this evening | this Wednesday",
    "2027-03-02": "yesterday",
    "2027-03-05": "the day after tomorrow | Friday | this coming Friday | in a couple of days",
    "2027-03-07": "the 7th of this month | Sunday this week",
    "2027-03-09": "next Tuesday | Tuesday next week | next week on Tuesday",
    "2027-03-10": "the 10th | March 10th | 10 March | march the tenth | 3/10 | 2027-03-10 | "
    "Wednesday | in a week | Wed, Mar 10 | March 10th 11 am | March 10th ten thirty | "
    "for 2 March 10 | on the 10 | Wednesday's flight | the second Wednesday in March",
    "2027-03-11": "a week from tomorrow",
    "2027-03-12": "a week on Friday | Friday week | next Friday",
    "2027-03-20": "March 20, 2 people | March 20th, 12 people",
    "2027-03-21": "march twenty first | march twenty one | 21/3/2027",
    "2027-03-31": "the end of the month | the last Wednesday of March",
    "2027-04-02": "on the second | the 2nd of next month",
    "2027-12-24": "Christmas Eve",
    "2028-02-30": "February 30",
    "2028-03-01": "March 1st",
    "2028-06-05": "June 5th next year | June fifth twenty twenty eight",
}
BIRTH_DATES = {
    "1965-05-02": "may second nineteen sixty five | May 2nd, 1965 | 5/2/65 | 05-02-1965 | "
    "the second of May '65 | five two sixty five | 05021965",
    "1905-05-20": "may twenty nineteen oh five",
    "2005-05-02": "May 2nd, 05 | may second two thousand and five",
    "2026-05-02": "May 2nd",
}
TIMES = {
    "08:30": "half past eight | 8:30 | 8.30 | 830 am | eight thirty a m | oh eight thirty",
    "08:45": "quarter to nine | a quarter of nine in the morning",
    "08:05": "eight oh five | five past eight",
    "12:00": "noon | twelve noon | 12 pm | at twelve",
    "11:45": "quarter to 12 in the morning | quarter to noon | lunch at 11:45",
    "00:00": "midnight | 12 am | twelve at night",
    "20:00": "eight in the evening | tonight at eight | 8 tomorrow evening | twenty hundred hours",
    "08:00": "tomorrow morning at eight | good evening, at eight | ate o'clock | "
    "8ish | 8 in the am",
    "14:30": "14:30 | 2:30 | fourteen thirty",
    "10:35": "in half an hour | in thirty minutes",
    "morning": "in the morning",
    "late afternoon": "late in the afternoon",
}
NUMBERS = {
    "1": "just me | me | won | only myself",
    "2": "me and my wife | my wife and I need seats | a couple | too | for to people | "
    "I'm going with my husband | two adults and I prefer the aisle | 2 people with me",
    "3": "two adults and a child | me and two friends | me and my parents | 1 adult, 2 children",
    "4": "For. | me, my wife and our two kids | the second one for four",
    "24": "two dozen | twenty-four",
    "105": "a hundred and five",
    "1200": "1,200 | twelve hundred | one thousand two hundred",
    "2.5": "two and a half | 2.5 | two point five",
}
DIGITS = {
    "007": "double oh seven | 007 | zero zero seven | 0-0-7",
    "0471": "oh four seven one | 04 71 | it's zero four, um, seven one",
    "201": "20 1 | two hundred and one",
    "1416": "fourteen sixteen | 1,416",
    "18005551212": "one eight hundred five five five one two one two",
    "2": "Too.",
    "0": "Oh.",
    "123": "one to three",
}
OTHERS = {
    "money": {
        "4.50": "$4.50 | four dollars fifty | four dollars and fifty cents | four fifty",
        "129": "$129 | a hundred and twenty nine bucks",
        "0.90": "ninety cents",
        "1": "a dollar",
    },
    "phone": {"4125550471": "(412) 555-0471 | 412.555.0471", "+442079460958": "+44 20 7946 0958"},
    "yes_no": {"yes": "yeah please | I do", "no": "absolutely not | I don't"},
    "spelled": {
        "BELL": "B as in Bravo, E, double L | b-e-l-l | bravo echo lima lima | Bell | "
        "D for Bob e l l | it is b e l l you know",
        "SAM": "S.A.M.",
        "X702": "x seven oh two | X702 | X702 now",
        "LO68UAE": "the reg is LO68 UAE thanks",
    },
    "address": {
        "221B Baker Street": "221B Baker St. | two twenty one b baker street",
        "1250 North Main Street, Apartment 4": "send it to 1250 N Main St, Apt 4",
        "20 1st Avenue": "20 1st Avenue",
        "12 High Street, Flat 4": "flat 4, 12 High Street",
    },
}
TABLES = [
    (kind("date", when="future"), FUTURE_DATES),
    (kind("date", when="past"), BIRTH_DATES),
    (kind("date"), {"2027-03-01": "March 1st", "2027-08-01": "August 1", "1965-05-02": "5/2/65"}),
    (kind("time"), TIMES),
    (kind("number"), NUMBERS),
    (kind("digits"), DIGITS),
    *((kind(name), table) for name, table in OTHERS.items()),
]


@pytest.mark.parametrize(
    ("value_type", "text", "value"),
    [(value_type, *case) for value_type, table in TABLES for case in cases(table)],
    ids=lambda part: getattr(part, "name", None),
)
def test_the_likeliest_meaning(value_type, text, value):
    assert meanings(value_type, text)[:1] == [value]


@pytest.mark.parametrize(
    ("text", "name"),
    cases(
        {
            "date": "the second one | wait a second | first class | may I ask | in March | "
            "two may come",
            "time": "good morning | two people | 8:75 | 25:00 | I want to go",
            "number": "from Boston to Denver for Friday | tell me about a flight",
            "digits": "oh I see | I want to go",
            "money": "ten euros | two tickets",
            "yes_no": "I'm not sure | no idea | I do want to ask",
            "spelled": "are you there | I want a hotel | yes | why",
            "address": "no way | on the road",
        }
    ),
)
def test_other_words_hold_no_value(text, name):
    assert meanings(kind(name), text) == []


def test_a_match_covers_just_its_own_words():
    said = words("leave on the 10th of March at half past eight pm please")
    for name, expected in (("date", "the tenth of march"), ("time", "half past eight pm")):
        spans = [" ".join(said[m.start : m.end]) for m in kind(name).find(said, NOW)]
        assert spans == [expected]


def test_ambiguous_words_have_each_meaning():
    assert meanings(kind("time"), "at eight") == ["08:00", "20:00"]
    assert meanings(kind("date"), "next Friday") == ["2027-03-12", "2027-03-05"]
    assert meanings(kind("date"), "Friday the 10th") == ["2027-03-10", "2027-03-12"]
    assert meanings(kind("date"), "5/2/65") == ["1965-05-02", "1965-02-05"]
    assert meanings(kind("number"), "two adults and a child") == ["3", "2", "1"]


def test_a_bare_number_is_more_likely_a_count_than_an_hour():
    count, hour = (max(m.weight for m in kind(n).find(("two",), NOW)) for n in ("number", "time"))
    assert count > hour


def test_limits_choose_between_meanings():
    assert meanings(kind("time", min=17, max=22), "at eight") == ["20:00"]
    assert meanings(kind("digits", length=4), "oh, four seven one two")[0] == "4712"
    assert meanings(kind("digits", length=4), "eight hundred five")[0] == "8005"
    assert meanings(kind("date", when="future"), "the 31st", datetime(2027, 4, 2)) == ["2027-05-31"]


@pytest.mark.parametrize(
    ("value_type", "value", "problem"),
    [
        (kind("date"), "2027-02-30", "no_such_date"),
        (kind("date", when="future"), "2027-03-02", "past"),
        (kind("date", when="future"), "2027-03-03", None),
        (kind("date", when="past"), "2027-03-04", "future"),
        (kind("time"), "morning", "vague"),
        (kind("time", min=9, max=17), "08:59", "too_small"),
        (kind("time", min=9, max=17), "17:01", "too_large"),
        (kind("number", min=1, max=9), "0", "too_small"),
        (kind("number", min=1, max=9), "10", "too_large"),
        (kind("number"), "2.5", "vague"),
        (kind("money", max=20), "20.01", "too_large"),
        (kind("digits", length=4), "471", "length"),
        (kind("phone"), "555", "length"),
        (kind("spelled", length=6), "ABC", "length"),
        (kind("address"), "Elm Street", "vague"),
    ],
)
def test_problems(value_type, value, problem):
    assert value_type.problem(value, NOW) == problem


@pytest.mark.parametrize(
    ("value_type", "value", "written", "said"),
    [
        (kind("date"), "2027-03-12", "Friday, March 12", "Friday, March twelfth"),
        (kind("date"), "1965-05-02", "May 2, 1965", "May second, nineteen sixty five"),
        (kind("date"), "2027-02-30", "February 30", "February thirtieth"),
        (kind("time"), "14:30", "2:30 PM", "two thirty PM"),
        (kind("time"), "24:05:00", "12:05 AM", "twelve oh five AM"),
        (kind("time"), "12:00", "12:00 PM", "noon"),
        (kind("money"), "1129", "$1,129", "one thousand one hundred twenty nine dollars"),
        (kind("money", "GBP"), "1.5", "£1.50", "one pound and fifty pence"),
        (kind("number"), "21", "21", "twenty one"),
        (kind("digits"), "047112", "047112", "zero four seven, one one two"),
        (kind("phone"), "5550471", "555-0471", "five five five, zero four seven one"),
        (kind("spelled"), "A7B", "A7B", "A, seven, B"),
        (kind("address"), "221B 5th Street", "221B 5th Street", "two twenty one B fifth Street"),
    ],
)
def test_writing_and_saying(value_type, value, written, said):
    assert (value_type.write(value, NOW), value_type.say(value, NOW)) == (written, said)


@pytest.mark.parametrize(
    ("value_type", "keys", "value"),
    [
        (kind("date", when="future"), "0310", "2027-03-10"),
        (kind("date", when="past"), "050265", "1965-05-02"),
        (kind("date"), "1310", None),
        (kind("time"), "830", "08:30"),
        (kind("time"), "1430", "14:30"),
        (kind("time", min=17), "7", "19:00"),
        (kind("time"), "2575", None),
        (kind("number"), "04", "4"),
        (kind("digits"), "04", "04"),
        (kind("digits"), "4*", None),
        (kind("yes_no"), "2", "no"),
    ],
)
def test_keys(value_type, keys, value):
    assert value_type.from_keys(keys, NOW) == value


def test_positions_order_values():
    times = ["06:00", "morning", "12:00", "afternoon", "evening", "23:00"]
    assert sorted(sorted(times), key=kind("time").position) == times
    assert kind("date").position("2027-03-01") - kind("date").position("2027-02-27") == 2


def test_an_unknown_type_is_named():
    with pytest.raises(OffhookError, match="no type 'dat'"):
        kind("dat")


ALL = [
    *map(kind, ENGLISH.value_types),
    *(kind("date", when=when) for when in ("past", "future")),
    *(kind("time", min=17, max=22), kind("number", min=1, max=9), kind("digits", length=6)),
    *(kind("money", "GBP", min=5, max=50), kind("money", "CHF"), kind("spelled", length=6)),
]
every_type = pytest.mark.parametrize("value_type", ALL, ids=lambda value_type: value_type.name)


@every_type
def test_samples_are_understood(value_type):
    random = Random(0)
    for _ in range(300):
        now = NOW + timedelta(random.randrange(1500))
        phrase, value = value_type.sample(random, now)
        best = max(value_type.find(words(phrase), now), key=lambda match: match.weight)
        assert (best.value, best.start, best.end) == (value, 0, len(words(phrase))), phrase
        assert value_type.problem(value, now) is None
        for form in (value_type.write(value, now), value_type.say(value, now)):
            assert value in meanings(value_type, form, now), form


@pytest.mark.parametrize("name", sorted(set(ENGLISH.value_types) - {"address"}))
def test_the_vocabulary_holds_the_words_of_samples(name):
    random = Random(0)
    used = {word for _ in range(200) for word in words(kind(name).sample(random, NOW)[0])}
    assert set(filter(str.isalpha, used)) <= kind(name).vocabulary()


@every_type
def test_any_run_of_its_words_gives_usable_values(value_type):
    random = Random(0)
    pool = [*sorted(value_type.vocabulary()), "0", "00", "99", "0471", "8:30", "4.5", "0/0/0000"]
    for _ in range(300):
        said = words(" ".join(random.choices(pool, k=random.randint(1, 7))))
        for match in value_type.find(said, NOW):
            assert 0 <= match.start < match.end <= len(said)
            assert 0 < match.weight <= 1
            assert value_type.say(match.value, NOW), said


@settings(max_examples=30)
@given(st.sampled_from(["dontcare", "", "0000-01-00", "9" * 5000, "nan", "²"]) | st.text())
def test_any_value_can_be_checked_written_and_said(value):
    for value_type in ALL:
        value_type.problem(value, NOW)
        value_type.position(value)
        value_type.from_keys(value, NOW)
        assert isinstance(value_type.write(value, NOW) + value_type.say(value, NOW), str)
        assert value_type.problem("dontcare", NOW) is None
