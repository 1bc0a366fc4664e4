"""Writes each context's likely sentences, for the recognisers' first pass.

Sentences are patterns, filled with the domain's own values in place of the caller's.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, cycle

from offhook.acts import Act, has
from offhook.domain.model import Domain, Slot
from offhook.domain.values.listed import Listed
from offhook.languages.language import Language
from offhook.learning.rescoring.cover import greedy_cover, one_word_values, value_phrases
from offhook.learning.rescoring.text import TrainingSentence, value_counts
from offhook.rescoring.classes import class_of, is_class
from offhook.rescoring.contexts import context_of, kind_of
from offhook.rescoring.phrasebook import Phrasebook

# Words as they are spelled, and classes.
Pattern = tuple[str, ...]

_OWN_PHRASES = 120
_COMMON_PATTERNS = 700
_MOST_SHARED = 1800
_LONGEST_PATTERN = 25
# A context leans on its kind as if that were this many of its own sentences.
_KIND_SENTENCES = 5
_FEWEST_SENTENCES = 40
# What a caller really said counts for this many written examples.
_REAL_WEIGHT = 10
# An example that asks for a task counts for more, since it holds the domain's own words.
_TASK_WEIGHT = 3
_VALUES_BETWEEN_SENTENCES = 4
_OPENINGS = 3
_BEFORE_ONE_WORD = 10
# After these, a caller may as well say a whole request again.
_OPEN_QUESTIONS = ("which_slot", "reqmore")
_REQUESTS, _BEFORE_EACH_REQUEST = 3, 3


def write_phrasebook(
    domain: Domain, invented: Sequence[TrainingSentence], real: Sequence[TrainingSentence]
) -> Phrasebook:
    sentences = [*invented, *real]
    said = value_counts(real)
    by_slot = {
        name: value_phrases(slot.type, said.get(class_of(slot.type.name), {}))
        for name, slot in domain.slots.items()
    }
    fillers = {class_of(domain.slots[name].type.name): found for name, found in by_slot.items()}
    patterns: dict[str, Counter[Pattern]] = defaultdict(Counter)
    answers: dict[Pattern, bool] = {}
    denials: set[Pattern] = set()
    spelled: dict[str, None] = {}
    for number, sentence in enumerate(sentences):
        pattern = _pattern(sentence, domain.language)
        spelled.update(dict.fromkeys(word for word in pattern if not is_class(word)))
        if 0 < len(pattern) <= _LONGEST_PATTERN and _is_plain(sentence):
            is_answer = has(sentence.acts, "affirm", "negate")
            example_weight = _TASK_WEIGHT if sentence.names_task and not is_answer else 1
            for name in dict.fromkeys(("", kind_of(sentence.context), sentence.context)):
                patterns[name][pattern] += (
                    example_weight if number < len(invented) else _REAL_WEIGHT
                )
            if is_answer:
                answers[pattern] = has(sentence.acts, "affirm")
            if has(sentence.acts, "deny"):
                denials.add(pattern)
    asked = {context_of((Act("request", name),)): slot for name, slot in domain.slots.items()}

    anywhere = _usage(patterns[""])
    own = {}
    opening = patterns.get("hello", patterns[""])
    requests = [p for p in _most_telling(opening, opening, anywhere) if any(map(is_class, p))]
    for name, counts in patterns.items():
        if ":" in name and name not in asked and counts.total() < _FEWEST_SENTENCES:
            continue
        ranked = _most_telling(counts, patterns[kind_of(name)], anywhere)
        values = {symbol: cycle(found) for symbol, found in fillers.items()}
        if slot := asked.get(name):
            symbol = class_of(slot.type.name)
            values[symbol] = cycle(by_slot[slot.name])
            between = _VALUES_BETWEEN_SENTENCES if isinstance(slot.type, Listed) else 1
            if slot.type.dictated:
                # A caller who is asked for a code or a name gives it, and rules none out.
                ranked = [pattern for pattern in ranked if pattern not in denials]
            ranked = list(dict.fromkeys((*_authors_patterns(slot), *ranked)))
            ranked = _among_values(ranked, symbol, between, len(by_slot[slot.name]))
        elif "confirm" in kind_of(name).split():
            ranked = _yes_and_no_evenly(ranked, patterns[kind_of(name)], answers)
        elif kind_of(name) in _OPEN_QUESTIONS:
            ranked = _among_requests(ranked, requests)
        filled = [_filled(pattern, values) for pattern in ranked[:_OWN_PHRASES]]
        if slot and not isinstance(slot.type, Listed):
            filled[_BEFORE_ONE_WORD:_BEFORE_ONE_WORD] = one_word_values(slot.type)
        own[name] = list(dict.fromkeys(filled))

    values = {symbol: cycle(found) for symbol, found in fillers.items()}
    common = [_filled(p, values) for p, _ in patterns[""].most_common(_COMMON_PATTERNS)]
    vocabularies = (sorted(slot.type.vocabulary()) for slot in domain.slots.values())
    single = chain(spelled, (_spelled(word, domain.language) for word in chain(*vocabularies)))
    return Phrasebook(own, _shared(common, chain(*by_slot.values()), single))


def _is_plain(sentence: TrainingSentence) -> bool:
    """It takes back none of its own values, as "Denver, sorry, Boston" does."""
    values = sum(act.value is not None and act.act != "deny" for act in sentence.acts)
    return not sentence.acts or sum(map(is_class, sentence.symbols)) <= max(values, 1)


def _most_telling(
    own: Counter[Pattern], kind: Counter[Pattern], anywhere: Mapping[str, float]
) -> list[Pattern]:
    """First those that give, for their length, most of what is said here and not yet shown."""
    scale = _KIND_SENTENCES / kind.total()
    shares = {pattern: own[pattern] + scale * count for pattern, count in kind.items()}
    likely = sorted(shares, key=lambda pattern: -shares[pattern])[: 2 * _OWN_PHRASES]
    here = _usage({pattern: shares[pattern] for pattern in (*own, *likely)})
    # A word tells most if it is common here and rare elsewhere, as "from" is for an origin.
    worth = {word: share / math.sqrt(anywhere[word]) for word, share in here.items()}

    def gain(pattern: Pattern, shown: Counter[str]) -> float:
        # A class is never quite used up, since it is filled with another value each time.
        news = sum(
            worth[word] / (1 + shown[word])
            for word in dict.fromkeys(pattern)
            if is_class(word) or not shown[word]
        )
        return news * math.sqrt(shares[pattern] / len(pattern))

    return greedy_cover({pattern: pattern for pattern in likely}, gain)


def _usage(patterns: Mapping[Pattern, float]) -> dict[str, float]:
    """The share of sentences that hold each word."""
    total = sum(patterns.values())
    shares: dict[str, float] = defaultdict(float)
    for pattern, weight in patterns.items():
        for word in dict.fromkeys(pattern):
            shares[word] += weight / total
    return shares


def _authors_patterns(slot: Slot) -> Iterator[Pattern]:
    """The slot's own examples that hold only its value and plain words."""
    blank = f"{{{slot.name}}}"
    for parts in map(str.split, slot.spec.examples):
        if all(part == blank or re.fullmatch(r"[\w']+", part) for part in parts):
            yield tuple(class_of(slot.type.name) if part == blank else part for part in parts)


def _among_values(ranked: list[Pattern], symbol: str, between: int, values: int) -> list[Pattern]:
    """Answers to the question first, with bare values between them until all have been shown."""
    mixed: list[Pattern] = []
    for pattern in sorted(ranked, key=lambda pattern: list(filter(is_class, pattern)) != [symbol]):
        values -= symbol in pattern
        mixed += [pattern, *[(symbol,)] * min(between, values)]
        values -= between
    return mixed + [(symbol,)] * values


def _among_requests(ranked: list[Pattern], requests: Sequence[Pattern]) -> list[Pattern]:
    mixed = ranked.copy()
    for number, request in enumerate(requests[:_REQUESTS], 1):
        mixed.insert(number * (_BEFORE_EACH_REQUEST + 1) - 1, request)
    return mixed


def _yes_and_no_evenly(
    ranked: list[Pattern], counts: Counter[Pattern], answers: Mapping[Pattern, bool]
) -> list[Pattern]:
    sides = []
    for yes in (True, False):
        side = {pattern: n for pattern, n in counts.items() if answers.get(pattern) is yes}
        later = (pattern for pattern in ranked if pattern in side)
        sides.append(dict.fromkeys((*_usual_openings(side), *later)))
    return list(dict.fromkeys(chain(*zip(*sides, strict=False), ranked)))


def _usual_openings(counts: Mapping[Pattern, int]) -> list[Pattern]:
    """The whole answers that most others start with: "yes", "yeah", "that's right"."""
    starts: Counter[Pattern] = Counter()
    for pattern, count in counts.items():
        starts.update({pattern[:length]: count for length in (1, 2)})
    return [start for start, _ in starts.most_common() if start in counts][:_OPENINGS]


def _filled(pattern: Pattern, values: Mapping[str, Iterator[str]]) -> str:
    return " ".join(next(values[word]) if is_class(word) else word for word in pattern)


def _shared(common: Sequence[str], values: Iterable[str], single: Iterable[str]) -> list[str]:
    """Common sentences, every value, and every word that those lack."""
    rest = list(dict.fromkeys(values))
    held = {word for phrase in (*common, *rest) for word in phrase.lower().split()}
    rest += [word for word in dict.fromkeys(map(str.lower, single)) if word not in held]
    # A very long list goes several to a phrase.
    step = math.ceil(len(rest) / (_MOST_SHARED - len(common)))
    packed = (", ".join(rest[start : start + step]) for start in range(0, len(rest), step))
    return list(dict.fromkeys((*common, *packed)))


def _pattern(sentence: TrainingSentence, language: Language) -> Pattern:
    """The text's own apostrophes tell "we're" from "were"."""
    marked = re.findall(r"\w+(?:['\u2019]\w+)+", sentence.text)
    own = {" ".join(language.words(spelling)): spelling for spelling in marked}
    return tuple(
        s if is_class(s) else own.get(s) or _spelled(s, language) for s in sentence.symbols
    )


@lru_cache(maxsize=4096)
def _spelled(word: str, language: Language) -> str:
    return " ".join(language.spoken(word))
