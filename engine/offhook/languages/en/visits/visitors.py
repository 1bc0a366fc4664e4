"""Whom visits are for, and how many: "a trim for me and a cut for my son", "both my cats"."""

import re
from collections.abc import Iterator

from offhook.languages.en.common_words import FUNCTION
from offhook.languages.en.numerals import CARDINALS
from offhook.languages.grammar import any_of, phrase_pattern
from offhook.languages.value_type import Words
from offhook.languages.visiting import Several, Timing, Visitor

PERSON = (
    r"(?:husband|hubby|wife|partner|boyfriend|girlfriend|fiancee?|son|daughter|boy|girl|kid|child"
    r"|children|toddler|twin|teenager|eldest|youngest|mum|mom|mother|dad|father|sister|brother"
    r"|friend|grandson|granddaughter|niece|nephew|year old|little one|colleague|bridesmaid)"
)
_SMALL_ANIMAL = r"(?:rabbit|bunny|guinea pig|hamster|gerbil|ferret|rat|chinchilla)"
ANIMAL = (
    r"(?:pet|dog|puppy|puppie|pup|cat|kitten|labrador|lab|spaniel|terrier|collie|poodle|cockapoo"
    r"|retriever|pug|whippet|greyhound|dachshund|beagle|westie|yorkie|staffie|husky|huskie|shepherd"
    r"|bulldog|frenchie|chihuahua|schnauzer|lurcher|doodle|labradoodle|cavapoo|tabby|horse|pony"
    rf"|ponie|parrot|{_SMALL_ANIMAL})"
)
_VEHICLE = r"(?:car|van|vehicle|bike|motorbike|truck)"
_OWNED = rf"(?:{ANIMAL}|{_VEHICLE})"
_VISITOR = phrase_pattern(
    [
        rf"(?:my|our|the|his|her) (?P<whose>{PERSON}s )?(?P<other>other |second )?"
        rf"(?:(?!and |for )\w+ )??(?:(?P<owned>{_OWNED})|(?P<person>{PERSON}))s?",
        r"the other one|(?P<me>me|myself|mine|i|id|im|ill)",
        rf"(?P<pronoun>(?<=for )(?:him|her)(?=$| (?:{any_of(FUNCTION)})\b)|s?he(?:d|ll)?)",
    ]
)
_MALE = re.compile(r"husband|hubby|boy|son|dad|father|brother|nephew")
_FEMALE = re.compile(r"wife|girl|daughter|mum|mom|mother|sister|niece|bridesmaid")
_ASKING = ("i", "id", "im", "ill")
_WANTING = re.compile(
    r"(?:(?:also|just|really) )?(?:needs?|wants?|would|will|like|is|due|has|having|in|too|as well"
    r"|booked|and|get|have)\b"
)
_IN_A_STORY = re.compile(
    r"(?:\w+ )?(?:wedding|party|birthday|prom|graduation|funeral|christening|name|number|house)\b"
    r"|(?:says|said|told|recommend\w*|thinks|reckons|with me|will (?:drive|bring|drop|pick|pay))\b"
)
# Two who are counted are to be seen only after one of these, or before one of those.
_BEFORE_A_COUNT = re.compile(
    r"(?:^|\b(?:for|book|book in|bring|bring in|get|see|do|fit|are|were|theres|its|thats) )"
    r"(?:my |our |the )?$"
)
_AFTER_A_COUNT = re.compile(
    r"(?:(?:that|who|which|they|and they) )?(?:(?:all|both) )?"
    r"(?:need|want|would|are due|due|to book|in\b(?! tow))"
)
_COUNT = r"(?P<count>two|three|four|five|both|a couple of|a pair of)"
COUNTED = phrase_pattern(
    [
        rf"{_COUNT}(?! year )(?: of)?(?: (?:my|our|the))?"
        r"(?: (?:little|young|new|separate|different))?"
        rf" (?:(?P<owned>{_OWNED}s)|(?P<people>{PERSON}s|children|people|adults|us)|them"
        r"|(?P<visits>appointments|bookings|slots|visits))",
        r"(?P<pair>(?:my|our|the) twins|(?:us|we) both|(?:were|we are) both)",
        r"one each|(?:one )?for each(?: of (?:us|them))?|one apiece|they both",
    ]
)
# Two of these are seen to in one visit.
_PARTS = (
    r"(?:tyre|tire|wheel|brake|pad|disc|bulb|\w*light|wiper|mirror|door|window|key|spring|shock"
    r"|knee|ankle|hip|shoulder|wrist|elbow|leg|arm|hand|eye|ear|nail|paw|lump|mole|filling|crown"
    r"|thing|problem|question|job|exam|paper|subject|day|week|hour)s"
)
# "I have two corgis, and both need it": whatever is had and counted may be seen.
_HAD = phrase_pattern(
    [
        rf"(?:ive|weve|have|got|own) {_COUNT} (?!(?:\w+ ){{0,2}}{_PARTS}\b)(?:\w+ ){{0,2}}?\w+s"
        r"(?: \w+){0,6}? (?:(?:both|all|each)(?: of them)?|that|who|which|they)"
        r" (?:need\w*|want\w*|(?:are )?due|could do with)"
    ]
)
_YES_TO_ALL = re.compile(
    r"(?:(?:yes|yeah|yep|okay|please|thats right) )+(?:(?:book|for|do|its|thats) )?"
    r"(?:(?:them|us) (?:both|all)|(?:both|all|the two|the pair) of (?:them|us)"
    rf"|both(?: (?:the |my )?(?:{_OWNED}|{PERSON})s)?)(?: in)?(?: please| thanks| thank you)*"
)
_YEARS = any_of(word for word, number in CARDINALS.items() if 0 < number < 13)
_GROWN = any_of(word for word, number in CARDINALS.items() if 15 < number < 100)
AGED = (
    rf"(?:hes|shes|whos|theyre|(?:he|she|who) is|they are|aged|{PERSON}(?:s| is))"
    r"(?: only| just| nearly| almost)?(?: turned| turning)?"
)
# For each, the words that make it sure, and those that make it worth asking.
_AUDIENCES = {
    "child": (
        phrase_pattern(
            [
                rf"{_YEARS} (?:years?|yrs?) old|toddler|little (?:boy|girl|one|lad)s?",
                rf"{AGED} {_YEARS}(?! (?:oclock|thirty|am|pm))",
                r"for (?:(?:my|our|the|a|two|three|both) )+(?:kid|kids|child|children)",
                r"(?:kid|kids|child|children) (?:both )?(?:needs?|wants?)",
            ]
        ),
        phrase_pattern(
            [r"(?:grand)?(?:sons?|daughters?)|boys?|girls?|twins|youngest|niece|nephew"]
        ),
    ),
    "man": (
        phrase_pattern(
            [
                r"(?:im|i am|for) a (?:guy|man|bloke|gent|fella|dude)",
                r"(?:for|book) my (?:husband|hubby|boyfriend|dad|father|brother)",
                r"my (?:husband|hubby|boyfriend|dad|father|brother) (?:needs|wants|would|is due)",
            ]
        ),
        phrase_pattern(["beard"]),
    ),
    "woman": (
        phrase_pattern(
            [r"(?:im|i am|for) a (?:woman|lady)|for my (?:wife|girlfriend|mum|mom|mother|sister)"]
        ),
        phrase_pattern([]),
    ),
    "adult": (phrase_pattern([rf"{AGED} {_GROWN}|adult|grown up"]), phrase_pattern([])),
    "small animal": (phrase_pattern([rf"{_SMALL_ANIMAL}s?"]), phrase_pattern([])),
}
_TOGETHER = phrase_pattern([r"side by side|same time|simultaneously|while (?:im|i) \w+"])
_AFTER = phrase_pattern(
    [
        r"(?:straight|right|just|directly|immediately) after(?:wards?)?|back to back",
        r"after (?:that|mine|me|his|hers|him|her)|one after (?:the other|another)|afterwards?",
    ]
)
_ANOTHER = phrase_pattern(
    [
        r"(?:another|a second|one more|a separate) (?:appointment|booking|visit)",
        r"(?:book|make|need|like) (?:another|a second|one more)(?: one)?(?! (?:day|time|date))",
    ]
)
_REBOOKING = phrase_pattern([r"rebook|re book|reschedule|book (?:\w+ )?(?:again|back in)|instead"])
_ONLY_ONE = phrase_pattern(
    [
        r"(?:just|only) (?:the |that )?one(?! (?:at|with|on|in|oclock|thirty|more))",
        r"(?:leave|forget|skip|scrap|drop|never mind|dont (?:worry|bother) (?:about|with))"
        r"(?: about)? the (?:other|second|next|rest)",
    ]
)
_NO_MORE = phrase_pattern(
    [r"thats (?:all|it for)|(?:leave|forget) (?:it|that)|never mind|(?:call|ring) back"]
)
_SHARED = phrase_pattern([r"too|as well|also|(?:one|same) for|the same|so (?:does|is|would)|each"])
_APART = phrase_pattern([r"(?:and|plus) (?:one|the same|another|also)"])
_PAIRED = phrase_pattern(
    [
        rf"(?:me|myself|{PERSON}|{_OWNED}) and (?:for )?(?:me|myself|i|(?:my|our|the) \w+)"
        r"(?! (?:is|says))"
    ]
)
_THE_SAME = re.compile(
    r"(?:(?:oh|yes|its|just|use|put it|under|the|in) )*(?:same|mine|my name|my own|me)"
    r"(?: (?:name|one|as|before|mine|again|and|number|details|please|is fine|too))*"
)


def find(words: Words) -> Iterator[Visitor]:
    """Only those who are to have something: "my wife says" is nobody's visit."""
    said = " ".join(words)
    others: list[Visitor] = []
    for found in _VISITOR.finditer(said):
        start, end = said.count(" ", 0, found.start()), said.count(" ", 0, found.end()) + 1
        before = words[start - 1] if start else ""
        is_possessive = found[0].endswith("s") or found[0] == "mine"
        wants = _WANTING.match(" ".join(words[end : end + 3]))
        is_story = _IN_A_STORY.match(" ".join(words[end : end + 2]))
        if pronoun := found["pronoun"]:
            unlike = _MALE if pronoun.startswith(("she", "her")) else _FEMALE
            meant = [each for each in others if not unlike.search(each.key)]
            if meant and (wants or before == "for") and not is_story:
                yield meant[-1]._replace(start=start, end=end, follows=before == "for")
        elif (before in ("for", "book", "and", "do") or wants or is_possessive) and not is_story:
            named = (found["whose"], found["other"], found["owned"] or found["person"])
            key = "" if found["me"] else "".join(filter(None, named)) or found[0]
            # "Book me" may be for somebody else, as "I need" may.
            only_asks = found["me"] and before == "book" and words[end : end + 1] != ("and",)
            is_sure = found["me"] not in _ASKING and not only_asks
            is_person = bool(found["person"] or found["me"])
            visitor = Visitor(start, end, key, is_person, before == "for", is_sure)
            others += [visitor] * bool(key)
            yield visitor


def several(words: Words) -> Several | None:
    said = " ".join(words)
    had = _HAD.search(said)
    return _counted(said) or (had and Several(CARDINALS.get(had["count"], 2), None))


def agrees_to_all(words: Words) -> bool:
    """ "Yes, both of them"."""
    return bool(_YES_TO_ALL.fullmatch(" ".join(words)))


def _counted(said: str) -> Several | None:
    if not (found := COUNTED.search(said)):
        return None
    before, after = said[: found.start()], said[found.end() + 1 :]
    if found["visits"] and before.endswith("the "):
        return None
    is_wanted = _AFTER_A_COUNT.match(after) or (before and _BEFORE_A_COUNT.search(before))
    if found["count"] and not (found["visits"] or is_wanted or said == found[0]):
        return None
    are_people = True if found["people"] or found["pair"] else False if found["owned"] else None
    return Several(CARDINALS.get(found["count"], 2), are_people)


def audiences(words: Words) -> dict[str, bool]:
    """Those of services.yaml that the words point to, and whether surely."""
    said = " ".join(words)
    found = {
        name: bool(sure.search(said))
        for name, (sure, possible) in _AUDIENCES.items()
        if sure.search(said) or possible.search(said)
    }
    return {name: is_sure for name, is_sure in found.items() if is_sure or "adult" not in found}


def timing(words: Words) -> Timing | None:
    said = " ".join(words)
    return "together" if _TOGETHER.search(said) else "after" if _AFTER.search(said) else None


def wants_only_one(words: Words) -> bool:
    return bool(_ONLY_ONE.search(" ".join(words)))


def wants_no_more(words: Words) -> bool:
    return wants_only_one(words) or bool(_NO_MORE.search(" ".join(words)))


def rebooks(words: Words) -> bool:
    return bool(_REBOOKING.search(" ".join(words)))


def wants_another(words: Words) -> bool:
    return bool(_ANOTHER.search(" ".join(words)))


def is_shared(words: Words) -> bool:
    """Somebody else is to have it too."""
    return bool(_SHARED.search(" ".join(words)))


def is_apart(between: Words) -> bool:
    """Of the words from a service to a visitor: "a trim, and one for my son" is not his trim."""
    return bool(_APART.search(" ".join(between)))


def are_together(words: Words) -> bool:
    """Two who are named share what is asked for: "me and my sister", "and one for my son"."""
    return bool(_PAIRED.search(" ".join(words))) or is_shared(words)


def says_the_same(words: Words) -> bool:
    return bool(_THE_SAME.fullmatch(" ".join(words)))
