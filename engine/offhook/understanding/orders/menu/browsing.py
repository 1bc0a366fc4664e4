"""Finds the questions that need none of the domain's: of the menu, the order and the area."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from offhook.acts import Act, has
from offhook.domain.item_phrases import item_phrases, item_specs
from offhook.domain.menus.short_names import called, short_names, spoken_of
from offhook.domain.model import ON_THE_MENU, SO_FAR, Domain
from offhook.domain.templates import placeholders
from offhook.understanding.consistency import ActSet
from offhook.understanding.context import Context
from offhook.understanding.meaning import Meaning

_KIND = r"(?P<kind>\S+(?: \S+){0,2}?)"
# What the same words may have been taken for.
_OUTDATED = (
    "request",
    "confirm",
    "unlisted",
    "reqalts",
    "reqmore",
    "help",
    "repeat",
    "note",
    "wish",
)


def _compiled(patterns: Sequence[str]) -> list[re.Pattern[str]]:
    return [re.compile(rf"\b{each.replace('{kind}', _KIND)}") for each in patterns]


class Browsing:
    """Only on a menu with categories. Elsewhere, the domain's own questions say what there is."""

    def __init__(self, domain: Domain) -> None:
        self._head, self._language = item_specs(domain)[-1].slots[0], domain.language
        self._categories = domain.menus[self._head].category_names
        self._names, phrases = short_names(domain, self._head), item_phrases(domain.language)
        sizes = (domain.types[slot] for slot in item_specs(domain)[-1].slots[1:])
        self._options = {word for kind in sizes for word in kind.vocabulary()}
        self._asking, self._stocking = _compiled(phrases.browsing), _compiled(phrases.stocking)
        self._so_far = re.compile(rf"\b(?:{'|'.join(phrases.so_far) or '(?!)'})\b")
        self._diets = re.compile(rf"\b(?:{'|'.join(phrases.diets) or '(?!)'})\b")
        self._going_on = re.compile(rf"\b(?:{'|'.join(phrases.going_on) or '(?!)'})")
        self._delivering = re.compile(rf"\b(?:{'|'.join(phrases.delivering) or '(?!)'})")
        answers = {name: each.answer or "" for name, each in domain.spec.requestable.items()}
        self._area = next((n for n in answers if "delivery_area" in placeholders(answers[n])), None)
        entries = (e for task in domain.tasks.values() if task.delivery for e in task.delivery.area)
        letters = {found[0].lower() for e in entries if (found := re.match("[A-Za-z]+", e))}
        self._district = re.compile(rf"\b(?:{'|'.join(sorted(letters)) or '(?!)'})\d\d?\b")

    def revised(self, meaning: Meaning, context: Context) -> Meaning:
        text = " ".join(meaning.sentence.words)
        if self._so_far.search(text) and context.prompt != "read_back":
            return _also_asking(meaning, SO_FAR)
        if self._area and self._district.search(text) and not _does_something(meaning, context):
            asked = frozenset([Act("request", self._area)])
            return replace(meaning, act_sets={asked: 1.0}, tasks={None: 1.0})
        if self._area and self._delivering.search(text):
            return _also_asking(meaning, self._area)
        stocked = self._stocked(text)
        kind = self._asked(text, context) or stocked
        if not kind or self._diets.search(text.replace(kind, "")):
            return self._with_subject(meaning)
        dishes = called(self._names, self._language.words(kind))
        told = Act("request", ON_THE_MENU, kind) if dishes else Act("unlisted", self._head, kind)
        act_sets: dict[ActSet, float] = defaultdict(float)
        for acts, share in meaning.act_sets.items():
            ordered = {a.item for a in acts if a.act == "unclear" and (a.value or "") in kind}
            if kind == stocked:
                # To ask whether there is one orders none: the caller goes on to do that.
                last = max((a.item or 0 for a in acts), default=0)
                ordered |= {
                    a.item
                    for a in acts
                    if a.item == last and a.value in (dishes or self._named_in(kind))
                }
            kept = (
                a for a in acts if a.act not in _OUTDATED and (not a.item or a.item not in ordered)
            )
            kept = (a for a in kept if a.item or a.value not in dishes)
            act_sets[frozenset((*kept, told))] += share
        return replace(meaning, act_sets=act_sets, tasks={None: 1.0})

    def _with_subject(self, meaning: Meaning) -> Meaning:
        """A question that was found by its gist may be about "the korma"."""
        _, dishes = spoken_of(self._names, meaning.sentence.words, self._language)
        if not (dishes and self._categories):
            return meaning
        subject = [Act("inform", self._head, dish) for dish in dishes]
        act_sets: dict[ActSet, float] = defaultdict(float)
        for acts, share in meaning.act_sets.items():
            lacks_one = has(tuple(acts), "request") and all(a.slot != self._head for a in acts)
            act_sets[acts.union(subject) if lacks_one else acts] += share
        return replace(meaning, act_sets=act_sets)

    def _stocked(self, text: str) -> str | None:
        """The dish of "do you do a lamb vindaloo?", which has a word of some dish's name."""
        for found in (each for pattern in self._stocking for each in pattern.finditer(text)):
            size, _, rest = found["kind"].partition(" ")
            if size in self._options and self._categories and called(self._names, (*rest.split(),)):
                return rest
            said = self._language.words(found["kind"])
            is_kind_of = bool(said[1:]) and any(map(self._is_of_dishes, said))
            # "A chicken tikka kebab", but not "korma or bhuna" and "a large lamb korma".
            is_kind_of &= not said[2:] or all((word,) in self._names for word in said[1:])
            is_kind_of &= not (self._diets.search(found["kind"]) or said[0] in self._options)
            if self._categories and (called(self._names, said) or is_kind_of):
                return found["kind"]
        return None

    def _named_in(self, kind: str) -> set[str]:
        """The dishes, and their short names, that a part of it may have been taken for."""
        said = self._language.words(kind)
        return {*said, kind, *(name for word in said for name in self._names.get((word,), ()))}

    def _is_of_dishes(self, word: str) -> bool:
        return (word,) in self._names and (word,) not in self._categories

    def _asked(self, text: str, context: Context) -> str | None:
        """The words for the part of the menu."""
        for found in (each for pattern in self._asking for each in pattern.finditer(text)):
            said = self._language.words(found["kind"])
            is_plain = bool(self._categories) and len(called(self._names, said)) > 1
            if is_plain or said in self._categories:
                return found["kind"]
        parts = (("answer", ON_THE_MENU), ("request", self._head))
        latest = [act.value for act in context.acts if (act.act, act.slot) in parts and act.value]
        return latest[0] if latest and self._going_on.search(text) else None


def _also_asking(meaning: Meaning, question: str) -> Meaning:
    asked = frozenset([Act("request", question)])
    beside: dict[ActSet, float] = defaultdict(float)
    for acts, share in meaning.act_sets.items():
        beside[asked.union(a for a in acts if a.act not in _OUTDATED)] += share
    return replace(meaning, act_sets=beside, tasks={None: 1.0})


def _does_something(meaning: Meaning, context: Context) -> bool:
    """Otherwise, a postcode's district is named to ask whether it is delivered to."""
    best = meaning.best
    is_answer = context.prompt in ("request", "confirm", "read_back") and bool(context.held)
    return is_answer or has(tuple(best), "inform", "request", "unclear")
