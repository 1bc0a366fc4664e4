"""Adding a service to a visit, dropping one, and asking for another of the staff."""

import re
from collections.abc import Iterable, Iterator

from offhook.languages.en.visits import visitors
from offhook.languages.en.wishes.clause import Text
from offhook.languages.grammar import phrase_pattern
from offhook.languages.value_type import Words
from offhook.languages.wish import PARTS_OF_DAY
from offhook.languages.wishing import Wished

_ADDING = phrase_pattern(
    [
        "also|as well|too(?! (?:early|late|soon|long|short|much))|add|adding|plus|on top|both",
        r"(?:while|whilst) (?:im|were|youre|shes|hes|its|you)|at the same time|same visit",
        r"(?:throw|tack|squeeze|stick) (?:\w+ ){0,4}(?:in|on)|afterwards?|after that|in addition",
        r"^(?:(?:oh|ooh|yes|yeah|okay|actually|um|uh|sorry) )*and",
    ]
)
_DROPPING = re.compile(
    r"\b(?:drop|skip|forget(?: about)?|remove|lose|scrap|scratch|ditch|(?:take|leave) (?:off|out)"
    r"|without|no need for|(?:dont|wont|do not|no longer) (?:need|want|bother with)"
    r"|instead of|rather than|in place of)(?: (?:the|a|an|my|that))?$"
)
_AGES = phrase_pattern([rf"{visitors.AGED} \w+(?: and \w+)?(?! (?:oclock|am|pm))|one each"])
_IN_TURN = phrase_pattern(
    [r"(?:(?:do|book|just) (?:my|the|his|her|our) \w+(?: \w+)?|mine|me) first"]
)
_FETCHING = phrase_pattern(
    [r"(?P<left>(?:drop|bring|leave)\w* ... )(?:pick \w+ up|collect|fetch|have it back)"]
)
_REPLACING = phrase_pattern(["instead|rather than|swap|switch|only"])
_SOMEONE_ELSE = phrase_pattern(
    [
        r"(?<!for )(?:some|any)(?:one|body) (?:else|different)(?!s)|who else|not (?:her|him)$",
        r"(?:with|have|see|get|want|prefer|like|there|no|nope) (?:a different|another)"
        r" (?:person|\w+(?:ist|ber|cian|sser|nic))",
    ]
)


def no_values(text: Text) -> Iterator[Wished]:
    """Words that only look like a day or a time."""
    for start, end, _ in (*text.matches(visitors.COUNTED), *text.matches(_AGES)):
        yield from _emptied(text, start, end, "time")
    for start, end, _ in text.matches(_IN_TURN):
        yield from _emptied(text, start, end, "date")
    for start, _, found in text.matches(_FETCHING):
        # The time at which it is fetched is not that of the visit.
        start += found["left"].count(" ")
        days = (each.start for each in text.stretches("date") if each.start > start)
        end = min((len(text.words), *days, *(at + 1 for at in text.heard.breaks if at > start)))
        yield Wished(start, end, "time", None, {"": 1.0})


def outshone(text: Text, idle: Iterable[Wished]) -> Iterator[Wished]:
    """Of "the morning, he's six", the tagger keeps only the more exact time, which is none."""
    parts = [e for e in text.stretches("time") if e.meanings.keys() <= PARTS_OF_DAY.keys()]
    if len(parts) == 1 and any(each.kind == "time" for each in idle):
        (start, end, kind, meanings), heard = parts[0], text.heard
        unwanted = (heard.is_refused, heard.is_aside, heard.is_retracted)
        if not (text.is_denied(start, end, kind) or any(is_so(start, end) for is_so in unwanted)):
            yield Wished(start, end, kind, "inform", meanings)


def _emptied(text: Text, start: int, end: int, kind: str) -> Iterator[Wished]:
    for each in text.stretches(kind):
        if start <= each.start and each.end <= end:
            yield Wished(each.start, each.end, kind, None, {"": 1.0})


def adds(words: Words) -> bool:
    said = " ".join(words)
    return bool(_ADDING.search(said)) and not _REPLACING.search(said)


def drops(before: Words) -> bool:
    return bool(_DROPPING.search(" ".join(before)))


def wants_someone_else(words: Words) -> bool:
    return bool(_SOMEONE_ELSE.search(" ".join(words)))
