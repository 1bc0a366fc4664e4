"""Words in two forms at once: as they are written, and as they are spoken."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from offhook.domain.templates import PLACEHOLDER
from offhook.languages.language import Language


class Phrase(NamedTuple):
    text: str
    spoken: str

    @classmethod
    def plain(cls, text: str) -> "Phrase":
        return cls(text, text)


def filled(template: str, look_up: Callable[[str], Phrase], language: Language) -> Phrase:
    """One pass, so that braces in a caller's own words stay as they are."""
    pieces: list[Phrase] = []
    for index, piece in enumerate(PLACEHOLDER.split(template)):
        if index % 2:
            pieces.append(look_up(piece))
        else:
            before = pieces[-1] if pieces else Phrase.plain("")
            own = language.agreeing(piece, before.text)
            # "Powell St." ends a sentence with its own stop.
            forms = (own.removeprefix(".") if form.endswith(".") else own for form in before)
            pieces.append(Phrase(*forms))
    return joined(pieces, "")


def joined(phrases: Iterable[Phrase], separator: str = " ") -> Phrase:
    parts = list(phrases)
    return Phrase(separator.join(p.text for p in parts), separator.join(p.spoken for p in parts))


def sentence(phrase: Phrase) -> Phrase:
    return Phrase(*(form[:1].upper() + form[1:] for form in phrase))
