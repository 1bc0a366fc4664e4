"""Words beside an allergy or a service that are no part of it."""

import pytest

from tests.support.typed import TypedCall


@pytest.mark.parametrize(
    "change", ["scrap the korma for the Chicken Madras", "so swap the korma for a Chicken Madras"]
)
def test_a_change_of_dish_after_an_allergy_is_made_and_not_noted(change):
    call = TypedCall("takeaway", "a chicken korma", f"my son has a nut allergy, {change}")
    assert call.note == "my son has a nut allergy"
    assert [item["dish"] for item in call.believed[1:]] == ["Chicken Madras"]


def test_a_change_of_allergen_stays_in_the_note():
    said = "I'm allergic to nuts, swap the cashews for peas"
    assert TypedCall("takeaway", "a chicken korma", said).note == said


@pytest.mark.parametrize(
    ("text", "services"),
    [
        (
            "my roots are a disgrace, any chance someone could colour them?",
            "root touch-up",
        ),
        ("my roots are showing, can you dye them on Friday", "root touch-up"),
        ("I'd like a haircut and can you colour it too", "haircut, color"),
    ],
)
def test_a_verb_for_a_thing_already_named_is_the_same_service(text, services):
    assert TypedCall("salon", text).believed[0]["service"] == services
