"""A yes with pleasantries commits, and one with anything more does not. Model-written."""

import pytest

from offhook.acts import Hypothesis
from offhook.turn import Said
from tests.support.typed import TypedCall

AGREEING = [
    "that's right, you've been very patient",
    "yes, that's right. Wish me luck",
    "that's it, you're a lifesaver",
    "that's it exactly, you're very good",
    "yes, perfectly right",
    "yes, amazing, thank you",
    "perfect, you're a star",
    "yeah that all sounds grand to me, love",
    "spot on, thanks a million",
    "yes, that's better. Sorry to mess you about",
    "yes, that's right, I've written it down",
    "yeah, that's safer. Go ahead",
    "that's it, my friend",
    "lovely, looking forward to it",
    "yes, we're both happy with that",
    "much better, yes",
    "you nailed it",
    "Yes, the very one, go ahead.",
    "Yes, the wife will be thrilled, go ahead.",
    "Yes, the sooner the better, go ahead.",
    "Yes, the price is fine, go ahead.",
    "Yes, book the flight.",
    "yes, no mistake",
    "Good.",
    "yes, exact",
]
NOT_AGREEING = [
    "yes, and my wife's coming too",
    "yes, I'll need a wheelchair at the gate",
    "yeah I'll have a think about it",
    "yeah let me run it past my husband",
    "right, I'll call you back",
    "that's right, I wanted Saturday",
    "yes, that's far more than I had in mind",
    "yes, Friday at nine",
    "great, that's ruined my plans",
    "yes, I'm still here",
    "yeah, you've got the day muddled",
    "good grief, that's expensive",
    "perfect, as long as it's refundable",
    "yes, my colleague is joining us",
    "that's it, I give up",
    "yeah, hold your horses",
    "yes I heard you",
    "fine, forget it",
    "yes, the dog's barking, one tick",
    "right, how do I pay",
    "yes, we fly home on the Sunday",
    "lovely weather we're having",
    "yeah, that's the old date",
    "good morning",
    "that's right, and put my son on it",
    "that's right for the flight, the price is a shock",
    "that's correct, the second seat is for a child",
    "go ahead and read it to me once more",
    "that's fine for me, I'd have to ask my wife",
    "I hope that's right",
    "you tell me that's right",
    "perfect, I just wanted the price",
    "that's great, I'll book it online",
    "yes, make it the evening one",
    "you've been very patient",
    "Yes, my grandson lives out there, you know",
    "Marvelous, I'd sooner walk",
    "Boston, yes",
    "Yeah, right.",
    "Two passengers, yes, that much is correct",
    "Yes, well, thanks anyway",
    "All correct bar one thing",
    "Fine, park it for now",
    "Yep, paper bags, thanks",
    "Almost ready to say yes",
    "Yes, the red-eye, go ahead.",
    "yes the red eye go ahead",
    "Yes, the overnight one, go ahead.",
    "Yes, the late flight, book it.",
    "Yes, first class, go ahead.",
    "Yes, book the sleeper.",
    "Yes, the weekend one, please book it.",
    "Perfect, the midnight service, thanks.",
    "Yep, that's the direct flight, go ahead.",
    "Sure, the refundable fare, please.",
    "Yes, premium economy, book it.",
    "Yes, business, go ahead",
]


@pytest.fixture(scope="module")
def read_back():
    call = TypedCall("flights", "book two seats from Boston to Denver on Friday at 7:30 am")
    assert call.turn.reply.expectation.commits
    return call


@pytest.mark.parametrize("said", AGREEING)
def test_a_yes_with_pleasantries_commits(read_back, said):
    assert read_back.say(said).stored


@pytest.mark.parametrize("said", NOT_AGREEING)
def test_a_yes_with_anything_more_does_not(read_back, said):
    assert not read_back.say(said).stored


def test_a_rival_hearing_that_objects_holds_it_back(read_back):
    heard = (
        Hypothesis("that's right, you're a star"),
        Hypothesis("that's not right, you're a star"),
    )
    assert not read_back.give(Said(heard)).stored
