"""Warns of a dish that the menu says has what the caller must avoid."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from offhook.acts import Move, Remark
from offhook.dialogue.moves import notice
from offhook.dialogue.tasks.menu import Menu
from offhook.domain.item_phrases import item_phrases
from offhook.domain.model import MOST_LISTED
from offhook.languages.language import Language

# The menu's column, and the question that it answers.
ALLERGENS = "allergens"


def warnings(
    menu: Menu, dishes: Iterable[str], notes: Sequence[str], language: Language
) -> Iterator[Move]:
    for dish, cell in _unsuitable(menu, dishes, notes, language).items():
        yield notice("contains", item_name=dish, contents=cell)


def list_warning(
    menu: Menu, dishes: Iterable[str], notes: Sequence[str], language: Language
) -> Iterator[Move]:
    """One for all the dishes of a part of the menu that the line tells of."""
    options = tuple({menu.head: dish} for dish in _unsuitable(menu, dishes, notes, language))
    if options:
        wording: Remark = "many_contain" if options[MOST_LISTED:] else "some_contain"
        yield replace(notice(wording), topic=menu.head, options=options[:MOST_LISTED])


def _unsuitable(
    menu: Menu, dishes: Iterable[str], notes: Sequence[str], language: Language
) -> dict[str, str]:
    """Each with its cell."""
    avoided = ruled_out(notes, language)
    rows = (row for dish in dishes if avoided for row in menu.rows({menu.head: dish}))
    cells = ((row[menu.head], row.get(ALLERGENS, "")) for row in rows)
    return {dish: cell for dish, cell in cells if not avoided.isdisjoint(language.words(cell))}


def ruled_out(notes: Sequence[str], language: Language) -> set[str]:
    """Every word by which a menu may list what these notes rule out."""
    phrases = item_phrases(language)
    avoiding = re.compile(rf"\b(?:{'|'.join(phrases.avoiding) or '(?!)'})\b")
    told = (words for words in map(language.words, notes) if avoiding.search(" ".join(words)))
    said = {word for words in told for word in words}
    forms = said.union(*map(language.inflections, said))
    kinds = (kind for kind in phrases.allergens if not forms.isdisjoint(kind))
    return {form for kind in kinds for word in kind for form in (word, *language.inflections(word))}
