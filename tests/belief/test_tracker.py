import pytest
from hypothesis import given
from hypothesis import strategies as st

from offhook.acts import Act, Reading
from offhook.dialogue.belief.frame import SlotBelief
from offhook.dialogue.belief.tracker import MAX_VALUES, Tracker
from tests.support import beliefs
from tests.support.beliefs import CITIES, TRIPS, domain_of, hear

TRACKER = Tracker(TRIPS)
EMPTY = TRACKER.start()
BOOKING = {"origin": "Chicago", "to": "Boston", "seats": "1", "date": "2026-02-01"}
SURE = {
    slot: SlotBelief({value: 0.99}, other=0.01, unsaid=0.0, grounded=0.99)
    for slot, value in BOOKING.items()
}
READ_BACK = "read_back::book " + " ".join(f"confirm:{s}:{v}" for s, v in BOOKING.items())


def turn(frame, prompt, heard):
    return hear(TRACKER, frame, prompt, heard)


def unsure():
    return turn(EMPTY, "request:to", {"inform:to:Boston": 0.6, "inform:to:Austin": 0.3})


def test_a_first_hearing_is_believed_about_as_far_as_it_was_heard():
    belief = unsure()["to"]
    assert belief.best == ("Boston", pytest.approx(0.6, abs=0.03))
    assert belief.runner_up == ("Austin", pytest.approx(0.3, abs=0.03))


def test_a_value_that_comes_second_twice_wins():
    frame = turn(EMPTY, "request:to", {"inform:to:Boston": 0.5, "inform:to:Austin": 0.4})
    frame = turn(frame, "request:to", {"inform:to:Denver": 0.5, "inform:to:Austin": 0.4})
    assert frame["to"].best[0] == "Austin"


def test_readings_that_share_a_value_add_up():
    heard = {"inform:to:Boston inform:seats:2": 0.5, "inform:to:Boston inform:seats:3": 0.45}
    assert turn(EMPTY, "hello", heard)["to"].best[1] > 0.9


def test_a_value_without_a_slot_answers_the_question():
    frame = turn(EMPTY, "request:date", {"inform::dontcare": 0.9})
    assert frame["date"].best[0] == "dontcare"
    assert frame["date"].heard > 0.8
    assert frame["to"] == SlotBelief.empty()


@pytest.mark.parametrize(
    ("said", "slot", "value"),
    [
        ("negate inform:to:Denver", "to", "Denver"),
        ("deny:to:Boston inform:to:Austin", "to", "Austin"),
        ("inform:to:Austin deny:to:Boston", "to", "Austin"),
        ("affirm inform:seats:2", "seats", "2"),
        ("inform:seats:2", "seats", "2"),
    ],
)
def test_a_correction_changes_that_slot_alone(said, slot, value):
    frame = turn(SURE, READ_BACK, {said: 0.85, "affirm": 0.05})
    assert frame[slot].best[0] == value
    assert frame[slot].best[1] > 0.7
    assert frame[slot].grounded == 0
    for kept in BOOKING.keys() - {slot}:
        assert frame[kept].goal[BOOKING[kept]] > 0.98


def test_a_correction_explains_the_no_away_from_a_doubtful_slot():
    frame = SURE | {"to": unsure()["to"]}
    assert turn(frame, READ_BACK, {"negate inform:seats:2": 0.95})["to"].goal["Boston"] > 0.59
    assert turn(frame, READ_BACK, {"negate": 0.95})["to"].goal["Boston"] < 0.25


def test_a_bare_no_to_a_read_back_means_that_one_slot_is_wrong():
    frame = turn(SURE, READ_BACK, {"negate": 1.0})
    assert [belief.other for belief in frame.values()] == pytest.approx([0.25] * 4, abs=0.01)


def test_a_yes_grounds_every_value_read_back_even_one_never_heard():
    frame = turn(SURE | {"to": unsure()["to"], "date": EMPTY["date"]}, READ_BACK, {"affirm": 1.0})
    for slot, value in BOOKING.items():
        assert frame[slot].best[0] == value
        assert frame[slot].grounded > 0.99


@pytest.mark.parametrize("prompt", ["reqmore", "request:seats", READ_BACK])
def test_a_clear_new_value_beats_a_certain_one_and_a_stray_does_not(prompt):
    frame = SURE | {"to": SlotBelief.certain("Boston")}
    assert turn(frame, prompt, {"inform:to:Miami": 0.8})["to"].best[0] == "Miami"
    assert turn(frame, prompt, {"inform:to:Miami": 0.2})["to"].goal["Boston"] > 0.8


@pytest.mark.parametrize(
    "prompt", ["request:seats", "reqmore", "confirm implicit_confirm:to:Boston"]
)
def test_a_no_to_no_proposal_denies_nothing(prompt):
    assert turn(SURE, prompt, {"negate": 1.0})["to"].goal["Boston"] >= 0.99


def test_a_no_brings_up_the_runner_up():
    belief = turn(unsure(), "confirm:to:Boston", {"negate": 0.95})["to"]
    assert belief.best[0] == "Austin"
    assert belief.goal["Boston"] < 0.1


def test_a_value_turned_down_loses_when_it_is_misheard_again():
    frame = turn(EMPTY, "request:to", {"inform:to:Boston": 0.95})
    frame = turn(frame, "confirm:to:Boston", {"negate": 0.98})
    frame = turn(frame, "request:to", {"inform:to:Boston": 0.55, "inform:to:Austin": 0.4})
    assert frame["to"].best[0] == "Austin"


def test_an_implicit_confirmation():
    prompt = "implicit_confirm:to:Boston request:seats"
    passed = turn(unsure(), prompt, {"inform:seats:2": 0.95})["to"]
    assert passed.goal["Boston"] > 0.75
    assert 0.4 < passed.grounded < 0.8
    assert turn(unsure(), prompt, {"negate": 0.95})["to"].goal["Boston"] < 0.1
    assert turn(unsure(), prompt, {"inform:to:Austin": 0.8})["to"].goal["Austin"] > 0.9
    assert turn(unsure(), prompt, {"repeat": 0.95})["to"].grounded == 0


def test_a_choice_between_two():
    frame = turn(unsure(), "select:to:Boston select:to:Austin", {"inform:to:Austin": 0.8})
    assert frame["to"].goal["Austin"] > 0.85


@pytest.mark.parametrize("said", ["change:to", "deny:to:Boston", "unlisted:to:paris"])
def test_an_objection_without_a_value_leaves_the_goal_unknown(said):
    frame = turn(SURE, "which_slot", {said: 0.95})
    assert frame["to"].other > 0.9
    assert frame["origin"] == SURE["origin"]


def test_an_invalid_value_is_removed_without_promoting_its_rival():
    belief = turn(unsure(), "invalid:to:Boston request:to", {})["to"]
    assert list(belief.goal) == ["Austin"]
    assert belief.goal["Austin"] == unsure()["to"].goal["Austin"]
    assert belief.heard == pytest.approx(belief.goal["Austin"])


@pytest.mark.parametrize("heard", [{}, {"": 0.9}, {"wait": 0.9}])
@pytest.mark.parametrize("prompt", ["request:to", READ_BACK, "implicit_confirm:to:Boston"])
def test_a_turn_that_says_nothing_changes_nothing(prompt, heard):
    before = SURE | {"to": unsure()["to"]}
    for slot, belief in turn(before, prompt, heard).items():
        assert belief.goal == pytest.approx(before[slot].goal)
        assert belief.grounded == pytest.approx(before[slot].grounded)


def test_one_city_for_both_ends_is_doubted_but_can_be_said():
    heard = {"inform:to:Chicago": 0.55, "inform:to:Miami": 0.4}
    frame = SURE | {"to": SlotBelief.empty()}
    assert turn(frame, "request:to", heard)["to"].best[0] == "Miami"
    assert turn(frame, "request:to", {"inform:to:Chicago": 0.95})["to"].best[1] > 0.8


def test_a_request_adds_up_over_the_readings():
    heard = {"request:date": 0.4, "request:date ack": 0.3, "request:price": 0.2}
    requested = TRACKER.requests(SURE, beliefs.acts("reqmore"), beliefs.readings(heard))
    assert requested == pytest.approx({"date": 0.7, "price": 0.2})


def test_a_yes_takes_an_offer_that_the_caller_had_not_named():
    heard = {"affirm": 0.6, "inform:to:Austin": 0.3}
    assert turn(EMPTY, "offer:to:Boston confirm:to:Boston", heard)["to"].best[0] == "Boston"


def test_a_slot_with_thousands_of_values_keeps_a_few():
    tracker = Tracker(domain_of({"street": {"values": [f"s{n}" for n in range(5000)]}}))
    heard = {f"inform:street:s{n}": 0.05 for n in range(20)}
    belief = hear(tracker, tracker.start(), "request:street", heard)["street"]
    assert len(belief.goal) == MAX_VALUES
    assert belief.other == pytest.approx(1 - 0.05 * MAX_VALUES)


def test_a_replay_shares_other_among_the_unheard_values():
    frame = turn(unsure(), "confirm:to:Boston", {"negate": 0.9})
    shares = TRACKER.distributions(frame)["to"]
    assert shares.keys() == {*CITIES, "dontcare"}
    assert 1 - sum(shares.values()) == pytest.approx(frame["to"].unsaid)


def any_acts(names):
    slots = st.sampled_from(["origin", "to", "price", None])
    values = st.sampled_from([*CITIES[:3], "dontcare", None])
    return st.lists(st.builds(Act, st.sampled_from(names.split()), slots, values), max_size=4)


PROMPTS = any_acts("request confirm implicit_confirm select invalid read_back open canthelp")
HEARINGS = st.lists(
    st.tuples(any_acts("inform deny affirm negate change request wait"), st.floats(0, 1)),
    max_size=4,
)


@given(st.lists(st.tuples(PROMPTS, HEARINGS), max_size=6))
def test_any_turns_leave_a_distribution(turns):
    frame = EMPTY
    for prompt, heard in turns:
        total = max(1.0, sum(p for _, p in heard))
        readings = tuple(Reading(tuple(acts), p / total) for acts, p in heard)
        frame = TRACKER.update(frame, tuple(prompt), readings)
        for belief in frame.values():
            shares = list(belief.goal.values())
            assert shares == sorted(shares, reverse=True)
            assert sum(shares) + belief.other + belief.unsaid == pytest.approx(1)
            assert min(belief.other, belief.unsaid, belief.grounded, belief.heard) >= 0
            assert belief.grounded <= belief.best[1] + 1e-9
            assert belief.heard <= sum(shares) + 1e-9
