"""Which question was meant, questions without an answer, and suggested values."""

from dataclasses import replace

import pytest

from offhook.acts import Reading, Unserved
from offhook.domain.loading import load_domain
from offhook.errors import OffhookError
from tests.support.acted import ActedCall, acts

DOMAIN = """
slots:
  service:
    values: [cut, colour]
    descriptions: {colour: my roots are showing}
  day: {type: date}
requestable:
  parking: {answer: Park behind the shop.}
  bus: {called: the bus, answer: The 42 stops outside.}
"""
PARKING = Unserved(is_question=True, words="is there a crèche")


def salon(folder, text=DOMAIN):
    (folder / "domain.yaml").write_text(text)
    return ActedCall(load_domain(folder))


def hear(call, *readings, unserved=None):
    found = tuple(Reading(acts(written), p) for written, p in readings)

    def turn(state):
        tracked = call.manager.tracking.update(state, found, None, call.now, unserved=unserved)
        return call.manager.decide(state, tracked, call.now)

    return call._run(turn)


@pytest.fixture
def torn(tmp_path):
    call = salon(tmp_path).say("(service=cut)")
    return hear(call, ("request(parking)", 0.5), ("request(bus)", 0.4))


def test_it_asks_which_of_two_close_questions_was_meant(torn):
    assert torn.text == "Are you asking about parking, or about the bus?"


@pytest.mark.parametrize(
    ("answer", "told"),
    [
        ("choose(=1)", ["parking"]),
        ("choose(=last)", ["bus"]),
        ("negate request(bus)", ["bus"]),
        ("affirm", ["parking", "bus"]),
        ("inform(=dontcare)", ["parking", "bus"]),
        ("negate", []),
        ("choose(=3)", []),
    ],
)
def test_it_takes_the_answer_and_carries_on(torn, answer, told):
    said = torn.say(answer).decision.state.acts
    assert [act.slot for act in said if act.act == "answer"] == told
    assert ("unanswered" in torn.kinds) == (not told)
    assert torn.asked == "day"


def test_it_asks_which_only_once(torn):
    assert hear(torn, ("request(bus)", 0.5), ("request(parking)", 0.4)).kinds[0] == "answer"


def test_a_clear_favourite_is_answered(tmp_path):
    call = hear(salon(tmp_path), ("request(bus)", 0.7), ("request(parking)", 0.2))
    assert call.kinds[0] == "answer"


def test_a_yes_to_a_possible_question_books_nothing(tmp_path):
    call = salon(tmp_path).say("(service=cut) (day=2030-03-07)")
    assert call.read_back
    hear(call, ("", 0.6), ("request(bus)", 0.4), unserved=PARKING)
    assert call.text == "Are you asking about the bus?"
    assert not call.say("affirm").decision.commit
    assert call.kinds[0] == "answer"
    assert call.say("affirm").decision.commit


def test_a_no_to_a_possible_question_leaves_the_first_words_unanswered(tmp_path):
    call = hear(salon(tmp_path), ("", 0.6), ("request(bus)", 0.4), unserved=PARKING).say("negate")
    assert call.decision.state.said[0].facts == {"heard": PARKING.words}


def test_a_yes_with_a_question_that_has_no_answer_is_no_plain_yes(tmp_path):
    call = salon(tmp_path).say("(service=cut) (day=2030-03-07)")
    assert not hear(call, ("affirm", 0.99), unserved=PARKING).decision.commit
    assert call.kinds[0] == "unanswered"
    assert call.read_back


def test_questions_without_an_answer_are_no_misses(tmp_path):
    call = salon(tmp_path)
    for _ in range(4):
        assert hear(call, ("", 1.0), unserved=PARKING).kinds[0] == "unanswered"
    assert not call.decision.hand_over


def test_only_what_was_not_made_out_is_not_caught(tmp_path):
    sentence = replace(PARKING, is_question=False)
    assert hear(salon(tmp_path), ("", 1.0), unserved=sentence).kinds[0] == "cannot_help"
    assert hear(salon(tmp_path), ("", 1.0)).kinds[0] == "not_understood"


def test_a_line_for_emergencies_keeps_the_advice_that_it_gives_when_lost(tmp_path):
    own = "emergency: {number: '999'}\nwording: {not_understood: In an emergency ring 999.}"
    for unserved in (PARKING, replace(PARKING, is_question=False)):
        assert "ring 999" in hear(salon(tmp_path, DOMAIN + own), ("", 1.0), unserved=unserved).text


@pytest.mark.parametrize(
    ("answer", "service"),
    [("affirm", "colour"), ("negate", None), ("(day=2030-03-07)", None), ("(service=cut)", "cut")],
)
def test_only_a_yes_takes_a_suggestion(tmp_path, answer, service):
    call = salon(tmp_path).say("describe(service=colour)")
    assert call.text == "That could be one for colour. Shall we go with that?"
    state = call.say(answer).decision.state
    assert call.manager.tasks[state.task].heard(state.frame).get("service") == service
    assert call.asked == ("day" if service else "service")


@pytest.mark.parametrize("before", [["(service=cut)"], ["describe(service=colour)", "negate"]])
def test_nothing_is_suggested_over_a_choice_or_a_refusal(tmp_path, before):
    call = salon(tmp_path)
    for written in (*before, "describe(service=colour)"):
        call.say(written)
    assert "suggest" not in call.kinds


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("{colour: my", "{color: my", "color"),
        ("my roots are showing", "''", "what this value is for"),
        ("{type: date}", "{type: date, descriptions: {today: now}}", "a list of values"),
    ],
)
def test_a_description_needs_a_value_and_words(tmp_path, old, new, problem):
    with pytest.raises(OffhookError, match=problem):
        salon(tmp_path, DOMAIN.replace(old, new))
