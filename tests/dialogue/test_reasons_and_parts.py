"""Values that follow from a reason, and parts that are put right. It is Monday 2030-03-04."""

import pytest

from offhook.acts import has
from tests.support.typed import TypedCall

ROUTE = ("flights", "book a flight from Boston to Denver")
FRIDAY = ("flights", "book a flight from Boston to Denver on Friday")
RETURN = ("flights", "book a round trip from Boston to Denver on Friday at 7:30 am")
VISIT = ("clinic", "book dermatology on March 12 at 2 pm", "October 6 1949", "412 555 0193")
TABLE = ("restaurants", "a table for 2 at the Copper Pot on Friday at 7 pm under Maeve Doyle")


@pytest.mark.parametrize(
    ("turns", "slot", "value"),
    [
        ((*ROUTE, "term ends on the 21st, so the Saturday just after"), "date", "2030-03-23"),
        ((*ROUTE, "the race is on May 18th so I'd go on the 16th"), "date", "2030-05-16"),
        ((*ROUTE, "my son can take me on the twentieth"), "date", "2030-03-20"),
        ((*ROUTE, "I teach Monday through Friday, so Saturday"), "date", "2030-03-09"),
        ((*FRIDAY, "my class ends at nine am"), "time", "~after 09:00"),
        ((*FRIDAY, "I'm on duty until noon, so the evening"), "time", "evening"),
        ((*FRIDAY, "the show's over at 2 pm, so an hour after that"), "time", "15:00"),
        ((*FRIDAY, "I must get in between 9 and 10 am"), "time", "~is 09:00..10:00, arriving"),
        ((*FRIDAY, "morning", "whichever's last"), "time", "10:00"),
        (
            (*TABLE[:1], "the Copper Pot on Friday", "noon, he naps in the afternoon"),
            "time",
            "12:00",
        ),
        (
            ("trains", "it's our choir's outing, and six of us are hoping to go to Newport"),
            "tickets",
            "6",
        ),
        (("trains", "I start a new job in Newport and need a ticket"), "destination", "Newport"),
        (
            ("clinic", "I need an eye test", "in the week of the 18th"),
            "date",
            "~is 2030-03-18..2030-03-24",
        ),
        (
            (*FRIDAY, "7:30 am", "one", "no, Saturday, the same half past seven flight"),
            "time",
            "07:30",
        ),
        (
            (*FRIDAY, "in the morning, but don't give me anything before nine"),
            "time",
            "~from 09:00, is morning",
        ),
        ((*FRIDAY, "nothing before nine, and not the night one"), "time", "~not night, from 09:00"),
        ((*TABLE, "oh, our tickets are for Saturday. Same time, though"), "date", "2030-03-09"),
        (
            (
                *TABLE[:1],
                "the Copper Pot on Friday at 7 pm for two",
                "Alison, with one L. A L I S O N",
            ),
            "name",
            "Alison",
        ),
        (
            ("flights", "we sail out of Miami, so I need seats down there from Dallas"),
            "destination",
            "Miami",
        ),
        (
            (
                "flights",
                "book a flight to Denver",
                "I'm flying out from Boston. Can it be economy?",
            ),
            "origin",
            "Boston",
        ),
        ((*FRIDAY, "7:30 am", "he's flying by himself"), "passengers", "1"),
        ((*TABLE, "could you push that back an hour, to eight?"), "guests", "2"),
        (
            ("restaurants", "fish, but not one of the really pricey places"),
            "price_range",
            "~not expensive",
        ),
        ((*FRIDAY, "the very first one"), "time", "~earliest"),
        ((*FRIDAY, "around two or three in the afternoon"), "time", "~near 14:30"),
        ((*FRIDAY, "morning", "the second'll do"), "time", "10:00"),
        ((*FRIDAY, "7:30 am", "no one else"), "passengers", "1"),
        ((*RETURN, "we're staying three nights"), "return_date", "2030-03-11"),
        ((*RETURN, "Monday", "evening, so we have one more swim"), "return_time", "evening"),
        (
            ("flights", "book Boston to Denver, out April 6th, home on the 9th. One seat."),
            "return_date",
            "2030-04-09",
        ),
        (
            ("flights", "book Boston to Denver on Friday. The hearing's at 2 pm."),
            "time",
            "~by 14:00, arriving",
        ),
        (("flights", "I've a reunion in Miami, flying out of Denver"), "destination", "Miami"),
        (("restaurants", "I'm hosting four visitors on Friday and need a table"), "guests", "5"),
        (("clinic", "I'm overdue for my yearly with the gynecologist"), "department", "gynecology"),
        ((*VISIT, "the sixteenth for my birthday, not the sixth"), "born", "1949-10-16"),
        ((*VISIT, "I was born on the ninth"), "born", "1949-10-09"),
        ((*VISIT, "not forty-nine, fifty-nine"), "born", "1959-10-06"),
        ((*VISIT, "no, the year's forty-seven"), "born", "1947-10-06"),
        ((*VISIT, "sorry, the area code is 724"), "phone", "7245550193"),
        ((*VISIT, "that's my old one, it ends in 39, not 93"), "phone", "4125550139"),
        ((*VISIT[:3], "555 0152, with 412 in front"), "phone", "4125550152"),
        ((*TABLE, "still the eighth, but April"), "date", "2030-04-08"),
        ((*TABLE, "the last name's spelled D O I L E, actually"), "name", "Maeve Doile"),
        ((*FRIDAY, "7:30 am", "that'd be Arlene and myself"), "passengers", "2"),
        ((*TABLE, "no, the Friday after, the fifteenth"), "date", "2030-03-15"),
        ((*TABLE, "no, the Friday after the fifteenth"), "date", "2030-03-22"),
        ((*TABLE, "make it eight even"), "time", "20:00"),
        ((*TABLE, "the surname is Doyal, D O Y A L"), "name", "Maeve Doyal"),
        ((*TABLE[:1], "this is Mr. Okoro's office, he needs a table"), "name", "Okoro"),
    ],
)
def test_the_line_holds_what_was_meant(turns, slot, value):
    assert TypedCall(*turns).believed[0].get(slot) == value


@pytest.mark.parametrize(
    ("turns", "slot"),
    [
        ((*ROUTE, "I don't think I can travel on Friday"), "date"),
        ((*FRIDAY, "can we change it later if we need to?"), "time"),
        (("clinic", "I need an eye test", "not this one, the twelfth"), "time"),
        (("trains", "a seat to Newport on whatever gets in closest to nine"), "tickets"),
    ],
)
def test_what_only_looks_like_a_value_is_none(turns, slot):
    assert TypedCall(*turns).believed[0].get(slot, "~").startswith("~")


def test_thats_the_one_is_no_first_of_the_month():
    assert TypedCall(*VISIT, "that's the one").stored.slots["born"] == "1949-10-06"


def test_a_reason_beside_an_answer_is_no_note():
    assert not TypedCall(*FRIDAY, "7:30 am", "only myself, I'm a widower").note


def test_a_change_at_the_read_back_is_of_the_booking_in_hand():
    call = TypedCall(*VISIT, "sorry, could we make it three o'clock instead, same day", "yes")
    assert (call.stored.action, call.stored.slots["time"]) == ("new", "15:00")


@pytest.mark.parametrize(
    ("line", "said", "task"),
    [
        ("restaurants", "there's no way we're making it to the Copper Pot tonight", "cancel"),
        ("clinic", "I'm away on the day of my eye appointment and need another time", "move"),
        (
            "flights",
            "I reserved four seats but one has had to drop out, so we only need three",
            "change",
        ),
        ("flights", "no way we'll make our flight, can you put us on a later one", "change"),
    ],
)
def test_an_obstacle_is_about_the_booking_that_stands(line, said, task):
    assert TypedCall(line, said).turn.state.dialogue.task == task


@pytest.mark.parametrize("answer", ["I can swing that", "okay, put me down"])
def test_an_idiom_takes_an_offer(answer):
    call = TypedCall("flights", "book one seat on the cheapest flight Boston to Denver on Friday")
    assert has(call.say(answer).turn.reply.acts, "read_back")


def test_a_caller_who_gives_up_is_let_go():
    call = TypedCall(*TABLE, "no, forget it, bye")
    assert call.turn.end and not call.stored


def test_apart_from_a_day_is_not_from_that_day_on():
    assert "not on a Friday" in TypedCall(*ROUTE, "any day apart from Friday").text


def test_a_caller_who_takes_it_as_booked_is_not_hung_up_on():
    assert not TypedCall(*TABLE, "great, see you then, bye").turn.end


def test_an_age_is_no_number_of_visits():
    said = "my four-year-old's due a visit, so I'd like the children's doctor on Friday"
    call = TypedCall("clinic", said)
    assert call.believed[0]["department"] == "pediatrics"
    assert not call.turn.state.dialogue.next_visits


def test_each_day_of_a_list_is_out():
    call = TypedCall(*ROUTE, "next week, but Monday and Tuesday are out")
    assert "Wednesday, March 13" in call.text


def test_a_ticket_fewer_is_no_cancellation():
    request = "book 4 tickets from Springfield to Kingston on Friday at 10:15 pm"
    call = TypedCall("trains", request, "Ah wait, Dev bailed on us. Knock one ticket off", "yes")
    assert call.stored.slots["tickets"] == "3"


@pytest.mark.parametrize("answer", ["that's right, I won't be using it", "yes, we don't need it"])
def test_the_reason_for_cancelling_is_no_refusal(answer):
    assert TypedCall(*TABLE, "yes", "cancel that", answer).stored.cancels
