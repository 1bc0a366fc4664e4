"""A no to "is there a stylist you'd like?" answers that, and objects to nothing before it."""

from collections import defaultdict
from dataclasses import replace

from offhook.acts import DONTCARE, Act
from offhook.domain.model import Domain
from offhook.domain.values.listed import Listed
from offhook.understanding.consistency import ActSet
from offhook.understanding.context import Context
from offhook.understanding.meaning import Meaning

_NO = Act("negate")
_TELLING = ("inform", "wish", "request")


def with_no_preference(meaning: Meaning, context: Context, domain: Domain) -> Meaning:
    slot, answer = _meant_by_a_no(context, domain) or (None, _NO)
    assent, said = domain.language.assent, " ".join(meaning.sentence.words)
    if not (slot and (declining := assent.declining.match(said))):
        return meaning
    rest = said[declining.end() :].split()
    if not (assent.refusing | assent.faulting).isdisjoint(rest):
        return meaning
    if not rest and not any((a.act, a.slot) == ("inform", slot) for a in meaning.best):
        return replace(meaning, act_sets={frozenset({answer}): 1.0})

    def is_news(act: Act) -> bool:
        return act.act in _TELLING and (act.slot == slot or act.slot not in context.held)

    told = meaning.best - {_NO, Act("thankyou")}
    if not (told and all(map(is_news, told))):
        return meaning
    act_sets: dict[ActSet, float] = defaultdict(float)
    for acts, share in meaning.act_sets.items():
        is_answered = any(act.slot == slot for act in acts)
        act_sets[acts - {_NO} if is_answered else acts - {_NO} | {answer}] += share
    return replace(meaning, act_sets=act_sets)


def _meant_by_a_no(context: Context, domain: Domain) -> tuple[str, Act] | None:
    """The slot that was asked for, if its question can be answered so, and that answer."""
    asked = (act.slot for act in context.acts if act.act == "request" and not act.item)
    slot = domain.slots.get(next(asked, None) or "") if context.requested else None
    if not (slot and slot.spec.ask and isinstance(slot.type, Listed)) or slot.spec.many:
        return None
    question = " ".join(domain.language.words(slot.spec.ask[0]))
    if not (found := domain.language.assent.inviting_a_no.search(question)):
        return None
    # Whoever will not have just anyone is asked again, as after a greeting.
    return slot.name, Act("hello") if found["anyone"] else Act("inform", slot.name, DONTCARE)
