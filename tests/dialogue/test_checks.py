"""The ways in which a policy may check a value, and what the belief's other nodes decide."""

import json

import numpy as np
import pytest

from offhook.dialogue.policy.learned import FEATURES, KINDS, SIZE, Learned, only_adding_checks
from offhook.dialogue.policy.rules import Rules
from offhook.dialogue.policy.summary import Kind
from offhook.domain.loading import load_domain
from offhook_server.lines.cache import find_domain
from tests.support.acted import ActedCall, hear
from tests.support.domains import flights, sample

ROUTE = "(origin=Boston) (destination=Denver) (date=2030-03-08)"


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


BOOKING = "(restaurant=Blue Cactus) (date=2030-03-08) (time=19:00) (guests=2) (name=Wilson)"


class Checking:
    """Confirms whatever it may."""

    def choose(self, summary):
        checks = (action for action in summary.actions if action.kind is Kind.CONFIRM)
        return next(checks, None) or Rules().choose(summary)


def at_the_read_back(policy=None):
    call = ActedCall(load_domain(find_domain("restaurants")), policy=policy)
    hear(call, (BOOKING, 0.99), intent="book")
    while "read_back" not in call.kinds:
        hear(call, ("affirm", 0.99))
    return call


def test_a_name_that_was_refused_does_not_come_back_when_the_next_is_refused_too():
    call = hear(at_the_read_back(), ("negate (name=Taylor)", 0.6))
    assert call.values("confirm") == ["Taylor"]
    assert hear(call, ("negate", 0.99)).kinds[0] == "spell_name"


def test_a_change_that_is_heard_as_the_value_just_read_back_is_asked_for():
    call = hear(at_the_read_back(), ("negate", 0.99))
    assert hear(call, ("(time=19:00)", 0.95)).asked == "time"


def test_a_sure_value_may_be_checked_only_where_it_came_out_of_turn():
    stray = hear(at_the_read_back(Checking()), ("(guests=9)", 0.99))
    assert stray.values("confirm") == ["9"]
    assert hear(stray, ("affirm", 0.99)).read_back
    assert hear(at_the_read_back(Checking()), ("negate (guests=9)", 0.99)).read_back


def test_a_correction_in_between_is_repeated_and_no_reason_to_suggest_keys():
    call = ActedCall(flights())
    hear(call, ("(origin=Boston) (destination=Denver)", 0.98), intent="book")
    assert hear(call, ("negate (origin=Austin)", 0.99)).kinds == ["implicit_confirm", "request"]


def test_the_nearest_row_waits_until_the_time_has_been_checked():
    call = ActedCall(flights(), policy=Checking())
    call.say("(origin=Boston) (destination=Denver) (date=2030-03-08)", "book")
    assert hear(call, ("(time=07:20)", 0.6)).kinds == ["confirm"]
    assert "nearest" in hear(call, ("affirm", 0.99)).kinds


def test_a_name_that_comes_with_the_third_no_is_repeated_once_more():
    def at_the_last_attempt():
        call = at_the_read_back()
        for name in ("Taylor", "Tyler", "Tailor"):
            assert not hear(call, (f"negate (name={name})", 0.99)).decision.hand_over
        assert "Tailor" in call.values("confirm")
        return call

    assert hear(at_the_last_attempt(), ("affirm", 0.99)).read_back.slots["name"] == "Tailor"
    assert hear(at_the_last_attempt(), ("negate (name=Tiler)", 0.99)).decision.hand_over


@pytest.mark.parametrize("answer", ["thankyou", "(reference=89)"])
def test_an_answer_that_names_no_change_is_not_met_with_the_same_read_back(answer):
    call = ActedCall(flights(), policy=Rules())
    call.say(f"{ROUTE} (time=07:20) (passengers=2)", "book").say("negate")
    assert hear(call, (answer, 0.9)).kinds[-1] == "which_slot"


def test_a_change_that_is_heard_as_the_same_wish_is_asked_for():
    call = ActedCall(flights())
    call.say(f"{ROUTE} (time=07:20) (passengers=2)", "book")
    assert call.read_back.slots["time"] != "07:20"
    assert hear(call.say("negate"), ("(time=07:20)", 0.95)).asked == "time"


def test_a_sure_time_that_is_none_of_the_options_may_be_checked():
    call = ActedCall(flights(), policy=Checking())
    assert call.say(f"{ROUTE} (time=dontcare) (passengers=2)", "book").values("select")
    assert hear(call, ("(time=07:20)", 0.99)).kinds == ["confirm"]


def test_a_no_with_another_slot_counts_against_none_that_was_repeated_in_passing():
    call = ActedCall(flights())
    hear(call, ("(origin=Boston)", 0.99), intent="book")
    assert not hear(call, ("negate (passengers=2)", 0.99)).decision.state.denials


def test_a_departure_that_is_too_early_twice_puts_the_arrival_in_doubt():
    call = ActedCall(sample("hotels"))
    hear(call, ("(hotel=Gable) (arrival=2030-06-10)", 0.99))
    assert hear(call, ("(departure=2030-03-12)", 0.99)).asked == "departure"
    assert hear(call, ("(departure=2030-03-12)", 0.99)).asked == "arrival"
    hear(call, ("(arrival=2030-03-10)", 0.99))
    assert call.read_back.slots["departure"] == "2030-03-12"


@pytest.mark.parametrize("answer", ["", "request(address)"])
def test_a_check_that_got_no_answer_is_made_again(answer):
    call = hear(at_the_read_back(), ("negate (name=Taylor)", 0.6))
    hear(call, (answer, 0.95))
    assert call.kinds[-1] == "confirm" and call.values("confirm") == ["Taylor"]
    assert hear(call, ("affirm", 0.99)).read_back


def test_a_doubtful_no_to_an_echo_is_not_passed_over():
    call = hear(ActedCall(flights()), ("(origin=Boston)", 0.99), intent="book")
    hear(call, ("negate", 0.6), ("ack", 0.4))
    assert call.kinds == ["confirm"] and call.values("confirm") == ["Boston"]


def test_a_no_with_the_same_name_has_it_asked_for():
    assert hear(at_the_read_back(), ("negate (name=Wilson)", 0.95)).asked == "name"
    assert hear(at_the_read_back(), ("negate (name=Wilson) (guests=3)", 0.99)).read_back


def test_a_faint_change_to_the_read_back_is_asked_about():
    call = ActedCall(load_domain(find_domain("takeaway"))).say("(dish=Raita)#1", "order")
    assert call.say("that_is_all (method=collection) (time=19:00) (name=Lee)").read_back
    hear(call.say("negate"), ("(day=2030-03-08)", 0.4), ("", 0.35), ("ack", 0.25))
    assert call.values("confirm") == ["2030-03-08"]
    assert hear(call, ("affirm", 0.99)).read_back.slots["day"] == "2030-03-08"


def test_a_time_is_not_offered_beside_the_wish_that_it_was_picked_from():
    call = ActedCall(load_domain(find_domain("restaurants")), policy=Rules(confirm_last_below=0.0))
    call.say(BOOKING.replace("19:00", "~from 19:00"), "book")
    hear(call, ("(time=19:30)", 0.5), ("", 0.45))
    assert call.decision.state.frame["time"].runner_up[1] > Rules().select_above
    assert "select" not in call.kinds


def test_keys_are_suggested_for_a_phone_number_from_the_start_but_not_in_a_typed_call():
    salon = load_domain(find_domain("salon"))
    visit = "(service=haircut) (stylist=Nadia) (date=2030-03-08) (time=14:00) (name=Lee)"
    assert ActedCall(salon).say(visit, "book").kinds[-1] == "request"
    spoken = hear(ActedCall(salon), (visit, 0.99), intent="book")
    assert (spoken.asked, spoken.kinds[-1]) == ("phone", "keypad_digits")


def test_a_name_that_was_wrong_once_is_settled_before_the_next_question():
    call = ActedCall(load_domain(find_domain("restaurants")))
    hear(call, ("(restaurant=Blue Cactus) (name=Lee)", 0.99), intent="book")
    assert hear(call, ("negate (name=Leigh)", 0.7)).values("confirm") == ["Leigh"]


def test_a_choice_that_got_no_answer_is_put_again():
    call = ActedCall(flights(), policy=Rules(doubts_first=True))
    hear(call, ("(origin=Boston)", 0.5), ("(origin=Austin)", 0.45), intent="book")
    assert hear(call, ("", 0.9)).values("select") == ["Boston", "Austin"]


def test_nobody_is_turned_away_for_a_postcode_that_was_barely_heard():
    call = ActedCall(load_domain(find_domain("takeaway")))
    call.say("(dish=Lamb Tikka)#1 (count=4)#1", "order")
    call.say("that_is_all (method=delivery) (address=8 Kingsway)")
    assert hear(call, ("(postcode=HA1 2PD)", 0.3)).asked == "postcode"
    assert "outside_area" not in call.kinds


def test_a_name_that_comes_before_its_turn_can_be_checked():
    call = ActedCall(load_domain(find_domain("salon")), policy=Checking())
    assert hear(call, ("(name=Lee)", 0.7), intent="book").values("confirm") == ["Lee"]


def test_a_name_that_was_just_spelled_is_not_asked_for_again():
    call = hear(hear(at_the_read_back(), ("negate (name=Taylor)", 0.6)), ("negate", 0.99))
    assert call.kinds[0] == "spell_name"
    assert hear(call, ("(name=Tyler)", 0.55), ("(name=Tiler)", 0.4)).values("confirm") == ["Tyler"]


def test_a_day_that_was_wrong_twice_is_asked_for_by_keys_before_the_next_question():
    call = hear(ActedCall(flights()), (ROUTE, 0.99), intent="book")
    hear(hear(call, ("negate (date=2030-03-09)", 0.9)), ("negate (date=2030-03-10)", 0.8))
    assert (call.asked, call.kinds[-1]) == ("date", "keypad_date")


def test_any_value_that_is_heard_with_the_third_no_is_repeated_once_more():
    call = at_the_read_back()
    for guests in (3, 4, 5):
        assert not hear(call, (f"negate (guests={guests})", 0.999)).decision.hand_over
    assert hear(call, ("negate (guests=6)", 0.999)).decision.hand_over


def test_a_value_is_repeated_again_if_the_answer_to_its_echo_was_lost():
    call = hear(ActedCall(flights()), ("(origin=Boston)", 0.99), intent="book")
    hear(hear(call, ("", 0.9)), ("(destination=Denver)", 0.99))
    assert call.values("implicit_confirm") == ["Boston", "Denver"]


def test_a_correction_that_the_belief_does_not_follow_is_asked_about():
    call = hear(at_the_read_back(), ("negate", 0.99))
    hear(call, ("(guests=9)", 0.25), ("", 0.2))
    assert call.decision.state.frame["guests"].best[0] == "2"
    assert call.kinds[0] in ("select", "confirm")


def test_a_restaurant_that_was_barely_heard_does_not_undo_the_wishes():
    call = ActedCall(load_domain(find_domain("restaurants")))
    hear(call, ("(food=Italian) (area=Midtown)", 0.99), intent="book")
    hear(call, ("", 0.7), ("(restaurant=Jade Garden)", 0.25))
    assert "closest" not in call.kinds and "Brick Oven" in call.values("select")


def test_a_round_trip_that_is_named_again_keeps_its_way_back():
    call = ActedCall(flights()).say(f"{ROUTE} (time=dontcare)", "book").say("choose(=1)")
    call.say("(return_date=2030-03-10) (return_time=dontcare)").say("choose(=1)")
    assert call.asked == "passengers"
    assert call.say("(trip=round trip)").asked == "passengers"
