from dataclasses import replace
from random import Random

import pytest

from offhook.acts import Act, Move
from offhook.domain.spec import DomainSpec
from offhook.generation.pool import pick, weight
from offhook.generation.wording import Wording
from tests.support.acted import NOW, ActedCall
from tests.support.domains import flights, sample


def parts(domain, move):
    return {Wording(domain).part(move, Random(seed), NOW) for seed in range(40)}


def amended(domain, **keys):
    return replace(domain, spec=DomainSpec.model_validate(domain.spec.model_dump() | keys))


@pytest.mark.parametrize(
    ("structure", "expected"),
    [("{a} {b}", 30), ("{a}", 2), ("{b}", 0), ("{a} {b} {c}", 0)],
)
def test_weights_follow_equation_2_and_never_drop_a_required_fact(structure, expected):
    assert weight(structure, available={"a", "b"}, required={"a"}) == expected


def test_a_pool_that_cannot_carry_the_facts_is_a_generation_error():
    assert pick(["Okay."], {"a"}, {"a"}, Random(0)) is None


def test_replies_vary_and_always_carry_the_facts():
    said = parts(flights(), Move("implicit_confirm", facts={"origin": "Boston", "passengers": "1"}))
    assert len(said) > 1
    assert all("rom Boston for 1 passenger." in part.text for part in said)


def test_a_replacement_that_loses_a_fact_is_not_used():
    domain = amended(flights(), wording={"confirm": ["Right?"], "bye": ["Cheerio."]})
    confirm = Move("confirm", facts={"origin": "Boston"}, topic="origin")
    assert all("Boston" in part.text for part in parts(domain, confirm))
    assert {part.text for part in parts(domain, Move("bye"))} == {"Cheerio."}


def test_each_attempt_is_worded_anew():
    asks = [parts(sample("hotels"), Move("request", topic="area", attempt=n)) for n in range(3)]
    assert not (asks[0] & asks[1] or asks[1] & asks[2])


def test_dates_times_prices_and_codes_are_spoken_in_words():
    call = ActedCall(flights())
    call.say("(origin=Boston) (destination=Denver) (date=2030-03-08) (time=10:00) (passengers=2)")
    moves = [*call.decision.state.said, *call.say("affirm").settle().decision.state.said]
    spoken = " ".join(Wording(flights()).part(move, Random(0), NOW).spoken for move in moves)
    assert not any(map(str.isdigit, spoken))
    assert "March eighth" in spoken
    assert "dollars" in spoken


def test_an_order_is_read_back_whole_with_its_total():
    call = ActedCall(sample("pizzeria"))
    call.say("(count=2)#1 (dish=margherita)#1 (size=small)#1 deny(toppings=onions)#1 (dish=cola)#2")
    text = call.say("negate").say("(method=collection)").text
    assert "2 small margheritas with thin crust and no onions, and a cola" in text
    assert "collection" in text
    assert "That comes to $16." in text


def test_a_question_about_an_item_names_it_and_the_choices():
    text = ActedCall(sample("pizzeria")).say("(dish=margherita)#1").text
    assert "margherita" in text
    assert "small, or large" in text


def test_opening_hours_are_told_in_runs_of_days():
    text = ActedCall(sample("pizzeria")).say("request(hours)").text
    assert "Tuesday to Sunday from 4:00 AM to 11:00 PM" in text


def test_a_callers_words_are_never_a_template_and_never_cached():
    move = Move("unlisted", (Act("unlisted"),), {"heard": "{slot} seat(s)"}, "origin")
    (part,) = parts(flights(), move)
    assert "{slot} seat(s)" in part.text
    assert part.private


def test_a_sensitive_value_makes_its_sentence_private():
    echo = Move("implicit_confirm", facts={"born": "1980-05-02"})
    assert all(part.private for part in parts(sample("dentist"), echo))
    assert not any(part.private for part in parts(sample("dentist"), Move("bye")))


def test_pronunciation_changes_the_voice_and_not_the_text():
    domain = amended(sample("pizzeria"), pronounce={"Calzone": "cal-zoh-nay"})
    move = Move("items", items=({"dish": "calzone", "count": "2"},))
    assert all("calzones" in p.text and "cal-zoh-nays" in p.spoken for p in parts(domain, move))
