"""Finds one phone number in what is stored, however either is written."""

import re
from collections.abc import Iterator

import phonenumbers
from phonenumbers import MatchType

from offhook.conversation import callback
from offhook.errors import OffhookError
from offhook.languages import DEFAULT_TAG
from offhook_server.store import tables

# A shorter one is an extension, and in a slot it could be anything.
_LEAST_DIGITS = 7
_DATE_OR_TIME = re.compile(r"\b\d{4}-\d\d-\d\d\b|\b\d\d?:\d\d\b")
_RUN_OF_DIGITS = re.compile(r"\+?\(?\d[\d ()./-]*")


class PhoneNumber:
    def __init__(self, written: str) -> None:
        self._digits = phonenumbers.normalize_digits_only(written)
        if not self._digits:
            raise OffhookError("a phone number needs digits")
        self._readings = list(_readings(written))
        # Every way of writing it ends so.
        self.ending = self._digits.lstrip("0")[-6:]

    def is_same(self, other: str) -> bool:
        """With or without its country, but never without its area: that may be somebody else."""
        digits = phonenumbers.normalize_digits_only(other)
        if digits == self._digits:
            return True
        return digits.endswith(self.ending) and any(
            phonenumbers.is_number_match(mine, theirs) >= MatchType.NSN_MATCH
            for theirs in _readings(other)
            for mine in self._readings
        )

    def is_in(self, value: str) -> bool:
        """As a slot's whole value, or among the words of a note."""
        return len(self._digits) >= _LEAST_DIGITS and any(map(self.is_same, _numbers_in(value)))


def _readings(written: str) -> Iterator[str]:
    yield written
    if "+" not in written:
        digits = phonenumbers.normalize_digits_only(written.replace("(0)", ""))
        yield digits.lstrip("0")
        # Networks and people often leave the plus out, or put what they dial for it.
        international = "+" + re.sub("^(00|011)", "", digits)
        if phonenumbers.is_possible_number_string(international, "ZZ"):
            yield international


def _numbers_in(value: str) -> Iterator[str]:
    yield from _RUN_OF_DIGITS.findall(_DATE_OR_TIME.sub(",", value))
    if value.count(" ") >= _LEAST_DIGITS // 2:
        spoken = callback.callback_domain(DEFAULT_TAG).slots[callback.SLOT].type
        yield from (match.value for match in spoken.find(spoken.words(value), tables.now()))
