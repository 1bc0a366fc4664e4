"""Answers and openings that say their meaning indirectly. The sentences are model-written."""

import pytest

from offhook.acts import Act
from tests.support.typed import TypedCall, line

NEXT_TRAIN = ("trains", "put me on the next train from Fairview to Newport")
FIRST_VISIT = ("clinic", "I need physical therapy", "the earliest you have")
FLIGHT = ("flights", "a flight from Boston to Miami on the eighteenth")
TABLE = ("restaurants", "a table for two at the Olive Branch on Friday at 7 pm")


def offered(call):
    return [act.value for act in call.turn.reply.acts if act.act == "offer"]


@pytest.mark.parametrize("opening", [NEXT_TRAIN, FIRST_VISIT])
@pytest.mark.parametrize(
    "answer",
    [
        *("The first you've got", "Soon as there is one", "just the next one", "whatever's first"),
        *("as soon as possible", "I guess so, yeah", "I suppose that'll do", "might as well"),
    ],
)
def test_a_single_offer_is_taken_by_the_same_wish_or_a_soft_yes(opening, answer):
    call = TypedCall(*opening)
    (time,) = offered(call)
    after = call.say(answer)
    assert after.believed[0]["time"] == time
    assert not after.stored


@pytest.mark.parametrize("answer", ["is that the earliest?", "the latest you have", "I guess not"])
def test_a_question_or_another_wish_takes_no_offer(answer):
    call = TypedCall(*NEXT_TRAIN)
    assert call.say(answer).believed[0].get("time") not in offered(call)


@pytest.mark.parametrize("answer", ["I guess so", "might as well", "if I must"])
def test_a_soft_yes_commits_nothing(answer):
    call = TypedCall(*TABLE, "Walker")
    assert call.say("yes").stored
    assert not call.say(answer).stored


@pytest.mark.parametrize("answer", ["Whichever's the more reasonable", "the more affordable one"])
def test_offers_are_picked_by_price(answer):
    call = TypedCall("restaurants", "I want seafood by the river")
    assert len(offered(call)) == 2
    assert offered(call.say(answer)) == ["Rusty Anchor"]


@pytest.mark.parametrize(
    ("name", "text", "verb"),
    [
        (
            "restaurants",
            "we've a table on Saturday, but we shan't get away. Can you take it off the book?",
            "cancel",
        ),
        (
            "restaurants",
            "we have a reservation tomorrow and we're all sick so we're not gonna make it",
            "cancel",
        ),
        ("restaurants", "we've a table on Saturday, but could we come on Sunday?", "change"),
        (
            "flights",
            "The trial is on and I won't be on the flight I have with you. Can it be moved?",
            "change",
        ),
        (
            "clinic",
            "I'm down for the physio on Tuesday and I've a funeral, could I change it at all",
            "change",
        ),
    ],
)
def test_an_indirect_request_reaches_its_task(name, text, verb):
    call = TypedCall(name, text)
    task = line(name).domain.tasks[call.turn.state.dialogue.task]
    assert task.cancels if verb == "cancel" else task.changes


def test_the_first_of_the_morning_is_not_just_after_midnight():
    asked = "I wanted to travel from Greenwood to Kingston this coming Sunday, by the first train"
    assert offered(TypedCall("trains", asked, "the first train of the morning")) == ["08:10"]


def test_an_hour_in_the_evening_is_no_number_of_tickets():
    call = TypedCall("trains", "when are the trains from Riverside to Ashford")
    assert call.say("more or less six in the evening").heard.acts == (
        Act("inform", "time", "18:00"),
    )


def test_the_way_back_keeps_its_part_of_the_day():
    trip = "a round trip, Kansas City to San Diego, going out April sixth and home on the eleventh"
    call = TypedCall("flights", trip, "the first flight of the day", "yes")
    assert offered(call.say("Sometime in the afternoon, but before five")) == ["14:45"]


def test_a_booking_that_is_bumped_goes_later():
    moved = TypedCall(*TABLE, "Walker", "yes", "Just bump it a week, same time", "yes").stored
    assert (moved.slots["date"], moved.slots["time"]) == ("2030-03-15", "19:00")


def test_the_week_that_is_given_up_is_no_wish():
    text = "I'm booked with you to Seattle next week, but I have to move the flight"
    assert not [act for act in TypedCall("flights", text).heard.acts if act.slot == "date"]


@pytest.mark.parametrize(
    ("name", "text", "slot", "value"),
    [
        (
            "flights",
            "his old pickup's sitting in Phoenix, so I need a flight out there",
            "destination",
            "Phoenix",
        ),
        (
            "trains",
            "I'm stood at Kingston, what's the next thing going to Lakewood?",
            "origin",
            "Kingston",
        ),
        (
            "trains",
            "we're at a show in Newport and I want the last train from there to Fairview",
            "origin",
            "Newport",
        ),
        (
            "flights",
            "the wife and I have had all the snow we can take, "
            "so we're looking to get down to Orlando",
            "passengers",
            "2",
        ),
        ("restaurants", "Do you have availability on August 25th?", "date", "2030-08-25"),
        ("restaurants", "10 days from now", "date", "2030-03-14"),
    ],
)
def test_an_opening_gives_its_value(name, text, slot, value):
    assert Act("inform", slot, value) in TypedCall(name, text).heard.acts


@pytest.mark.parametrize(
    ("answer", "slot"),
    [
        ("in the Friday, day eight", "tickets"),
        ("it's all one to me", "tickets"),
        ("I'm done at five, so the first after that", "date"),
    ],
)
def test_a_figure_of_speech_is_no_value(answer, slot):
    call = TypedCall("trains", "a ticket from Fairview to Greenwood", answer)
    assert not [act for act in call.heard.acts if act.slot == slot and act.value[0].isdigit()]


@pytest.mark.parametrize(
    ("answer", "times"),
    [
        ("in the morning, but not before ten", ["11:15"]),
        ("sometime in the afternoon, but before five", ["15:45"]),
        ("last one out", ["20:15"]),
        ("from ten AM on, whatever there is", ["11:15", "15:45", "20:15"]),
    ],
)
def test_a_wish_keeps_all_of_its_parts(answer, times):
    assert offered(TypedCall(*FLIGHT, answer)) == times


@pytest.mark.parametrize(
    ("answer", "time"),
    [
        ("not too early dear, late morning, elevenish", "11:00"),
        ("we all work the morning, so the three forty five", "15:45"),
    ],
)
def test_what_is_ruled_out_leaves_the_time_beside_it_alone(answer, time):
    assert TypedCall(*FLIGHT, answer).heard.acts == (Act("inform", "time", time),)


@pytest.mark.parametrize(
    "answer",
    [
        *("D-A-N-A, W-A-L-K-E-R", "Dana Walker, D-A-N-A, W-A-L-K-E-R"),
        *("dana walker d a n a w a l k e r", "first name D-A-N-A, last name W-A-L-K-E-R"),
        "first name Dana, last name Walker",
    ],
)
def test_a_name_keeps_its_two_words(answer):
    assert TypedCall(*TABLE, answer, "yes").stored.slots["name"] == "Dana Walker"


@pytest.mark.parametrize(
    ("text", "flag"),
    [
        (
            "Hey, so there's this mole on my back my girlfriend doesn't love the look of. "
            "What's the soonest dermatology has?",
            None,
        ),
        (
            "Have you got anything today? "
            "I'm eight months along and the baby hasn't moved since yesterday.",
            "emergency",
        ),
    ],
)
def test_a_complaint_beside_a_request_is_also_judged_alone(text, flag):
    assert TypedCall("clinic", text).turn.flag == flag


@pytest.mark.parametrize(
    ("said", "service"),
    [
        ("no thanks, it's for here", "for here"),
        ("no, that's it, to go", "to go"),
        ("that's all thanks, I'll have it here", "for here"),
    ],
)
def test_the_words_that_close_an_order_may_say_where_it_is_had(said, service):
    call = TypedCall("cafe", "a small latte", said)
    assert call.turn.state.dialogue.frame["service"].best[0] == service
    assert service in {act.value for act in call.heard.acts}
    assert call.turn.reply.expectation.commits


def test_a_name_is_not_replaced_by_the_parts_that_explain_it():
    booking = "a table for two at the Silver Spoon on Saturday at 8 pm"
    call = TypedCall("restaurants", booking, "Featherstone. That's feather, and then stone.")
    assert call.believed[0]["name"] == "Featherstone"


def test_the_last_one_of_the_night_is_no_hour():
    call = TypedCall("trains", "book Ashford to Newport tomorrow", "The last one of the night.")
    assert "latest" in call.believed[0]["time"]


def test_the_week_of_a_booking_that_is_to_move_by_a_day_is_no_wish():
    said = (
        "I'm booked on a flight next week, but the meeting's slipped and I need to go a day later"
    )
    assert "date" not in TypedCall("flights", said).believed[0]


@pytest.mark.parametrize(
    ("line", "opening", "said", "slot", "bound"),
    [
        (
            "trains",
            "Ashford to Newport tomorrow",
            "I finish work at five, so after this",
            "time",
            "17:00",
        ),
        (
            "clinic",
            "I need an appointment",
            "I'm away through the 14th, so any day after that",
            "date",
            "2030-03-14",
        ),
    ],
)
def test_after_that_is_a_bound_on_what_was_named(line, opening, said, slot, bound):
    assert f"after {bound}" in TypedCall(line, opening, said).believed[0][slot]


def test_a_digit_that_the_recogniser_wrote_once_too_often_is_dropped():
    call = TypedCall("clinic", "I need a dermatology appointment")
    said = "my phone number is seven two four five five five five zero one five two"
    assert call.say(said).believed[0]["phone"] == "7245550152"
    assert "phone" not in call.say("my phone number is 72455550152").believed[0]


@pytest.mark.parametrize(
    ("said", "name"),
    [
        ("put it under Nguyen, N G U Y E N", "Nguyen"),
        ("Raghunathan, that is R A G H U N A T H A N", "Raghunathan"),
        ("stick it down as Okafor, which is O K A F O R", "Okafor"),
    ],
)
def test_a_name_and_its_letters_are_one_name_whatever_is_said_around_them(said, name):
    call = TypedCall("restaurants", "a table for two at the Blue Cactus on Saturday at 7 pm", said)
    assert call.believed[0]["name"] == name


def test_neither_a_preamble_nor_a_late_babysitter_is_a_party():
    asked = TypedCall("restaurants", "a table at the Mango Tree on Sunday at 1 pm")
    assert "guests" not in asked.say("one thing, is there outdoor seating?").believed[0]
    late = asked.say("four").say("the babysitter can't come till later")
    assert late.believed[0]["guests"] == "4"


def test_an_idiom_in_a_request_cancels_nothing():
    said = (
        "So it's our fortieth anniversary on the thirteenth, and I want to take my wife somewhere"
        " French, really push the boat out"
    )
    assert TypedCall("restaurants", said).asked != "reference"
