"""Labelled turns as understanding trains on them: each label tied to the words that may say it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import NamedTuple

from offhook.acts import DONTCARE, Act, Acts, has
from offhook.domain.item_phrases import item_specs
from offhook.domain.model import Domain
from offhook.languages.value_type import ANY_DAY
from offhook.records.corpus import CorpusCall, CorpusTurn
from offhook.understanding.classifier import in_general
from offhook.understanding.context import Context
from offhook.understanding.orders.taught import TaughtOrders, key_of
from offhook.understanding.sites import Sentence, Site, SiteFinder
from offhook.understanding.tagger import Tag, Tagging


class Anchor(NamedTuple):
    """A site that makes one of these labelled acts. Which one is left to training."""

    site: Site
    acts: tuple[Act, ...]
    # More sites than labels say this, so it may be another one that is meant.
    optional: bool


@dataclass(frozen=True, slots=True)
class Lesson:
    sentence: Sentence
    context: Context
    acts: Acts
    anchors: tuple[Anchor, ...]
    # Acts of other types were not labelled.
    only: str | None
    intent: str | None
    intent_known: bool
    weight: float
    # It follows the previous lesson in the same call.
    continues: bool
    invented: bool = False

    @property
    def tagging(self) -> Tagging:
        return tuple(Tag(anchor.site, anchor.acts[0]) for anchor in self.anchors)

    @property
    def whole_acts(self) -> frozenset[Act]:
        """The acts that no site makes, less those whose value is nowhere in the words."""
        anchored = {act for anchor in self.anchors for act in anchor.acts}
        general = (in_general(act, self.context) for act in self.acts if act not in anchored)
        return frozenset(a for a in general if a.slot is None or a.value in (None, DONTCARE))


def text_of(turn: CorpusTurn) -> str | None:
    """The transcript, or else the best hearing."""
    if turn.label.text is not None:
        return turn.label.text
    nbest = turn.heard.hypotheses()
    return nbest[0].text if nbest else None


def moment_of(call: CorpusCall) -> datetime:
    return call.started.replace(tzinfo=None) if call.started else ANY_DAY


def labelled_acts(turn: CorpusTurn, context: Context) -> Acts:
    """An "I don't mind" without a slot is about the slot just asked for."""
    asked = context.asked[0] if context.asked else None
    return tuple(
        Act(act.act, act.slot or (asked if act.act == "inform" else None), act.value)
        for act in turn.label.acts or ()
    )


def lessons_of(
    calls: Iterable[CorpusCall], finder: SiteFinder, weight: float, invented: bool
) -> Iterator[Lesson]:
    """An invented turn without an intent asks for no task; a recorded one was not labelled."""
    for call in calls:
        held: Mapping[str, str] = {}
        continues = False
        for turn in call.turns:
            context, label = Context.of(turn.system.acts, held), turn.label
            acts = labelled_acts(turn, context)
            held = context.after(acts)
            text = text_of(turn)
            usable = text is not None and (label.acts is not None or label.intent is not None)
            now = moment_of(call)
            if usable and (sentence := finder.read(text or "", now, context.requested)).words:
                only = label.only if label.acts is not None else "intent"
                known = invented or label.intent is not None
                anchors = _anchors(sentence.sites, acts)
                yield Lesson(
                    sentence,
                    context,
                    acts,
                    anchors,
                    only,
                    label.intent,
                    known,
                    weight,
                    continues,
                    invented,
                )
            continues = usable


def taught_orders(calls: Iterable[CorpusCall], domain: Domain) -> TaughtOrders | None:
    """Each wholly labelled turn that orders or asks something. The latest label stands."""
    specs = item_specs(domain)
    slots = {slot for spec in specs for slot in spec.all_slots}
    turns = {}
    for turn in (turn for call in calls for turn in call.turns) if specs else ():
        context, acts = Context.of(turn.system.acts, {}), turn.label.acts or ()
        said = domain.language.words(text_of(turn) or "")
        # Values without a number, beside no question, cannot say which item they belong to.
        loose = any(a.slot in slots and a.act == "inform" and a.item is None for a in acts)
        if (
            said
            and not turn.label.only
            and (has(acts, "request") or (any(a.item for a in acts) and not loose))
        ):
            turns[key_of(said, context)] = [act.to_json() for act in acts]
    return TaughtOrders(turns) if turns else None


def _anchors(sites: Sequence[Site], acts: Acts) -> tuple[Anchor, ...]:
    """Sure and long sites first, and no two overlapping."""
    wanted = Counter(acts)
    found = [
        Anchor(site, fitting, False)
        for site in sites
        if (fitting := tuple(option.act for option in site.options if option.act in wanted))
    ]
    chosen: list[Anchor] = []
    for anchor in sorted(found, key=lambda a: (a.site.sounds_like, a.site.start - a.site.end)):
        site = anchor.site
        if site.sounds_like and any(anchor.acts == other.acts for other in chosen):
            continue
        if all(site.end <= other.site.start or other.site.end <= site.start for other in chosen):
            chosen.append(anchor)
    said = Counter(anchor.acts for anchor in chosen)
    spare = {acts for acts, count in said.items() if count > sum(wanted[act] for act in acts)}
    marked = (anchor._replace(optional=anchor.acts in spare) for anchor in chosen)
    return tuple(sorted(marked, key=lambda anchor: anchor.site.start))


def without_intents(lessons: Iterable[Lesson]) -> list[Lesson]:
    """Where only the corpus names tasks, an invented sentence of values may well ask for one."""
    return [replace(one, intent_known=not one.anchors) for one in lessons]
