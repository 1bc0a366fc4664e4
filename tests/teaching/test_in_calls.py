"""A taught answer in a call: who gets it, who does not, and what happens next."""

import pytest

from offhook.acts import TaughtAnswer
from offhook.understanding.reader.taught import TaughtAnswers, Teaching
from tests.support.typed import TypedCall, line

DOGS = TaughtAnswer("Can I bring my dog?", "Dogs are welcome.", ("is Rex Smith's dog allowed",))
CARDS = TaughtAnswer("Do you sell gift cards?", "From {total} [[h@'loU]] <b>ten</b> up.")


def knowing(name, answers, others=()):
    own = line(name)
    return own.knowing(TaughtAnswers(Teaching(answers, others), own.domain.language, own.reader))


def call(name, *answers, others=()):
    begun = TypedCall(name)
    begun._line = knowing(name, answers or (DOGS, CARDS), others)
    return begun


def at_the_read_back():
    booking = call("flights").say("from Boston to Seattle on Friday at 10 am for two")
    assert any(act.act == "read_back" for act in booking.turn.reply.acts)
    return booking


@pytest.mark.parametrize("text", ["can I bring my dog", "um, are dogs allowed?"])
def test_the_same_question_is_answered(text):
    asked = call("cafe").say(text)
    assert asked.text.startswith(DOGS.text) and asked.turn.unanswered is None
    assert DOGS.text not in TypedCall("cafe", text).text


def test_an_answer_is_no_template():
    assert call("cafe").say("do you sell gift cards").text.startswith(CARDS.text)


def test_a_close_question_is_checked_in_the_owners_words():
    asked = call("cafe").say("can I bring my cat")
    assert asked.text == "Just to check, do you mean: Can I bring my dog?"
    assert asked.say("yes").text.startswith(DOGS.text)
    assert asked.press("1").text.startswith(DOGS.text)
    refused = asked.say("no")
    assert DOGS.text not in refused.text and refused.turn.unanswered == "can I bring my cat"


def test_a_wording_that_was_set_apart_is_not_even_checked():
    asked = call("cafe", others=("can I bring my cat",)).say("could I bring a cat")
    assert asked.turn.unanswered == "could I bring a cat"


def test_an_answer_without_a_question_is_given_only_when_sure():
    nameless = call("cafe", TaughtAnswer("", DOGS.text, ("can I bring my dog",)))
    assert nameless.say("can I bring my dog").text.startswith(DOGS.text)
    assert nameless.say("can I bring my cat").turn.unanswered


@pytest.mark.parametrize("turns", [["can I bring my dog"], ["can my puppy come too", "yes"]])
def test_a_booking_goes_on_after_the_answer_and_needs_its_own_yes(turns):
    booking = at_the_read_back()
    for text in turns:
        booking = booking.say(text)
        assert not booking.stored
    assert booking.text.startswith(DOGS.text) and "Seattle" in booking.text
    assert booking.say("yes").stored.slots["destination"] == "Seattle"


def test_a_yes_with_the_question_beside_it_books_nothing():
    both = at_the_read_back().say("yes, and can I bring my dog?")
    assert DOGS.text in both.text and not both.stored


def test_before_a_cancellation_a_question_is_answered_but_never_checked():
    cancelling = at_the_read_back().say("yes").say("cancel that booking")
    assert "Shall I cancel it?" in cancelling.text
    asked = cancelling.say("can I bring my dog")
    assert DOGS.text in asked.text and "Shall I cancel it?" in asked.text and not asked.stored
    assert "do you mean" not in cancelling.say("can I bring my cat").text


def test_values_beside_the_question_are_kept():
    both = call("flights").say("from Boston to Seattle, and can I bring my dog?")
    assert DOGS.text in both.text and both.believed[0]["destination"] == "Seattle"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("cafe", "a large latte please"),
        ("cafe", "is there wifi"),
        ("cafe", "can I speak to a person"),
        ("cafe", "I'm allergic to nuts"),
        ("salon", "I'd like to cancel my appointment"),
        ("salon", "can I book a trim"),
        ("clinic", "I have chest pain and can't breathe"),
    ],
)
def test_what_the_line_does_itself_is_never_captured(name, text):
    taught = call(name, TaughtAnswer(text, "Captured.")).say(text)
    assert taught.turn.reply.text == TypedCall(name, text).text


def test_a_taught_yes_still_books():
    booking = at_the_read_back()
    booking._line = knowing("flights", (TaughtAnswer("yes please", "Captured."),))
    assert booking.say("yes please").stored


def test_many_questions_in_a_row_are_no_stalled_call():
    things = ("dog", "cat", "bike", "pram", "guitar", "parrot", "scooter", "laptop", "tent", "kite")
    answers = [TaughtAnswer(f"can I bring my {thing}", f"Bring the {thing}.") for thing in things]
    asking = call("cafe", *answers)
    for answer in answers:
        asking = asking.say(answer.question)
        assert asking.text.startswith(answer.text)


def test_a_taught_question_comes_before_a_guess_that_is_further_off():
    salon = call("salon", TaughtAnswer("Do you sell gift vouchers?", "From ten dollars."))
    asked = salon.say("can I get a gift card for my mum?")
    assert asked.text == "Just to check, do you mean: Do you sell gift vouchers?"
    assert asked.say("yes").text.startswith("From ten dollars.")
    for own in ("can I pay by card", "do you take credit cards", "is a debit card okay"):
        assert salon.say(own).text == TypedCall("salon", own).text
