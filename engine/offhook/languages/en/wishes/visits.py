"""Adding a service to a visit, dropping one, and asking for another of the staff."""

import re

from offhook.languages.grammar import phrase_pattern
from offhook.languages.value_type import Words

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
_REPLACING = phrase_pattern(["instead|rather than|swap|switch|only"])
_SOMEONE_ELSE = phrase_pattern(
    [
        r"(?<!for )(?:some|any)(?:one|body) (?:else|different)(?!s)|who else|not (?:her|him)$",
        r"(?:with|have|see|get|want|prefer|there) (?:a different|another)"
        r" (?:person|\w+(?:ist|ber|cian|sser|nic))",
    ]
)


def adds(words: Words) -> bool:
    said = " ".join(words)
    return bool(_ADDING.search(said)) and not _REPLACING.search(said)


def drops(before: Words) -> bool:
    return bool(_DROPPING.search(" ".join(before)))


def wants_someone_else(words: Words) -> bool:
    return bool(_SOMEONE_ELSE.search(" ".join(words)))
