"""Drafts a line that books a row of a timetable."""

from datetime import datetime, timedelta

from offhook.authoring.drafting.columns import TIME, Offers, kinds, telling_apart
from offhook.authoring.drafting.part import A_SUNDAY, Part, Yaml, counted
from offhook.domain.hours import weekdays
from offhook.domain.tables.rows import cell_value
from offhook.errors import OffhookError

_FROM = {"called": "starting point", "ask": "Where from?", "say": "from {value}"}
_TO = {"called": "destination", "ask": "Where to?", "say": "to {value}"}
_ENDS = {"from": _FROM, "origin": _FROM, "to": _TO, "destination": _TO}


def draft_timetable(offers: Offers) -> Part:
    if offers.size:
        raise OffhookError(
            f"{offers.path}: a timetable has one price for each row; keep one column"
        )
    table, time, price, row = offers.path.name, offers.times[0], offers.price, offers.row
    whole = [column for column in offers.names if all(column.cells)]
    days = next((column for column in whole if column.holds_days), None)
    # A caller chooses by what several rows share, such as a town, and not by a flight's number.
    shared = [c for c in whole if 1 < kinds(c) < len(c.cells) or c is days]
    ends = [c for c in whole if c.name in _ENDS and kinds(c) > 1]
    match = [c for c in telling_apart([time, *shared, *ends], whole)[1:] if c is not days]
    slots, clock = [column.name for column in match], f"{{{time.name}}}"
    uses = dict.fromkeys(slots, "asked for") | {time.name: "the time, of which the nearest is had"}
    search: Yaml = {"table": table, "match": slots, "nearest": time.name, "option": clock}
    if days:
        search["days"] = days.name
        uses[days.name] = "the days on which a row holds"
    if price:
        search |= {"columns": {price.name: "money"}, "price": price.name}
        search["option"] += f" for {{{price.name}}}"
    opening, asked = "I'd like to make a booking", offers.questions(uses, None)
    domain = {
        "slots": {name: {"table": table, **_ENDS.get(name, {})} for name in slots}
        | {
            "date": {"type": "date", "when": "future", "say": "on {value}"},
            time.name: {"type": "time", "called": "time", "say": "at {value}"},
        },
        "requestable": asked,
        "tasks": {
            "book": {
                "slots": [*slots, "date", time.name],
                "search": search,
                "read_back": "That's {values}" + (f", for {{{price.name}}}." if price else "."),
                "question": "Shall I book it?",
                "examples": [opening, f"can I book for {{date}} at {clock}"],
            }
        },
    }
    first = cell_value(time.cells[row], TIME) or ""
    today = A_SUNDAY + timedelta(min(weekdays(days.cells[row])) if days else 0)
    said = (opening, *(c.cells[row] for c in match), "tomorrow", TIME.write(first, datetime.min))
    turns = [*({"say": answer} for answer in said), {"say": "yes", "stores": {time.name: first}}]
    script = {"name": "makes a booking", "now": f"{today} 12:00", "turns": turns}
    what = f"a timetable of {counted(len(time.cells), 'row')}"
    return Part(domain, [script], list(offers.notes(what, uses, asked)))
