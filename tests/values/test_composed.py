"""Values that are built from parts, as callers say them. The sentences are model-written."""

from datetime import date, datetime

import pytest

from offhook.domain.hours import Hours
from offhook.domain.lexicon import Lexicon
from offhook.domain.words import words
from offhook.languages.en.values.birth_date import BirthDate
from offhook.languages.en.values.date import Date
from offhook.languages.value_type import UNFINISHED, SlotLimits
from tests.support.english import ENGLISH
from tests.values.test_builtin import NOW, cases, kind, meanings

DATE, TIME, NUMBER, MONEY = kind("date", when="future"), *map(kind, ("time", "number", "money"))
BRITISH_DATE = Date(SlotLimits(when="future"), day_first=True)

DATES = {
    "2027-03-04": "the day before Friday | tomorrow, Thursday the 4th | Thursday, tomorrow | "
    "tomorrow, that's the 4th | the night before Friday | the 4th, a Thursday",
    "2027-03-05": "the day after tomorrow | day after tomorrow | next Friday, that's the 5th",
    "2027-03-06": "the day after the day after tomorrow | two days after tomorrow",
    "2027-03-08": "in three working days | the next business day after Friday",
    "2027-03-10": "a week today, the 10th | Tuesday next week, I mean Wednesday",
    "2027-03-11": "tomorrow week | the Thursday after this one | not this Thursday but the next",
    "2027-03-22": "Monday fortnight | a fortnight on Monday | two weeks next Monday",
    "2027-03-24": "in two weeks, I mean three | a week after the 3rd, sorry, three weeks",
    "2028-03-10": "next year on March 10th",
    "2027-03-12": "Friday, I mean next week | a week and two days from today",
    "2027-03-16": "Tuesday the week after next | the week after next, on Tuesday | "
    "the Tuesday after next | Tuesday of the week of March 18th",
    "2027-03-19": "the Friday before March 20th | three Fridays from now | Friday in two weeks | "
    "in two weeks on Friday | the third Friday of the month | Friday two weeks from now | "
    "the day before my wedding on the 20th | the second to last Friday in March | "
    "in three Fridays | the eve of March 20th",
    "2027-03-26": "the last Friday of the month | Good Friday | the Friday before Easter | "
    "the last Friday this month",
    "2027-03-27": "the Saturday of Easter weekend | Easter Saturday",
    "2027-03-28": "Easter Sunday | Easter | Easter Sunday the 28th | Sunday 03/28",
    "2027-04-03": "a week before April 10th | in a month | a month from today",
    "2027-04-05": "the first Monday of next month | the first Monday of the month | "
    "the second Monday after Easter | in April, the first Monday",
    "2027-04-07": "two days after the first Monday of next month",
    "2027-04-13": "April 12th, I mean the 13th | the 12th of April, sorry, no, the 13th | "
    "March 13th, sorry, April | the 13th in April | April twelve, no, thirteen | "
    "April 12th, actually make that Tuesday | the day after April 11th, I mean the 12th",
    "2027-04-30": "the last day of April | the last working day of next month",
    "2027-05-09": "Mother's Day",
    "2027-05-10": "the 10th of the month after next",
    "2027-09-02": "Thursday 09/02 | Thursday 02/09",
    "2027-11-26": "Black Friday | the day after Thanksgiving",
    "2027-12-12": "two Sundays before Christmas",
    "2027-12-26": "the day after Christmas",
    "2028-04-16": "Easter next year | Easter 2028",
    UNFINISHED: "a few days after Friday | a Friday in two months | "
    "the fifth Monday of April | Easter weekend | "
    "a week or two after Easter | a week and a half from Friday | the week before Christmas | "
    "bank holiday Monday | two or three days before the 20th | the day after February 30th",
}
TIMES = {
    "11:30": "half an hour before noon | an hour and a half after ten am",
    "14:00": "an hour before my flight at 3 pm | two hours past midday",
    "12:20": "in two and a quarter hours | two hours and fifteen minutes from now",
    "10:50": "in three quarters of an hour | in 45 mins",
    "12:05": "in a couple of hours | in 120 minutes",
    "11:35": "in 1.5 hours | in an hour and a half",
    "19:50": "at seven fifteen pm, I mean fifty | 7:15 pm, sorry, 7:50 | 7:50 am, no, pm",
    "20:00": "7 pm, no, eight o'clock | eight in the morning, sorry, in the evening",
    "10:35": "in twenty minutes, I mean thirty",
    "18:45": "quarter past seven pm, sorry, quarter to",
    UNFINISHED: "in an hour or two",
    "20:30": "for seven pm, actually half past eight",
}
NUMBERS = {
    "3": "two adults and a 5 year old | me and two buddies | me plus two | two plus one | "
    "me, my wife and daughter | two adults with a baby | my wife and I and our two year old son | "
    "me and a couple of friends | a couple and a child | two adults and a child aged seven",
    "4": "two couples | two adults and two kids aged 5 and 7 | two adults and two 5 year olds | "
    "four of us, two adults and two kids | three not counting me | us two plus my parents",
    "5": "four plus me | 3 men and 2 women | two adults and two kids, sorry, three kids | "
    "a family of four and my mother in law | two couples and a baby | four and myself",
    "6": "six including two children | six people, including me and my wife | half a dozen | "
    "six of us, two of them are kids | two families of three | six counting the kids",
    "7": "eight minus one | three couples and a single | six and a baby | five adults and twins | "
    "a couple with five kids | seven people, two are children | me and him and five kids | "
    "six adults and my son, he's 9 | me and both my parents and four kids",
    "18": "a dozen and a half",
    "260": "two hundred fifty, I mean sixty",
    "1500": "one and a half thousand | 1.5k | one point five thousand",
    "2000": "two grand | a couple of thousand | 2k | three thousand, sorry, two",
    "500000": "half a million",
    "750000": "three quarters of a million",
    "1500000": "a million and a half | 1.5 million",
    UNFINISHED: "me and the kids | four plus the children | me and a few friends | "
    "my family and I | two adults and some kids | a few hundred | two hundred and something",
}
MONEYS = {
    "1.50": "a dollar and a half | one and a half dollars",
    "0.50": "half a dollar",
    "4.60": "four dollars fifty, I mean sixty",
    "10": "a tenner",
    "2000": "two grand | $2k | a couple of thousand dollars",
    "2500": "two and a half grand | $2.5k",
    "500000": "half a million | half a million dollars",
    "1500000": "$1.5 million",
    UNFINISHED: "a few hundred dollars",
}
TABLES = [(DATE, DATES), (TIME, TIMES), (NUMBER, NUMBERS), (MONEY, MONEYS)]


def whole(value_type, text, now=NOW):
    """The likeliest value, which must take in all the words and leave no sure rival."""
    said = words(text)
    best, *rest = sorted(value_type.find(said, now), key=lambda match: -match.weight)
    assert best.end == len(said) and best.start <= 1, (text, best)
    assert all(other.weight < 0.7 for other in rest), (text, rest)
    return best.value


@pytest.mark.parametrize(
    ("value_type", "text", "value"),
    [(value_type, *case) for value_type, table in TABLES for case in cases(table)],
    ids=lambda part: getattr(part, "name", None),
)
def test_the_whole_phrase_is_one_value(value_type, text, value):
    assert whole(value_type, text) == value


def test_what_is_unfinished_is_vague():
    for value_type in (DATE, TIME, NUMBER, MONEY):
        assert value_type.problem(UNFINISHED, NOW) == "vague"
        assert value_type.position(UNFINISHED) is None


@pytest.mark.parametrize(
    ("value_type", "text", "values"),
    [
        (DATE, "any day after Friday", ["2027-03-05"]),
        (DATE, "any day after tomorrow", ["2027-03-04"]),
        (DATE, "on the Friday after five", ["2027-03-05"]),
        (DATE, "a room for three days from March 10th", ["2027-03-10"]),
        (DATE, "not this Friday, next Friday", ["2027-03-05", "2027-03-12", "2027-03-05"]),
        (DATE, "April 12th or the 13th", ["2027-04-12", "2027-04-13"]),
        (DATE, "the 12th to the 14th of April", ["2027-04-12", "2027-04-14"]),
        (DATE, "April 28th, coming back on the 4th", ["2027-04-28", "2027-05-04"]),
        (DATE, "April 12th, I mean the 13th of May", ["2027-05-13"]),
        (DATE, "the Friday after my birthday", [UNFINISHED]),
        (DATE, "tomorrow, that's Friday", ["2027-03-04", "2027-03-05"]),
        (DATE, "a table for four Saturday after Easter", ["2027-04-03"]),
        (DATE, "Saturday night, well, Sunday at 1 am", ["2027-03-06", "2027-03-07"]),
        (NUMBER, "seven thirty and two kids", ["7", "30", "2"]),
        (TIME, "after five", ["17:00", "05:00"]),
        (TIME, "seven fifteen, I mean fifty", ["19:50", "07:50"]),
        (NUMBER, "two Grand Central tickets", ["2"]),
        (NUMBER, "at seven plus my wife", ["7"]),
    ],
)
def test_the_values_in_a_sentence(value_type, text, values):
    assert meanings(value_type, text) == values


@pytest.mark.parametrize(
    "text", ["four people and one high chair", "four, with two booster seats", "4 and 2 dogs"]
)
def test_what_comes_with_a_party_is_not_of_it(text):
    assert [m.value for m in NUMBER.find(words(text), NOW) if m.weight > 0.2] == ["4"]


@pytest.mark.parametrize("text", ["seven fifteen, I mean fifty", "three Fridays from now"])
def test_a_figure_within_a_composed_value_is_no_count(text):
    lexicon = Lexicon({"date": DATE, "time": TIME, "guests": NUMBER}, ENGLISH)
    assert {mention.type for mention in lexicon.mentions(words(text), NOW)} <= {"date", "time"}


def test_hours_run_past_midnight():
    hours, sunday = Hours({"Saturday": "18:00-03:00"}, []), date(2027, 3, 7)
    assert hours.on(sunday) == ((0, 180),)
    assert hours.is_open(sunday, 60) and not hours.is_open(sunday, 19 * 60)
    saturday = datetime(2027, 3, 6, 23, 30)
    assert [hours.day_of(minute, saturday).day for minute in (30, 20 * 60, 1425)] == [7, 6, 6]
    late = kind("time", min=18, max=26)
    assert [late.problem(value, NOW) for value in ("01:00", "03:00")] == [None, "too_small"]


@pytest.mark.parametrize(
    ("now", "value"),
    [
        (datetime(2027, 3, 14, 1, 30), "03:30"),
        (datetime(2027, 11, 7, 1, 30), "01:30"),
        (datetime(2027, 11, 7, 1, 30, fold=1), "02:30"),
    ],
)
def test_an_hour_is_an_hour_when_the_clocks_change(now, value):
    assert meanings(kind("time", zone="America/New_York"), "in an hour", now) == [value]


def test_the_region_decides_keys_and_feasts():
    assert BRITISH_DATE.from_keys("1004", NOW) == DATE.from_keys("0410", NOW) == "2027-04-10"
    assert BirthDate(day_first=True).from_keys("22071984", NOW) == "1984-07-22"
    assert meanings(BRITISH_DATE, "Mother's Day") == ["2027-03-07"]


@pytest.mark.parametrize("when", [None, "past", "future"])
def test_a_keyed_date_may_have_its_year(when):
    assert kind("date", when=when).max_keys == len("02112027")
    assert kind("date", when=when).from_keys("02112027", NOW) == "2027-02-11"


@pytest.mark.parametrize(
    ("value_type", "held", "text", "value"),
    [
        (DATE, "2027-04-12", "no, the 13th", "2027-04-13"),
        (DATE, "2027-04-12", "no, May", "2027-05-12"),
        (DATE, "2027-04-12", "sorry, I meant February", "2028-02-12"),
        (DATE, "2027-04-12", "no, Wednesday", "2027-04-14"),
        (DATE, "2027-04-12", "no, next year", "2028-04-12"),
        (DATE, "2027-03-30", "no, the 2nd", "2027-04-02"),
        (DATE, "2027-04-31", "oh, the 30th", "2027-04-30"),
        (DATE, "2027-04-12", "no, the 13th of May", "2027-05-13"),
        (DATE, "2027-04-12", "no, next Friday", None),
        (DATE, "2027-03-08", "no, Friday", None),
        (DATE, "2027-04-12", "may I have the second one", None),
        (DATE, "2027-04-12", "no, eight", None),
        (TIME, "19:15", "no, eight", "20:00"),
        (TIME, "19:15", "no, 8:30", "20:30"),
        (TIME, "19:15", "no, fifty", "19:50"),
        (TIME, "18:30", "no, fourteen", None),
        (TIME, "18:32", "no, fourteen", "18:14"),
        (TIME, "19:15", "no, in the morning", "07:15"),
        (TIME, "11:00", "make it one", "13:00"),
        (TIME, "15:00", "no, in the morning", None),
        (TIME, "19:15", "no, eight am", None),
        (TIME, "19:15", "tomorrow morning at eight", None),
        (TIME, "19:15", "no, for eight people", None),
        (BirthDate(), "1984-07-22", "no, 1985", "1985-07-22"),
        (BirthDate(), "1984-07-22", "no, eighty five", "1985-07-22"),
        (BirthDate(), "1984-07-22", "no, the 23rd", "1984-07-23"),
        (BirthDate(), "1984-07-22", "no, June 22nd", "1984-06-22"),
        (BirthDate(), "1984-07-22", "no, June 22nd 1990", None),
        (BirthDate(), "0000-07-22", "I was born in 1984", "1984-07-22"),
    ],
)
def test_a_part_keeps_the_rest_of_what_is_held(value_type, held, text, value):
    found = sorted(value_type.amended(held, words(text), NOW), key=lambda match: -match.weight)
    assert (found[0].value if found else None) == value
