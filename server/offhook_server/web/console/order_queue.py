"""The orders to do, by when they are wanted."""

from collections.abc import Collection, Mapping
from heapq import nsmallest
from threading import Lock

from offhook.conversation.conversation import Conversation
from offhook.domain.model import Domain
from offhook.turn import Booking
from offhook_server.calls.tickets import respelled
from offhook_server.store.bookings.book import Book, Entry, Placing
from offhook_server.web.console.day.orders import wanted_at

# The minute that an order is due, or 0 for as soon as possible, and the id of its first commit.
Turn = tuple[int, int]


class OrderQueue:
    """Only a line's domain can tell when an order is due, so the database cannot sort them.

    A commit never changes. So its turn is worked out once, and kept while it is to do.
    """

    def __init__(self, book: Book, served: Mapping[str, Conversation]) -> None:
        self._book, self._served, self._lock = book, served, Lock()
        # By line: the domain that they were worked out for, and each by its commit's key.
        self._kept: dict[str, tuple[Domain | None, dict[str, tuple[Turn, str]]]] = {}

    def page(self, lines: Collection[str], limit: int, after: Turn) -> list[tuple[Turn, Entry]]:
        waiting = (each for line in lines for each in self._of_line(line) if each[0] > after)
        first = nsmallest(limit, waiting)
        entries = {e.reference: e for e in self._book.entries([ref for _, ref in first])}
        # One may have been erased meanwhile.
        return [(turn, entries[reference]) for turn, reference in first if reference in entries]

    def _of_line(self, line: str) -> Collection[tuple[Turn, str]]:
        talk = self._served.get(line)
        domain = talk.domain if talk else None
        with self._lock:
            keys = self._book.keys_to_do(line)
            known_to, known = self._kept.pop(line, (None, {}))
            turns = {key: known[key] for key in keys if key in known} if known_to is domain else {}
            for order in self._book.placings(line, [key for key in keys if key not in turns]):
                turns[order.key] = (_due(order, domain), order.first_id), order.reference
            if turns:
                self._kept[line] = domain, turns
        return turns.values()


def _due(order: Placing, domain: Domain | None) -> int:
    asked = Booking("", order.slots, (), order.task)
    due = wanted_at(order.time, respelled(domain, asked), domain) if domain else None
    return max(1, int(due.timestamp()) // 60) if due else 0
