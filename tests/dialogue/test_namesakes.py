"""A name that fits several values is asked about."""

import pytest

from offhook.acts import Act, Reading
from offhook.domain.model import Domain
from offhook.domain.spec import DomainSpec
from tests.support.acted import ActedCall

STOPS = ["North Tarn", "South Tarn", "Tarn Airport", "Marlow", "Harlow"]
SLOTS = {"stop": {"values": STOPS}, "seats": {"type": "number"}}
LINE = Domain("line", DomainSpec.model_validate({"slots": SLOTS}), {})


def having_heard(values):
    call = ActedCall(LINE)
    readings = tuple(Reading((Act("inform", "stop", v),), 0.96 / len(values)) for v in values)
    tracked = call.manager.tracking.update(call.decision.state, readings, None, call.now)
    call.decision = call.manager.decide(call.decision.state, tracked, call.now)
    return call


@pytest.mark.parametrize("answer", ["choose(=3)", "(stop=Tarn Airport)"])
def test_all_that_it_fits_are_offered_and_one_answer_settles_it(answer):
    call = having_heard(STOPS[:3])
    assert call.text == "Would you like North Tarn, South Tarn, or Tarn Airport?"
    assert "which_item" not in call.say(answer).kinds
    assert "Tarn Airport" in call.say("(seats=2)").text


def test_values_that_only_sound_alike_are_left_to_the_policy():
    assert "which_item" not in having_heard(STOPS[3:]).kinds
