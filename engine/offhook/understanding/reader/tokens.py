"""A hearing after the line's question, as the encoder's tokens. Training and calls share this."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tokenizers import CompiledTokenizer

from offhook.understanding.reader.encoder import MOST_TOKENS
from offhook.understanding.reader.labels import Hint

_MARKS = {"?": "?", **dict.fromkeys(".!;", "."), **dict.fromkeys(",:\u2013\u2014", ",")}


class HeardWord(NamedTuple):
    spelling: str
    # The punctuation after it: a comma, a full stop, a question mark or none.
    then: str = ""
    hint: Hint = Hint.NONE


class Tokenised(NamedTuple):
    tokens: list[int]
    types: list[int]
    # The place of each word's first token. Words past the limit share the last.
    starts: list[int]


def punctuation_of(chunk: str) -> str:
    """Of the marks that may end a written word, the one that the encoder is given."""
    return _MARKS.get(chunk[-1], "")


class Tokens:
    def __init__(self, tokenizer: CompiledTokenizer) -> None:
        self._tokenizer = tokenizer
        self._pieces = lru_cache(maxsize=50_000)(self._cut)

    def of(self, prompt: str, said: Sequence[HeardWord]) -> Tokenised:
        tokens = list(self._pieces(f"[CLS] {prompt} [SEP]"))
        types, starts = [0] * len(tokens), []
        for word in said:
            starts.append(min(len(tokens), MOST_TOKENS - 1))
            pieces, after = self._pieces(word.spelling), self._pieces(word.then)
            tokens += (*pieces, *after)
            types += [word.hint.value] * len(pieces) + [0] * len(after)
        closing = self._pieces("[SEP]")
        return Tokenised(
            [*tokens[: MOST_TOKENS - 1], *closing], [*types[: MOST_TOKENS - 1], 0], starts
        )

    def _cut(self, text: str) -> tuple[int, ...]:
        return tuple(self._tokenizer.encode(text, add_special_tokens=False).ids)
