"""Recorded calls as JSON Lines: what is trained on, replayed and scored."""

import gzip
import zlib
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from offhook.acts import Acts, Hypothesis, NBest
from offhook.errors import OffhookError
from offhook.tone import Certainty, Features, Level

MAX_CALL_CHARS = 4_000_000
# Unpacked. Training holds a corpus in memory, at several times its size.
MAX_CORPUS_CHARS = 500_000_000


class _Record(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True, allow_inf_nan=False)


class SystemTurn(_Record):
    acts: Acts = ()
    text: str | None = None


class Recorded(_Record):
    nbest: NBest | None = None
    text: str | None = None
    audio: Path | None = None

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        if sum(form is not None for form in (self.nbest, self.text, self.audio)) != 1:
            raise ValueError("give exactly one of nbest, text and audio")
        return self

    def hypotheses(self) -> NBest | None:
        """The n-best list, or None where the audio has to be recognised first."""
        return self.nbest if self.text is None else (Hypothesis(self.text),)


class Label(_Record):
    text: str | None = None
    acts: Acts | None = None
    intent: str | None = None
    only: str | None = None
    goal: dict[str, str] | None = None
    goal_scored: bool = True
    speech_end_s: float | None = None
    certainty: Level | None = None


class CorpusTurn(_Record):
    system: SystemTurn = SystemTurn()
    heard: Recorded
    label: Label = Label()
    # As a live call measured them.
    certainty: Certainty | None = None
    prosody: Features | None = None


class CorpusCall(_Record):
    id: str
    started: datetime | None = None
    turns: tuple[CorpusTurn, ...]
    # The caller's satisfaction, from 1 to 5.
    rating: Annotated[float, Field(ge=1, le=5)] | None = None


def read_corpus(path: Path) -> Iterator[CorpusCall]:
    """Each call in turn, with audio paths made relative to the working directory."""
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opener(path, "rt", encoding="utf-8-sig") as file:
            size = 0
            for number, line in enumerate(iter(lambda: file.readline(MAX_CALL_CHARS + 1), ""), 1):
                size += len(line)
                if len(line) > MAX_CALL_CHARS:
                    raise OffhookError(f"{path}:{number}: over {MAX_CALL_CHARS:,} characters")
                if max(size, path.stat().st_size) > MAX_CORPUS_CHARS:
                    raise OffhookError(f"{path}: over {MAX_CORPUS_CHARS:,} characters")
                if line.strip():
                    yield _locate_audio(_parse(line, f"{path}:{number}"), path.parent)
    except (OSError, EOFError, zlib.error) as error:
        raise OffhookError(f"{path}: {getattr(error, 'strerror', None) or error}") from error
    except UnicodeDecodeError as error:
        raise OffhookError(f"{path}: not UTF-8 text; save it as UTF-8") from error


def _parse(line: str, place: str) -> CorpusCall:
    try:
        return CorpusCall.model_validate_json(line)
    except ValidationError as error:
        first = error.errors()[0]
        field = ".".join(map(str, first["loc"]))
        cause = first["msg"].removeprefix("Value error, ").replace("at line 1 column", "at column")
        raise OffhookError(f"{place}: {field}: {cause}" if field else f"{place}: {cause}") from None


def _locate_audio(call: CorpusCall, folder: Path) -> CorpusCall:
    turns = tuple(
        turn.model_copy(update={"heard": Recorded(audio=folder / turn.heard.audio)})
        if turn.heard.audio
        else turn
        for turn in call.turns
    )
    return call.model_copy(update={"turns": turns})
