"""A language is a folder of code and a folder of phrases, chosen by the domain's tag."""

import sys
from datetime import datetime
from random import Random
from types import SimpleNamespace

import pytest

from offhook import languages
from offhook.acts import Act, Hypothesis, Move, Reading
from offhook.conversation.conversation import Conversation
from offhook.dialogue.belief.tracker import Tracker
from offhook.domain import shared
from offhook.domain.loading import load_domain
from offhook.domain.verbatim.notes import clean_note
from offhook.generation.wording import Wording
from offhook.languages import language_for
from offhook.trained import Trained
from offhook.understanding.spotting.amendments import Amendments

NOW = datetime(2030, 3, 4, 9)
SLOTS = """slots:
  day: {type: date}
  born: {type: date}
  guests: {type: number}
  fruit: {values: [pomo, piro]}
"""
TOY_CODE = """
from dataclasses import replace

from offhook.languages.en import AMERICAN
from offhook.languages.value_type import Match, ValueType

NUMBERS = ("nul", "unu", "du", "tri")


class Number(ValueType):
    name = "number"

    def words(self, text):
        return tuple(text.lower().replace("-", "").split())

    def find(self, words, now):
        return [Match(n, n + 1, str(NUMBERS.index(w))) for n, w in enumerate(words) if w in NUMBERS]

    def sample(self, random, now):
        return "du", "2"

    def vocabulary(self):
        return frozenset(NUMBERS)

    def say(self, value, now):
        return NUMBERS[int(value)]


TOY = replace(
    AMERICAN,
    code="toy",
    words=Number().words,
    inflections=lambda word: (f"{word}j",),
    figures=replace(
        AMERICAN.figures,
        number_words=frozenset(NUMBERS),
        read=lambda text: "".join(str(NUMBERS.index(word)) for word in text.split()),
    ),
    value_types={**AMERICAN.value_types, "number": lambda limits: Number()},
    listed=lambda things, conjunction: f" {conjunction} ".join(things),
)
REGIONS = {"": TOY}
"""
TOY_WORDING = """
confirm: "Cxu {values}?"
which_slot: "{slots}?"
labelled: "{value} {slot}"
or: aux
"""


def speaking(folder, tag):
    (folder / "domain.yaml").write_text(f"language: {tag}\n{SLOTS}")
    return load_domain(folder)


def found(domain, text):
    mentions = domain.lexicon.mentions(domain.language.words(text), NOW)
    return {slot: m.value for m in reversed(mentions) for slot in m.slots}


def said(domain, wording, **facts):
    part = Wording(domain).part(Move(wording, facts=facts), Random(0), NOW)
    return part.text, part.spoken


@pytest.fixture
def toy(tmp_path, monkeypatch):
    for file, text in (("code/toy/__init__.py", TOY_CODE), ("said/toy/wording.yaml", TOY_WORDING)):
        (tmp_path / file).parent.mkdir(parents=True)
        (tmp_path / file).write_text(text)
    monkeypatch.setattr(languages, "__path__", [*languages.__path__, str(tmp_path / "code")])
    monkeypatch.setattr(shared, "SHARED", tmp_path / "said")
    yield speaking(tmp_path, "toy-ZZ")
    del sys.modules["offhook.languages.toy"]


def test_a_new_language_is_heard_and_spoken_with_no_change_to_the_engine(toy):
    assert found(toy, "T-ri pomoj") == {"guests": "3", "fruit": "pomo"}
    assert found(toy, "three pomos").get("guests") is None
    assert clean_note("kodo unu du tri", toy, NOW) == "kodo ..."
    assert said(toy, "confirm", guests="2") == ("Cxu 2 guests?", "Cxu du guests?")
    assert said(toy, "which_slot", day="", guests="", fruit="")[0] == "Day aux guests aux fruit?"


def test_the_recogniser_is_told_the_language(tmp_path):
    domain, interpreter = (
        speaking(tmp_path, "en-GB"),
        SimpleNamespace(start=tuple, phrases=lambda acts: ()),
    )
    greeting = Conversation(Trained(domain, interpreter, Tracker(domain))).start(NOW, 0, None)
    assert language_for(greeting.reply.expectation.language) is domain.language


@pytest.mark.parametrize("tag", ["en-US", "en-AU", "EN", "en_Latn_US"])
def test_a_region_without_ways_of_its_own_has_those_of_its_language(tag):
    assert language_for(tag) is language_for("en")


@pytest.mark.parametrize("tag", ["nb", "nb-GB", "grammar", "../en", "''"])
def test_a_language_without_a_folder_has_english_values_and_wording_but_no_phrases(tmp_path, tag):
    domain, english = speaking(tmp_path, tag), speaking(tmp_path, "en")
    assert found(domain, "5/2/65") == found(english, "5/2/65")
    assert said(domain, "confirm", guests="2") == said(english, "confirm", guests="2")
    turn = None, (Hypothesis("cancel my booking"),), (Reading((Act("negate"),), 1.0),), NOW
    assert Amendments(english).read(*turn)[1].verb == "cancel"
    assert Amendments(domain).read(*turn)[1] is None


@pytest.mark.parametrize(
    ("text", "american", "british"),
    [
        ("5/2/65", "1965-05-02", "1965-02-05"),
        ("oh five oh two nineteen sixty five", "1965-05-02", "1965-02-05"),
        ("13/2/65", "1965-02-13", "1965-02-13"),
        ("2/13/65", "1965-02-13", "1965-02-13"),
        ("May 2nd 1965", "1965-05-02", "1965-05-02"),
        ("1965-05-02", "1965-05-02", "1965-05-02"),
    ],
)
def test_britain_reads_an_ambiguous_date_day_first(tmp_path, text, american, british):
    for tag, value in (("en-US", american), ("en-GB", british)):
        dates = found(speaking(tmp_path, tag), text)
        assert dates["day"] == dates["born"] == value


@pytest.mark.parametrize(
    ("value", "written", "spoken"),
    [
        ("2030-03-08", "Friday, 8 March", "Friday, the eighth of March"),
        ("1965-02-05", "5 February 1965", "the fifth of February, nineteen sixty five"),
        ("2030-02-30", "30 February", "the thirtieth of February"),
    ],
)
def test_britain_writes_and_says_a_date_day_first(tmp_path, value, written, spoken):
    date = speaking(tmp_path, "en-GB").types["day"]
    assert (date.write(value, NOW), date.say(value, NOW)) == (written, spoken)


def test_a_keyed_date_is_day_first_in_britain(tmp_path):
    assert speaking(tmp_path, "en-GB").types["born"].from_keys("05021965", NOW) == "1965-02-05"
