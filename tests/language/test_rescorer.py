import math
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from offhook.acts import Act
from offhook.learning.rescoring.rescorer import METHODS, fit_rescorer, perplexity
from offhook.records.corpus import CorpusCall, CorpusTurn, Label, Recorded
from offhook.rescoring.rescorer import Rescorer
from tests.support.language import (
    ASK_CITY,
    CONFIRM,
    NOW,
    nbest,
    recorded_calls,
    small_domain,
)

HELLO = (Act("hello"),)
READ_BACK = (Act("read_back", value="book"), Act("confirm", "origin", "Boston"))


def ask(slot):
    return (Act("request", slot),)


def best(rescorer, acts, *pairs):
    return rescorer.rescore(nbest(*pairs), acts, (), NOW)[0].text


def odds(rescorer, acts, heard, text, against, cache=()):
    scores = {h.text: h.score for h in rescorer.rescore(heard, acts, cache, NOW)}
    return scores[text] - scores[against]


def sentences_right(rescorer, calls):
    turns = [turn for call in calls for turn in call.turns]
    chosen = (rescorer.rescore(t.heard.nbest, t.system.acts, (), NOW)[0].text for t in turns)
    return sum(text == t.label.text for text, t in zip(chosen, turns, strict=True)) / len(turns)


@given(st.lists(st.tuples(st.text(max_size=30), st.floats(-1e10, 200)), max_size=5))
def test_any_list_becomes_a_distribution_over_its_own_texts(fitted, flights, pairs):
    for rescorer in (fitted, flights):
        cache = rescorer.remember((), pairs[0][0] if pairs else "")
        found = rescorer.rescore(nbest(*pairs), (Act("never seen", "no slot"),), cache, NOW)
        assert sorted(h.text for h in found) == sorted(text for text, _ in pairs)
        assert [h.score for h in found] == sorted((h.score for h in found), reverse=True)
        assert sum(math.exp(h.score) for h in found) == pytest.approx(1 if pairs else 0)


def test_examples_alone_mend_a_near_miss(flights):
    wanted = "I'd like to book a flight to Denver."
    assert best(flights, HELLO, ("I'd like to book a fright to Denver.", 0), (wanted, -1)) == wanted


def test_the_question_chooses_between_words_that_sound_the_same(flights):
    heard = nbest(("for", 0), ("four", -0.3))
    assert odds(flights, ask("passengers"), heard, "four", "for") > 0
    assert odds(flights, ask("passengers"), heard, "four", "for") > odds(
        flights, ask("origin"), heard, "four", "for"
    )


def test_a_word_that_sounds_like_a_value_counts_as_less_than_it_and_more_than_nonsense(flights):
    heard = nbest(("from Philadelfia", 0), ("from fill a shelf", 0), ("from Philadelphia", 0))
    found = [h.text for h in flights.rescore(heard, ask("origin"), (), NOW)]
    assert found == ["from Philadelphia", "from Philadelfia", "from fill a shelf"]


@pytest.mark.parametrize(
    ("whole", "cut"),
    [
        ("I'm not flying from Boston", "I'm flying from Boston"),
        ("that's certainly not right", "that's certainly right"),
        ("never book it", "book it"),
        ("two two", "two"),
        ("yes [unk]", "yes"),
    ],
)
@pytest.mark.parametrize("margin", [0.1, -0.1])
def test_leaving_words_out_gains_nothing(flights, whole, cut, margin):
    heard = nbest((whole, 0), (cut, margin))
    assert odds(flights, READ_BACK, heard, cut, whole) <= margin + 1e-9


@pytest.mark.parametrize(
    ("said", "forced"),
    [
        ("Paris", "Dallas"),
        ("[unk]", "Boston"),
        ("the dog chewed my slippers", "the date to Memphis"),
        ("what's the weather like in autumn", "what's the weather like in Austin"),
        ("pass the salt darling", "yes"),
    ],
)
def test_speech_off_the_subject_is_left_as_heard(flights, said, forced):
    for acts in (ask("origin"), READ_BACK):
        assert best(flights, acts, (said, 0), (forced, -1)) == said


def test_a_value_of_several_words_shows_more_of_the_subject_than_one_word_does(flights):
    def lift(origin):
        misheard, meant = f"from {origin} to blorp", f"from {origin} to Denver"
        return odds(flights, HELLO, nbest((misheard, 0), (meant, -1)), meant, misheard)

    assert lift("San Francisco") > lift("Boston") + 0.1


def test_a_clear_hearing_is_not_overturned(flights):
    said = "I'd like to book a fright to Denver"
    assert best(flights, HELLO, (said, 0), ("I'd like to book a flight to Denver", -3.1)) == said


@pytest.mark.parametrize("first", [[], [("the yes", 0.5)]])
def test_a_yes_never_gains_on_a_better_silence(fitted, flights, first):
    heard = nbest(*first, ("", 0), ("yes", -0.01))
    for rescorer in (fitted, flights):
        assert odds(rescorer, CONFIRM, heard, "yes", "") <= -0.01 + 1e-9


def test_recorded_calls_teach_the_recognisers_slips(fitted):
    assert sentences_right(fitted, recorded_calls(20, seed=1)) == 1


def test_the_context_lowers_perplexity(fitted):
    found = perplexity(fitted, recorded_calls(20, seed=1))
    assert 1 < found.with_context < 0.8 * found.without_context


def test_new_words_are_paid_for_and_turns_without_transcripts_are_not_counted(fitted):
    def of(text):
        turn = CorpusTurn(heard=Recorded(text="x"), label=Label(text=text))
        return perplexity(fitted, [CorpusCall(id="1", turns=(turn,))])

    assert of("to Boston").with_context < of("to qz").with_context < of("to qzqzqz").with_context
    assert of(None) is None


def test_the_cache_favours_a_callers_own_wording_but_not_their_last_value(fitted):
    rescorer = replace(fitted, weights={"language": 1.0})
    cache = rescorer.remember((), "please Boston please")
    heard = nbest(("please Denver please", 0), ("please Boston please", 0), ("to Denver", 0))
    gains = [odds(rescorer, ASK_CITY, heard, heard[0].text, "to Denver", c) for c in ((), cache)]
    assert gains[1] > gains[0]
    assert odds(rescorer, ASK_CITY, heard, heard[0].text, heard[1].text, cache) == pytest.approx(0)


def test_the_cache_is_bounded(fitted):
    assert len(fitted.remember((), "no " * 500)) <= 100


@pytest.mark.parametrize("method", METHODS)
def test_each_method_can_be_switched_off_and_the_result_stored(fitted, method, tmp_path):
    def behaviour(rescorer):
        heard = nbest(("the to Denver", 0), ("to Denver please", -1), ("no Denver", -2))
        found = rescorer.rescore(heard, ASK_CITY, rescorer.remember((), "no Boston"), NOW)
        return found, rescorer.phrases(ASK_CITY)

    rescorer = fit_rescorer(small_domain(), recorded_calls(60), [], frozenset({method}))
    rescorer.save(tmp_path)
    assert behaviour(Rescorer.load(tmp_path, rescorer.domain)) == behaviour(rescorer)
    assert behaviour(rescorer) != behaviour(fitted)


def test_without_rescoring_the_recognisers_order_stands():
    rescorer = fit_rescorer(small_domain(), recorded_calls(5), [], frozenset({"rescoring"}))
    assert best(rescorer, ASK_CITY, ("to the Denver", 0), ("to Denver", -0.1)) == "to the Denver"


@pytest.mark.parametrize(("heard", "is_word"), [("a cough", True), ("a", False)])
def test_a_transcribers_mark_is_a_word_only_where_it_was_heard(heard, is_word):
    turn = CorpusTurn(heard=Recorded(nbest=nbest((heard, 0))), label=Label(text="a cough"))
    rescorer = fit_rescorer(small_domain(), [CorpusCall(id="1", turns=(turn,))], [])
    assert ("cough" in rescorer.model.vocabulary) == is_word


def test_turns_without_labels_or_words_still_train():
    heard = [Recorded(nbest=nbest(("ferry to Boston", 0))), Recorded(nbest=()), Recorded(audio="a")]
    calls = [CorpusCall(id="1", turns=tuple(CorpusTurn(heard=h) for h in heard))]
    rescorer = fit_rescorer(small_domain(), calls, [])
    assert "ferry" in rescorer.model.vocabulary
    # The recogniser's own guesses must not be fed back to it.
    assert "ferry" not in " ".join(rescorer.phrases(()))


@pytest.mark.parametrize("turns", [recorded_calls(1)[0].turns, recorded_calls(1)[0].turns[:1]])
def test_one_long_call_trains(turns):
    rescorer = fit_rescorer(small_domain(), [CorpusCall(id="1", turns=turns * 120)], [])
    assert sentences_right(rescorer, [CorpusCall(id="2", turns=turns)]) > 0
