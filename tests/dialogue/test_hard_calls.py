"""How voice lines fail their callers, in words, under the rules and a learned policy."""

from copy import copy
from dataclasses import replace
from datetime import datetime

import pytest

from offhook.acts import Hypothesis, has
from offhook.conversation.conversation import Conversation
from offhook.learning.policy.training import train_policy
from offhook.learning.simulation.simulator import Reward
from offhook.turn import Answer, Committed, Keyed, Said, Silence, TransferFailed
from offhook_server.lines.cache import open_domain

NOW = datetime(2030, 3, 4, 8, 0)
EVERYTHING = "three tickets from Boston to Seattle this Friday at 7 in the morning"
GIBBERISH = "the purple elephant sang quietly"


@pytest.fixture(scope="module", params=["rules", "learned"])
def conversation(request):
    trained, policy = open_domain("flights"), None
    if request.param == "learned":
        policy = train_policy(trained.domain, trained.tracker, Reward(), batches=2).policy
    return Conversation(replace(trained, policy=policy))


class Typed:
    def __init__(self, conversation, caller=None):
        self.conversation = conversation
        self.turn = conversation.start(NOW, seed=1, caller=caller)

    def give(self, given):
        self.turn = self.conversation.respond(self.turn.state, given, NOW)
        return self.give(Answer()) if self.turn.query else self

    def say(self, *texts, played=None):
        for text in texts:
            self.give(Said((Hypothesis(text),), played))
        return self

    def to_read_back(self):
        return (
            self.say("the first one")
            if has(self.acts, "offer") and has(self.acts, "select")
            else self
        )

    @property
    def acts(self):
        return self.turn.reply.acts

    @property
    def text(self):
        return self.turn.reply.text

    @property
    def asked(self):
        return next((act.slot for act in self.acts if act.act == "request"), None)

    @property
    def read_back(self):
        assert has(self.to_read_back().acts, "read_back"), self.text
        return {act.slot: act.value for act in self.acts if act.act == "confirm"}

    @property
    def believed(self):
        beliefs = self.turn.heard.belief.items()
        return {
            slot: max(goal, key=goal.get)
            for slot, goal in beliefs
            if max(goal.values(), default=0) > 0.5
        }


@pytest.fixture
def call(conversation):
    return Typed(conversation)


@pytest.fixture
def ready(call):
    return call.say(EVERYTHING).to_read_back()


def without_time(values):
    return {slot: value for slot, value in values.items() if slot != "time"}


WANTED = {"origin": "Boston", "destination": "Seattle", "date": "2030-03-08", "passengers": "3"}


def test_everything_in_the_first_sentence_is_not_asked_again(call):
    assert call.say(EVERYTHING).asked is None
    assert without_time(call.read_back) == WANTED
    assert call.say("yes please").turn.commit.slots.items() >= WANTED.items()


@pytest.mark.parametrize(
    ("correction", "change"),
    [
        ("no, to Denver", {"destination": "Denver"}),
        ("not Boston, Austin", {"origin": "Austin"}),
        ("yes, but make it two", {"passengers": "2"}),
        ("no, Saturday", {"date": "2030-03-09"}),
    ],
)
def test_a_correction_changes_that_slot_alone_and_is_confirmed_again(ready, correction, change):
    assert ready.say(correction).turn.commit is None
    assert without_time(ready.read_back) == WANTED | change


def test_no_and_a_city_corrects_the_city_just_repeated(call):
    call.say("I'm leaving from Boston", "Dallas", "no, Denver")
    assert call.believed == {"origin": "Boston", "destination": "Denver"}


def test_no_and_a_city_at_the_read_back_asks_which_is_meant(ready):
    ready.say("no, Denver")
    assert "Denver" in ready.text
    ready.say("to Denver")
    if has(ready.acts, "select", "confirm") and not has(ready.acts, "read_back", "offer"):
        ready.say("from Boston")
    assert without_time(ready.read_back) == WANTED | {"destination": "Denver"}


def test_a_bare_number_fills_only_the_slot_just_asked_for(call):
    before = call.say("from Boston to Denver on Friday at 10 am").believed
    assert call.asked == "passengers"
    assert call.say("two").believed == before | {"passengers": "2"}


def test_no_where_nothing_was_proposed_denies_nothing(call):
    before = call.say("from Boston to Denver", "can I bring a bag").believed
    assert call.say("no").believed == before
    assert call.asked == "date"


def test_say_that_again(ready):
    acts = ready.acts
    assert ready.say("sorry, could you say that again").acts == acts
    assert ready.say("yes").turn.commit


def test_go_back(call):
    assert call.say("from Boston to Denver", "Friday", "go back").asked == "date"
    assert call.say("Saturday").believed["date"] == "2030-03-09"


def test_start_over(ready):
    assert has(ready.say("let's start over").acts, "restart")
    assert ready.say("to Miami").believed == {"destination": "Miami"}


def test_hold_on_waits_and_a_later_yes_hears_the_read_back_again(ready):
    assert ready.say("hold on a second").turn.reply.holding
    assert ready.say("yes").turn.commit is None
    assert ready.say("yes").turn.commit


def test_help_keeps_the_question_open(call):
    assert has(call.say("from Boston to Denver", "help").acts, "help")
    assert call.asked == "date"


def test_operator_hands_over_with_what_is_known_and_falls_back_on_a_call_back(call):
    hand_over = call.say("from Boston to Denver", "let me talk to a person").turn.hand_over
    assert hand_over.slots == {"origin": "Boston", "destination": "Denver"}
    assert call.give(TransferFailed()).asked == "phone"
    commit = call.say("five five five, oh one oh, oh one two three", "yes").turn.commit
    assert (commit.task, commit.slots) == ("callback", {"phone": "5550100123"})
    assert call.give(Committed("1")).turn.end == "callback"


def test_a_call_back_offers_the_number_that_is_calling(conversation):
    call = Typed(conversation, caller="5550100123").say("operator").give(TransferFailed())
    assert call.read_back == {"phone": "5550100123"}


def test_a_call_back_can_be_turned_down(call):
    call.say("from Boston to Denver", "operator").give(TransferFailed())
    assert call.say("no thanks").asked == "date"


def test_a_question_in_mid_booking_is_answered_and_the_booking_goes_on(call):
    call.say("from Boston to Denver", "how long does the flight take")
    assert "hours" in call.text
    assert call.asked == "date"


def test_what_the_domain_does_not_hold_is_not_forced_onto_it(call):
    call.say("from Boston", "to Paris")
    assert "paris" in call.text.lower()
    assert (call.asked, call.believed) == ("destination", {"origin": "Boston"})


@pytest.mark.parametrize(
    ("words", "explanation"),
    [
        ("from Boston to Denver on February 30", "no such date"),
        ("from Boston to Denver yesterday", "already passed"),
        ("from Boston to Boston", "can't both be Boston"),
        ("from Boston to Denver for 40 people", "more than 9"),
    ],
)
def test_what_is_impossible_is_explained(call, words, explanation):
    assert explanation in call.say(words).text
    assert call.asked


def test_what_matters_and_has_no_slot_is_read_back_as_a_note(ready):
    assert ready.say("yes, and I'm allergic to nuts").turn.commit is None
    assert "allergic to nuts" in ready.text
    assert "allergic to nuts" in ready.say("yes").turn.commit.slots["note"]


def test_three_rejections_reword_then_offer_the_keypad_then_hand_over(call):
    first = call.say("from Boston to Denver").turn.reply.parts[-1].text
    assert first not in call.say(GIBBERISH).text
    assert "key in" in call.say(GIBBERISH).text
    assert call.say(GIBBERISH).turn.hand_over.slots["destination"] == "Denver"


def test_three_denials_offer_the_keypad_then_hand_over(ready):
    ready.say("no, two passengers", "no, four passengers")
    assert "press" in ready.text
    assert ready.say("no, five passengers").turn.hand_over.reason == "misunderstood"


def test_the_keypad_answers_every_kind_of_question(call):
    call.say("I'd like to book a flight")
    for keys in ("2678", "3368", "0308", "0900", "2", "3", "1"):
        call.give(Keyed(keys))
    wanted = {"origin": "Boston", "destination": "Denver", "time": "10:00", "passengers": "3"}
    assert call.turn.commit.slots.items() >= (WANTED | wanted).items()


def test_a_yes_over_the_read_back_counts_only_once_its_last_value_was_played(conversation, ready):
    parts = len(ready.turn.reply.parts)
    early = Typed(conversation).say(EVERYTHING).to_read_back().say("yes", played=parts - 2)
    assert (early.turn.commit, early.turn.ignorable) == (None, True)
    assert ready.say("yes", played=parts - 1).turn.commit


@pytest.mark.parametrize("noise", ["", "you", "Thank you.", "I'm not sure", GIBBERISH])
def test_noise_and_doubt_book_nothing(ready, noise):
    assert ready.say(noise).turn.commit is None


def test_silence_prompts_twice_and_then_says_that_nothing_was_booked(ready):
    for _ in range(2):
        assert has(ready.give(Silence()).acts, "read_back")
    assert ready.give(Silence()).turn.end == "silence"
    assert has(ready.acts, "unfinished")


def test_a_bare_thank_you_is_answered_but_does_not_put_off_the_hang_up(ready):
    for _ in range(2):
        ready.give(Silence())
        assert ready.say("Thank you.").turn.end is None
    assert ready.give(Silence()).turn.end == "silence"


def test_a_turn_is_pure(ready):
    first, again = (copy(ready).say("no, Saturday").turn for _ in range(2))
    assert (first.reply, first.heard) == (again.reply, again.heard)
    assert ready.say("yes").turn.commit.slots["date"] == "2030-03-08"
