import pytest

from offhook.acts import Hypothesis
from offhook.domain.item_phrases import item_phrases
from offhook.domain.loading import load_domain
from offhook.domain.phrases import load_phrases
from offhook.errors import OffhookError
from offhook.understanding.spotting.emergency import Emergencies
from offhook.understanding.spotting.restrictions import Restrictions
from offhook_server.lines.cache import find_domain
from tests.support.acted import NOW
from tests.support.domains import flights, written
from tests.support.english import ENGLISH

CLINIC = Emergencies(load_domain(find_domain("clinic")))


@pytest.mark.parametrize(
    ("text", "fires"),
    [
        ("This is an EMERGENCY!", True),
        ("there's a bad pain right in the middle of my chest", True),
        ("we just used the epipen", True),
        ("the baby got hold of her dad's heart tablets", True),
        ("his tongue has puffed right up", True),
        ("it's not an emergency", False),
        ("I don't think it's an emergency, but she can't breathe", True),
        ("no chest pain, only a cough", False),
        ("", False),
    ],
)
def test_signs_count_unless_they_are_denied(text, fires):
    assert CLINIC.is_in((Hypothesis(text),)) == fires


def test_the_phrases_for_a_grammar_are_plain_words():
    said = {word for phrase in CLINIC.phrases for word in phrase.split()}
    assert {"can't", "breathe", "bleach", "epipen"} <= said
    assert all(word.replace("'", "").isalpha() for word in said)


def test_a_line_without_an_emergency_number_does_not_go_by_the_word():
    airline = Emergencies(flights())
    assert not airline.is_in((Hypothesis("this is an emergency"),))
    assert "emergency" not in " ".join(airline.phrases)


@pytest.mark.parametrize(
    "text",
    [
        "He's having a heart attack like he did last year",
        "she collapsed and isn't breathing, same as last month",
        "he had a stroke last year and it's happening again",
        "he had a heart attack two years ago and he's gone all clammy",
        "it looks like when he had a seizure last year",
        "I need an appointment, it's a stroke, his first was years ago",
        "No, chest pain",
        "no, emergency!",
        "I haven't had chest pain this bad before",
        "I had no chest pain until now",
        "it wasn't an emergency but now it is",
        "if this isn't an emergency I don't know what is",
        "he's dying for God's sake",
        "it's an emergency contact a doctor",
        "he isn't responding to my calls, he just lies there",
        "she had a seizure years back and it's back, she needs an appointment",
        "he was seizure free for years, he's been seizure free, but he's in one",
        "he had a stroke in the past hour, can I have an appointment",
        "she collapsed a while back, can I have an appointment",
        "he had a seizure when he was at school",
        "she hasn't fainted before",
        "he hasn't passed out yet",
        "she has slit her wrists",
        "I can't breathe through my nose or my mouth",
        "I can't swallow tablets or even water",
        "I can't get this weight off my chest",
        "the baby ate my seizure tablets",
        "he had a stroke in 2019 and he's unconscious, he's due a review",
    ],
)
def test_nothing_harmless_swallows_a_present_emergency(text):
    assert CLINIC.is_in((Hypothesis(text),))


@pytest.mark.parametrize(
    "text",
    [
        "I had a heart attack five years ago and need my yearly review",
        "my mother needs a follow-up after her stroke last year",
        "I'd like to change my emergency contact",
        "I had a mini stroke back in 2016 and I'm due my bloods",
        "she fainted once as a child and the school wants a form",
        "my heart attack was ten years ago, it's only the annual visit",
        "I was in a car accident some years back and need a report",
        "the paramedics came out last month and said to get a review",
        "when is my appointment at the stroke clinic",
        "do you do emergency contraception",
        "I'm low but I'm not suicidal",
        "I can't breathe through my nose at night",
    ],
)
def test_history_is_no_emergency(text):
    assert not CLINIC.is_in((Hypothesis(text),))


def speaking(folder, language, emergency="{number: 9 9 9}"):
    text = f"language: {language}\nemergency: {emergency}\nslots: {{day: {{type: date}}}}"
    return load_domain(written(folder, text))


@pytest.mark.parametrize("tag", ["en-GB", "en_gb", "EN", "en-Latn-US"])
def test_a_regional_tag_has_all_that_its_language_has(tmp_path, tag):
    domain = speaking(tmp_path, tag)
    assert Emergencies(domain).is_in((Hypothesis("he's not breathing"),))
    assert load_phrases(domain) == load_phrases(speaking(tmp_path, "en"))
    assert item_phrases(domain.language) == item_phrases(ENGLISH)
    assert Restrictions(domain).split("I'm allergic to nuts", NOW)[1].notes


@pytest.mark.parametrize("emergency", ["{number: 112}", "{number: 112, examples: ['?']}"])
def test_an_emergency_that_could_never_be_heard_is_refused(tmp_path, emergency):
    with pytest.raises(OffhookError, match="`de` has no shared phrases"):
        speaking(tmp_path, "de", emergency)


def test_another_language_listens_for_its_own_examples(tmp_path):
    domain = speaking(tmp_path, "de", "{number: 112, examples: [atmet nicht]}")
    assert Emergencies(domain).is_in((Hypothesis("Er atmet gar nicht"),))
