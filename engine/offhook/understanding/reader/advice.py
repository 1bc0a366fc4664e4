"""The reader's chances that a site's value is wanted, refused or neither, for each kind of site."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from offhook.understanding.context import Context
from offhook.understanding.reader.fragments import is_fragment, overlap
from offhook.understanding.reader.labels import ROLES, Stance, WordRole
from offhook.understanding.reader.marking import Marked
from offhook.understanding.reader.names import name_spans
from offhook.understanding.sites import Sentence, Site

# The roles that a value of each type may have. Any other type's are those of a listed value.
TYPE_ROLES: dict[str, tuple[WordRole, ...]] = {
    # "Tonight" and "this evening" are a day as well as a time.
    "date": ("date", "back", "born", "time"),
    "time": ("time", "back"),
    "number": ("count",),
    "money": ("number",),
    "digits": ("code", "number"),
    "phone": ("code",),
    "name": ("name",),
    "address": ("address", "from", "to"),
}
LISTED_ROLES: tuple[WordRole, ...] = ("item", "option", "from", "to")

# The reader has not seen most of a domain's listed values, so to overlook one says little.
_OVERLOOKED, _OVERLOOKED_LISTED = 0.85, 0.5
_SHIFT_REACH, _LONG_CODE = 2, 7
_PART_OF_A_NAME = 0.05
# "Sixteen", in answer to "How can I help?", may be anything.
_OUT_OF_THE_BLUE, _LONGEST_FIGURE = 0.1, 2
_DOUBTFUL, _LIKELY, _SURE = 0.1, 0.5, 0.9
_ENDS: tuple[WordRole, ...] = ("from", "to")
# The same words are often a site of each of these kinds.
_RIVALS: dict[str, tuple[str, WordRole]] = {"number": ("time", "time"), "time": ("number", "count")}


class Advice(NamedTuple):
    """The reader's chances for a site, and how much it has to say, from 0 to 1."""

    wanted: float
    refused: float
    nothing: float
    say: float


@dataclass(frozen=True)
class MarkedSite:
    site: Site
    sentence: Sentence
    marked: Marked
    context: Context
    # Those that its words may have, if they are a value of its slots.
    roles: tuple[WordRole, ...]
    # The turn asks what is free, so a day or a time in it is one to search.
    asks_for_openings: bool
    # So it is a noun, which the "fancy" of "we fancy a curry" is not.
    follows_an_article: bool

    @cached_property
    def _fits_by_word(self) -> dict[int, float]:
        places = range(self.site.start, self.site.end)
        return {at: self.marked.marks.role(range(at, at + 1), *self.roles) for at in places}

    @cached_property
    def fits(self) -> float:
        return max(self._fits_by_word.values())

    @cached_property
    def core(self) -> range:
        """The grammar's words may be more than the reader's: "at about nine"."""
        if self.site.kind in ("date", "time", "number") and _is_put_right(self.site, self.marked):
            return range(self.site.end - 1, self.site.end)
        places = [at for at, fits in self._fits_by_word.items() if fits >= self.fits / 2]
        return range(places[0], places[-1] + 1)

    @cached_property
    def unmarked(self) -> float:
        return min(1 - self.fits, self.role("none"))

    @property
    def is_asked_for(self) -> bool:
        return any(option.act.slot in self.context.requested for option in self.site.options)

    @property
    def is_held(self) -> bool:
        return any(option.act.value in self.context.held.values() for option in self.site.options)

    @property
    def is_a_sentence(self) -> bool:
        """It is all of the turn's last one."""
        passage, (start, end) = self.marked.passage, self.site[:2]
        is_last = start > 1 and end == len(self.marked.words)
        return bool(passage and is_last and passage.written[start - 1].then == "stop")

    def role(self, role: WordRole) -> float:
        return self.marked.marks.role(self.core, role)

    def stance(self, *stances: Stance) -> float:
        """That it is a value of its slots, and has one of these."""
        return self.fits * self.marked.marks.stance(self.core, *stances)


@dataclass(frozen=True, slots=True)
class _Shares:
    """Of the reader's whole belief. What they leave speaks for leaving the words alone."""

    wanted: float
    refused: float
    # Here the tagger knows more.
    silent: float
    # For another site on the same words.
    rival: float = 0.0


def advice_on(seen: MarkedSite) -> Advice:
    kind = seen.site.kind
    if kind in ("digits", "phone") and len(seen.site.options[0].act.value or "") >= _LONG_CODE:
        return _on_a_long_code(seen)
    shares = _of_any_value(seen)
    for rule in _RULES.get(kind, ()) if kind in TYPE_ROLES else _OF_LISTED:
        shares = rule(seen, shares)
    say = max(1 - shares.silent, 1e-6)
    wanted, refused = min(1.0, shares.wanted / say), min(1.0, shares.refused / say)
    return Advice(wanted, refused, 1 - wanted - refused - shares.rival / say, min(1.0, say))


def shifted(site: Site, sentence: Sentence, marked: Marked) -> float:
    """That words beside it make it another value."""
    if _unless_shifted not in _RULES.get(site.kind, ()):
        return 0.0
    before = range(max(0, site.start - _SHIFT_REACH), site.start)
    after = range(site.end, min(len(marked.words), site.end + _SHIFT_REACH))
    column = marked.marks.roles[:, ROLES.index("shift")]
    # In "for two, the day after Christmas", a date has accounted for them.
    others = (s for s in sentence.sites if s.kind in ("date", "time") and not overlap(s, site))
    used = {at for s in others if s.end - s.start > 2 for at in range(s.start, s.end)}
    beside = max((float(column[at]) for at in (*before, *after) if at not in used), default=0.0)
    # In "how about the day after tomorrow", the marks spill over from words of the value itself.
    spills = column[site.start] > _LIKELY and beside < _SURE
    return 0.0 if spills else beside


def _is_put_right(site: Site, marked: Marked) -> bool:
    """Of "seven fifteen, I mean fifty", the grammar has already dropped what was taken back."""
    earlier = (range(at, at + 1) for at in range(site.start, site.end - 2))
    # What is ruled out counts only where the value itself begins with the denial.
    begins_bare = marked.marks.role(range(site.start, site.start + 1), "none") > _LIKELY
    stances: tuple[Stance, ...] = ("was", "no") if begins_bare else ("was",)
    taken_back = any(marked.marks.stance(word, *stances) > _LIKELY for word in earlier)
    return taken_back and marked.marks.stance(range(site.end - 1, site.end), "wanted") > _LIKELY


def _on_a_long_code(seen: MarkedSite) -> Advice:
    """Nobody reads out so many digits in passing."""
    marks, span = seen.marked.marks, range(seen.site.start, seen.site.end)
    dropped = marks.role(span, "code") * marks.stance(span, "no", "was")
    return Advice(1 - dropped, 0.0, dropped, 0.5)


def _of_any_value(seen: MarkedSite) -> _Shares:
    acts = seen.marked.marks.acts
    # What is told of a booking that is already made says which one it is.
    manages = max(acts["cancel"], acts["change"], acts["lookup"])
    # Nor has it seen every way to tell a party: "me and my wife".
    is_party = seen.site.kind == "number" and seen.site.end - seen.site.start > _LONGEST_FIGURE
    is_familiar = seen.site.kind in TYPE_ROLES and not is_party
    overlooked = _OVERLOOKED if is_familiar else _OVERLOOKED_LISTED
    silent = seen.stance("ref", "off", "ask") + seen.stance("aside") * manages
    # As an order closes, "to go" is as expected as an answer is.
    closes = seen.context.prompt == "reqmore" and max(acts["done"], acts["no"]) > _LIKELY
    # And so is whom a booking is asked for with, though the reader does not know the word.
    opens = seen.context.prompt == "hello" and acts["book"] > _SURE and seen.follows_an_article
    is_expected = seen.is_asked_for or ((closes or opens) and seen.site.kind not in TYPE_ROLES)
    silent += seen.unmarked * (1.0 if is_expected else 1 - overlooked)
    refused = seen.stance("no", "was") if seen.is_held else seen.stance("no")
    wanted = seen.stance("wanted", "extra", "light")
    if seen.is_a_sentence:
        # The no of "Monday is impossible. Thursday?" spills over.
        return _Shares(wanted + refused, 0.0, silent)
    return _Shares(wanted, refused, silent)


def _as_listed(seen: MarkedSite, shares: _Shares) -> _Shares:
    """A listed value may well be a time of day, or anything else."""
    if "name" in seen.roles:
        return _as_one_of_the_staff(seen, shares)
    otherwise = max(0.0, 1 - seen.fits - seen.unmarked - seen.role("name"))
    # Nor is "from Atlanta to Chicago" half a story.
    site, sentence = seen.site, seen.sentence
    after = (range(s.start, s.end) for s in sentence.sites if 0 < s.start - site.end <= 2)
    marks = seen.marked.marks
    leads_on = max((marks.role(s, "to") * marks.stance(s, "wanted") for s in after), default=0.0)
    return replace(shares, silent=shares.silent + otherwise + leads_on * seen.stance("aside"))


def _as_one_of_the_staff(seen: MarkedSite, shares: _Shares) -> _Shares:
    """The reader takes them for somebody whom the booking is not under. "Jo Smith" is a caller."""
    own = range(seen.site.start, seen.site.end)
    if any(own.start in span and span != own for span in name_spans(seen.marked)):
        return _Shares(0.0, 0.0, 1 - seen.fits)
    return replace(shares, silent=min(1 - shares.refused, shares.silent + seen.stance("aside")))


def _as_the_only_answer(seen: MarkedSite, shares: _Shares) -> _Shares:
    """Where more follows "I'm leaving from Boston", the reader takes that for a story."""
    marks, end = seen.marked.marks, max(_ENDS, key=seen.role)
    others = (s for s in seen.sentence.sites if s.is_value and not overlap(s, seen.site))
    spans = (range(each.start, each.end) for each in others)
    rival = max((marks.role(s, end) * marks.stance(s, "wanted") for s in spans), default=0.0)
    if not seen.is_asked_for or rival > _LIKELY or seen.role(end) < _LIKELY:
        return shares
    return replace(shares, silent=min(1 - shares.refused, shares.silent + seen.stance("aside")))


def _unless_said_anew(seen: MarkedSite, shares: _Shares) -> _Shares:
    """A journey has one start and one end. Of two, the tagger knows better which is meant."""
    marks = seen.marked.marks
    later = (range(s.start, s.end) for s in seen.sentence.sites if s.start >= seen.site.end)
    twice = (
        seen.role(role) * marks.role(span, role) * marks.stance(span, "wanted")
        for span in later
        for role in _ENDS
    )
    doubted = shares.wanted * max(twice, default=0.0)
    return replace(shares, wanted=shares.wanted - doubted, silent=shares.silent + doubted)


def _as_a_name(seen: MarkedSite, shares: _Shares) -> _Shares:
    is_whole = range(seen.site.start, seen.site.end) in name_spans(seen.marked)
    # Any word that it does not know looks a little like a name.
    plain = 1.0 if seen.is_asked_for else seen.role("name") ** 2
    if seen.context.prompt == "read_back" and not seen.is_held:
        # "Joan has a bus to catch" puts nothing under her name.
        shares = replace(shares, silent=min(shares.silent, 1 - seen.stance("aside")))
    return replace(shares, wanted=shares.wanted * plain * (1.0 if is_whole else _PART_OF_A_NAME))


def _unless_a_firm(seen: MarkedSite, shares: _Shares) -> _Shares:
    """ "Joanne at Hartley Design" is Joanne."""
    marked, link = seen.marked, seen.site.start - 1
    follows_a_name = any(span.stop == link for span in name_spans(marked))
    language = marked.passage.language if marked.passage else None
    is_a_firm = follows_a_name and language and marked.words[link] in language.affiliating
    return _Shares(0.0, 0.0, 0.0) if is_a_firm else shares


def _when_asked_about(seen: MarkedSite, shares: _Shares) -> _Shares:
    """ "What about Friday?" asks and wishes at once, and "is it Friday?" wishes nothing."""
    asks = seen.stance("ask")
    if (seen.context.prompt != "hello" or seen.asks_for_openings) and not seen.is_held:
        return replace(shares, wanted=shares.wanted + asks, silent=shares.silent - asks)
    alone = all(overlap(each, seen.site) for each in seen.sentence.sites if each.is_value)
    acts = seen.marked.marks.acts
    idle = alone and acts["question"] > _LIKELY and acts["book"] < _DOUBTFUL
    return replace(shares, silent=shares.silent - asks) if idle else shares


def _unless_shifted(seen: MarkedSite, shares: _Shares) -> _Shares:
    return replace(
        shares, wanted=shares.wanted * (1 - shifted(seen.site, seen.sentence, seen.marked))
    )


def _beside_its_rival(seen: MarkedSite, shares: _Shares) -> _Shares:
    sentence, (kind, role) = seen.sentence, _RIVALS[seen.site.kind]
    whole = (0, len(sentence.words), "number")
    is_lone = any((each.start, each.end, each.kind) == whole for each in sentence.sites)
    if is_lone and len(sentence.words) <= _LONGEST_FIGURE and seen.context.prompt == "hello":
        return replace(shares, wanted=shares.wanted * _OUT_OF_THE_BLUE)
    in_question = {*seen.context.asked} & {option.act.slot for option in seen.site.options}
    if seen.site.kind == "number" and seen.context.asked and not in_question:
        # A figure in the answer to another question is a count only if the words make it one.
        return replace(shares, wanted=shares.wanted * seen.fits)
    rivals = (each for each in sentence.sites if each.kind == kind and overlap(each, seen.site))
    if all(is_fragment(each, sentence, seen.marked) for each in rivals):
        return shares
    return replace(shares, rival=seen.role(role) * seen.marked.marks.stance(seen.core, "wanted"))


_RULES: dict[str, tuple[Callable[[MarkedSite, _Shares], _Shares], ...]] = {
    "date": (_when_asked_about, _unless_shifted),
    "time": (_when_asked_about, _unless_shifted, _beside_its_rival),
    "number": (_unless_shifted, _beside_its_rival),
    "name": (_as_a_name, _unless_a_firm),
}
_OF_LISTED = (_as_listed, _as_the_only_answer, _unless_said_anew)
