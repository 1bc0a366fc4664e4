"""The tree is adopted only where it beats its rivals. The labels here are made up."""

from random import Random

from offhook.learning.certainty import fit_certainty
from offhook.prosody.certainty import Tree
from offhook.prosody.features import NAMES
from offhook.records.corpus import CorpusCall
from tests.support.english import ENGLISH


def calls(level_of, count=30):
    random = Random(1)

    def turn():
        prosody = {name: random.gauss(0, 1) for name in NAMES}
        text = random.choice(["maybe Boston", "Boston"])
        label = {"certainty": level_of(prosody, text, random)}
        return {"heard": {"text": text}, "prosody": prosody, "label": label}

    return [CorpusCall(id=n, turns=[turn() for _ in range(6)]) for n in range(count)]


def by_pitch(prosody, text, random):
    return "uncertain" if prosody["pitch_sd_z"] > 0 else "certain"


def test_a_tree_that_wins_is_kept_and_can_be_loaded(tmp_path):
    trial = fit_certainty(calls(by_pitch), ENGLISH)
    assert trial.accuracy["tree"] > 0.95 > 0.7 > trial.accuracy["words only"]
    trial.tree.save(tmp_path)
    assert Tree.load(tmp_path).certainty(dict.fromkeys(NAMES, 1.0)).uncertain > 0.9


def test_no_tree_where_the_words_tell_more_or_labels_are_few():
    by_words = fit_certainty(
        calls(lambda _, text, __: "uncertain" if "maybe" in text else "certain"), ENGLISH
    )
    assert by_words.tree is None and by_words.accuracy["words only"] == 1
    assert fit_certainty(calls(by_pitch, count=4), ENGLISH).tree is None


def test_a_call_is_never_on_both_sides_of_the_cross_validation():
    """Each call has a voice and a label of its own, which only a leak could connect."""
    random, alike = Random(2), []
    for number in range(24):
        voice, level = (
            {name: random.random() for name in NAMES},
            ("certain", "uncertain")[number % 2],
        )
        turn = {"heard": {"text": "yes"}, "prosody": voice, "label": {"certainty": level}}
        alike.append(CorpusCall(id=number, turns=[turn] * 10))
    assert fit_certainty(alike, ENGLISH).accuracy["tree"] < 0.8
