"""A journey is told with whatever it would mislead without."""

from datetime import datetime

from tests.support.acted import NOW, ActedCall
from tests.support.feeds import CALLS, railway

APPROXIMATE = "The times are approximate."
UNTIMED = f"{CALLS}\nT,1,A,9:00:00,9:00:00\nT,2,B,,\nT,3,C,9:40:00,9:40:00"


def ask(domain, acts="(a=Ash) (b=Cedar)", now=NOW):
    return ActedCall(domain, now=now).say(acts, intent="ask")


def test_an_estimate_is_called_one_only_where_it_is_told(tmp_path):
    call = ask(railway(tmp_path, stop_times=UNTIMED), "(a=Ash) (b=Birch)")
    assert "9:00 AM" in call.text
    assert APPROXIMATE not in call.text
    assert f"It gets in at 9:20 AM. {APPROXIMATE}" in call.say("request(arrival)").text
    assert f"It takes 20 minutes. {APPROXIMATE}" in call.say("request(duration)").text
    assert APPROXIMATE not in call.say("request(price)").text


def test_an_estimated_departure_is_offered_and_read_back_as_one(tmp_path):
    domain = railway(tmp_path, stop_times=UNTIMED)
    assert f"the 9:20 AM. {APPROXIMATE}" in ask(domain, "(a=Birch) (b=Cedar)").text
    booking = ActedCall(domain).say("(a=Birch) (b=Cedar) (day=2030-03-05) (at=09:20)", "book")
    assert f"at 9:20 AM, for $3.50. {APPROXIMATE}" in booking.text


def test_departures_by_headway_are_called_approximate_once(tmp_path):
    headway = "trip_id,start_time,end_time,headway_secs,exact_times\nT,9:00:00,10:00:00,600,0"
    text = ask(railway(tmp_path, frequencies=headway)).text
    assert f"the 9:10 AM. {APPROXIMATE}" in text
    assert text.count(APPROXIMATE) == 1


def test_a_fare_is_answered_in_its_own_currency(tmp_path):
    call = ask(railway(tmp_path, fare_attributes="fare_id,price,currency_type\nflat,3.50,EUR"))
    assert "It costs €3.50." in call.say("request(price)").text


def test_a_request_stop_is_named(tmp_path):
    calls = f"{CALLS},drop_off_type\nT,1,A,9:00:00,9:00:00,\nT,2,C,9:40:00,9:40:00,3"
    assert "ask ahead for it to stop at Cedar" in ask(railway(tmp_path, stop_times=calls)).text


def test_the_day_is_told_where_the_caller_would_assume_another(tmp_path):
    domain = railway(tmp_path)
    assert "That's on" not in ask(domain).text
    friday_night = ask(domain, now=datetime(2030, 3, 8, 18))
    assert "the 9:00 AM. That's on Monday, March 11." in friday_night.text
    sunday = ask(domain, "(a=Ash) (b=Cedar) (day=2030-03-10)")
    assert "nothing left on Sunday, March 10. Here's what I have for today." in sunday.text
