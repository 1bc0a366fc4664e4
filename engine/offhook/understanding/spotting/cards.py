"""Takes a payment card out of a hearing before it is read, so that no act can hold a part of it."""

from offhook.domain.item_phrases import item_phrases, item_specs
from offhook.domain.model import Domain, Slot
from offhook.domain.verbatim.figures import CARD_DIGITS, MASK, card_detail_places, card_places
from offhook.domain.verbatim.written import Passage
from offhook.understanding.context import Context

# With a date or a time beside it, a code of this length makes a run as long as a card's.
_LONG_CODE = 9
_CODES = ("digits", "phone", "spelled")


class Cards:
    def __init__(self, domain: Domain) -> None:
        self._language = domain.language
        self._codes = {n: slot for n, slot in domain.slots.items() if slot.type.name in _CODES}
        self._is_wanted = any(map(_is_for_a_card, self._codes.values()))
        self._has_long_codes = any(
            (slot.spec.length or _LONG_CODE) >= _LONG_CODE for slot in self._codes.values()
        )
        self._takes_orders = bool(item_specs(domain))
        answerable = item_phrases(domain.language).card_number
        self._mask = answerable if self._takes_orders else MASK

    def hidden(self, text: str, context: Context) -> str:
        asked = [slot for name, slot in self._codes.items() if name in context.asked]
        if self._is_wanted or any(map(_has_no_length, asked)):
            return text
        passage = Passage(text, self._language)
        any_long_run = not asked and (self._takes_orders or not self._has_long_codes)
        if not (number := card_places(passage, any_long_run)):
            return text
        return passage.masked(number | card_detail_places(passage, number), self._mask)


def _has_no_length(slot: Slot) -> bool:
    return slot.type.name == "digits" and slot.spec.length is None


def _is_for_a_card(slot: Slot) -> bool:
    """Or for a code that cannot be told from a card's number."""
    long = slot.type.name != "phone" and (slot.spec.length or 0) >= CARD_DIGITS
    return long or (_has_no_length(slot) and slot.spec.sensitive)
