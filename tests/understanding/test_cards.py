"""What only looks like a payment card is read as usual."""

import pytest

from offhook.domain.verbatim.figures import card_places
from offhook.domain.verbatim.written import Passage
from tests.support.english import ENGLISH


@pytest.mark.parametrize(
    "text", ["book 03/09/2030 for 6:30", "2030-03-09 10:15 for 12", "from 10:30 to 11:45 12 03"]
)
def test_a_written_date_and_time_are_no_card(text):
    assert not card_places(Passage(text, ENGLISH), any_long_run=True)


def test_a_card_is_still_found_beside_a_time():
    assert card_places(Passage("6:30 4111 1111 1111 1111", ENGLISH), True) == {1, 2, 3, 4}
