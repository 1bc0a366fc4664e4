"""Questions, tasks and described values by meaning, weighed against the line's own classifier.

Sentence vectors know what a turn is about, and little of what it does: "a large latte" is close to
"how big is a large". So a turn that the line reads as something else must have a question's form.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from heapq import nlargest
from itertools import pairwise

from offhook.acts import Act, offered_questions
from offhook.domain.menus.short_names import short_names, spoken_of
from offhook.domain.model import Domain
from offhook.languages.value_type import Words
from offhook.understanding.assent import KnownWords
from offhook.understanding.classifier import INTENT
from offhook.understanding.consistency import ActSet
from offhook.understanding.context import Context
from offhook.understanding.meaning import Meaning
from offhook.understanding.odds import normalised, sigmoid
from offhook.understanding.reader.gist import Gist, GistHead
from offhook.understanding.reader.heed import Heed
from offhook.understanding.reader.labels import TurnAct
from offhook.understanding.reader.marking import Marked, Marker
from offhook.understanding.reader.model import Reader

# The log odds that a sentence is about its best subject: from their fit, its length, the share of
# its words that the line never met, whether it is put as a question, and the line's own classifier.
_BIAS, _FIT, _LENGTH, _STRANGE, _ASKED, _OWN = -5.7, 4.8, 0.4, -2.0, 0.7, 0.3
# A task gains this in place of a question's form.
_A_TASK = 0.95
# Callers ask much that no domain foresees, so those odds are held less firmly.
_TEMPER = 0.65
# Between subjects: the log odds for a unit of fit, and the fit that the classifier's vote is worth.
_CONTRAST, _OWN_FIT = 6.0, 0.1
# Its vote, on a sentence whose every word it has met.
_FAMILIAR_FIT = 0.2
# The fit that a question gains when the line has just asked whether it was meant.
_OFFERED_FIT = 0.6
# A description is only ever suggested, so less will do, unless a task is this far ahead.
_DESCRIBED_FIT, _DESCRIBED_BEHIND = 0.62, 0.3
# A question that fits a task no better than this only shares some words with its examples.
_UNRELATED_FIT = 0.7
# A question that fits this well is the domain's, though it starts like a call for help.
_CLOSE_FIT = 1.0
_RIVALS = 3
_LIKELY, _PLAINLY_ASKED, _SURE = 0.5, 0.7, 0.9
# Later hearings borrow the gist of the one most like them, which saves encoding them.
_HEARINGS_ENCODED = 3
_FEWEST_WORDS, _MOST_CLAUSES = 3, 4
# These are put as questions too, and are none of the domain's.
_ASKING = frozenset({"confirm", "reqalts", "reqmore", "repeat", "operator", "help", "choose"})
COURTESIES = frozenset({"hello", "thankyou", "ack"})
# What the classifier makes of words that it does not know.
_GUESSES = frozenset({"unlisted", "note"})

# The chance of each question, and of none.
Asked = dict[Act | None, float]


class SubjectAdvice:
    def __init__(self, domain: Domain, head: GistHead, reader: Reader, known: KnownWords) -> None:
        self._domain, self._head, self._reader = domain, head, reader
        self._marker = Marker(domain, reader)
        self._heads, self._joiners = domain.menus.keys(), known.joiners
        menus = domain.menus.items()
        self._short_names = {
            head: short_names(domain, head) for head, menu in menus if menu.categories
        }
        dishes = (domain.types[head].vocabulary() for head in self._heads)
        self._everyday = frozenset(known.everyday).union(*dishes)
        self._questions = frozenset(act for act in head.subjects if act.act == "request")

    def revised(
        self,
        meanings: Sequence[Meaning],
        marks: Sequence[Marked | None],
        heed: Heed,
        context: Context,
        now: datetime,
    ) -> list[Meaning]:
        """Of a turn's hearings, best first."""
        stretches = {
            at: self._stretches(meaning, marked, context)
            for at, (meaning, marked) in enumerate(zip(meanings, marks, strict=True))
            if marked and heed.trust_in(marked.words)
        }
        heard = [each for each in stretches.values() if each][:_HEARINGS_ENCODED]
        encoded = list(dict.fromkeys(said for each in heard for said in each))
        if not encoded:
            return list(meanings)
        vectors = self._reader.vectors([" ".join(said) for said in encoded])
        gists = dict(zip(encoded, self._head.gists(vectors), strict=True))
        found = list(meanings)
        for at, each in stretches.items():
            if each and (marked := marks[at]):
                own = {said: gists.get(said) or gists[_most_like(said, encoded)] for said in each}
                found[at] = self._revised(meanings[at], marked, own, context, heed.trust, now)
                if at < _HEARINGS_ENCODED:
                    found[at] = self._with_each_question(found[at], meanings[at], marked, now)
        return found

    def _with_each_question(
        self, revised: Meaning, meaning: Meaning, marked: Marked, now: datetime
    ) -> Meaning:
        """One vector cannot hold two questions, so each clause that asks one is read alone."""
        clauses = [" ".join(each) for each in _clauses(marked, self._joiners)]
        if not clauses[1:] or marked.marks.acts["question"] < _PLAINLY_ASKED:
            return revised
        found = {*revised.best & self._questions}
        if len(found) < 2:
            # The whole turn's subject and one clause's may be two views of one question.
            found = self._asked_by_clause(clauses[-_MOST_CLAUSES:], self._own(meaning), now)
        if len(found) < 2:
            return revised
        # "Are you open on Saturdays?" asks for no day.
        places = ((act, range(at, at + 1)) for act, at in revised.places.items())
        asked_about = {
            act
            for act, word in places
            if marked.marks.role(word, "date", "time") * marked.marks.stance(word, "ask") > _LIKELY
        }
        act_sets: dict[ActSet, float] = defaultdict(float)
        for acts, share in revised.act_sets.items():
            act_sets[acts - self._questions - asked_about | found] += share
        return replace(revised, act_sets=act_sets)

    def _asked_by_clause(
        self, clauses: Sequence[str], own: Mapping[Act, float], now: datetime
    ) -> set[Act]:
        alone = self._marker.mark(clauses, Context.of((), {}), now)
        asking = [each.words for each in alone if each.marks.acts["question"] > _PLAINLY_ASKED]
        if not asking[1:]:
            return set()
        gists = self._head.gists(self._reader.vectors([*map(" ".join, asking)]))
        chances = (self._asked(*each, own, set(), 1.0) for each in zip(asking, gists, strict=True))
        return {act for asked in chances for act, p in asked.items() if act and p > _LIKELY}

    def _stretches(self, meaning: Meaning, marked: Marked, context: Context) -> list[Words]:
        """The whole turn first. None, for a plain answer."""
        if not self._is_claimed(meaning):
            is_asked = marked.marks.acts["question"] > _PLAINLY_ASKED
            return [marked.words, *(self._about_a_dish(marked.words) if is_asked else ())]
        is_open = offered_questions(context.acts)
        asks = self._own(meaning) or self._put(marked) > _LIKELY
        clauses = side_clauses(marked, self._joiners)
        if not asks:
            # "Two of them diet" has gone into the order, though the reader saw no dish in it.
            ordered = (act.value or "" for act in meaning.best if act.slot in self._heads)
            spent = {word for name in ordered for word in self._domain.language.words(name)}
            clauses = [each for each in clauses if each[-1] not in spent]
        if marked.marks.acts["question"] > _PLAINLY_ASKED:
            clauses += (*self._about_any_service(meaning), *self._about_a_dish(marked.words))
        return [marked.words, *clauses] if clauses or asks or is_open or _task_of(meaning) else []

    def _about_any_service(self, meaning: Meaning) -> list[Words]:
        """The vector of "how much is a perm" is mostly that of perms."""
        words, services = meaning.sentence.words, {d.what for d in self._domain.diaries.values()}
        for site in meaning.sentence.sites:
            if site.is_value and (slot := site.options[0].act.slot) in services and slot:
                label = self._domain.language.words(self._domain.slots[slot].label)
                return [(*words[: site.start], *label, *words[site.end :])]
        return []

    def _about_a_dish(self, said: Words) -> Iterator[Words]:
        """The vector of "what's in a madras" is mostly that of Madras."""
        language = self._domain.language
        for head, names in self._short_names.items():
            if span := spoken_of(names, said, language)[0]:
                label = language.words(self._domain.slots[head].label)
                yield (*said[: span.start], *label, *said[span.stop :])

    def _put(self, marked: Marked) -> float:
        """That it is a question, as checking on an order is where no task looks one up."""
        said, tasks = marked.marks.acts, self._domain.tasks.values()
        only_answers = self._heads and not any(task.looks_up for task in tasks)
        return max(said["question"], said["lookup"] if only_answers else 0.0)

    def _is_claimed(self, meaning: Meaning) -> bool:
        """The line reads it as an answer, an order, a command or a task."""
        made = {act.act for act in meaning.best - self._questions}
        return bool(made - COURTESIES - _GUESSES or _task_of(meaning))

    def _own(self, meaning: Meaning) -> dict[Act, float]:
        chances: dict[Act, float] = defaultdict(float)
        for acts, share in meaning.act_sets.items():
            for act in acts & self._questions:
                chances[act] += share
        return {act: chance for act, chance in chances.items() if chance > 1 - _SURE}

    def _revised(
        self,
        meaning: Meaning,
        marked: Marked,
        gists: Mapping[Words, Gist],
        context: Context,
        trust: float,
        now: datetime,
    ) -> Meaning:
        own, put, whole = self._own(meaning), self._put(marked), gists[marked.words]
        # "And the muffin?" takes its meaning from the answer before it.
        answered = {Act("request", act.slot) for act in context.acts if act.act == "answer"}
        follows_up = own and own.keys() <= answered and has_value(marked)
        if follows_up or self._asks_several(own, marked):
            return meaning
        tells = (put < _LIKELY or _task_of(meaning)) and max(own.values(), default=0.0) < _SURE
        if tells and (described := self._described(meaning, whole, context)):
            return _changed(_with_questions(meaning, {None: 1.0}, own, trust), described)
        meaning = _without_stray_task(_without_stray_command(meaning, marked, whole), marked, whole)
        # Whoever is asked which question they meant names it. A new one is put as a question.
        named = offered_questions(context.acts) if put < _LIKELY else []
        offered = {Act("request", name) for name in named}
        claimed = self._is_claimed(meaning) or (context.requested and has_value(marked))

        def asked_in(said: Words) -> Asked:
            asked = self._asked(said, gists[said], own, offered, put)
            if offered or not claimed:
                return asked
            if said == marked.words and any(act.act in _ASKING for act in meaning.best):
                return _only_as_put(asked, own, 0.0)
            if said == marked.words or put > _PLAINLY_ASKED or asked[None] > _SURE:
                return _only_as_put(asked, own, put)
            (alone,) = self._marker.mark([" ".join(said)], context, now)
            return _only_as_put(asked, own, max(put, alone.marks.acts["question"]))

        asked = min(map(asked_in, gists), key=lambda chances: chances[None])
        revised = _with_questions(meaning, asked, own, trust)
        revised = self._without_lone_subjects(revised) if own else revised
        if revised.best & self._questions:
            return _without_guesses(revised, whole) if put > _LIKELY and not own else revised
        return revised if claimed else self._with_task(revised, marked, whole, trust)

    def _without_lone_subjects(self, meaning: Meaning) -> Meaning:
        """The dish that a question was about is not ordered, where the question is not known."""
        act_sets: dict[ActSet, float] = defaultdict(float)
        for acts, share in meaning.act_sets.items():
            about = {a for a in acts if a.act == "inform" and a.slot in self._heads and not a.item}
            act_sets[acts if acts & self._questions else acts - about] += share
        return replace(meaning, act_sets=act_sets)

    def _asks_several(self, own: Mapping[Act, float], marked: Marked) -> bool:
        """One vector cannot hold two questions, so the classifier's word stands."""
        if sum(chance > _LIKELY for chance in own.values()) < 2:
            return False
        return not self._strange(marked.words) or self._joiners[0] in marked.words

    def _asked(
        self, said: Words, gist: Gist, own: Mapping[Act, float], offered: set[Act], put: float
    ) -> Asked:
        vote = _OWN_FIT if self._strange(said) else _FAMILIAR_FIT
        fits = {
            act: fit + vote * own.get(act, 0.0) + _OFFERED_FIT * (act in offered)
            for act, fit in gist.items()
            if act.act == "request" or (act.act == INTENT and not own)
        }
        if not fits:
            return {None: 1.0}
        best, *_ = rivals = nlargest(_RIVALS, fits, key=fits.__getitem__)
        odds = self._odds(said, fits[best]) + _ASKED * put + _OWN * own.get(best, 0.0)
        asked: Asked = defaultdict(float, {None: 1.0})
        for act in rivals:
            weight = math.exp(_TEMPER * odds + _CONTRAST * (fits[act] - fits[best]))
            asked[act if act in self._questions else None] += weight
        return normalised(asked)

    def _odds(self, said: Words, fit: float) -> float:
        length = math.log(1 + len(said))
        return _BIAS + _FIT * fit + _LENGTH * length + _STRANGE * self._strange(said)

    def _strange(self, said: Words) -> float:
        return sum(word not in self._everyday for word in said) / len(said)

    def _with_task(self, meaning: Meaning, marked: Marked, gist: Gist, trust: float) -> Meaning:
        """Where none was found. To book and to cancel are close, so the reader must agree."""
        best = max(gist, key=gist.__getitem__)
        if _task_of(meaning) or best.act != INTENT or len(marked.words) < _FEWEST_WORDS:
            return meaning
        task, said = self._domain.tasks[best.value or ""], marked.marks.acts
        kinds: dict[TurnAct, str | None] = {
            "cancel": task.cancels, "change": task.changes, "lookup": task.looks_up,
        }  # fmt: skip
        if said["no"] > _LIKELY or any((said[k] > _LIKELY) != bool(kinds[k]) for k in kinds):
            return meaning
        share = trust * sigmoid(self._odds(marked.words, gist[best]) + _A_TASK)
        tasks = {name: chance * (1 - share) for name, chance in meaning.tasks.items()}
        return replace(meaning, tasks=tasks | {best.value: tasks.get(best.value, 0.0) + share})

    def _described(self, meaning: Meaning, gist: Gist, context: Context) -> Act | None:
        settled = {act.slot for act in meaning.best if act.act in ("inform", "deny")}
        settled |= context.held.keys() - {*context.requested}
        tasks = (fit - _DESCRIBED_BEHIND for act, fit in gist.items() if act.act == INTENT)
        least = max((_DESCRIBED_FIT, *tasks))
        fitting = [act for act in gist if act.act == "describe" and gist[act] >= least]
        unsettled = (act for act in fitting if act.slot not in settled)
        return max(unsettled, key=gist.__getitem__, default=None)


def side_clauses(marked: Marked, joiners: Sequence[str]) -> list[Words]:
    """The parts of a turn that give no value. Speech has no commas, so its tail is one too."""
    words, marks = marked.words, marked.marks
    spans = [range(at, at + 1) for at in range(len(words))]
    given = [s.start for s in spans if marks.role(s, "none") < _LIKELY < marks.stance(s, "wanted")]
    cuts = marked.cuts(joiners)
    if given and max(cuts - {len(words)}) <= given[-1]:
        cuts.add(given[-1] + 1)
    free = (
        words[start + (words[start] in joiners) : end]
        for start, end in pairwise(sorted(cuts))
        if not any(start <= at < end for at in given)
    )
    return [each for each in free if _FEWEST_WORDS <= len(each) < len(words)][-_MOST_CLAUSES:]


def _clauses(marked: Marked, joiners: Sequence[str]) -> list[Words]:
    parts = (marked.words[each.start : each.stop] for each in marked.clauses(joiners))
    return [each for each in parts if len(each) >= _FEWEST_WORDS]


def _task_of(meaning: Meaning) -> str | None:
    return max(meaning.tasks, key=meaning.tasks.__getitem__, default=None)


def has_value(marked: Marked) -> bool:
    places = range(len(marked.words))
    return any(marked.marks.role(range(at, at + 1), "none") < _LIKELY for at in places)


def _most_like(said: Words, others: Sequence[Words]) -> Words:
    return min(others, key=lambda other: len({*said} ^ {*other}))


def _only_as_put(asked: Asked, own: Mapping[Act, float], put: float) -> Asked:
    """Beside something else, a question needs the classifier's word or the form of one."""
    kept: Asked = {act: p * max(put, own.get(act, 0.0)) for act, p in asked.items() if act}
    return kept | {None: 1 - sum(kept.values())}


def _with_questions(
    meaning: Meaning, asked: Asked, own: Mapping[Act, float], trust: float
) -> Meaning:
    act_sets: dict[ActSet, float] = defaultdict(float)
    for acts, share in meaning.act_sets.items():
        act_sets[acts] += (1 - trust) * share
        for act, chance in asked.items():
            act_sets[acts.difference(own).union(filter(None, [act]))] += trust * share * chance
    return replace(meaning, act_sets={acts: p for acts, p in act_sets.items() if p})


def _without_stray_command(meaning: Meaning, marked: Marked, gist: Gist) -> Meaning:
    """To the classifier, "what do you charge" is much like "what do you mean"."""
    said, commands = marked.marks.acts, {Act("help"), Act("repeat")}
    fit = max((fit for act, fit in gist.items() if act.act == "request"), default=0.0)
    if said["question"] < _PLAINLY_ASKED or said["repeat"] > _LIKELY or fit < _CLOSE_FIT:
        return meaning
    act_sets: dict[ActSet, float] = defaultdict(float)
    for acts, share in meaning.act_sets.items():
        act_sets[acts - commands] += share
    return replace(meaning, act_sets=act_sets)


def _without_stray_task(meaning: Meaning, marked: Marked, gist: Gist) -> Meaning:
    """To the classifier, "is there anywhere to park" is much like "is there anywhere to eat"."""
    said, fit = marked.marks.acts, gist.get(Act(INTENT, value=_task_of(meaning)), _UNRELATED_FIT)
    wishes = max(said["book"], said["cancel"], said["change"], said["lookup"]) > _LIKELY
    if said["question"] < _PLAINLY_ASKED or wishes or meaning.best or fit >= _UNRELATED_FIT:
        return meaning
    return replace(meaning, tasks={None: 1.0})


def _without_guesses(meaning: Meaning, gist: Gist) -> Meaning:
    """The classifier did not know the question, so what it made of those words goes."""
    gives = any(act.act == "inform" for act in meaning.best)
    keeps_task = gives or max(gist, key=gist.__getitem__).act == INTENT
    return replace(_changed(meaning), tasks=meaning.tasks if keeps_task else {None: 1.0})


def _changed(meaning: Meaning, *added: Act) -> Meaning:
    """With these acts, in place of a guess at a value that the line lacks."""
    act_sets: dict[ActSet, float] = defaultdict(float)
    for acts, share in meaning.act_sets.items():
        act_sets[frozenset(act for act in acts if act.act != "unlisted").union(added)] += share
    return replace(meaning, act_sets=act_sets)
