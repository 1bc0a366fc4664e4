"""What a hesitant voice does to a call."""

from dataclasses import replace

from offhook.acts import Hypothesis, has
from offhook.call import outputs as out
from offhook.conversation.conversation import Conversation
from offhook.dialogue.belief.tracker import Tracker
from offhook.tone import Prosody
from offhook.trained import Trained
from offhook.turn import Answer, Said
from tests.support.acted import NOW
from tests.support.acted_line import ActReader
from tests.support.domains import flights
from tests.support.scene import Scene

SURE = Prosody(90, 150, 120, 15, 1, 0, 55, 75, 68, 5, 0.7, 0, 0, 0.5, 0.5, -20, 0, (150, 90))
UNSURE = replace(SURE, delay_s=4, final_slope_semitones_per_s=20, filled_pauses=2, speaking_s=3)
ALL = "book: (origin=Boston) (destination=Denver) (date=2030-03-08) (time=10:00) (passengers=2)"


def last_turn(*answers, recorded=False):
    conversation = Conversation(Trained(flights(), ActReader(), Tracker(flights())))
    turn = conversation.start(NOW, 0, recorded=recorded)
    for text, prosody, *played in answers:
        said = Said((Hypothesis(text),), *played or [None], prosody)
        turn = conversation.respond(turn.state, said, NOW)
        while turn.query:
            turn = conversation.respond(turn.state, Answer(), NOW)
    return turn


def test_a_hesitant_value_is_believed_less_and_checked_once():
    sure, unsure = (last_turn(("book: (origin=Boston)", voice)) for voice in (SURE, UNSURE))
    assert unsure.heard.certainty.uncertain > 0.5 > sure.heard.certainty.uncertain
    assert unsure.heard.belief["origin"]["Boston"] < sure.heard.belief["origin"]["Boston"]
    assert has(unsure.reply.acts, "confirm") and not has(sure.reply.acts, "confirm")
    checked = last_turn(("book: (origin=Boston)", UNSURE), ("affirm", UNSURE))
    assert has(checked.reply.acts, "request")


def test_a_hesitant_yes_is_asked_for_again_but_only_once():
    again = last_turn((ALL, SURE), ("affirm", UNSURE))
    assert not again.commit and has(again.reply.acts, "read_back")
    assert last_turn((ALL, SURE), ("affirm", UNSURE), ("affirm", UNSURE)).commit


def test_the_surest_voice_still_hears_the_read_back():
    turn = last_turn((ALL, SURE))
    assert not turn.commit and has(turn.reply.acts, "read_back")
    assert last_turn((ALL, SURE), ("affirm", SURE)).commit


def test_a_reply_never_waits_for_prosody():
    replied_ms = []
    for takes_ms in (0, 60_000):
        scene = Scene(takes_ms={out.Measure: takes_ms})
        scene.hear_out()
        scene.say("Boston")
        scene.silence(1000)
        assert scene.all(out.Measure) and scene.heard == ["Boston"]
        replied_ms.append(scene.times_ms(out.Replying))
    assert replied_ms[0] == replied_ms[1]


def test_the_notice_of_recording_is_said_until_it_has_been_heard():
    assert last_turn(recorded=True).reply.text.startswith("This call is recorded.")
    assert "recorded" not in last_turn().reply.text
    assert "recorded" in last_turn(("book: (origin=Boston)", None, 0), recorded=True).reply.text
    assert "recorded" not in last_turn(("book: (origin=Boston)", None, 1), recorded=True).reply.text
