"""Typed calls to the salon. It is Monday 2030-03-04, at eight."""

import pytest

from offhook.acts import Act, Hypothesis
from offhook.turn import Said
from tests.support.typed import TypedCall

DRAFT = "a trim on Friday at ten, Dana Whitlock, 412 555 0188"


def waiting(call):
    visits = call.turn.state.dialogue.next_visits
    return [visit.services and sum(visit.services, ()) for visit in visits]


@pytest.mark.parametrize(
    ("said", "service"),
    [
        ("I need my hair put up for a party", "updo"),
        ("could I get it permed", "perm"),
        ("my daughter is five and needs a haircut", "kid's cut"),
        ("a haircut for my dad", "men's cut"),
        ("a men's cut for my son, he's twelve", "men's cut"),
        ("my husband says I need a haircut", "haircut"),
        ("a haircut and a pedicure", "haircut"),
    ],
)
def test_a_service_is_known_by_its_forms_and_by_whom_it_is_for(said, service):
    call = TypedCall("salon", said)
    assert (call.believed[0]["service"], waiting(call)) == (service, [])


def test_a_service_that_is_only_near_is_asked_about():
    call = TypedCall("salon", "I want to go lighter and get it cut too")
    assert call.believed[0]["service"] == "haircut"
    assert call.say("yes").believed[0]["service"] == "haircut, color"
    assert "The earliest is" in call.say("yes please, as soon as you can").text


@pytest.mark.parametrize(
    "said", ["do you do waxing", "can I book a facial", "so no massages at all?", "do you do henna"]
)
def test_a_service_that_is_not_listed_gets_a_no_and_the_call_goes_on(said):
    call = TypedCall("salon", "where are you", said)
    assert "on our list of services" in call.text
    assert not call.turn.end


def test_a_question_about_a_service_books_it_only_after_a_yes():
    call = TypedCall("salon", "what's the damage for a perm", "what about balayage")
    assert "from $170. Would you like to book that?" in call.text
    assert call.say("yes please").believed[0] == {"service": "balayage"}
    assert call.say("no thanks").believed[0] == {}
    assert (
        "not"
        in call.say("ok go on then. Nadia, sometime next week, not Monday").believed[0]["date"]
    )


@pytest.mark.parametrize(
    ("said", "told"),
    [
        ("when do you close and is there anywhere to park", ("7:00 PM", "Linden")),
        ("how much is a perm, and are you open on Saturdays?", ("$110", "5:00 PM")),
    ],
)
def test_two_questions_get_two_answers(said, told):
    text = TypedCall("salon", said).text
    assert [each for each in told if each not in text] == []


@pytest.mark.parametrize(
    ("turns", "first", "later"),
    [
        (["a perm for me and a blowout for my sister"], "perm", [("blowout",)]),
        (["I need a trim and my mother needs a perm"], "trim", [("perm",)]),
        (["my friend and I would like blowouts"], "blowout", [("blowout",)]),
        (["trims for three people"], "trim", [None, None]),
        (
            ["a trim and a perm on Friday at ten", "no, that's two appointments"],
            "trim",
            [("perm",)],
        ),
        (["a trim and a perm for my mother"], "trim, perm", []),
        (["I have two kids so I can only do Fridays, I need a trim"], "trim", []),
        (["I'd like a perm and my sister says you do a good blowout"], "perm, blowout", []),
        (["a trim on Friday morning", "both of them are too early"], "trim", []),
        (["trims for two people", "actually just the one"], "trim", []),
    ],
)
def test_each_person_has_a_visit(turns, first, later):
    call = TypedCall("salon", *turns)
    assert (call.believed[0]["service"], waiting(call)) == (first, later)
    assert call.believed[0].get("time") != "14:00"


def test_a_visit_for_somebody_else_changes_no_booking():
    call = TypedCall("salon", DRAFT, "yes", "and a blowout for my sister straight after")
    stored = call.say("Robin Whitlock").say("yes").stored
    assert (stored.replaces, stored.slots["time"]) == (None, "10:30")
    assert (stored.slots["service"], stored.slots["phone"]) == ("blowout", "4125550188")


@pytest.mark.parametrize("said", ["anyone then", "I don't mind who", "any stylist is fine"])
def test_anyone_will_do_on_the_day_that_somebody_is_off(said):
    believed = TypedCall("salon", "a trim with Nadia on Saturday at three", said).believed[0]
    assert (believed["stylist"], believed["date"]) == ("dontcare", "2030-03-09")


@pytest.mark.parametrize(
    ("turns", "name"),
    [
        (["a trim on Friday at ten", "Al. Al Winter"], "Al Winter"),
        (["a trim on Friday at 12 pm, Vi Cox, 412 555 0188"], "Vi Cox"),
    ],
)
def test_a_short_first_name_is_kept_once(turns, name):
    assert TypedCall("salon", *turns).believed[0]["name"] == name


def test_a_visit_that_must_be_over_by_a_time_starts_early_enough():
    text = TypedCall("salon", "an updo on Saturday, I have to be done by noon").text
    assert "11:00 AM" in text
    assert "11:30 AM" not in text


def test_the_next_visit_can_be_called_off():
    call = TypedCall("salon", DRAFT, "and a perm for my sister too", "yes")
    assert call.stored.slots["service"] == "trim"
    assert call.say("leave the other one for now").believed == [{}]


def test_a_complaint_that_holds_the_name_of_a_service_gets_no_refusal():
    assert "dermatology" in TypedCall("clinic", "I have a facial rash").text


def test_a_pronoun_stands_for_whoever_was_named_before_it():
    call = TypedCall("salon", "book me and my brother in, a perm for me and a beard trim for him")
    assert (call.believed[0]["service"], waiting(call)) == ("perm", [("beard trim",)])


def test_a_yes_to_both_stores_one_only_where_the_line_knows_of_the_other():
    call = TypedCall("salon", DRAFT, "yes, both of us")
    assert (call.stored, waiting(call)) == (None, [None])
    assert call.say("yes, both of us").stored.slots["service"] == "trim"


@pytest.mark.parametrize(
    "hearings",
    [
        ("yes both", "no both", "yes but"),
        ("yes, both of us", "yes, but not us"),
        ("yes, book them both", "yes, don't book them both"),
        ("yeah both please", "yeah wait please"),
        ("yes both", "yes, I'm allergic to both"),
        ("please, both of them",),
    ],
)
def test_a_yes_to_both_is_doubted_like_any_other(hearings):
    assert not TypedCall("salon", DRAFT, "yes, both of us").say(*hearings).stored


def test_a_yes_to_both_is_only_as_likely_as_its_hearing():
    call = TypedCall("salon", DRAFT, "yes, both of us")
    assert not call.give(Said((Hypothesis("yes both"), Hypothesis("what time", -0.1)))).stored
    assert call.say("yes both", "yes, both of us").stored


@pytest.mark.parametrize(
    "said",
    [
        "My trim on Friday, could we do Monday",
        "About my haircut on Friday, is Monday possible",
        "I've got a trim on Friday, any chance of Monday",
        "My Friday trim, how about Monday",
        "my highlights are tomorrow, could we do Monday",
        "hi, my daughter's perm is on Thursday, would Monday work",
        "I have a blowout tomorrow at ten, can it be Monday",
    ],
)
def test_another_day_for_a_service_of_ones_own_is_a_move(said):
    call = TypedCall("salon", said)
    assert call.turn.state.dialogue.task == "move"
    assert Act("inform", "date", "2030-03-11") in call.heard.acts


@pytest.mark.parametrize(
    "said",
    [
        "my son needs a trim on Friday, could we do Monday",
        "a trim on Friday, or could we do Monday",
        "my trim on Friday, or is Monday better",
        "my roots on Friday, could we do ten",
        "my roots are showing and I have a wedding on Friday, could we do Wednesday",
        "my color has faded since Friday, could we do Monday",
    ],
)
def test_two_days_beside_a_service_may_still_book(said):
    assert TypedCall("salon", said).turn.state.dialogue.task == "book"


@pytest.mark.parametrize(
    ("said", "lacking"),
    [
        ("a haircut and my hair washed", "hair washed"),
        ("I want my hair washed and cut", "hair washed"),
        ("a haircut and my hair straightened", "hair straightened"),
        ("a haircut and a wash", "wash"),
        ("a wash and a haircut", "wash"),
        ("a haircut and a rinse", "rinse"),
    ],
)
def test_a_second_thing_is_not_passed_over(said, lacking):
    call = TypedCall("salon", said)
    assert call.believed[0]["service"] == "haircut"
    assert lacking in call.text + call.note


def test_a_name_alone_at_the_read_back_replaces_the_name():
    call = TypedCall("salon", DRAFT, "Owen Pratt")
    assert (call.stored, call.believed[0]["name"]) == (None, "Owen Pratt")


@pytest.mark.parametrize(
    "turns",
    [
        ["a trim and a blowout on Monday at noon, not with Nadia though, she rushed it last time"],
        ["a trim on Monday at noon, I didn't get on with Nadia"],
        ["a trim with Nadia on Monday", "no, not Nadia", "anyone", "at noon"],
    ],
)
def test_whoever_is_ruled_out_stays_so(turns):
    call = TypedCall("salon", *turns, "Dana Whitlock, 412 555 0188", "yes")
    assert call.stored.slots["stylist"] == "Yolanda"


@pytest.mark.parametrize(
    ("said", "ends"),
    [
        ("not today, I'll think it over, thanks", False),
        ("okay, I'll let you know", False),
        ("no, that's too dear for me, bye", True),
        ("no I don't want it, goodbye", True),
    ],
)
def test_a_booking_can_be_declined_after_a_price(said, ends):
    call = TypedCall("salon", "what would I be looking at for highlights", said)
    assert (bool(call.turn.end), call.asked) == (ends, None)
    assert ends or call.believed == [{}]


def test_a_word_that_only_one_answer_has_gets_a_question():
    call = TypedCall("salon", "is Linden the one by the station")
    assert call.text == "Are you asking about where we are?"
    assert "48 Linden" in call.say("yes").text


def test_the_services_are_named_after_one_miss_and_the_day_is_kept():
    call = TypedCall("salon", "I need an appointment on Friday", "the usual thing")
    assert "balayage" in call.text
    assert call.say("a perm").believed[0] == {"service": "perm", "date": "2030-03-08"}


def test_a_suggestion_that_is_turned_down_gives_way_to_another():
    call = TypedCall("salon", "my hair's too long", "no, not a cut, it needs some moisture", "yes")
    assert call.believed[0] == {"service": "deep conditioning"}


def test_a_service_that_is_not_listed_loses_no_day():
    assert TypedCall("salon", "can I book a facial on Friday").believed[0] == {"date": "2030-03-08"}


@pytest.mark.parametrize(
    ("said", "told"),
    [("do you take Amex", "by card"), ("where do I leave the car", "parking on the street")],
)
def test_a_question_of_the_page_is_known_in_other_words(said, told):
    assert told in TypedCall("salon", said).text


def test_a_time_that_is_not_free_is_said_to_be_so():
    text = TypedCall("salon", "highlights with Nadia on Tuesday at noon").text
    assert "I don't have 12:00 PM free." in text
    assert "at 12:00 PM" not in text


def test_a_move_is_not_offered_the_time_that_it_has():
    booked = "a trim with Nadia on Thursday at 4:15 pm, Dana Whitlock, 412 555 0188"
    text = TypedCall("salon", booked, "yes", "can we push it back half an hour").text
    assert "4:30 PM" in text
    assert "4:15 PM" not in text


def test_of_two_bounds_on_a_time_only_the_stricter_is_said():
    text = TypedCall("salon", "a trim tomorrow after school, so after four pm").text
    assert text.count("after") == 1


@pytest.mark.parametrize("said", ["a trim and my ears candled", "my ears candled and a trim"])
def test_a_second_thing_that_is_not_listed_is_said_to_be_so(said):
    call = TypedCall("salon", said)
    assert "don't have ears candled" in call.text
    assert call.believed[0] == {"service": "trim"}


@pytest.mark.parametrize(
    "asked", ["should I pop in first for the allergy check", "do I need to wash my hair beforehand"]
)
def test_a_question_is_no_note(asked):
    call = TypedCall("salon", f"color on Friday at ten, and {asked}", "Dana Whitlock, 412 555 0188")
    assert "note" not in call.say("yes").stored.slots


def test_a_yes_to_a_service_stands_beside_a_day():
    call = TypedCall("salon", "my hair needs some moisture", "yes do, Friday at ten if you can")
    assert call.believed[0]["service"] == "deep conditioning"


def test_a_yes_to_a_time_stands_beside_a_name():
    turns = ("a trim with Nadia on Friday", "the latest you have", "yes, it's Al Fox, 412 555 0188")
    call = TypedCall("salon", *turns)
    assert call.stored is None
    assert call.say("yes").stored.slots["name"] == "Al Fox"


@pytest.mark.parametrize(
    ("said", "task"),
    [
        ("I can't make it on Friday after all, I'm down for a perm", "cancel"),
        ("I can't come on Friday, I'm booked in for a perm, could I come Saturday", "move"),
        ("I can't make it on Friday, I'm down for a perm, could I come Saturday", "move"),
    ],
)
def test_a_caller_who_cannot_come_begins_no_booking(said, task):
    assert TypedCall("salon", said).turn.state.dialogue.task == task
