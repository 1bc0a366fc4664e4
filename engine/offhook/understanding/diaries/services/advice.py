"""Revises a hearing by each kind of advice on services, in turn."""

from dataclasses import replace
from itertools import permutations

from offhook.acts import Act
from offhook.domain.model import Domain
from offhook.domain.shared import read_shared
from offhook.languages.value_type import ANY_DAY, Words
from offhook.understanding.assent import KnownWords
from offhook.understanding.context import Context
from offhook.understanding.diaries.lengths import Lengths
from offhook.understanding.diaries.page import Page
from offhook.understanding.diaries.questions import PageAdvice
from offhook.understanding.diaries.services.catalogue import LIKELY, PLAIN, Catalogue
from offhook.understanding.diaries.services.missing import MissingServices
from offhook.understanding.diaries.services.questions import ServiceQuestions
from offhook.understanding.diaries.services.suggestions import Suggestions
from offhook.understanding.diaries.variants import Variants
from offhook.understanding.meaning import Meaning
from offhook.understanding.reader.fragments import overlap
from offhook.understanding.reader.marking import Marked
from offhook.understanding.reader.model import Reader
from offhook.understanding.revising.editing import chance, edited
from offhook.understanding.sites import Site


class ServiceAdvice:
    def __init__(self, domain: Domain, slot: str, known: KnownWords, reader: Reader) -> None:
        self._domain, self._slot, language = domain, slot, domain.language
        self._catalogue = catalogue = Catalogue(domain, slot, known, reader)
        self._questions, self._missing = ServiceQuestions(catalogue), MissingServices(catalogue)
        self._suggestions = Suggestions(catalogue)
        self._variants = Variants(domain, slot, catalogue.services)
        self._pronouns = read_shared(language, "services.yaml").get("pronouns", ())
        self._lengths = Lengths(domain, slot, (catalogue.price, catalogue.length))
        self._entries = Page(domain, catalogue.services, catalogue.lists, reader)
        self._page = PageAdvice(self._entries, catalogue.nearness, catalogue.joiners, language)

    def revised(self, meaning: Meaning, marked: Marked, context: Context, is_best: bool) -> Meaning:
        """Only the best hearing is worth encoding."""
        task = self._domain.tasks.get(max(meaning.tasks, key=meaning.tasks.__getitem__) or "")
        is_doubted = task and task.manages and is_best and self._may_be_new(marked, context)
        if is_doubted and (asked := self._page.sure(meaning, marked, context)):
            return replace(asked, tasks={None: 1.0})
        if task and task.changes and is_doubted:
            # "It would have to be an evening" is worded like a change.
            anew = self.revised(replace(meaning, tasks={task.changes: 1.0}), marked, context, True)
            return anew if any(act.slot == self._slot for act in anew.best) else meaning
        if task and (task.manages or task.is_enquiry):
            # "Change it to the longer one" may be about the visit in hand.
            is_in_hand = task.changes and self._slot in context.held
            return self._lengths.revised(meaning, context) if is_in_hand else meaning
        meaning = self._without_subject(self._wanted(meaning, marked, context, is_best), marked)
        meaning = self._without_verbs(meaning, marked)
        meaning = self._variants.revised(
            self._catalogue.categories.revised(meaning, context), context
        )
        return self._lengths.revised(meaning, context)

    def _may_be_new(self, marked: Marked, context: Context) -> bool:
        each = (range(at, at + 1) for at in range(len(marked.words)))
        marks = marked.marks
        refers = any(
            marks.role(word, "none") < LIKELY < marks.stance(word, "ref", "was") for word in each
        )
        is_spoken_of = refers or self._catalogue.visiting.speaks_of_a_booking(marked.words)
        return context.prompt == "hello" and not is_spoken_of

    def _wanted(self, meaning: Meaning, marked: Marked, context: Context, is_best: bool) -> Meaning:
        meaning = self._questions.revised(meaning, marked, context)
        if is_best and (asked := self._page.sure(meaning, marked, context)):
            return asked
        others = {act for act in meaning.best if act.act == "request"}
        others -= {self._catalogue.price, self._catalogue.length, *self._catalogue.lists}
        if any(chance(meaning, act) > PLAIN for act in others) and not self._catalogue.given(
            meaning
        ):
            return meaning
        lacking = self._missing.lacking(meaning, marked, context)
        may_ask = not lacking or self._page.is_near(marked.words[lacking.start : lacking.stop])
        if is_best and may_ask and (asked := self._page.fair(meaning, marked, context)):
            return asked
        if lacking:
            return self._missing.without(meaning, marked, lacking)
        return self._suggestions.revised(meaning, marked, context) if is_best else meaning

    def _without_subject(self, meaning: Meaning, marked: Marked) -> Meaning:
        """ "What is your pass rate?" asks for no Pass Plus."""
        asked = [act for act in meaning.best if act.act == "request"]
        subjects = {
            option.act
            for site in self._catalogue.sites(meaning)
            if marked.marks.stance(range(site.start, site.end), "wanted") < LIKELY
            if any(self._entries.speaks_of(a, marked.words[site.start : site.end]) for a in asked)
            for option in site.options
        }
        return edited(meaning, (), subjects.__contains__)

    def _without_verbs(self, meaning: Meaning, marked: Marked) -> Meaning:
        """ "My roots show, I need a colour" asks for a root colour, and no colour besides."""
        words, adds = marked.words, self._domain.language.wishing.adds(marked.words)
        for thing, verb in permutations(self._catalogue.sites(meaning), 2):
            following = words[verb.end : verb.end + 1]
            points_back = thing.end <= verb.start and any(w in self._pronouns for w in following)
            is_the_reason = not adds and self._catalogue.visiting.tells_its_state(
                words[thing.end :]
            )
            if overlap(thing, verb) or not (points_back or is_the_reason):
                continue
            done = {option.act for option in verb.options} & meaning.best
            *first, noun = words[thing.start : thing.end]
            names = (
                (*first, form, *self._domain.language.words(act.value or ""))
                for form in (noun, noun.removesuffix("s"))
                for act in done
            )
            meant = {
                Act("inform", self._slot, match.value)
                for name in names
                for match in self._catalogue.services.find(name, ANY_DAY)
                if match.end - match.start == len(name)
            }
            if len(meant := meant & {option.act for option in thing.options}) == 1:
                meaning = edited(meaning, meant, (done - meant).__contains__)
            elif is_the_reason and done and self._stands_apart(thing, verb, words):
                # "My perm has dropped, I'd like a haircut"
                meaning = edited(meaning, (), ({o.act for o in thing.options} - done).__contains__)
        return meaning

    def _stands_apart(self, thing: Site, other: Site, words: Words) -> bool:
        is_joined = (
            self._catalogue.joiners[0]
            in words[min(thing.end, other.end) : max(thing.start, other.start)]
        )
        return not (is_joined or self._catalogue.visiting.tells_its_state(words[other.end :]))
