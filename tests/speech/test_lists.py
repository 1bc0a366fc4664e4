from datetime import datetime
from functools import partial
from math import exp, log

import pytest

from offhook.acts import Act, Hypothesis
from offhook.domain.words import words
from offhook.learning.examples.invention import example_calls
from offhook.recognition import lists
from offhook.recognition.lists import MAX_HYPOTHESES
from offhook_server.lines.cache import open_domain
from tests.support.domains import flights
from tests.support.english import ENGLISH

pooled = partial(lists.pooled, language=ENGLISH)
joined = partial(lists.joined, language=ENGLISH)
merged = partial(lists.merged, language=ENGLISH)
no_for_its_likenesses = partial(lists.no_for_its_likenesses, language=ENGLISH)
verified = partial(lists.verified, language=ENGLISH)
widened = partial(lists.widened, language=ENGLISH)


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


OBJECTIONS = [
    "no that's wrong", "that's not right", "that isn't it", "incorrect", "don't book it",
    "you misheard me", "I'd rather not", "nah", "uh uh", "yeah no", "maybe", "I think so",
    "I'm not sure", "is that right", "yeah that's fine but", "yes if it's cheap", "hang on",
    "wait", "one moment", "let me check", "make it Tuesday", "three people", "yeah that's nine",
    "cancel it", "start over", "go back", "leave it", "keep it",
]  # fmt: skip


@pytest.mark.parametrize("objection", OBJECTIONS)
def test_no_wording_of_an_objection_is_outvoted_by_a_yes(objection):
    for yes in ("Yeah, that's fine.", "Yes.", "Go ahead and book the flight.", "Sure, why not."):
        assert texts(verified(nbest(objection, 1), nbest(yes, 1))) == ["[unk]"], yes
        assert texts(verified(nbest(yes, 1), nbest(objection, 1))) in ([objection], ["[unk]"])


@pytest.mark.parametrize("objection", ["No, that's wrong.", "Not quite.", "Hang on.", "Yes, but"])
def test_an_objection_counts_from_second_place_in_either_hearing(objection):
    torn, sure = nbest("Yes.", 0.6, objection, 0.4), nbest("Yes.", 1)
    assert texts(verified(torn, sure)) == texts(verified(sure, torn)) == ["[unk]"]


def test_a_yes_does_not_wait_behind_a_no_for_the_rescorer_to_raise_it():
    torn = nbest("No.", 0.55, "Yeah.", 0.45)
    assert texts(verified(torn, torn)) == ["No."]


@pytest.mark.parametrize(
    ("biased", "free"),
    [
        ("Yes.", "Yeah."),
        ("Yes, that's right.", "Yeah, that's fine, thanks."),
        ("Yes, cancel it.", "Yes, cancel it."),
        ("Yes, please cancel it.", "Yeah, cancel that."),
        ("Yes, change it.", "Yes, change it."),
        ("Sure, no problem.", "Sure."),
        ("yes that's [unk]", "yes that's marvellous"),
        ("No, to Boston.", "No, to Austin."),
        ("yes I'm a large two nuts", "yes I'm allergic to nuts"),
        ("he's having a hard time", "he's having a heart attack"),
        ("", "I'm allergic to almond milk"),
    ],
)
def test_a_yes_that_both_heard_is_passed_on_and_so_is_what_is_no_yes(biased, free):
    assert words(verified(nbest(biased, 1), nbest(free, 1))[0].text) == words(free)


def test_every_yes_that_a_line_is_taught_yields_to_a_no_and_stands_alone():
    said = (call.turns[0] for call in example_calls(flights()))
    yeses = {turn.heard.text for turn in said if turn.label.acts == (Act("affirm"),)}
    assert len(yeses) > 300
    no = nbest("No, that's wrong.", 1)
    assert [yes for yes in yeses if texts(verified(no, nbest(yes, 1))) != ["[unk]"]] == []
    assert [yes for yes in yeses if texts(verified(nbest("Yes.", 1), nbest(yes, 1))) != [yes]] == []


def test_a_cancellation_that_may_be_refused_is_asked_again():
    assert texts(verified(nbest("Don't cancel it.", 1), nbest("Do cancel it.", 1))) == ["[unk]"]


def test_a_domains_own_yes_is_doubted_in_any_language():
    expected = ("de acuerdo", "ni hablar")
    yes, no = nbest("de acuerdo", 1), nbest("ni hablar", 1)
    assert texts(verified(no, yes, expected=expected)) == ["[unk]"]
    assert texts(verified(yes, yes, expected=expected)) == ["de acuerdo"]


def test_a_grammar_adds_hearings_behind_the_best_free_one():
    free, bound = nbest("a lot a", 0.1, "a latte", 0.01), nbest("a latte", 0.9, "a large", 0.3)
    heard = widened(free, bound, {"a", "latte", "large"})
    assert texts(heard) == ["a lot a", "a latte", "a large"]
    assert heard[1].score > log(0.05)


def test_a_grammar_adds_nothing_that_it_had_to_force_or_that_was_no_speech():
    free = nbest("to denmark", 1)
    assert widened(free, nbest("to [unk]", 1, "to denver", 1e-4), {"to", "denver"}) == free
    assert widened((), nbest("yes", 1), {"yes"}) == ()


def test_a_full_list_from_the_grammar_leaves_the_best_free_hearings():
    free, bound = (
        tuple(Hypothesis(f"{w} {n}", top - n / 9) for n in range(10))
        for w, top in (("a", 0), ("b", 9))
    )
    assert set(free[:5]) < set(widened(free, bound, ()))


@pytest.mark.parametrize(
    ("line", "asked", "said", "forced"),
    [
        ("cafe", Act("reqmore"), "i'm allergic to almond milk", "a large with almond milk"),
        ("restaurants", Act("request", "name"), "my name is kowalski", "my name is wilson"),
        ("flights", Act("hello"), "i want to fly to denmark", "i want to fly to denver"),
    ],
)
def test_words_outside_the_grammar_are_still_first_after_rescoring(line, asked, said, forced):
    interpreter = open_domain(line).interpreter
    heard = widened(nbest(said, 0.01), nbest(forced, 1), {*forced.split()})
    taken = interpreter.interpret(interpreter.start(), (asked,), heard, datetime(2030, 1, 1))
    assert texts(taken.nbest) == [said, forced]


def test_two_recognisers_outvote_what_only_one_of_them_prefers():
    first = nbest("Seven four.", 0.5, "Five four.", 0.4)
    second = nbest("Six four.", 0.05, "five four", 0.04)
    assert texts(pooled(first, second))[1:] == ["Six four.", "Seven four."]
    assert pooled(first, ()) == first


def test_a_lone_now_is_a_no_only_where_no_was_also_heard():
    assert texts(no_for_its_likenesses(nbest("Now.", 0.6, "No.", 0.4))) == ["No."]
    assert texts(no_for_its_likenesses(nbest("Now.", 0.95, "No.", 0.05))) == ["Now.", "No."]
