"""Vosk, decoding as the audio comes: freely, and again under a grammar of likely sentences."""

import json
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import vosk

from offhook.acts import Expectation, Hypothesis, NBest
from offhook.errors import OffhookError
from offhook.languages import language_for
from offhook.languages.language import Language
from offhook.recognition.base import MAX_TURN_SAMPLES
from offhook.recognition.grammar import grammar
from offhook.recognition.lists import MAX_HYPOTHESES, joined, merged, verified, widened
from offhook.sound.samples import RATE, Samples, to_pcm

# Vosk looks for a pause once for each piece that it is given. Pieces of one size make the
# result the same however the audio arrived.
_PIECE_BYTES = 2 * RATE // 10
# Kaldi's levels: -1 keeps warnings, and -2 only errors.
_ERRORS_ONLY = -2


class Vosk:
    name = "vosk"
    gives_partials = True

    def __init__(self, folder: Path) -> None:
        vosk.SetLogLevel(_ERRORS_ONLY)
        try:
            self._model = vosk.Model(str(folder))
        except Exception as error:  # Vosk raises nothing narrower.
            raise OffhookError(f"Vosk cannot load the model in {folder}") from error
        self._grammar = lru_cache(maxsize=64)(self._make_grammar)

    def add_larger(self, folder: Path) -> None:
        raise OffhookError("Vosk hears each turn only once")

    def listen(self, expectation: Expectation) -> "_Listening":
        likely = self._grammar(expectation.phrases, language_for(expectation.language))
        return _Listening(self._model, likely, expectation)

    def can_hear(self, phrase: str) -> bool:
        """The phrase is in `Language.dictionary_words`."""
        return all(map(self._knows, phrase.split()))

    def _knows(self, word: str) -> bool:
        return bool(self._model.vosk_model_find_word(word) >= 0)

    def _make_grammar(self, phrases: tuple[str, ...], language: Language) -> "_Grammar":
        lines = grammar(phrases, self._knows, language)
        # An empty grammar aborts the process, and Vosk's parser does not read \u escapes.
        text = json.dumps(lines, ensure_ascii=False) if lines else None
        return _Grammar(text, frozenset(" ".join(lines).split()))


class _Grammar(NamedTuple):
    text: str | None
    vocabulary: frozenset[str]


class _Decoder:
    """Vosk ends a stretch at each long pause; the turn's list is joined from the stretches."""

    def __init__(self, model: vosk.Model, phrases: str | None, language: Language) -> None:
        self._language = language
        # Any rate but 16 kHz aborts the English model.
        self._arguments = (model, RATE, phrases) if phrases else (model, RATE)
        self._pcm = bytearray()
        self._under_grammar = bool(phrases)
        self._start()

    def _start(self) -> None:
        # A new recogniser costs no more than SetGrammar, which leaks and can abort.
        self._recogniser = vosk.KaldiRecognizer(*self._arguments)
        self._recogniser.SetMaxAlternatives(MAX_HYPOTHESES)
        self._stretches: list[NBest] = []
        self._decoded_bytes = 0
        self._closed = False

    def feed(self, pcm: bytes) -> None:
        self._pcm += pcm
        # Vosk gives alternatives only by closing the stretch, perhaps in mid-word. Under a grammar
        # it is cheap to start again; free decoding costs twenty times as much, and carries on.
        if self._closed and self._under_grammar:
            self._start()
        self._closed = False
        while len(self._pcm) - self._decoded_bytes >= _PIECE_BYTES:
            self._decode_piece()

    def partial(self) -> str:
        latest = json.loads(self._recogniser.PartialResult()).get("partial", "")
        earlier = (stretch[0].text for stretch in self._stretches if stretch)
        return " ".join(" ".join([*earlier, latest]).split())

    def hear(self) -> NBest:
        if not self._closed:
            if len(self._pcm) > self._decoded_bytes:
                self._decode_piece()
            self._stretches.append(self._nbest(self._recogniser.FinalResult()))
            self._closed = True
        return joined(self._stretches, self._language)

    def _decode_piece(self) -> None:
        piece = bytes(self._pcm[self._decoded_bytes : self._decoded_bytes + _PIECE_BYTES])
        self._decoded_bytes += len(piece)
        if self._recogniser.AcceptWaveform(piece):
            self._stretches.append(self._nbest(self._recogniser.Result()))

    def _nbest(self, result: str) -> NBest:
        """An alternative's "confidence" is a log score, with an offset that its list shares.

        [unk] stays in the text, as a word that no domain knows: it is speech, not silence.
        """
        alternatives = json.loads(result).get("alternatives", ())
        heard = (Hypothesis(one["text"].strip(), one["confidence"]) for one in alternatives)
        return merged(heard, self._language)


class _Listening:
    def __init__(self, model: vosk.Model, likely: _Grammar, expectation: Expectation) -> None:
        self._language = language_for(expectation.language)
        self._free = _Decoder(model, None, self._language)
        self._bound = _Decoder(model, likely.text, self._language) if likely.text else None
        self._vocabulary = likely.vocabulary
        self._expectation = expectation
        self._room = MAX_TURN_SAMPLES
        self._partial = ""

    def feed(self, samples: Samples) -> str | None:
        if not (pcm := to_pcm(samples[: self._room])):
            return None
        self._room -= len(pcm) // 2
        self._free.feed(pcm)
        if self._bound:
            self._bound.feed(pcm)
        before, self._partial = self._partial, self._free.partial()
        return None if self._partial == before else self._partial

    def hear_ahead(self) -> None:
        """It already has."""

    def abandon(self) -> None:
        """Nearly all the work was done as the audio came."""

    def hear(self) -> NBest:
        free = self._free.hear()
        bound = self._bound.hear() if self._bound else free
        if self._expectation.commits:
            return verified(bound, free, self._language, self._expectation.phrases)
        return widened(free, bound, self._vocabulary, self._language)
