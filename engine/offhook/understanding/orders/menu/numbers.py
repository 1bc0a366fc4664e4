"""Puts a dish's name in the place of its number, so that all else reads it as that dish."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import pairwise

from offhook.acts import Act
from offhook.domain.item_phrases import item_phrases, item_specs
from offhook.domain.lexicon import Mention
from offhook.domain.menus.short_names import numbered
from offhook.domain.model import Domain
from offhook.domain.values.listed import Listed
from offhook.domain.verbatim.written import Passage
from offhook.languages.grammar import SURE
from offhook.languages.language import Language
from offhook.languages.value_type import Words
from offhook.understanding.context import Context
from offhook.understanding.meaning import Meaning
from offhook.understanding.spotting.screening import MOST_WORDS

# Any of these is a number, so that one which the menu lacks can be said to be so.
_ALL_NUMBERS = tuple(map(str, range(1, 300)))
# "The three" is more often a count than a dish.
_FEW = 3
_USUAL_COUNT = 8
_MOST_IN_A_COUNT = 20
_ENDS = (
    "", "and", "but", "with", "without", "to", "please", "courtesy", "filler", "twice", "times",
    "instead", "instead_of", "more", "too", "off", "a", "finished", "each", "option", "count",
    "then",
)  # fmt: skip
_OPENS = ("", "and", "then", "but", "filler", "wanting", "opener", "more", "only")
# Times of day are mostly so many minutes apart.
_MINUTES = 5
_HUNDREDS = len("100")
_REFUSING = ("without", "instead_of")
# The words between the two numbers of "not 17, sorry, I meant 18".
_MOST_IN_A_SWAP = 4
_COUNTING = ("a", "count", "of_them", "of_the", "more")
_BEFORE_THE = (
    "make",
    "change",
    "off",
    "take",
    "remove",
    "cancel",
    "forgoing",
    "instead_of",
    "inverting",
    "asking",
)
_PUTTING_RIGHT = ("correction", "no", "actually")
_MOST_BETWEEN = 2
_DICTATED = ("address", "phone", "postcode", "digits")


@dataclass(frozen=True, slots=True)
class _Figure:
    start: int
    end: int
    number: str
    is_plural: bool

    @property
    def size(self) -> int:
        """One with a letter counts nothing, like one that is very large."""
        return int(self.number) if self.number.isdecimal() else len(_ALL_NUMBERS)


@dataclass(frozen=True, slots=True)
class Named:
    text: str
    # The numbers that it asked for, and that no dish has.
    unlisted: tuple[Act, ...] = ()
    has_dishes: bool = False

    def told_in(self, meaning: Meaning) -> Meaning:
        act_sets = {acts.union(self.unlisted): p for acts, p in meaning.act_sets.items()}
        return replace(meaning, act_sets=act_sets) if self.unlisted else meaning


class DishNumbers:
    def __init__(self, domain: Domain) -> None:
        language, phrases = domain.language, item_phrases(domain.language)
        self._domain, self._spec = domain, item_specs(domain)[-1]
        self._head, quantity = self._spec.slots[0], self._spec.quantity
        self._dishes = domain.menus[self._head].numbers
        self._cues, self._words = phrases.kinds(language), phrases.numbers
        swapping = (" ".join(words) for words, cue in self._cues.items() if cue == "instead_of")
        self._instead_of = next(swapping, "")
        self._correction = next(
            (" ".join(w) for w, c in self._cues.items() if c == "correction"), ""
        )
        self._paying = re.compile(rf"\b(?:{'|'.join(self._words.paying) or '(?!)'})\b")
        numbers = (*_ALL_NUMBERS, *self._dishes) if self._dishes else ()
        self._ways = {way: (n, many) for n in numbers for way, many in _ways(n, language)}
        self._longest = max(map(len, self._ways), default=0)
        self._most = (quantity and domain.slots[quantity].spec.max) or _MOST_IN_A_COUNT

    def named(self, text: str, context: Context, now: datetime, follows_numbers: bool) -> Named:
        """`follows_numbers`: the turn before named a dish by its number."""
        passage = Passage(text, self._domain.language) if self._dishes else None
        figures = [*self._figures(passage)] if passage and len(passage.words) <= MOST_WORDS else []
        if not (passage and figures):
            return Named(text)
        found = self._domain.lexicon.mentions(passage.words, now)
        sure = [m for m in found if m.weight >= SURE and not m.sounds_like]
        around = _Around(passage, self._cues, self._kinds_of_values(sure))
        figures = [f for f in figures if not any(self._holds(mention, f) for mention in sure)]
        unlisted = []
        replaced = {old.end for old, _ in self._swaps(figures, around, context)}
        meant = self._corrected(figures, around, context, follows_numbers)
        dishes = [*self._of_dishes(figures, around, context)] if meant is None else meant
        # From the end, so that the places of those before stay as they are.
        for figure in reversed(dishes):
            start, name = figure.start, self._name(figure, around, sure)
            if figure.number not in self._dishes:
                number = f"{self._words.one[0]} {figure.number}"
                unlisted.append(Act("unlisted", self._head, number))
                start = around.start_of(
                    start, "a", "the", "count", "of_them", "of_the", "option", "and"
                )
            elif figure.end in replaced and name and around.before(start, "the") == "without":
                # A bare "not" takes off only what the line has just named.
                start = around.start_of(start, "the", "without")
                name = f"{self._instead_of} {self._words.article} {name}"
            elif meant and "correction" not in around.kinds_in(range(start)):
                name = f"{self._correction} {name}"
            first, last = passage.written[start], passage.written[figure.end - 1]
            text = text[: first.start] + name + text[last.end - bool(last.then) :]
        return Named(text, tuple(unlisted), bool(dishes))

    def _corrected(
        self, figures: Sequence[_Figure], around: "_Around", context: Context, of_numbers: bool
    ) -> list[_Figure] | None:
        """The dish, if any, of a turn that only puts a figure right. None for any other turn.

        "I meant 18" corrects the kind of number that the caller last gave.
        """
        if (
            len(figures) != 1
            or context.prompt != "reqmore"
            or figures[0].number not in self._dishes
        ):
            return None
        figure, words = figures[0], around.passage.words
        lead = around.kinds_in(range(figure.start))
        is_whole = {*around.kinds_in(range(figure.end, len(words)))} <= {"please", "courtesy"}
        # "Sorry" is a filler, as is the "um" before the next dish of a list.
        regrets = self._domain.language.assent.wary.intersection(words[: figure.start])
        corrects = regrets or {*lead} & {*_PUTTING_RIGHT}
        if not (is_whole and corrects and {*lead} <= {*_PUTTING_RIGHT, "filler"}):
            return None
        is_counted = not self._only_ones(context)
        if not of_numbers:
            return [] if is_counted else None
        return [figure] if figure.size > (self._most if is_counted else _FEW) else []

    def _name(self, figure: _Figure, around: "_Around", sure: Sequence[Mention]) -> str:
        """Nothing where the dish is named as well: "number 12, the chicken korma"."""
        dishes, words = self._dishes.get(figure.number, ()), self._domain.language.words
        same = (m for m in sure if m.value in dishes and self._head in m.slots)
        if not dishes or any(around.are_one(figure, mention) for mention in same):
            return ""
        name = " ".join(words(numbered(figure.number) if dishes[1:] else dishes[0]))
        # "Take off number 9" and "how much is number 9" are about that very dish.
        is_meant = around.before(figure.start) in _BEFORE_THE and not self._has_the(figure, around)
        return f"{self._words.article} {name}" if is_meant else name

    def _of_dishes(
        self, figures: Sequence[_Figure], around: "_Around", context: Context
    ) -> Iterator[_Figure]:
        """Each from its word "number", where it has one."""
        is_busy = any(slot not in self._spec.all_slots for slot in context.requested)
        kinds = (self._domain.types.get(slot) for slot, _ in context.proposed)
        has_address = any(kind and kind.name == "address" for kind in kinds)
        # The end of the last dish's number, and whether more were announced: "numbers 4 and 9".
        reached, in_a_list = None, False
        swapped = {f for pair in self._swaps(figures, around, context) for f in pair if not is_busy}
        for figure in figures:
            lead = self._lead(figure, around)
            start = figure.start - bool(lead)
            before = around.before(start, "option", "portion")
            if lead:
                # "No, it's number 40", of an address that was read back.
                is_house = has_address and before in ("", "opener", "correction", "without", "no")
                is_dish = before in _COUNTING or not (is_busy or is_house)
                in_a_list = lead in self._words.several
            elif figure in swapped or figure.number not in self._dishes:
                is_dish = figure in swapped
            elif before in _BEFORE_THE and self._has_the(figure, around):
                is_dish = figure.size > _FEW and around.after(figure.end) in _ENDS
            elif not is_busy and self._follows_its_count(figure, around):
                is_dish = True
            elif before in (*_COUNTING, "the", "times"):
                is_money = before == "a" and around.passage.has(self._paying)
                is_dish = not is_money and self._is_counted(figure, around)
            elif before == "correction":
                # "Not the ten, I meant eleven" is no count of what was ordered singly.
                is_single = context.prompt == "reqmore" and self._only_ones(context)
                is_dish = is_single and figure.size > _USUAL_COUNT and not around.after(figure.end)
            else:
                goes_on = reached is not None and around.joins(reached, start)
                is_dish = around.after(figure.end) in _ENDS and (
                    (goes_on and (in_a_list or figure.size > self._most))
                    or self._stands_alone(figure, around, context)
                    or self._opens_a_list(figure, figures, around, context)
                )
            if is_dish:
                reached = figure.end
                yield replace(figure, start=start)

    def _swaps(
        self, figures: Sequence[_Figure], around: "_Around", context: Context
    ) -> Iterator[tuple[_Figure, _Figure]]:
        """The old dish and the new of "18, not 17", where the line has named no count of 17."""
        for pair in pairwise(figures):
            starts = {f: f.start - bool(self._lead(f, around)) for f in pair}
            refused = [f for f in pair if around.before(starts[f], "the") in _REFUSING]
            ends = all(around.after(f.end) in _ENDS for f in pair)
            if len(refused) != 1 or not ends or pair[1].start - pair[0].end > _MOST_IN_A_SWAP:
                continue
            old, new = pair if refused[0] == pair[0] else pair[::-1]
            dishes = self._dishes.get(old.number, ())
            is_named = any((self._head, dish) in context.proposed for dish in dishes)
            is_count = (self._spec.quantity, old.number) in context.proposed
            is_large = old.size > self._most and context.prompt == "reqmore"
            if dishes and new.number in self._dishes and not is_count and (is_named or is_large):
                yield old, new

    def _follows_its_count(self, figure: _Figure, around: "_Around") -> bool:
        """ "And one 16" and "two 61, please", but not "two thirty"."""
        at = figure.start - 1
        count, _ = self._ways.get(around.passage.words[max(at, 0) : at + 1], ("", False))
        if not (count.isdecimal() and int(count) <= _USUAL_COUNT < figure.size):
            return False
        lead, ends = around.before(at), around.after(figure.end) in _ENDS
        is_placed = lead == "and" or (lead in _OPENS and figure.size % _MINUTES != 0)
        return ends and is_placed and around.passage.is_unbroken(range(at, figure.end))

    def _has_the(self, figure: _Figure, around: "_Around") -> bool:
        return around.passage.words[: figure.start][-1:] == (self._words.article,)

    def _only_ones(self, context: Context) -> bool:
        counts = {value for slot, value in context.proposed if slot == self._spec.quantity}
        return counts == {"1"}

    def _is_counted(self, figure: _Figure, around: "_Around") -> bool:
        """ "A 14" and "two elevens", but not "a large one", "just the two" or "seven thirty"."""
        before, ends = (
            around.before(figure.start, "option", "portion"),
            around.after(figure.end) in _ENDS,
        )
        if figure.size == 1:
            return ends and not figure.is_plural and around.before(figure.start) == "a"
        if (
            before == "count"
            and figure.size <= _USUAL_COUNT
            and around.after(figure.end) == "option"
        ):
            # "One large two regular"
            return False
        least = {"the": _FEW, "times": self._most}.get(before, 0)
        return figure.is_plural or (
            ends and figure.size > least and around.before(figure.start) != "count"
        )

    def _opens_a_list(
        self, figure: _Figure, figures: Sequence[_Figure], around: "_Around", context: Context
    ) -> bool:
        """The twelve of "twelve and sixty one" counts nothing."""
        later = (f for f in figures if f.start > figure.end and around.joins(figure.end, f.start))
        alone = any(f.size > self._most and self._stands_alone(f, around, context) for f in later)
        return alone and around.before(figure.start) in _OPENS

    def _stands_alone(self, figure: _Figure, around: "_Around", context: Context) -> bool:
        """It is too large for a count, or there is nothing yet that it could count."""
        is_first = context.prompt == "hello" or self._head in context.asked
        if figure.size > self._most:
            return (is_first or context.prompt == "reqmore") and around.before(
                figure.start
            ) in _OPENS
        is_all = not figure.start and len(around.passage.words) - figure.end <= 1
        return (
            is_all and is_first and context.prompt != "select" and not context.held.get(self._head)
        )

    def _figures(self, passage: Passage) -> Iterator[_Figure]:
        said, start = passage.words, 0
        while start < len(said):
            ends = range(min(len(said), start + self._longest), start, -1)
            whole = (end for end in ends if passage.is_unbroken(range(start, end)))
            end = next((end for end in whole if said[start:end] in self._ways), 0)
            if end and self._is_count_and_dish(said, start, end):
                start += 1
            if end:
                yield _Figure(start, end, *self._ways[said[start:end]])
            start = end or start + 1

    def _is_count_and_dish(self, said: Words, start: int, end: int) -> bool:
        """ "One sixteen" is no number 116, on a menu that has none."""
        whole, (rest, _) = (
            self._ways[said[start:end]][0],
            self._ways.get(said[start + 1 : end], ("", False)),
        )
        is_announced = start > 0 and said[start - 1] in self._words.one
        is_figure = len(whole) == len(rest) + 1 == _HUNDREDS and not is_announced
        return is_figure and whole not in self._dishes and rest in self._dishes

    def _lead(self, figure: _Figure, around: "_Around") -> str:
        """The word "number" before it, unless that is a house's or a phone's."""
        passage = around.passage
        *_, owner, lead = ("", "", *passage.words[: figure.start])
        if not lead or owner in self._words.of_other_things:
            return ""
        then = passage.written[figure.start - 1].then
        if lead == self._words.short:
            # "No, 14" is a correction.
            is_short = then == "stop" or (
                not then and around.before(figure.start - 1) in ("a", "count")
            )
            return lead if is_short else ""
        return lead if lead in (*self._words.one, *self._words.several) and not then else ""

    def _holds(self, mention: Mention, figure: _Figure) -> bool:
        """It is a part of a name, such as "Chicken 65", or of an address."""
        if mention.start > figure.start or mention.end < figure.end:
            return False
        is_longer = mention.end - mention.start > figure.end - figure.start
        if isinstance(self._domain.types[mention.slots[0]], Listed):
            return is_longer
        return mention.type in _DICTATED and mention.end > figure.end

    def _kinds_of_values(self, sure: Sequence[Mention]) -> dict[range, str]:
        def kind(mention: Mention) -> str:
            if self._spec.quantity in mention.slots:
                return "count"
            own = {*mention.slots} & {*self._spec.all_slots}
            return "" if not own else "head" if self._head in own else "option"

        return {range(m.start, m.end): kind(m) for m in sure if kind(m)}


class _Around:
    """The kind of the longest cue or value on either side of a place. A break is no kind."""

    def __init__(
        self, passage: Passage, cues: Mapping[Words, str], values: Mapping[range, str]
    ) -> None:
        said = passage.words
        spans = (
            range(a, b) for a in range(len(said)) for b in range(a + 1, min(a + 5, len(said)) + 1)
        )
        self._kinds = {
            **values,
            **{s: cues[w] for s in spans if (w := said[s.start : s.stop]) in cues},
        }
        self.passage = passage

    def before(self, at: int, *over: str) -> str:
        at = self.start_of(at, *over)
        if not at or self.passage.written[at - 1].then:
            return ""
        return self._kinds[span] if (span := self._ending(at)) else "word"

    def start_of(self, at: int, *kinds: str) -> int:
        """Of the run of these kinds that leads up to the place."""
        span = self._ending(at) if at and not self.passage.written[at - 1].then else None
        return self.start_of(span.start, *kinds) if span and self._kinds[span] in kinds else at

    def _ending(self, at: int) -> range | None:
        return max((span for span in self._kinds if span.stop == at), key=len, default=None)

    def are_one(self, figure: _Figure, name: Mention) -> bool:
        """At most a "the" or a "that's" stands between them."""
        gap = (
            range(figure.end, name.start)
            if figure.start < name.start
            else range(name.end, figure.start)
        )
        return len(gap) <= _MOST_BETWEEN and not any(
            kind in ("a", "and", "then", "count", "more", "to", "instead_of")
            for span, kind in self._kinds.items()
            if span.start in gap
        )

    def after(self, at: int) -> str:
        if at == len(self.passage.words) or self.passage.written[at - 1].then:
            return ""
        span = max((span for span in self._kinds if span.start == at), key=len, default=None)
        return self._kinds[span] if span else "word"

    def kinds_in(self, span: range) -> list[str]:
        """From its end back, across any breaks."""
        kinds, at = [], span.stop
        while at > span.start:
            last = self._ending(at)
            kinds.append(self._kinds[last] if last else "word")
            at = last.start if last else at - 1
        return kinds

    def joins(self, end: int, start: int) -> bool:
        return end == start or self._kinds.get(range(end, start)) in ("and", "then")


def _ways(number: str, language: Language) -> Iterator[tuple[Words, bool]]:
    """Each with whether it is a plural."""
    parts = re.findall(r"\d+|\D+", number)
    ways = {language.words(number), language.words(" ".join(parts))}
    ways |= {language.words(each) for each in language.readings(number)} if not parts[1:] else set()
    if not parts[1:] and (in_full := tuple(language.dictionary_words(number)))[2:]:
        # "A hundred and one"
        ways |= (
            {in_full, language.words(language.one(" ".join(in_full[1:])))}
            if number[0] == "1"
            else {in_full}
        )
    for *first, last in ways:
        yield (*first, last), False
        plurals = (form for form in language.inflections(last) if form.endswith("s"))
        yield from (((*first, form), True) for form in plurals)
    yield (f"{number}s",), True
