from datetime import datetime

import pytest

from offhook.domain.words import words
from offhook.languages.en.values.contact.address import StreetAddress
from offhook.languages.en.values.contact.name import BARE, Name

NOW = datetime(2030, 3, 4)


def found(kind, text):
    return {match.value: match.weight for match in kind.find(words(text), NOW)}


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("my name is Dana Whitlock", "Dana Whitlock"),
        ("it's under Okafor, party of four", "Okafor"),
        ("the name's Mrs. Day", "Day"),
        ("change the name to Will Ng please", "Will Ng"),
        ("W-H-I-T-L-O-C-K", "Whitlock"),
        ("B as in Bravo, E, double L", "Bell"),
        ("Dana Witlock, that's W H I T L O C K", "Dana Whitlock"),
        ("Mike, S M I T H", "Mike Smith"),
        ("A N N A space L E E", "Anna Lee"),
    ],
)
def test_a_cue_or_a_spelling_makes_a_sure_name(text, name):
    assert found(Name(), text) == {name: 1.0}


def test_a_bare_name_is_unsure():
    assert found(Name(), "uh, it's Okafor, thanks") == {"Okafor": BARE}


@pytest.mark.parametrize(
    "text",
    [
        *("yes", "operator", "go back", "representative", "will do", "are you a robot"),
        *("the name is wrong", "is there parking", "under twenty dollars", "hmm"),
    ],
)
def test_commands_and_questions_are_no_names(text):
    assert not found(Name(), text)


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("12, B A K E R street", "12 Baker Street"),
        ("12 A M B E R lane, apartment 4", "12 Amber Lane, Apartment 4"),
        ("forty, north E L M avenue", "40 North Elm Avenue"),
        ("12 K Street", "12 K Street"),
    ],
)
def test_a_street_may_be_spelled(text, address):
    said = words(text)
    (match,) = StreetAddress().find(said, NOW)
    assert (match.value, match.start, match.end) == (address, 0, len(said))
