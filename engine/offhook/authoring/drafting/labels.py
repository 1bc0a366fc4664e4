"""What a drafted line calls its slots and questions: "any vet", "Are you asking about ...?"."""

import re
from collections.abc import Mapping

from offhook.domain.diary.roles import roles_of
from offhook.languages.language import Language

# "Appointment" is not among them, since callers mean the whole booking by it.
_KINDS_OF_SERVICE = ("treatment", "job", "procedure", "lesson", "class", "therapy")
_NO_TITLES = ("staff", "employee", "team", "names")
_ANYBODY = ("team member", "person")
_MOST_TITLES = 2
_HONORIFICS = {"dr", "mister", "mrs", "ms", "miss"}

_WH = r"(?:wh|how)\w*(?: \w+){0,3}? "
_HOW_TO = re.compile(rf"(?i)(?P<asks>{_WH})(?:do|can|should) (?:i|we) (?!need|have)(?P<rest>.*)")
_INVERTED = re.compile(
    rf"(?i)(?P<asks>{_WH})?(?P<verb>do|does|can|could|is|are|am|will|should|may|have) "
    r"(?P<who>(?:i|you|we|there|it|children|people)\b|(?:my|our|your|the) \w+|\w+s\b(?<!\bthis))"
    r"(?P<rest> .*|)"
)
_SUPPOSING = re.compile(r"(?i)what (?:happens |do (?:i|we) do )?(if|when) (.*)")
_ABOUT = re.compile(r"(?i)(?:what|how) about (.*)")
# These have the order of a statement already: "who marks the homework".
_OF_A_SUBJECT = re.compile(
    r"(?i)(?:who |what (?!does\b))(?!is\b|was\b)(?:\w+s|will be|can)\b"
    r"(?! (?:do|are|can|should|will|i|you|we)\b).*"
)
_DESCRIBED = re.compile(
    rf"(?i)(?P<asks>{_WH})?(?P<verb>is|are) (?P<who>.*?) ?(?P<rest>\b(?:as|ok|okay|free|safe|best"
    r"|extra|necessary|included|allowed|needed|required|provided|\w+[ai]ble)\b.*)"
)
_THING = re.compile(r"(?i)wh(?:at|o)(?:['\u2019]s| is| are) ((?:your|the) .*)")
_IS_A_SENTENCE = re.compile(r"(?i)\b(?:wh(?:at|o|y|en|ere|ich)|how|i|you|is|are|do|does|can)\b")
_TURNED = {"i": "you", "me": "you", "my": "your", "we": "you", "our": "your", "us": "you"}
_TURNED |= {"am": "are", "i'm": "you're", "i've": "you've", "myself": "yourself"}
_TURNED |= {"you": "us", "your": "our", "you're": "we're", "/": "or", "&": "and"}
_BEFORE_A_SUBJECT = ("if", "while", "when", "that", "before", "after", "until", "whether")


def service_called(heading: str) -> list[str]:
    own = (word.removesuffix("s") if word != "class" else word for word in heading.split("_"))
    return [*(word for word in own if word in _KINDS_OF_SERVICE), "service"]


def staff_called(slot: str, roles: Mapping[str, str], language: Language) -> list[str]:
    """By the heading of their names, or else by what they are: "vet or nurse"."""
    if slot not in _NO_TITLES:
        return [slot, _ANYBODY[-1]]
    firsts = (own[0] for cell in roles.values() if (own := roles_of(cell, language)))
    titles = list(dict.fromkeys(role[-1] for role in firsts))
    if not 0 < len(titles) <= _MOST_TITLES or _HONORIFICS.intersection(titles):
        return list(_ANYBODY)
    return [" or ".join(titles), _ANYBODY[-1]]


def question_called(question: str) -> str:
    """The question "Do you take cards" is about "whether we take cards"."""
    for clause in reversed(re.split(r"[,.;:] (?:and |but |so )?| [-\u2013] ", question)):
        if label := _indirect(question) or _indirect(clause):
            return label
    if _IS_A_SENTENCE.search(question):
        return f"the question \u201c{question}\u201d"
    first, *rest = question.split()
    return _turned(" ".join((first.lower() if first.istitle() else first, *rest)))


def _indirect(question: str) -> str | None:
    if thing := _THING.fullmatch(question):
        return _turned(thing[1])
    if supposing := _SUPPOSING.fullmatch(question):
        return f"what happens {_turned(' '.join(supposing.groups()))}"
    if about := _ABOUT.fullmatch(question):
        return _turned(about[1])
    if question.casefold().startswith("who ") and _OF_A_SUBJECT.fullmatch(question):
        return _turned(f"who{question[3:]}")
    if how_to := _HOW_TO.fullmatch(question):
        return f"{how_to['asks'].casefold()}to {_turned(how_to['rest'])}"
    if not (found := _INVERTED.fullmatch(question) or _DESCRIBED.fullmatch(question)):
        is_in_order = _OF_A_SUBJECT.fullmatch(question)
        return _turned(question[0].lower() + question[1:]) if is_in_order else None
    verb, rest = found["verb"].casefold(), found["rest"].split()
    if verb == "does" and rest:
        verb = re.sub(r"(?<=[sxo])s$|(?<=[cs]h)s$", "es", f"{rest.pop(0)}s").replace("haves", "has")
    who = "we" if found["who"].casefold() == "you" else _turned(found["who"])
    told = _turned(" ".join(("" if verb == "do" else verb, *rest)))
    return " ".join(f"{(found['asks'] or 'whether ').casefold()}{who} {told}".split())


def _turned(text: str) -> str:
    """From the caller's mouth into the line's."""
    words = text.replace("\u2019", "'").replace("I was", "I were").split()
    return " ".join(
        "we"
        if word == "you" and before in _BEFORE_A_SUBJECT
        else _TURNED.get(word.casefold(), word)
        for before, word in zip(("", *words), words, strict=False)
    )
