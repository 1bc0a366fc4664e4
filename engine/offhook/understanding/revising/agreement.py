"""A yes with pleasantries after it: "that's right, you've been very patient".

A yes commits, so two witnesses must agree. The words open with one of the language's plain
assents and go on with pleasantries alone, and the reader finds a yes and nothing else in them.
"""

from collections import defaultdict
from dataclasses import replace

from offhook.acts import COURTESIES, Act, has
from offhook.domain.model import Domain
from offhook.understanding.assent import KnownWords
from offhook.understanding.consistency import ActSet
from offhook.understanding.context import Context
from offhook.understanding.meaning import AFFIRM, Meaning
from offhook.understanding.reader.labels import ROLES, TurnAct
from offhook.understanding.reader.marking import Marked

_AWAITING = ("read_back", "confirm", "question")
_SURE, _LIKELY, _DOUBT = 0.9, 0.5, 0.2
_AGAINST: tuple[TurnAct, ...] = (
    "no",
    "unsure",
    "question",
    "wait",
    "repeat",
    "restart",
    "person",
    "others",
    "change",
)
_MOST_WORDS = 20


def with_agreement(
    meaning: Meaning,
    marked: Marked | None,
    context: Context,
    domain: Domain,
    known: KnownWords,
    trust: float,
) -> Meaning:
    if not (marked and context.prompt in _AWAITING):
        return meaning
    if not _is_agreed(marked, context, domain):
        commits = has(context.acts, "read_back")
        return _doubted(meaning) if commits and _says_more(marked, domain, known) else meaning
    read_out = {Act("inform", slot, value) for slot, value in context.confirming.items()}
    best = max(meaning.act_sets, key=meaning.act_sets.__getitem__)
    # "Thanks a million" counts nobody.
    pleasant = domain.language.assent.pleasant
    sites = (
        s for s in meaning.sentence.sites if pleasant.isdisjoint(marked.words[s.start : s.end])
    )
    given = {option.act for site in sites for option in site.options} - read_out
    if any(act in given or not (act.act in COURTESIES or act.act == "inform") for act in best):
        return meaning
    moved = trust * max(marked.marks.acts["yes"], _SURE)
    act_sets = {acts: share * (1 - moved) for acts, share in meaning.act_sets.items()}
    agreed = frozenset({AFFIRM, *(act for act in best if act.act in ("thankyou", "bye"))})
    return replace(meaning, act_sets=act_sets | {agreed: act_sets.get(agreed, 0.0) + moved})


def _says_more(marked: Marked, domain: Domain, known: KnownWords) -> bool:
    """ "Yes, I heard you" has a word that no yes has, and none that makes it a pleasantry."""
    assent = domain.language.assent
    usual = {
        *known.assenting,
        *assent.assenting,
        *assent.polite,
        *domain.language.words(" ".join(known.reassurances)),
    }
    rest = {*assent.telling(marked.words)} - usual
    valued = marked.marks.roles[:, ROLES.index("none")].min() < _LIKELY
    return bool(rest) and assent.pleasant.isdisjoint(rest) and not valued


def _doubted(meaning: Meaning) -> Meaning:
    act_sets: dict[ActSet, float] = defaultdict(float)
    for acts, share in meaning.act_sets.items():
        kept = _DOUBT if AFFIRM in acts else 1.0
        act_sets[acts] += share * kept
        act_sets[acts - {AFFIRM} | {Act("ack")}] += share * (1 - kept)
    return replace(meaning, act_sets={acts: share for acts, share in act_sets.items() if share})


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
    against = max(0.0 if cancelling else said["cancel"], *(said[act] for act in _AGAINST))
    if said["yes"] < (_SURE if foreign else _LIKELY) or against > _DOUBT:
        return False
    # Nor may any word be a note, a name or a change to a value.
    telling = [ROLES.index(role) for role in ("note", "allergy", "shift", "name", "address")]
    return float(marked.marks.roles[:, telling].sum(1).max()) < _LIKELY
