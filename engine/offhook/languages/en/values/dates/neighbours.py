"""What the rest of its sentence does to a date."""

import re
from datetime import date
from itertools import pairwise

from offhook.languages import days
from offhook.languages.composition import VALUE, Span, as_matches, by_span
from offhook.languages.en.values.dates.pieces import MONTHS, WEEKDAYS
from offhook.languages.en.values.pieces import FILLERS, ORDINAL
from offhook.languages.grammar import SURE, Meanings, word_set
from offhook.languages.value_type import UNFINISHED, Match, Words

_NAMELY = word_set("thats that is which would be")
_BETWEEN_TWINS = _NAMELY | FILLERS | word_set("on a the")
_BARE_DAY = re.compile(rf"(?:the )?{ORDINAL}")
_ONWARDS = word_set("to until till through thru back returning return home")
_BETWEEN_DAYS = (
    _ONWARDS
    | FILLERS
    | word_set("and or but not on maybe else then coming come flying fly leaving no sorry i mean")
)
_NEAR = 7
_AT_NIGHT = re.compile(rf"\b(?:night of|night on|late|late on) {VALUE}|{VALUE} (?:night|evening)$")


def _date(value: str) -> date | None:
    parts = days.parse(value)
    return days.real(parts) if parts else None


def _best(meanings: Meanings) -> str:
    return max(meanings, key=meanings.__getitem__)


def said_twice(matches: list[Match], words: Words) -> list[Match]:
    """ "Tomorrow, Thursday the 4th" is one date."""
    if len(matches) < 2:
        return matches
    joined: dict[Span, Meanings] = {}
    for span, meanings in sorted(by_span(matches).items()):
        last = next(reversed(joined), None)
        if last and (one := _as_one(words, last, joined[last], span, meanings)):
            del joined[last]
            joined[last[0], max(last[1], span[1])] = one
        else:
            joined[span] = meanings
    return as_matches(joined)


def _as_one(words: Words, first: Span, these: Meanings, second: Span, those: Meanings) -> Meanings:
    between = words[first[1] : second[0]]
    if len(between) > 3 or not _BETWEEN_TWINS.issuperset(between) or UNFINISHED in these | those:
        return {}
    if words[first[0] - 1 : first[0]] == ("not",) or first[1] >= second[1]:
        return {}
    one, other = words[slice(*first)], words[slice(*second)]
    if not (WEEKDAYS.keys().isdisjoint(one) or WEEKDAYS.keys().isdisjoint(other)):
        # "This Friday, next Friday" are two, though the second may mean the first.
        return {_best(these): 1.0} if _best(these) == _best(those) else {}
    shared = {value: weight * those[value] for value, weight in these.items() if value in those}
    for said, meanings in ((one, those), (other, these)):
        if len(said) == 1 and said[0] in WEEKDAYS:
            shared = days.on_weekday(meanings, WEEKDAYS[said[0]])
    sure = min(max(these.values()), max(those.values())) >= SURE
    if shared:
        return {_best(shared): 1.0} if sure else {}
    # Where they are plainly meant to be the same and are not, either may be the slip.
    plainly = _NAMELY.intersection(between) or (first[0], second[1]) == (0, len(words))
    apart = first[1] <= second[0]
    return {_best(these): 0.7, _best(those): 0.7} if sure and plainly and apart else {}


def sharing_a_month(matches: list[Match], words: Words) -> list[Match]:
    """In "April 12th or the 13th" and "the 12th to the 14th of April", both days are in April."""
    spans = by_span(matches)
    named = {span for span in spans if not {*MONTHS, "month"}.isdisjoint(words[slice(*span)])}
    for first, second in (pair for pair in pairwise(sorted(spans)) if pair[0][1] <= pair[1][0]):
        between = words[first[1] : second[0]]
        for dated, bare, way in ((first, second, 1), (second, first, -1)):
            day, own = _date(_best(spans[dated])), days.parse(_best(spans[bare]))
            is_bare = _BARE_DAY.fullmatch(" ".join(words[slice(*bare)]))
            if not (dated in named and day and own and is_bare):
                continue
            if month := _month_of(own, day, between, way):
                value = days.spell((month.year, month.month, own[2]))
                spans[bare] = {value: max(spans[bare].values())}
                named.add(bare)
                break
    return as_matches(spans)


def _month_of(bare: days.Day, dated: date, between: Words, way: int) -> date | None:
    if _BETWEEN_DAYS.issuperset(between):
        wraps = way * bare[2] < way * dated.day and not _ONWARDS.isdisjoint(between)
        return days.months_on(dated, way * wraps)
    # Further apart, they must be near: "it's on April 24th, so I'd fly on the 22nd".
    is_later = (dated.year, dated.month) > bare[:2]
    return dated if way == 1 and is_later and abs(bare[2] - dated.day) <= _NEAR else None


def is_night(match: Match, words: Words) -> bool:
    before, after = words[max(0, match.start - 2) : match.start], words[match.end :][:1]
    named = words[match.start] == "tonight" or words[match.end - 1] == "night"
    return named or bool(_AT_NIGHT.search(" ".join((*before, VALUE, *after))))
