"""The owner takes something off an order."""

import pytest

from tests.support.bookings import SAMPLES, booked, bundled
from tests.support.desk import declined, key, owner_of

KORMA = {"dish": "Chicken Korma", "portion": "regular", "count": "6"}


def reduce(owner, reference, quantities, **more):
    body = {"key": key(), "version": owner.version(reference), "quantities": quantities}
    return owner.send("POST", f"bookings/{reference}/reduce", body | more)


def ticket_of(answer):
    assert answer.status_code == 200, answer.text
    return answer.json()["ticket"]


def test_it_is_priced_again_stored_once_and_overwrites_nothing(records):
    owner, order = owner_of(bundled("cafe"), records), booked(records, "cafe", note="no lid")
    same = {"key": key(), "version": owner.version(order)}
    for _ in range(2):
        ticket = ticket_of(reduce(owner, order, [2, 0], **same))
    (latte,) = ticket["items"]
    assert latte["options"] == ["large", "oat milk", "vanilla", "no foam"]
    assert (latte["quantity"], latte["price"], ticket["note"]) == (2, ticket["total"], "no lid")
    assert "changed meanwhile" in declined(reduce(owner, order, [1], version=same["version"]))
    history = owner.api.get(f"/v1/bookings/{order}").json()["history"]
    assert [step["action"] for step in history] == ["new", "changed"]


@pytest.mark.parametrize(
    ("quantities", "why"),
    [([3, 0], "only be lowered"), ([0, 0], "cancel"), ([2, 1], "already"), ([1], "each of")],
)
def test_what_is_no_reduction_is_turned_down(records, quantities, why):
    owner = owner_of(bundled("cafe"), records)
    assert why in declined(reduce(owner, booked(records, "cafe"), quantities))


def test_what_is_sold_out_has_to_go(records):
    owner, order = owner_of(bundled("cafe"), records), booked(records, "cafe")
    owner.mark("product", "latte")
    assert "sold out" in declined(reduce(owner, order, [1, 1]))
    assert ticket_of(reduce(owner, order, [0, 1]))["summary"] == "1 \u00d7 croissant"


def test_a_deal_can_lose_a_part_and_takes_its_parts_along(records):
    owner, deal = owner_of(bundled("takeaway"), records), SAMPLES["takeaway"][2]
    ticket = ticket_of(reduce(owner, booked(records, "takeaway"), [1, 1, 0]))
    assert [part["name"] for part in ticket["items"][0]["parts"]] == ["King Prawn Madras"]
    assert (ticket["total"], ticket["when"]) == ("£18.50", "6:50 PM")
    order = booked(records, "takeaway", [*deal, KORMA], total="80")
    assert ticket_of(reduce(owner, order, [0, 1, 1, 6]))["summary"] == "6 \u00d7 Chicken Korma"
    order = booked(records, "takeaway", [item | {"count": "2"} for item in deal], total="32")
    assert "more parts" in declined(reduce(owner, order, [1, 2, 2]))


def test_the_delivery_fee_follows_but_the_total_never_rises(records):
    owner = owner_of(bundled("takeaway"), records)
    order = booked(records, "takeaway", [KORMA], total="60", delivery_fee="0")
    assert ticket_of(reduce(owner, order, [1]))["charges"][0]["value"] == "£2.50"
    cheap = booked(records, "takeaway", [KORMA], total="6")
    assert "cost more" in declined(reduce(owner, cheap, [5]))
