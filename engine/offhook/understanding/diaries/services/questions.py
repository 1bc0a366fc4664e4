"""A question about a service: its price, its length, or whether the line has it."""

from dataclasses import replace

from offhook.acts import Act
from offhook.understanding.context import Context
from offhook.understanding.diaries.services.catalogue import LIKELY, PLAIN, Catalogue
from offhook.understanding.meaning import Meaning
from offhook.understanding.reader.marking import Marked
from offhook.understanding.revising.editing import chance, edited
from offhook.understanding.sites import Site

_MOST_WORDS_OF_A_FOLLOW_UP, _FEWEST_WORDS = 8, 3


class ServiceQuestions:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue, self._domain, self._slot = catalogue, catalogue.domain, catalogue.slot

    def revised(self, meaning: Meaning, marked: Marked, context: Context) -> Meaning:
        words, visiting, sites = (
            marked.words,
            self._catalogue.visiting,
            self._catalogue.sites(meaning),
        )
        put = {
            self._catalogue.price: visiting.asks_price(words),
            self._catalogue.length: visiting.asks_length(words),
        }
        asked = {act for act, is_put in put.items() if act and is_put}
        is_short = sites and len(words) <= _MOST_WORDS_OF_A_FOLLOW_UP
        if is_short and not asked and visiting.asks_the_same_of(words):
            answered = {Act("request", act.slot) for act in context.acts if act.act == "answer"}
            asked = answered & put.keys()
        if (
            self._slot in context.requested
            and visiting.asks_what_there_is(words)
            and self._catalogue.lists
        ):
            return edited(meaning, [min(self._catalogue.lists, key=str)], lambda act: True)
        added = set(asked)
        values = {option.act.value for site in sites for option in site.options}
        named = min(map(str, values)) if len(values) == 1 else None
        if sites and not added and visiting.asks_if_offered(words):
            others = (a for a in meaning.best - self._catalogue.lists if a.act == "request")
            is_plain = named and not any(chance(meaning, act) > PLAIN for act in others)
            added = {Act("offered", self._slot, named)} if is_plain else set()
        if not added:
            return self._without_topics(meaning, marked, sites)

        def goes(act: Act) -> bool:
            is_guess = act.act == "request" and chance(meaning, act) < PLAIN
            return (
                is_guess or act in self._catalogue.lists or act.act in ("shift", "confirm", "note")
            )

        added |= {Act("inform", self._slot, named)} if named else set()
        if len(sites) == 1 and not (named or self._catalogue.given(meaning)):
            meaning = _with_each(meaning, [option.act for option in sites[0].options])
        # To ask is not yet to book.
        books = marked.marks.acts["book"] > LIKELY
        return replace(edited(meaning, added, goes), tasks=meaning.tasks if books else {None: 1.0})

    def _without_topics(self, meaning: Meaning, marked: Marked, sites: list[Site]) -> Meaning:
        """ "Does a perm damage your hair?" asks for none."""
        marks, words = marked.marks, marked.words
        asked = sites and all(marks.stance(range(*site[:2]), "ask") > PLAIN for site in sites)
        is_all = all((act.act, act.slot) == ("inform", self._slot) for act in meaning.best)
        proposes = self._domain.language.wishing.asks_what_is_free(words)
        proposes |= self._catalogue.visiting.asks_the_same_of(
            words
        ) or self._catalogue.visiting.asks_if_offered(words)
        is_sentence = len(words) - sum(site.end - site.start for site in sites) >= _FEWEST_WORDS
        if not (asked and is_all and is_sentence) or proposes or marks.acts["question"] < PLAIN:
            return meaning
        return replace(edited(meaning, (), lambda act: act.slot == self._slot), tasks={None: 1.0})


def _with_each(meaning: Meaning, options: list[Act]) -> Meaning:
    """Any of the services that share a name is as likely."""
    told = {replace(act, act="inform") for act in options}
    shares = meaning.act_sets.items()
    return replace(meaning, act_sets={a | {one}: p / len(told) for a, p in shares for one in told})
