"""Learning how the recogniser spells rare values."""

import json

import pytest

from benchmarks.server import serving
from offhook.domain.loading import load_domain
from offhook.learning import spellings as learning
from offhook.learning.simulation.simulator import NOW
from offhook.learning.spellings import rare_values, safe_spellings, still_free
from offhook.trained import Spellings, Trained, load_spellings, save_spellings
from offhook_server.lines import spellings
from offhook_server.lines.adoption import packed, serving_model, source_digest
from offhook_server.lines.cache import open_with_folder
from offhook_server.speech.engines import fetch_recogniser, fetch_voice
from offhook_server.speech.settings import SpeechSettings
from offhook_server.store.records import Records
from tests.support.domains import written
from tests.support.server import calling, eventually, offhook_here

BAKERY = """
slots:
  bake:
    values:
      croissant: [kipferl]
      almond croissant: []
      Raita (small): []
      Chicken Bhuna: []
      brioche: []
      toast: []
"""
FAMILIAR = {"almond", "chicken", "toast", "small", "cross", "raider", "radar", "tuna", "lamb"}


@pytest.fixture(scope="module")
def bakery(tmp_path_factory):
    return load_domain(written(tmp_path_factory.mktemp("spellings") / "bakery", BAKERY))


def values_in(domain, text):
    return {each.value for each in domain.lexicon.mentions(domain.language.words(text), NOW)}


def test_only_rare_values_are_said_and_without_their_brackets(bakery):
    rare = rare_values(bakery, FAMILIAR)
    assert "toast" not in rare and rare["Raita (small)"] == "Raita" and len(rare) == 5


def test_of_a_long_list_the_longest_words_are_taken(bakery, monkeypatch):
    monkeypatch.setattr(learning, "MOST_VALUES", 2)
    assert set(rare_values(bakery, FAMILIAR)) == {"croissant", "almond croissant"}


def test_a_strange_spelling_is_found_but_never_taught_to_the_recogniser(bakery):
    safe = safe_spellings(bakery, {"croissant": ["Zwasquim", "quadsome", "quadsome"]}, FAMILIAR)
    assert safe.of_values == {"croissant": ["quadsome", "zwasquim"]}
    assert not values_in(bakery, "one zwasquim please")
    taught = safe.added_to(bakery)
    assert values_in(taught, "one zwasquim please") == {"croissant"}
    assert taught.types["bake"].synonyms == bakery.types["bake"].synonyms


@pytest.mark.parametrize(
    "spelling",
    [
        *("cross", "crosses", "crossed", "none", "yes", "forty", "4", "course of", "", "croissant"),
        *(
            "brioche",
            "breeosh",
            "kipferl",
            "zwasquim toast",
            "no zwasquim",
            "two zwasquim",
            "the zwasquim",
        ),
    ],
)
def test_what_may_mean_something_else_is_refused(bakery, spelling):
    assert safe_spellings(bakery, {"croissant": [spelling]}, FAMILIAR) == Spellings()


@pytest.mark.parametrize(
    ("spelling", "strange", "everyday"),
    [
        ("raydarr", "raydahr", "radar"),
        ("quartardo", "kwartardo", "quarter to"),
        ("quarterto", "quartertoh", "quarter to"),
    ],
)
def test_only_strange_words_are_taken_for_a_spelling(bakery, spelling, strange, everyday):
    safe = safe_spellings(bakery, {"brioche": [spelling]}, FAMILIAR)
    assert not values_in(safe.added_to(bakery), everyday)
    assert values_in(safe.added_to(bakery), strange) == {"brioche"}


def test_many_spellings_leave_part_of_a_name_its_meaning(bakery):
    heard = {"Chicken Bhuna": [f"chicken {w}" for w in ("buna", "boona", "boonah", "bunar")]}
    taught = safe_spellings(bakery, heard, FAMILIAR).added_to(bakery)
    assert len(taught.spec.misheard["Chicken Bhuna"]) == 4
    assert values_in(taught, "chicken") == values_in(bakery, "chicken") == {"Chicken Bhuna"}
    assert [each.value for each in taught.types["bake"].find(("chicken",), NOW)] == [
        "Chicken Bhuna"
    ]


def test_a_spelling_of_two_values_is_kept_for_neither(bakery):
    heard = {"croissant": ["quadsome", "zwasquim"], "brioche": ["quad some"]}
    assert safe_spellings(bakery, heard, FAMILIAR).of_values == {"croissant": ["zwasquim"]}


def test_a_synonym_that_was_added_later_wins(bakery):
    assert still_free(bakery, {"brioche": ["kipferl", "breeosh"]}) == {"brioche": ["breeosh"]}


@pytest.fixture
def trained(tmp_path):
    """A language without shared phrases trains in a moment."""
    source = written(tmp_path / "bakery", f"language: eo{BAKERY}")
    offhook_here(tmp_path, "train", source, "--without=policy", "--out", tmp_path / "out")
    return tmp_path / "out"


def test_a_trained_folder_uses_its_spellings_and_opens_without_them(trained):
    assert not values_in(Trained.load(trained).domain, "zwasquim")
    save_spellings(trained, Spellings(of_values={"croissant": ["zwasquim"]}))
    assert values_in(Trained.load(trained).domain, "zwasquim") == {"croissant"}
    (trained / "spellings.json").write_text('{"of_values": 1')
    assert not values_in(Trained.load(trained).domain, "zwasquim")


def test_an_adopted_model_has_the_spellings_of_its_domain(tmp_path, monkeypatch):
    monkeypatch.setenv("OFFHOOK_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("OFFHOOK_DATA_DIR", str(tmp_path))
    source = str(written(tmp_path / "bakery", f"language: eo{BAKERY}"))
    own, folder = open_with_folder(source)
    with Records(None) as records:
        records.adoptions.adopt("bakery", source_digest(own.domain), packed(folder), None)
        save_spellings(folder, Spellings(of_values={"croissant": ["zwasquim"]}))
        served = serving_model(source, records.adoptions)
    assert served.adoption and values_in(served.trained.domain, "zwasquim") == {"croissant"}


def test_no_model_is_fetched_for_them(bakery, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("OFFHOOK_CACHE_DIR", str(tmp_path / "cache"))
    spellings.add_spellings(bakery, tmp_path, SpeechSettings())
    assert "speech models are not here" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


@pytest.fixture
def speech():
    settings = SpeechSettings(larger_whisper=None)
    fetch_recogniser(settings), fetch_voice(settings)
    return settings


@pytest.mark.slow
def test_a_voice_that_fails_leaves_the_line_as_it_was(speech, tmp_path, capsys):
    folder = written(tmp_path / "bakery", BAKERY)
    for name in ("broken.onnx", "broken.onnx.json"):
        (tmp_path / name).write_text("nothing")
    broken = SpeechSettings(voice=str(tmp_path / "broken.onnx"))
    spellings.add_spellings(load_domain(folder), folder, broken)
    assert "Learned no spellings" in capsys.readouterr().err
    assert load_spellings(folder) == Spellings()


@pytest.mark.slow
def test_an_edit_has_only_its_new_values_said(speech, tmp_path, monkeypatch):
    monkeypatch.setattr(spellings, "cache_dir", lambda: tmp_path)

    def learn(values):
        folder = written(tmp_path / "line", f"slots: {{dish: {{values: [{values}]}}}}")
        spellings.learn_spellings(load_domain(folder), speech)
        return {file: file.stat().st_mtime_ns for file in (tmp_path / "spellings").iterdir()}

    first = learn("peshwari naan, toast")
    second = learn("peshwari naan, toast, jalfrezi")
    assert len(first) == 1 and len(second) == 2 and first.items() <= second.items()
    assert any(json.loads(file.read_bytes()) for file in second)


@pytest.mark.slow
def test_a_server_learns_them_in_the_background(speech, tmp_path):
    menu = "slots: {dish: {values: [jalfrezi, rogan josh, peshwari naan, macchiato]}}"
    folder = written(tmp_path / "spelled", menu)
    _, cached = open_with_folder(str(folder))
    # The cache outlasts a run of the tests.
    save_spellings(cached, Spellings())
    with serving(tmp_path / "data", folder, "--policy", "learned") as server:
        eventually(lambda: "spellings of its rare values are learned" in server.log, 100)
        value, (spelling, *_) = load_spellings(cached).of_values.popitem()
        with calling(server, "domain=spelled") as caller:
            caller.until("reply")
            caller.send("text", text=spelling)
            assert value in [act["value"] for act in caller.until("heard")["acts"]]
    assert "Traceback" not in server.log
