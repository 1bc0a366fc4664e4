"""Wishes and relative changes in words, on the bundled lines. Model-written."""

from datetime import datetime

import pytest

from offhook.acts import Act, Hypothesis
from offhook_server.lines.cache import open_domain

# A Wednesday.
NOW = datetime(2027, 3, 3, 10)
NEXT_WEEK = "is 2027-03-08..2027-03-14"


@pytest.fixture(scope="module")
def understood():
    lines = {name: open_domain(name).interpreter for name in ("clinic", "flights", "restaurants")}

    def acts(line, asked, *turns):
        memory = lines[line].start()
        for text in turns:
            prompt = (Act("request", asked) if asked else Act("hello"),)
            heard = lines[line].interpret(memory, prompt, (Hypothesis(text),), NOW)
            memory = heard.memory
        return heard.readings[0].acts

    return acts


@pytest.mark.parametrize(
    ("line", "slot", "said", "clauses"),
    [
        ("clinic", "time", "after two", "after 14:00"),
        ("clinic", "time", "before twelve", "before 12:00"),
        ("clinic", "time", "half five or later", "from 17:30"),
        ("clinic", "time", "nothing before ten please", "from 10:00"),
        ("clinic", "time", "no later than eleven", "by 11:00"),
        ("clinic", "time", "I'm at work until four", "after 16:00"),
        ("clinic", "time", "I finish school at three", "after 15:00"),
        ("clinic", "time", "after three is no good", "by 15:00"),
        ("clinic", "time", "I don't mind as long as it's after nine", "after 09:00"),
        ("clinic", "time", "I work nine to five", "not 09:00..17:00"),
        ("clinic", "time", "two o'clock onwards", "from 14:00"),
        ("clinic", "time", "I teach until two, so after that", "after 14:00"),
        ("clinic", "time", "after work", "after 09:00..16:59"),
        ("clinic", "time", "I'm not free before lunch", "from 12:00..12:59"),
        ("clinic", "time", "as late as you can", "latest"),
        ("clinic", "time", "the soonest you have", "earliest"),
        ("restaurants", "time", "between seven and eight", "is 19:00..20:00"),
        ("restaurants", "time", "seven or seven thirty", "is 19:00|19:30"),
        ("flights", "time", "I have to land by noon", "by 12:00, arriving"),
        ("flights", "time", "I need to leave by noon", "by 12:00"),
        ("flights", "time", "whichever is cheapest", "cheapest"),
        ("clinic", "date", "next week, any day but Tuesday", f"{NEXT_WEEK}, not tuesdays, any"),
        ("clinic", "date", "next week, Tuesday or Friday", "is 2027-03-09|2027-03-12"),
        ("clinic", "date", "early next week", "is 2027-03-08..2027-03-10"),
        ("clinic", "date", "the week after next", "is 2027-03-15..2027-03-21"),
        ("clinic", "date", "sometime in April", "is 2027-04-01..2027-04-30"),
        ("clinic", "date", "the week of the 24th", "is 2027-03-22..2027-03-28"),
        ("clinic", "date", "within the next two weeks", "is 2027-03-03..2027-03-17"),
        ("clinic", "date", "I'm away next week", "not 2027-03-08..2027-03-14"),
        ("clinic", "date", "I'm on holiday until the 15th", "from 2027-03-15"),
        ("clinic", "date", "I can't do Friday", "not fridays"),
        ("clinic", "date", "I'm away on Friday", "not fridays"),
        ("clinic", "date", "Friday's out", "not fridays"),
        ("clinic", "date", "not Monday or Friday", "not mondays|fridays"),
        ("clinic", "date", "weekends only", "is saturdays|sundays"),
        ("restaurants", "food", "no Mexican", "not Mexican"),
        ("restaurants", "food", "Italian or Thai", "is Italian|Thai"),
        ("restaurants", "guests", "six or seven of us", "is 6|7"),
    ],
)
def test_a_wish(understood, line, slot, said, clauses):
    acts = understood(line, slot, said)
    wish = next(act.value for act in acts if (act.act, act.slot) == ("wish", slot))
    assert set(wish[1:].split(", ")) == set(clauses.split(", "))
    assert {act.slot for act in acts if act.act == "inform"} <= {slot}


@pytest.mark.parametrize(
    ("said", "slot", "by"),
    [
        ("could we go a day later?", "date", "+1"),
        ("no, one day later", "date", "+1"),
        ("the week after", "date", "+7"),
        ("can you push it back two days", "date", "+2"),
        ("the previous day", "date", "-1"),
        ("half an hour earlier", "time", "-30"),
        ("bring it forward by an hour and a half", "time", "-90"),
        ("that's too early", "time", "later"),
        ("we're one less", "passengers", "-1"),
        ("two more people are coming", "passengers", "+2"),
        ("one ticket more, please", "passengers", "+1"),
        ("one of us has dropped out", "passengers", "-1"),
        ("Kayla just texted, she's in. So that's one more", "passengers", "+1"),
        ("my brother and his wife have invited themselves along", "passengers", "+2"),
        ("her cousin just texted, she's in. So add one more", "passengers", "+1"),
        ("her brother's coming too, so add one more", "passengers", "+1"),
        ("two of my buddies have invited themselves, so add two more", "passengers", "+2"),
        ("my mum wants to come too, so add her", "passengers", "+1"),
        ("my sister's coming too", "passengers", "+1"),
        ("Tom and his two boys want to come as well", "passengers", "+3"),
        ("two of my friends are joining us", "passengers", "+2"),
        ("two are joining us", "passengers", "+2"),
        ("can you add my mum and dad", "passengers", "+2"),
        ("my parents can't come", "passengers", "-2"),
        ("Sarah and her husband have pulled out, so two fewer", "passengers", "-2"),
        ("my son can't come but my parents are joining us", "passengers", "+1"),
        ("no, the other way round", "destination", "swapped"),
    ],
)
def test_a_relative_change_gives_no_value_of_its_own(understood, said, slot, by):
    acts = understood("flights", None, said)
    assert [act for act in acts if act.slot or act.act == "choose"] == [Act("shift", slot, by)]


@pytest.mark.parametrize(
    "said",
    [
        "can I stop by tomorrow",
        "Tuesday next week",
        "she's had a cough since the weekend",
        "I'm calling from work",
        "change it from Friday to Saturday",
        "the day after tomorrow",
        "are you open after five?",
        "I've had it since last week",
    ],
)
def test_these_are_no_wishes(understood, said):
    assert not [act for act in understood("clinic", None, said) if act.act in ("wish", "shift")]


def test_a_greeting_is_no_time_of_day(understood):
    assert not [
        act for act in understood("clinic", None, "Morning, I need the GP") if act.slot == "time"
    ]


def test_a_weekday_is_in_the_week_that_was_wished_for(understood):
    assert Act("inform", "date", "2027-03-12") in understood(
        "clinic", "date", "next week", "Friday"
    )


def test_the_day_before_counts_from_a_day_that_was_only_mentioned(understood):
    said = "my sister's getting married in Denver on the 20th so I need to get there the day before"
    told = {act.slot: act.value for act in understood("flights", None, said) if act.act == "inform"}
    assert told == {"destination": "Denver", "date": "2027-03-19"}


@pytest.mark.parametrize(
    ("said", "slot"),
    [
        ("my aunt is turning ninety over in Memphis, so I need some tickets", "destination"),
        ("I've got a hearing in Memphis and I have to book a flight", "destination"),
        ("I'm stuck in Memphis and I need to book a flight", "origin"),
        ("I want to book a trip starting in Memphis", "origin"),
    ],
)
def test_a_place_in_a_story_is_the_far_end_unless_the_caller_is_there(understood, said, slot):
    informs = [act for act in understood("flights", None, said) if act.value == "Memphis"]
    assert informs == [Act("inform", slot, "Memphis")]
