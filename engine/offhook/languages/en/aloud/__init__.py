"""How an author's text is said: "$12.50, Mon-Fri 9:00-17:00, at 12 Marks Dr."

Plain numbers are left to the voice, which reads them well.
"""

from collections.abc import Callable, Iterator
from functools import partial

from offhook.languages.aloud import Saying, sayings
from offhook.languages.en.aloud import abbreviations, amounts, calendar, codes


def reader_aloud(british: bool) -> Callable[[str], Iterator[Saying]]:
    rules = (
        *codes.INTERNET,
        *amounts.PRICES,
        *calendar.rules(day_first=british),
        *codes.rules(british),
        *amounts.QUANTITIES,
        *abbreviations.RULES,
    )
    return partial(sayings, rules)
