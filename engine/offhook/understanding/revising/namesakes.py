"""Answers to "Interim Service, or Full Service?" that give only what tells them apart."""

from collections import defaultdict
from dataclasses import replace

from offhook.acts import COURTESIES, Act
from offhook.domain.diary.names import Services
from offhook.domain.many import parts_of
from offhook.domain.model import Domain
from offhook.understanding.consistency import ActSet
from offhook.understanding.context import Context
from offhook.understanding.diaries.categories import categories_of
from offhook.understanding.meaning import Meaning

# What the answer may do besides.
_KEPT = ("inform", "wish", "request")
# Any other act, such as a command or "the first one", is what the answer means.
_HARMLESS = (*_KEPT, *COURTESIES, "affirm", "ack", "confirm", "negate", "note", "wait", "describe")


def with_namesake_picked(meaning: Meaning, context: Context, domain: Domain) -> Meaning:
    options = [act for act in context.acts if act.act == "select"]
    slot = options[0].slot if options else None
    services = domain.types.get(slot or "")
    words, assent = meaning.sentence.words, domain.language.assent
    if not isinstance(services, Services) or assent.refusing.intersection(words):
        return meaning
    values = [act.value for act in options if act.value]
    likeliest = meaning.best
    named = {act.value for act in likeliest if (act.act, act.slot) == ("inform", slot)}
    parts = {v: {part.value for part in parts_of(v, services.synonyms)} for v in values}
    is_plain = named.difference(*parts.values()) or any(
        act.act not in _HARMLESS for act in likeliest
    )
    # "Massage" does not tell one massage from the others, though only one has it in its name.
    kinds = (
        name for name, of in categories_of(domain, slot or "").items() if len({*of} & {*values}) > 1
    )
    shared = {
        form for name in kinds for word in name for form in domain.language.either_number(word)
    }
    telling = services.told_apart(values, tuple(word for word in words if word not in shared))
    if not telling and len(holding := [v for v in values if named and named <= parts[v]]) == 1:
        telling = {holding[0]: set()}
    if is_plain or len(telling) != 1:
        return meaning
    ((value, said),) = telling.items()
    # The "thirty" of "the thirty minute one" is no time of day.
    taken = {
        option.act
        for site in meaning.sentence.sites
        if said.intersection(words[site.start : site.end])
        for option in site.options
    }
    act_sets: dict[ActSet, float] = defaultdict(float)
    for acts, share in meaning.act_sets.items():
        others = (a for a in acts - taken if a.act in _KEPT and a.slot != slot)
        act_sets[frozenset((Act("inform", slot, value), *others))] += share
    return replace(meaning, act_sets=act_sets)
