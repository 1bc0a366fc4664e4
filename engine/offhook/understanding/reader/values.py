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

from offhook.acts import Act
from offhook.domain.item_phrases import item_specs
from offhook.domain.model import Domain, Slot
from offhook.domain.phrases import counted_nouns, load_phrases
from offhook.languages.value_type import UNFINISHED, BirthDateType
from offhook.understanding.context import Context
from offhook.understanding.reader.advice import (
    LISTED_ROLES,
    TYPE_ROLES,
    MarkedSite,
    advice_on,
    shifted,
)
from offhook.understanding.reader.fragments import is_fragment, overlap
from offhook.understanding.reader.labels import WordRole
from offhook.understanding.reader.marking import Marked
from offhook.understanding.reader.names import unknown_names
from offhook.understanding.sites import NAME, STRANGE, Sentence, Site

# These mean nothing apart from the question that they answer.
_UNADVISED = ("yes_no", "spelled", "postcode", "email")
_WORDS_OF_AN_OFFSET = 4
_CODES = ("digits", "phone")
_QUOTED: tuple[WordRole, ...] = ("name", "note", "allergy", "address")

# How much of the tagger's log probability gives way, and the weight of the reader's.
_YIELDS, _WEIGHT, _ROLE_WEIGHT = 0.85, 1.2, 2.0
_TAGGER_FLOOR, _READER_FLOOR = 1e-3, 0.01
# The log odds that a doubtful match may gain, unless its own log weight is as low as this.
_HELP, _FAINT = 2.0, -2.0
_LIKELY = 0.5


class ValueAdvice:
    def __init__(self, domain: Domain) -> None:
        self._domain, self._noes = domain, domain.language.assent.noes
        self._refusing = domain.language.assent.refusing | domain.language.assent.wary
        self._names = [name for name, slot in domain.slots.items() if slot.type.name == "name"]
        self._staff = {diary.who for diary in domain.diaries.values()}
        self._of_the_past = {n for n, slot in domain.slots.items() if slot.spec.when != "future"}
        self._own_roles = {name: self._own_role(slot) for name, slot in domain.slots.items()}
        cues, language = load_phrases(domain).cues, domain.language
        said = {c.role: {*language.words(re.sub(r"\W", " ", " ".join(c.say)))} for c in cues}
        self._returning = said.get("back", set()) - said.get("date", set())
        self._counted = counted_nouns(domain)

    def with_names(self, sentence: Sentence, marked: Marked, context: Context) -> Sentence:
        """With a site for each name that only the reader finds."""
        found = unknown_names(sentence, marked, self._names)
        # "Nadia, then" names her, and not the caller.
        theirs = {
            (s.start, s.end) for s in sentence.sites if self._is_staff(s) and not s.sounds_like
        }
        is_asked = not {*context.requested}.isdisjoint(self._names)
        sites = (*sentence.sites, *(s for s in found if is_asked or (s.start, s.end) not in theirs))
        return replace(sentence, sites=tuple(sorted(sites, key=lambda s: (s.start, -s.end))))

    def _is_staff(self, site: Site) -> bool:
        return site.is_value and site.options[0].act.slot in self._staff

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
            if site.kind == NAME and self._is_called_wrong(site, marked, context):
                changes = (option.act.act == "change" for option in site.options)
                return [score + _HELP * is_so for score, is_so in zip(scores, changes, strict=True)]
            if site.kind == STRANGE:
                # "Do they allow dogs?" names no restaurant.
                quoted += marked.marks.acts["question"] * marked.marks.role(span, "none")
            return [score + trust * math.log(max(1 - quoted, _READER_FLOOR)) for score in scores]
        is_verb = len(span) == 1 and self._domain.language.ends_on_a_verb(marked.words[: site.end])
        if is_verb or is_fragment(site, sentence, marked):
            return [-math.inf] * len(scores)
        if site.kind in _UNADVISED or (site.kind == "name" and _is_spelled(marked, span)):
            return scores
        if site.kind == "number" and _follows_its_name(site, sentence):
            return scores
        if site.kind == "number" and max(scores) < 0 and _begins_a_time(site, sentence):
            # Beside the tagger's no, "six in the evening" is not six of anything.
            return scores
        counts = site.kind == "number" and self._counted.intersection(marked.words[site.end :][:1])
        if counts and marked.marks.role(span, "none", "which", "number") > _LIKELY:
            # The noun says what "one ticket" is, though the reader overlooks the figure.
            return scores
        is_bare = (site.start, site.end) == (1, len(marked.words))
        corrects = is_bare and marked.words[0] in self._noes
        # In "no, three", or in what the grammar could not finish, the reader has little to go by.
        if (corrects and site.kind == "number") or site.options[0].act.value == UNFINISHED:
            return scores
        searches = self._domain.language.wishing.asks_for_openings(marked.words)
        roles = (
            ("name", *LISTED_ROLES)
            if self._is_staff(site)
            else self._roles(site, sentence, context)
        )
        is_noun = not self._domain.language.articles.isdisjoint(marked.words[: site.start][-1:])
        seen = MarkedSite(site, sentence, marked, context, roles, searches, is_noun)
        wanted, refused, nothing, say = advice_on(seen)
        say *= trust
        misplaced = site.kind not in TYPE_ROLES and self._is_refused_by_mistake(site, sentence)
        if misplaced:
            wanted, refused = wanted + refused, 0.0
        top = max(0.0, *scores)
        total = math.exp(-top) + sum(math.exp(score - top) for score in scores)
        own = [math.exp(score - top) / total for score in scores]
        # "Change it to Austin" is about any slot in question, whatever "to" suggests. A bare
        # "to Austin" is not.
        is_cued = not context.confirming or (is_bare and not corrects)
        if site.kind == "date" and [self._own_roles.get(s) for s in context.requested] == ["date"]:
            # The reader takes an unfamiliar question about a day for one about the way back.
            is_cued = not self._returning.isdisjoint(marked.words)
        shares = self._shares(site, own, marked, trust * is_cued)
        by_act: dict[str | None, float] = defaultdict(float, {None: math.exp(-top) / total})
        for option, chance in zip(site.options, own, strict=True):
            by_act[option.act.act] += chance
        # The tagger takes any value for a wish, but for a refusal only with words that say so.
        if self._refusing.intersection(marked.words) and not misplaced:
            say *= 1 - by_act.get("deny", 0.0) * (1 - refused)
        elif "inform" in by_act and "deny" in by_act:
            backed = 0.0 if misplaced else min(1.0, 2 * seen.stance("no", "was"))
            mistaken = trust * by_act["deny"] * (1 - backed)
            by_act["inform"] += mistaken
            by_act["deny"] -= mistaken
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
        # A few digits that are the whole answer are a piece of the code that was asked for.
        is_piece = site.kind in _CODES and seen.is_asked_for and len(span) == len(marked.words)
        if site.sounds_like or (doubt and site.kind != "name" and not is_piece):
            allowed = _HELP if doubt > _FAINT and not site.sounds_like else 0.0
            excess = max(0.0, max(found) - max(scores) - allowed)
            return [score - excess for score in found]
        return found

    def _is_called_wrong(self, site: Site, marked: Marked, context: Context) -> bool:
        """ "The name is wrong" objects to it, whatever the line has gone on to ask."""
        is_held = any(option.act.slot in context.held for option in site.options)
        beside = marked.words[max(0, site.start - 1) : site.end + 2]
        return is_held and not self._domain.language.assent.faulting.isdisjoint(beside)

    def _is_refused_by_mistake(self, site: Site, sentence: Sentence) -> bool:
        """The no of "Italian, nothing fancy" is the next value's, and that of a value that is
        called "not too dear" is its own."""
        noes = [at for at, word in enumerate(sentence.words) if word in self._refusing]
        if site.start in noes:
            return site.end - site.start > 1
        if noes[:1] != [site.end] or sentence.words[site.end] in self._noes:
            return False
        return any(0 < each.start - site.end <= 2 for each in sentence.sites if each.is_value)

    def unclear(self, sentence: Sentence, marked: Marked) -> Iterator[Act]:
        """Slots whose value other words make a different one, in a way that no grammar covers."""
        for site in sentence.sites:
            if shifted(site, sentence, marked) > 0.5 and not is_fragment(site, sentence, marked):
                span = range(site.start, site.end)
                if marked.marks.role(span, *TYPE_ROLES[site.kind]) > 0.5:
                    yield Act("unclear", site.options[0].act.slot)

    def _roles(self, site: Site, sentence: Sentence, context: Context) -> tuple[WordRole, ...]:
        """Those that the words of a value for the site's slots may have."""
        slots = {option.act.slot or "" for option in site.options}
        roles = TYPE_ROLES.get(site.kind, LISTED_ROLES)
        if site.kind == "number" and not all(self._own_roles[slot] for slot in slots):
            return ("count", "number", "code")
        if site.kind == "number" and not slots.isdisjoint(context.requested):
            # "Just the one."
            return (*roles, "which")
        if site.kind in ("digits", "money") and not slots.isdisjoint(context.requested):
            return (*roles, "count")
        if site.kind == "date" and site.end - site.start >= _WORDS_OF_AN_OFFSET:
            # The grammar has worked out "ten days from now".
            roles = (*roles, "shift")
        if site.kind == "time" and site.end - site.start > 2:
            # And "in an hour".
            return (*roles, "shift", "number", "date")
        if site.kind == "date" and slots.isdisjoint(self._of_the_past):
            # Beside a real date of birth, its mark may spill over to the day of the visit.
            others = (o.act.slot for s in sentence.sites if not overlap(s, site) for o in s.options)
            has_birth = any(self._own_roles.get(slot or "") == "born" for slot in others)
            # "His birthday is the ninth" answers "what day?" on a line that takes no date of birth.
            has_birth |= "born" not in self._own_roles.values() and bool(slots & {*context.asked})
            return tuple(role for role in roles if role != "born" or has_birth)
        return roles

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
        kind = slot.type.name if slot.type.name in TYPE_ROLES else "listed"
        named = set(re.split(r"[\W_]+", f"{slot.name} {slot.label}".lower()))
        for cue in load_phrases(self._domain).cues:
            if cue.role and kind in cue.types and named.intersection(cue.names):
                return cue.role
        counts = {spec.quantity for spec in item_specs(self._domain)}
        counts |= {task.capacity.uses for task in self._domain.tasks.values() if task.capacity}
        usual: dict[str, WordRole] = {"date": "date", "time": "time"}
        counts |= {diary.party for diary in self._domain.diaries.values()}
        return "count" if slot.name in counts else usual.get(kind)


def _is_spelled(marked: Marked, span: range) -> bool:
    return any(len(word) == 1 for word in marked.words[span.start : span.stop])


def _begins_a_time(site: Site, sentence: Sentence) -> bool:
    times = (each for each in sentence.sites if each.kind == "time" and each.start == site.start)
    return any(each.end > site.end + 1 and each.options[0].weight == 1 for each in times)


def _follows_its_name(site: Site, sentence: Sentence) -> bool:
    """Only the line knows what "ticket 87" is."""
    slots = {option.act.slot for option in site.options}
    before = (each for each in sentence.sites if each.kind == NAME and each.end == site.start)
    return any(option.act.slot in slots for each in before for option in each.options)
