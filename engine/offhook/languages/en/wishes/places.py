"""Which end of a journey a place is, where a story only says that something is there."""

from collections.abc import Iterator

from offhook.languages.en.wishes.clause import Text
from offhook.languages.grammar import phrase_pattern
from offhook.languages.wishing import DESTINATION, ORIGIN, Wished

_SPEAKER_IS_THERE = phrase_pattern(
    [
        r"(?:im|were|i am|we are|ive been|weve been|i live|we live|here)"
        r"(?: (?:currently|still|now|stuck|staying|living|out|here|up|down|over))* in$",
        r"(?:walking|driving|heading|cycling|on my way)(?: \w+)? to(?: the)?$",
    ]
)
_STARTING = phrase_pattern(
    [r"start\w*|begin\w*|board\w*|get(?:ting)? on|pick\w*|depart\w*|leav\w*"]
)


def find(text: Text) -> Iterator[Wished]:
    """ "My sister's in Phoenix" is where the caller is going, and "I'm in Phoenix" is not."""
    places = text.stretches(DESTINATION) if text.heard.is_opening and text.heard.books else []
    for start, end, _, meanings in places:
        lead_up = text.before(start, 6).strip()
        if _SPEAKER_IS_THERE.search(lead_up):
            # "I'm driving to Boston" names no starting point, but a walk to its station does.
            if lead_up.endswith("in") or text.after(end, 1) == "station ":
                yield Wished(start, end, ORIGIN, "inform", meanings)
        elif lead_up.endswith(" in") and len(places) == 1 and not _STARTING.search(lead_up):
            yield Wished(start, end, DESTINATION, "inform", meanings)
