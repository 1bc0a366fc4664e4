"""Answers that take a single offer without a plain yes. They store nothing."""

from collections import defaultdict
from dataclasses import replace

from offhook.acts import COURTESIES, Act, has
from offhook.languages.language import Assent
from offhook.understanding.consistency import ActSet
from offhook.understanding.context import Context
from offhook.understanding.meaning import AFFIRM, Meaning
from offhook.understanding.reader.labels import TurnAct
from offhook.understanding.reader.marking import Marked

_AGAINST: tuple[TurnAct, ...] = ("no", "question", "wait", "repeat", "others")
_LIKELY = 0.5


def with_offer_taken(meaning: Meaning, marked: Marked, context: Context, assent: Assent) -> Meaning:
    """A wish that is said calmly gets an `ack`. Only tracking knows whether the offer meets it."""
    is_single = sum(act.act == "offer" for act in context.acts) == 1
    if not (is_single and has(context.acts, "confirm")) or context.prompt == "read_back":
        return meaning
    best = meaning.best
    # "The Thai one" only describes what is on offer.
    describes = best and all(
        a.act == "inform" and context.held.get(a.slot or "") == a.value for a in best
    )
    said = " ".join(marked.words)
    if assent.grudging.fullmatch(said) or (describes and assent.pointing.fullmatch(said)):
        return replace(meaning, act_sets={frozenset({AFFIRM}): 1.0})
    if max(marked.marks.acts[act] for act in _AGAINST) > _LIKELY:
        return meaning
    act_sets: dict[ActSet, float] = defaultdict(float)
    for acts, share in meaning.act_sets.items():
        only_wishes = {act.act for act in acts}.difference(COURTESIES) == {"wish"}
        act_sets[acts | {Act("ack")} if only_wishes else acts] += share
    return replace(meaning, act_sets=act_sets)
