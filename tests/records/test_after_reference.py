"""What is kept of the turns after the line has said a reference."""

import pytest

from tests.records.test_trouble import journal_of
from tests.support.acted import REFERENCE

ORDER = "a small latte to go|that's all|yes"


@pytest.mark.parametrize(
    "then", ["what time do you close", "I've got a nut allergy", "I've got a nut allergy|no"]
)
def test_their_words_are_kept_without_the_reference(then):
    _, record = journal_of("cafe", f"{ORDER}|{then}")
    assert not record.masked and record.nbest[0].text == then.rpartition("|")[2]
    assert REFERENCE not in repr(record)


@pytest.mark.parametrize("then", [f"was that {REFERENCE}", "twenty thirty what", "two zero"])
def test_any_part_of_it_said_back_is_masked(then):
    assert journal_of("cafe", f"{ORDER}|{then}")[1].masked
