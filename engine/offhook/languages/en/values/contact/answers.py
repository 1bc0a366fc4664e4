"""The words around a dictated answer, and those with which a caller corrects a part of it."""

import re
from collections.abc import Iterator

from offhook.languages.en.values.pieces import FILLERS
from offhook.languages.en.words import words
from offhook.languages.grammar import any_of
from offhook.languages.value_type import Words

CORRECTING = r"(?:(?:oh|uh|um) )?(?:(?:no|sorry|wait|oops|actually|i mean|i meant|make that) ){1,3}"
CORRECTING += r"(?:(?:its|thats) )?"

_CORRECTION = re.compile(rf"(?<= ){CORRECTING}")
_OPENING = re.compile(
    rf"(?:(?:{any_of(FILLERS - {'so', 'okay', 'er'})}|yes|yeah|sure|no|sorry|hi|hello|actually"
    r"|i said|it is|thats|that is|that would be|it should be|this is|i live at|we live at|were at"
    r"|(?:my )?first name(?! is)|im at"
    r"|spelled|spelt|written|(?:you|we|i) spell (?:it|that)|(?:the )?(?:correct )?spelling is"
    r"|(?:(?:my|the|our) )?(?:(?:full|first|last|home|delivery|street) )?"
    r"(?:(?:sur)?name|(?:e ?mail )?address|e ?mail|post ?code|postal code|zip(?: code)?)(?: is|s)"
    r") )*"
)
_CLOSING = re.compile(r"(?: (?:please|thanks|thank you|uh|um)){1,3}$")
_WRITTEN_WORD = re.compile(r"[^\W\d_]+(?:['\u2019-][^\W\d_]+)*")
_LONGEST = 80


def answer_span(said: Words) -> range:
    """Without "yes, it's" and "please". Empty for more words than any answer has."""
    if len(said) > _LONGEST:
        return range(0)
    opening = _OPENING.match(" ".join(said) + " ")
    start = opening[0].count(" ") if opening else 0
    closing = _CLOSING.search(" ".join(said[start:]))
    return range(start, len(said) - (closing[0].count(" ") if closing else 0))


def answer_in(text: str) -> Words:
    said = words(text)
    span = answer_span(said)
    return said[span.start : span.stop]


def at_correction(said: Words) -> tuple[int, int] | None:
    """Where the last "no" or "sorry, I mean" after some other words starts and ends."""
    text = " ".join(said) + " "
    marks = [mark for mark in _CORRECTION.finditer(text) if mark.end() < len(text)]
    if not marks:
        return None
    return text.count(" ", 0, marks[-1].start()), text.count(" ", 0, marks[-1].end())


def written_words(text: str) -> Iterator[str]:
    """Each word with its apostrophes, hyphens, accents and capitals."""
    return (found[0].replace("\u2019", "'") for found in _WRITTEN_WORD.finditer(text))


def capitalised(name: str) -> str:
    """ "o'brien" and "mcdonald" as O'Brien and McDonald. Capitals inside a word are kept."""
    name = name.lower() if name.isupper() else name
    starts = r"(?:^|(?<=[ -])|(?<=\b[^\W\d_]')(?=\w\w)|(?<=\b[Mm]c)(?=\w\w))[^\W\d_]"
    name = re.sub(starts, lambda letter: letter[0].upper(), name)
    return re.sub("-(?:On|Upon|In|Under|The|Le)(?=-)", lambda link: link[0].lower(), name)


def as_in_text(value: str, text: str) -> str:
    """Each word of the value as the text writes it: "Smith Jones" from "Smith-Jones"."""
    for written in dict.fromkeys(written_words(text)):
        plain = words(written)
        # "S-M-I-T-H" and "WHitlock" show how it was spelled out, not how it is written.
        if plain and min(map(len, plain)) > 1 and not re.search("[A-Z]{2}.*[a-z]", written):
            ordinary = written.isascii() and written.isalpha() and written[1:].islower()
            if not (ordinary or (written.isalpha() and written.isascii() and written.isupper())):
                pattern = rf"(?i)(?<![\w'-]){re.escape(' '.join(plain))}(?![\w'-])"
                value = re.sub(pattern, capitalised(written), value)
    return value
