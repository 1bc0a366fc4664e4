import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from offhook.domain.words import spoken, words
from offhook.languages.en import numerals


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A 12 oz. latte", "a twelve ounce latte"),
        ("12oz", "twelve ounce"),
        ("3 p.m.", "three pm"),
        ("3PM", "three pm"),
        ("three p m", "three pm"),
        ("8:30a.m.", "8:30 am"),
        ("a m a n d a", "a m a n d a"),
        ("S.A.M.", "s a m"),
        ("8 o'clock, 9 o clock", "eight oclock nine oclock"),
        ("$4.50 or £1,200", "4.50 dollars or 1200 pounds"),
        ("March 21st, 2019", "march twenty first 2019"),
        ("March 20, 2 people", "march twenty 2 people"),
        ("March 20, two people", "march twenty 2 people"),
        ("4-7-1", "four seven one"),
        ("0471", "0471"),
        ("2019-03-10 or 5/2/65", "2019-03-10 or 5/2/65"),
        ("-2", "minus two"),
        ("I\u2019m OK, I'm", "im okay im"),
        ("Café & crème", "cafe and creme"),
        ("\uff11\uff12", "twelve"),
        ("네, 맞아요.", "네 맞아요"),
        ("हिंदी", "हिंदी"),
        (" ...!? \x00", ""),
    ],
)
def test_words(text, expected):
    assert words(text) == tuple(expected.split())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We're off at 8:05 a.m.", "we're off at eight oh five a m"),
        ("im here at 9 oclock", "i'm here at nine o'clock"),
        ("I am 30", "i am thirty"),
        ("flight 838, code 0471", "flight eight thirty eight code zero four seven one"),
        ("2019-03-10", "march tenth twenty nineteen"),
        ("4.5 stars", "four point five stars"),
    ],
)
def test_spoken_has_dictionary_spellings(text, expected):
    assert spoken(text) == tuple(expected.split())


PIECES = "20 2 1st two twenty 0471 8:30 a p m a.m. pm o clock oz $ # - , . ' / ² é ß İ ½".split()  # noqa: SIM905


@settings(max_examples=400)
@given(st.text() | st.lists(st.sampled_from([*PIECES, " ", " ", " "])).map("".join))
def test_words_is_idempotent(text):
    once = words(text)
    assert words(" ".join(once)) == once
    assert not any(
        character in "0123456789" for word in spoken(text) if word.isascii() for character in word
    )


@given(st.integers(0, 999_999_999))
def test_number_words_are_read_back(number):
    assert numerals.value_of(numerals.cardinal(number)) == number
