"""The plainest ways to ask for a booking must never be taken for something else."""

import pytest

from offhook.languages import language_for
from offhook.understanding.reader.tokens import HeardWord
from offhook_server.lines.readers import reader_for
from tests.support.typed import TypedCall

REQUESTS = [
    "Hello, I'd like to make a booking",
    "can I make a reservation please",
    "I need to make a booking for Saturday",
    "I would like to make a reservation for four at 6pm",
    "I'm phoning to make a new booking",
]


@pytest.mark.parametrize("said", REQUESTS)
def test_the_reader_finds_a_new_booking(said):
    english = language_for("en")
    (marks,) = reader_for(english).marks("open", [list(map(HeardWord, english.words(said)))])
    assert marks.acts["book"] > 0.5 > max(marks.acts[act] for act in ("change", "cancel", "lookup"))


@pytest.mark.parametrize("name", ["flights", "trains", "restaurants", "clinic"])
@pytest.mark.parametrize("said", REQUESTS)
def test_a_line_begins_one(name, said):
    call = TypedCall(name, said)
    assert call.turn.state.dialogue.task in ("book", "reserve")
