"""Finds where an order is to go. Among its items, an address needs no words to bring it in."""

from collections.abc import Iterator
from datetime import datetime

from offhook.acts import Act
from offhook.domain.model import Domain
from offhook.domain.values.name_parts import is_little
from offhook.languages.grammar import SURE
from offhook.languages.value_type import Words
from offhook.understanding.orders.units import Unit
from offhook.understanding.reader.model import Marks

_MAYBE, _LIKELY = 0.3, 0.6
# A number and a street of two words.
_FEWEST_WORDS, _MOST_WORDS = 3, 5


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
    named = {
        at
        for m in found
        if m.weight >= SURE and m.slots[0] in domain.menus
        for at in range(m.start, m.end)
    }
    before_codes = [each for m in codes if (each := _from_a_number(domain, said, m.start))]
    before_codes = [
        span
        for span in before_codes
        if named.isdisjoint(span) and marks.role(span, "time", "name") < _MAYBE
    ]
    for span in (*marks.spans("address", _MAYBE), *before_codes):
        is_plain = span in before_codes
        start = span.start
        # It may have marked only a part of the house's number.
        while start and _is_a_number(domain, said[start - 1]):
            start -= 1
        span = range(start, min((span.stop, *(m.start for m in codes if m.start in span))))
        if len(span) < _FEWEST_WORDS or not (is_plain or marks.role(span, "address") >= _LIKELY):
            continue
        whole = (
            m for m in kind.find(said[span.start : span.stop], now) if m.end - m.start == len(span)
        )
        if (match := next(whole, None)) and not kind.problem(match.value, now):
            yield _place(span, kinds["address"], match.value)


def _is_a_number(domain: Domain, word: str) -> bool:
    return word in domain.language.number_words or word.isdecimal()


def _from_a_number(domain: Domain, said: Words, postcode: int) -> range | None:
    """A number and a few names before a postcode are an address, whatever the reader says."""
    places = range(max(postcode - _MOST_WORDS, 0), postcode)
    start = next((at for at in reversed(places) if _is_a_number(domain, said[at])), postcode)
    has_little = any(is_little(word, domain.language) for word in said[start + 1 : postcode])
    return None if has_little or start == postcode else range(start, postcode)


def _place(span: range, slot: str, value: str) -> Unit:
    return Unit("other", span.start, span.stop, (Act("inform", slot, value),), cue="place")
