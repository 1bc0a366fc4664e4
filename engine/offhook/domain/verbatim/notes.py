"""Takes out of a note what nobody may read there."""

import re
from collections.abc import Collection
from datetime import datetime

from offhook.domain.model import Domain
from offhook.domain.verbatim.figures import MASK, card_detail_places, card_places, runs
from offhook.domain.verbatim.written import Passage
from offhook.languages.grammar import SURE

# Any line may be told a phone, card or booking number.
DIGITS_OF_ANY_SECRET = 7
LEAST_DIGITS = 3
# A time of day, and a food additive.
_NO_SECRET = re.compile(r"\d\d?:\d\d|e\d{3}")
# Not every number or time in a note is the one that a sensitive slot of its type holds.
_EVERYDAY_TYPES = ("number", "time", "money", "yes_no", "spelled")


def clean_note(note: str, domain: Domain, now: datetime, secrets: Collection[str] = ()) -> str:
    """With a mask for any card, reference or other code, and for the values of sensitive slots.

    `secrets` are the values that those slots are known to have, which finds a name without a cue.
    """
    language, figures = domain.language, domain.language.figures
    passage = Passage(note, language)
    said = passage.words
    numbers = tuple("-" if _NO_SECRET.fullmatch(word) else word for word in said)
    hidden = card_places(passage, any_long_run=True)
    for loose, fewest in ((False, LEAST_DIGITS), (True, DIGITS_OF_ANY_SECRET - 1)):
        found = runs(numbers, loose, figures)
        hidden.update(*(run.span for run in found if len(run.digits) >= fewest))
    hidden |= card_detail_places(passage, hidden)
    marked = {name for name, slot in domain.slots.items() if slot.spec.sensitive}
    for mention in domain.lexicon.mentions(said, now) if marked else ():
        sure = mention.weight >= SURE and not mention.sounds_like
        telling = mention.value in secrets or (sure and mention.type not in _EVERYDAY_TYPES)
        if telling and marked.intersection(mention.slots):
            hidden.update(range(mention.start, mention.end))
    if any(domain.slots[name].type.name in ("name", "spelled") for name in marked):
        names = {w for secret in secrets for w in language.words(secret)} - figures.lengths.keys()
        hidden.update(at for at, word in enumerate(said) if {word, word.removesuffix("s")} & names)
    return passage.masked(hidden, MASK)
