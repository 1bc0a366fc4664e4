"""Words that look like a value and are a reason, a refusal or no choice yet. Model-written."""

import re

import pytest

from tests.support.typed import TypedCall


def salon(turns):
    return TypedCall("salon", *turns.split("|")).believed[0]


@pytest.mark.parametrize(
    "said",
    [
        "my roots are showing, I need a color",
        "my roots are terrible, can I book a colour",
        "my bangs are in my eyes, I need a trim",
        "my roots have grown out so I'd like a color",
        "my highlights have faded, I want a color",
        "my perm has dropped, I'd like a haircut",
        "my beard is getting wild, I need a trim",
        "my color is fading, could I get highlights",
        "I need a color, my roots are coming through",
        "I'd like a trim because my fringe is too long",
        "my roots are showing I need a color",
        "I've got roots showing and need a color",
        "her bangs have got long, she needs a cut",
    ],
)
def test_the_state_of_the_hair_is_no_second_service(said):
    assert "," not in salon(said)["service"]


@pytest.mark.parametrize(
    "said",
    [
        "my roots and a trim please",
        "I need my roots done and a blowout",
        "my roots need doing, and I'd like a trim",
        "my roots are showing, and I need a haircut too",
        "my bangs need trimming and I want a color",
        "a color, and my beard is due a trim as well",
        "highlights and a haircut is what I need",
        "my roots are showing and I'd also like a blowout",
    ],
)
def test_two_services_that_are_wanted_stay_two(said):
    assert "," in salon(said)["service"]


@pytest.mark.parametrize(
    "said",
    [
        "a trim, Friday's a write-off",
        "a trim, Friday is a write off",
        "a haircut, Friday's a nightmare",
        "a haircut, Friday's a no-go",
        "a color but Friday's hopeless",
        "a perm, Friday is a non-starter",
        "a trim, Friday's chaos",
        "a blowout, Friday's manic for me",
        "a trim, Friday's out of the question",
        "a trim, Fridays are a washout",
        "a haircut, Friday's no use",
        "a haircut, Friday is spoken for",
        "a trim|anyone|Friday's a write-off",
        "a trim|anyone|Friday's a dead loss",
    ],
)
def test_a_day_that_is_written_off_is_ruled_out(said):
    assert salon(said)["date"] == "~not fridays"


@pytest.mark.parametrize(
    "said",
    [
        "a trim, Friday's my day off",
        "a trim, Friday's best",
        "a haircut, Friday's a good day",
        "a haircut, Friday is ideal",
        "a color, Friday's not a problem",
        "a trim, Fridays are easiest",
        "a trim, Friday's wide open",
        "a trim, Friday's no problem",
    ],
)
def test_a_day_that_is_praised_is_wanted(said):
    assert salon(said)["date"] in ("~is fridays", "2030-03-08")


@pytest.mark.parametrize(
    "said",
    [
        "Saturday morning, he's six",
        "Saturday afternoon, she's four",
        "a kid's cut Saturday morning, he's six",
        "a kid's cut on Friday afternoon, she is five",
        "a kid's cut tomorrow morning, my son is nine",
        "a kid's cut|anyone|Saturday morning, he's only seven",
        "a kid's cut|anyone|Saturday morning he's ten",
        "a kid's cut|anyone|Thursday afternoon, she's just turned three",
        "he's six, Saturday morning please",
        "a kid's cut for my daughter, she's eight, Friday morning",
        "a kid's cut|anyone|Saturday|the morning, he's six",
        "a kid's cut|anyone|Saturday|afternoon, she's two",
        "a kid's cut Saturday morning, he's six years old",
        "a kid's cut Saturday morning for my six year old",
    ],
)
def test_an_age_leaves_the_part_of_the_day_alone(said):
    assert salon(said)["time"] in ("morning", "afternoon")


@pytest.mark.parametrize(
    "said",
    [
        "Saturday morning, say ten",
        "Saturday morning, at eleven",
        "Friday afternoon, about three",
        "Friday afternoon, she's free at four",
        "Saturday morning, ten is best",
        "Friday afternoon, make it two",
    ],
)
def test_an_hour_beside_a_part_of_the_day_is_the_time(said):
    assert re.fullmatch(r"1\d:00", salon(f"a trim|anyone|{said}")["time"])


@pytest.mark.parametrize(
    "said",
    [
        "no, I want someone else",
        "no, somebody else please",
        "no, a different stylist",
        "nope, anyone else",
        "no I'd prefer another hairdresser",
        "no, is there someone else",
        "no, not them, someone different",
        "no thanks, who else is there",
        "no, can I have someone else",
        "no no, another stylist",
    ],
)
@pytest.mark.parametrize(
    ("before", "service"), [("a perm with Marcus", "perm"), ("a trim", "trim")]
)
def test_whoever_wants_another_stylist_keeps_the_service(before, service, said):
    assert salon(f"{before}|{said}")["service"] == service


@pytest.mark.parametrize(
    "said",
    [
        "a latte, large or small",
        "a large or small latte",
        "a latte, small or medium",
        "a cappuccino, medium or large, I'm not sure",
        "a tea, either large or medium",
        "a latte|large or small",
        "a latte|um small or large",
        "a small or a medium americano",
        "can I get a latte large or medium",
    ],
)
def test_a_size_that_is_left_open_is_asked_for(said):
    call = TypedCall("cafe", *said.split("|"))
    assert call.asked == "size" and [[*item] for item in call.believed[1:]] == [["product"]]


def test_a_portion_that_is_left_open_does_not_take_its_default():
    assert TypedCall("takeaway", "a regular or large lamb madras").asked == "portion"


@pytest.mark.parametrize(
    "said",
    [
        "a large latte, or rather small",
        "a large latte, or no, small",
        "a latte, large, or actually make it small",
        "a small latte, not large",
        "a large, sorry, small latte",
        "a small latte or whatever",
    ],
)
def test_a_size_that_is_put_right_is_chosen(said):
    assert [item["size"] for item in TypedCall("cafe", said).believed[1:]] == ["small"]


@pytest.mark.parametrize(
    "said",
    [
        "I have a nut allergy forget the madras",
        "I'm allergic to nuts forget the madras",
        "I'm allergic to dairy, forget about the madras",
        "my son can't have gluten so scrap the madras",
        "I'm allergic to peanuts cancel the madras",
        "she's got a sesame allergy, take off the madras",
        "I'm coeliac, drop the madras",
        "I have a nut allergy so remove the madras",
        "he's allergic to mustard, leave out the madras",
        "I'm allergic to shellfish, never mind the madras",
        "I've a dairy allergy, take the madras off",
        "I'm allergic to eggs scratch the madras",
        "forget the madras I'm allergic to nuts",
    ],
)
def test_a_dish_that_is_dropped_beside_an_allergy_leaves_the_order_and_the_note(said):
    call = TypedCall("takeaway", "a chicken madras and a lamb korma", said)
    assert call.note and "madras" not in call.note
    assert [item["dish"] for item in call.believed[1:]] == ["Lamb Korma"]


@pytest.mark.parametrize(
    "said",
    [
        "I have an allergy, forget the nuts",
        "I'm allergic to nuts leave out the mushrooms",
        "I can't have pork leave out the chicken",
        "I'm allergic to dairy so leave out the cream",
        "I'm allergic, take the almonds off the madras",
        "I have a nut allergy, don't forget the madras must have no nuts",
        "I'm allergic to nuts don't forget the madras",
        "I'm allergic to dairy, drop the madras sauce on the side",
    ],
)
def test_what_is_to_be_left_out_of_a_dish_stays_in_the_note(said):
    call = TypedCall("takeaway", "a chicken madras and a lamb korma", said)
    assert call.note == said and len(call.believed[1:]) == 2
