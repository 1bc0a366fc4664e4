"""Cuts a reply into the pieces that are synthesised, so that it can begin before it is all made."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from offhook.turn import UNSAID, Part, Prediction

# A full stop after a short, capitalised word may close an abbreviation, as in "St. Louis".
_SENTENCE_END = re.compile(r"(?<=[?!])\s+|(?<=[a-z]{3}\.)\s+(?=[A-Z])")
_CLAUSE_END = re.compile(r"(?<=[,:;])\s+")
# About three seconds of speech, which can be made while a short first clause plays.
_LONGEST = 48
MOST_PREPARED = 6
# The caller waits in silence for a reply's first piece, and for no other.
_FIRST_WORTH = 2
# In letters. "On" or "What" would not stand alone, and "That's" does.
_SHORTEST_OPENING = 6


class Piece(NamedTuple):
    text: str
    # Which of the reply's parts it belongs to.
    part: int
    private: bool
    # Of a reply's first piece: the fixed words before its first value.
    opening: str = ""

    def cut_after(self, head: str) -> tuple["Piece", "Piece"]:
        rest = self.text.removeprefix(head).lstrip()
        return Piece(head, self.part, self.private), Piece(rest, self.part, self.private)

    @property
    def ends_sentence(self) -> bool:
        return self.text.endswith((".", "?", "!"))


def pieces_of(parts: Sequence[Part]) -> list[Piece]:
    pieces: list[Piece] = []
    for number, part in enumerate(parts):
        said = ""
        for sentence in _SENTENCE_END.split(part.spoken):
            for text in _joined(clauses_of(sentence), opens=not pieces):
                said = f"{said} {text}".lstrip()
                fixed = part.opening.casefold().startswith(said.casefold())
                opening = "" if pieces else _opening(text, part)
                pieces.append(Piece(text, number, part.private and not fixed, opening))
    return pieces


def said_alone(opening: str) -> str:
    """With a comma the voice does not fall, as it would at the end of a sentence."""
    return f"{opening},"


def likely_pieces(predictions: Sequence[Prediction]) -> list[str]:
    """Those most worth making beforehand, best first. None is private or lacks a value."""
    return _ranked(predictions)[:MOST_PREPARED]


def stock_pieces(usual: Sequence[Prediction], others: Sequence[Part]) -> list[str]:
    """What a line keeps ready for any call: its usual replies, and how each other one begins."""
    firsts = [piece for part in others for piece in pieces_of((part,))[:1]]
    whole = [piece.text for piece in firsts if UNSAID not in piece.text.casefold()]
    openings = [said_alone(piece.opening) for piece in firsts if piece.opening]
    return list(dict.fromkeys([*_ranked(usual, with_openings=True), *whole, *openings]))


def _ranked(predictions: Sequence[Prediction], with_openings: bool = False) -> list[str]:
    worth: dict[str, float] = defaultdict(float)
    for prediction in predictions:
        cut_is_known = True
        for place, piece in enumerate(pieces_of(prediction.parts)):
            # Where the rest of a sentence is cut depends on how long the value turns out to be.
            cut_is_known &= UNSAID not in piece.text.casefold()
            if cut_is_known and not piece.private:
                worth[piece.text] += prediction.probability * (1 if place else _FIRST_WORTH)
            elif piece.opening and with_openings:
                worth[said_alone(piece.opening)] += prediction.probability * _FIRST_WORTH
            cut_is_known |= piece.ends_sentence
    return sorted(worth, key=lambda text: -worth[text])


def clauses_of(sentence: str) -> list[str]:
    return _CLAUSE_END.split(sentence)


def _opening(text: str, part: Part) -> str:
    opening = part.opening.strip()
    stands_alone = len(opening) >= _SHORTEST_OPENING and opening[-1].isalpha()
    return opening if stands_alone and text.startswith(f"{opening} ") else ""


def _joined(clauses: list[str], opens: bool) -> Iterator[str]:
    """A voice sounds better on longer stretches, so only the reply's first clause stands alone."""
    piece, *rest = clauses
    for clause in rest:
        if opens or len(piece) + len(clause) >= _LONGEST:
            yield piece
            piece, opens = clause, False
        else:
            piece = f"{piece} {clause}"
    yield piece
