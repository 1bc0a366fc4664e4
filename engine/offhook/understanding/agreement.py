"""A yes with pleasantries after it: "that's right, you've been very patient".

A yes commits, so two witnesses must agree. The words open with one of the language's plain
assents and go on with pleasantries alone, and the reader finds a yes and nothing else in them.
"""

from collections import defaultdict
from dataclasses import replace

from offhook.acts import Act
from offhook.domain.model import Domain
from offhook.understanding.consistency import ActSet
from offhook.understanding.context import Context
from offhook.understanding.meaning import AFFIRM, Meaning
from offhook.understanding.reader.labels import ROLES
from offhook.understanding.reader.marking import Marked

_AWAITING = ("read_back", "confirm", "question")
_COURTESIES = frozenset({"affirm", "ack", "thankyou", "hello", "bye", "that_is_all"})
_SURE, _LIKELY, _DOUBT = 0.9, 0.5, 0.2
_AGAINST = ("no", "unsure", "question", "wait", "repeat", "restart", "person", "others")
_MOST_WORDS = 20


def with_agreement(
    meaning: Meaning, marked: Marked | None, context: Context, domain: Domain, trust: float
) -> Meaning:
    if not (marked and context.prompt in _AWAITING and _is_agreed(marked, context, domain)):
        return meaning
    read_out = {Act("inform", slot, value) for slot, value in context.confirming.items()}
    others = (
        site
        for site in meaning.sentence.sites
        if site.is_value and not site.sounds_like and site.kind not in ("name", "address")
        if marked.marks.role(range(site.start, site.end), "none") < 1 - _DOUBT
        if not any(option.act in read_out for option in site.options)
    )
    pleasant = domain.language.assent.pleasant
    if any(pleasant.isdisjoint(marked.words[site.start : site.end]) for site in others):
        return meaning
    moved = trust * max(marked.marks.acts["yes"], _SURE)
    act_sets: dict[ActSet, float] = defaultdict(float)
    for acts, share in meaning.act_sets.items():
        only_courtesies = all(act.act in _COURTESIES or act in read_out for act in acts)
        act_sets[acts] += share * (1 - moved * only_courtesies)
        act_sets[(acts - {Act("ack")}) | {AFFIRM}] += share * moved * only_courtesies
    return replace(meaning, act_sets={acts: p for acts, p in act_sets.items() if p})


def _is_agreed(marked: Marked, context: Context, domain: Domain) -> bool:
    assent, said = domain.language.assent, marked.marks.acts
    words = assent.telling(marked.words)
    opening = assent.opening.match(" ".join(words))
    if len(words) > _MOST_WORDS or not opening:
        return False
    rest = words[len(opening[0].split()) :]
    known = assent.assenting | assent.pleasant | assent.polite | assent.cancelling
    foreign = sum(word not in known for word in rest)
    if foreign > (not assent.pleasant.isdisjoint(rest)):
        return False
    read = (domain.tasks.get(act.value or "") for act in context.acts if act.act == "read_back")
    cancelling = any(task and task.cancels for task in read)
    doubts = (assent.refusing | assent.wary | assent.adding).intersection(words)
    if doubts - assent.cancelling if cancelling else doubts:
        return False
    against = (*_AGAINST, "change", *(() if cancelling else ("cancel",)))
    if said["yes"] < (_SURE if foreign else _LIKELY) or max(said[act] for act in against) > _DOUBT:
        return False
    # Nor may any word be a note, a name or a change to a value.
    telling = [ROLES.index(role) for role in ("note", "allergy", "shift", "name", "address")]
    return float(marked.marks.roles[:, telling].sum(1).max()) < _LIKELY
