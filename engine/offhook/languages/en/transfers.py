"""Whether a caller who speaks of being put through is asking for it, or turning it down."""

import re

from offhook.languages.value_type import Words

_PERSON = (
    r"(?:(?:an?|the|any|your|another|some) )?(?:(?:real|live|actual) )?"
    r"(?:operator|agent|human(?: being)?|person|people|representative|rep|receptionist|reception"
    r"|manager|supervisor|staff|member of staff|colleague|customer service|front desk)s?"
)
_ANYBODY = rf"(?:{_PERSON}|(?:some|any)(?:one|body)(?: else)?)"
_HANDING = (
    r"(?:(?:put|putting|patch|patching|patched)(?: me| us| the call)? through"
    r"|(?:transfer|transferring|transferred|connect|connecting|connected|redirect)(?: me| us)?"
    r"|(?:pass|passing|passed|hand|handing|handed)(?: me| us)? (?:over|on|off|around))"
)
_TRANSFER = (
    rf"(?:(?:an? )?{_HANDING}(?: (?:to|with) {_ANYBODY})?"
    rf"|(?:speak|speaking|talk|talking|deal|(?:pass|put|send) (?:me|us)) (?:to|with) {_ANYBODY}"
    rf"|(?:get|fetch|find|bother|call)(?: me)? {_ANYBODY}|{_PERSON})"
)
_BETWEEN = (
    r"(?:want|wanna|need|wish|have|ask|asked|asking|say|said|mean|trying|looking|like|bother|go"
    r"|really|even|actually|for|you|to|be|being|get|in)"
)
# "Why not", "don't you" and "I'm not being put through" ask for it.
_REFUSED = re.compile(
    r"(?<!why )(?<!if you )(?<!if i )(?<!you )"
    r"\b(?:dont|do not|didnt|did not|wasnt|never|no need|neednt|no point|rather not|prefer not"
    r"|not(?= asking| looking| trying| an? | the ))(?! you\b| have (?!to\b)| get to\b)"
    rf"(?: {_BETWEEN}){{0,5}} {_TRANSFER}\b"
    rf"|\byou (?:dont|do not) (?:need|have) to {_TRANSFER}\b|\byou neednt {_TRANSFER}\b"
)
# "You're not a person" is a complaint.
_OF_THE_LINE = re.compile(r"\b(?:youre|you are|this is|its|thats) not\b")
_ASKED = re.compile(rf"\b(?:{_TRANSFER}|some(?:one|body)|machine|robot|computer|recording)\b")
_LEAD_IN = (
    r"(?:no|nope|nah|yes|yeah|okay|oh|um|uh|look|listen|sorry|please|just|now|again|and|so"
    r"|(?:(?:like|as) )?(?:i|ive) (?:(?:already|just|have) )?(?:said|told you|asked you)(?: to)?"
    r"|(?:can|could|will|would) (?:you|i)|let me)"
)
_WANTING = (
    r"(?:(?:i|ive|im|id) (?:(?:already|just|really|still|would|was|am|have) )?"
    r"(?:want|wanted|need|like|asked|asking|keep asking)(?: for| you to| to be| to)?|give me)"
)
# "A person" alone may be a party, and "someone else" one of the staff.
_DEMANDED = re.compile(
    rf"(?:{_LEAD_IN} )*(?:{_WANTING} |(?!(?:\w+ )?(?:person|people|staff)))"
    rf"(?!(?:get|find)(?: me)? (?:some|any)|(?:any|another) |the pe|(?:transfer|connect)\w*$)"
    rf"{_TRANSFER}"
    r"(?: please| now| right now| already| thanks| thank you| i said)*"
)

# "Someone about my knee" may be an appointment, and "someone when I arrive" is for later.
_NOW = r"\b(?! (?:when|once|on the|at the|after|before|during|there|in person)\b)"
_WHOM = rf"(?:{_PERSON}|some(?:one|body)(?! (?:about|regarding|who|that)\b)){_NOW}"
_REQUESTED = re.compile(
    r"\b(?:(?:(?:can|could|may) i|let me|(?:id|i would) (?:rather|prefer to|sooner)"
    rf"|i demand to|(?<!do )(?<!will )(?<!would ){_WANTING})(?: just| please)?"
    rf" (?:(?:speak|talk|have a word|deal) (?:to|with) {_WHOM}|complain|make a complaint)"
    r"|(?:put|patch) (?:me|us) through\b(?! for\b)"
    rf"|(?:transfer|connect|pass) (?:me|us) (?:to|with) {_WHOM}"
    r"|(?:get me|i want|i need) an? (?:real person|human|operator|manager|supervisor)\b)"
)
_PROVISO = re.compile(
    r"\b(?:(?:if|unless)(?: \w+){0,8}|otherwise|or"
    rf"|(?:dont|(?:did|would|could|wo|need)nt|not|never|no need|they|s?he|who)(?: {_BETWEEN})*) $"
)


def requests_a_person(words: Words) -> bool:
    """In so many words, whatever reason the rest of the turn gives."""
    said = " ".join(words)
    return any(not _PROVISO.search(said[: found.start()]) for found in _REQUESTED.finditer(said))


def demands_a_person(words: Words) -> bool:
    """The turn says nothing else, however it insists."""
    return bool(_DEMANDED.fullmatch(" ".join(words)))


def declines_a_person(words: Words) -> bool:
    """Not if the turn goes on to ask for another, or objects to the line itself."""
    rest, refusals = _REFUSED.subn("-", said := " ".join(words))
    return bool(refusals) and not (_ASKED.search(rest) or _OF_THE_LINE.search(said))
