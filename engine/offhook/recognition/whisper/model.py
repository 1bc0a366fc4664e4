"""One size of Whisper hears one stretch of speech."""

from dataclasses import dataclass, field
from functools import lru_cache, partial
from math import ceil
from pathlib import Path

import numpy as np

from offhook.acts import Expectation, Hypothesis, NBest, has
from offhook.languages import language_for
from offhook.recognition.lists import merged, no_for_its_likenesses, verified
from offhook.recognition.whisper.context import Context
from offhook.recognition.whisper.decoding import UNPRIMED, Decoding, Primer
from offhook.recognition.whisper.likelihood import is_speech, misfit
from offhook.recognition.whisper.network import Effort, Memory, Network
from offhook.recognition.whisper.priming import priming
from offhook.recognition.whisper.search import Beam, Lean, Limits, search, unbent
from offhook.recognition.whisper.stretches import Stretch
from offhook.recognition.whisper.vocabulary import Tokens, Vocabulary
from offhook.sound.samples import RATE

_BEAM, _CROWDED_BEAM = Beam(4, 5.0), Beam(3, 4.0)
# Silence that is encoded after the speech. With less, a few words are often heard twice.
_MARGIN_S, _SENTENCE_MARGIN_S = 2.0, 1.0
_SENTENCE_S = 3.0
# Faster than anyone speaks: a hypothesis that reaches this many tokens is a loop.
_TOKENS_A_SECOND = 10
_SPARE_TOKENS = 6
_MOST_TOKENS = 224
_KEPT_CONTEXTS, _KEPT_PRIMERS = 8, 4


@dataclass
class Notes:
    """What a hearing leaves for a later one of the same turn, which is then much quicker."""

    draft: NBest = ()
    primer: Primer = field(default=UNPRIMED)


class Model:
    def __init__(self, folder: Path) -> None:
        """`folder` is made by `conversion.convert`."""
        self._network, self._vocabulary = Network(folder), Vocabulary(folder)
        self._context = lru_cache(_KEPT_CONTEXTS)(partial(Context, self._vocabulary))
        self._stock_primer = lru_cache(_KEPT_PRIMERS)(self._read_in_silence)

    def hear(
        self, stretch: Stretch, expectation: Expectation, notes: Notes, effort: Effort
    ) -> NBest:
        is_sentence = stretch.span_s >= _SENTENCE_S and not expectation.dictation
        margin_s = _SENTENCE_MARGIN_S if is_sentence else _MARGIN_S
        sound = self._network.encode(stretch.samples, margin_s, effort)
        language, phrases = language_for(expectation.language), expectation.phrases

        def decode(primer: Primer, lean: Lean) -> NBest:
            decoding = Decoding(self._network, self._vocabulary, sound, primer, effort)
            decoding.read(tuple(self._vocabulary.tokens(f" {h.text}")) for h in draft)
            return self._search(decoding, stretch, expectation, lean)

        tokens = priming(
            phrases,
            self._vocabulary.tokens,
            one_word=stretch.is_one_word,
            dictation=expectation.dictation,
        )
        if (
            before := (self._vocabulary.previous, *tokens) if tokens else ()
        ) != notes.primer.tokens:
            # Read beside the sound itself, it is a little more help.
            stock = self._stock_primer(before) if expectation.crowded else None
            notes.primer = stock or self._read(before, sound, effort)
        # No yes may owe anything to an earlier guess.
        draft = () if expectation.commits else notes.draft[: _BEAM.width]
        # A name is seldom one of the examples.
        lean = unbent if expectation.names else self._context(phrases, expectation.dictation).lean
        nbest = notes.draft = decode(notes.primer, lean)
        if has(expectation.acts, "confirm", "reqmore"):
            nbest = no_for_its_likenesses(nbest, language)
        if not (nbest and expectation.commits):
            return nbest
        if language.words(nbest[0].text) == (language.assent.noes[0],):
            # What cannot be a yes needs no second hearing.
            return nbest[:1]
        return verified(nbest, decode(UNPRIMED, unbent) if phrases else nbest, language, phrases)

    def _read(self, tokens: Tokens, sound: Memory, effort: Effort) -> Primer:
        if not tokens:
            return UNPRIMED
        sees = np.tri(len(tokens), dtype=bool)
        return Primer(tokens, self._network.decode(tokens, sees, [], sound, effort)[1])

    def _read_in_silence(self, tokens: Tokens) -> Primer:
        silence = self._network.encode(np.zeros(RATE // 2, np.float32), _MARGIN_S, Effort())
        return self._read(tokens, silence, Effort())

    def _search(
        self, decoding: Decoding, stretch: Stretch, expectation: Expectation, lean: Lean
    ) -> NBest:
        def text(tokens: Tokens) -> str:
            return self._vocabulary.text(tokens).strip()

        most = min(ceil(_TOKENS_A_SECOND * stretch.span_s) + _SPARE_TOKENS, _MOST_TOKENS)
        limits = Limits(self._vocabulary.end, most, lambda tokens: misfit(text(tokens), stretch))
        hurried = expectation.crowded and not stretch.is_one_word
        paths = search(decoding, _CROWDED_BEAM if hurried else _BEAM, limits, lean)
        language = language_for(expectation.language)
        fits = merged((Hypothesis(text(path.tokens), path.fit) for path in paths), language)
        if not (fits and is_speech(fits[0], stretch, decoding.no_speech)):
            return ()
        return merged((Hypothesis(text(path.tokens), path.score) for path in paths), language)
