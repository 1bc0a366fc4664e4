"""Drafts a line that takes orders from a menu."""

from datetime import timedelta

from offhook.authoring.drafting.columns import (
    CATEGORIES,
    NUMBERS,
    Column,
    Offers,
    kinds,
    reads,
    telling_apart,
)
from offhook.authoring.drafting.part import A_SUNDAY, Part, Yaml, counted
from offhook.authoring.drafting.trial import load_draft
from offhook.domain.hours import Hours, clock
from offhook.domain.menus.cells import named_choices, number_in
from offhook.domain.tables.prices import is_offered
from offhook.errors import OffhookError

_CHOICE_WORDS = {"choice", "choices", "option", "options", "choose"}
# These may as well describe a dish, so they are a choice only where a cell lists several.
_CHOSEN = {
    *("sauce", "spice", "heat", "flavour", "flavor", "side", "dressing", "filling", "dip"),
    *("base", "crust", "bread", "milk", "meat", "protein", "rice"),
}
_DEALS = ("deal", "meal_deal", "deal_includes", "includes")


def draft_menu(offers: Offers, hours: dict[str, str] | None) -> Part:
    part = _best_menu(offers)
    if hours:
        part.domain["tasks"]["order"]["in_hours"] = "now"
        day, spans = next((day, spans) for day, spans in enumerate(Hours(hours, ()).week) if spans)
        part.tests[0]["now"] = f"{A_SUNDAY + timedelta(day + 1)} {clock(spans[0][0])}"
    return part


def _best_menu(offers: Offers) -> Part:
    choices = [column for column in offers.columns if _is_choice(column, offers)]
    deal = offers.named(*_DEALS) if offers.price else None
    names = [column for column in offers.names if column not in (*choices, deal)]
    whole = [column for column in names if all(column.cells)]
    if not whole:
        raise OffhookError(f"{offers.path}: found no column of names")
    named = max(whole, key=lambda c: (c.is_headed_as_name, c.name not in CATEGORIES, kinds(c)))
    sizes = [offers.size] if offers.size else []
    keys = telling_apart([named, *sizes], names) + sizes
    part = _menu(offers, keys, choices, None)
    if deal:
        # Only the menu itself shows whether "Includes" lists dishes, or describes one.
        with_deals = _menu(offers, keys, choices, deal)
        try:
            load_draft(with_deals.domain, [offers.path])
            return with_deals
        except OffhookError as error:
            part.notes.append(f"`{deal.name}` makes no meal deals. {error}")
    return part


def _menu(offers: Offers, keys: list[Column], choices: list[Column], deal: Column | None) -> Part:
    table, named, price = offers.path.name, keys[0], offers.price
    slots = [column.name for column in keys]
    thing, head = " ".join(f"{{{name}}}" for name in reversed(slots)), f"{{{named.name}}}"
    items: Yaml = {"slots": slots, "quantity": "count", "table": table, "match": list(slots)}
    uses = dict.fromkeys(slots, "asked for, where a dish has several")
    uses[named.name] = "what callers order"
    if price:
        items["price"] = price.name
    number = offers.named(*NUMBERS)
    for key, column, use in (
        ("number", number if number and reads(number_in, number.cells) else None, "its number"),
        ("category", offers.named(*CATEGORIES), "its category, which callers can ask about"),
        ("deal", deal, "the parts of a meal deal"),
    ):
        if column and column not in keys:
            items[key], uses[column.name] = column.name, use
    if choices:
        items["choices"] = [column.name for column in choices]
        uses |= dict.fromkeys(items["choices"], "a choice, for the dishes that list any")
    asked = offers.questions(uses, named)
    domain = {
        "slots": {column.name: {"table": table} for column in (*keys, *choices)}
        | ({offers.size.name: {"values": list(offers.pricing.sizes)}} if offers.size else {})
        | {"count": {"type": "number", "min": 1, "max": 20, "called": "quantity"}},
        "requestable": _questions(head, thing, price) | asked,
        "tasks": {
            "order": {
                "items": items,
                "question": "Shall I place the order?",
                "done": "Thank you. Your order number is {reference}.",
                "examples": ["I'd like to order", f"can I have a {thing}"],
            }
        },
    }
    notes = list(offers.notes(f"a menu of {counted(kinds(named), 'item')}", uses, asked))
    return Part(domain, [_script(offers.row, keys, choices, deal)], notes)


def _questions(head: str, thing: str, price: Column | None) -> Yaml:
    questions = {
        "menu": {
            "examples": ["what's on the menu", "what do you have", "what can I order"],
            "answer": "We have {on_offer}.",
        }
    }
    if price:
        questions[price.name] = {
            "examples": [f"how much is a {head}", f"what does the {thing} cost"],
            "answer": f"The {{full_name}} is {{{price.name}}}.",
        }
        questions["total"] = {
            "examples": ["what's my total", "how much is that"],
            "answer": "That comes to {total}.",
        }
    return questions


def _script(first: int, keys: list[Column], choices: list[Column], deal: Column | None) -> Yaml:
    """It orders something that needs no choice, if there is any such."""
    named, further = keys[0], [*choices, *filter(None, [deal])]
    plain = (
        at
        for at, dish in enumerate(named.cells[first:], first)
        if not any(
            is_offered(column.cells[other])
            for column in further
            for other, name in enumerate(named.cells)
            if name == dish
        )
    )
    row = next(plain, first)
    wanted = " ".join(filter(None, (column.cells[row] for column in reversed(keys))))
    offered = (list(named_choices(column.cells[row])) for column in choices)
    turns = [
        {"say": f"can I have a {wanted}"},
        *({"say": each[0]} for each in offered if each[1:]),
        {"say": "no, that's all"},
        {"say": "yes", "stores": {}, "items": [{named.name: named.cells[row]}]},
    ]
    return {"name": "takes an order", "now": f"{A_SUNDAY} 18:00", "turns": turns}


def _is_choice(column: Column, offers: Offers) -> bool:
    words = {word.removesuffix("s") for word in column.name.split("_")}
    if column is offers.price or not (words & (_CHOICE_WORDS | _CHOSEN)):
        return False
    return reads(named_choices, column.cells) and any(
        len(named_choices(cell)) > 1 for cell in column.cells
    )
