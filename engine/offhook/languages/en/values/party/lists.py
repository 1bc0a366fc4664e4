"""People said one after another, however they are joined, and what is said of their coming."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from offhook.languages.en.values.party import nouns
from offhook.languages.en.values.party.members import Member, member_at
from offhook.languages.en.values.party.said import Said, phrase
from offhook.languages.en.values.pieces import AFTER_A_NUMBER, FILLERS
from offhook.languages.grammar import word_set
from offhook.languages.value_type import Words

_BEFORE_A_LIST = FILLERS | {"", "be", "its", "thats", "just", "only", "theres"}
_PAUSE = (
    r"uh|um|er|erm|ah|oh|hmm|well|like|yeah|also|then|of course|obviously|naturally|you know"
    r"|let me (?:see|think)|lets see|hang on|who else|i think|i suppose|i guess|just|probably"
    r"|theres|there (?:is|are|will be)|therell be|(?:weve|ive|we have|i have) got"
)
_LINK = (
    "and|plus|as well as|not forgetting|accompanied by"
    "|(?:along |together |(?:are|will be) (?:coming|going|flying|travell?ing) )?with"
)
_PAUSES = phrase(rf"(?:{_PAUSE})(?: (?:{_PAUSE})){{0,3}}")
_LINKED = phrase(rf"(?:(?:{_PAUSE}) ){{0,3}}(?:{_LINK})(?: (?:{_LINK}|{_PAUSE})){{0,5}}")
# "My mum, who's just out of hospital, and my dad".
_ASIDE = phrase(
    r"(?:who|whos|shes|hes|bless|god love|thats me|too|as well|from work|from next door)"
    r"(?: (?!and |plus |but |so |not |cant |isnt )\w+){0,8}(?= and | plus )"
)
_HELPING = (
    r"(?:(?:has|have|had|is|are|will|be|just|now|also|both|all|sadly|says|said|texted|called|rang"
    r"|she|he|they|shes|hes|theyre|decided|wants?|would like|going|to|gone and) ){0,5}"
)
_ABSENT = phrase(
    rf"{_HELPING}(?:(?:dropped|pulled|backed|dropping|pulling) out|bailed|cried off"
    r"|(?:cant|cannot|can not|wont|can no longer|wont be able to) (?:come|make it|join us|go)"
    r"|(?:isnt|arent|not|no longer|wont be) (?:coming|joining|travell?ing)"
    r"|staying (?:at )?(?:home|behind))"
)
_JOINS = phrase(
    rf"{_HELPING}(?:invited (?:themselves|himself|herself)|(?:tag|tagging) along|join(?:ing)? us"
    r"|joining|(?:come|coming) (?:along )?(?:too|as well|with us|after all|now)"
    r"|(?<=to )come(?= along | $)|"
    r"(?:(?<=is )|(?<=are )|(?<=hes )|(?<=theyre ))in(?= $| too| now| so))"
)
_ADDING = phrase(r"add|adding|add on|add in")
_LEAVING_OUT = phrase(r"not|without|minus|except|except for|take off|remove")
_AFTER_A_SUBJECT = ("", "please", "are", "from", "to", "on", "at", "and", "plus", "so", "were")
_BEFORE_AN_OBJECT = word_set("for to of from about see at told asked with")
_BEFORE_A_SUBJECT = {""} | word_set("uh um er oh well so yeah yes hi hello hey and but because if")
_BEFORE_A_DATIVE = word_set("give get book find tell show put make let sell reserve send do")
BEFORE_AN_HOUR = word_set("at around about by until till past before after")
BEFORE_A_COUNT = FILLERS | {"", "for", "of", "be", "were", "are", "thats", "theres", "yeah"}
_POSSESSIVES = word_set("my our his her their")
_LONGEST = 16
PATTERNS = (_PAUSES, _LINKED)


class People(NamedTuple):
    members: tuple[Member, ...]
    # With the words that say whether they come.
    start: int
    end: int
    news: Literal["absent", "joins"] | None = None

    @property
    def has_speaker(self) -> bool:
        return any(each.kind in ("speaker", "total") for each in self.members)


def size_of(members: Sequence[Member]) -> int | None:
    sizes = [each.size for each in members]
    return None if None in sizes else sum(filter(None, sizes))


def link(said: Said, one: Member, other: Member) -> str:
    """The word that joins them, and nothing where only a comma did."""
    between = said.words[one.end : other.start]
    return next((w for w in between if w in ("and", "plus", "with", "as", "forgetting", "by")), "")


@lru_cache(maxsize=256)
def people_in(words: Words) -> tuple[People, ...]:
    said, at = Said(words), 0
    found: list[People] = []
    while at < len(words):
        members = _list_at(said, at)
        found += _with_news(said, members) if members else ()
        at = members[-1].end if members else at + 1
    return tuple(found)


def _list_at(said: Said, at: int) -> list[Member]:
    first = member_at(said, at)
    if not first or (first.kind == "figure" and said[at - 1] in BEFORE_AN_HOUR):
        return []
    members = [first]
    while len(members) < _LONGEST and (following := _next(said, members)):
        members.append(following)
    while members and not _may_end(said, members):
        members.pop()
    return members if members and _may_begin(said, members) else []


def _next(said: Said, members: list[Member]) -> Member | None:
    last = members[-1]
    linked = said.past(_LINKED, said.skip(_ASIDE, last.end))
    at = linked or said.skip(_PAUSES, last.end)
    found = member_at(said, at)
    if not found or (found.kind == "speaker" and any(m.kind == "speaker" for m in members)):
        return None
    joint = link(said, last, found)
    if "us" in (last.noun, found.noun) and joint not in ("and", "plus"):
        return None
    if members[0].kind == "total" and said.text(found.end - 2, found.end) == "of them":
        return None
    if "figure" in (last.kind, found.kind):
        figure, other = (last, found) if last.kind == "figure" else (found, last)
        is_young = other.noun in nouns.YOUNG and said[figure.start - 1] in BEFORE_A_COUNT
        is_young &= other.counted or said[other.start] in ("a", "an", "the")
        adds = other.kind == "speaker" or (figure is last and is_young)
        return found if joint == "plus" or (joint == "and" and adds) else None
    if joint == "with":
        # "Two people with me" are two.
        is_counted = found.kind == "speaker" and last.kind == "total"
        return None if is_counted or (last.noun == "i" and len(members) == 1) else found
    if joint:
        return found
    is_dative = last.noun == "me" and said[last.start - 1] in _BEFORE_A_DATIVE
    is_subject = "i" in (last.noun, found.noun) or found.noun in ("he", "she")
    return None if is_dative or is_subject else found


def _may_end(said: Said, members: list[Member]) -> bool:
    last, first, after = members[-1], members[0], said[members[-1].end]
    if len(members) == 1:
        return last.kind != "guess"
    joint = link(said, members[-2], last)
    if last.noun == "i":
        # It may open the next clause: "two adults and I prefer", "for my wife and I need".
        return after in _AFTER_A_SUBJECT or (
            after not in ("am", "was") and _is_subject(said, first)
        )
    if last.kind == "guess":
        # "My husband went and broke his ankle" names nobody.
        is_personal = not last.bare or any(m.kind == "speaker" for m in members)
        ends = after in (_AFTER_A_SUBJECT if last.bare else AFTER_A_NUMBER)
        return joint in ("and", "plus") and (last.counted or (is_personal and ends))
    if last.kind == "pronoun":
        return after in ("", "so", "please", "too") or (last.noun in ("him", "her") and bool(joint))
    return True


def _is_subject(said: Said, first: Member) -> bool:
    """As in "the wife and I want", and not in "this is Tom and I want"."""
    before = said[first.start - 1]
    if said[first.start] in ("my", "our"):
        return before not in _BEFORE_AN_OBJECT and said[first.start - 2] not in ("i", "ive")
    return before in _BEFORE_A_SUBJECT and not first.counted


def _may_begin(said: Said, members: list[Member]) -> bool:
    first = members[0]
    if first.kind != "guess":
        return True
    if all(each.kind == "guess" for each in members) or not link(said, first, members[1]):
        return False
    if first.bare:
        # "Boston, and my wife" is no list, and "Tadhg and me" is.
        is_whole = said[members[-1].end] in ("", "please") and said[first.start - 1] != "for"
        return (
            is_whole and members[-1].kind == "speaker" and said[first.start - 1] in _BEFORE_A_LIST
        )
    return True


def _with_news(said: Said, members: list[Member]) -> Iterator[People]:
    start, end = members[0].start, members[-1].end
    told = said.past(_ABSENT, end)
    if told or said.past(_JOINS, end):
        # "Me and my wife, my son can't come" is two clauses.
        commas = [n for n in range(1, len(members)) if not link(said, *members[n - 1 : n + 1])]
        if told and commas and People(tuple(members[: commas[-1]]), 0, 0).has_speaker:
            coming, members = members[: commas[-1]], members[commas[-1] :]
            yield People(tuple(coming), start, coming[-1].end)
        # "My sister's coming too" is one sister.
        last = members[-1]
        if last.size is None and said[end] in ("coming", "joining", "not", "dropped", "staying"):
            is_one = said[last.start] in _POSSESSIVES and said[end - 1] == f"{last.noun}s"
            members[-1] = last._replace(size=1) if is_one and last.noun != "kid" else last
        end = told or said.past(_JOINS, end)
        yield People(tuple(members), members[0].start, end, "absent" if told else "joins")
    elif (verb := said.follows(_ADDING, start)) is not None:
        yield People(tuple(members), verb, end, "joins")
    elif (verb := said.follows(_LEAVING_OUT, start)) is not None and members[0].kind != "figure":
        yield People(tuple(members), verb, end, "absent")
    else:
        yield People(tuple(members), start, end)
