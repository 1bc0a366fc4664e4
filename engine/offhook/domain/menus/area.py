"""Which postcodes a delivery area holds."""

import re
from collections.abc import Iterable

# A British area, district or sector, or a whole postcode; or the first digits of a ZIP code.
_BRITISH = re.compile(r"[A-Z]{1,2}(?:\d[A-Z\d]?(?: \d(?:[A-Z]{2})?)?)?")
_ZIP = re.compile(r"\d{1,5}")


def is_area(entry: str, british: bool) -> bool:
    return bool((_BRITISH if british else _ZIP).fullmatch(entry.upper()))


def narrowest(entries: Iterable[str], postcode: str) -> str | None:
    """Of those that hold the postcode."""
    return max((e for e in entries if _holds(e.upper(), postcode.upper())), key=len, default=None)


def moved_into(entry: str, postcode: str) -> str:
    """A postcode that the entry holds, and that ends as this one does."""
    entry = entry.upper()
    if entry.isdecimal():
        return entry + postcode[len(entry) :]
    outward, _, inward = entry.partition(" ")
    return f"{outward}{'1' * outward.isalpha()} {inward}{postcode[-3:][len(inward) :]}"


def _holds(entry: str, postcode: str) -> bool:
    """LS1 does not hold LS16, nor L all of LS, though SW1 holds SW1A."""
    if not postcode.startswith(entry):
        return False
    following = postcode[len(entry) :][:1]
    if entry.isdecimal() or " " in entry:
        return True
    return following.isdecimal() if entry.isalpha() else not following.isdecimal()
