"""Prices as sheets hold them: amounts, their currency, and a column for each size."""

import re
from collections.abc import Collection, Mapping

from offhook.domain.tables.sheets import Sheet
from offhook.errors import OffhookError

PRICE_WORDS = {"price", "prices", "cost", "fare", "amount"}
# What a dish is when no size is named.
PLAIN_SIZES = ("regular", "full", "standard", "whole")

_DOLLARS = ("USD", "CAD", "AUD", "NZD", "SGD", "HKD", "MXN")
_NOT_DOLLARS = ("EUR", "GBP", "INR", "JPY", "CNY", "CHF", "SEK", "NOK", "DKK", "PLN", "ZAR")
_CODES = (*_DOLLARS, *_NOT_DOLLARS)
# The currencies that each can stand for, the likeliest first.
_SIGNS = {code.lower(): (code,) for code in _CODES} | {
    "$": _DOLLARS,
    "us$": ("USD",),
    **dict.fromkeys(("c$", "ca$"), ("CAD",)),
    **dict.fromkeys(("a$", "au$"), ("AUD",)),
    "nz$": ("NZD",),
    "s$": ("SGD",),
    "hk$": ("HKD",),
    "€": ("EUR",),
    "£": ("GBP",),
    "₹": ("INR",),
    "rs": ("INR", "PKR", "LKR", "NPR"),
    "¥": ("JPY", "CNY"),
}
_SIGN = re.compile(
    r"(?i)(?<![a-z])(?:(?:us|ca?|au?|nz|s|hk)\$|(?:rs|"
    + "|".join(_CODES)
    + r")(?![a-z])\.?)|[$€£₹¥]"
)
_PENCE = re.compile(r"(\d\d?)p")
_AMOUNT = re.compile(r"(\d+|\d{1,3}([,. ])\d{3}(?=[.,]\d\d))(?:(?!\2)[.,](\d\d?))?")

_SIZES = {
    *PLAIN_SIZES,
    *("small", "medium", "large", "extra", "half", "quarter", "single", "double", "triple"),
    *("mini", "big", "jumbo", "family", "kids", "personal", "short", "tall", "grande", "venti"),
    *("pint", "glass", "carafe", "bottle", "pitcher", "cup", "mug", "bowl", "slice", "tray"),
    *("quart", "dozen", "inch", "ounce", "ml", "cl", "cm", "g", "kg", "lb", "litre", "piece"),
}
_SHORT_SIZES = {
    **dict.fromkeys(("s", "sm", "sml"), "small"),
    **dict.fromkeys(("m", "md", "med"), "medium"),
    **dict.fromkeys(("l", "lg", "lrg", "lge"), "large"),
    **dict.fromkeys(("pc", "pcs", "pieces"), "piece"),
    **{"xl": "extra large", "reg": "regular", "oz": "ounce", "in": "inch", "qt": "quart"},
}
_NOT_OFFERED = {"", "-", "\u2013", "\u2014", "n/a", "na"}


def amount(cell: str) -> str | None:
    """`1,200` and `1.200` are refused: each means two things."""
    if pence := _PENCE.fullmatch(cell):
        cell = f"0.{pence[1]:0>2}"
    if not (found := _AMOUNT.fullmatch(_SIGN.sub(" ", cell).strip())):
        return None
    whole = int(re.sub(r"\D", "", found[1]))
    return f"{whole}.{(found[3] or '').ljust(2, '0')}".removesuffix(".00")


def has_sign(text: str) -> bool:
    return bool(_signs(text))


def currencies(sheet: Sheet, columns: Collection[str]) -> tuple[str, ...]:
    """Those that every sign in these columns fits, the likeliest first; none without a sign."""
    fitting: tuple[str, ...] = ()
    for place in (at for at, name in enumerate(sheet.header) if name in columns):
        cells = {cells[place]: line for line, cells in reversed(sheet.rows)}
        texts = {sheet.headings[place]: sheet.header_line, **cells}
        for text in sorted(texts, key=texts.__getitem__):
            for codes in _signs(text):
                if fitting and not set(fitting) & set(codes):
                    raise OffhookError(
                        f"{sheet.path}:{texts[text]}: `{text}` is not in {fitting[0]}, as the"
                        " prices before it are; keep to one currency"
                    )
                fitting = tuple(code for code in fitting or codes if code in codes)
    return fitting


def fits(code: str, fitting: tuple[str, ...]) -> bool:
    """More currencies are written with a bare `$` than are listed here."""
    return not fitting or code in fitting or (fitting == _DOLLARS and code not in _CODES)


def size_in(heading: str) -> str:
    """`Price (Lg)` is "large", `12"` is "12 inch", and `Price` is ""."""
    text = re.sub(r'(?<=\d) ?["”″]', " inch", _SIGN.sub(" ", heading.casefold()))
    text = re.sub(r"(?<=\d) ?l\b", " litre", re.sub(r"½|\b1/2\b", " half ", text))
    words = re.findall(r"\d+(?:\.\d+)?|[^\W\d_]+", re.sub(r"['\u2019]", "", text))
    kept = (word for word in words if word not in (*PRICE_WORDS, "size", "portion"))
    return " ".join(_SHORT_SIZES.get(word, word) for word in kept)


def is_size(name: str) -> bool:
    words = {word for word in name.split() if not word[0].isdigit()}
    return bool(words - {"extra"}) and words <= _SIZES


def is_offered(cell: str) -> bool:
    return cell.casefold() not in _NOT_OFFERED


def by_size(sheet: Sheet, sizes: Mapping[int, str], size: str, price: str) -> Sheet:
    """The sheet with a row for each price, given the size that each price column is for."""
    kept = [place for place in range(len(sheet.header)) if place not in sizes]
    rows = []
    for line, cells in sheet.rows:
        offered = [
            (name, cells[place]) for place, name in sizes.items() if is_offered(cells[place])
        ]
        if not offered:
            raise OffhookError(f"{sheet.path}:{line}: has no price in any size")
        if len(offered) == 1 and offered[0][0].casefold() in PLAIN_SIZES:
            # Nobody orders "a full cola".
            offered = [("", offered[0][1])]
        rows += [(line, (*(cells[place] for place in kept), *pair)) for pair in offered]
    header = (*(sheet.header[place] for place in kept), size, price)
    # The signs of the headings still count.
    all_prices = " ".join(sheet.headings[place] for place in sizes)
    headings = (*(sheet.headings[place] for place in kept), size, all_prices)
    return Sheet(sheet.path, sheet.header_line, header, headings, tuple(rows))


def _signs(text: str) -> list[tuple[str, ...]]:
    signs = ["£"] if _PENCE.fullmatch(text) else _SIGN.findall(text)
    return [_SIGNS[sign.lower().rstrip(".")] for sign in signs]
