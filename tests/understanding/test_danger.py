"""A line that has no `emergency` section still hears a plain danger to life."""

import pytest

from offhook.acts import Hypothesis
from offhook.domain.emergency_number import emergency_number
from offhook.domain.loading import load_domain
from offhook.errors import OffhookError
from offhook.understanding.spotting.emergency import Emergencies
from tests.support.domains import flights, written
from tests.support.typed import TypedCall

AIRLINE = Emergencies(flights())


def line_with(folder, keys):
    return load_domain(written(folder, f"{keys}\nslots: {{day: {{type: date}}}}"))


@pytest.mark.parametrize(
    "text",
    [
        "my daughter's having an allergic reaction to your food, she can't breathe",
        "my daughter's having an allergic reaction",
        "she needs an ambulance",
        "please call an ambulance",
        "my scalp is burning after the dye and I can't breathe",
        "I think my husband is having a heart attack",
        "he's choking",
        "the baby isn't breathing",
        "her throat is closing up",
        "my dad's collapsed",
        "he's unconscious on the floor",
        "she's going into anaphylactic shock",
        "when she ate it she stopped breathing",
        "if she eats nuts she swells up, and now she can't breathe",
        "I'm so full, but he's choking",
    ],
)
def test_a_plain_danger_is_heard(text):
    assert AIRLINE.is_in((Hypothesis(text),))


@pytest.mark.parametrize(
    "text",
    [
        "I'm dying for a curry",
        "it's a hair emergency",
        "she gets allergic reactions, so no nuts",
        "if she eats nuts she can't breathe",
        "no peanuts, or she will need an ambulance",
        "his throat is closing whenever he eats sesame",
        "last time we had to call an ambulance, so no nuts",
        "he's anaphylactic and carries an epipen",
        "I'm so full I can't breathe",
        "I can't breathe through my nose",
        "cut the grapes up, it's a choking hazard",
        "we don't need an ambulance",
        "deliver it to the ambulance station",
        "my curls have collapsed since Monday",
        "my back is killing me",
        "I'm having a heart attack over these prices",
        "he had a stroke two years ago",
    ],
)
def test_a_look_alike_is_not(text):
    assert not AIRLINE.is_in((Hypothesis(text),))


@pytest.mark.parametrize(
    ("keys", "number"),
    [
        ("language: en-GB", "9 9 9"),
        ("language: en-AU\ntimezone: Europe/London", "0 0 0"),
        ("timezone: Europe/London", "9 9 9"),
        ("timezone: America/Chicago", "9 1 1"),
        ("timezone: America/Bogota", "the emergency number"),
        ("language: en", "the emergency number"),
        ("language: de", None),
    ],
)
def test_the_number_is_the_regions(tmp_path, keys, number):
    assert emergency_number(line_with(tmp_path, keys).spec) == number


def test_an_owner_can_switch_it_off(tmp_path):
    deaf = Emergencies(line_with(tmp_path, "emergency_advice: false"))
    assert not deaf.is_in((Hypothesis("she can't breathe"),)) and deaf.phrases == ()


def test_off_beside_a_number_is_refused(tmp_path):
    with pytest.raises(OffhookError, match="remove one of the two"):
        line_with(tmp_path, "emergency_advice: false\nemergency: {number: '999'}")


@pytest.mark.parametrize(("name", "number"), [("takeaway", "9 9 9"), ("salon", "9 1 1")])
def test_a_bundled_line_gives_the_number_and_flags_the_call(name, number):
    call = TypedCall(name, "it's burning and I can't breathe")
    assert call.turn.flag == "emergency" and f"ring {number} now" in call.text
