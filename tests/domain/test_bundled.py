from dataclasses import replace
from datetime import datetime

import pytest

from offhook.acts import Hypothesis
from offhook.authoring import scripts
from offhook.conversation.conversation import Conversation
from offhook.turn import Answer, Said, TransferFailed
from offhook_server.lines.cache import bundled_names, find_domain, open_domain

NOW = datetime(2030, 3, 4, 9, 30)


def line(name):
    return Conversation(replace(open_domain(name), policy=None))


@pytest.mark.parametrize("name", bundled_names())
def test_its_conversations_go_as_scripted(name):
    conversation = line(name)
    _, all_scripts = scripts.read_scripts(find_domain(name) / scripts.FILE, conversation.domain)
    for script in all_scripts:
        rehearsal = scripts.Rehearsal(conversation, script, lambda query: Answer())
        assert rehearsal.first_failure() is None, "\n".join(rehearsal.transcript)


@pytest.mark.parametrize(
    "nbest",
    [
        (Hypothesis("my husband won't make it"), Hypothesis("my husband won't wake up", -20)),
        (Hypothesis("and then we went on " * 50 + "and now he's not breathing"),),
    ],
)
def test_an_emergency_is_heard_in_an_unlikely_or_overlong_hearing(nbest):
    clinic = line("clinic")
    greeted = clinic.start(NOW, 0)
    assert "unconscious" in greeted.reply.expectation.phrases
    assert clinic.respond(greeted.state, Said(nbest), NOW).flag == "emergency"


def test_an_emergency_interrupts_a_call_back_request():
    clinic = line("clinic")
    turn = clinic.start(NOW, 0)
    for given in (Said((Hypothesis("operator"),)), TransferFailed()):
        turn = clinic.respond(turn.state, given, NOW)
    turn = clinic.respond(turn.state, Said((Hypothesis("I can't breathe"),)), NOW)
    assert turn.flag == "emergency"
    assert "9 1 1" in turn.reply.text
