"""What one clause does to one item: which of its values order, point, refuse or remove."""

from collections.abc import Iterator
from dataclasses import replace

from offhook.acts import Act, ActName
from offhook.understanding.context import Context
from offhook.understanding.orders.units import VALUES, Units

_REMOVAL = "(?:remove|cancel|take (?=.* off))"
# These take an item off without naming it.
_BARE_REMOVAL = (
    "remove (?:it|place|count of_them) (?:lead|courtesy|$) | take (?:it|place|count of_them) off"
    f" | cancel place | {_REMOVAL} the choice+ one"
)
# With one of these, a clause is surely about the order.
EDITS = f"(?:{_REMOVAL}|change|instead_of|no|without) .* value | {_BARE_REMOVAL}"
_REFUSED = "(?:a|the|more)* (extra (?:(?:and|pause)+ extra)* | option* head | option)"
_COUNTED = "(count) (?:more|of_them|quality|pause|and)* head"
# "One with oat milk" is about a part of an item.
_SHARE = "^ (?:lead|make|opener|word|courtesy)* (count) (?!measure) .{0,4} choice"
_PLACES = {"first": "1", "second": "2", "third": "3", "last": "last", "all": "all", "rest": None}
_OF_AN_OPTION: dict[str, ActName] = {
    "inform": "inform", "deny": "deny", "refer": "refer", "remove": "remove", "old": "deny",
}  # fmt: skip
_OF_AN_ITEM: dict[str, ActName] = _OF_AN_OPTION | {"old": "refer", "deny": "remove"}


def item_acts(clause: Units, context: Context, opens_turn: bool) -> list[Act]:
    """Each value unit's first `inform` is taken to be the one that was meant."""
    roles = dict.fromkeys(clause.places("value"), "inform")
    roles |= dict.fromkeys(_counts(clause), "inform")
    marks = (
        ("refer", _pointed_at(clause, context)),
        ("old", _replaced(clause)),
        ("deny", _refused(clause, context, opens_turn)),
    )
    for role, places in marks:
        roles |= {at: role for at in places if clause.all[at].kind in VALUES}
    acts = []
    for at, role in sorted(roles.items()):
        unit = clause.all[at]
        names = _OF_AN_ITEM if unit.kind == "head" else _OF_AN_OPTION
        acts.append(replace(unit.informs[0], act=names[role]))
    if any(act.act == "remove" for act in acts) or clause.has(_BARE_REMOVAL):
        # Its other values only say which one.
        acts = [act if act.act == "remove" else replace(act, act="refer") for act in acts]
        acts += [] if clause.has("head") else [Act("remove")]
    kinds = (clause.all[at].kind for at in clause.places("(place) (?!inverting a quality* head)"))
    return acts + [Act("refer", value=_PLACES[kind]) for kind in kinds if acts]


def is_amendment(clause: Units) -> bool:
    """It puts something in the place of what was said, without saying of what."""
    amends = "change|correction|instead|instead_of|cancel it|^ break lead* no (?:pause|a|count|$)"
    return clause.has(amends) and not clause.has("more")


def _counts(clause: Units) -> list[int]:
    """ "Two sugars" and "at two" count no items."""
    if clause.has("head"):
        named = clause.places("change .* head .* (count) (?:lead|courtesy|$)")
        return clause.places(_COUNTED) + named
    return clause.places("(?:change|correction) .*? (count) (?:choice* one|option|lead|courtesy|$)")


def _pointed_at(clause: Units, context: Context) -> Iterator[int]:
    added = clause.places("more (?:word|opener|take)* (the (?:count|quality)* head)")
    for span in clause.spans("(?:the|of_them) (?:count|quality)* (?:head|one)"):
        yield from span if span.start not in added else ()
    yield from clause.places("change (.*?) to .* (?:value|count)")
    yield from clause.places("change (.*? head) .* head")
    yield from clause.places("(count) of_them")
    yield from () if clause.has("head") else clause.places(_SHARE)
    if context.prompt == "read_back" and not clause.has("more | ^ lead* and"):
        # An item that is named again is being put right, not ordered twice.
        heads = clause.places("head")
        if len(heads) == 1 and _is_known(clause.all[heads[0]].informs[0], context):
            yield from heads


def _replaced(clause: Units) -> Iterator[int]:
    yield from clause.places("instead_of (?:a|the)? (quality* head | choice+)")
    # "Change the vanilla to caramel" takes one away, where the slot could hold both.
    for at in clause.places("change .*? (choice) (?!choice|head) .*? (?<=to|with) .* choice"):
        slot = clause.all[at].informs[0].slot
        later = (unit for unit in clause.all[at + 1 :] if unit.kind in VALUES)
        yield from [at] if any(unit.informs[0].slot == slot for unit in later) else []


def _refused(clause: Units, context: Context, opens_turn: bool) -> Iterator[int]:
    for span in clause.spans(f"(?:without|no (?!a|the)) {_REFUSED}"):
        if not (opens_turn and _is_correction(clause[: span.stop], context)):
            yield from span
    # "Take the vanilla off the latte" leaves the latte.
    apart = clause.places(
        f"{_REMOVAL} (?:(?!value) .)* (choice (?:break* choice)*) (?!quality* (?:head|one))"
    )
    yield from apart or clause.places(f"{_REMOVAL} .*? (head)")
    yield from () if apart else clause.places("(head) .* (?:take it off|remove it|cancel it)")


def _is_correction(start: Units, context: Context) -> bool:
    """ "No large" for "no, large": a recogniser may leave the comma out."""
    if context.prompt not in ("confirm", "read_back"):
        return False
    places = start.places("^ no (option* head | option)")
    return bool(places) and not _is_known(start.all[places[-1]].informs[0], context)


def _is_known(act: Act, context: Context) -> bool:
    return (act.slot, act.value) in context.proposed
