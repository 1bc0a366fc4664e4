from itertools import accumulate, product

import pytest

from offhook.acts import Act
from offhook.domain.words import spoken, words
from offhook.learning.examples.invention import example_calls
from offhook.learning.rescoring.rescorer import fit_rescorer
from tests.support.language import ASK_CITY, ASK_CODE, recorded_calls, small_domain

CONTEXTS = [
    (),
    (Act("hello"),),
    (Act("never_seen"),),
    (Act("request", "date"),),
    (Act("request", "no_such_slot"),),
    (Act("read_back"), Act("confirm", "date", "x"), Act("confirm", "time", "y")),
]


def priming(rescorer, acts, most_words=90):
    phrases = rescorer.phrases(acts)
    totals = accumulate(len(phrase.split()) for phrase in phrases)
    return [phrase for phrase, total in zip(phrases, totals, strict=True) if total <= most_words]


@pytest.mark.parametrize("acts", CONTEXTS)
def test_every_context_holds_every_word_worth_hearing(flights, acts):
    phrases = flights.phrases(acts)
    wanted = {"operator", "repeat", "yes", "no", "baggage", "i'd", "don't", "o'clock"}
    for slot in flights.domain.slots.values():
        wanted.update(word for entry in slot.type.vocabulary() for word in spoken(entry))
    held = {word for phrase in phrases for word in (*spoken(phrase), *words(phrase))}
    assert wanted <= held
    assert len(phrases) <= 2000


def test_a_question_is_primed_with_its_values_in_sentences(flights):
    text = ". ".join(priming(flights, (Act("request", "origin"),)))
    assert all(city in text for city in flights.domain.slots["origin"].type.values)
    assert "from" in text


@pytest.mark.parametrize("acts", [(Act("confirm"),), (Act("confirm", "date", "x"),), CONTEXTS[-1]])
def test_a_confirmation_is_primed_with_yes_and_no_in_turn(flights, acts):
    assert flights.phrases(acts)[:2] == ("yes", "no")


def test_the_opening_is_primed_with_the_domains_own_requests(flights):
    assert {"flight", "from", "to"} <= set(words(" ".join(priming(flights, CONTEXTS[1]))))


def test_callers_wordings_are_used_but_not_their_numbers(fitted):
    assert any(phrase.startswith("I'm going to ") for phrase in priming(fitted, ASK_CITY))
    assert any(phrase.startswith("my code is ") for phrase in priming(fitted, ASK_CODE))
    assert "my code is four seven one" not in fitted.phrases(ASK_CODE)


def test_a_question_for_digits_shows_each_digit_alone(fitted):
    alone = [phrase for phrase in fitted.phrases(ASK_CODE) if " " not in phrase]
    assert set(words("0 1 2 3 4 5 6 7 8 9")) <= set(alone[:12])


def test_a_question_for_digits_opens_with_many_different_ones_and_rules_none_out():
    domain = small_domain()
    phrases = priming(fit_rescorer(domain, [], example_calls(domain)), ASK_CODE)
    assert len(set(words(phrases[0]))) >= 6
    assert not {"not", "cant", "cannot", "except", "tied"} & set(words(" ".join(phrases)))


def test_training_twice_gives_the_same_phrases(fitted):
    again = fit_rescorer(small_domain(), recorded_calls(60), [], frozenset({"fitted-weights"}))
    assert again.phrases(ASK_CITY) == fitted.phrases(ASK_CITY)


def test_thousands_of_values_all_fit():
    towns = ["".join(parts) for parts in product("bdfgklm", "aeiou", "nprst", "aeiou", "lmnr")]
    phrases = fit_rescorer(small_domain(towns), [], []).phrases(ASK_CODE)
    assert len(phrases) <= 2000
    assert set(towns) <= set(words(" ".join(phrases)))
