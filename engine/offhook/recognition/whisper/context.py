"""The context's likely sentences as a trigram over Whisper's tokens, for use inside the search."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from functools import cache
from math import exp

import numpy as np

from offhook.languages.ngram import EDGE, Trigram, trigrams
from offhook.recognition.whisper.decoding import Choices
from offhook.recognition.whisper.network import Floats
from offhook.recognition.whisper.vocabulary import Tokens, Vocabulary

_MOST_PHRASES = 2500
# Tokens are numbered by how common they are, after one for each byte. So by Zipf's law, everyday
# speech gives one this share of its tokens, over its rank.
_BYTES, _COMMONEST = 250, 0.1
_MOST_ODDS = exp(4)
# Whisper knows where common words go, and more help makes "won't" into "want to". So
# a word may gain more only as it is rarer than this. All the symbols of a dictation gain alike.
_RARE, _ODDS_OF_COMMON_WORDS = 0.001, 2.0

_SHORTEST_STEM, _LONGEST_ENDING = 4, 3


class Context:
    def __init__(self, vocabulary: Vocabulary, phrases: Sequence[str], dictation: bool) -> None:
        self._vocabulary, self._dictation = vocabulary, dictation
        self._piece = cache(self._spell)
        sentences = [vocabulary.tokens(f" {phrase.lower()}") for phrase in phrases[:_MOST_PHRASES]]
        self._usual = {
            self._piece(token): _COMMONEST / max(token - _BYTES, 5)
            for sentence in sentences
            for token in sentence
        }
        self._usual.pop("", None)
        said = " ".join(phrases[:_MOST_PHRASES]).lower()
        self._words = sorted({f" {word}" for word in said.split()})
        self._kin = cache(self._find_kin)
        self._model = Trigram(
            Counter(gram for sentence in sentences for gram in trigrams(self._pieces(sentence)))
        )

    def lean(self, before: Tokens, choices: Choices) -> Floats:
        """Words gain on one another by how much likelier they are here than in everyday speech.

        Together they keep their share, so an expected word is never added for its own sake, and
        an unexpected one that was clearly said costs nothing.
        """
        pieces = list(map(self._piece, choices.tokens))
        words = np.flatnonzero(list(map(bool, pieces)))
        if len(words) < 2:
            return choices.chances
        history = (EDGE, EDGE, *map(self._kin, self._pieces(before[-4:])))[-2:]
        gains = [self._gain(history, self._kin(pieces[word])) for word in words]
        chances = choices.chances.copy()
        chances[words] *= gains
        chances[words] *= choices.chances[words].sum() / chances[words].sum()
        return chances

    def _gain(self, history: tuple[str, ...], piece: str) -> float:
        if piece not in self._usual:
            return 1.0
        usual = self._usual[piece]
        odds = self._model.probability((*history, piece), 0.0) / usual
        most = _MOST_ODDS if self._dictation else max(_ODDS_OF_COMMON_WORDS, _RARE / usual)
        return min(1 + odds, most, _MOST_ODDS)

    def _find_kin(self, piece: str) -> str:
        """The expected piece that this one gains with.

        "Lattes" begins with " latt" and "latte" with " lat", and only one may be in the phrases.
        """
        if piece in self._usual or not piece.startswith(" ") or len(piece) <= _SHORTEST_STEM:
            return piece
        shortest = max(len(piece) - _LONGEST_ENDING, _SHORTEST_STEM + 1)
        for stem in (piece[:end] for end in range(len(piece), shortest - 1, -1)):
            at = bisect_left(self._words, stem)
            word = self._words[at] if at < len(self._words) else ""
            if word == stem or word.startswith(piece):
                return self._piece(self._vocabulary.tokens(word)[0])
        return piece

    def _pieces(self, tokens: Sequence[int]) -> list[str]:
        return list(filter(None, map(self._piece, tokens)))

    def _spell(self, token: int) -> str:
        """Nothing for marks and figures, of which the phrases say nothing."""
        text = self._vocabulary.text([token]).lower()
        return text if text == " " or any(map(str.isalpha, text)) else ""
