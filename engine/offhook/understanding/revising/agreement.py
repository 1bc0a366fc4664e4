"""A yes with pleasantries after it: "that's right, you've been very patient".

A yes commits, so two witnesses must agree. The words approve of what was read out, or open with a
plain assent and go on with pleasantries alone, and none of them casts doubt. And the reader finds a
yes and nothing else in them.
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
    "no", "unsure", "question", "wait", "repeat", "restart", "person", "others", "change",
)  # fmt: skip
_MOST_WORDS = 20
# What a pleasantry may have been taken for. The reader has found no note in it, and no no.
_PASSED_OVER = (*COURTESIES, "inform", "unlisted", "note", "negate")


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
    commits, said = has(context.acts, "read_back"), marked.marks.acts
    # A yes that stores nothing is followed by a read-back, so the reader's word will do.
    assent = domain.language.assent
    plain = not commits and max(said[act] for act in _AGAINST) <= _DOUBT
    plain &= said["yes"] >= (_SURE if assent.refusing & {*marked.words} else _DOUBT)
    plain &= not assent.yeses.isdisjoint(marked.words[:2])
    if not (plain or _is_agreed(marked, context, domain, known)):
        return _doubted(meaning) if commits and _says_more(marked, domain, known) else meaning
    read_out = {Act("inform", slot, value) for slot, value in context.confirming.items()}
    best = max(meaning.act_sets, key=meaning.act_sets.__getitem__)
    # "Thanks a million" counts nobody.
    pleasant = domain.language.assent.pleasant
    sites = (
        s for s in meaning.sentence.sites if pleasant.isdisjoint(marked.words[s.start : s.end])
    )
    given = {option.act for site in sites if site.is_value for option in site.options} - read_out
    if any(act in given or act.act not in _PASSED_OVER for act in best):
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


def _clauses(marked: Marked) -> list[list[str]]:
    """By its punctuation, if the recogniser writes any."""
    clauses: list[list[str]] = [[]]
    for at, word in enumerate(marked.words):
        clauses[-1].append(word)
        clauses += [[]] if marked.passage and marked.passage.written[at].then else []
    return [clause for clause in clauses if clause] or [[""]]


def _is_agreed(marked: Marked, context: Context, domain: Domain, known: KnownWords) -> bool:
    assent, said = domain.language.assent, marked.marks.acts
    words = assent.telling(marked.words)
    text = " ".join(words)
    opening = assent.opening.match(text)
    read = (domain.tasks.get(act.value or "") for act in context.acts if act.act == "read_back")
    cancelling = any(task and task.cancels for task in read)
    # The caller asked for the cancellation, so their yes to it needs nothing more.
    clauses = _clauses(marked)
    approves = any(assent.approval.fullmatch(" ".join(clause)) for clause in clauses)
    approves |= cancelling and len(clauses[0]) == 1 and clauses[0][0] in assent.yeses
    # "That's right, and put my son on it" asks for more.
    approves &= not any(clause[0] in known.joiners for clause in clauses[1:])
    if len(words) > _MOST_WORDS or not (opening or approves):
        return False
    rest = words[len(opening[0].split()) :] if opening else words
    usual = assent.assenting | assent.pleasant | assent.polite | assent.cancelling
    foreign = sum(word not in usual for word in rest)
    if not approves and foreign > (not assent.pleasant.isdisjoint(rest)):
        return False
    doubts = (assent.refusing | assent.wary | assent.adding).intersection(words)
    if doubts - assent.cancelling if cancelling else doubts:
        return False
    if cancelling and approves:
        # "We'll come another time" changes nothing that is being cancelled.
        return max(said["no"], said["unsure"], said["question"], said["wait"]) <= _DOUBT
    against = max(0.0 if cancelling else said["cancel"], *(said[act] for act in _AGAINST))
    if said["yes"] < (_SURE if foreign and not approves else _LIKELY) or against > _DOUBT:
        return False
    # Nor may any word be a note, a name or a change to a value.
    telling = [ROLES.index(role) for role in ("note", "allergy", "shift", "name", "address")]
    return float(marked.marks.roles[:, telling].sum(1).max()) < _LIKELY
