"""Finds a sheet's prices for a draft: one column of them, or one for each size."""

import re
from dataclasses import dataclass

from offhook.domain.tables import prices
from offhook.domain.tables.sheets import Sheet
from offhook.errors import OffhookError


@dataclass(frozen=True)
class Pricing:
    # With a row for each price.
    sheet: Sheet
    price: str | None = None
    # The column that was made of the headings, where each size had its own prices.
    size: str | None = None
    sizes: tuple[str, ...] = ()
    size_places: tuple[int, ...] = ()
    # Other sums of money, which may be none of a caller's business.
    unused: tuple[str, ...] = ()


def find_prices(sheet: Sheet) -> Pricing:
    places = [place for place in range(len(sheet.header)) if holds_money(sheet, place)]
    names = [sheet.header[place] for place in places]
    sizes = {place: prices.size_in(sheet.headings[place]) for place in places}
    if len(places) < 2:
        return Pricing(sheet, next(filter(None, names), None))
    plain = "full" if "half" in sizes.values() else "regular"
    named = {place: size or plain for place, size in sizes.items()}
    if all(map(prices.is_size, named.values())) and len(set(named.values())) == len(places):
        size = "portion" if "size" in sheet.header else "size"
        rows = prices.by_size(sheet, named, size, "price")
        return Pricing(rows, "price", size, tuple(named.values()), tuple(named))
    headed = [name for name in names if {"price", "fare"} & set(name.split("_"))]
    if len(headed) == 1 and not any(map(prices.is_size, sizes.values())):
        return Pricing(sheet, headed[0], unused=tuple(n for n in names if n != headed[0]))
    headings = ", ".join(f"`{sheet.headings[place]}`" for place in places)
    raise OffhookError(
        f"{sheet.path}:{sheet.header_line}: cannot tell which of {headings} callers pay; keep one,"
        " head each with a size, or give each price a row of its own"
    )


def holds_money(sheet: Sheet, place: int) -> bool:
    heading = sheet.headings[place]
    cells = {cells[place] for _, cells in sheet.rows if prices.is_offered(cells[place])}
    amounts = set(filter(prices.amount, cells))
    words = set(sheet.header[place].split("_"))
    if not cells or words & (prices.PRICE_WORDS - {"amount"}):
        return bool(cells)
    return 2 * len(amounts) >= len(cells) and (
        "amount" in words
        or prices.is_size(prices.size_in(heading))
        or any(map(prices.has_sign, (heading, *amounts)))
        or all(re.fullmatch(r"\d+[.,]\d\d", cell) for cell in cells)
    )
