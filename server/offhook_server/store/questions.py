"""A question that a line could not answer is kept as a flag, whose reason holds its words."""

import re
from collections.abc import Mapping
from typing import Any

import sqlalchemy as sa

from offhook_server.store.tables import flags

_REASON, _THEN = "unanswered", ": "

IS_QUESTION = flags.c.reason.startswith(_REASON + _THEN)
WORDS = sa.func.substr(flags.c.reason, len(_REASON + _THEN) + 1).label("question")


def as_reason(words: str) -> str:
    # PostgreSQL refuses a NUL in text.
    return _REASON + _THEN + words.replace("\0", " ")


def gist_of(words: str) -> str:
    """The same for wordings that differ only in case and punctuation."""
    return " ".join(re.findall(r"\w+", words.casefold()))


def without_words(reason: str) -> str:
    return reason.partition(_THEN)[0]


def unpacked(row: Mapping[Any, Any]) -> dict[str, Any]:
    reason, _, words = row["reason"].partition(_THEN)
    return {**row, "reason": reason, "question": words or None}
