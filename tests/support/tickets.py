"""A line that books one numbered ticket, so that every booking can be told from every other."""

from collections import Counter
from contextlib import contextmanager

from tests.support.needs import ROOT
from tests.support.server import calling

TICKETS = ROOT / "tests" / "formats" / "tickets"
# The system's voice starts and speaks sooner than Piper.
QUICK = (TICKETS, "--tts", "pyttsx3")


@contextmanager
def at_read_back(server, ticket, query="", **options):
    with calling(server, query, **options) as caller:
        said = caller.type(f"ticket {ticket}")["text"]
        # On a busy machine, a line that has hooks first asks for a moment.
        while "moment" in said:
            said = caller.until("reply")["text"]
        assert f"ticket {ticket}" in said, said
        yield caller


def reference_in(reply):
    acts = reply.get("acts", ())
    return next((act["value"] for act in acts if act.get("slot") == "reference"), None)


def book(server, ticket, **options):
    """The reference that the caller was told, if any."""
    with at_read_back(server, ticket, **options) as caller:
        return reference_in(caller.type("yes"))


def stored(rows):
    """References by ticket. None may be there twice."""
    tickets = Counter(row["slots"]["ticket"] for row in rows)
    assert set(tickets.values()) <= {1}, tickets
    return {int(row["slots"]["ticket"]): row["reference"] for row in rows}
