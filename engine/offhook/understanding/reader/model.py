"""The reader: what a caller does with each word and with the turn, and what a sentence is about."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file
from scipy.special import expit, softmax

from offhook.understanding.reader.encoder import MOST_TOKENS, Encoder, convert, load_tokenizer
from offhook.understanding.reader.labels import (
    GROUPINGS,
    ROLES,
    STANCES,
    TURN_ACTS,
    Stance,
    TurnAct,
    WordRole,
)
from offhook.understanding.reader.tokens import HeardWord, Tokens
from offhook.understanding.weights import Floats

# Among a language's shared files.
ADAPTER = "reader/adapter.safetensors"
_HEADS = "heads.safetensors"
_BATCH = 32


@dataclass(frozen=True, slots=True)
class Marks:
    """Probabilities. The arrays have a row for each word, and a column for each label."""

    acts: Mapping[TurnAct, float]
    roles: Floats
    # Given that the word has a role.
    stances: Floats
    groupings: Floats
    # What the turn's acts were read from.
    state: Floats

    def role(self, span: range, *roles: WordRole) -> float:
        """That the words have one of these, on average."""
        return _mean(self.roles, span, [*map(ROLES.index, roles)])

    def stance(self, span: range, *stances: Stance) -> float:
        return _mean(self.stances, span, [*map(STANCES.index, stances)])

    def spans(self, role: WordRole, least: float = 0.5) -> Iterator[range]:
        """The runs of words that are this likely to have the role."""
        has_it = (self.roles[:, ROLES.index(role)] >= least).tolist()
        for inside, run in groupby(range(len(has_it)), has_it.__getitem__):
            if inside:
                places = list(run)
                yield range(places[0], places[-1] + 1)


def _mean(table: Floats, span: range, columns: list[int]) -> float:
    """For a handful of numbers, lists are several times as fast as arrays."""
    rows: list[list[float]] = table[span.start : span.stop].tolist()
    return sum(row[column] for row in rows for column in columns) / max(len(rows), 1)


class Reader:
    """`folder` is one that `build` made. Any thread may use it."""

    def __init__(self, folder: Path) -> None:
        self._adapted, self._frozen = Encoder(folder / "adapted"), Encoder(folder / "frozen")
        self._tokenizer = load_tokenizer(folder / "frozen")
        self._tokens = Tokens(self._tokenizer)
        self._heads = load_file(folder / _HEADS)
        # A turn is worked out again after each answer from the store.
        self._marks = lru_cache(maxsize=64)(self._mark)

    def marks(self, prompt: str, hearings: Sequence[Sequence[HeardWord]]) -> list[Marks]:
        """`prompt` is one of those that its sentences have."""
        return self._marks(prompt, tuple(map(tuple, hearings))) if hearings else []

    def vectors(self, texts: Sequence[str]) -> Floats:
        """A unit vector for each. The nearer two meanings are, the higher is their product."""
        tokens = [self._tokenizer.encode(text).ids[:MOST_TOKENS] for text in texts]
        order = sorted(range(len(texts)), key=lambda at: len(tokens[at]))
        means = np.zeros((len(texts), self._heads["words.weight"].shape[1]), np.float32)
        for start in range(0, len(order), _BATCH):
            batch = order[start : start + _BATCH]
            means[batch] = [s.mean(0) for s in self._frozen.encode([tokens[at] for at in batch])]
        return np.asarray(means / np.linalg.norm(means, axis=1, keepdims=True))

    def _mark(self, prompt: str, hearings: tuple[tuple[HeardWord, ...], ...]) -> list[Marks]:
        texts = [self._tokens.of(prompt, said) for said in hearings]
        states = self._adapted.encode([t.tokens for t in texts], [t.types for t in texts])
        found = []
        for text, state in zip(texts, states, strict=True):
            whole = np.concatenate([state[0], state.mean(0)])
            acts = expit(self._head("turn", whole))
            edges = np.cumsum([len(ROLES), len(STANCES), len(GROUPINGS)])[:-1]
            parts = np.split(self._head("words", state[text.starts]), edges, axis=1)
            chances = dict(zip(TURN_ACTS, acts.tolist(), strict=True))
            roles, stances, groupings = (softmax(part, axis=1) for part in parts)
            found.append(Marks(chances, roles, stances, groupings, whole))
        return found

    def _head(self, name: str, state: Floats) -> Floats:
        return np.asarray(state @ self._heads[f"{name}.weight"].T + self._heads[f"{name}.bias"])


def build(source: Path, adapter_file: Path, folder: Path) -> None:
    """From the hub's files in `source`. Sentence vectors need the encoder as it was published."""
    adapter = load_file(adapter_file)
    convert(source, folder / "frozen", {})
    convert(source, folder / "adapted", adapter)
    heads = {n: t.astype(np.float32) for n, t in adapter.items() if n.startswith(("turn", "words"))}
    save_file(heads, folder / _HEADS)
