"""What a corpus teaches. The language is one without shared phrases, so nothing else can have."""

from itertools import permutations
from random import Random

import pytest

from offhook.acts import Act, Hypothesis
from offhook.domain.loading import load_domain
from offhook.errors import OffhookError
from offhook.learning.training import train
from offhook.learning.understanding import self_training
from offhook.learning.understanding.trainer import Trainer
from offhook.records.corpus import CorpusCall, CorpusTurn, Label, Recorded, SystemTurn
from offhook.trained import Trained
from offhook.understanding.parser import END, ROOT
from offhook.understanding.sites import SiteFinder
from tests.support.understanding import NOW, acts, read

TOWNS = ["Bergen", "Oslo", "Tromso", "Narvik"]
DOMAIN = f"""
language: nb
types: {{town: [{", ".join(TOWNS)}, Stavanger, Kirkenes]}}
slots: {{start.town: {{type: town}}, goal.town: {{type: town}}}}
phrases: {{affirm: [ja, ja takk], negate: nei}}
"""


@pytest.fixture(scope="module")
def domain(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ferry")
    (folder / "domain.yaml").write_text(DOMAIN)
    return load_domain(folder)


def call(text, meant=None, nbest=None, prompt="hello", **label):
    heard = Recorded(nbest=nbest) if nbest else Recorded(text=text)
    labelled = Label() if meant is None else Label(text=text, acts=acts(meant), **label)
    turn = CorpusTurn(system=SystemTurn(acts=acts(prompt)), heard=heard, label=labelled)
    return CorpusCall(id=text, turns=(turn,))


def trips(**label):
    """The labels are always in one order, and the words are not."""
    for start, goal in permutations(TOWNS, 2):
        for route in (f"fra {start} til {goal}", f"til {goal} fra {start}"):
            for text in (f"jeg vil {route}", f"en tur {route} takk"):
                yield call(text, f"start.town={start}, goal.town={goal}", **label)


@pytest.mark.parametrize("without", [(), ("discriminative",), ("parser", "intention-hmms")])
def test_roles_are_learned_from_unaligned_labels_for_values_never_seen(domain, without):
    interpreter = train(domain, list(trips()), frozenset(without)).interpreter
    best = read(interpreter, "hello", "jeg vil til Kirkenes fra Stavanger")[0]
    assert best.acts == acts("goal.town=Kirkenes, start.town=Stavanger")


def test_the_parser_pops_then_pushes_one_and_learns_each_concepts_words(domain):
    parser = Trainer(domain, frozenset()).understander(list(trips())).models.parser
    stacks = list(map(tuple, parser.stacks))
    assert ("goal", "town") in stacks
    for before, row in zip(stacks, parser.transitions, strict=True):
        assert row.sum() == pytest.approx(1)
        for after in (stack for stack, p in zip(stacks, row, strict=True) if p):
            assert after != ROOT
            assert after == END or after[:-1] == before[: len(after) - 1]
    til = parser.emit[parser.tokens.index("til")]
    assert stacks[til.argmax()][0] == "goal"
    sentence = SiteFinder(domain, ["til"], sounds_like=False).read("til Oslo", NOW)
    assert parser.posteriors(sentence)[0]["inform", "goal.town"] > 0.75


def test_a_language_without_shared_phrases_uses_only_its_own(domain):
    interpreter = train(domain).interpreter
    meant = [read(interpreter, "confirm", text)[0].acts for text in ("ja", "nei", "yes")]
    assert meant == [acts("affirm"), acts("negate"), ()]


def test_values_synonyms_and_intents_are_learned_and_saved(domain, tmp_path):
    corpus = [*trips(intent="travel"), call("til Bodo", "goal.town=Bodo")]
    corpus += [
        call(f"{cue} hovedstaden", f"{s}.town=Oslo")
        for cue, s in (("til", "goal"), ("fra", "start"))
    ]
    corpus += [call(f"hva koster {what}", "", intent="price") for what in ("det", "den", "alt")]
    train(domain, corpus).save(tmp_path)
    interpreter = Trained.load(tmp_path).interpreter
    best = read(interpreter, "hello", "jeg vil fra Bodo til hovedstaden")[0]
    assert (best.acts, best.intent) == (acts("start.town=Bodo, goal.town=Oslo"), "travel")
    assert read(interpreter, "hello", "hva koster turen")[0].intent == "price"


def test_a_label_of_only_informs_says_nothing_against_a_yes(domain):
    def yes_after(**label):
        corpus = [call("ja", "", prompt="confirm", **label)] * 60
        return read(train(domain, corpus).interpreter, "confirm", "ja")[0].acts

    assert yes_after(only="inform") == acts("affirm")
    assert yes_after() == ()


def test_a_label_for_an_unknown_slot_is_refused(domain):
    with pytest.raises(OffhookError, match="call til Oslo: a label names the slot 'gaol'"):
        train(domain, [call("til Oslo", "gaol=Oslo")])


def test_the_weigher_learns_a_recognisers_habit_but_never_guesses_a_commit(domain):
    random = Random(0)

    def heard(*texts):
        return tuple(Hypothesis(text, -rank - random.random()) for rank, text in enumerate(texts))

    corpus = [
        call("Narvik", "goal.town=Narvik", heard("Oslo", "Narvik"), "request:goal.town")
        for _ in range(90)
    ]
    corpus += [
        call("Bergen", "goal.town=Bergen", heard("Bergen", "Tromso"), "request:goal.town")
        for _ in range(90)
    ]
    corpus += [call("ja", "affirm", heard("hm", "mm"), "read_back=request") for _ in range(90)]
    interpreter = train(domain, corpus, frozenset(["rescoring"])).interpreter
    best = read(interpreter, "request:goal.town", *heard("Oslo", "Narvik"))[0]
    assert best.acts == acts("goal.town=Narvik")
    assert best.probability > 0.8
    assert Act("affirm") not in read(interpreter, "read_back=request", *heard("hm", "mm"))[0].acts


@pytest.mark.parametrize("off", self_training.METHODS)
def test_either_self_training_method_labels_what_is_like_the_labelled(domain, off):
    corpus = [*trips(), call("jeg vil gjerne fra Kirkenes til Stavanger"), call("ja")]
    (guessed,) = self_training.guess_labels(Trainer(domain, frozenset([off])), corpus)
    label = guessed.turns[0].label
    assert (label.acts, label.only) == (acts("start.town=Kirkenes, goal.town=Stavanger"), "inform")
    assert (
        self_training.guess_labels(Trainer(domain, frozenset(self_training.METHODS)), corpus) == []
    )
