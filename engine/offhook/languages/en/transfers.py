"""Finds each way of reaching a person in a turn. The words before it say whether it is wanted."""

import re
from collections.abc import Collection, Iterator

from offhook.languages.language import Summons
from offhook.languages.value_type import Words

_THE = r"(?:(?:an?|the|any|your|another|some|one of (?:the|your)) )?"
# These may also be who does the work: "a haircut with the owner".
_SENIOR = (
    rf"(?:{_THE}(?:(?:duty|general|practice|store|shop|salon|branch|office) )?"
    r"(?:manager|manageress|management|owner|proprietor|boss)s?"
    r"|(?:whoever|the (?:person|one|man|woman|lady|guy)|some(?:one|body))(?:s| is| whos?| who is)?"
    r" (?:in charge|(?:runs|owns|manages) (?:it|\w+ (?:place|shop|salon|business))))"
)
_REAL = r"(?:real|live|actual|proper)"
_DESK = (
    rf"{_THE}(?:(?:{_REAL} )*(?:operator|agent|human(?: being)?|representative|rep|receptionist"
    r"|reception|supervisor|member of (?:the |your )?(?:staff|team)|staff member|colleague"
    rf"|customer service|front desk)s?|(?:{_REAL} )+(?:person|people))"
)
_SOMEONE = (
    rf"(?:(?:some|any)(?:one|body)(?: someone)*(?: else| real)?|{_THE}(?:person|people|staff))"
)
_TITLED = rf"(?:{_SENIOR}|{_DESK})"
_ANYBODY = rf"(?:{_TITLED}|{_SOMEONE})"
_TALK = r"(?:speak|talk|chat|an? (?:\w+ )?(?:word|chat))"
_HANDING = (
    r"(?:(?:put|putting|patch|patching|patched)(?: me| us| the call)? through(?! for\b)"
    r"|(?:transfer|connect|redirect)(?:r?ing)? (?:me|us|my call|the call)"
    r"|be (?:transferred|connected)|(?:pass|hand)(?:ing|ed)? (?:me|us) (?:over|on|off|around))"
)
_TO_THE_PHONE = r"(?:on|(?:to come )?to) the (?:phone|line|telephone)"
_POLITELY = r"(?: ,| please| now| right now| already| thanks| thank you| i said)"
# The clause ends, or the reason follows. "The manager to cut my hair" goes on otherwise.
_THEN = (
    rf"(?={_POLITELY}*(?: ,(?! for\b)|$| (?:about|regarding|because|its|my|i|im|ive|this"
    r"|you|your|we|to (?:sort|deal|call|ring|explain|look into))\b))"
)
_WANT = r"(?:(?:want|wanted|need|demand|get me|give me|fetch me|id like)|ask(?:ed|ing)? for)"
_LEAD_IN = r"(?:no|nope|nah|yes|yeah|okay|oh|um|uh|look|listen|sorry|please|just|now|i said|,)"

# Each with whether it only names a title, and whether it may ask for an appointment.
_WAYS = (
    (rf"{_TALK} (?:to|with) {_SOMEONE}(?= (?:about|regarding|who|that)\b)", False, True),
    (rf"(?:{_TALK} (?:to|with)|deal with|complain to) {_ANYBODY}", False, False),
    (rf"{_TALK} (?:to|with) an? {_REAL} \w+", False, False),
    (rf"(?:discuss|talk|raise)(?: \w+){{1,4}} with {_TITLED}", False, True),
    (rf"(?:have|get|ask|can|could) {_ANYBODY} (?:to )?(?:call|ring|phone) (?:me|us)", False, False),
    (rf"{_ANYBODY}(?: \w+){{0,2}} (?:i|we) (?:can|could)(?: \w+ly)? (?:{_TALK}|ask)", False, False),
    (rf"(?:{_HANDING}|(?:pass|put|send) (?:me|us)(?: on)?|transfer) to {_ANYBODY}", False, False),
    (rf"{_HANDING}(?: with {_ANYBODY})?(?! (?:to|with|from)\b)", False, False),
    (r"(?:put|patch) (?:me|us) through to", False, False),
    (rf"(?:get|put|fetch|bring|have|{_WANT}) {_ANYBODY} {_TO_THE_PHONE}", False, False),
    (rf"put {_ANYBODY} on(?! (?:my|this|your)\b){_THEN}", False, False),
    (r"(?<!nothing )(?:to|i) complain|(?:have|got) a complaint(?= about|$)", False, False),
    (r"(?:make|lodge|file) a (?:formal )?complaint", False, False),
    (rf"(?:reach|catch|get hold of|get through to|(?<!i )get) {_TITLED}{_THEN}", True, False),
    (rf"(?:fetch|grab)(?: me)? {_ANYBODY}(?: for me)?{_THEN}", True, False),
    (rf"is {_TITLED} (?:there|about|around|available|in)(?: today)?{_THEN}", True, False),
    (rf"where(?:s| is) {_SENIOR}{_THEN}", True, False),
    (rf"is there {_DESK}|who(?:s| is) in charge(?! of)", True, False),
    (rf"{_WANT} (?:{_DESK}|a person){_THEN}", True, False),
    (rf"{_WANT}(?: to see)? {_SENIOR}{_THEN}", True, True),
    # One word by itself in a longer turn may be the caller's own job.
    (rf"^(?:{_LEAD_IN} )*{_DESK}{_POLITELY}*$|(?<=, ){_DESK} please", True, False),
    (rf"^(?:{_LEAD_IN} )*{_SENIOR}{_POLITELY}*$|(?<=, ){_SENIOR} please", True, True),
)  # fmt: skip
# These ask for nobody, but can be turned down.
_SPOKEN_OF = (
    rf"(?:(?:speaking|talking) (?:to|with)|get|fetch|find|bother|call)(?: me)? {_ANYBODY}"
    rf"|{_TITLED}|{_THE}(?:person|people|staff)|(?:an? )?(?:transfer|connect)\w*"
)
_ANY_WAY = "|".join(f"({way})" for way, _, _ in _WAYS)
_REACHING = re.compile(rf"\b(?:{_ANY_WAY}|{_SPOKEN_OF})\b")

_BETWEEN = (
    r"(?:(?:want|wanna|need|wish|have|ask|asked|asking|say|said|mean|trying|looking|like|bother|go"
    r"|really|even|actually|for|you|to|be|being|get|in) ){0,5}"
)
# "Why not", "don't you" and "I'm not being put through" ask for it.
_REFUSED = re.compile(
    r"(?<!why )(?<!if you )(?<!if i )(?<!you )"
    r"\b(?:dont|do not|didnt|did not|wasnt|never|no need|neednt|no point|rather not|prefer not"
    rf"|not(?= asking| looking| trying| $))(?! you\b| have (?!to\b|$)| get to\b) {_BETWEEN}$"
    r"|\byou (?:(?:dont|do not) (?:need|have) to|neednt) $"
)
# On a condition, in a story, or in the caller's own time.
_NOT_NOW = re.compile(
    r"\b(?:(?:if|unless)(?! (?:i|you) (?:could|can|might|may) (?:\w+ )?$)(?: \S+){0,8}|otherwise"
    r"|or|dont|(?<!why )not|never|(?:did|would|could|wo|need)nt|they|s?he|who|ill|i will"
    rf"|(?<!who )(?:do|will|would|should) (?:i|we)|(?:before|after|when) (?:i|we)"
    rf"|told me|had|used|nice|lovely) {_BETWEEN}"
    r"(?:(?:can|could|may) i |id |i )?" + _BETWEEN + "$"
)
_WHY_NOT = re.compile(r"\b(?:why (?:dont|wont)|cant|wont|couldnt) you $")
_LATER = re.compile(
    r"(?: (?:about|regarding)(?: \w+){1,4})?"
    r" (?:(?:when|once|on the day|at the (?:time|appointment)|after|before|during|in person)\b"
    r"|(?:first )?(?:, )?(?:and|then)(?: \w+){0,2} (?:call|ring|get|phone)(?: you)? back)"
)
# "You're not a person" and "I don't want a machine" are complaints.
_OF_THE_LINE = re.compile(
    r"\b(?:(?:youre|you are|this is|its|thats) not|machine|robot|computer|recording)\b"
)


def summonses(words: Words, breaks: Collection[int], staff: Collection[int]) -> Iterator[Summons]:
    plain = ("someone" if at in staff else word for at, word in enumerate(words))
    marked = (f"{word} ," if at in breaks else word for at, word in enumerate(plain))
    said = " ".join(marked).removesuffix(" ,")
    for found in _REACHING.finditer(said):
        before, after = said[: found.start()], said[found.end() :]
        start, end = (len(said[:at].replace(",", "").split()) for at in found.span())
        if _REFUSED.search(before):
            if not _OF_THE_LINE.search(said):
                yield Summons(range(start, end), is_wanted=False)
        elif found.lastindex and _is_for_now(before, after):
            yield Summons(range(start, end), True, *_WAYS[found.lastindex - 1][1:])


def _is_for_now(before: str, after: str) -> bool:
    is_put_off = _NOT_NOW.search(before) and not _WHY_NOT.search(before)
    return not (is_put_off or _LATER.match(after))
