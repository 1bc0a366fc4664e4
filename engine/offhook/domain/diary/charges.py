"""What owners write for a service's price: a sum, the least that it comes to, or a rate."""

import re
from decimal import ROUND_HALF_UP, Decimal
from typing import NamedTuple

from offhook.domain.durations import minutes_in
from offhook.domain.tables import prices
from offhook.domain.tables.sheets import Sheet

_FROM = re.compile(
    r"(?i)^(?:from|fr\.?|start(?:s|ing) (?:at|from))\s*"
    r"|\s*(?:\(?(?:[-\u2013+/]|\b(?:and up|upwards|plus|to|exc?l?)\b)).*"
)
_INCLUDED = re.compile(r"(?i)\s*(?:\(inc\D*\)|\binc[a-z]*\.? (?:vat|tax|gst))")
_BEFORE_TAX = re.compile(
    r"(?i)(?:\+|\b(?:plus|before|subject to|not includ\w+|ex[a-z]*\.?(?: of)?)) ?(?:vat|tax|gst)"
)
_FREE = ("free", "no charge", "free of charge", "foc", "complimentary")
_PER = r"(?:/ ?|(?<![a-z])(?:per|an?|each|every) )"
_BY_TIME = re.compile(
    rf"(?i)\s*\(?(?:(?<![a-z])(?:p[/.]?hr?\b\.?|hourly)|{_PER}(?P<half>half[- ](?:an )?)?"
    r"(?P<count>(?:\d[\d./]*|½) ?)?(?P<unit>h|hrs?|hours?|mins?|minutes?)\b\.?)\)?"
)
_BY_VISIT = re.compile(
    rf"(?i)\s*\(?{_PER}(?:session|lesson|visit|appointment|treatment|class)\b\)?"
)
_BY_OTHER = re.compile(rf"(?i)\s*\(?(?:{_PER}[a-z]|(?<![a-z])(?:per|each|ea|p/?p|pcm|p/?w)\b).*")
_ADDED_SUM = re.compile(r"(?i)(?:\+|\bplus\b)\D{0,3}\d")
_OF_ALL_PRICES = re.compile(r"(?i)\W*(?:all )?(?:prices|rates|fees|lessons|sessions)\b")
_PENNY = Decimal("0.01")


class Charge(NamedTuple):
    amount: Decimal | None = None
    is_least: bool = False
    # The minutes that the amount buys, where it is a rate by time.
    minutes: int | None = None
    # Whether it is for each of something that the line does not count: a nail, a pupil, a month.
    is_for_each: bool = False

    def price_of(self, minutes: int) -> Decimal | None:
        if not (self.amount and self.minutes):
            return self.amount
        return (self.amount * minutes / self.minutes).quantize(_PENNY, ROUND_HALF_UP)


# What a price list says of all its prices.
_NO_TERMS = Charge()


def terms_of(sheet: Sheet, place: int) -> Charge:
    """By the heading of the prices, or by a title or a footnote."""
    heading = sheet.headings[place]
    remarks = [text for _, text in (*sheet.titles, *sheet.asides)]
    general = (text for text in remarks if _OF_ALL_PRICES.match(text) and not prices.has_sign(text))
    rates = filter(None, map(_BY_TIME.search, (heading, *general)))
    is_for_each = bool(re.search(r"(?i)\b(?:per|pp)\b", _without_rates(heading)))
    may_grow = re.search(r"(?i)\bfrom\b", heading) or any(
        map(_BEFORE_TAX.search, (heading, *remarks))
    )
    return Charge(
        None, bool(may_grow) or is_for_each, next(map(_minutes, rates), None), is_for_each
    )


def charge_in(cell: str, terms: Charge = _NO_TERMS) -> Charge:
    """`POA` and `ask` are no price. Raises ValueError."""
    if cell.casefold() in _FREE:
        return Charge(Decimal())
    if not any(map(str.isdigit, cell)):
        return Charge()
    rate = _BY_TIME.search(cell)
    plain = _without_rates(_INCLUDED.sub("", cell))
    single = _BY_OTHER.sub("", plain)
    least = _FROM.sub("", single)
    if (amount := prices.amount(least)) is None:
        raise ValueError(f"`{cell}` is not a clear price")
    has_own_unit = single != plain or _BY_VISIT.search(cell)
    minutes = _minutes(rate) if rate else None if has_own_unit else terms.minutes
    if rate and _ADDED_SUM.search(cell[: rate.start()]):
        # Of "£30 + £10 an hour", only the second sum goes by time.
        minutes = None
    is_least = least != plain or (terms.is_least and bool(Decimal(amount)))
    return Charge(Decimal(amount), is_least, minutes, single != plain or terms.is_for_each)


def _without_rates(text: str) -> str:
    return _BY_VISIT.sub("", _BY_TIME.sub("", text, count=1))


def _minutes(rate: re.Match[str]) -> int:
    count = "0.5" if rate["half"] else rate["count"] or "1"
    return minutes_in(f"{count} {rate['unit'] or 'hour'}")
