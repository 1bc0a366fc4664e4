"""What the reader says of a hearing's values, weighed against the line's own tagger.

The tagger knows the domain's slots, and the reader knows what an English sentence does with a
value. Their distributions over inform, deny, confirm and nothing are multiplied, and the tagger's
is flattened first: it is sure of itself on any sentence that has a familiar word or two.
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from offhook.acts import Act
from offhook.domain.item_phrases import item_specs
from offhook.domain.model import Domain, Slot
from offhook.domain.phrases import load_phrases
from offhook.languages.value_type import BirthDateType
from offhook.understanding.context import Context
from offhook.understanding.reader.labels import ROLES, Stance, WordRole
from offhook.understanding.reader.marking import Marked
from offhook.understanding.sites import NAME, STRANGE, VALUE_ACTS, Option, Sentence, Site

# The roles that a value of each type may have. Any other type's are those of a listed value.
_ROLES: dict[str, tuple[WordRole, ...]] = {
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
_LISTED: tuple[WordRole, ...] = ("item", "option", "from", "to")
# These mean nothing apart from the question that they answer.
_UNADVISED = ("yes_no", "spelled", "postcode", "email")
_QUOTED: tuple[WordRole, ...] = ("name", "note", "allergy", "address")

# How much of the tagger's log probability gives way, and the weight of the reader's.
_YIELDS, _WEIGHT, _ROLE_WEIGHT = 0.85, 1.2, 1.0
_TAGGER_FLOOR, _READER_FLOOR = 1e-3, 0.01
# The reader has not seen most of a domain's listed values, so to overlook one says little.
_OVERLOOKED, _OVERLOOKED_LISTED = 0.85, 0.5
_MOST_NAME_WORDS, _SHIFT_REACH, _LONG_CODE = 4, 2, 7
_PART_OF_A_NAME = 0.05
# The log odds that a doubtful match may gain, unless its own log weight is as low as this.
_HELP, _FAINT = 2.0, -2.0
# "Sixteen", in answer to "How can I help?", may be anything.
_OUT_OF_THE_BLUE, _LONGEST_FIGURE = 0.1, 2
# The same words are often a site of each of these kinds.
_RIVALS: dict[str, tuple[str, WordRole]] = {"number": ("time", "time"), "time": ("number", "count")}


class _Advice(NamedTuple):
    """The reader's chances for a site, and how much it has to say, from 0 to 1."""

    wanted: float
    refused: float
    nothing: float
    say: float


class ValueAdvice:
    def __init__(self, domain: Domain) -> None:
        self._domain = domain
        self._names = [name for name, slot in domain.slots.items() if slot.type.name == "name"]
        self._of_the_past = {n for n, slot in domain.slots.items() if slot.spec.when != "future"}
        self._own_roles = {name: self._own_role(slot) for name, slot in domain.slots.items()}

    def with_names(self, sentence: Sentence, marked: Marked) -> Sentence:
        """With a site for each name that only the reader finds, and none for half a number."""
        known = {(site.start, site.end) for site in sentence.sites if site.kind == "name"}
        sites = [site for site in sentence.sites if not _is_fragment(site, sentence, marked)]
        # One word alone may be anything misheard, so it is a name only when one is asked for.
        for span in marked.marks.spans("name", 0.3) if self._names and sentence.words[1:] else ():
            said = sentence.words[span.start : span.stop]
            sayable = len(said) <= _MOST_NAME_WORDS and all(w.isalpha() and w[1:] for w in said)
            if sayable and (span.start, span.stop) not in known:
                value = " ".join(said).title()
                acts = (Act(act, slot, value) for slot in self._names for act in VALUE_ACTS)
                sites.append(Site(span.start, span.stop, "name", tuple(map(Option, acts))))
        return replace(sentence, sites=tuple(sorted(sites, key=lambda s: (s.start, -s.end))))

    def revised(
        self,
        site: Site,
        scores: Sequence[float],
        sentence: Sentence,
        marked: Marked,
        context: Context,
        trust: float,
    ) -> Sequence[float]:
        """The log odds of each option against leaving the site alone."""
        span = range(site.start, site.end)
        if site.kind in (NAME, STRANGE):
            # A slot's name or an unknown word inside a name or a note is part of that.
            quoted = marked.marks.role(span, *_QUOTED)
            return [score + trust * math.log(max(1 - quoted, _READER_FLOOR)) for score in scores]
        if site.kind in _UNADVISED or (site.kind == "name" and _is_spelled(marked, span)):
            return scores
        if site.kind == "number" and _follows_its_name(site, sentence):
            return scores
        wanted, refused, nothing, say = self._advice(site, sentence, marked, context)
        say *= trust
        top = max(0.0, *scores)
        total = math.exp(-top) + sum(math.exp(score - top) for score in scores)
        own = [math.exp(score - top) / total for score in scores]
        # "Change it to Austin" is about any slot in question, whatever "to" suggests.
        shares = self._shares(site, own, marked, trust * (not context.confirming))
        by_act: dict[str | None, float] = defaultdict(float, {None: math.exp(-top) / total})
        for option, chance in zip(site.options, own, strict=True):
            by_act[option.act.act] += chance
        advice = {"inform": wanted, "deny": refused, "confirm": wanted / 10}
        weighed = {}
        for act, chance in by_act.items():
            own_log = math.log(max(chance, 1e-12))
            bounded = (1 - _YIELDS) * math.log(max(chance, _TAGGER_FLOOR))
            advised = max(advice.get(act or "", nothing), _READER_FLOOR)
            weighed[act] = (1 - say) * own_log + say * (bounded + _WEIGHT * math.log(advised))
        found = [
            weighed[option.act.act] - weighed[None] + math.log(share)
            for option, share in zip(site.options, shares, strict=True)
        ]
        if context.prompt == "read_back":
            # To explain a value away would make a plain yes of the rest.
            found = [score + max(0.0, max(scores) - max(found)) for score in found]
        # Words that only sound like a value, or are an unlikely way to say it, get no help.
        doubt = math.log(max(option.weight for option in site.options))
        if site.sounds_like or (doubt and site.kind != "name"):
            allowed = _HELP if doubt > _FAINT and not site.sounds_like else 0.0
            excess = max(0.0, max(found) - max(scores) - allowed)
            return [score - excess for score in found]
        return found

    def unclear(self, sentence: Sentence, marked: Marked) -> Iterator[Act]:
        """Slots whose value other words make a different one, in a way that no grammar covers."""
        for site in sentence.sites:
            if site.is_value and self._shifted(site, sentence, marked) > 0.5:
                span = range(site.start, site.end)
                if marked.marks.role(span, *_ROLES[site.kind]) > 0.5:
                    yield Act("unclear", site.options[0].act.slot)

    def _advice(self, site: Site, sentence: Sentence, marked: Marked, context: Context) -> _Advice:
        marks, span = marked.marks, range(site.start, site.end)
        slots = {option.act.slot or "" for option in site.options}
        if site.kind in ("digits", "phone") and len(site.options[0].act.value or "") >= _LONG_CODE:
            # Nobody reads out so many digits in passing.
            dropped = marks.role(span, "code") * marks.stance(span, "no", "was")
            return _Advice(1 - dropped, 0.0, dropped, 0.5)
        roles = _ROLES.get(site.kind, _LISTED)
        if site.kind == "number" and not all(self._own_roles[slot] for slot in slots):
            roles = ("count", "number", "code")
        asked = not slots.isdisjoint(context.requested)
        if asked and site.kind in ("digits", "money"):
            roles += ("count",)
        if site.kind == "date" and slots.isdisjoint(self._of_the_past):
            roles = tuple(role for role in roles if role != "born")
        # The grammar's words may be more than the reader's: "at about nine".
        fits = max(marks.role(range(at, at + 1), *roles) for at in span)
        core = [at for at in span if marks.role(range(at, at + 1), *roles) >= fits / 2]
        span = range(core[0], core[-1] + 1)
        if site.kind in ("date", "time", "number") and _is_put_right(site, marked):
            span = range(site.end - 1, site.end)
        unmarked = min(1 - fits, marks.role(span, "none"))
        held = any(option.act.value in context.held.values() for option in site.options)
        wanted = fits * marks.stance(span, "wanted", "extra", "light")
        refused = fits * marks.stance(span, *(("no", "was") if held else ("no",)))
        # "What about Friday?" asks and wishes at once. Of other questions, the tagger knows more.
        asks = fits * marks.stance(span, "ask")
        proposes = site.kind in ("date", "time") and context.prompt != "hello" and not held
        wanted += asks * proposes
        others = [s for s in sentence.sites if s.is_value and not _overlap(s, site)]
        idle = site.kind in ("date", "time") and not others and marks.acts["question"] > 0.5
        silent = fits * marks.stance(span, "ref", "off") + asks * (not proposes and not idle)
        # What is told of a booking that is already made says which one it is.
        manages = max(marks.acts["cancel"], marks.acts["change"], marks.acts["lookup"])
        silent += fits * marks.stance(span, "aside") * manages
        overlooked = 0.0 if asked else _OVERLOOKED if site.kind in _ROLES else _OVERLOOKED_LISTED
        silent += unmarked * (1 - overlooked)
        if site.kind not in _ROLES:
            # A listed value may well be a time of day, or anything else.
            silent += max(0.0, 1 - fits - unmarked - marks.role(span, "name"))
        wanted *= 1 - self._shifted(site, sentence, marked)
        if site.kind == "name" and not _is_whole_name(site, marked):
            wanted *= _PART_OF_A_NAME
        if site.kind == "name" and not asked:
            # Any word that it does not know looks a little like a name.
            wanted *= marks.role(span, "name") ** 2
        kind, role = _RIVALS.get(site.kind, ("", "none"))
        rivalled = any(other.kind == kind and _overlap(other, site) for other in sentence.sites)
        if kind and context.prompt == "hello" and _is_lone_figure(sentence):
            wanted, rivalled = wanted * _OUT_OF_THE_BLUE, False
        # The rival's share speaks for the rival's site, and not for leaving the words alone.
        rival = marks.role(span, role) * marks.stance(span, "wanted") * rivalled
        say = max(1 - silent, 1e-6)
        wanted, refused = min(1.0, wanted / say), min(1.0, refused / say)
        return _Advice(wanted, refused, 1 - wanted - refused - rival / say, min(1.0, say))

    def _shifted(self, site: Site, sentence: Sentence, marked: Marked) -> float:
        if site.kind not in ("date", "time", "number"):
            return 0.0
        before = range(max(0, site.start - _SHIFT_REACH), site.start)
        after = range(site.end, min(len(marked.words), site.end + _SHIFT_REACH))
        column = marked.marks.roles[:, ROLES.index("shift")]
        # In "for two, the day after Christmas", a date has accounted for them.
        others = (s for s in sentence.sites if s.kind in ("date", "time") and not _overlap(s, site))
        used = {at for s in others if s.end - s.start > 2 for at in range(s.start, s.end)}
        return max((float(column[at]) for at in (*before, *after) if at not in used), default=0.0)

    def _shares(self, site: Site, own: list[float], marked: Marked, trust: float) -> list[float]:
        """Each option's share of its act. Where the tagger never meant that act, any act's do."""
        pooled: dict[tuple[str | None, str | None], float] = defaultdict(float)
        for (act, _), chance in zip(site.options, own, strict=True):
            pooled[act.slot, act.value] += chance + 1e-30
        span, whole = range(site.start, site.end), sum(pooled.values())
        roles = {self._own_roles[slot or ""] for slot, _ in pooled}
        weights, totals = [], defaultdict[str, float](float)
        for (act, _), chance in zip(site.options, own, strict=True):
            weight = chance + _TAGGER_FLOOR * pooled[act.slot, act.value] / whole
            if len(roles) > 1 and (role := self._own_roles[act.slot or ""]) and None not in roles:
                weight *= (marked.marks.role(span, role) + 0.05) ** (trust * _ROLE_WEIGHT)
            weights.append(weight)
            totals[act.act] += weight
        return [w / totals[o.act.act] for o, w in zip(site.options, weights, strict=True)]

    def _own_role(self, slot: Slot) -> WordRole | None:
        """What sets it apart from other slots of its type, as far as its name or its use says."""
        if isinstance(slot.type, BirthDateType):
            return "born"
        kind = slot.type.name if slot.type.name in _ROLES else "listed"
        named = set(re.split(r"[\W_]+", f"{slot.name} {slot.label}".lower()))
        for cue in load_phrases(self._domain).cues:
            if cue.role and kind in cue.types and named.intersection(cue.names):
                return cue.role
        counts = {spec.quantity for spec in item_specs(self._domain)}
        counts |= {task.capacity.uses for task in self._domain.tasks.values() if task.capacity}
        usual: dict[str, WordRole] = {"date": "date", "time": "time"}
        return "count" if slot.name in counts else usual.get(kind)


def _is_spelled(marked: Marked, span: range) -> bool:
    return any(len(word) == 1 for word in marked.words[span.start : span.stop])


def _is_put_right(site: Site, marked: Marked) -> bool:
    """Of "seven fifteen, I mean fifty", the grammar has already dropped what was taken back."""
    earlier = (range(at, at + 1) for at in range(site.start, site.end - 2))
    # What is ruled out counts only where the value itself begins with the denial.
    begins_bare = marked.marks.role(range(site.start, site.start + 1), "none") > 0.5
    stances: tuple[Stance, ...] = ("was", "no") if begins_bare else ("was",)
    taken_back = any(marked.marks.stance(word, *stances) > 0.5 for word in earlier)
    return taken_back and marked.marks.stance(range(site.end - 1, site.end), "wanted") > 0.5


def _is_whole_name(site: Site, marked: Marked) -> bool:
    return range(site.start, site.end) in marked.marks.spans("name", 0.3)


def _overlap(one: Site, other: Site) -> bool:
    return one.start < other.end and other.start < one.end


def _is_lone_figure(sentence: Sentence) -> bool:
    if len(sentence.words) > _LONGEST_FIGURE:
        return False
    whole = (0, len(sentence.words), "number")
    return any((each.start, each.end, each.kind) == whole for each in sentence.sites)


def _is_fragment(site: Site, sentence: Sentence, marked: Marked) -> bool:
    """It is "just me" in "just me and my partner", or "one" in "twenty one"."""
    return site.kind in _RIVALS and any(
        other.kind == "number"
        and other.end - other.start > site.end - site.start
        and _overlap(site, other)
        and marked.marks.role(range(other.start, other.end), "count", "time") > 0.7
        for other in sentence.sites
    )


def _follows_its_name(site: Site, sentence: Sentence) -> bool:
    """Only the line knows what "ticket 87" is."""
    slots = {option.act.slot for option in site.options}
    before = (each for each in sentence.sites if each.kind == NAME and each.end == site.start)
    return any(option.act.slot in slots for each in before for option in each.options)
