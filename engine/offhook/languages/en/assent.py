"""The words of a yes, and those that cast doubt on one. The lists are model-written."""

import re

from offhook.languages.grammar import word_set
from offhook.languages.language import Assent
from offhook.languages.value_type import Words

# With one of these, a sentence is never taken for a yes.
_REFUSING = word_set(
    """no nope nah naw negative incorrect not never dont doesnt didnt isnt wasnt wont cant
    cannot wouldnt wrong but if unless except although though however instead maybe perhaps
    possibly probably wait hold stop"""
)
# These may be part of a yes, such as "yes, cancel it", but only if every hearing has them.
_WARY = word_set(
    """neither none nothing false mistake mistaken misheard
    misunderstood arent shouldnt couldnt havent aint rather sorry actually oops
    cancel change switch swap move add remove forget scrap scratch undo back again restart
    reset different another other only almost nearly might depends unsure dunno suppose
    hang second sec moment minute later before check what pardon repeat"""
)
_YESES = word_set("yes yeah yep yup yah yea ya aye")
# All that a plain yes is made of. "Yet" is how a clipped one is often written.
_ASSENTING = _YESES | word_set(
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
_ADDING = word_set(
    """also too plus extra more less fewer add without think ask let need want should meant mean
    differently spelled spelt apart provided providing assuming long until once when
    give enough online elsewhere myself"""
)
# These alone may only show that the caller is listening.
_LISTENING = word_set(
    "mhm mm hm hmm uh huh um oh ah okay alright right so well i see thanks thank you"
)
_FIGURES_OF_SPEECH = re.compile(
    r"(?:(?<=yeah )no|no(?= yeah))(?= (?:yeah )?thats (?:right|correct|perfect))"
    r"|\bsorry(?= (?:about|to|for)\b)|\b(?:im )?afraid so\b"
)
_REASSURANCES = re.compile(
    r"\b(?:why not|no (?:problems?|worries|doubt|mistakes?|complaints|changes)|not a problem"
    r"|cant (?:wait|fault)|what (?=i|id\b))"
)
# Objections that are made of the words of a yes.
_DISGUISED = re.compile(
    r"\buh uh\b|\byou tell me\b|^(?:is (?:that|it|this)|(?:do|can|should|would) i)\b"
)


def _telling(said: Words) -> Words:
    return tuple(
        _DISGUISED.sub(
            "unsure", _REASSURANCES.sub(" ", _FIGURES_OF_SPEECH.sub(" ", " ".join(said)))
        ).split()
    )


ASSENT = Assent(
    _YESES,
    ("no", "nope", "nah"),
    word_set("now know"),
    _ASSENTING,
    _REFUSING,
    _WARY,
    _ADDING,
    _LISTENING,
    _telling,
)
