from math import exp, log

import pytest

from offhook.acts import Hypothesis
from offhook.domain.words import words
from offhook.recognition.lists import (
    MAX_HYPOTHESES,
    continuing,
    joined,
    merged,
    no_for_its_likenesses,
    verified,
)


def nbest(*pairs):
    return tuple(Hypothesis(text, log(p)) for text, p in zip(pairs[::2], pairs[1::2], strict=True))


def texts(hypotheses):
    return [hypothesis.text for hypothesis in hypotheses]


def test_spellings_of_the_same_words_pool_their_probability():
    pooled = merged(nbest("No.", 0.4, "yes", 0.2, "Yes!", 0.3, "...", 0.1))
    assert texts(pooled) == ["Yes!", "No.", ""]
    assert exp(pooled[0].score) == pytest.approx(0.5)


def test_stretches_are_joined_best_first():
    whole = joined([nbest("four", 0.6, "for", 0.4), (), nbest("two", 0.9, "", 0.1)])
    assert texts(whole) == ["four two", "for two", "four", "for"]
    assert exp(whole[1].score) == pytest.approx(0.36)


def test_a_long_turn_keeps_a_short_list():
    assert len(joined([nbest("a", 0.5, "b", 0.3, "c", 0.2)] * 40)) == MAX_HYPOTHESES


def test_stretches_without_words_are_no_speech():
    assert joined([nbest("", 1.0), ()]) == ()


@pytest.mark.parametrize(
    ("biased", "free", "kept"),
    [
        (nbest("yes", 1), nbest("Yes.", 0.9, "Guess.", 0.1), ["yes"]),
        (nbest("yes", 1), nbest("yet", 0.6, "yes", 0.4), ["yes", "yet"]),
        (nbest("yes", 1), nbest("chess", 0.95, "yes", 0.05), ["chess"]),
        (nbest("correct", 1), nbest("incorrect", 1), ["incorrect"]),
        (nbest("yes", 1), nbest("yes but not today", 1), ["yes but not today"]),
        (nbest("yes", 1), nbest("", 0.6, "yes", 0.4), []),
        (nbest("yes", 1), (), []),
        ((), nbest("yes", 1), []),
    ],
)
def test_bias_alone_never_makes_a_yes(biased, free, kept):
    assert texts(verified(biased, free)) == kept


@pytest.mark.parametrize(
    ("biased", "free", "kept"),
    [
        (nbest("Yeah.", 0.7, "No.", 0.2), nbest("Yeah.", 1), ["[unk]"]),
        (nbest("Yes.", 1), nbest("Yes.", 0.6, "No.", 0.4), ["[unk]"]),
        (nbest("No. No.", 1), nbest("Yeah.", 1), ["[unk]"]),
        (nbest("Yes.", 0.95, "No.", 0.05), nbest("Yes.", 1), ["yes"]),
        (nbest("Yeah.", 0.6, "No.", 0.4), nbest("No.", 1), ["no"]),
    ],
)
def test_a_yes_that_may_be_a_no_is_not_passed_on(biased, free, kept):
    assert [words(h.text) for h in verified(biased, free)] == list(map(words, kept))


@pytest.mark.parametrize(
    ("longer", "is_news"),
    [
        ("Two lattes with soy milk.", True),
        ("Two lattes. Two lattes.", False),
        ("Two lattes, two lattes please.", False),
        ("Two lattes lattes.", False),
        ("Two mochas.", False),
    ],
)
def test_a_second_hearing_counts_only_if_it_says_more(longer, is_news):
    assert bool(continuing(Hypothesis("Two lattes."), nbest(longer, 1))) is is_news


def test_a_lone_now_is_a_no_only_where_no_was_also_heard():
    assert texts(no_for_its_likenesses(nbest("Now.", 0.6, "No.", 0.4))) == ["No."]
    assert texts(no_for_its_likenesses(nbest("Now.", 0.95, "No.", 0.05))) == ["Now.", "No."]
