"""The real reader on the bundled lines. The sentences are model-written, and none is trained on."""

import re
import shutil
from dataclasses import replace

import pytest

from offhook.acts import Act
from offhook.domain.loading import load_domain
from offhook.domain.shared import SHARED
from offhook.errors import OffhookError
from offhook.languages import language_for
from offhook.learning.reader.sentences import read_sentences
from offhook.learning.reader.variation import Varier
from offhook.learning.training import train
from offhook.records.corpus import CorpusCall
from offhook.trained import Trained
from offhook.understanding.reader.tokens import HeardWord
from offhook_server.lines.cache import open_domain, open_with_folder
from offhook_server.lines.readers import reader_for
from tests.support.domains import written
from tests.support.typed import TypedCall
from tests.support.understanding import read

SENTENCES = SHARED / "en" / "reader" / "sentences"
FRIDAY = "2030-03-08"
TABLE = "a table for two at the Copper Pot tomorrow at 8 pm"
FIRST_DAY = """
slots:
  day: {type: date, when: future}
  people: {type: number, min: 1, max: 12}
  name: {type: name}
"""


def reader():
    return reader_for(language_for("en"))


@pytest.mark.parametrize(
    "text",
    ["not Friday", "I can't do Friday", "Friday doesn't work", "I'm busy Friday", "Friday's out"],
)
def test_a_day_that_is_refused_is_not_booked(text):
    call = TypedCall("flights", "a flight from Boston to Denver", text)
    assert call.believed[0].get("date") != FRIDAY and call.asked == "date"


@pytest.mark.parametrize(
    "text", ["why not Friday", "I wouldn't mind Friday", "Friday's no problem"]
)
def test_a_negative_word_alone_refuses_nothing(text):
    assert (
        TypedCall("flights", "a flight from Boston to Denver", text).believed[0]["date"] == FRIDAY
    )


def test_the_wanted_value_is_kept_beside_a_refused_one():
    call = TypedCall("restaurants", "we had Italian yesterday, so let's do Thai")
    assert call.believed[0] == {"food": "Thai"}


def test_words_that_make_a_value_another_one_are_asked_about():
    call = TypedCall("flights", "a flight from Boston to Denver", "two days short of Friday")
    assert "date" not in call.believed[0] and "more exact" in call.text


def test_a_number_that_counts_nobody_is_left_alone():
    call = TypedCall("flights", "I have a meeting at two so I need to fly to Seattle")
    assert call.believed[0] == {"destination": "Seattle", "time": "~by 14:00, arriving"}


@pytest.mark.parametrize("name", ["Sunday Okoro", "April May"])
def test_a_name_may_sound_like_a_day(name):
    call = TypedCall("restaurants", TABLE, name)
    assert (call.believed[0]["name"], call.believed[0]["date"]) == (name, "2030-03-05")


def test_a_note_is_the_few_words_that_matter():
    call = TypedCall(
        "restaurants", TABLE, "Okafor", "oh and before I forget, we'll need a high chair"
    )
    assert "high chair" in call.note and "forget" not in call.note


def test_an_emergency_is_flagged_by_its_meaning_and_a_complaint_is_not():
    urgent = "my dad's gone all clammy and there's an ache running down his left arm into his jaw"
    assert TypedCall("clinic", urgent).turn.flag == "emergency"
    assert (
        TypedCall("clinic", "my son's had this rash on his arm for about a week").turn.flag is None
    )
    assert TypedCall("flights", urgent).turn.flag is None


def test_a_cancellation_is_understood_without_the_word():
    booked = TypedCall("restaurants", TABLE, "Okafor", "yes")
    assert "Shall I cancel it?" in booked.say("sorry, we won't be coming after all").text
    # It does not know this idiom, and then the caller must hear that nothing was undone.
    assert re.search(
        "cancel it|stands", booked.say("something's come up, we have to pull out").text
    )


def test_a_year_of_birth_can_be_put_right_alone():
    call = TypedCall(
        "clinic", "a dermatologist on Thursday at ten", "March third nineteen and fifty"
    )
    assert call.believed[0]["born"] == "1950-03-03"
    assert call.say("no, 1951").believed[0]["born"] == "1951-03-03"


@pytest.fixture(scope="module")
def first_day(tmp_path_factory):
    return written(tmp_path_factory.mktemp("desk"), FIRST_DAY)


@pytest.mark.parametrize("text", ["Chloe Smith", "it's Chloe Smith", "Chloe Smith is the name"])
def test_a_name_slot_needs_no_examples(first_day, text):
    best = read(open_domain(str(first_day)).interpreter, "request:name", text)[0]
    assert best.acts == (Act("inform", "name", "Chloe Smith"),)


def test_what_a_line_was_taught_wins(first_day):
    text, taught = "I can't wait until Friday", {"act": "deny", "slot": "day", "value": FRIDAY}
    turn = {"heard": {"text": text}, "label": {"acts": [taught]}}
    turn["system"] = {"acts": [{"act": "request", "slot": "day"}]}
    calls = [CorpusCall(id=str(n), started="2030-03-04T09:00", turns=[turn]) for n in range(3)]
    interpreter = train(load_domain(first_day), calls, reader=reader()).interpreter
    assert read(interpreter, "request:day", text)[0].acts == (Act(**taught),)


def test_a_folder_that_was_trained_without_the_reader_reads_as_it_did(first_day, tmp_path):
    folder = shutil.copytree(open_with_folder(str(first_day))[1], tmp_path / "old")
    for file in folder.glob("heed.*"):
        file.unlink()
    old = Trained.load(folder, reader_for).interpreter
    alone = replace(old, understander=replace(old.understander, reader=None))
    assert read(old, "request:day", "I can't do Friday") == read(
        alone, "request:day", "I can't do Friday"
    )


def test_a_turn_of_any_length_has_marks_for_every_word():
    said = [HeardWord("pneumonoultramicroscopic")] * 150
    empty, long = reader().marks("open", [[], said])
    assert (len(empty.roles), len(long.roles)) == (0, 150)


def test_every_sentence_is_well_formed_and_keeps_its_labels_when_varied():
    turns = list(read_sentences(SENTENCES))
    names = [line.split() for line in (SENTENCES / "names.lst").read_text().splitlines()]
    varier = Varier(turns, names, seed=1)
    assert len(turns) > 8000
    for turn in turns[::7]:
        sample = varier.vary(turn)
        marked = {(each.role, each.stance) for each in turn.stretches if each.role != "none"}
        assert turn.acts <= sample.acts and len(sample.said) == len(sample.labels)
        assert marked <= {label[:2] for label in sample.labels}


def test_a_bad_sentence_is_named_by_its_line(tmp_path):
    (tmp_path / "writer.txt").write_text("# trade: vet\nopen | | on [day: Friday]\n")
    with pytest.raises(OffhookError, match=r"writer\.txt:2"):
        list(read_sentences(tmp_path))


def test_an_allergy_that_points_back_keeps_its_allergen():
    call = TypedCall("cafe", "A muffin. Is there egg in that? My friend swells up if she has any")
    assert "egg" in call.note


def test_a_reference_is_kept_whatever_words_are_around_it():
    call = TypedCall("trains", "the day out's off, can you scrap booking 24260458")
    assert "can't find" in call.text
