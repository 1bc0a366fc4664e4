"""The ways in which a policy may check a value, and what the belief's other nodes decide."""

import json

import numpy as np

from offhook.acts import Reading
from offhook.dialogue.policy.learned import FEATURES, KINDS, SIZE, Learned, only_adding_checks
from offhook.dialogue.policy.rules import Rules
from offhook.domain.loading import load_domain
from offhook_server.lines.cache import find_domain
from tests.support.acted import ActedCall, acts
from tests.support.domains import flights


def hear(call, *readings, intent=None):
    found = tuple(Reading(acts(written), p, intent) for written, p in readings)
    return call._run(lambda state: call.manager.respond(state, found, call.now))


def test_the_least_sure_value_can_be_repeated_by_itself():
    call = ActedCall(flights(), policy=Rules(point_below=1.0, confirm_below=0.0))
    both = "(origin=Boston) (destination=Denver)"
    hear(call, (both, 0.85), ("(origin=Austin) (destination=Denver)", 0.15), intent="book")
    assert call.values("implicit_confirm") == ["Boston"]
    assert call.asked == "date"


def test_a_policy_can_ask_for_keys_before_the_last_chance():
    call = ActedCall(flights(), policy=Rules(exact_after=1))
    hear(call, ("(origin=Boston) (destination=Denver)", 0.98), intent="book")
    assert "keypad_date" not in call.kinds
    call.say("")
    assert call.kinds[-2:] == ["request", "keypad_date"]
    call.say("")
    assert call.kinds.count("keypad_date") == 1


def test_a_name_that_was_heard_may_be_confirmed_and_one_that_was_typed_may_not():
    booking = "(restaurant=Blue Cactus) (date=2030-03-08) (time=19:00) (guests=2) (name=Lee)"
    line, careful = load_domain(find_domain("restaurants")), Rules(confirm_dictated_below=1.1)
    assert ActedCall(line, policy=careful).say(booking, "book").read_back
    spoken = hear(ActedCall(line, policy=careful), (booking, 0.98), intent="book")
    assert spoken.values("confirm") == ["Lee"]
    assert hear(spoken, ("affirm", 0.98)).read_back


def test_a_doubtful_item_is_checked_and_its_correction_replaces_it():
    cafe = load_domain(find_domain("cafe"))
    for policy, answer in (
        (Rules(ask_below=0.7), ""),
        (Rules(ask_below=0.0, confirm_below=0.7), "negate "),
    ):
        call = ActedCall(cafe, policy=policy)
        hear(call, ("(product=croissant)#1", 0.5), intent="order")
        assert "more_items" not in call.kinds
        call.say(f"{answer}(product=espresso)#1")
        assert [frame["product"].best[0] for frame in call.decision.state.items.values()] == [
            "espresso"
        ]


def test_the_time_that_was_heard_is_repeated_where_its_nearest_row_may_mislead():
    for probability, first in ((0.99, "nearest"), (0.7, "implicit_confirm")):
        call = ActedCall(flights(), policy=Rules(confirm_below=0.0))
        call.say("(origin=Boston) (destination=Denver) (date=2030-03-08)", "book")
        call.say("(time=07:20)", probability=probability)
        assert call.kinds[0] == first and "nearest" in call.kinds


def test_rival_values_that_are_all_unusable_are_objected_to():
    call = ActedCall(flights())
    call.say("(origin=Boston) (destination=Denver) (date=2030-03-08) (time=10:00)", "book")
    hear(call, ("(passengers=40)", 0.35), ("(passengers=14)", 0.35))
    assert "too_large" in call.kinds


def test_a_question_that_only_the_lesser_readings_agree_on_is_answered():
    call = ActedCall(flights())
    call.say("(origin=Boston) (destination=Denver) (date=2030-03-08) (time=10:00)", "book")
    hear(call, ("ack", 0.4), ("request(price)", 0.3), ("request(price) ack", 0.3))
    assert "answer" in call.kinds


def test_a_hesitant_voice_never_weighs_against_a_check():
    table = only_adding_checks(-np.ones(SIZE)).reshape(len(KINDS), -1)
    assert (table[:, FEATURES.index("hesitant")] == 0).all() and table.sum() < 0


def test_a_policy_from_an_older_release_never_takes_a_newer_action(tmp_path):
    weights = {"ask": {"probability 0.0": -5}, "implicit": {"probability 0.0": -4}}
    (tmp_path / "policy.json").write_text(json.dumps({"beats_rules": True, "weights": weights}))
    call = ActedCall(flights(), policy=Learned.load(tmp_path))
    hear(call, ("(origin=Boston) (destination=Denver)", 0.98), intent="book")
    assert call.values("implicit_confirm") == ["Boston", "Denver"]


def test_a_lesser_reading_changes_no_item_that_was_only_repeated():
    call = ActedCall(load_domain(find_domain("cafe")))
    hear(call, ("(product=croissant)#1", 0.99), intent="order")
    hear(call, ("negate", 0.52), ("(count=9)#1", 0.47))
    assert call.decision.state.items[1]["count"].best[0] is None


def test_a_value_that_is_asked_for_again_gets_a_word_of_why():
    call = ActedCall(flights(), policy=Rules(ask_below=0.6))
    hear(call, ("(origin=Boston)", 0.4), intent="book")
    assert call.kinds == ["unsure", "request"] and "departure city" in call.text


def test_one_figure_does_not_fill_two_slots():
    call = ActedCall(load_domain(find_domain("restaurants")))
    heard = ("(date=2030-03-12) (guests=3)", 0.7), ("(date=2030-03-12) (time=15:00)", 0.3)
    frame = hear(call, *heard, intent="book").decision.state.frame
    assert (frame["guests"].best[0], frame["time"].best[0]) == ("3", None)


def test_two_hearings_of_a_name_are_not_offered_as_a_choice():
    booking = "(restaurant=Blue Cactus) (date=2030-03-08) (time=19:00) (guests=2) (name={})"
    call = ActedCall(load_domain(find_domain("restaurants")))
    hear(call, (booking.format("Togado"), 0.5), (booking.format("Togato"), 0.4), intent="book")
    assert call.kinds == ["confirm"]


def test_a_question_in_between_is_no_reason_to_suggest_keys():
    call = ActedCall(flights())
    hear(call, ("(origin=Boston) (destination=Denver)", 0.98), intent="book")
    assert hear(call, ("request(baggage)", 0.98)).kinds[-1] == "request"
