"""One phrase for some people: "myself", "her sister's two boys", "Harold", "three couples"."""

from typing import Literal, NamedTuple

from offhook.languages.en.common_words import COMMON, FUNCTION, NUMBERS
from offhook.languages.en.numerals import WEEKDAYS, value_of
from offhook.languages.en.values.party import nouns
from offhook.languages.en.values.party.said import Said, phrase
from offhook.languages.en.values.pieces import AFTER_A_NUMBER, COUNTED, SMALL
from offhook.languages.grammar import any_of, word_set

# A "total" may be everybody: "four of us". A "guess" is a word that may not be a person at all.
Kind = Literal["speaker", "pronoun", "name", "noun", "total", "figure", "guess"]


class Member(NamedTuple):
    start: int
    end: int
    # None for "the kids", who may be any number.
    size: int | None
    kind: Kind
    # In the singular.
    noun: str = ""
    # A figure gives its size.
    counted: bool = False
    # "Mother", with no word before it.
    bare: bool = False
    weight: float = 1.0


_WHOSE = "(?:my|our|his|her|their|your|the)"
_FIGURE = phrase(SMALL)
_SPEAKER = phrase("myself|meself|me|i|yours truly")
_US = phrase(
    rf"(?:(?:the |all )?(?:{SMALL}|pair)|both) of us|(?:us|we) (?:both|{SMALL})(?= and | plus | $)"
)
_THEM = phrase(rf"(?:(?:the |all )?(?:{SMALL}|pair)|both) of them|(?:them|those) {SMALL}")
_PRONOUNS = {"him": 1, "her": 1, "he": 1, "she": 1, "himself": 1, "herself": 1}
_DETERMINER = phrase(rf"(?:(?:both|all) (?:of )?)?{_WHOSE}|an?(?! couple| pair)|another|both")
_COUNT = phrase(rf"{SMALL}|a (?:couple|pair)(?: of)?|(?:half )?a dozen")
_VAGUE = phrase(
    rf"some|a few|several|(?:a (?:bunch|load|lot|handful|group)|loads|lots|the rest) of"
    rf"|{SMALL} or {SMALL}"
)
_OF = phrase(rf"(?:of )?{_WHOSE}")
_COMPOUND = phrase(any_of(nouns.COMPOUNDS))
_OLD = phrase(
    rf"{SMALL}(?: and a half)? (?:years?|months?|weeks?) olds?"
    rf"(?: (?:boys?|girls?|sons?|daughters?|baby|child|kids?|twins|grand\w+|niece|nephew))?"
)
_OF_A_SIZE = phrase(rf"of {SMALL}")
_COUPLE = phrase(rf"(?:an?|another|{SMALL})(?: other| more| married)? couples?|a single(?= $| and)")
_AGES = (
    rf"(?:aged|ages|age|who are|who is|whos|hes|shes|theyre|s?he (?:is|has)|under|over)"
    rf"(?: {SMALL}){{1,4}}"
    rf"(?: and {SMALL}(?! (?!years |months |is |this |plus )"
    r"(?:\w+s|\w*men|\w*children|child|adult|baby|infant) ))?"
    r"(?: (?:years|months)(?: old)?)?"
)
_TAIL = phrase(
    rf"(?:in law )?{_AGES}|in laws?|of (?:mine|ours|his|hers|theirs)|tickets?|fares?|returns?"
)
# Whose they are. "Two from Boston" says where they leave from.
_SIDE = phrase(
    r"(?:from|on|of) (?:ours|theirs|mine|his|hers|yours)(?! (?:side|family))"
    rf"|(?:from|on) (?:{_WHOSE}|this|that)(?: \w+)? (?:side|end|lot|family|team|office|firm|company"
    r"|department|class|club|house)"
    r"|from (?:work|school|college|church|sales|marketing|accounts|head office|next door)"
)
_NO_QUALITY = FUNCTION | NUMBERS | COUNTED | {*WEEKDAYS, *nouns.THINGS}
_NO_QUALITY |= word_set("plus pm oclock today tonight tomorrow including counting minus except")
_NO_NAME = COMMON | _NO_QUALITY | nouns.MODIFIERS | nouns.GROUPS | word_set("ta cheers love maam")
_NO_PEOPLE = nouns.THINGS | {"seat", "seats"}
_TRADES = ("ists", "ians", "ers", "ors", "ants", "ents", "ees", "mates", "men")
_MOST_MODIFIERS = 3
PATTERNS = (_SPEAKER, _US, _THEM, _DETERMINER, _COUNT, _VAGUE, _COMPOUND, _OLD, _COUPLE, _TAIL)


def member_at(said: Said, at: int) -> Member | None:
    word = said[at]
    if end := said.past(_US, at) or said.past(_THEM, at):
        text = said.text(at, end)
        kind: Kind = "total" if said.past(_US, at) else "noun"
        return Member(at, end, value_of(text) or 2, kind, counted=True)
    if end := said.past(_SPEAKER, at):
        return Member(at, end, 1, "speaker", word)
    if found := _noun_phrase(said, at):
        return found
    if word in ("my", "our", "his", "her", "their") and _is_strange(said[at + 1]):
        # One person, several or a ferret.
        ends = said[at + 2] in ("", "and", "plus", "please")
        if ends and said[at + 1] not in nouns.NAMES:
            return Member(at, at + 2, None, "guess", said[at + 1])
    if word in (*_PRONOUNS, "them", "us"):
        return Member(at, at + 1, _PRONOUNS.get(word), "pronoun", word)
    if word in nouns.NAMES:
        return Member(at, at + 1, 1, "name", word)
    return _unlisted(said, at)


def _noun_phrase(said: Said, start: int) -> Member | None:
    """A determiner, a count, any owners ("sister's"), modifiers and the noun."""
    at = said.skip(_DETERMINER, start)
    count = 2 if said[start] == "both" else None
    if vague := said.past(_VAGUE, start):
        at = said.skip(_OF, vague)
    elif not said.past(_OLD, at) and (end := said.past(_COUNT, at)):
        count = _count(said.text(at, end))
        at = said.skip(_OF, end) if "of" in (said[end], said[end - 1]) else end
    found = _owned(said, at) if count is None or said.follows(_OF, at) is not None else None
    if found and count is None:
        count = found[2]
    head = found[:2] if found else _head(said, at, at > start, count)
    couples = said.past(_COUPLE, start)
    if couples and not (head and head[1] in nouns.PLURAL):
        size = 1 if said[couples - 1] == "single" else 2 * (value_of(said[start]) or 1)
        return Member(start, couples, size, "noun", "couple", counted=True)
    if not head:
        return None
    end, noun = head
    if said[end] in _NO_PEOPLE:
        return None
    if noun in nouns.GROUPS:
        if not (sized := said.past(_OF_A_SIZE, end)):
            return Member(start, end, None, "noun", noun) if at > start else None
        size = (count or 1) * value_of(said.text(end, sized))
        return Member(start, _with_its_noun(said, sized), size, "total", noun, counted=True)
    if said[end - 2] == "twin" and noun in nouns.PLURAL:
        count = count or 2
    usual = nouns.SETS.get(noun) if noun in nouns.PLURAL else 1
    single = nouns.PLURAL.get(noun, noun)
    kind: Kind = "total" if count and single in nouns.ANYONE else "noun"
    size_said = None if vague else count or usual
    end = said.skip(_SIDE, end) if count else end
    return Member(start, said.skip(_TAIL, end), size_said, kind, single, bool(count), at == start)


def _with_its_noun(said: Said, at: int) -> int:
    return at + (said[at] in nouns.PLURAL)


def _count(text: str) -> int:
    if "dozen" in text:
        return 6 if "half" in text else 12
    return 2 if text.startswith("a ") else value_of(text)


def _owned(said: Said, at: int, depth: int = 0) -> tuple[int, str, int | None] | None:
    """Of "sister's husband's two boys", the end, the noun and its count."""
    while said[at] in nouns.MODIFIERS and depth < _MOST_MODIFIERS:
        at, depth = at + 1, depth + 1
    owner = said[at].removesuffix("s")
    if owner == said[at] or said[at] in nouns.SETS or depth > _MOST_MODIFIERS:
        return None
    if owner not in nouns.SINGULAR and owner not in nouns.NAMES:
        return None
    if further := _owned(said, at + 1, depth + 1):
        return further
    end = said.skip(_FIGURE, at + 1)
    count = value_of(said.text(at + 1, end)) or None
    # In "the kids, two adults and me" nobody owns the adults.
    head = _head(said, end, False, None)
    if not head or (count and nouns.PLURAL.get(head[1]) not in nouns.KIN):
        return None
    return (*head, count)


def _head(said: Said, first: int, is_led: bool, count: int | None) -> tuple[int, str] | None:
    """Its end and its noun. After "my" or "six", a word that is not known may describe it."""
    found = None
    for at in range(first, first + _MOST_MODIFIERS + 1):
        word = said[at]
        if (end := said.past(_COMPOUND, at)) and (word != "plus" or (is_led and not count)):
            return end, nouns.COMPOUNDS[said.text(at, end)]
        if end := said.past(_OLD, at):
            return end, "kids" if said[end - 1].endswith("s") else "kid"
        is_noun = word in nouns.SINGULAR or word in nouns.PLURAL or word in nouns.GROUPS
        if is_noun or (word == "more" and count):
            found = at + 1, word
        # "Six boy scouts" are not six boys and some scouts.
        describes = (count or 0) > 1 and word in nouns.SINGULAR and said[at + 1] in nouns.PLURAL
        unknown = is_led and not (is_noun or word in _NO_QUALITY or word.endswith("s"))
        if not (word in nouns.MODIFIERS or describes or (unknown and word.isalpha() and not found)):
            break
    return found


def _unlisted(said: Said, at: int) -> Member | None:
    word = said[at]
    if end := said.past(_FIGURE, at):
        size, noun = value_of(said.text(at, end)), said[end]
        if side := said.past(_SIDE, end):
            return Member(at, side, size, "noun", counted=True)
        if noun in AFTER_A_NUMBER - {"am"} or noun in ("plus", "minus", "including", "counting"):
            return Member(at, end, size, "figure", counted=True)
        if noun in _NO_QUALITY or not noun.isalpha() or said[end + 1] in _NO_PEOPLE:
            return None
        # In "me and two lattes" the number counts something else.
        weight = 0.8 if noun.endswith(_TRADES) else 0.55
        return Member(at, end + 1, size, "guess", noun, counted=True, weight=weight)
    if _is_strange(word) and not word.endswith(("s", "ing", "ly", "ed")):
        return Member(at, at + 1, 1, "guess", word, bare=True, weight=0.7)
    return None


def _is_strange(word: str) -> bool:
    return word.isalpha() and word not in _NO_NAME
