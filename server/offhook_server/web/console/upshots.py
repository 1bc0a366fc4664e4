"""What came of a call, in plain words, where its outcome alone would mislead."""

from collections.abc import Sequence

from offhook_server.store.archive import CallSummary
from offhook_server.store.bookings.book import Entry
from offhook_server.store.records import Records


class ListedCall(CallSummary):
    # Null where the outcome says it all.
    came_to: str | None


def with_upshots(records: Records, calls: Sequence[CallSummary]) -> list[ListedCall]:
    call_ids = [call.call_id for call in calls]
    emergencies = records.archive.emergencies(call_ids)
    dealings = [(c, entry) for entry in records.book.of_calls(call_ids) for c in entry.commits]
    # Of several bookings, the one that it dealt with last.
    last = {commit.call_id: entry for commit, entry in sorted(dealings, key=lambda d: d[0].id)}

    def upshot(call: CallSummary) -> str | None:
        if call.call_id in emergencies:
            return "Emergency"
        if call.outcome in ("live", "hand_over") or call.call_id not in last:
            return None
        return _dealing(call.call_id, last[call.call_id])

    return [ListedCall(**dict(call), came_to=upshot(call)) for call in calls]


def _dealing(call_id: str, entry: Entry) -> str:
    own = [commit for commit in entry.commits if commit.call_id == call_id]
    last = own[-1]
    made, thing = ("Ordered", "an order") if last.items else ("Booked", "a booking")
    if last.status in ("pending", "refused"):
        return "Waiting for your system" if last.status == "pending" else "Refused by your system"
    is_its_own = own[0].action == "new"
    if last.action == "cancelled":
        return f"{made}, then cancelled" if is_its_own else f"Cancelled {thing}"
    if last.status == "replaced":
        since = "changed" if entry.stands else "cancelled"
        if is_its_own or not entry.stands:
            return f"{made if is_its_own else 'Changed'}, since {since}"
    return made if is_its_own else f"Changed {thing}"
