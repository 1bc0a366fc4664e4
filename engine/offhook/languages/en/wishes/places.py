"""What an opening story says of a journey in passing: its ends, and who makes it."""

import re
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
_SPEAKER_MAY_BE_THERE = phrase_pattern(
    [r"(?:im|were|i am|we are)(?: \w+){0,2} (?:at|in)(?: the)?$"]
)
_HOME_TOWN = phrase_pattern(
    [
        r"(?:im|were|i am|we are|i live|we live)(?: \w+)? (?:in|at|from|near|outside)"
        r"(?=(?: \w+){1,6} (?:so|but|which|nearest|closest)\b)"
    ]
)
_BESIDE = re.compile(r"\b(?:near|nearest|close|closest|next) to (?:the )?$")
# These point back to the place that was last named.
_THERE = phrase_pattern(
    [
        r"(?P<away>from|out of) there",
        r"(?:flights?|trains?|tickets?|seats?|fly|get|go|travel)(?: me| us)?"
        r"(?: out| over| down| up)? there",
    ]
)
_GETTING_ON_OR_OFF = phrase_pattern(
    [
        r"(?:get|getting|hop|jump) (?:(?P<off>off|out|down)|on)"
        r"(?: (?P<there>there)|(?: \w+){0,4}? at)"
    ]
)
_WE_WANT = phrase_pattern(
    [r"(?:we|wed|were|we are|we would) (?:want|wanna|need|like|looking|hoping|thinking|planning)"]
)
_TRAVELLING = re.compile(
    r"(?:(?:are|would|will be)(?: \w+)? )?(?:hoping|looking|planning|want|need|like|taking|going"
    r"|flying|heading|travell?ing)\b"
)
_COMING_HERE = re.compile(r"\b(?:coming|come|visit\w*)(?: \w+){0,4} here in$")
_AWAY_FROM = (" from ", " out of ")
_STARTING = phrase_pattern(
    [
        r"(?:start|begin)\w*(?!(?: \w+){0,2} (?:job|work|school|college)\b)",
        r"board\w*|get(?:ting)? on|pick\w*|depart\w*|leav\w*",
    ]
)


def find(text: Text) -> Iterator[Wished]:
    """ "My sister's in Phoenix" is where the caller is going, and "I'm in Phoenix" is not."""
    places = text.stretches(DESTINATION) if text.heard.is_opening and text.heard.books else []
    for start, end, _, meanings in places:
        lead_up = text.before(start, 6).strip()
        following = min(
            (each.start for each in places if each.start >= end), default=len(text.words)
        )
        others = (each for each in places if each.start != start)
        is_only_end = all(text.before(each.start).endswith(_AWAY_FROM) for each in others)
        is_setting = lead_up.endswith((" in", " at", " out of"))
        there = _THERE.search(text.said(end, following)) if is_setting else None
        if there:
            yield Wished(start, end, ORIGIN if there["away"] else DESTINATION, "inform", meanings)
        elif len(places) == 2 and _COMING_HERE.search(text.said(0, places[1].start)):
            # "She lives in Greenwood, and is coming to see us here in Fairview."
            yield Wished(
                start, end, DESTINATION if start > places[0].start else ORIGIN, "inform", meanings
            )
        elif lead_up.endswith("back in") and len(places) == 2 and start == places[1].start:
            # "She's due in Chicago by ten, and back in Charlotte that night."
            yield Wished(start, end, ORIGIN, "inform", meanings)
            yield Wished(*places[0][:2], DESTINATION, "inform", places[0].meanings)
        elif _SPEAKER_MAY_BE_THERE.search(lead_up) and text.heard.is_origin(start, end):
            yield Wished(start, end, ORIGIN, "inform", meanings)
        elif _SPEAKER_IS_THERE.search(lead_up):
            # "I'm driving to Boston" names no starting point, but a walk to its station does.
            if lead_up.endswith("in") or text.after(end, 1) == "station ":
                yield Wished(start, end, ORIGIN, "inform", meanings)
        elif lead_up.endswith(" in") and is_only_end and not _STARTING.search(lead_up):
            yield Wished(start, end, DESTINATION, "inform", meanings)


def nearest_stop(text: Text) -> Iterator[Wished]:
    """Whoever lives where the line does not go, and names one place that it does, starts there."""
    places = text.stretches(DESTINATION) if text.heard.asks_origin else []
    if len(places) == 1:
        start, end, _, meanings = places[0]
        is_near = _BESIDE.search(text.before(start)) or "from there " in text.after(end)
        if is_near and not text.is_denied(start, end, DESTINATION):
            yield Wished(start, end, ORIGIN, "inform", meanings)
        for first, last, _ in text.matches(_HOME_TOWN):
            if last < start and not text.is_denied(start, end, DESTINATION):
                yield Wished(first, end, ORIGIN, "inform", meanings)


def getting_off(text: Text) -> Iterator[Wished]:
    """ "He'll meet me at Fairview, so I'll get off there", or "off a stop sooner, at Ashford"."""
    for first, last, said in text.matches(_GETTING_ON_OR_OFF):
        following = (each for each in text.stretches(DESTINATION) if each.start == last)
        place = text.last_named(first, DESTINATION) if said["there"] else next(following, None)
        if place:
            end = DESTINATION if said["off"] else ORIGIN
            yield Wished(place.start, place.end, end, "inform", place.meanings)


def travellers(text: Text) -> Iterator[Wished]:
    """In "the wife and I are sick of snow, so we want a flight", "we" are those two."""
    parties = text.stretches("number") if text.heard.is_opening and text.heard.books else []
    if len(parties) == 1:
        start, end, kind, meanings = parties[0]
        is_subject = text.said(start, end).endswith((" and i", " of us"))
        rest = text.said(end, len(text.words))
        if is_subject and (_WE_WANT.search(rest) or _TRAVELLING.match(rest)):
            yield Wished(start, end, kind, "inform", meanings)
