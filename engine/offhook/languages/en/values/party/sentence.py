"""The party that a sentence describes: its lists, the totals that it states, who is left out."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from offhook.languages.composition import VALUE, Span, as_matches, by_span
from offhook.languages.en.common_words import COMMON
from offhook.languages.en.numerals import value_of
from offhook.languages.en.values.party import nouns
from offhook.languages.en.values.party.lists import (
    BEFORE_A_COUNT,
    BEFORE_AN_HOUR,
    People,
    link,
    people_in,
    size_of,
)
from offhook.languages.en.values.party.members import Member, member_at
from offhook.languages.en.values.party.said import Said, phrase
from offhook.languages.en.values.party.sums import distinct, spelled, summed
from offhook.languages.en.values.pieces import AFTER_A_NUMBER, CORRECTED, SMALL
from offhook.languages.grammar import SURE, Meanings, word_set
from offhook.languages.value_type import UNFINISHED, Match, Words

_ALL = "(?:in total|in all|total|altogether|all together|all told)"
_UNITS = "(?:people|persons|guests|passengers|of us|tickets?|seats?)"
_IN_ALL = phrase(rf"{_UNITS}(?: {_ALL})?|{_ALL}")
_INCLUDING = phrase("including|counting|(?:that|which) includes")
_BESIDES = phrase("not including|not counting|excluding|besides|apart from")
_OF_WHOM = phrase(
    rf"(?:but |and )?(?:{SMALL}(?: of (?:them|whom|which|us))?|of (?:whom|which) {SMALL}) "
    r"(?:(?:is|are|being)(?= (?:an? |\w+s |children ))"
    r"|(?:is |are )?in (?:a wheelchair|wheelchairs))"
    rf"|(?:and )?(?:{SMALL} of (?:them|whom|which)|of (?:whom|which) {SMALL})"
)
_SO = "so|thats|that is|(?:that|which) makes|makes|making|that(?:ll| will) be|were|its|just"
_CONCLUDING = phrase(rf"(?:(?:uh|um|er|yeah) )?(?:{_SO}|{_ALL})(?: (?:{_SO}|{_ALL})){{0,3}}")
_FIGURE = phrase(SMALL)
_STATED = phrase(
    rf"(?:(?:table|booking|reservation|room) for|party of|total of) {SMALL}"
    rf"(?! (?:pm|am|oclock|thirty|fifteen|forty))|(?!one of ){SMALL} (?:{_UNITS}|{_ALL})"
)
_TAKEN_BACK = re.compile(CORRECTED.removeprefix(f"{VALUE} "))
_TAKEN_ALONG = phrase("with|(?:bring|treat|host|entertain)(?:ing)?|(?:tak|invit)(?:e|ing)")
_TAKEN_LATER = phrase(r"(?:\w+ ){0,2}?(?:id|ill|im) (?:take|taking|bring|bringing) them")
_COMES_ALONG = phrase(r"(?:(?:is|are|will be) )?(?:coming|going|travell?ing)(?: along)? with me")
_OF_AN_HOUR = word_set("am would is if or will should")
_FRIENDS = word_set("colleague coworker mate buddy pal client customer visitor")
_TURNS = word_set("but now actually no sorry instead plus")
PATTERNS = (
    _IN_ALL,
    _INCLUDING,
    _BESIDES,
    _OF_WHOM,
    _CONCLUDING,
    _TAKEN_ALONG,
    _COMES_ALONG,
    _TAKEN_LATER,
)


def with_parties(plain: list[Match], words: Words) -> list[Match]:
    """The plain numbers, with each party in place of the figures that it is made of."""
    sentence = _Sentence(words)
    parties = dict(sentence.parties())
    spent = sentence.spent
    kept = (m for m in plain if not any(a <= m.start and m.end <= b for a, b in spent))
    # "Just me" is not all of "just me and the wife".
    kept = (m for m in kept if not any(m.start < a < m.end < b for a, b in parties))
    spans = by_span(kept) | {span: each for span, each in parties.items() if span not in spent}
    return as_matches(spans) if parties or spent else plain


class _Sentence:
    def __init__(self, words: Words) -> None:
        self._said, self._lists = Said(words), people_in(words)
        self._starting = {each.members[0].start: each for each in self._lists}
        # Words that give no count of their own, since a party elsewhere accounts for them.
        self.spent: list[Span] = []

    def parties(self) -> Iterator[tuple[Span, Meanings]]:
        reached = 0
        for people in self._lists:
            if people.start < reached:
                continue
            if people.news and not people.has_speaker:
                # "The kids are coming too" changes a party, by nobody knows how many.
                is_vague = size_of(people.members) is None and people.end > people.members[-1].end
                if is_vague and not any(each.has_speaker for each in self._lists):
                    yield (people.start, people.end), {UNFINISHED: 1.0}
                continue
            span, meanings = self._party(people)
            reached = span[1]
            if meanings:
                yield span, meanings

    def _party(self, people: People) -> tuple[Span, Meanings]:
        said, start, end = self._said, people.members[0].start, people.members[-1].end
        members = self._without_the_absent(self._resolved(people), end)
        if not members or said[start - 1] in ("including", "counting"):
            return (start, end), {}
        members, end = self._recounted(members, end)
        meanings, first = summed(said, members), members[0]
        is_party = end > people.members[-1].end or self._is_a_party(people)
        if not people.has_speaker and first.kind != "figure":
            verb = said.follows(_TAKEN_ALONG, start)
            size = size_of(distinct(said, members))
            if along := said.past(_COMES_ALONG, end):
                # "My sister's coming with me".
                size = size or (1 if said[end] == "coming" and len(members) == 1 else None)
                meanings, end, is_party = {spelled(size, 1): 0.8}, along, True
            elif verb is not None and self._is_company(first):
                meanings, start, is_party = {spelled(size, 1): 0.6}, verb, size is not None
            elif size and said.past(_TAKEN_LATER, end) and self._is_company(first):
                # "I promised my three grandchildren that I'd take them."
                meanings, is_party = {spelled(size, 1): 0.6}, True
        if qualified := self._qualified(meanings, end, first):
            return (start, qualified[0]), qualified[1]
        if not is_party:
            return (start, end), {}
        if first.kind != "total" and self._is_stated_elsewhere(start, end, meanings):
            self.spent.append((start, end))
        return (start, end), meanings

    def _is_a_party(self, people: People) -> bool:
        """Rather than one person, a bare figure, or nouns that only happen to be side by side."""
        said, members = self._said, people.members
        first = members[0]
        if len(members) == 1:
            # "Six broke grad students", "two couples".
            figure = said.past(_FIGURE, first.start)
            is_described = said[first.end - 1] in nouns.PLURAL and first.end - figure > 1
            is_whole = said[figure] != "of" and said[first.end] in COMMON | {""}
            is_many = first.noun in ("couple", "families", "groups") and first.size != 2
            return bool(figure) and first.counted and (is_many or (is_described and is_whole))
        joined = any(link(said, *pair) for pair in pairwise(members))
        is_all = said[first.start - 1] in BEFORE_A_COUNT and not said[members[-1].end]
        if all(each.bare and each.size is None for each in members):
            return False  # "Ladies and gentlemen".
        if all(each.kind in ("name", "guess") and not each.counted for each in members):
            return False  # "Under Tom and Sarah".
        several = len(distinct(said, members)) > 1 or first.counted
        return several and (joined or is_all or first.counted or len(members) > 2)

    def _is_company(self, first: Member) -> bool:
        """ "With my wife" has the speaker too, and "with a baby" or "with the manager" may not."""
        said = self._said
        is_own = said[first.start] in ("my", "our") or said[first.start + 2] in ("my", "our")
        is_kin = said[first.start] == "the" and first.noun in ("wife", "husband", "missus")
        is_friend = first.noun in ("friend", "other") or (first.counted and first.noun in _FRIENDS)
        return is_own or is_kin or is_friend

    def _resolved(self, people: People) -> list[Member]:
        """In "six scouts ..., so them plus me", "them" is the group last counted."""
        members = list(people.members)
        earlier = [
            each
            for each in self._lists
            if each.end <= people.start and not (each.has_speaker or each.news)
            if each.members[0].kind in ("noun", "name") and (size_of(each.members) or 0) > 1
        ]
        for at, member in enumerate(members):
            if member.noun == "them" and earlier and len(members) > 1:
                members[at] = member._replace(size=size_of(earlier[-1].members))
                start = earlier[-1].start
                verb = self._said.follows(_TAKEN_ALONG, start)
                self.spent += [(start, earlier[-1].end), (verb or start, earlier[-1].end)]
        return members

    def _without_the_absent(self, members: list[Member], end: int) -> list[Member]:
        """ "Me, Tom and Sarah, oh, Sarah can't come"."""
        later = (each for each in self._lists if each.news == "absent" and each.start >= end)
        for gone in (member for each in later for member in each.members):
            like = [m for m in members if m.noun == gone.noun and m.kind == gone.kind != "speaker"]
            owner = self._said[gone.start]
            like = [m for m in like if m.counted or m.bare or self._said[m.start] == owner]
            if like and len(members) > 1:
                left = (like[-1].size or 0) - (gone.size or like[-1].size or 0)
                at = members.index(like[-1])
                members[at] = like[-1]._replace(size=max(0, left))
        return members

    def _recounted(self, members: list[Member], end: int) -> tuple[list[Member], int]:
        """ "Two adults and two kids, sorry, three kids"."""
        at = self._said.past(_TAKEN_BACK, end)
        meant = self._starting.get(at) if at and len(members) > 1 else None
        if not meant or meant.news or len(meant.members) > 1 or not meant.members[0].counted:
            return members, end
        new = meant.members[0]
        like = [m for m in members if m.noun == new.noun] or [
            m for m in members if new.noun in ("kid", "child") and m.noun in nouns.YOUNG
        ]
        # A bare figure is the last one's.
        if new.kind == "figure" and members[-1].counted:
            like = members[-1:]
        if not like:
            return members, end
        return [m._replace(size=new.size) if m is like[-1] else m for m in members], new.end

    def _qualified(
        self, meanings: Meanings, end: int, first: Member
    ) -> tuple[int, Meanings] | None:
        """With what follows to say who is in the count, or what it comes to."""
        said, at = self._said, self._said.skip(_IN_ALL, end)
        held = max(meanings, key=meanings.__getitem__)
        if first.counted and held != UNFINISHED:
            if others := self._starting.get(said.past(_BESIDES, at) or -1):
                return others.end, {spelled(size_of(others.members), int(held)): 1.0}
            if others := self._starting.get(said.past(_INCLUDING, at) or -1):
                return others.end, {held: 1.0}
            if said[at] == "minus" and (others := self._starting.get(at + 1)):
                fewer = size_of(others.members)
                return others.end, {spelled(fewer and -fewer, int(held)): 1.0}
            if part := said.past(_OF_WHOM, at):
                who = member_at(said, part)
                if (who and who.kind == "noun") or said[part - 1].startswith("wheelchair"):
                    return who.end if who and who.kind == "noun" else part, {held: 1.0}
        figure = said.past(_CONCLUDING, end)
        stated = said.past(_FIGURE, figure) if figure and first.end < end else 0
        if stated and (said.past(_IN_ALL, stated) or said[stated] in AFTER_A_NUMBER - _OF_AN_HOUR):
            return stated, {str(value_of(said.text(figure, stated))): 1.0}
        return None

    def _is_stated_elsewhere(self, start: int, end: int, meanings: Meanings) -> bool:
        """A total wins over a list of who is in it."""
        said = self._said
        if max(meanings.values()) < SURE:
            return False
        for at in (*range(start), *range(end, len(said.words))):
            stated = said.past(_STATED, at)
            if stated and not at < start < stated and not self._is_superseded(at, stated, start):
                return True
        # "Four, me and the kids".
        figure = said.follows(_FIGURE, start - (said[start - 1] in ("for", "thats", "its", "just")))
        is_count = figure is not None and said[figure - 1] in BEFORE_A_COUNT - BEFORE_AN_HOUR
        return is_count and UNFINISHED in meanings

    def _is_superseded(self, at: int, end: int, start: int) -> bool:
        """ "I had a table for four, but now it's me and my wife"."""
        between: Sequence[str] = self._said.words[end:start]
        is_part = any(each.news and each.start <= at < each.end for each in self._lists)
        return is_part or not _TURNS.isdisjoint(between)
