"""What is said about a stored order reaches the owner, however the call ends."""

import pytest

from offhook_server.switchboard import Switchboard
from offhook_server.web.console.need_wording import worded
from tests.support.acted_line import call
from tests.support.typed import TypedCall, line

ORDER = ("a small latte to go", "that's all", "yes")
ALLERGY = "hang on, I've got a severe nut allergy"


def late(*turns, name="cafe"):
    return [each.slots["note"] for each in TypedCall(name, *turns).turn.late_notes]


def test_a_hang_up_at_the_read_back_leaves_the_words_and_the_reference(records):
    board = Switchboard({"cafe": line("cafe")}, records)
    said, (result,) = call(board, *ORDER, ALLERGY)
    assert "Shall I change it" in said
    (row,) = records.hand_overs()
    assert (row["reason"], row["slots"]["reference"]) == ("late_note", result["reference"])
    assert "severe nut allergy" in row["slots"]["note"]
    (matter,) = records.needs.matters("cafe", False, 10)
    need = worded(matter, line("cafe").domain)
    assert "severe nut allergy" in need.note
    assert ("Reference", result["reference"]) in [(d.label, d.value) for d in need.details]
    assert ["note" in each["slots"] for each in records.results()] == [False]


def test_a_change_that_is_confirmed_leaves_nothing(records):
    _, results = call(Switchboard({"cafe": line("cafe")}, records), *ORDER, ALLERGY, "yes")
    assert len(results) == 2 and not list(records.hand_overs())


@pytest.mark.parametrize(
    "then",
    [
        (ALLERGY, "no"),
        (ALLERGY, "bye"),
        (ALLERGY, "start over"),
        (ALLERGY, "operator"),
        ("and a muffin", "my son can't have nuts"),
        ("I'm allergic to nuts, cancel it",),
    ],
)
def test_an_allergy_stays_owed(then):
    (note,) = late(*ORDER, *then)
    assert "nut" in note


def test_so_does_another_note():
    (note,) = late(*ORDER, "can you leave a note to warm the cup")
    assert "the cup" in note


@pytest.mark.parametrize(
    "turns",
    [
        (ALLERGY, *ORDER),
        (ALLERGY, *ORDER, ALLERGY),
        (ALLERGY, "a small latte"),
        (*ORDER, ALLERGY, "cancel the order", "yes"),
    ],
)
def test_nothing_is_owed_where_no_standing_order_lacks_it(turns):
    assert late(*turns) == []
