"""Picks one of the dishes that the line has just named by what is said of it: "the sweet one"."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from offhook.acts import Act
from offhook.domain.item_phrases import item_specs
from offhook.domain.model import Domain
from offhook.domain.values.name_parts import is_little
from offhook.languages.value_type import Words
from offhook.understanding.orders.units import Unit


class Picking:
    def __init__(self, domain: Domain, head: str) -> None:
        self._head, self._language = head, domain.language
        self._described: dict[str, set[str]] = defaultdict(set)
        for spec in item_specs(domain):
            for row in domain.tables.get(spec.table or "", ()):
                cells = (cell for name, cell in row.items() if name not in spec.all_slots)
                words = self._language.words(" ".join(cells))
                self._described[row.get(head, "")].update(words)

    def units(self, said: Words, dishes: Sequence[str], nouns: Sequence[int]) -> Iterator[Unit]:
        """`nouns`: the places of the words that stand for a dish, as "one" does."""
        language = self._language
        names = {dish: language.words(dish) for dish in dishes}
        for dish, name in names.items():
            # "The one for two"
            for cut in (n for n in range(1, len(name) - 1) if is_little(name[n], language)):
                if said[-len(name[cut:]) :] == name[cut:] and name[0] not in said:
                    yield self._unit(len(said) - len(name[cut:]), len(said), dish)
        for at in (at - 1 for at in nouns if at > 1):
            word = said[at]
            if is_little(word, language) or any(word in name for name in names.values()):
                continue
            fitting = [dish for dish in dishes if word in self._described[dish]]
            if len(fitting) == 1:
                yield self._unit(at, at + 1, fitting[0])
            elif fitting:
                # It is no short name of some other dish.
                others = (each for each in self._described if word in language.words(each))
                informs = tuple(Act("inform", self._head, each) for each in others)
                yield Unit("filler", at, at + 1, informs)

    def _unit(self, start: int, end: int, dish: str) -> Unit:
        return Unit("head", start, end, (Act("inform", self._head, dish),), short=True)
