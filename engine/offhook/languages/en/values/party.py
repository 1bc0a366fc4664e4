"""How many people there are in "me and two buddies" or "six including two children"."""

import re
from functools import cache

from offhook.languages.composition import VALUE
from offhook.languages.en import numerals
from offhook.languages.en.numerals import value_of
from offhook.languages.en.values.pieces import (
    AFTER_A_NUMBER,
    CORRECTED,
    COUNTED,
    FILLERS,
    SMALL,
    UNIT,
)
from offhook.languages.grammar import Found, Meanings, Rule, any_of, word_set
from offhook.languages.value_type import UNFINISHED

_REGULAR = word_set(
    """husband partner spouse friend girlfriend boyfriend fiance fiancee colleague coworker son
    daughter kid infant toddler mother mom mum father dad brother sister cousin aunt uncle niece
    nephew grandmother grandma grandfather grandpa adult senior student guest other boy girl guy
    pal mate teenager teen client grandson granddaughter grandkid neighbor neighbour roommate
    relative sibling pensioner passenger newborn grownup carer bride groom bridesmaid lad mam
    mammy nan nana gran grandad auntie companion assistant manager teammate classmate fella
    player coach"""
)
_IRREGULAR = {"wife": "wives", "child": "children", "baby": "babies", "person": "people"}
_IRREGULAR |= {"man": "men", "woman": "women", "lady": "ladies", "gentleman": "gentlemen"}
_IRREGULAR |= {"buddy": "buddies", "boss": "bosses", "grandchild": "grandchildren"}
_IRREGULAR |= {"grown up": "grown ups", "little one": "little ones", "other half": "other halves"}
_PLURALS = {word: f"{word}s" for word in _REGULAR} | _IRREGULAR
_SINGULARS = {plural: word for word, plural in _PLURALS.items()}
# Each of these is two people, unless it is counted: "three parents".
_PAIRS = ("parents", "grandparents", "twins", "in laws")
_YOUNG = word_set("child kid baby infant toddler boy girl teen teenager son daughter")
PEOPLE = frozenset({*_PLURALS, *_SINGULARS, "more", "couple", "couples", "old", "olds"})
_KNOWN = frozenset({*PEOPLE, *_PAIRS, *numerals.CARDINALS})
_POSSESSIVES = ("my ", "our ", "his ", "her ", "their ")
_SPEAKER = ("me", "i", "myself", "meself")

_WHOSE = "(?:my|our|his|her|their|the)"
_KIND = (
    "(?:(?:little|small|young|younger|older|big|best|other|more|teenage|elderly|work|baby|business"
)
_KIND += "|writing|old|good|twin|lady) )?"
_ONE = rf"(?:{any_of(_PLURALS)}(?: in law)?)"
_MANY = any_of(_SINGULARS)
_A_CHILD = any_of(word for young in _YOUNG for word in (young, _PLURALS[young]))
_OLD = rf"{SMALL}(?: and a half)? (?:year|years|month|months|week) (?:olds|old)"
_AGES = (
    rf"(?: (?:aged|ages|age|who are|who is|whos|hes|shes|under|over)(?: {SMALL}){{1,4}}"
    rf"(?: and {SMALL}(?! (?!years |months |is |this )(?:\w+s|\w*men|\w*children|child|adult) ))?"
    r"(?: (?:years|months)(?: old)?)?)?"
)
_COUNT = rf"(?:{_WHOSE} |another )?(?:{SMALL}|a couple of|a couple|a pair of)(?: of {_WHOSE})?"
_A = rf"(?:{_WHOSE}|a|an|another)"
_GROUP = (
    rf"(?:(?:{_A}|{SMALL}) {_KIND}(?:family|families|group|groups) of {SMALL}"
    rf"|{SMALL} {_KIND}(?:couples|couple))"
)
_COUNTED = (
    rf"(?:{_GROUP}|(?:{_COUNT}|{_A}) (?:{_OLD}(?: {_A_CHILD})?"
    rf"|(?:(?:wifes|husbands|sons|daughters|friends) )?{_KIND}"
    rf"(?:{_MANY}|{_ONE}|{any_of(_PAIRS)}|more){_AGES})"
    rf"|(?:the )?{SMALL} of us|(?:a|another) couple(?! of )"
    rf"|a single|both (?:of )?{_WHOSE} parents|myself|meself|me|i"
    r"|(?:him|her)(?= and (?:me|myself|i)\b))"
)
_UNCOUNTED = rf"(?:(?:some|a few|several)(?: of {_WHOSE})?|{_WHOSE}) {_KIND}(?:{_MANY}|family)"
# Whoever ends a list under a word that is not known here may be one person, several or a dog.
_UNCOUNTED += rf"|(?<=and )(?:my|our|his|her|their) (?!{_ONE} )[a-z]+(?= ?$)"
# "Me, my wife and daughter".
_BARE = rf"(?<=and )(?:wife|husband|partner|him|her(?= and | $)|twins|{_A_CHILD})"
_MEMBER = rf"(?:{_COUNTED}|{_UNCOUNTED}|{_BARE})"
_AND = "(?:and |plus |and also |and then |as well as |along with )"
# A member's pattern is long, and slow to compile, so this has it only once.
_SOME = rf"(?:{_MEMBER}(?: {_AND}?|(?= ))){{1,7}}"
_PARTY = rf"{_SOME} (?:{_AND}|(?={UNIT} |\d )){_MEMBER}"
_ALL = "(?: (?:people|persons|guests|passengers|of us|in total|in all|total|altogether)){0,2}"

_AFTER_A_NOUN = ("", "please", "are", "from", "to", "on", "at")
_BEFORE_A_COUNT = FILLERS | {"", "for", "of", "be", "were", "are"}
_BEFORE_AN_HOUR = word_set("at around about by until till past")


@cache
def _each_member() -> re.Pattern[str]:
    return re.compile(rf"(?<!\S)(?:{_MEMBER}|{SMALL})(?!\S)")


def _size(member: str) -> int | None:
    """None for "the kids", who may be any number."""
    is_unknown = member.split()[-1] not in _KNOWN and member.startswith(_POSSESSIVES)
    if (
        re.fullmatch(_UNCOUNTED, member)
        or member in _SINGULARS
        or (is_unknown and member.count(" ") == 1)
    ):
        return None
    counted = re.split(r" (?:aged|ages|age|who|whos|hes|shes|under|over) ", member)[0]
    if aged := re.search(rf"^(\w+(?: \w+)*?) {_OLD}", counted):
        counted = aged[1]
    if group := re.fullmatch(r"(.*) (?:famil|group)\w* of (.*)", counted):
        return max(value_of(group[1]), 1) * value_of(group[2])
    counted = counted.replace("little one", "child")
    number = value_of(re.sub(r"\ban? ", "", counted))
    if "couple" in counted or "pair" in counted:
        return 2 * max(number, 1)
    return number or (2 if counted.endswith(_PAIRS) else 1)


def _total(members: list[str], more: int = 0) -> str:
    sizes = [_size(member) for member in members]
    return UNFINISHED if None in sizes else str(more + sum(filter(None, sizes)))


def _noun(member: str) -> str:
    word = member.split()[-1]
    word = _SINGULARS.get(word, word)
    return "child" if word == "kid" else word


def _party(found: Found) -> Meanings:
    members = _each_member().findall(found.text)
    speakers = sum(member in _SPEAKER for member in members)
    # "I" may open the next clause: "two adults and I prefer", "for my wife and I need".
    counted = not found.text.startswith(("my ", "our ")) or found.before == "for"
    clause = members[-1] == "i" and counted and found.after not in _AFTER_A_NOUN
    if (
        speakers > 1
        or clause
        or found.after in COUNTED
        or found.before in ("including", "counting")
    ):
        return {}
    if found["with"]:
        total = _total(members, not speakers)
        return {total: 0.6} if total != UNFINISHED else {}
    first, *rest = members
    # "Six people, two adults and four children" says the same twice.
    is_all = re.search(r"(?:people|guests|passengers|of us|(?:family|group) of \w+)$", first)
    if is_all and rest and not re.match(_AND, found.text[len(first) + 1 :]):
        whole, listed = _total([first]), _total(rest)
        unsure = UNFINISHED not in (whole, listed) and whole != listed
        return {whole: 1.0} | ({_total(members): 0.5} if unsure else {})
    return {_total(members): 1.0}


def _with_a_bare_number(found: Found) -> Meanings:
    """ "Four plus me". In "me and two lattes" the number counts something else."""
    leads = found.text.startswith(found["bare"])
    if found["young"] and found.before not in _BEFORE_A_COUNT:
        return {}
    if found.before in _BEFORE_AN_HOUR or found.after in (*COUNTED, "am", "pm", "oclock"):
        return {}
    weight = 1.0 if leads or found.after in AFTER_A_NUMBER else 0.55
    return {_total(_each_member().findall(found.text)): weight}


def _is_a_count(found: Found) -> bool:
    return found.held.isdecimal() and found.before not in _BEFORE_AN_HOUR


def _same(found: Found) -> Meanings:
    return {found.held: 1.0} if _is_a_count(found) else {}


def _without(found: Found) -> Meanings:
    return {str(int(found.held) - value_of(found["fewer"])): 1.0} if _is_a_count(found) else {}


def _and_others(found: Found) -> Meanings:
    others = _each_member().findall(found["others"])
    return {_total(others, int(found.held)): 1.0} if _is_a_count(found) else {}


def _with_others(found: Found) -> Meanings:
    """Two adults with a child are three. Four people with a child may be four."""
    # A bare number may be anything: "on the twelve with my wife".
    of_people = found["adults"] or "couple" in found.inner[-1] or f"{VALUE} with" not in found.text
    added = _and_others(found) if of_people else {}
    if added and (found["adults"] or "couple" in found.inner[-1]):
        return added
    return {**dict.fromkeys(added, 0.6), found.held: 1.0} if added else {}


def _recounted(found: Found) -> Meanings:
    """ "Two adults and two kids, sorry, three kids"."""
    members = _each_member().findall(" ".join(found.inner))
    if len(members) < 2 or PEOPLE.isdisjoint(found.inner):
        return {}
    if found["bare"]:
        if found.after not in AFTER_A_NUMBER:
            return {}
        # The number is the last one's, or the whole party's.
        last = {_total([*members[:-1], found["bare"]]): 1.0} if value_of(members[-1]) else {}
        return last and {str(value_of(found["bare"])): 0.8} | last
    noun = _noun(found["member"])
    like = [m for m in members if _noun(m) == noun] or [
        m for m in members if noun == "child" and _noun(m) in _YOUNG
    ]
    if not like:
        return {}
    members.remove(like[-1])
    return {_total([*members, found["member"]]): 1.0}


RULES: tuple[Rule, ...] = (
    (_PARTY, _party),
    (rf"(?!{_A} (?:family|group) ){_GROUP}", _party),
    (
        rf"(?P<with>with|bringing|taking) (?=my |our |\w+ (?:of my |friend|other))(?:{_SOME})",
        _party,
    ),
    (
        rf"(?P<bare>{SMALL}) (?:plus|and(?= me | myself )"
        rf"|(?P<young>and)(?= \w+ {_A_CHILD} )) {_SOME}",
        _with_a_bare_number,
    ),
    (rf"(?:{_SOME} plus|(?:myself|me) and) (?P<bare>{SMALL})", _with_a_bare_number),
    (rf"(?<!plus )(?P<bare>{SMALL}) plus {SMALL}(?! {SMALL} )", _with_a_bare_number),
)
BUILT_ON_A_COUNT: tuple[Rule, ...] = (
    (rf"{VALUE} minus (?P<fewer>{SMALL})", _without),
    (
        rf"{VALUE}{_ALL} (?:but |and )?{SMALL} (?:(?:is|are) (?:a |an )?{_A_CHILD}"
        r"|(?:is |are )?in (?:a wheelchair|wheelchairs))",
        _same,
    ),
    (rf"{CORRECTED}(?:(?P<member>{_COUNTED})|(?P<bare>{SMALL}))", _recounted),
    (
        rf"{VALUE}{_ALL} (?:not including|not counting|excluding|besides|apart from) "
        rf"(?P<others>{_SOME})",
        _and_others,
    ),
    (
        rf"{VALUE}{_ALL} (?:including|counting|that includes|which includes) "
        rf"(?:{_SOME}|{_MANY})",
        _same,
    ),
    (
        rf"{VALUE}{_ALL} (?:and )?(?:{SMALL} of (?:them|whom|which|us)|of (?:whom|which) {SMALL}) "
        rf"(?:are |is |being )?(?:a |an )?(?:{_MANY}|{_ONE})",
        _same,
    ),
    (
        rf"{VALUE}(?: (?P<adults>adults|adult)| people| guests| of us)? with "
        rf"(?P<others>(?!me |i |myself ){_SOME})",
        _with_others,
    ),
)
