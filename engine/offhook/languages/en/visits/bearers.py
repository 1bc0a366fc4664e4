"""Whose a name is, by the words around it: the caller's, or their child's or their dog's."""

import re
from collections.abc import Collection

from offhook.languages.en.visits.visitors import ANIMAL, PERSON
from offhook.languages.grammar import any_of, word_set
from offhook.languages.value_type import Words
from offhook.languages.visiting import Bearer

TITLES = word_set("mister mrs miss ms sir lady lord captain princess professor")

_TITLE = rf"(?:(?:{any_of(TITLES)}|dr|doctor) )?$"
_IS = r"(?: is| was| should be)?"
_OWN_BEFORE = re.compile(
    rf"\b(?:(?:my|our|owners?)(?: own| last| first| full)?(?: (?:sur)?names?)|surnames?|owners?"
    rf"|im|i am|im called|call me|mines?|under(?: the name(?: of)?)?){_IS} {_TITLE}"
)
_OWN_AFTER = re.compile(r"(?:here|speaking|calling|is (?:me|my name|the owner))\b")
# These lead up to the caller's name, unless something says otherwise.
_LIKELY_OWN = re.compile(rf"(?:^|\b(?:hi|hello|and) )(?:this is|(?:the )?names?{_IS}) {_TITLE}")
_OTHER_BEFORE = re.compile(
    rf"\b(?:called|named|(?:his|her|their|its) names?(?: is| are)?|hes|shes|theyre|about|bring"
    rf"|bringing|book) {_TITLE}"
)
_OTHER_AFTER = re.compile(r"(?:needs|is due|due|has|is booked|in for|comes|appointment|booking)\b")
_OWN_LABELS = word_set("your own owner owners customer customers client caller parent contact")


def bearer(before: Words, name: Words, after: Words, called: Collection[str]) -> Bearer | None:
    """`called` is what the line calls whoever a visit is for: "pet", "pupil"."""
    lead, rest = "".join(f"{word} " for word in before), " ".join(after)
    kinds: dict[Bearer, str] = {
        "animal": ANIMAL,
        "other": f"(?:{PERSON}|{any_of(map(re.escape, called)) if called else PERSON})",
    }
    for kind, noun in kinds.items():
        is_before = re.search(
            rf"\b{noun}s?(?: names?)?(?: is| are)?(?: called| named)? {_TITLE}", lead
        )
        if is_before or re.match(rf"(?:and \w+ )?(?:is|are) (?:the|my|our) (?:\w+ )?{noun}", rest):
            return kind
    if _OWN_BEFORE.search(lead) or _OWN_AFTER.match(rest):
        return "own"
    if _OTHER_BEFORE.search(lead) or _OTHER_AFTER.match(rest):
        return "other"
    if before[-1:] == ("for",) and not name[1:]:
        return "other"
    return "own" if _LIKELY_OWN.search(lead) else None


def is_own_name(label: Words) -> bool:
    """Whether a slot that is called this holds the caller's name."""
    return label in (("name",), ("full", "name")) or not _OWN_LABELS.isdisjoint(label)
