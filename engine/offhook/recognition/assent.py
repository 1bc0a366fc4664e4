"""Whether one hearing of the answer to a read-back casts doubt on a yes in another.

Understanding decides what a hearing means, but it sees only those that are passed on. The word
lists are model-written, in the spelling of `offhook.domain.words`.
"""

import re
from collections.abc import Sequence

from offhook.acts import Hypothesis, NBest
from offhook.domain.words import Words, words
from offhook.recognition.grammar import UNKNOWN

# With one of these, a sentence is never taken for a yes.
_REFUSING = frozenset(
    words(
        """no nope nah naw negative incorrect not never dont doesnt didnt isnt wasnt wont cant
        cannot wouldnt wrong but if unless except although though however instead maybe perhaps
        possibly probably wait hold stop"""
    )
)
# These may be part of a yes, such as "yes, cancel it", but only if every hearing has them.
_WARY = frozenset(
    words(
        """neither none nothing false mistake mistaken misheard
        misunderstood arent shouldnt couldnt havent aint rather sorry actually oops
        cancel change switch swap move add remove forget scrap scratch undo back again restart
        reset different another other only almost nearly might depends unsure dunno suppose
        hang second sec moment minute later before check what pardon repeat"""
    )
)
_YESES = frozenset(words("yes yeah yep yup yah yea ya aye"))
# All that a plain yes is made of. "Yet" is how a clipped one is often written.
_ASSENTING = _YESES | frozenset(
    words(
        """yet okay alright right correct fine good great perfect
        lovely nice wonderful excellent brilliant awesome cool exactly precisely affirmative
        sure certainly absolutely definitely totally indeed course agree agreed accept spot bet
        confirm confirmed book reserve order place make complete proceed go ahead lock put take
        booking reservation appointment details sounds looks seems works work suits got want wanted
        need like asked said means thing through quite just everything everythings
        please thanks thank cheers much very sir maam um uh oh ah well so mhm huh
        i ill id im we you youve me us my it its that thats thatd thatll this the one a all
        is am be do can will would should have lets and for of to on in by with then now"""
    )
)
_REASSURANCES = re.compile(
    r"\b(?:why not|no (?:problem|worries|doubt)|not a problem|cant wait|what (?=i|id\b))"
)
# Objections that are made of the words of a yes.
_DISGUISED = re.compile(r"\buh uh\b|^(?:is (?:that|it|this)|(?:do|can|should|would) i)\b")


def is_doubtful_yes(text: str, biased: NBest, free: NBest, expected: Sequence[str]) -> bool:
    """The lists hold the plausible hearings, best first.

    No list holds every correction, or a no in every language. So a strong rival may add nothing
    but assent: that is the best biased hearing, and the best free one if it is longer.
    """
    longer = len(words(free[0].text)) > len(words(text))
    strong = (biased[0], free[0]) if longer else (biased[0],)

    def news(rival: Hypothesis) -> set[str]:
        return set(_telling(rival.text)) - set(_telling(text)) - _ASSENTING

    if any(news(rival) & (_REFUSING | _WARY) for rival in biased + free):
        # Beside an objection, even a wordy yes is not trusted.
        said = words(text)
        most = len(said) if _YESES.intersection(said) else max(1, len(said) // 2)
        return may_be_yes(text, expected, most)
    return any(map(news, strong)) and may_be_yes(text, expected)


def may_be_yes(text: str, expected: Sequence[str], most_foreign: int = 1) -> bool:
    """A domain has its own ways to say yes, in any language. They are among the `expected`."""
    said = _telling(text)
    if _REFUSING.intersection(said):
        return False
    foreign = sum(word not in _ASSENTING for word in said)
    return foreign <= most_foreign or words(text) in map(words, expected)


def _telling(text: str) -> Words:
    said = _REASSURANCES.sub(" ", " ".join(words(text.replace(UNKNOWN, " "))))
    return tuple(_DISGUISED.sub("unsure", said).split())
