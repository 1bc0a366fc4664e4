"""Kinds of turn that the real reader must get right. The sentences are model-written."""

import pytest

from offhook.acts import Act, has
from offhook.domain.loading import load_domain
from offhook.understanding.context import Context
from offhook.understanding.spotting.screening import Screen
from offhook_server.lines.cache import find_domain, open_domain
from offhook_server.lines.readers import reader_for
from tests.support.acted import NOW
from tests.support.typed import TypedCall
from tests.support.understanding import read


def best(line, prompt, text):
    return read(open_domain(line).interpreter, prompt, text)[0].acts


@pytest.mark.parametrize(
    ("line", "text", "question"),
    [
        ("restaurants", "have they got a garden", "seating"),
        ("restaurants", "are they licensed", "drinks"),
        ("trains", "is my cat allowed on", "bicycles"),
        ("trains", "what do you charge", "price"),
        ("flights", "is there a layover", "stops"),
        ("clinic", "has my blood work come through", "records"),
    ],
)
def test_a_common_question_is_known_in_words_that_the_line_lacks(line, text, question):
    assert best(line, "hello", text) == (Act("request", question),)


@pytest.mark.parametrize("text", ["is there anywhere to park", "do they allow dogs"])
def test_a_common_question_that_the_line_lacks_gets_no_other_answer(text):
    call = TypedCall("restaurants", "Thai food in Riverside", text)
    assert "don't have an answer" in call.text


@pytest.mark.parametrize(
    ("aside", "unanswered"),
    [
        ("would that be doable?", False),
        ("is that feasible at your end?", False),
        ("is there a lounge?", True),
    ],
)
def test_a_question_that_the_turn_itself_settles_needs_no_answer(aside, unanswered):
    call = TypedCall("flights", f"Denver on Friday, {aside}")
    assert call.believed[0]["destination"] == "Denver"
    assert ("don't have an answer" in call.text) == unanswered


@pytest.mark.parametrize("text", ["Yes I'm afraid so", "yeah no that's right", "yep, that's grand"])
def test_a_colourful_yes_is_a_yes(text):
    assert best("flights", "confirm:destination=Denver", text) == (Act("affirm"),)


@pytest.mark.parametrize(
    "text", ["yeah no", "yeah no that's wrong", "yeah no that's not right", "I'm afraid not"]
)
def test_a_colourful_no_is_no_yes(text):
    assert not has(best("flights", "confirm:destination=Denver", text), "affirm")


@pytest.mark.parametrize("text", ["tell me about it", "give me the details"])
def test_details_are_given_of_what_is_on_offer(text):
    assert "Main Street" in TypedCall("restaurants", "Italian in Midtown", text).text


@pytest.mark.parametrize("text", ["I'm busy tomorrow", "I can't make Thursday", "Monday won't do"])
def test_a_day_may_be_refused_before_it_is_asked_for(text):
    acts = best("flights", "hello", text)
    assert has(acts, "deny") and not has(acts, "inform")


@pytest.mark.parametrize(
    "text", ["my hay fever is acting up", "I've had a stiff knee all week", "she has a sore eye"]
)
def test_a_bare_complaint_is_no_emergency(text):
    assert TypedCall("clinic", text).turn.flag is None


def test_a_no_before_starting_over_starts_over():
    assert has(best("clinic", "request:department", "no, that's all wrong, start over"), "restart")


def test_a_weekday_beside_its_date_is_no_second_day():
    assert best("flights", "request:date", "May 9th 2030, Thursday") == (
        Act("inform", "date", "2030-05-09"),
    )


def test_a_note_leaves_out_the_request_beside_it():
    acts = best("clinic", "hello", "My daughter has an earache, can someone see her today?")
    assert Act("inform", "date", "2030-03-04") in acts
    assert not any("today" in act.value for act in acts if act.act == "note")


def test_hearings_with_allergies_are_encoded_in_two_batches_at_most(monkeypatch):
    domain = load_domain(find_domain("cafe"))
    reader, batches = reader_for(domain.language), []
    marks = reader.marks

    def counted(prompt, hearings):
        batches.extend([hearings] if hearings else [])
        return marks(prompt, hearings)

    monkeypatch.setattr(reader, "marks", counted)
    texts = [f"a {dish}, I'm allergic to nuts" for dish in ("latte", "mocha", "muffin", "cookie")]
    screened = Screen(domain, reader).screen(texts, [0.25] * 4, Context.of((), {}), NOW, False)
    assert len(batches) <= 2 and screened.restricted.notes
    assert [marked.words[-1] for _, marked in screened.hearings] == [
        "latte", "mocha", "muffin", "cookie",
    ]  # fmt: skip
