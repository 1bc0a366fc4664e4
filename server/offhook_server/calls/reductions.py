"""An order with less in it, priced as a caller's change would be."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from offhook.acts import Facts
from offhook.dialogue.belief.frame import SlotBelief
from offhook.dialogue.state import DialogueState
from offhook.dialogue.tasks.catalogue import Tasks
from offhook.dialogue.tasks.menu import Menu
from offhook.dialogue.tasks.menus.dealing import Dealing
from offhook.dialogue.tasks.ordering import Ordering
from offhook.domain.model import DELIVERY_FEE, FEE_TO_COME, PART_OF, SAVING, SAVING_AS
from offhook.turn import Booking, Commit
from offhook_server.calls.entries import DeclinedError
from offhook_server.calls.tickets import TOTAL, currency_of

_BILLED = (TOTAL, DELIVERY_FEE, FEE_TO_COME, SAVING, SAVING_AS)
_UNPRICED = "some of this order can no longer be priced from the menu; take that off too"


def reduced(tasks: Tasks, before: Booking, quantities: Sequence[int]) -> Commit:
    """There is a quantity for each item, with a deal's parts after it.

    Its time is not vetted again, nor a delivery's minimum: the customer asked for neither change.
    """
    task = tasks.by_name.get(before.task)
    if not isinstance(task, Ordering):
        raise DeclinedError("that is no order that this line takes")
    kept = _kept(task.menu, before.items, quantities)
    if not all(task.menu.head in item for item in kept):
        raise DeclinedError(_UNPRICED)
    state = _holding(tasks.start(), task, before.slots, kept)
    items, bill = task.priced(task.items(state)), task.bill(state)
    if _in_deals(task.menu, items) < _in_deals(task.menu, kept):
        raise DeclinedError("that leaves more parts than the deals hold; take those off too")
    if TOTAL in before.slots:
        if TOTAL not in bill or currency_of(task.domain, before.slots) != task.domain.spec.currency:
            raise DeclinedError(_UNPRICED)
        if Decimal(bill[TOTAL]) > Decimal(before.slots[TOTAL]):
            raise DeclinedError("it would then cost more than the customer agreed to")
    own = {n: v for n, v in before.slots.items() if n in task.slots or n not in _BILLED}
    claims = task.stored.claims(task.name, own)
    return Commit(task.name, own | bill, items, claims, replaces=before.reference, before=before)


def _kept(menu: Menu, items: Sequence[Facts], quantities: Sequence[int]) -> list[Facts]:
    if len(quantities) != len(items):
        raise DeclinedError(f"give a quantity for each of this order's {len(items)} items")
    kept, has_whole = [], True
    for item, quantity in zip(items, quantities, strict=True):
        if quantity > menu.count(item):
            raise DeclinedError("a quantity can only be lowered here")
        # A deal that is taken off takes its parts along.
        has_whole = has_whole if PART_OF in item else quantity > 0
        if quantity and has_whole:
            kept.append(menu.counted(item, quantity))
    if not kept:
        raise DeclinedError("nothing would be left; cancel the order instead")
    if sum(map(menu.count, kept)) == sum(map(menu.count, items)):
        raise DeclinedError("that is how the order already stands")
    return kept


def _holding(
    state: DialogueState, task: Ordering, slots: Facts, items: Sequence[Facts]
) -> DialogueState:
    def frame(facts: Facts) -> dict[str, SlotBelief]:
        blank = state.fresh.frame
        return {**blank, **{n: SlotBelief.certain(v) for n, v in facts.items() if n in blank}}

    frames = {number: frame(item) for number, item in enumerate(items, 1)}
    state = replace(state, task=task.name, frame=frame(slots), items=frames, ordered_all=True)
    unfilled = task.deals(state).open if isinstance(task, Dealing) else []
    return replace(state, forgone=frozenset((place.deal, place.part.labels) for place in unfilled))


def _in_deals(menu: Menu, items: Sequence[Facts]) -> int:
    return sum(menu.count(item) for item in items if PART_OF in item)
