"""A proof finds a booking however an earlier release wrote its name or phone number."""

import pytest

from offhook.turn import Commit
from offhook_server.store.origin import Origin
from tests.support.domains import stored_by

SHOP = stored_by(
    slots={"name": {"type": "name"}, "phone": {"type": "phone"}},
    tasks={"book": {"slots": ["name", "phone"]}},
)


@pytest.mark.parametrize(
    ("stored", "given", "is_found"),
    [
        (("Obrien", "4125550147"), ("O'Brien", "4125550147"), True),
        (("Smith Jones", "14125550147"), ("Smith-Jones", "4125550147"), True),
        (("Mcdonald", "+14125550147"), ("McDonald", "4125550147"), True),
        (("José", "5550147"), ("Jose", "5550147"), True),
        (("Obrien", "4125550147"), ("O'Brian", "4125550147"), False),
        (("Obrien", "4125550147"), ("Obrien", "5550147"), False),
        (("Obrien", "4125550147"), ("Obrien", "6175550147"), False),
    ],
)
def test_a_proof_is_compared_by_what_it_names(store, stored, given, is_found):
    slots, proof = (dict(zip(("name", "phone"), each, strict=True)) for each in (stored, given))
    store.ledger.record(Origin("first", "shop", None), 0, Commit("book", slots))
    found = store.proofs.bookings(Origin("second", "shop", None), "book", proof, SHOP)
    assert [booking.slots for booking in found] == [slots] * is_found
