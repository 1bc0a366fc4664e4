"""Beam search over Whisper's tokens, leaning towards what the context makes likely."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from offhook.recognition.whisper.decoding import Choices, Decoding
from offhook.recognition.whisper.network import Floats
from offhook.recognition.whisper.vocabulary import Tokens

# The chances of the choices after some tokens, once the context has had its say.
Lean = Callable[[Tokens, Choices], Floats]
# Where a draft has been read ahead, only a path this near the best is worth a pass of its own.
_WORTH_A_PASS = 2.0


class Beam(NamedTuple):
    width: int
    # A path this far behind the best, in log probability, is given up.
    depth: float


class Path(NamedTuple):
    score: float
    # The score without the context's lean, or the cost of ending.
    fit: float
    tokens: Tokens


class Limits(NamedTuple):
    end: int
    most_tokens: int
    # What it costs to end after these tokens.
    cost: Callable[[Tokens], float]


def unbent(_: Tokens, choices: Choices) -> Floats:
    return choices.chances


def search(decoding: Decoding, beam: Beam, limits: Limits, lean: Lean) -> list[Path]:
    """The whole sentences, best first."""
    live = [Path(0.0, 0.0, ())]
    ended: list[Path] = []
    while live:
        near = live[0].score - _WORTH_A_PASS
        if any(path.score > near and path.tokens not in decoding.choices for path in live):
            decoding.read(path.tokens for path in live)
        longer = []
        for path in live:
            if (choices := decoding.choices.get(path.tokens)) is None:
                continue
            scores = (path.score + np.log(lean(path.tokens, choices))).tolist()
            fits = (path.fit + np.log(choices.chances)).tolist()
            for token, score, fit in zip(choices.tokens, scores, fits, strict=True):
                if token == limits.end:
                    ended.append(Path(score - limits.cost(path.tokens), fit, path.tokens))
                elif len(path.tokens) + 1 < limits.most_tokens:
                    longer.append(Path(score, fit, (*path.tokens, token)))
        floor = max((path.score for path in ended + longer), default=0) - beam.depth
        live = [path for path in sorted(longer, reverse=True)[: beam.width] if path.score > floor]
    ended.sort(reverse=True)
    return [path for path in ended if path.score > ended[0].score - beam.depth - _WORTH_A_PASS]
