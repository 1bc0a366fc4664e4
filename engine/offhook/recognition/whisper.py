"""Whisper on CTranslate2, primed with what the caller is likely to say."""

from collections.abc import Callable
from functools import partial
from math import ceil, log
from pathlib import Path

import ctranslate2
import numpy as np
from tokenizers import Tokenizer

from offhook.acts import Expectation, Hypothesis, NBest, has
from offhook.languages import language_for
from offhook.recognition.base import MAX_TURN_SAMPLES
from offhook.recognition.lists import continuing, joined, merged, no_for_its_likenesses, verified
from offhook.recognition.mel import log_mel
from offhook.recognition.priming import priming
from offhook.recognition.stretches import Stretch, find_stretches, is_unfinished
from offhook.recognition.whisper_weights import SILENCE_FILE
from offhook.sound.samples import RATE, Samples

# A crowded server saves a seventh of the work on a sentence.
_BEAM, _CROWDED_BEAM = 5, 3
_ONE_WORD_S = 1.2
# Silence that is encoded after the speech. With less, a lone word is often heard twice.
_MARGIN_S = 2.0
# A crowded server gives speech of this length half the silence, but not digits, which suffer.
_SENTENCE_S = 3.0
# What stands for the rest of the window: some of its frames, and its last ones again.
_SILENCE_STEP, _ENDING_FRAMES = 8, 10
# Each ending makes the decoder readier to stop. With too few it repeats a short answer, and with
# too many it drops the end of a sentence that the priming did not foresee.
_WORD_ENDINGS, _SENTENCE_ENDINGS = 5, 2
# Faster than anyone speaks: a hypothesis that reaches this many tokens is a loop.
_TOKENS_A_SECOND = 10
_SPARE_TOKENS = 6
_MOST_TOKENS = 224
# Stopping early is cheap in log probability, and would turn "yes, but not today" into "yes".
# So a hypothesis pays for the speech that it is too short for, and for a missing full stop.
_COST_A_SECOND = 3.0
_UNFINISHED_COST = 1.5
# The log odds of speech below which a hearing is put down to noise.
_SPEECH_ODDS = 1.0
# The detector takes a singer or a reed for a voice, so held notes need better odds, and its own
# count only so far.
_SPEECH_ODDS_OF_NOTES, _MOST_VOICE_ODDS_OF_NOTES = 4.5, 6.0


class Whisper:
    name = "whisper"
    gives_partials = False

    def __init__(self, folder: Path, threads: int = 1) -> None:
        """`folder` is made by `whisper_weights.convert`. `threads` may transcribe at once."""
        load = partial(ctranslate2.models.Whisper, str(folder), compute_type="int8")
        self._narrow = load(inter_threads=threads, intra_threads=1)
        # Two free cores hear a turn in two thirds of the time. Busy ones hold each other up.
        self._wide = (
            load(inter_threads=threads // 2, intra_threads=2) if threads > 1 else self._narrow
        )
        self._silence = np.load(folder / SILENCE_FILE)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()
        self._previous, *self._start = (
            self._tokenizer.token_to_id(f"<|{name}|>")
            for name in ("startofprev", "startoftranscript", "en", "transcribe", "notimestamps")
        )

    def listen(self, expectation: Expectation) -> "_Listening":
        return _Listening(self, expectation)

    def transcribe(
        self, audio: Samples, expectation: Expectation, wanted: Callable[[], bool] = lambda: True
    ) -> NBest:
        heard = [self._hear(part, expectation, wanted) for part in find_stretches(audio)]
        return joined(heard, language_for(expectation.language))

    def _hear(
        self, stretch: Stretch, expectation: Expectation, wanted: Callable[[], bool]
    ) -> NBest:
        encoded = self._encode(stretch.samples, expectation)
        if not wanted():
            return ()
        one_word = stretch.span_s <= _ONE_WORD_S
        primer = priming(expectation.phrases, self._tokens, one_word=one_word)
        decode = partial(self._decode_whole, encoded, stretch, expectation)
        nbest, language = decode(primer), language_for(expectation.language)
        if has(expectation.acts, "confirm", "reqmore"):
            nbest = no_for_its_likenesses(nbest, language)
        if not (nbest and expectation.commits):
            return nbest
        if language.words(nbest[0].text) == (language.assent.noes[0],):
            # What cannot be a yes needs no second hearing.
            return nbest[:1]
        return verified(nbest, decode([]) if primer else nbest, language, expectation.phrases)

    def _model(self, crowded: bool) -> ctranslate2.models.Whisper:
        return self._narrow if crowded else self._wide

    def _tokens(self, text: str) -> list[int]:
        """A phrase that spells a special token stays text."""
        encoding = self._tokenizer.encode(
            text, add_special_tokens=False, encode_special_tokens=True
        )
        return list(encoding.ids)

    def _encode(self, samples: Samples, expectation: Expectation) -> Samples:
        """Only the utterance goes through the encoder, at a small part of the cost of 30 s.

        The decoder knows that speech is over by attending to the silence after it, and says the
        words again if there is too little. So frames of an encoded silent window are added.
        """
        crowded, length_s = expectation.crowded, len(samples) / RATE
        thinning = 2 if crowded and length_s >= _SENTENCE_S and not expectation.dictation else 1
        features = log_mel(samples, length_s + _MARGIN_S / thinning)
        (speech,) = np.array(self._model(crowded).encode(_view(features)))
        return np.concatenate([speech, self._silence[len(speech) :: _SILENCE_STEP * thinning]])

    def _decode_whole(
        self, encoded: Samples, stretch: Stretch, expectation: Expectation, primer: list[int]
    ) -> NBest:
        """Words that are too few for the speech are decoded again, without the endings."""
        short = stretch.span_s <= _ONE_WORD_S or expectation.dictation
        ending = [self._silence[-_ENDING_FRAMES:]] * (_WORD_ENDINGS if short else _SENTENCE_ENDINGS)
        ended = np.concatenate([encoded, *ending])
        nbest = self._decode(ended, stretch, primer, expectation)
        if short or not (nbest and stretch.outlasts(nbest[0].text)):
            return nbest
        again = self._decode(encoded, stretch, primer, expectation)
        return continuing(nbest[0], again, language_for(expectation.language)) or nbest

    def _decode(
        self, encoded: Samples, stretch: Stretch, primer: list[int], expectation: Expectation
    ) -> NBest:
        crowded, language = expectation.crowded, language_for(expectation.language)
        prompt = [self._previous, *primer, *self._start] if primer else self._start
        most = min(ceil(_TOKENS_A_SECOND * stretch.span_s) + _SPARE_TOKENS, _MOST_TOKENS)
        beam = _CROWDED_BEAM if crowded and stretch.span_s > _ONE_WORD_S else _BEAM
        (result,) = self._model(crowded).generate(
            _view(encoded),
            [prompt],
            beam_size=beam,
            num_hypotheses=beam,
            # Scores are then whole log probabilities.
            length_penalty=0,
            # The prompt counts, and at most half of this is generated.
            max_length=max(2 * most, len(prompt) + most),
            return_scores=True,
            return_no_speech_prob=True,
        )
        heard = (
            Hypothesis(self._tokenizer.decode(tokens).strip(), score)
            for tokens, score in zip(result.sequences_ids, result.scores, strict=True)
            if len(tokens) < most
        )
        nbest = merged(heard, language)
        if not (nbest and _is_speech(nbest[0], stretch, result.no_speech_prob)):
            return ()
        costed = (Hypothesis(h.text, h.score - _cut_cost(h.text, stretch)) for h in nbest)
        return merged(costed, language)


class _Listening:
    def __init__(self, whisper: Whisper, expectation: Expectation) -> None:
        self._whisper = whisper
        self._expectation = expectation
        self._chunks = [np.zeros(0, np.float32)]
        self._room = MAX_TURN_SAMPLES
        self._heard: NBest | None = None
        self._wanted = True

    def feed(self, samples: Samples) -> None:
        if len(kept := samples[: self._room]):
            self._chunks.append(kept)
            self._room -= len(kept)
            self._heard = None

    def hear(self) -> NBest:
        if self._heard is not None:
            return self._heard
        self._wanted, audio = True, np.concatenate(self._chunks)
        nbest = self._whisper.transcribe(audio, self._expectation, lambda: self._wanted)
        self._heard = nbest if self._wanted else None
        return nbest

    def abandon(self) -> None:
        self._wanted = False


def _cut_cost(text: str, stretch: Stretch) -> float:
    return _COST_A_SECOND * stretch.unexplained_s(text) + _UNFINISHED_COST * is_unfinished(text)


def _is_speech(best: Hypothesis, stretch: Stretch, no_speech: float) -> bool:
    """Primed, Whisper hears "yes" in a clatter of pans. No one sign of that is sure, so three
    are added: the voice detector's, Whisper's own no-speech token, and how well the words fit.
    """
    fit = best.score / max(1, len(best.text.split()))
    voice, words = _logit(stretch.voice), fit - _logit(no_speech)
    if min(voice, _MOST_VOICE_ODDS_OF_NOTES) + words > _SPEECH_ODDS_OF_NOTES:
        return True
    return voice + words > _SPEECH_ODDS and not stretch.is_held_notes()


def _logit(probability: float) -> float:
    return log((probability + 1e-6) / (1 - probability + 1e-6))


def _view(matrix: Samples) -> ctranslate2.StorageView:
    return ctranslate2.StorageView.from_array(matrix[None])
