"""Reads the marked-up sentences. The README beside them gives their format."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from offhook.errors import OffhookError
from offhook.understanding.reader.labels import ROLES, STANCES, TURN_ACTS

_PIECE = re.compile(r"\[(\w+)(?: (\w+))?: ([^\[\]{}]+)\]|([{}])|([^\[\]{}]+)")
_PROMPT = re.compile("open|check|cancel|offer|more|which|ask .+")


@dataclass(frozen=True, slots=True)
class Stretch:
    text: str
    role: str = "none"
    stance: str = "wanted"
    # The number of the order's item that it is about, from 1; 0 outside any.
    item: int = 0


@dataclass(frozen=True, slots=True)
class MarkedTurn:
    writer: str
    # Or its topic.
    trade: str
    prompt: str
    acts: frozenset[str]
    stretches: tuple[Stretch, ...]


def read_sentences(folder: Path) -> Iterator[MarkedTurn]:
    for file in sorted(folder.glob("*.txt")):
        yield from read_file(file)


def read_file(file: Path) -> Iterator[MarkedTurn]:
    trade = ""
    for number, line in enumerate(file.read_text("utf-8").splitlines(), 1):
        if line.startswith("#"):
            trade = line.partition(":")[2].strip() or trade
        elif line.strip():
            try:
                yield _turn(file.stem, trade, line)
            except ValueError as error:
                raise OffhookError(f"{file}:{number}: {error}") from None


def _turn(writer: str, trade: str, line: str) -> MarkedTurn:
    prompt, acts, text = map(str.strip, line.split("|"))
    pieces = list(_PIECE.finditer(text))
    if "".join(piece[0] for piece in pieces) != text:
        raise ValueError("a bracket is out of place")
    stretches, items, item = [], 0, 0
    for role, stance, marked, brace, plain in (piece.groups() for piece in pieces):
        if brace:
            items += brace == "{"
            item = items * (brace == "{")
        else:
            stretches.append(Stretch(marked or plain, role or "none", stance or "wanted", item))
    labels = {*acts.split(), *(label for each in stretches for label in (each.role, each.stance))}
    if labels - {*TURN_ACTS, *ROLES, *STANCES} or not _PROMPT.fullmatch(prompt):
        raise ValueError("a prompt, act, role or stance is unknown")
    return MarkedTurn(writer, trade, prompt, frozenset(acts.split()), tuple(stretches))
