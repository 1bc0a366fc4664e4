"""When an order is wanted, and what some orders come to."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime
from decimal import Decimal

from offhook.domain.model import Domain
from offhook.domain.spans import moment
from offhook.turn import Booking
from offhook_server.calls.tickets import TOTAL, currency_of, with_cents, written_price
from offhook_server.store.inbox import Item


def wanted_at(said_at: datetime, order: Booking, domain: Domain) -> datetime | None:
    """Of a respelled order. None: as soon as possible, since it names no day and no time."""
    task = domain.tasks.get(order.task)
    if not (task and task.items):
        return None
    own = [domain.slots[name] for name in task.all_slots if name in order.slots]
    times = (s.type.position(order.slots[s.name]) for s in own if s.type.name == "time")
    minute = next((int(each) for each in times if each is not None), None)
    for slot in (s for s in own if s.type.name == "date" and s.spec.when != "past"):
        with suppress(ValueError):
            return _at(date.fromisoformat(order.slots[slot.name]), minute or 0, domain)
    if minute is None:
        return None
    # Ten past midnight, said at ten to, is on the next day.
    return _at(domain.hours.day_of(minute, domain.local(said_at)), minute, domain)


def _at(day: date, minute: int, domain: Domain) -> datetime:
    return datetime.fromtimestamp(60 * moment(day, minute, domain.zone), UTC)


def takings(orders: Iterable[tuple[Domain, Item]]) -> list[str]:
    """A sum for each currency, of those commits that are orders and have gone through."""
    sums: dict[str, Decimal] = defaultdict(Decimal)
    languages: dict[str, str] = {}
    for domain, order in {pair[1].id: pair for pair in orders if pair[1].items}.values():
        if order.status == "confirmed" and TOTAL in order.slots:
            with suppress(ArithmeticError):
                amount, currency = Decimal(order.slots[TOTAL]), currency_of(domain, order.slots)
                sums[currency] += amount
                languages.setdefault(currency, domain.spec.language)
    return [
        with_cents(written_price(f"{amount:f}", currency, languages[currency]), currency)
        for currency, amount in sorted(sums.items())
    ]
