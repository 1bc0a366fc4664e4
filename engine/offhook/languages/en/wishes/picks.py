"""Offers that are picked by their place or their price, and limits on the price."""

from collections.abc import Iterator

from offhook.languages.days import DAWN
from offhook.languages.en import numerals
from offhook.languages.en.values.pieces import CARDINAL, UNIT
from offhook.languages.en.wishes.clause import Text
from offhook.languages.en.wishes.preferences import THING
from offhook.languages.grammar import SURE, phrase_pattern, word_set
from offhook.languages.wish import LOWER, PARTS_OF_DAY, UPPER, Wish, read_wish
from offhook.languages.wishing import EARLIER, LATER, MIDDLE, PRICED, THAT, Wished

_FIGURE = rf"(?P<price>(?:{UNIT} (?:oh |o )?)?{CARDINAL}|\d+\.\d\d)"
_MONEY = "(?:dollars?|pounds?|euros?|bucks?|quid)"
_BY_PRICE = (
    phrase_pattern([rf"the {_FIGURE} {_MONEY}(?: (?:{THING}|fare|option|ticket))?"]),
    phrase_pattern([rf"{THING} (?:for|at|thats|that costs|that is) {_FIGURE} {_MONEY}"]),
)
_BUDGET = phrase_pattern(
    [
        r"(?:under|below|less than|up to|more than|over|above|budget (?:is|of)) "
        rf"{_FIGURE} (?:{_MONEY}|(?:a|per) (?:ticket|seat|person|head)|each|apiece)"
    ]
)
_TAKING = r"(?:lets|ill|well|i will|we will|i can|we can|i want to) (?:\w+ )?"
_ONE = rf"(?:{THING}|ones|onell)"
_OF_THE_LIST = "(?:of those|of them|ones|"
_OF_THE_LIST += "onell|one(?! (?:after|before|of|in|you have|out|available)))"
_WILL_DO = r"(?= (?:would|will) (?:do|be|suit|work)\b)"
_A_ROW = phrase_pattern(
    [
        r"(?:(?<=theres )|(?<=got )|(?<=you have )|(?<=there is ))"
        r"one(?= at| around| about| leaving| that)",
        r"(?:(?<=havent got )|(?<=dont have )|(?<=not got )|(?<=never got ))one",
        r"(?:(?<=either )|(?<=if there is )|(?<=if theres )|(?<=if you have ))one(?=$| please)",
        r"one(?= (?:table|booking|reservation|appointment|(?:more )?(?:thing|question)))",
    ]
)
_BY_PLACE = {
    "cheaper": phrase_pattern(
        [
            r"(?:the|whichever\w*|whatever\w*)(?: one| ones)?(?: is| thats)?(?: the)? "
            r"(?:(?:more|most) (?:reasonabl[ey]|affordable|economical|cheap)|cheaper|cheap(?= one)"
            r"|less (?:dear|pricey|costly|expensive)|(?:better|best) value)(?: priced| one)?"
        ]
    ),
    MIDDLE: phrase_pattern([rf"the middle(?: {THING}| option|$)|one in (?:the middle|between)"]),
    LATER: phrase_pattern([rf"the later {_ONE}|latest of (?:those|them)"]),
    EARLIER: phrase_pattern([rf"the earlier {_ONE}|earliest of (?:those|them)"]),
    **{
        which: phrase_pattern(
            [
                rf"{word} {_OF_THE_LIST}",
                rf"(?<=the ){word}{_WILL_DO}",
                rf"whichever(?:s| is| comes) {word}$",
            ]
        )
        for which, word in (
            ("1", "(?:first|very next)"),
            ("2", "second"),
            ("3", "third"),
            ("last", "last"),
        )
    },
    THAT: phrase_pattern(
        [
            rf"{_TAKING}(?:take|do|have|go (?:with|for)|try|book|grab) (?:that|it|this)(?: one)?",
            r"^(?:(?:okay|yeah|yes|right|oh) )*(?:that|this) one(?=$| please| then| thanks)",
            r"(?:seats?|tickets?|(?:put|get|book) (?:us|me)) (?:on|for) (?:that|it|this)(?: one)?$",
            r"(?:book|reserve) (?:that|this)(?: one)?|thats the one(?: i (?:meant|want\w*))",
        ]
    ),
}
_IN_A_PART_OF_THE_DAY = phrase_pattern(["the one in the (morning|afternoon|evening)"])
_LINKING = word_set(
    """but and just only though not nothing no please ideally preferably is would be good best
    better fine sometime some any time anytime in the too"""
)
_DAYBREAK, _LAST_MINUTE = PARTS_OF_DAY["morning"][0], PARTS_OF_DAY["night"][1]
_NEXT = phrase_pattern(
    [
        rf"{THING} (?:(?P<on>after)|before)"
        r"(?: (?:that|it|those)(?: one)?|(?P<bare>)(?=$| please| instead| then))"
    ]
)


def find(text: Text) -> Iterator[Wished]:
    for start, end, said in (each for pattern in _BY_PRICE for each in text.matches(pattern)):
        yield Wished(start, end, "offer", "choose", {PRICED + _amount(said["price"]): 1.0})
    for start, end, said in text.matches(_BUDGET):
        above = said[0].startswith(("more", "over", "above"))
        if text.heard.has_fares and (not above or text.is_denied(start, end, "time")):
            wish = Wish.of("costing", _amount(said["price"]))
            yield Wished(start, end, "time", "wish", {str(wish): 1.0})
    for which, pattern in _BY_PLACE.items():
        for start, end, _ in text.matches(pattern):
            # "I'll take it at nine" names another time, and points to none.
            pointing = which != THAT or not text.heard.stretches or text.words[end - 1] == "one"
            if pointing and text.heard.has_offers and not text.is_denied(start, end, "time"):
                yield Wished(start, end, "offer", "choose", {which: 1.0})
    for start, end, said in text.matches(_IN_A_PART_OF_THE_DAY):
        yield Wished(start, end, "time", "inform", {said[1]: 1.0})
    for start, end, _, _ in text.stretches("date") if text.heard.asks_time else ():
        # "Seven, seven thirty" is no day in July.
        clocks = [
            each for each in text.stretches("time") if start <= each.start and each.end == end
        ]
        if clocks and all(word in numerals.CARDINALS for word in text.words[start:end]):
            yield Wished(start, end, "time", "inform", clocks[0].meanings)
    for start, end, _ in text.matches(_A_ROW):
        yield Wished(start, end, "offer", None, {"": 1.0})
    for start, end, said in text.matches(_NEXT):
        # In "not this Friday, the one after", that is a day.
        is_of_days = said["bare"] is not None and (
            text.last_named(start, "date") or "not this" in text.before(start)
        )
        if is_of_days or (said["on"] and text.last_named(start, "time")):
            continue
        yield Wished(start, end, "time", "shift", {LATER if said["on"] else EARLIER: 1.0})
    for start, end, kind, meanings in text.stretches("time"):
        named = text.before(start, 1) == "the " and text.after(end, 1) == "one "
        if named and meanings.keys() <= PARTS_OF_DAY.keys():
            if text.is_denied(start, end + 1, kind):
                yield Wished(start, end + 1, kind, "wish", {str(Wish.of("not", *meanings)): 1.0})
            else:
                yield Wished(start, end + 1, kind, "inform", meanings)


def exact_times(text: Text) -> Iterator[Wished]:
    """In "twelve fifteen, lunchtime", the part of the day only says which half of it is meant."""
    unwanted = (text.heard.is_refused, text.heard.is_aside, text.heard.is_retracted)
    times = text.stretches("time")
    parts = [each for each in times if each.meanings.keys() <= PARTS_OF_DAY.keys()]
    clocks = [each for each in times if each not in parts and max(each.meanings.values()) >= SURE]
    for part in parts:
        near = [each for each in clocks if max(each.start - part.end, part.start - each.end) <= 1]
        own = clocks if len(parts) == len(clocks) == 1 else near
        if len(own) != 1 or any(is_so(*own[0][:2]) for is_so in unwanted):
            continue
        # In "not too early, late morning, elevenish", the refusal ends at its comma.
        stands_apart = part.start - 1 in text.heard.breaks and not text.is_denied(*part[:3])
        if any(is_so(*part[:2]) for is_so in unwanted[stands_apart:]):
            continue
        name = next(iter(part.meanings))
        if fitting := {value: p for value, p in own[0].meanings.items() if _lies_in(name, value)}:
            yield Wished(own[0].start, own[0].end, "time", "inform", fitting)
            yield Wished(part.start, part.end, "time", None, {"": 1.0})


def with_part_of_day(text: Text, found: list[Wished]) -> list[Wished]:
    """ "In the morning, but not before ten" is one wish, with both of its ends."""
    bounds = [each for each in found if (each.kind, each.act) == ("time", "wish")]
    if len(bounds) != 1:
        return found
    bound, heard = bounds[0], text.heard
    wish = read_wish(max(bound.meanings, key=bound.meanings.__getitem__))
    for start, end, kind, meanings in text.stretches("time"):
        name = next(iter(meanings))
        between = text.words[min(end, bound.end) : max(start, bound.start)]
        is_beside = end <= bound.start or bound.end <= start
        if not (name in PARTS_OF_DAY and is_beside and _LINKING.issuperset(between)):
            continue
        first, last = PARTS_OF_DAY[name]
        narrows = (
            last < _LAST_MINUTE if wish.has(*LOWER) else wish.has(*UPPER) and first > _DAYBREAK
        )
        unwanted = heard.is_aside(start, end) or text.is_denied(start, end, kind)
        if narrows and not unwanted and all(first < time < last for time in wish.named):
            both = bound._replace(meanings={str(Wish.of("is", name) & wish): 1.0})
            others = (each for each in found if each != bound)
            return [both, Wished(start, end, kind, None, {"": 1.0}), *others]
    return found


def _lies_in(part: str, time: str) -> bool:
    first, last = PARTS_OF_DAY[part]
    return first <= time <= last or (part == "night" and time < f"{DAWN // 60:02}")


def _amount(said: str) -> str:
    """ "Two sixty nine" is 269."""
    first, _, rest = said.partition(" ")
    if first in numerals.UNITS and rest and "hundred" not in rest:
        return str(100 * numerals.UNITS[first] + numerals.value_of(rest))
    return said if "." in said else str(numerals.value_of(said))
