"""What a journey costs, by fare_attributes.txt and fare_rules.txt."""

import re
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from offhook.domain.gtfs.files import Files


class Fare(NamedTuple):
    price: Decimal
    currency: str
    agency: str


class Fares:
    def __init__(self, files: Files, currency: str) -> None:
        """`currency` is the domain's, which is preferred where a journey has fares in several."""
        self._currency = currency
        self._fares = {
            row["fare_id"]: Fare(
                _price(row["price"]),
                row.get("currency_type", "").upper() or currency,
                row.get("agency_id", ""),
            )
            for row in files.records("fare_attributes.txt", optional=True)
        }
        # By route, origin and destination, where "" is any: the zones that each fare must pass.
        self._rules: dict[tuple[str, ...], dict[str, set[str]]] = defaultdict(dict)
        ruled_agencies = set()
        for rule in files.records("fare_rules.txt", optional=True):
            ruled_agencies.add(self._fares[rule["fare_id"]].agency)
            ends = tuple(rule.get(name, "") for name in ("route_id", "origin_id", "destination_id"))
            self._rules[ends].setdefault(rule["fare_id"], set()).add(rule.get("contains_id", ""))
        for name, fare in self._fares.items():
            if fare.agency not in ruled_agencies:
                self._rules["", "", ""][name] = {""}

    def cheapest(self, agency: str, route: str, zones: Sequence[str]) -> Fare | None:
        """`zones` are those of every stop from the first to the last."""
        rules = ((r, a, b) for r in (route, "") for a in (zones[0], "") for b in (zones[-1], ""))
        fares = (
            self._fares[name]
            for rule in rules
            for name, passed in self._rules.get(rule, {}).items()
            if "" in passed or passed == set(zones) - {""}
        )
        return min(
            (fare for fare in fares if not agency or fare.agency in (agency, "")),
            key=lambda fare: (fare.currency != self._currency, fare.currency, fare.price),
            default=None,
        )


def _price(cell: str) -> Decimal:
    if not re.fullmatch(r"\d+\.?\d*|\.\d+", cell):
        raise ValueError(f"`{cell}` is not a price such as 4.50")
    return Decimal(cell)
