"""How English says strings of digits, and the details of a payment card."""

from offhook.languages.en.numerals import CARDINALS, MONTHS, ORDINALS, SCALES, TEENS
from offhook.languages.en.values.contact.digits import read_digits
from offhook.languages.en.values.contact.letters import REPEATS
from offhook.languages.grammar import any_of, phrase_pattern, word_set
from offhook.languages.language import Figures

_NUMBER_WORDS = frozenset({*CARDINALS, *SCALES, *REPEATS, "oh", "nought"})
_DETAIL = r"expir\S+|exp|(valid|good) (until|till|thru|through)|cvv|cvc|c v [vc]|(security )?code"
_LINK = "(is|its|was|on|in|of|the|date|number|back|end|at|and|uh|um|slash)"
_FIGURE = rf"(\d\S*|{any_of((*_NUMBER_WORDS, *ORDINALS, *MONTHS, *(m[:3] for m in MONTHS)))})"
_FIGURES = rf"{_FIGURE}( (slash |of )?{_FIGURE}){{0,7}}"

FIGURES = Figures(
    number_words=_NUMBER_WORDS,
    lengths={word: 1 + (word in TEENS) for word in _NUMBER_WORDS - {"treble"}},
    misheard=word_set("o owe won to too tree free for fore ate"),
    between_groups=word_set("uh um er erm dash hyphen space slash then and next"),
    within_numbers=word_set("and"),
    read=read_digits,
    card=phrase_pattern(["(card|visa|mastercard|amex|american express|debit|credit)"]),
    card_details=phrase_pattern([rf"({_DETAIL})( {_LINK}){{0,5}} {_FIGURES}"]),
    month_and_year=phrase_pattern([rf"{any_of(MONTHS)} (of )?{_FIGURES}"]),
)
