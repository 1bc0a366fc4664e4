"""Whether one hearing of the answer to a read-back casts doubt on a yes in another.

Understanding decides what a hearing means, but it sees only those that are passed on.
"""

from collections.abc import Sequence

from offhook.acts import Hypothesis, NBest
from offhook.languages.language import Language
from offhook.languages.value_type import Words
from offhook.recognition.grammar import UNKNOWN


def is_doubtful_yes(
    text: str, biased: NBest, free: NBest, expected: Sequence[str], language: Language
) -> bool:
    """The lists hold the plausible hearings, best first.

    No list holds every correction, or a no in every language. So a strong rival may add nothing
    but assent: that is the best biased hearing, and the best free one if it is longer.
    """
    words, assent = language.words, language.assent
    longer = len(words(free[0].text)) > len(words(text))
    strong = (biased[0], free[0]) if longer else (biased[0],)
    nothing_new = assent.assenting.union(_telling(text, language))

    def news(rival: Hypothesis) -> set[str]:
        return set(_telling(rival.text, language)) - nothing_new

    if any(news(rival) & (assent.refusing | assent.wary) for rival in biased + free):
        # Beside an objection, even a wordy yes is not trusted.
        said = words(text)
        most = len(said) if assent.yeses.intersection(said) else max(1, len(said) // 2)
        return may_be_yes(text, expected, language, most)
    return any(map(news, strong)) and may_be_yes(text, expected, language)


def may_be_yes(
    text: str, expected: Sequence[str], language: Language, most_foreign: int = 1
) -> bool:
    """A domain has its own ways to say yes, in any language. They are among the `expected`."""
    words, assent = language.words, language.assent
    said = _telling(text, language)
    if assent.refusing.intersection(said):
        return False
    foreign = sum(word not in assent.assenting for word in said)
    return foreign <= most_foreign or words(text) in map(words, expected)


def _telling(text: str, language: Language) -> Words:
    return language.assent.telling(language.words(text.replace(UNKNOWN, " ")))
