"""Says a marked turn anew: with other values, longer lists, and as a recogniser might write it."""

import calendar
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from random import Random

from offhook.languages import language_for
from offhook.learning.reader.sentences import MarkedTurn, Stretch
from offhook.understanding.reader.labels import Hint
from offhook.understanding.reader.tokens import HeardWord, punctuation_of

_ENGLISH = language_for("en")
_SWAPPED, _INVENTED, _JOINED, _LENGTHENED = 0.5, 0.4, 0.15, 0.2
_UNPUNCTUATED, _MISHEARD_TURNS, _MISHEARD_WORDS = 0.5, 0.25, 0.07
# A domain's lists miss some values, and find others that are none.
_HINTED, _FALSELY_HINTED = 0.75, 0.03
_HINTS = {"item": Hint.LISTED, "from": Hint.LISTED, "to": Hint.LISTED, "option": Hint.OPTION}
_POOLS = {"from": "to", "date": "date", "time": "time", "item": "item", "option": "option"}
_POOLS |= {"to": "to", "address": "address", "born": "born", "code": "code", "count": "count"}
_PLAIN_NUMBER = re.compile(r"\d+|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve")
_FIGURE = re.compile(rf"\d|\b(one|half|quarter|{_PLAIN_NUMBER.pattern})\b")
_CHUNK = re.compile(r"\S+")
_FILLERS = ("uh", "um", "er", "like", "you know", "the", "and")
_SYLLABLES = tuple(
    map("".join, product("bdfghjklmnprstvwz", ("a", "e", "i", "o", "u", "ar", "en", "ol")))
)


@dataclass(frozen=True, slots=True)
class Sample:
    prompt: str
    acts: frozenset[str]
    said: tuple[HeardWord, ...]
    # For each word: its role, its stance and its item.
    labels: tuple[tuple[str, str, int], ...]


class Varier:
    def __init__(
        self, turns: Sequence[MarkedTurn], names: Sequence[Sequence[str]], seed: int
    ) -> None:
        self._random, (self._given, self._family) = Random(seed), names
        self._pools: dict[tuple[str, bool], list[str]] = defaultdict(list)
        self._common = [
            w
            for t in turns
            for s in t.stretches
            if s.role == "none"
            for w in _ENGLISH.words(s.text)
        ]
        self._orders = [turn for turn in turns if _is_first_order(turn)]
        self._openings = [
            t for t in turns if t.prompt == "open" and not any(s.item for s in t.stretches)
        ]
        for stretch in (stretch for turn in turns for stretch in turn.stretches):
            if stretch.role in _POOLS:
                self._pools[_pool_of(stretch)].append(stretch.text)

    def vary(self, turn: MarkedTurn) -> Sample:
        random = self._random
        if random.random() < _JOINED:
            turn = self._joined(turn)
        stretches = [
            new
            for at, old in enumerate(turn.stretches)
            for new in self._revalued(old, _follows_its_item(turn, at))
        ]
        said, labels = [], []
        punctuated, sloppy = random.random() > _UNPUNCTUATED, random.random() < _MISHEARD_TURNS
        for word, label in self._words(stretches):
            word = word if punctuated else word._replace(then="")
            for each in self._misheard(word) if sloppy and label[0] == "none" else (word,):
                said.append(each)
                labels.append(label)
        return Sample(turn.prompt, turn.acts, tuple(said), tuple(labels))

    def plain(self, turn: MarkedTurn) -> Sample:
        """As it was written."""
        said, labels = zip(*self._words(turn.stretches), strict=True)
        return Sample(turn.prompt, turn.acts, said, labels)

    def _words(self, stretches: Sequence[Stretch]) -> list[tuple[HeardWord, tuple[str, str, int]]]:
        found: list[tuple[HeardWord, tuple[str, str, int]]] = []
        for stretch in stretches:
            hinted = _HINTS.get(stretch.role) if self._random.random() < _HINTED else None
            for chunk in _CHUNK.findall(stretch.text):
                for spelling in _ENGLISH.words(chunk):
                    false = stretch.role not in _HINTS and self._random.random() < _FALSELY_HINTED
                    hint = self._random.choice((Hint.LISTED, Hint.OPTION)) if false else hinted
                    label = stretch.role, stretch.stance, stretch.item
                    found.append((HeardWord(spelling, hint=hint or Hint.NONE), label))
                if found and (mark := punctuation_of(chunk)):
                    found[-1] = found[-1][0]._replace(then=mark), found[-1][1]
        return found or [(HeardWord("um"), ("none", "wanted", 0))]

    def _joined(self, turn: MarkedTurn) -> MarkedTurn:
        """Two things said in one breath: a longer order, or a request with more beside it."""
        if _is_first_order(turn):
            other = self._random.choice(self._orders)
            last = max(stretch.item for stretch in turn.stretches)
            more = [replace(s, item=s.item + last) if s.item else s for s in other.stretches]
            link = self._random.choice(
                (" and ", " and ", " and also ", " plus ", " and then ", ", ")
            )
        elif turn.prompt == "open":
            other = self._random.choice(self._openings)
            more, link = (
                list(other.stretches),
                self._random.choice((". ", " and ", ", also ", ", oh and ")),
            )
        else:
            return turn
        return replace(
            turn, acts=turn.acts | other.acts, stretches=(*turn.stretches, Stretch(link), *more)
        )

    def _revalued(self, stretch: Stretch, in_list: bool) -> Iterator[Stretch]:
        random = self._random
        swapped = random.random() < _SWAPPED
        if stretch.role == "name" and swapped:
            yield replace(stretch, text=self._name(len(stretch.text.split())))
        elif stretch.role in _POOLS and swapped:
            invented = self._invented(stretch) if random.random() < _INVENTED else None
            yield replace(stretch, text=invented or random.choice(self._pools[_pool_of(stretch)]))
        else:
            yield stretch
        if in_list and stretch.stance in ("wanted", "no") and random.random() < _LENGTHENED:
            for left in reversed(range(random.randint(1, 3))):
                last = " and " if stretch.stance == "wanted" else random.choice((" or ", " and "))
                yield Stretch(random.choice((", ", last)) if left else last, item=stretch.item)
                yield replace(stretch, text=random.choice(self._pools["option", False]))

    def _invented(self, stretch: Stretch) -> str | None:
        """Spellings that a writer seldom types, and names that nobody has heard."""
        random, (pool, is_figure) = self._random, _pool_of(stretch)
        day, month = random.randint(1, 28), calendar.month_name[random.randint(1, 12)]
        weekday, year = random.choice(calendar.day_name), random.randint(2015, 2040)
        hour, minute = random.randint(1, 12), random.choice(("00", "15", "30", "45", "20", "50"))
        half = random.choice(("am", "pm", " AM", " p.m.", ""))
        ways = {
            ("date", True): [
                f"{weekday} {day} {month} {year}", f"{month} {day}", f"{day}th of {month}",
                f"in {day} days", f"{day} {month} {year}", f"{weekday} the {day}th",
                f"{day}/{hour}/{year}",
            ],
            ("date", False): [weekday, f"next {weekday}", f"this {weekday}", "today", "tomorrow"],
            ("time", True): [
                f"{hour}:{minute}{half}", f"{hour:02}:{minute}{half}", f"{hour}{half}",
                f"{hour + 11}:{minute}", f"{hour} o'clock", f"quarter past {hour}",
            ],
            ("count", True): [str(random.randint(2, 20))],
        }.get((pool, is_figure))  # fmt: skip
        if pool in ("item", "option", "to") and random.random() < 0.25:
            return self._strange_word()
        return random.choice(ways) if ways else None

    def _name(self, parts: int) -> str:
        random = self._random
        given, family = (
            self._strange_word() if random.random() < 0.3 else random.choice(names)
            for names in (self._given, self._family)
        )
        return (
            f"{given} {family}"
            if parts > 1 or random.random() < 0.3
            else random.choice((given, family))
        )

    def _strange_word(self) -> str:
        return "".join(self._random.choices(_SYLLABLES, k=self._random.randint(2, 3)))

    def _misheard(self, word: HeardWord) -> tuple[HeardWord, ...]:
        """Nothing that turns the meaning round is lost, or the label would be wrong."""
        random = self._random
        if random.random() > _MISHEARD_WORDS:
            return (word,)
        added = tuple(map(HeardWord, random.choice(_FILLERS).split()))
        if len(word.spelling) > 3 or re.match("n|ye|but|if|off|out|ok", word.spelling):
            return random.choice(((*added, word), (word, word)))
        return random.choice(((), added, (*added, word)))


def _pool_of(stretch: Stretch) -> tuple[str, bool]:
    """A figure stands in only for a figure: "at nine" is no place for "the morning"."""
    pool, text = _POOLS[stretch.role], stretch.text.lower()
    if pool == "count":
        return pool, _PLAIN_NUMBER.fullmatch(text) is not None
    return pool, pool in ("date", "time") and _FIGURE.search(text) is not None


def _follows_its_item(turn: MarkedTurn, at: int) -> bool:
    """It is an option of the kind that comes in lists: "with olives", and not "a large"."""
    own = turn.stretches[at]
    named = any((each.role, each.item) == ("item", own.item) for each in turn.stretches[:at])
    return own.role == "option" and own.item > 0 and named


def _is_first_order(turn: MarkedTurn) -> bool:
    adds = all(each.stance not in ("ref", "off", "was") for each in turn.stretches)
    return adds and turn.acts <= {"book"} and any(each.item for each in turn.stretches)
