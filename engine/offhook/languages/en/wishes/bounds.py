"""Bounds, ranges and alternatives around values: "after five", "six or seven of us"."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import product

from offhook.languages.en.wishes.clause import Text
from offhook.languages.en.wishes.days import in_one_week
from offhook.languages.en.wishes.preferences import THING
from offhook.languages.grammar import SURE, any_of, phrase_pattern
from offhook.languages.wish import PARTS_OF_DAY, SCALES, Bound, Wish, ends, span
from offhook.languages.wishing import DESTINATION, Stretch, Wished

_SOFTENER = r"(?:(?:about|around|say|like|maybe|roughly|at|on|of|the) )*"
_CALLING_BY = "".join(f"(?<!{verb} )" for verb in ("stop", "come", "drop", "swing", "pop"))
_LEADS: dict[str, str] = {
    "after": r"(?<!look )after|(?:later|more) than|past|over"
    r"|(?:finish|finishes|ends|wraps up|(?:get|gets|knock|lets) (?:off|out))"
    r"(?: of)?(?: work| school)? at"
    r"|(?:(?<=im )|(?<=were )|(?<=i am )|(?<=we are ))(?:done|finished) at",
    "from": r"(?<!apart )(?<!aside )from|starting(?: from)?|as of|at least|minimum of",
    "before": r"before|(?:earlier|sooner|less|fewer) than|prior to|ahead of|under",
    "by": rf"{_CALLING_BY}by|up to|at most|maximum of",
    "until": r"(?:up )?(?:until|till|til)",
}
_LEAD = re.compile(
    rf"(?:^| )(?P<whole>(?P<no>no )?(?:{'|'.join(f'(?P<{n}>{p})' for n, p in _LEADS.items())}) "
    rf"{_SOFTENER})$"
)
_TRAIL = re.compile(
    r"(?P<from>(?:or|and) (?:later|after|afterwards|more)|onwards|onward|at the earliest"
    r"|on(?= (?:$|(?:and|so|but|is|would|works|if|please|because|i|we) )))(?= )"
    r"|(?P<by>or (?:earlier|before|sooner|fewer|less)|at the (?:very )?latest"
    r"|latest(?= $)|at most|tops)(?= )"
)
_OF_NUMBERS = re.compile(r"more|less|fewer|over|under|least|most|imum|tops")
_OPPOSITE: dict[Bound, Bound] = {"after": "by", "from": "before", "before": "from", "by": "after"}
_FREE = phrase_pattern(["any ?time|some ?time|anything|any day|anywhere|free|available|flexible"])
_OCCUPIED = phrase_pattern([r"(?:(?:i|we) have|(?:ive|weve) got|im in|im at|were in|were at) \w+"])
_THEREAFTER = phrase_pattern(
    [r"after (?:that|then|this(?=$| one| please))|(?<!day )(?<!one )after(?:wards)?(?=$| please)"]
)
_BEFORE_THAT = phrase_pattern(
    [r"(?:before|by) (?:then|that(?=$| please| if| date)|it (?:does|runs out))"]
)
_THEREABOUTS = phrase_pattern(
    [r"(?:near(?:est|er)?|closest|close|around|about)(?: to)? (?:that|then)(?=$| please| time)"]
)
_ROUGHLY = re.compile(r"(?:around|about|roughly|say|time) $")
_BEFORE_A_BARE_AFTER = re.compile(r"\b(?:so|\w*time|\w+thing|just|right|straight|be|come) $")
_CHANGING = phrase_pattern([r"(?:chang|mov|switch|reschedul|push|shift|swap)\w*|instead"])
_ARRIVING = phrase_pattern(
    [r"arriv\w*|land\w*|(?:get|gets|getting|be)(?: me| us)? (?:in|into|there|at|to|home)|reach"]
)
_FINISHED = phrase_pattern(
    [r"(?:be|its|im) (?:all )?(?:finished|done|out|ready|away|gone)|finish|it back"]
)
_LEAVING = phrase_pattern(
    [
        r"leav\w*|depart\w*|set off|go|take off|off the ground|(?:be|get) (?:off|gone|away|going)",
        r"on the (?:train|plane|road|move)|on (?:my|our|his|her|the) way|in the air|out of",
    ]
)
_ARRIVES_AT = re.compile(r"(?:^| )(?P<whole>(?:(?:at|for|around|about) )+(?:(?:an?|my|our) )?)$")
_EVENT = phrase_pattern(
    ["meeting|appointment|interview|class|lecture|show|game|wedding|funeral|exam"]
)
_BEGINNING = re.compile(
    r"(?:^(?:(?:the|my|our|his|her) )?\w{3,}(?<!day)s|\b(?:is|kicks off|starts|begins)) at$"
)
_NO_OCCASION = phrase_pattern(
    [rf"{THING}s?|tickets?|its?|thats?|theres?|mine|ends|finishes|closes|shuts|leaves|goes|departs"]
)
_SURELY_ARRIVING = phrase_pattern([r"arriv\w*|land\w*|(?:gets?|getting)(?: me| us)? (?:in|there)"])
_BETWEEN = re.compile(rf"(?:^| )(?P<whole>(?P<word>between|from) {_SOFTENER})$")
_LINK = re.compile(rf"(?P<word>and|to|till|until|through|thru|or) {_SOFTENER}")
_MOST_ALTERNATIVES = 4
# What people count their day from. Whatever is after one of these begins a minute later.
_LANDMARKS = {
    "breakfast": ("08:00", "08:59"), "lunch": ("12:00", "12:59"), "lunchtime": ("12:00", "12:59"),
    "school": ("08:45", "15:29"), "work": ("09:00", "16:59"), "dinner": ("18:00", "19:29"),
}  # fmt: skip
_OCCASIONS = r"photos?|pictures?|holidays?|trip|party|play|term|year|reunion|prom|dance|event"
_LANDMARK = phrase_pattern([rf"(?<!at )({any_of(_LANDMARKS)})(?! (?:{_OCCASIONS})\b)"])


def find(text: Text, periods: Sequence[Stretch]) -> Iterator[Wished]:
    for start, end, _ in text.matches(_THEREABOUTS):
        # In "they're worn out by four, so whatever is nearest to that", four is no bound.
        if named := text.last_named(start, "time"):
            near = {Wish.of("near", value): chance for value, chance in named.meanings.items()}
            yield from _wished(named.start, end, "time", near)
    for start, end, kind, meanings in text.stretches("time"):
        if text.words[start] in ("closest", "nearest"):
            arrives = text.heard.has_arrivals and _ARRIVING.search(text.lead_up(start, kind))
            aim = Wish.of("arriving") if arrives else Wish()
            yield from _wished(
                start, end, kind, {Wish.of("near", v) & aim: p for v, p in meanings.items()}
            )
    kinds = dict.fromkeys(("time", "date", *(each.kind for each in text.heard.stretches)))
    by_kind = {
        kind: [*(periods if kind == "date" else ()), *text.stretches(kind)] for kind in kinds
    }
    by_kind.pop(DESTINATION, None)
    for kind, stretches in by_kind.items():
        for first, second in product(stretches, repeat=2):
            if first.end < second.start <= first.end + 3:
                yield from _joined(text, kind, first, second, stretches)
    for start, end, said in text.matches(_LANDMARK):
        yield from _bounded(text, Stretch(start, end, "time", {span(*_LANDMARKS[said[1]]): 1.0}))
    for kind in ("time", "date", "number"):
        for stretch in by_kind.get(kind, ()):
            yield from _bounded(text, stretch)
    yield from _pointed_back(text)
    yield from _ahead_of_that(text) if text.heard.has_ends else ()


def _pointed_back(text: Text) -> Iterator[Wished]:
    """In "I finish at five, so after that", the bound is the day or time last named."""
    for start, end, _ in text.matches(_THEREAFTER):
        # "First thing, so that I can go to work after" bounds nothing.
        is_bound = end - start > 1 or _BEFORE_A_BARE_AFTER.search(text.before(start))
        if is_bound and (named := text.last_named(start, "time", "date")):
            after = {Wish.of("after", value): chance for value, chance in named.meanings.items()}
            yield Wished(named.start, named.end, named.kind, None, {"": 1.0})
            yield from _wished(start, end, named.kind, after)


def _ahead_of_that(text: Text) -> Iterator[Wished]:
    """ "It runs out on the 15th, so before then"."""
    for start, end, said in text.matches(_BEFORE_THAT):
        if named := text.last_named(start, "date"):
            bound: Bound = "before" if said[0].startswith("before") else "by"
            wishes = {Wish.of(bound, value): chance for value, chance in named.meanings.items()}
            yield Wished(named.start, named.end, "date", None, {"": 1.0})
            yield from _wished(start, end, "date", wishes)


def _wished(start: int, end: int, kind: str, wishes: Mapping[Wish, float]) -> Iterator[Wished]:
    if wishes:
        yield Wished(start, end, kind, "wish", {str(w): weight for w, weight in wishes.items()})


def _bounded(text: Text, stretch: Stretch) -> Iterator[Wished]:
    start, end, kind, meanings = stretch
    # The "on" of "from ten on" ends its clause.
    ends_on = text.after(end, 1) == "on " and end in text.heard.breaks
    lead, trail = (
        _LEAD.search(text.before(start)),
        _TRAIL.match("on " if ends_on else text.after(end)),
    )
    if trail and trail[0] == "on" and text.said(start, end) == "one" and not lead:
        # "Stick one on"
        trail = None
    if lead and start - 1 in text.heard.breaks:
        lead = None
    start -= len(lead["whole"].split()) if lead else 0
    end += len(trail[0].split()) if trail else 0
    lead_up = text.lead_up(start, kind)
    is_landmark = text.said(stretch.start, stretch.end) in _LANDMARKS
    if is_landmark and not (lead and (lead["after"] or lead["before"] or lead["until"])):
        return
    if not (lead or trail):
        at = _ARRIVES_AT.search(text.before(start))
        due = _ARRIVING.search(lead_up) and not _LEAVING.search(lead_up)
        told = bool(_SURELY_ARRIVING.search(lead_up) or _EVENT.search(text.after(end, 2)))
        sure = [each for each in text.stretches("time") if max(each.meanings.values()) >= SURE]
        # The only time in "an interview in Kingston at half ten" is when to be there.
        told |= bool(len(sure) == 1 and _EVENT.search(lead_up) and not _LEAVING.search(lead_up))
        # So is that of "the deposition's at eleven", whatever the occasion is called.
        begins = _BEGINNING.search(lead_up) and not _NO_OCCASION.search(lead_up)
        told |= bool(len(sure) == 1 and begins and text.heard.is_opening)
        if at and kind == "time" and (due or told) and text.heard.has_arrivals:
            # Whoever must be somewhere at nine would sooner be early.
            exact = at["whole"].startswith("a") and _SURELY_ARRIVING.search(lead_up)
            arriving = Wish.of("arriving")
            near = {
                Wish.of("near" if exact else "by", v) & arriving: p for v, p in meanings.items()
            }
            yield from _wished(start - len(at["whole"].split()), end, kind, near)
        return
    said = text.said(start, stretch.start) + text.said(stretch.end, end)
    if bool(_OF_NUMBERS.search(said)) != (kind == "number") and said != "up to":
        return
    denied = text.is_denied(start, end, kind) or bool(lead and lead["no"] and "than" in said)
    occupied = (kind == "time" and _OCCUPIED.search(lead_up)) or _THEREAFTER.search(text.after(end))
    denied |= bool(lead and lead["until"] and occupied)
    word = next(n for n in _LEADS if lead[n]) if lead else trail and trail.lastgroup
    if word == "from" and said == "from" and not (denied or _FREE.search(lead_up)):
        # "From Friday" is more often where a stay starts, or what is being changed.
        return
    if word == "until" and not (denied or _FREE.search(lead_up)):
        return
    if word == "until":
        # Whoever is away until Tuesday may be back on it, and work that ends at four is over then.
        bound: Bound = ("from" if kind == "date" else "after") if denied else "by"
        bound = "from" if denied and " not " in f" {lead_up} " else bound
    else:
        bound = next(each for each in _OPPOSITE if each == word)
        bound = _OPPOSITE[bound] if denied and not said.endswith(" at") else bound
    extra = Wish()
    if (
        kind == "time"
        and text.heard.has_arrivals
        and not _LEAVING.search(" ".join(lead_up.split()[-3:]))
    ):
        arrives = _ARRIVING.search(lead_up) or (said == "by" and not _LEAVING.search(lead_up))
        extra = Wish.of("arriving") if arrives else extra
    elif kind == "time" and text.heard.has_ends and bound in ("before", "by"):
        extra = Wish.of("ending") if _FINISHED.search(text.before(stretch.start, 6)) else extra
    yield from _wished(
        start, end, kind, {Wish.of(bound, v) & extra: p for v, p in meanings.items()}
    )


def _joined(
    text: Text, kind: str, first: Stretch, second: Stretch, others: Sequence[Stretch]
) -> Iterator[Wished]:
    link = _LINK.fullmatch(text.said(first.end, second.start) + " ")
    if not link:
        return
    if link["word"] == "or":
        yield from _alternatives(text, kind, first, second, others)
        return
    if kind not in SCALES or text.heard.is_retracted(first.start, first.end):
        return
    opening = _BETWEEN.search(text.before(first.start))
    start = first.start - (len(opening["whole"].split()) if opening else 0)
    between = bool(opening and opening["word"] == "between")
    denied = text.is_denied(start, second.end, kind)
    if not between:
        lead_up = text.lead_up(start, kind)
        free = denied or _FREE.search(lead_up) or kind == "number"
        free = free or (kind == "date" and not text.heard.has_two_days and not opening)
        if link["word"] == "and" or not free or _CHANGING.search(text.before(start)):
            return
    spans: dict[str, float] = {}
    for (low, p), (high, q) in product(*in_one_week(text, first, second, in_order=True)):
        low, high = PARTS_OF_DAY.get(low, ends(low))[0], PARTS_OF_DAY.get(high, ends(high))[1]
        if _in_order(low, high, kind):
            spans[span(low, high)] = p * q * (0.05 if _is_long(low, high, kind) else 1)
    lead_up = text.lead_up(start, kind)
    arrives = kind == "time" and text.heard.has_arrivals and _ARRIVING.search(lead_up)
    aim = Wish.of("arriving") if arrives and not _LEAVING.search(lead_up) else Wish()
    wishes = {Wish.of("not" if denied else "is", term) & aim: p for term, p in spans.items()}
    yield from _wished(start, second.end, kind, wishes)


def _alternatives(
    text: Text, kind: str, first: Stretch, second: Stretch, others: Sequence[Stretch]
) -> Iterator[Wished]:
    """ "Monday, Tuesday or Friday" is any of them. "Monday, or no, Tuesday" has no bare "or"."""
    row = [first, second]
    while len(row) < _MOST_ALTERNATIVES and (
        ahead := [e for e in others if e.end == row[0].start and e.end - 1 in text.heard.breaks]
    ):
        row.insert(0, ahead[0])
    row = [each for each in row[:-2] if not text.heard.is_refused(each.start, each.end)] + row[-2:]
    start, end = row[0].start, second.end
    if _LEAD.search(text.before(start)) and text.words[start - 1] not in ("by", "from"):
        return
    denied = text.is_denied(start, end, kind) or all(text.heard.is_refused(*e[:2]) for e in row)
    roughly = _ROUGHLY.search(text.before(start)) or text.words[start] in ("around", "about")
    is_rough = kind == "time" and not denied and (roughly or "ish" in text.said(start, end + 1))
    wishes: dict[Wish, float] = {}
    for chosen in product(*in_one_week(text, *row, as_weekdays=denied)):
        terms = tuple(dict.fromkeys(value for value, _ in chosen))
        weight = min(p for _, p in chosen)
        weight *= 0.05 if _is_long(min(terms), max(terms), kind) else 1
        if len(terms) > 1 and is_rough and not {*terms} & PARTS_OF_DAY.keys():
            # "Around two or three" has no objection to half past.
            wishes[Wish.of("is", span(min(terms), max(terms)))] = weight
        elif len(terms) > 1:
            wishes[Wish.of("not" if denied else "is", *terms)] = weight
    yield from _wished(start, end, kind, wishes)


def _in_order(low: str, high: str, kind: str) -> bool:
    return float(low) < float(high) if kind == "number" else low < high


def _is_long(low: str, high: str, kind: str) -> bool:
    """ "Between seven and eight" is not from the one morning to that evening."""
    clocks = kind == "time" and low[:2].isdecimal() and high[:2].isdecimal()
    return clocks and int(high[:2]) - int(low[:2]) >= 12
