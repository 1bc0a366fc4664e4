"""How callers choose a service by how long it lasts, or by comparing it with its like."""

import re

from offhook.languages.en.values.durations import DURATION, minutes_in
from offhook.languages.value_type import Words
from offhook.languages.visiting import Measure

_NOUN = r"(?: (?:one|session|version|option))"
_LENGTH = re.compile(
    rf"\b(?:{DURATION}|(?<=the )(?P<hour>(?:full )?hour(?: and a half)?))(?: long)?{_NOUN}?\b"
)
_COMPARED = {
    ("minutes", True): "longer|longest",
    ("minutes", False): "shorter|shortest|quicker|quickest",
    ("price", True): "dearer|dearest|pricier|priciest|(?:more|most) expensive",
    ("price", False): "cheaper|cheapest|(?:less|least) expensive",
}
_COMPARING = {
    key: re.compile(rf"\b(?:the|a|your) (?:{said})\b(?! (?:day|time|wait|notice)){_NOUN}?")
    for key, said in _COMPARED.items()
}
# With these, it tells when, or is not what the caller wants.
_OTHER_BEFORE = re.compile(
    r"\b(?:in|within|by|back|forward|after|every|than|not|thats|dont want|instead of|takes?"
    r"|is (?:that|it|this)(?: for)?|free for|got)(?: (?:the|about|an?))? $"
)
_OTHER_AFTER = re.compile(
    r" (?:later|earlier|sooner|before|after|from|ago|late|early|away|past|to (?!be\b)|notice|time"
    r"|is too|drive)"
)
_FROM_NOW = re.compile(r"\b(?:in|within|after|every)(?: about| around| roughly| the(?= $))? $")
_CHOOSING = re.compile(
    r"(?:\b(?:the|make (?:it|that)|meant|said"
    r"|(?:book|want|like|(?:ill|can i|could i) (?:have|do))(?: it)?(?: for)?)"
    r"|^(?:(?:no|oh|sorry|actually|just|for) ?)*) ?$"
)


def lengths_in(words: Words) -> dict[range, bool]:
    """Each length of time, and whether it tells when: "in an hour", "an hour from now"."""
    said, found = " ".join(words), {}
    for match in _LENGTH.finditer(said):
        before, after = said[: match.start()], said[match.end() :]
        lasts = re.search(rf"{_NOUN}$", match[0]) or before.endswith("for ") or after[:4] == " of "
        tells_when = _FROM_NOW.search(before) or _OTHER_AFTER.match(after)
        found[_span(match)] = bool(tells_when and not lasts)
    return found


def _span(match: re.Match[str]) -> range:
    start = len(match.string[: match.start()].split())
    return range(start, start + len(match[0].split()))


def measure(words: Words) -> Measure | None:
    """The last, since a caller who corrects themselves ends on what they want."""
    said = " ".join(words)
    found = []
    for key, pattern in ((None, _LENGTH), *_COMPARING.items()):
        for match in pattern.finditer(said):
            before = said[: match.start()]
            if _OTHER_BEFORE.search(before) or _OTHER_AFTER.match(said, match.end()):
                continue
            span = _span(match)
            if key:
                # "The cheaper one" stands alone, and "the cheaper facial" does not.
                is_alone = bool(re.search(rf"{_NOUN}$", match[0])) or span.stop == len(words)
                found.append(Measure(span, is_alone, by=key[0], is_most=key[1]))
            else:
                length = match["duration"] or f"an {match['hour'].removeprefix('full ')}"
                found.append(Measure(span, bool(_CHOOSING.search(before)), minutes_in(length)))
    return max(found, key=lambda each: each.span.start, default=None)
