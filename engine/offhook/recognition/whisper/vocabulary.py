"""Whisper's tokens: text to them and back, and those that steer it."""

import json
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

import numpy as np
from tokenizers import CompiledTokenizer, Tokenizer

Tokens = tuple[int, ...]


# Two sizes of Whisper share a tokenizer, which takes 20 MB.
_TOKENIZERS: dict[bytes, CompiledTokenizer] = {}


class Vocabulary:
    def __init__(self, folder: Path) -> None:
        saved = folder / "tokenizer.json"
        if (digest := sha256(saved.read_bytes()).digest()) not in _TOKENIZERS:
            _TOKENIZERS[digest] = Tokenizer.from_file(str(saved)).compile()
        self._tokenizer = _TOKENIZERS[digest]
        generation = json.loads((folder / "generation_config.json").read_bytes())
        task = ("en", "transcribe") if generation.get("is_multilingual") else ()
        self.end, self.previous, *self.start = (
            self._special(name)
            for name in ("endoftext", "startofprev", "startoftranscript", *task, "notimestamps")
        )
        # Models spell it in two ways, but it always stands here.
        self.no_speech = self.previous + 1
        # Nor is any token after the end ever said.
        self.never = np.array([t for t in generation["suppress_tokens"] if t < self.end], int)
        self.never_first = generation["begin_suppress_tokens"]

    def _special(self, name: str) -> int:
        if (token := self._tokenizer.token_to_id(f"<|{name}|>")) is None:
            raise KeyError(f"<|{name}|>")
        return token

    def tokens(self, text: str) -> list[int]:
        """A phrase that spells a special token stays text."""
        encoding = self._tokenizer.encode(
            text, add_special_tokens=False, encode_special_tokens=True
        )
        return list(encoding.ids)

    def text(self, tokens: Sequence[int]) -> str:
        return str(self._tokenizer.decode(list(tokens)))
