"""Fits the head that tells a go-ahead from its look-alikes. It reads the adapter's states."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy.sparse import csr_matrix, hstack
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from offhook.languages.language import Language
from offhook.understanding.reader.consent import Consent, direction, phrases_in
from offhook.understanding.reader.model import Reader
from offhook.understanding.reader.tokens import HeardWord, punctuation_of

# Chosen by leaving out each of the sentences' four writers in turn.
_STATE_SCALE, _PHRASE_SCALE = 3.0, 0.4
_PLACES = 3


def train_consent(reader: Reader, language: Language, sentences: Path) -> Consent:
    heard, agrees = [], []
    for name in ("go_ahead", "not_yet"):
        for text in (sentences / f"{name}.txt").read_text().splitlines():
            said = list(_heard(text, language))
            # Some recognisers write no punctuation.
            heard += [said, [HeardWord(word.spelling) for word in said]]
            agrees += [name == "go_ahead"] * 2
    states = np.array([direction(*reader.marks("check", [said])) for said in heard])
    counter = CountVectorizer(analyzer=phrases_in, min_df=4)
    phrases = counter.fit_transform([tuple(word.spelling for word in said) for said in heard])
    features = hstack([csr_matrix(states * _STATE_SCALE), phrases * _PHRASE_SCALE])
    # Each sentence is there twice.
    model = LogisticRegression(C=0.5, max_iter=500).fit(features, agrees)
    of_state, of_phrases = np.split(model.coef_[0], [states.shape[1]])
    weights = (of_phrases * _PHRASE_SCALE).round(_PLACES).tolist()
    return Consent(
        round(float(model.intercept_[0]), _PLACES),
        (of_state * _STATE_SCALE).round(_PLACES).tolist(),
        dict(zip(counter.get_feature_names_out(), weights, strict=True)),
    )


def _heard(text: str, language: Language) -> Iterator[HeardWord]:
    for chunk in text.split():
        if words := language.words(chunk):
            yield from map(HeardWord, words[:-1])
            yield HeardWord(words[-1], punctuation_of(chunk))
