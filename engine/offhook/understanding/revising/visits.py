"""Tells a service that is added to a visit, dropped or asked about from one that replaces it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from offhook.acts import DONTCARE, Act
from offhook.domain.many import parts_of
from offhook.domain.model import Domain
from offhook.languages.wishing import ALSO, THAT
from offhook.understanding.consistency import ActSet
from offhook.understanding.context import Context
from offhook.understanding.meaning import Meaning


def with_visit_changes(meaning: Meaning, context: Context, domain: Domain) -> Meaning:
    if not domain.diaries:
        return meaning
    words, wishing = meaning.sentence.words, domain.language.wishing
    sites = (site for site in meaning.sentence.sites if site.is_value and not site.sounds_like)
    named = [(site.start, option.act) for site in sites for option in site.options]
    dropped = {
        replace(act, act="deny")
        for start, act in named
        if act.slot in domain.visits and wishing.drops(words[:start])
    }
    for start, act in named:
        if act.slot in domain.visits and domain.language.visiting.keeps_only(words[:start]):
            held = parts_of(
                context.held.get(act.slot or ""), domain.spec.slots[act.slot or ""].values or ()
            )
            wanted = {each.value for _, each in named}
            dropped |= {
                Act("deny", act.slot, p.value) for p in held if held[1:] and p.value not in wanted
            }
    explained: set[Act] = set()
    if wishing.wants_someone_else(words):
        chosen = (diary.who for diary in domain.diaries.values() if diary.who in domain.slots)
        given = {act.slot for act in meaning.best if act.act == "inform"}
        others = {Act("deny", who, THAT) for who in chosen if who not in given}
        dropped |= others
        if others and context.requested:
            # Its no is not to the service that the line repeated before its question.
            explained.add(Act("negate"))
    adds = wishing.adds(words)

    def marked(acts: ActSet) -> Iterator[Act]:
        asks = any(act.act == "request" for act in acts)
        for act in acts - explained:
            is_service = act.act == "inform" and act.slot in domain.visits and act.value != DONTCARE
            if replace(act, act="deny") not in dropped:
                yield act
                if is_service and adds and not asks:
                    yield Act("shift", act.slot, f"{ALSO}{act.value}")

    act_sets: dict[ActSet, float] = defaultdict(float)
    for acts, share in meaning.act_sets.items():
        act_sets[frozenset((*marked(acts), *dropped))] += share
    return replace(meaning, act_sets=act_sets)
