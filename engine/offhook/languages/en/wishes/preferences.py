"""The earliest, the last or the cheapest, and asking what is free."""

import re
from collections.abc import Iterator

from offhook.acts import DONTCARE
from offhook.languages.en.wishes.clause import Text
from offhook.languages.grammar import phrase_pattern
from offhook.languages.value_type import Words
from offhook.languages.wish import ANY, Wish
from offhook.languages.wishing import Wished

THING = r"(?:appointment|slot|opening|time|table|booking|flight|plane|train|bus|departure|one|spot"
THING += "|seat)"
_CAN = r"as (?:possible|(?:humanly|you|youve|i|we|they|it|there) \w+(?: \w+)?)"
_SOONEST = phrase_pattern(
    [
        rf"(?<!at the )(?:earliest|soonest)|(?:as )?(?:soon|quick\w*) {_CAN}|asap|a s a p",
        r"(?:first|next) (?:thing )?(?:available|free|possible|open)",
        "the sooner the better|straight away",
        rf"(?:first|next) (?:\w+ )?{THING} (?:that )?"
        r"(?:you (?!said)\w+|youve|there|theres|available|going)",
        rf"(?:on|take|catch|want|book|get) the (?:very )?next {THING}(?! after)",
        rf"next (?:{THING}|thing|service) (?:that )?"
        r"(?:going|goes|comes|leaving|leaves|running|out)",
        r"(?:as )?soon as (?:there is|theres|you have|youve got|you got)(?: one)?(?=$| please)",
        r"first (?:thing )?(?:youve got|you have|you got|you can|there is)",
        r"(?:whatever|whichever)(?:s| is| comes) (?:first|next)(?! after)",
        rf"(?<=just )the (?:very )?next(?: {THING})?(?=$| please)",
        r"next (?:appointment|slot|opening)|how soon|right away",
        r"(?:as )?(?:soon|quick|fast) as(?: poss\w*|(?=$| please| thanks))",
        r"(?:when(?:ever)?|(?:as )?soon as|once) (?:its|it is|theyre) (?:ready|done)",
    ]
)
_OF_A_DAY = {
    "earliest": phrase_pattern(
        [
            r"as early as the \w+ (?:start|run|go)\w*",
            rf"as early {_CAN}|first (?!one|time){THING}|the earlier the better",
            "very first one|first one (?:of the day|out)|(?<=the )first(?: one)?(?= after)",
        ]
    ),
    "latest": phrase_pattern(
        [
            rf"as late {_CAN}|(?:very )?last (?!one|time|booking){THING}|very last one"
            r"|(?<!at the )(?<!very )latest|the later the better"
            r"|last one (?:of the (?:day|night|evening)|you|out|back|home)"
            r"|(?:end of|late in) the day"
        ]
    ),
    "cheapest": phrase_pattern(
        [
            r"cheapest|least expensive|(?:lowest|best) (?:fare|price)",
            r"as cheap as|costs? (?:the )?least|saves? (?:me|us)(?: \w+){0,3}? (?:money|bucks|bob)",
        ]
    ),
}
_OF_A_PART = phrase_pattern(
    [rf"(?:first|(?P<last>last)) (?!time){THING} (?:of|in) the (?P<part>morning|afternoon|evening)"]
)
_FREE = phrase_pattern(
    [
        r"(?:(?:do you|you|dyou) have|(?:have )?you got|got|is there|are there|theres) (?:\w+ )?"
        rf"(?:anything|something|any (?:\w+ )?(?:{THING}s|space|room|availability|gaps))",
        r"what(?: \w+)? (?:do you have|have you got|you got|you have|can you (?:do|offer))",
        r"(?:whats|what is|what times are|what days are|anything|when is|whens|when are you)"
        r"(?: \w+){0,2} (?:free|available)|anything going",
        r"availability|when can (?:you|i|we|he|she) (?:fit|see|come|get in|do)|any openings",
        r"whenever|whatever (?:you have|youve got|you got|is free|suits|works)",
    ]
)
_PROPOSAL = phrase_pattern(
    [
        "(?:what|how) about|(?:can|could|may) (?:i|we|you|it)|(?:is it|would it be) possible",
        "any chance|anything|do you have|have you got|are there|is there (?:a|one)",
    ]
)
_INDIFFERENT = phrase_pattern(
    [
        r"(?:anywhere|wherever)s?(?! (?:else|but|except|near|in (?!town)))",
        r"you (?:pick|choose|decide)|up to you|any of (?:them|those)",
        r"either(?: one)?$|surprise (?:me|us)",
        r"(?:whichever|whatever)(?: one)? (?:youd|you would|you (?:think|like|recommend|reckon))",
        r"all (?:one|the same) to (?:me|us)|makes no (?:odds|difference)",
        r"no preference|not important|(?:im|were) (?:easy|flexible)",
        r"not (?:too |really |at all )?(?:fussed|fussy|bothered|picky)",
        r"(?:dont|do not) (?:really |much )?(?:mind|care)|(?:doesnt|does not) (?:really )?matter",
    ]
)
_GREETING = phrase_pattern([r"^(?:(?:oh|ah|hi|hello|yes) )?(?:morning|afternoon|evening)"])
_AFTER_A_GREETING = re.compile(
    r"(?:i|id|im|ive|we|wed|can|could|its|my|there|love|all|do|is|just) "
)
_ANY_DAY = phrase_pattern(["any day|what days?|which days?|when|whens|whenever|no matter"])


def asks_for_openings(words: Words) -> bool:
    return bool(_FREE.search(" ".join(words)))


def asks_what_is_free(words: Words) -> bool:
    said = " ".join(words)
    return any(
        pattern.search(said)
        for pattern in (_FREE, _PROPOSAL, _SOONEST, _INDIFFERENT, *_OF_A_DAY.values())
    )


def find(text: Text) -> Iterator[Wished]:
    for start, end, _ in text.matches(_GREETING) if text.heard.is_opening else ():
        if end - 1 in text.heard.breaks or _AFTER_A_GREETING.match(text.after(end)):
            yield Wished(start, end, "offer", "hello", {"": 1.0})
    for start, end, said in text.matches(_OF_A_PART):
        if not text.is_denied(start, end, "time"):
            wish = Wish.of("is", said["part"]) & Wish.of("latest" if said["last"] else "earliest")
            yield Wished(start, end, "time", "wish", {str(wish): 1.0})
    for start, end, _ in text.matches(_SOONEST):
        if not text.is_denied(start, end, "time"):
            yield Wished(start, end, "time", "wish", {str(Wish.of("earliest")): 1.0})
            yield Wished(start, end, "date", "wish", {str(ANY): 1.0})
    for preference in ("earliest", "latest", "cheapest"):
        for start, end, _ in text.matches(_OF_A_DAY[preference]):
            if not text.is_denied(start, end, "time"):
                yield Wished(start, end, "time", "wish", {str(Wish.of(preference)): 1.0})
    for start, end, _ in text.matches(_INDIFFERENT):
        if any(each.start < start or each.end > end for each in text.heard.stretches):
            continue
        yield Wished(start, end, "asked", "inform", {DONTCARE: 1.0})
    for start, end, _ in text.matches(_FREE):
        yield Wished(start, end, "time", "wish", {str(ANY): 1.0})
        if _ANY_DAY.search(text.said(0, end + 2)):
            yield Wished(start, end, "date", "wish", {str(ANY): 1.0})
