"""A yes in words that the line does not know: "that's the size of it, God bless".

A yes commits, and the reader takes nearly any friendly talk after "yes" for one. So beside the
reader's word for the whole turn, either the consent head is very sure, or it leans that way and
every clause is assent or a pleasantry.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from offhook.acts import Act, has
from offhook.domain.model import Domain
from offhook.domain.phrases import counted_nouns
from offhook.languages.language import Assent
from offhook.understanding.assent import KnownWords
from offhook.understanding.consistency import ActSet
from offhook.understanding.context import Context
from offhook.understanding.meaning import AFFIRM, Meaning
from offhook.understanding.reader.consent import consent_in
from offhook.understanding.reader.labels import ROLES, TurnAct
from offhook.understanding.reader.marking import Marked
from offhook.understanding.revising.descriptions import Descriptions
from offhook.understanding.sites import OUT_OF_GRAMMAR

_AWAITING = ("read_back", "confirm", "question")
_CERTAIN, _SURE, _LIKELY, _DOUBT = 0.96, 0.85, 0.5, 0.2
_AGAINST: tuple[TurnAct, ...] = (
    "no", "unsure", "question", "wait", "repeat", "restart", "person", "others", "change",
)  # fmt: skip
_MOST_WORDS = 20
_LONGEST_IDIOM, _PLAIN = 5, 3
# The log odds of consent that are enough by themselves, and those that familiar words need.
_CONSENTS, _LEANS = 2.8, 0.0
# One word may be a noise that the recogniser made something of.
_FEWEST_WORDS = 2
_KEPT = ("thankyou", "bye")
_TELLING = [ROLES.index(role) for role in ("note", "allergy", "shift", "name", "address")]


class Agreement:
    def __init__(self, domain: Domain, known: KnownWords) -> None:
        self._domain, self._joiners = domain, known.joiners
        self._counted = counted_nouns(domain)
        self._consent = consent_in(domain.language.code)
        self._assent = assent = domain.language.assent
        reassuring = domain.language.words(" ".join(known.reassurances))
        self._usual = {*known.assenting, *assent.assenting, *assent.polite, *reassuring}
        self._pleasantry = assent.pleasant | assent.polite | domain.language.courtesies
        self._descriptions = Descriptions(domain, self._usual)

    def revised(self, meaning: Meaning, marked: Marked, context: Context, trust: float) -> Meaning:
        if context.prompt not in _AWAITING:
            return meaning
        commits = has(context.acts, "read_back")
        if commits and (self._contradicts(meaning, marked, context) or _is_an_echo(marked)):
            return _doubted(meaning)
        read = (self._domain.tasks.get(a.value or "") for a in context.acts if a.act == "read_back")
        cancelling = any(task and task.cancels for task in read)
        if commits and self._descriptions.has_strange(meaning.sentence, marked, context):
            return _doubted(meaning)
        gives_more = _gives_more(meaning, marked, self._assent)
        is_to_all = commits and not cancelling and self._agrees_to_all(marked)
        if not is_to_all and (gives_more or not self._agrees(marked, commits, cancelling)):
            if commits and any(map(self._approves, _clauses(marked))):
                # Whoever says "great, see you then, bye" believes that it is booked.
                meaning = _kept_on_the_line(meaning)
            return _doubted(meaning) if commits and self._says_more(marked, cancelling) else meaning
        best = meaning.best
        moved = trust * max(marked.marks.acts["yes"], _CERTAIN)
        act_sets = {acts: share * (1 - moved) for acts, share in meaning.act_sets.items()}
        # "Yes, as soon as you can" wishes for something too, where it stores nothing.
        kept = _KEPT if commits else (*_KEPT, "wish")
        agreed = frozenset({AFFIRM, *(act for act in best if act.act in kept)})
        return replace(meaning, act_sets=act_sets | {agreed: act_sets.get(agreed, 0.0) + moved})

    def _contradicts(self, meaning: Meaning, marked: Marked, context: Context) -> bool:
        """ "Perfect, see you Sunday" is no yes to a Friday, however lightly it is said."""
        read_out = {act.slot: act.value for act in context.acts if act.act == "confirm"}
        sites = [each for each in meaning.sentence.sites if each.is_value and not each.sounds_like]
        for site in (each for each in sites if each.kind in ("date", "number")):
            own = [option.act for option in site.options if option.act.slot in read_out]
            is_marked = marked.marks.role(range(site.start, site.end), "date", "count") > _LIKELY
            counts = not self._counted.isdisjoint(marked.words[site.end :][:1])
            if own and (is_marked or counts) and all(read_out[a.slot] != a.value for a in own):
                return True
        # Nor is "yes, to Dover", where the line knows no such place.
        places = (*marked.marks.spans("from"), *marked.marks.spans("to"))
        return any(
            all(site.end <= p.start or p.stop <= site.start for site in sites) for p in places
        )

    def _agrees(self, marked: Marked, commits: bool, cancelling: bool) -> bool:
        assent, said = self._assent, marked.marks.acts
        against = max(0.0 if cancelling else said["cancel"], *(said[act] for act in _AGAINST))
        if against > _DOUBT or len(marked.words) > _MOST_WORDS:
            return False
        words = {*assent.telling(marked.words)}
        if not commits:
            # A yes that stores nothing is followed by a read-back, so the reader's word will do.
            says_yes = bool(words & assent.yeses) and not words & assent.refusing
            return said["yes"] >= (_DOUBT if says_yes else _SURE)
        if words <= assent.listening or OUT_OF_GRAMMAR in words:
            return False
        doubts = words & (assent.refusing | assent.wary | assent.adding)
        if cancelling:
            # The caller asked for it, so "yes, let somebody else have them" needs nothing more.
            is_plain = _clauses(marked)[0][0] in assent.yeses and said["yes"] >= _CERTAIN
            doubts = doubts & assent.refusing if is_plain else doubts - assent.cancelling
            is_sorry = self._foreign(marked.words) <= assent.cancelling | assent.pleasant
            if (is_plain or (is_sorry and marked.words[0] in assent.yeses)) and not doubts:
                return True
        if words <= assent.yeses and len(words) < len({*marked.words}):
            # The rest was a figure of speech.
            return True
        odds = self._odds(marked)
        if odds >= _CONSENTS and not (doubts - assent.adding or self._is_cheer(marked)):
            return True
        return (cancelling or odds >= _LEANS) and not doubts and self._is_all_assent(marked)

    def _agrees_to_all(self, marked: Marked) -> bool:
        """A diary books several visits one by one, so there "yes, both" adds no party."""
        has_visits = any(diary.what for diary in self._domain.diaries.values())
        is_said = has_visits and self._domain.language.visiting.agrees_to_all(marked.words)
        said = marked.marks.acts
        is_unopposed = max(said[act] for act in _AGAINST) <= _DOUBT < said["yes"]
        return is_said and is_unopposed and self._odds(marked) >= _LEANS

    def _is_all_assent(self, marked: Marked) -> bool:
        assent, clauses = self._assent, _clauses(marked)
        strange = [c for c in clauses if self._foreign(c) - assent.pleasant]
        # "That's right, and put my son on it" asks for more.
        goes_on = any(clause[0] in self._joiners for clause in clauses[1:])
        parts = (marked.words, *([] if goes_on else clauses))
        is_praise = assent.praise.fullmatch(" ".join(clauses[0])) and strange in ([], clauses[:1])
        if is_praise or any(map(self._approves, parts)):
            # "That's the one, driver, the blue house" is said to somebody else.
            others = [clause for clause in strange if not self._approves(clause)]
            return marked.marks.acts["yes"] >= _LIKELY and not others[1:]
        # Thanks alone agree to nothing.
        is_thanks = assent.yeses.isdisjoint(marked.words)
        is_thanks &= not any(assent.pleasant.isdisjoint(clause) for clause in clauses)
        is_sure = marked.marks.acts["yes"] >= _SURE and len(marked.words) >= _FEWEST_WORDS
        return is_sure and not (strange or is_thanks or self._is_cheer(marked))

    def _is_cheer(self, marked: Marked) -> bool:
        """With no yes in them, a word or two may be any cheer, or a noise."""
        is_short = len(marked.words) <= _FEWEST_WORDS
        return is_short and (self._assent.yeses | self._assent.pleasant).isdisjoint(marked.words)

    def _approves(self, words: Sequence[str]) -> bool:
        """Whatever pleasantry follows, since a recogniser may write no comma before it."""
        ends = (end for end in range(len(words) + 1) if self._pleasantry.issuperset(words[end:]))
        return any(self._assent.approval.fullmatch(" ".join(words[:end])) for end in ends)

    def _foreign(self, words: Sequence[str]) -> set[str]:
        return {*self._assent.telling(tuple(words))} - self._usual

    def _says_more(self, marked: Marked, cancelling: bool) -> bool:
        """ "Yes, I heard you" has a word that no yes has, and none that makes it a pleasantry."""
        rest = self._foreign(marked.words)
        valued = marked.marks.roles[:, ROLES.index("none")].min() < _LIKELY
        doubts = rest & (self._assent.refusing | self._assent.wary) - self._assent.cancelling
        # Each word of "I'll have a think about it" is in some yes.
        unseen = marked.marks.acts["yes"] < _DOUBT and len(marked.words) > _LONGEST_IDIOM
        is_strange = unseen or (rest and self._assent.pleasant.isdisjoint(rest))
        # And each of "yeah, right, good one".
        is_plain = self._assent.assenting.issuperset(marked.words) and not marked.words[_PLAIN:]
        is_strange = is_strange or not (is_plain or cancelling or self._odds(marked) >= _LEANS)
        return bool(doubts or (is_strange and not valued))

    def _odds(self, marked: Marked) -> float:
        return self._consent.log_odds(marked.words, marked.marks)


def _clauses(marked: Marked) -> list[list[str]]:
    """By its punctuation, if the recogniser writes any."""
    return [[*marked.words[each.start : each.stop]] for each in marked.clauses()] or [[""]]


def _is_an_echo(marked: Marked) -> bool:
    """ "Book it? You must be joking." """
    text = marked.passage.text.rstrip("? ") if marked.passage else ""
    return "?" in text and marked.marks.acts["yes"] < _CERTAIN


def _gives_more(meaning: Meaning, marked: Marked, assent: Assent) -> bool:
    """A note, a name or a value. "Thanks a million, young man" has none."""
    marks, meant = marked.marks, {*assent.telling(marked.words)} - assent.polite
    telling = zip(marked.words, marks.roles[:, _TELLING].sum(1), strict=True)
    if any(share >= _LIKELY and word in meant for word, share in telling):
        return True
    return any(
        marks.role(span := range(site.start, site.end), "none") < _SURE
        and marks.stance(span, "aside") < _LIKELY
        for site in meaning.sentence.sites
        if site.is_value and not site.sounds_like
        if not meant.isdisjoint(marked.words[site.start : site.end])
    )


def _kept_on_the_line(meaning: Meaning) -> Meaning:
    act_sets: dict[ActSet, float] = defaultdict(float)
    for acts, share in meaning.act_sets.items():
        act_sets[frozenset({Act("ack")}) if acts == {Act("bye")} else acts] += share
    return replace(meaning, act_sets=act_sets)


def _doubted(meaning: Meaning) -> Meaning:
    act_sets: dict[ActSet, float] = defaultdict(float)
    for acts, share in meaning.act_sets.items():
        kept = _DOUBT if AFFIRM in acts else 1.0
        act_sets[acts] += share * kept
        act_sets[acts - {AFFIRM} | {Act("ack")}] += share * (1 - kept)
    return replace(meaning, act_sets={acts: share for acts, share in act_sets.items() if share})
