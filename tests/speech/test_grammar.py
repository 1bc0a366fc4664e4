from functools import partial

from hypothesis import given
from hypothesis import strategies as st

from offhook.recognition import grammar as vosk_grammar
from tests.support.english import ENGLISH

grammar = partial(vosk_grammar.grammar, language=ENGLISH)


def knowing(vocabulary):
    return set(vocabulary.split()).__contains__


def test_earlier_phrases_weigh_more_and_none_is_lost():
    phrases = [
        "".join(pair) for pair in zip("abcdefghij" * 9, sorted("abcdefghi" * 10), strict=True)
    ]
    lines = grammar(phrases, set(phrases).__contains__)
    weights = [lines.count(phrase) for phrase in phrases]
    assert weights == sorted(weights, reverse=True)
    assert weights[0] > weights[-1] == 1


def test_unk_is_added_only_where_the_model_has_it():
    assert set(grammar(["Yes."], knowing("yes [unk]"))) == {"yes", "[unk]"}
    assert set(grammar(["Yes."], knowing("yes"))) == {"yes"}


def test_an_unknown_word_splits_its_phrase():
    assert set(grammar(["to Xanadu on Friday"], knowing("to on friday"))) == {"to", "on friday"}


def test_with_no_known_word_there_is_no_grammar_at_all():
    assert grammar(["Xanadu", ""], knowing("yes [unk]")) == []


def test_figures_are_written_as_words():
    lines = grammar(["the 21st at 8:05", "0471", "12 oz."], lambda word: word.isalpha())
    assert set(lines) == {"the twenty first at eight zero five", "zero four seven one", "twelve oz"}


def test_apostrophes_stay():
    assert set(grammar(["I\u2019d go", "don't"], knowing("i'd go don't"))) == {"i'd go", "don't"}


@given(st.lists(st.text() | st.sampled_from(["<eps>", "#0", "<s> a </s>", "9" * 400])))
def test_kaldis_own_symbols_never_get_in(phrases):
    for line in grammar(phrases, lambda word: word != "[unk]"):
        assert line.strip()
        assert not set(line) & set('<>#"\\\n')
