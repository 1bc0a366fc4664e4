"""Everyday words, which mean themselves however much they sound like a value."""

import re

from offhook.languages.en import numerals
from offhook.languages.value_type import Words

_FUNCTION = """
    a about after again against all almost along already also although always am an and another any
    anybody anyone anything anyway anywhere are arent around as at away back be because been before
    being below between both but by can cannot cant could couldnt did didnt do does doesnt doing
    done dont down during each either else even ever every everything few for from had has hasnt
    have havent having he her here heres hers hes him his how hows however i id if ill im in instead
    into is isnt it itll its ive just least less let lets like many may maybe me might mine more
    most much must my myself near neither never next no nobody none nor not nothing now of off on
    once only onto or other others our ours out over own per perhaps quite rather really same shall
    she shes should since so some somebody someone something sometime somewhere soon still such than
    that thatll thats the their them then there theres these they theyre this those though through
    till to too toward towards under until up upon us very via was wasnt we well were weve what
    whatever whats when whens where wheres whether which while who whos whose why will with within
    without wont would wouldnt yet you youd youll your youre yours youve ah alright bye er erm
    goodbye hello hey hi hm hmm huh mhm mm nah nope oh okay please sorry sure thank thanks uh um unk
    yeah yep yes yup
"""
_EVERYDAY = """
    able actually add address afternoon agent ahead answer arrive arriving ask available bad begin
    best better big bit book booked bring business buy call called cancel care change check choose
    class close come coming correct cost course date day different earlier early end enough evening
    exactly far feel find fine first forget friday full get getting give go goes gone gonna good got
    great guess hang happy hear heard help hold home hope hour idea information keep kind know last
    late later leave leaving left list listen little live long look lot love made make making matter
    mean meant mind minute moment monday money month morning move name need needed new nice night
    number offer old open operator order pardon part pay people perfect person phone pick place plan
    possible prefer price probably problem put question read ready repeat reserve restart right run
    said saturday say see seem send set show sound speak start stay stop suit sunday take taking
    talk tell thing think thought thursday time today told tomorrow tonight took try tuesday turn
    type understand use wait wanna want wanted way wednesday week wish work wrong year yesterday
"""

NUMBERS = frozenset((*numerals.CARDINALS, *numerals.ORDINALS, *numerals.SCALES))
FUNCTION = frozenset(_FUNCTION.split())
_INFLECTED = (word + ending for word in _EVERYDAY.split() for ending in ("", "s", "ing"))
COMMON = FUNCTION | NUMBERS | frozenset((*_INFLECTED, *numerals.MONTHS))
# The verbs that lines also have as values: "fancy" for a price, "book" for a thing.
_VERB = re.compile(
    r"\b(?:i|we|they|id|wed|of us)(?: all| both| really| just| quite| rather)?"
    r" (?:fancy|book|order|pick|love|like)$"
)


def ends_on_a_verb(words: Words) -> bool:
    return bool(_VERB.search(" ".join(words)))
