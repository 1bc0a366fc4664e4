from dataclasses import replace
from datetime import datetime

import pytest

from offhook.turn import CALLBACK_TASK
from offhook_server.calls.tickets import ticket_for
from offhook_server.lines.cache import bundled_names
from tests.support.bookings import SAMPLES, bundled

NOW = datetime(2030, 3, 4, 9)


def ticket(name, **more):
    task, slots, items = SAMPLES[name]
    return ticket_for(bundled(name), task, slots | more, items, NOW)


def shown(name):
    return {field.label: field.value for field in ticket(name).fields}


@pytest.mark.parametrize("name", bundled_names())
def test_no_bundled_line_shows_an_internal_name_or_a_stored_format(name):
    told = ticket(name)
    words = " ".join((told.summary, *shown(name), *shown(name).values(), told.total or ""))
    assert told.summary
    assert not [each for each in ("_", "2030-", "USD", "GBP", "Price", "Currency") if each in words]


def test_a_tables_columns_are_shown_only_if_the_caller_was_told_them():
    assert "Headsign" not in shown("trains")
    assert shown("trains")["Arrives"] == "11:44 AM"
    assert shown("flights")["Flight"] == "1530"
    # The restaurant's own number is not the guest's.
    assert (ticket("restaurants").guest, ticket("restaurants").phone) == ("Dana Whitlock", None)


def test_a_visit_has_its_day_its_guest_and_its_price():
    visit = ticket("salon")
    assert (visit.summary, visit.when) == ("Color with Nadia", "Tuesday, March 5, 10:30 AM")
    assert (visit.guest, visit.phone, visit.total) == ("Dana Whitlock", "412-555-0188", "from $90")


def test_sensitive_values_are_marked_and_stay_out_of_the_summary():
    visit = ticket("clinic")
    assert visit.summary == "Dermatology with Dr. Castellan"
    assert [field.name for field in visit.fields if field.sensitive] == ["born", "phone"]


def test_an_order_has_quantities_options_and_money():
    first, second = ticket("cafe").items
    assert (first.quantity, first.name, first.price) == (2, "latte", "$10.50")
    assert first.options == ["large", "oat milk", "vanilla", "no foam"]
    assert (second.options, second.price, ticket("cafe").total) == ([], "$3.00", "$13.50")


def test_a_deal_holds_its_parts_and_a_delivery_its_fee():
    order = ticket("takeaway")
    (deal,) = order.items
    assert [(part.name, part.price) for part in deal.parts] == [
        ("King Prawn Madras", "£2.50"),
        ("Pilau Rice", None),
    ]
    assert [(each.label, each.value) for each in order.charges] == [("Delivery", "£2.50")]
    assert (order.total, order.phone) == ("£18.50", "07700 900123")


@pytest.mark.parametrize(
    ("note", "allergy"),
    [("I'm allergic to kiwi", True), ("he can't have nuts", True), ("do not ring twice", False)],
)
def test_an_allergy_is_told_from_another_note(note, allergy):
    assert (ticket("cafe", note=note).note, ticket("cafe", note=note).allergy) == (note, allergy)


def test_an_order_keeps_the_currency_that_it_was_priced_in():
    assert ticket("cafe", currency="EUR").total == "€13.50"


def test_what_the_line_no_longer_knows_is_shown_as_it_was_stored():
    task, slots, items = SAMPLES["cafe"]
    assert ticket_for(None, task, slots, items).total == "13.50 USD"
    assert ticket_for(bundled("salon"), task, slots, items).items[0].name == "latte"


def test_a_renamed_slot_has_its_new_label():
    salon = bundled("salon")
    salon = replace(salon, spec=salon.spec.model_copy(update={"renamed": {"barber": "stylist"}}))
    assert ticket_for(salon, "book", {"service": "trim", "barber": "Marcus"}).summary == (
        "Trim with Marcus"
    )


def test_a_call_back_is_its_number():
    asked = ticket_for(bundled("takeaway"), CALLBACK_TASK, {"phone": "07700900123"})
    assert (asked.kind, asked.phone) == ("callback", "07700 900123")
