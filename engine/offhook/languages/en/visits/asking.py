"""How callers ask about a service, and say what or whom they will have."""

import re
from collections.abc import Collection, Iterator

from offhook.languages.en.common_words import COMMON, FUNCTION
from offhook.languages.grammar import any_of, phrase_pattern, word_set
from offhook.languages.value_type import Words

_PRICE = phrase_pattern(
    [
        r"how much(?! (?:time|notice|longer|earlier|later|room|of|deposit|hair|food))",
        r"how (?:expensive|dear|pricey)|sets? (?:me|us|her|him) back|runs? (?:me|us) to",
        r"(?:whats|what is|what are|tell me|know) (?:the|your) (?:damage|prices?|costs?|rates?)",
        r"(?:what|is that|does|do|will|would) ... (?:costs?|charge)",
        r"is there (?:a|any) (?:charge|fee|cost)|(?:price|cost|quote) (?:of|for|on)",
        r"what (?:am|are|would|will) (?:i|we) (?:be )?(?:looking at|paying|pay)",
        r"(?:have|need) to pay for|what (?:does|would|will) ... (?:come to|work out at)",
        r"what (?:would|will) (?:a|an) (?!good|better|suitable)(?:\w+ ){1,4}be(?= for| roughly|$)",
        r"ballpark|(?:rough|idea of(?: the)?|sort of|kind of) (?:price|cost|money)",
        r"is (?:the|a|an) ... free(?: of charge)?$",
    ]
)
_OF_OTHER_CHARGES = phrase_pattern(
    [r"cancel\w*|miss|late|parking|park|deposit|no show|cards?|(?:dont|do not) (?:mind|care)"]
)
_LENGTH = phrase_pattern(
    [
        r"how long(?! (?:are you|do you stay|is the wait|have you|until|till|before|ago|in adv))"
        r"(?: \w+){0,8} (?:takes?|lasts?|allow|be there|be in|need|be)",
        r"how long (?:is|for) (?:a|an|the|that|it)(?! wait)|how much time",
    ]
)
_YOU = r"(?:you|u|ya)(?: (?:guys|lot|folks|all|also|still|ever|not))?"
_OFFERING = r"(?:do|offer|provide|fit|fix|repair|replace|carry out)"
_IF_OFFERED = (
    rf"(?:(?:do|d|dont) {_YOU}|dyou|(?:if|whether) {_YOU}|{_YOU} dont|does anyone(?: there)?)"
    rf" {_OFFERING}"
)
_OFFERED = phrase_pattern([rf"(?<!what )(?<!else ){_IF_OFFERED}", r"(?:something|thing) you do"])
_SOME = r"(?:(?:a|an|any|some|my|the|his|her) )?"
_THING = r"(?P<thing>\w+(?: \w+){0,2}?)"
_ENDED = rf"(?= (?:{any_of(FUNCTION)}|done|\w+day|tomorrow)\b|$| \|)"
_SOUGHT = tuple(
    re.compile(pattern)
    for pattern in (
        rf"(?<!what )\b{_IF_OFFERED} {_SOME}{_THING}{_ENDED}",
        rf"^(?:(?:so|oh|and|right|okay) (?:\| )?)*no {_THING}(?: \|)? (?:at all|then|either)\b",
        rf"^{_SOME}{_THING} (?:\| )?(?:{_IF_OFFERED} (?:that|those|them)|is that something you do)",
        rf"\b(?:book|book in for|in for|appointment for) (?:a|an) {_THING}{_ENDED}",
    )
)
# These stand where a service would, and are none.
_NO_SERVICE = word_set(
    """appointment appointments booking bookings slot slots visit session look chat service
    services job treatment treatments weekend weekends weekday weekdays friend couple second
    walk ins discount discounts voucher vouchers gift student students card cards cash"""
)
_THE_SAME_OF = re.compile(
    r"(?:(?:okay|oh|right|and|so|hmm|um|uh|wow|ah) )*(?:and|what about|how about|what if)\b"
)
_WHEN_BOOKED = phrase_pattern(
    [
        r"(?:what time|what day|when) (?:am i|are we|is (?:my )?\w+) (?:due|booked|in|down)",
        r"(?:what time|what day|when) (?:im|i am|were|\w+ is) (?:due|booked|down|coming in)",
    ]
)
_ANYONE = (
    r"(?:(?:dont|do not) (?:really |much )?(?:mind|care)|(?:doesnt|does not|no) (?:really )?matter"
    r"|not (?:too |really )?(?:fussed|fussy|bothered|picky))(?: about)? (?:who|whos|which {staff})",
    r"whoevers?|(?:any|whichever|whatever)(?: of (?:the|your))? {staff}s?(?! (?:but|except|other))",
    r"any(?:one|body)s?(?: (?:is|will|would|at all|you|whos|free|available|fine|then)|$)",
    r"(?:^(?:(?:oh|no|yes|okay|um|uh|just) )*|with )any(?:one|body)"
    r"(?! (?:but|except|other|apart|else|there))",
)
_STAFF = word_set("person vet stylist barber mechanic therapist doctor dentist nurse groomer")
_CHANGING = re.compile(r"\b(?:change|swap)(?: (?:the|my|a|both|all|two|four|front|back|rear))*$")
_REPLACED = word_set("change replacement fitting fit pads discs tyre tyres tire tires battery bulb")
_BOOKINGS = word_set("appointment booking booked slot")
_ONLY = re.compile(
    r"\b(?:only|just)(?: (?:do|book|want|need|keep|have|make it))?(?: (?:the|my|his|her|a|an))?$"
)
_OF_A_BOOKING = phrase_pattern(
    [
        r"appointments?|bookings?|booked|slot|down for|due (?:in|at|on)|(?:supposed|meant) to",
        r"mov\w+|chang\w+|swap|switch|shift|re ?(?:schedul|arrang|book)\w*|postpone|put off|push",
        r"instead|after all|any ?more|no longer|cant|cannot|wont|make (?:it|that)|come up|clash\w*",
        r"earlier|later|forward|another|different|coming in|im in",
        r"(?:can|could) (?:it be|that be|we do)",
    ]
)
_REFUSING = re.compile(
    r"\b(?:(?<!if )(?<!is )(?<!why )not(?: (?:with|have|see))?"
    r"|(?:dont|do not) (?:want|like)(?: to \w+)?"
    r"|(?:didnt|did not|dont|never) (?:really )?(?:like|get on with|get along with|rate)"
    r"|(?:not|wasnt|werent) (?:\w+ )?(?:happy with|keen on|impressed with|a fan of)|avoid"
    r"|(?:dont|do not) (?:put|book|give) \w+(?: in)?(?: with)?|(?:it|that) isnt)$"
)
_WHAT_THERE_IS = re.compile(
    r"(?:\w+ ){0,4}what (?:is there|have you got|do you have|are (?:the|my) (?:options|choices))"
)
_TO_BOOK = phrase_pattern(
    [r"(?:like|want|need|can i|could i|after)(?: to)? (?:book|(?:make |get )?an appointment)"]
)
_GOODBYE = re.compile(
    r"\b(?:(?:good ?)?bye|cheerio|ta ra)(?: (?:bye|now|then|for now|thanks|thank you|love))*$"
)
_PUTTING_OFF = phrase_pattern(
    [
        r"(?:have a|ill|let me|to) think|(?:ring|call|get|come) (?:you )?back|shop around|leave it",
        r"(?:just|only) (?:asking|wondering|checking|curious|wanted)|not (?:\w+ )?(?:now|yet)",
        r"(?:maybe|perhaps) (?:later|another time|next time)|let you know",
        r"(?:check|talk|speak) (?:with|to) my",
        r"(?:too|bit) (?:much|dear|expensive|steep|pricey)|thanks anyway",
    ]
)
_DONE = re.compile(r"\b(?:my|his|her|their) (\w+ (?:done|\w{2,}[^e ]ed))\b")
# What goes with a service, and is named so tersely that the reader sees no thing in it.
_EXTRA = re.compile(
    r"\b((?:hair )?(?:wash|shampoo|rinse|condition|style|dry|finish(?! at)|set|curl|straighten|tone"
    r"|toner|gloss|bath|brush|polish|wax|clean|vacuum)(?:ed|d)?(?: (?:my|his|her) hair)?)"
    r"(?=$| (?:and|with|plus|then|on|at|for|in|this|next|to\w+|\w+day"
    r"|please|first|too|as|cut|trim)\b)"
)
_STATE = re.compile(
    r"(?:is|are|has|have|looks?|keeps?|shows?|showing|(?:com|grow|gett)ing)\b"
    r"(?! (?:what|all i|due|overdue|to be|next|first|for|at|on|with|fine|okay)\b)"
)
_LINKING = re.compile(
    r"(?:(?:and|with|plus|then|also) )+(?:(?:a|an|the|some|my|his|her|their) )?"
    r"(?:(?:quick|good|little|head|scalp) )?"
)
# "Can you" and "is it all right if" ask for something, which may be worth a note.
_QUESTION = re.compile(
    r"(?:(?:and|but|also|oh) )*(?:(?:do|will|would) (?:i|we) (?:have|need)|should (?:i|we)"
    r"|does (?:it|that)|will it|(?:how|what|where|when|why) (?:do|does|is|are|should|will))\b"
)
_OWNING = re.compile(
    r"(?:(?:hi|hello|hey|oh|um|uh|so|yes|yeah|sorry|its|im calling|im ringing|about|regarding) )*"
    r"(?:(?:my|our|his|her)(?: \w+s)?|(?:ive|weve|hes|shes)(?: got)? an?|(?:i|we) have(?: got)? an?"
    r"|my \w+ has(?: got)? an?)"
)
_PROPOSING = re.compile(
    r"\b(?:(?:can|could) (?:i|we|you|it|that|s?he)|is|would|any chance"
    r"|(?:how|what) about|make it)\b"
)
_DATING = word_set("on at this next for with is are the in booked appointment booking")
_ALTERNATIVE = word_set("or and if otherwise also too another")


def proposes_a_move(before: Words, within: Words, between: Words, after: Words) -> bool:
    """The words around the values of "my | trim on Friday | could we do | Monday | please"."""
    is_owned = _OWNING.fullmatch(" ".join(before)) and _DATING.issuperset(within)
    is_instead = _ALTERNATIVE.isdisjoint((*between, *after)) and "well" not in after
    return bool(is_owned and is_instead and _PROPOSING.search(" ".join(between)))


def opens_a_question(words: Words) -> bool:
    return bool(_QUESTION.match(" ".join(words)))


def things_done(words: Words) -> Iterator[range]:
    """The "ears pierced" of "I want my ears pierced", and the "wash" of "wash and cut"."""
    said = " ".join(words)
    for found in (*_DONE.finditer(said), *_EXTRA.finditer(said)):
        start = said.count(" ", 0, found.start(1))
        yield range(start, start + len(found[1].split()))


def links_things(between: Words) -> bool:
    """What stands on either side of these words is asked for together."""
    return bool(_LINKING.fullmatch("".join(f"{word} " for word in between)))


def tells_its_state(after: Words) -> bool:
    """Of the thing before these words: "are showing", unlike "need doing" or "is what I want"."""
    return bool(_STATE.match(" ".join(after)))


def speaks_of_a_booking(words: Words) -> bool:
    """Of one that stands, or of changing it."""
    return bool(_OF_A_BOOKING.search(" ".join(words)))


def refuses(before: Words) -> bool:
    """Whoever is named next is not wanted."""
    return bool(_REFUSING.search(" ".join(before)))


def asks_what_there_is(words: Words) -> bool:
    return bool(_WHAT_THERE_IS.fullmatch(" ".join(words)))


def asks_to_book(words: Words) -> bool:
    """In so many words. The reader takes any tale of trouble for a wish to book."""
    return bool(_TO_BOOK.search(" ".join(words)))


def with_noun(words: Words, noun: Words) -> Words:
    """The "one" of "the two hour one" is no number."""
    at = next((at for at in range(2, len(words)) if words[at] == "one"), None)
    if at is None or "the" not in words[: at - 1] or words[at - 1] in FUNCTION:
        return words
    return (*words[:at], *noun, *words[at + 1 :])


def says_goodbye(words: Words) -> bool:
    return bool(_GOODBYE.search(" ".join(words)))


def puts_off(words: Words) -> bool:
    """Asked whether to book: "I'll let you know"."""
    return bool(_PUTTING_OFF.search(" ".join(words)))


def asks_price(words: Words) -> bool:
    said = " ".join(words)
    return bool(_PRICE.search(said)) and not _OF_OTHER_CHARGES.search(said)


def asks_length(words: Words) -> bool:
    return bool(_LENGTH.search(" ".join(words)))


def asks_if_offered(words: Words) -> bool:
    return bool(_OFFERED.search(" ".join(words)))


def asks_when_booked(words: Words) -> bool:
    return bool(_WHEN_BOOKED.search(" ".join(words)))


def asks_the_same_of(words: Words) -> bool:
    """After an answer, "and a perm?" asks its question again."""
    return bool(_THE_SAME_OF.match(" ".join(words)))


def sought(words: Words, breaks: Collection[int]) -> range | None:
    """The words that stand where a service's name would: "do you do gel nails"."""
    marked = (f"{w} |" if at in breaks and words[at + 1 :] else w for at, w in enumerate(words))
    said = " ".join(marked)
    for found in filter(None, (pattern.search(said) for pattern in _SOUGHT)):
        thing = found["thing"].split()
        is_plain = COMMON.issuperset(thing) or not FUNCTION.isdisjoint(thing)
        if not is_plain and _NO_SERVICE.isdisjoint(thing):
            start = len(said[: found.start("thing")].replace("|", "").split())
            return range(start, start + len(thing))
    return None


def will_have_anyone(words: Words, called: Collection[str]) -> bool:
    """`called` is what the line calls one of its staff."""
    staff = any_of(map(re.escape, _STAFF.union(called)))
    pattern = phrase_pattern(each.replace("{staff}", staff) for each in _ANYONE)
    return bool(pattern.search(" ".join(words)))


def changes_part(before: Words, service: Words, after: Words) -> bool:
    """Of words that name a service by a thing: "change my tyres" asks for work on them."""
    is_moved = after[:1] in (("to",), ("from",)) or not _BOOKINGS.isdisjoint((*before, *after))
    is_part = not _REPLACED.isdisjoint(service)
    return is_part and not is_moved and bool(_CHANGING.search(" ".join(before)))


def keeps_only(before: Words) -> bool:
    """Whatever is named next is all that is wanted."""
    return bool(_ONLY.search(" ".join(before)))
