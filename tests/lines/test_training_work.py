"""Training fits nothing twice, and leaves the process as it found it."""

import gc

import pytest

from offhook.domain.loading import load_domain
from offhook.learning.training import train
from offhook.learning.understanding import trainer
from offhook.records.corpus import CorpusCall
from tests.support.domains import written

DOMAIN = "language: nb\nslots: {town: {values: [Oslo, Bergen]}}\nphrases: {affirm: ja}\n"


@pytest.fixture
def domain(tmp_path):
    return load_domain(written(tmp_path, DOMAIN))


@pytest.mark.parametrize(("unlabelled", "fits"), [("ja", 1), ("Oslo", 2)])
def test_it_is_fitted_again_only_for_a_guessed_label(domain, monkeypatch, unlabelled, fits):
    fitted, fit = [], trainer.fit_models
    monkeypatch.setattr(trainer, "fit_models", lambda *given: fitted.append(given) or fit(*given))
    turn = {"system": {"acts": [{"act": "request", "slot": "town"}]}, "heard": {"text": unlabelled}}
    train(domain, [CorpusCall(id="1", turns=[turn])])
    assert len(fitted) == fits


def test_garbage_is_collected_as_usual_afterwards(domain):
    usual = gc.get_threshold()
    train(domain)
    assert gc.get_threshold() == usual
