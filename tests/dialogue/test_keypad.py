"""What each hint says can be keyed."""

import pytest

from offhook.acts import Act
from offhook.dialogue import keypad
from offhook.domain.model import Domain
from offhook.domain.spec import DomainSpec
from tests.support.acted import NOW

ASKED = (Act("request", "it"),)


def line(slot):
    return Domain("line", DomainSpec.model_validate({"slots": {"it": slot}}), {})


@pytest.mark.parametrize(
    ("slot", "hint", "keys", "value"),
    [
        ({"type": "number"}, "digits", "12", "12"),
        ({"type": "number", "min": 0}, "digits", "0", "0"),
        ({"type": "digits", "length": 4}, "digits", "0471", "0471"),
        ({"type": "phone"}, "digits", "4125550147", "4125550147"),
        ({"type": "date", "when": "future"}, "date", "1224", f"{NOW.year}-12-24"),
        ({"type": "date", "when": "past"}, "birth_date", "12242019", "2019-12-24"),
        ({"type": "money"}, "amount", "450", "450"),
        ({"type": "time"}, "time", "1430", "14:30"),
        ({"type": "yes_no"}, "yes_no", "2", "no"),
        ({"values": ["Boston", "Denver"]}, "letters", "2678", "Boston"),
        ({"values": ["Boston", "Denver"]}, "letters", "267866", "Boston"),
        ({"values": ["éclair", "tea"]}, "letters", "3252", "éclair"),
        ({"values": ["éclair", "tea"]}, "letters", "832", "tea"),
        ({"values": ["12 inch", "16 inch"]}, "letters", "1246", "12 inch"),
        ({"values": ["Dr. Okafor", "Dr. Lee"]}, "letters", "6523", "Dr. Okafor"),
        ({"values": {"pediatrics": ["children"], "eyes": []}}, "letters", "2445", "pediatrics"),
    ],
)
def test_what_the_hint_asks_for_is_accepted(slot, hint, keys, value):
    domain = line(slot)
    assert keypad.hint(ASKED, domain).wording == f"keypad_{hint}"
    (reading,) = keypad.keyed(keys, ASKED, domain, NOW)
    assert reading.acts == (Act("inform", "it", value),)


@pytest.mark.parametrize("slot", [{"type": "address"}, {"values": ["김밥", "라면"]}])
def test_what_cannot_be_keyed_has_the_key_for_a_person(slot):
    assert keypad.hint(ASKED, line(slot)).wording == "keypad_person"
    assert keypad.keyed("0", ASKED, line(slot), NOW)[0].acts == (Act("operator"),)


def test_a_third_choice_is_hinted_at_and_taken():
    domain = line({"values": ["a", "b", "c"]})
    choices = tuple(Act("select", "it", value) for value in "abc")
    assert keypad.hint(choices, domain).wording == "keypad_choices"
    assert keypad.keyed("3", choices, domain, NOW)[0].acts == (Act("choose", value="3"),)
