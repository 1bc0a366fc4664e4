"""Finds commits by the days that they are for, and by a part of a name, a number or a reference.

What is kept for this follows from the commits alone, so no edit of a domain outdates it, and it is
deleted with them. Commits that an earlier version stored are taken in when they are first missed.
"""

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from datetime import timedelta
from typing import Any

import phonenumbers
import sqlalchemy as sa

from offhook.domain.model import Domain
from offhook_server.store.database import reading, writing
from offhook_server.store.tables import result_days, result_terms, results

ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d")
# A shorter search would find nearly everything.
LEAST_CHARACTERS = 2

# For each line, the slots to search in.
Searched = Mapping[str, Collection[str]]

# The types of the values by which somebody is known.
_OF_A_PERSON = ("name", "spelled", "phone", "email", "address", "postcode", "digits")
# The calling number is kept as if it were a slot of this name.
_CALLER = ""
_CLOCK = re.compile(r"\d\d:\d\d")
_ROWS_AT_ONCE, _MOST_CHARACTERS, _MOST_WORDS = 2000, 200, 5
# Letters that are no other letter with an accent, and that people type as one.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "\u0131": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)
_LAST_TAKEN_IN = sa.select(sa.func.coalesce(sa.func.max(result_days.c.result_id), 0))
_MISSED = (
    sa.select(*results.c["id", "time", "domain", "caller", "slots"])
    .where(results.c.id > _LAST_TAKEN_IN.scalar_subquery())
    .order_by(results.c.id)
)


def take_in(connection: sa.Connection) -> None:
    """Every commit that is not yet indexed. The connection is writing, alone."""
    if connection.dialect.name == "sqlite":
        # Another program may have deleted commits with foreign keys off, and their ids come again.
        last = sa.select(sa.func.coalesce(sa.func.max(results.c.id), 0)).scalar_subquery()
        for table in (result_days, result_terms):
            connection.execute(table.delete().where(table.c.result_id > last))
    while _take_in_some(connection):
        pass


def catch_up(engine: sa.Engine) -> None:
    """The same, in steps between which others may write. As a rule it only has to look."""
    while True:
        with reading(engine) as connection:
            if not connection.execute(_MISSED.limit(1)).first():
                return
        with writing(engine) as connection:
            _take_in_some(connection)


def on_days(domain: str, days: Collection[str]) -> sa.Select[Any]:
    """The ids of the commits with one of these as a value.

    A commit that names no day to come is found under the day, by UTC, on which it was stored.
    """
    return sa.select(result_days.c.result_id).where(
        result_days.c.domain == domain, result_days.c.day.in_(days)
    )


def slots_of_a_person(domain: Domain, with_sensitive: bool) -> set[str]:
    """Those to search in, under their former names too."""
    own = {
        name
        for name, slot in domain.slots.items()
        if slot.type.name in _OF_A_PERSON and (with_sensitive or not slot.spec.sensitive)
    }
    return own | {old for old, new in domain.spec.renamed.items() if new in own}


def matching(
    text: str, searched: Searched, among: sa.Select[Any] | None = None
) -> sa.ColumnElement[bool]:
    """Of a commit: its reference, its calling number or one of those slots holds the text.

    `among` gives the ids of the only commits to look in.
    """
    whole = folded(text)
    if len(whole) < LEAST_CHARACTERS:
        return sa.false()
    terms = result_terms.c

    def holds(piece: str) -> sa.ColumnElement[bool]:
        return terms.term.contains(piece)

    def is_among(ids: sa.ColumnElement[int]) -> sa.ColumnElement[bool]:
        return sa.true() if among is None else ids.in_(among)

    slots = {_CALLER, *(slot for each in searched.values() for slot in each)}
    # As an expression, so that a few commits are read by their ids and not by their slots.
    in_slot = terms.slot if among is None else terms.slot + ""
    wanted = [(terms.domain == line) & in_slot.in_(own) for line, own in searched.items() if own]
    found = sa.select(terms.result_id).where(in_slot.in_(slots), is_among(terms.result_id))
    in_place = sa.or_(in_slot == _CALLER, *wanted)
    if whole.isdecimal():
        numbers = found.where(sa.or_(*map(holds, number_forms(text))), in_place)
        other = results.alias()
        references = sa.select(other.c.id).where(
            other.c.reference.contains(whole), is_among(other.c.id)
        )
        return results.c.id.in_(sa.union_all(numbers, references))
    # "Whitlock, Dana", or a name and a part of a number. "W H I T" is one word.
    words = [word for word in map(folded, text.split()) if word][:_MOST_WORDS]
    if len(words) == 1 or min(map(len, words)) < LEAST_CHARACTERS:
        return results.c.id.in_(found.where(holds(whole), in_place))
    each_is_held = (sa.func.max(sa.case((holds(word), 1), else_=0)) == 1 for word in words)
    some = found.where(sa.or_(*map(holds, words)), in_place)
    return results.c.id.in_(some.group_by(terms.result_id).having(*each_is_held))


def folded(text: str) -> str:
    """Only its letters and digits, without case or accents."""
    apart = unicodedata.normalize("NFKD", text.casefold()).casefold().translate(_PLAIN)
    return "".join(str(unicodedata.decimal(c, c)) for c in apart if c.isalnum())


def number_forms(text: str) -> set[str]:
    """One of these is within the number, whether that was stored with its country or without."""
    digits = folded(text.replace("(0)", ""))
    # Among a few digits, a zero is part of what is sought.
    forms = {digits.lstrip("0") if len(digits.lstrip("0")) > 3 else digits}
    abroad = re.sub("^(00|011)", "", digits)
    if "+" in text or abroad != digits or len(digits) > 10:
        with suppress(phonenumbers.NumberParseException):
            number = phonenumbers.parse(f"+{abroad}")
            if "+" in text or phonenumbers.is_possible_number(number):
                forms.add(str(number.national_number))
    return forms


def _take_in_some(connection: sa.Connection) -> bool:
    """Whether there may be more."""
    rows = connection.execute(_MISSED.limit(_ROWS_AT_ONCE)).mappings().all()
    for table, entries_of in ((result_days, _days), (result_terms, _terms)):
        entries = [
            {"result_id": row["id"], "domain": row["domain"], **entry}
            for row in rows
            for entry in entries_of(row)
        ]
        if entries:
            connection.execute(table.insert(), entries)
    return len(rows) == _ROWS_AT_ONCE


def _days(row: sa.RowMapping) -> Iterator[dict[str, str]]:
    days = {value for value in row["slots"].values() if ISO_DAY.fullmatch(value)}
    # A day early, since the line's own day may be behind UTC's.
    if max(days, default="") < f"{row['time'] - timedelta(days=1):%Y-%m-%d}":
        days.add(f"{row['time']:%Y-%m-%d}")
    return ({"day": day} for day in days)


def _terms(row: sa.RowMapping) -> Iterator[dict[str, str]]:
    for slot, value in {**row["slots"], _CALLER: row["caller"] or ""}.items():
        term = folded(value)[:_MOST_CHARACTERS]
        is_moment = ISO_DAY.fullmatch(value) or _CLOCK.fullmatch(value)
        if (
            len(term) >= LEAST_CHARACTERS
            and slot != "note"
            and slot.isprintable()
            and not is_moment
        ):
            yield {"slot": slot, "term": term}
