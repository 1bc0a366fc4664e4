"""A booking of each bundled line, as a call stores it: its task, slots and items."""

import secrets
from functools import cache

from offhook.dialogue.tasks.stored import Stored
from offhook.domain.loading import load_domain
from offhook.turn import Commit
from offhook_server.lines.cache import find_domain
from offhook_server.store.origin import Origin

SAMPLES = {
    "cafe": (
        "order",
        {"service": "to go", "total": "13.50", "currency": "USD"},
        [
            {
                "product": "latte",
                "size": "large",
                "milk": "oat milk",
                "extras": "vanilla, no foam",
                "count": "2",
                "price": "5.25",
                "total": "10.50",
            },
            {"product": "croissant", "count": "1", "price": "3", "total": "3"},
        ],
    ),
    "clinic": (
        "book",
        {
            "department": "dermatology",
            "date": "2030-03-07",
            "time": "10:00",
            "born": "1965-05-02",
            "phone": "4125550171",
            "end": "11:00",
            "doctor": "Dr. Castellan",
            "duration": "60",
        },
        [],
    ),
    "flights": (
        "book",
        {
            "origin": "Boston",
            "destination": "Denver",
            "date": "2030-03-08",
            "time": "10:00",
            "passengers": "3",
            "flight": "1530",
            "arrival": "12:05",
            "duration": "4 hours 5 minutes",
            "price": "269",
            "total": "807",
            "currency": "USD",
        },
        [],
    ),
    "restaurants": (
        "book",
        {
            "restaurant": "Brick Oven",
            "date": "2030-03-08",
            "time": "19:00",
            "guests": "4",
            "name": "Dana Whitlock",
            "main_course": "13",
            "address": "310 Main Street",
            "phone": "4125550103",
            "rating": "4.2",
            "seating": "indoor tables only",
            "drinks": "wine and beer",
            "music": "no live music",
            "currency": "USD",
        },
        [],
    ),
    "trains": (
        "reserve",
        {
            "origin": "Newport",
            "destination": "Riverside",
            "date": "2030-03-04",
            "time": "11:00",
            "tickets": "2",
            "arrival": "11:44",
            "duration": "44 minutes",
            "route": "Valley Line",
            "headsign": "Springfield",
            "price": "8",
            "total": "16",
            "currency": "USD",
        },
        [],
    ),
    "salon": (
        "book",
        {
            "service": "color",
            "stylist": "Nadia",
            "date": "2030-03-05",
            "time": "10:30",
            "name": "Dana Whitlock",
            "phone": "4125550188",
            "end": "12:30",
            "duration": "120",
            "price": "90",
            "price_from": "yes",
            "currency": "USD",
        },
        [],
    ),
    "takeaway": (
        "order",
        {
            "method": "delivery",
            "address": "14 Mill Lane",
            "postcode": "LS6 2AB",
            "time": "18:50",
            "name": "Sam Patel",
            "phone": "07700900123",
            "total": "18.50",
            "delivery_fee": "2.50",
            "currency": "GBP",
        },
        [
            {
                "dish": "Meal for One",
                "count": "1",
                "price": "13.50",
                "total": "13.50",
                "includes": "a Poppadom",
            },
            {
                "dish": "King Prawn Madras",
                "portion": "regular",
                "count": "1",
                "price": "2.50",
                "total": "2.50",
                "part_of": "Meal for One",
            },
            {
                "dish": "Pilau Rice",
                "count": "1",
                "price": "0",
                "total": "0",
                "part_of": "Meal for One",
            },
        ],
    ),
}


@cache
def bundled(name):
    return load_domain(find_domain(name))


def booked(records, line, items=None, call_id=None, caller=None, to_send=False, of=None, **slots):
    """Stores the line's sample with these values, or changes the booking `of` to it.

    Returns its reference or, with `to_send`, the pending commit.
    """
    task, sample, its_items = SAMPLES[line]
    commit = Commit(task, sample | slots, tuple(items or its_items), replaces=of, second=True)
    return _record(records, line, commit, call_id, caller, to_send)


def cancelled(records, line, reference, call_id=None, to_send=False):
    commit = Commit("cancel", {}, replaces=reference, cancels=True)
    return _record(records, line, commit, call_id, None, to_send)


def _record(records, line, commit, call_id, caller, to_send):
    origin = Origin(call_id or secrets.token_hex(8), line, caller)
    serial = secrets.randbelow(10**6)
    outcome = records.ledger.record(origin, serial, commit, to_send, Stored(bundled(line)))
    return outcome if to_send else outcome.reference
