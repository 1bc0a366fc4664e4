"""A yes in words that the line does not know: "that's the size of it, God bless".

A yes commits, so two witnesses must agree. The reader is sure of a yes and finds nothing beside it,
and no word casts doubt on one.
"""

from collections import defaultdict
from dataclasses import replace

from offhook.acts import Act, has
from offhook.domain.model import Domain
from offhook.languages.language import Assent
from offhook.understanding.assent import KnownWords
from offhook.understanding.consistency import ActSet
from offhook.understanding.context import Context
from offhook.understanding.meaning import AFFIRM, Meaning
from offhook.understanding.reader.labels import ROLES, TurnAct
from offhook.understanding.reader.marking import Marked

_AWAITING = ("read_back", "confirm", "question")
_CERTAIN, _SURE, _LIKELY, _DOUBT = 0.96, 0.85, 0.5, 0.2
_AGAINST: tuple[TurnAct, ...] = (
    "no", "unsure", "question", "wait", "repeat", "restart", "person", "others", "change",
)  # fmt: skip
_MOST_WORDS = 20
# One word may be a noise that the recogniser made something of.
_FEWEST_WORDS_TO_COMMIT = 2
_KEPT = ("thankyou", "bye")
_TELLING = [ROLES.index(role) for role in ("note", "allergy", "shift", "name", "address")]


def with_agreement(
    meaning: Meaning,
    marked: Marked | None,
    context: Context,
    domain: Domain,
    known: KnownWords,
    trust: float,
) -> Meaning:
    is_one_offer = context.prompt == "offer" and has(context.acts, "confirm")
    if not (marked and (context.prompt in _AWAITING or is_one_offer)):
        return meaning
    commits = has(context.acts, "read_back")
    if not _is_agreed(marked, context, domain, commits) or _gives_more(meaning, marked, context):
        return _doubted(meaning) if commits and _says_more(marked, domain, known) else meaning
    best = max(meaning.act_sets, key=meaning.act_sets.__getitem__)
    moved = trust * max(marked.marks.acts["yes"], _CERTAIN)
    act_sets = {acts: share * (1 - moved) for acts, share in meaning.act_sets.items()}
    agreed = frozenset({AFFIRM, *(act for act in best if act.act in _KEPT)})
    return replace(meaning, act_sets=act_sets | {agreed: act_sets.get(agreed, 0.0) + moved})


def _is_agreed(marked: Marked, context: Context, domain: Domain, commits: bool) -> bool:
    assent, said = domain.language.assent, marked.marks.acts
    read = (domain.tasks.get(act.value or "") for act in context.acts if act.act == "read_back")
    cancelling = any(task and task.cancels for task in read)
    against = max(0.0 if cancelling else said["cancel"], *(said[act] for act in _AGAINST))
    if against > _DOUBT or len(marked.words) > _MOST_WORDS:
        return False
    if commits:
        return said["yes"] >= _needed_to_commit(marked, assent)
    # A yes that stores nothing is followed by a read-back, so the reader's word will do.
    opens = not assent.yeses.isdisjoint(marked.words[:2])
    return said["yes"] >= (_DOUBT if opens and not assent.refusing & {*marked.words} else _SURE)


def _needed_to_commit(marked: Marked, assent: Assent) -> float:
    """How sure of a yes the reader has to be. Above 1 where these words can never be one."""
    words = {*assent.telling(marked.words)}
    says_yes, is_wary = bool(words & assent.yeses), bool(words & (assent.wary | assent.adding))
    if words & assent.refusing or (is_wary and not says_yes):
        return float("inf")
    if len(marked.words) < _FEWEST_WORDS_TO_COMMIT or words <= assent.listening:
        return float("inf")
    return _SURE if says_yes and not is_wary else _CERTAIN


def _gives_more(meaning: Meaning, marked: Marked, context: Context) -> bool:
    """A note, a name, or any value but those that were read out. "Thanks a million" has none."""
    marks = marked.marks
    if marks.roles[:, _TELLING].sum(1).max() >= _LIKELY:
        return True
    read_out = {*context.confirming.values()}
    return any(
        marks.role(span := range(site.start, site.end), "none") < _SURE
        and marks.stance(span, "aside") < _LIKELY
        and read_out.isdisjoint(option.act.value for option in site.options)
        for site in meaning.sentence.sites
        if site.is_value and not site.sounds_like
    )


def _says_more(marked: Marked, domain: Domain, known: KnownWords) -> bool:
    """ "Yes, I heard you" has a word that no yes has, and the reader does not vouch for it."""
    language = domain.language
    usual = {*known.assenting, *language.assent.assenting}
    usual |= {*language.words(" ".join(known.reassurances))}
    valued = marked.marks.roles[:, ROLES.index("none")].min() < _LIKELY
    return not (usual.issuperset(language.assent.telling(marked.words)) or valued)


def _doubted(meaning: Meaning) -> Meaning:
    act_sets: dict[ActSet, float] = defaultdict(float)
    for acts, share in meaning.act_sets.items():
        kept = _DOUBT if AFFIRM in acts else 1.0
        act_sets[acts] += share * kept
        act_sets[acts - {AFFIRM} | {Act("ack")}] += share * (1 - kept)
    return replace(meaning, act_sets={acts: share for acts, share in act_sets.items() if share})
