"""Finds where an order is to go. Among its items, an address needs no words to bring it in."""

from collections.abc import Iterator
from datetime import datetime

from offhook.acts import Act
from offhook.domain.model import Domain
from offhook.languages.grammar import SURE
from offhook.languages.value_type import Words
from offhook.understanding.orders.units import Unit
from offhook.understanding.reader.model import Marks

_MAYBE, _LIKELY = 0.3, 0.6
# A number and a street of two words.
_FEWEST_WORDS = 3


def places(domain: Domain, said: Words, marks: Marks | None, now: datetime) -> Iterator[Unit]:
    kinds = {slot.type.name: name for name, slot in domain.slots.items()}
    if not kinds.keys() & {"address", "postcode"}:
        return
    found = domain.lexicon.mentions(said, now)
    sure = [m for m in found if m.weight >= SURE and m.end - m.start > 1]
    codes = [m for m in sure if m.type == "postcode"]
    streets = [m for m in sure if m.type == "address"]
    for mention in (*codes, *streets):
        span = range(mention.start, mention.end)
        if mention in codes or (marks and marks.role(span, "address") > _LIKELY):
            yield _place(span, mention.slots[0], mention.value)
    if streets or not marks or "address" not in kinds:
        return
    # No pattern knows that "22 Ash Grove" is one, but the reader does.
    kind = domain.types[kinds["address"]]
    for span in marks.spans("address", _MAYBE):
        start = span.start
        # It may have marked only a part of the house's number.
        while start and (
            said[start - 1] in domain.language.number_words or said[start - 1].isdecimal()
        ):
            start -= 1
        span = range(start, min((span.stop, *(m.start for m in codes if m.start in span))))
        if len(span) < _FEWEST_WORDS or marks.role(span, "address") < _LIKELY:
            continue
        whole = (
            m for m in kind.find(said[span.start : span.stop], now) if m.end - m.start == len(span)
        )
        if (match := next(whole, None)) and not kind.problem(match.value, now):
            yield _place(span, kinds["address"], match.value)


def _place(span: range, slot: str, value: str) -> Unit:
    return Unit("other", span.start, span.stop, (Act("inform", slot, value),), cue="place")
