"""The foot of an n-best list: what may go unread, and what must not."""

import math

import pytest

from offhook.acts import Act, has
from offhook.nbest import shares
from offhook.understanding.spotting.echoes import MOST_FOLDED, Echoes
from offhook_server.lines.cache import open_domain
from tests.support.language import NOW, nbest

HELLO = (Act("hello"),)
REQUEST = "can I have a large latte for my brother"
SLIPS = nbest(
    *((REQUEST.replace("my", word), -rank) for rank, word in enumerate(("my", "a", "the", "uh"))),
    *((REQUEST.replace("for", word), -3.5) for word in ("to", "of", "in", "on", "so", "it")),
)


def folded(heard):
    return Echoes(open_domain("cafe").domain).folded(heard, NOW)


def test_echoes_give_their_share_to_what_they_repeat_and_never_more_than_the_limit():
    kept = folded(SLIPS)
    assert 1 < len(kept) < len(SLIPS)
    assert sum(math.exp(h.score) for h in kept) == pytest.approx(
        sum(math.exp(h.score) for h in SLIPS)
    )
    before, after = (shares([h.score for h in heard])[0] for heard in (SLIPS, kept))
    assert before < after <= before + MOST_FOLDED


@pytest.mark.parametrize(
    ("better", "lesser"),
    [
        ("a large latte", "a large mocha"),
        ("I want to book", "I want two book"),
        ("a latte with sugar", "a latte without sugar"),
        ("I do want the latte", "I don't want the latte"),
        ("yes I would like that", "uh I would like that"),
        ("that is right", "that is it"),
        ("sold", "so"),
        ("yes", ""),
        ("it is for Anna", "it is for Hannah"),
        ("I can't have a latte", "I can't have the latte"),
    ],
)
def test_a_hearing_that_may_mean_something_else_is_read_however_faint(better, lesser):
    heard = nbest((better, 0), (lesser, -9))
    assert folded(heard) == heard


def test_echoes_are_not_encoded_and_stay_in_the_list(monkeypatch):
    interpreter, batches = open_domain("cafe").interpreter, []
    reader = interpreter.understander.reader
    marks = reader.marks
    monkeypatch.setattr(reader, "marks", lambda p, said: batches.append(said) or marks(p, said))
    found = interpreter.interpret(interpreter.start(), HELLO, SLIPS, NOW)
    assert len(batches[0]) < len(found.nbest) == len(SLIPS)


@pytest.mark.parametrize(
    ("lesser", "score", "is_noted"),
    [("hold milk", -4, False), ("hold milk", -0.5, True), ("no dairy", -9, True)],
)
def test_a_faint_refusal_counts_unless_it_only_sounds_like_the_value_heard(lesser, score, is_noted):
    interpreter = open_domain("cafe").interpreter
    heard = nbest(("a latte with whole milk", 0), (f"a latte with {lesser}", score))
    best = interpreter.interpret(interpreter.start(), HELLO, heard, NOW).readings[0]
    assert has(best.acts, "note") == is_noted
    assert is_noted or "whole milk" in {act.value for act in best.acts}
