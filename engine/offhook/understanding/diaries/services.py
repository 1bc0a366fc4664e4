"""A service that is asked about, is wanted in words that no list has, or is not offered."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise, permutations

from offhook.acts import Act
from offhook.domain.diary.model import DURATION, PRICE
from offhook.domain.diary.names import Services
from offhook.domain.model import Domain
from offhook.domain.shared import read_shared
from offhook.domain.templates import placeholders
from offhook.domain.values.phrase_index import PhraseIndex
from offhook.languages.grammar import SURE
from offhook.languages.value_type import ANY_DAY, Words
from offhook.languages.wish import ANY, read_wish
from offhook.understanding.assent import KnownWords
from offhook.understanding.context import Context
from offhook.understanding.diaries.categories import Categories
from offhook.understanding.diaries.lengths import Lengths
from offhook.understanding.diaries.nearness import Nearness
from offhook.understanding.diaries.page import Page
from offhook.understanding.diaries.questions import PageAdvice
from offhook.understanding.diaries.variants import Variants, remarks_on
from offhook.understanding.meaning import Meaning
from offhook.understanding.reader.fragments import overlap
from offhook.understanding.reader.marking import Marked
from offhook.understanding.reader.model import Reader
from offhook.understanding.revising.editing import chance, edited
from offhook.understanding.sites import Site

# The cosine at which a service is suggested: where none is named, beside one that is or in place
# of one that the owner has described, and for a thing that is asked for by another name.
_NEAR, _NEARER, _NEAREST = 0.44, 0.55, 0.7
# And for a caller who plainly wants something, or would otherwise be told that there is none.
_FAINT, _INSTEAD = 0.36, 0.6
_MOST_OFFERED = 4
_LIKELY, _PLAIN = 0.5, 0.7
_MOST_CLAUSES, _MOST_WORDS_OF_A_FOLLOW_UP, _FEWEST_WORDS = 4, 8, 3
# What the classifier makes of words that it does not know.
_GUESSES = ("unlisted", "describe", "operator", "help")


class ServiceAdvice:
    def __init__(self, domain: Domain, slot: str, known: KnownWords, reader: Reader) -> None:
        services, language = domain.types[slot], domain.language
        assert isinstance(services, Services)
        self._domain, self._slot, self._services = domain, slot, services
        self._visiting, self._joiners = language.visiting, known.joiners
        self._nearness = Nearness(services, remarks_on(domain, slot), language, reader)
        self._variants = Variants(domain, slot, services)
        shared = read_shared(language, "services.yaml")
        names, self._pronouns = shared.get("known", ()), shared.get("pronouns", ())
        self._known = PhraseIndex(map(language.words, names), language)
        # "Get my hair done" asks for an appointment, and for nothing in particular.
        asking = (text for task in domain.tasks.values() for text in task.examples)
        self._untelling = language.common_words.union(*map(language.words, asking))
        answers = {name: entry.answer or "" for name, entry in domain.spec.requestable.items()}
        self._price, self._length = (
            next(
                (Act("request", n) for n, text in answers.items() if c in placeholders(text)), None
            )
            for c in (PRICE, DURATION)
        )
        self._categories = Categories(domain, slot, services)
        self._lengths = Lengths(domain, slot, (self._price, self._length))
        # The questions whose answer is only a list of the services.
        self._lists = {
            Act("request", name)
            for name, text in answers.items()
            if "on_offer" in placeholders(text) or self._lists_services(text)
        }
        self._entries = Page(domain, services, self._lists, reader)
        self._page = PageAdvice(self._entries, self._nearness, self._joiners, language)

    def _lists_services(self, text: str) -> bool:
        named = self._named_by(self._domain.language.words(text))
        return len(named) > min(3, len(self._services.values) - 1)

    def _named_by(self, words: Words) -> set[str]:
        return {match.value for match in self._services.find(words, ANY_DAY)}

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
        meaning = self._variants.revised(self._categories.revised(meaning, context), context)
        return self._lengths.revised(meaning, context)

    def _may_be_new(self, marked: Marked, context: Context) -> bool:
        each = (range(at, at + 1) for at in range(len(marked.words)))
        marks = marked.marks
        refers = any(
            marks.role(word, "none") < _LIKELY < marks.stance(word, "ref", "was") for word in each
        )
        is_spoken_of = refers or self._visiting.speaks_of_a_booking(marked.words)
        return context.prompt == "hello" and not is_spoken_of

    def _wanted(self, meaning: Meaning, marked: Marked, context: Context, is_best: bool) -> Meaning:
        meaning = self._with_questions(meaning, marked, context)
        if is_best and (asked := self._page.sure(meaning, marked, context)):
            return asked
        others = {act for act in meaning.best if act.act == "request"}
        others -= {self._price, self._length, *self._lists}
        if any(chance(meaning, act) > _PLAIN for act in others) and not self._given(meaning):
            return meaning
        lacking = self._lacking(meaning, marked, context)
        may_ask = not lacking or self._page.is_near(marked.words[lacking.start : lacking.stop])
        if is_best and may_ask and (asked := self._page.fair(meaning, marked, context)):
            return asked
        if lacking:
            return self._without(meaning, marked, lacking)
        return self._with_suggestion(meaning, marked, context) if is_best else meaning

    def _without_subject(self, meaning: Meaning, marked: Marked) -> Meaning:
        """ "What is your pass rate?" asks for no Pass Plus."""
        asked = [act for act in meaning.best if act.act == "request"]
        subjects = {
            option.act
            for site in self._sites(meaning)
            if marked.marks.stance(range(site.start, site.end), "wanted") < _LIKELY
            if any(self._entries.speaks_of(a, marked.words[site.start : site.end]) for a in asked)
            for option in site.options
        }
        return edited(meaning, (), subjects.__contains__)

    def _without_verbs(self, meaning: Meaning, marked: Marked) -> Meaning:
        """ "My roots show, I need a colour" asks for a root colour, and no colour besides."""
        words, adds = marked.words, self._domain.language.wishing.adds(marked.words)
        for thing, verb in permutations(self._sites(meaning), 2):
            following = words[verb.end : verb.end + 1]
            points_back = thing.end <= verb.start and any(w in self._pronouns for w in following)
            is_the_reason = not adds and self._visiting.tells_its_state(words[thing.end :])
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
                for match in self._services.find(name, ANY_DAY)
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
            self._joiners[0] in words[min(thing.end, other.end) : max(thing.start, other.start)]
        )
        return not (is_joined or self._visiting.tells_its_state(words[other.end :]))

    def _sites(self, meaning: Meaning) -> list[Site]:
        return [
            site
            for site in meaning.sentence.sites
            if site.is_value and not site.sounds_like and site.options[0].act.slot == self._slot
            if site.options[0].weight >= SURE
        ]

    def _given(self, meaning: Meaning) -> bool:
        return any((act.act, act.slot) == ("inform", self._slot) for act in meaning.best)

    def _with_questions(self, meaning: Meaning, marked: Marked, context: Context) -> Meaning:
        words, visiting, sites = marked.words, self._visiting, self._sites(meaning)
        put = {self._price: visiting.asks_price(words), self._length: visiting.asks_length(words)}
        asked = {act for act, is_put in put.items() if act and is_put}
        is_short = sites and len(words) <= _MOST_WORDS_OF_A_FOLLOW_UP
        if is_short and not asked and visiting.asks_the_same_of(words):
            answered = {Act("request", act.slot) for act in context.acts if act.act == "answer"}
            asked = answered & put.keys()
        if self._slot in context.requested and visiting.asks_what_there_is(words) and self._lists:
            return edited(meaning, [min(self._lists, key=str)], lambda act: True)
        added = set(asked)
        values = {option.act.value for site in sites for option in site.options}
        named = min(map(str, values)) if len(values) == 1 else None
        if sites and not added and visiting.asks_if_offered(words):
            others = (a for a in meaning.best - self._lists if a.act == "request")
            is_plain = named and not any(chance(meaning, act) > _PLAIN for act in others)
            added = {Act("offered", self._slot, named)} if is_plain else set()
        if not added:
            return self._without_topics(meaning, marked, sites)

        def goes(act: Act) -> bool:
            is_guess = act.act == "request" and chance(meaning, act) < _PLAIN
            return is_guess or act in self._lists or act.act in ("shift", "confirm", "note")

        added |= {Act("inform", self._slot, named)} if named else set()
        if len(sites) == 1 and not (named or self._given(meaning)):
            meaning = _with_each(meaning, [option.act for option in sites[0].options])
        # To ask is not yet to book.
        books = marked.marks.acts["book"] > _LIKELY
        return replace(edited(meaning, added, goes), tasks=meaning.tasks if books else {None: 1.0})

    def _without_topics(self, meaning: Meaning, marked: Marked, sites: list[Site]) -> Meaning:
        """ "Does a perm damage your hair?" asks for none."""
        marks, words = marked.marks, marked.words
        asked = sites and all(marks.stance(range(*site[:2]), "ask") > _PLAIN for site in sites)
        is_all = all((act.act, act.slot) == ("inform", self._slot) for act in meaning.best)
        proposes = self._domain.language.wishing.asks_what_is_free(words)
        proposes |= self._visiting.asks_the_same_of(words) or self._visiting.asks_if_offered(words)
        is_sentence = len(words) - sum(site.end - site.start for site in sites) >= _FEWEST_WORDS
        if not (asked and is_all and is_sentence) or proposes or marks.acts["question"] < _PLAIN:
            return meaning
        return replace(edited(meaning, (), lambda act: act.slot == self._slot), tasks={None: 1.0})

    def _lacking(self, meaning: Meaning, marked: Marked, context: Context) -> range | None:
        """The words for a service that the line does not have."""
        words, sites = marked.words, self._sites(meaning)
        taken = {at for site in sites for at in range(site.start, site.end)}
        is_open = self._is_open(context) or marked.marks.acts["question"] > _LIKELY
        sought = self._visiting.sought(words, marked.breaks)
        is_described = any(act.act == "describe" for act in meaning.best)
        for hit in sorted(self._known.find(words), key=lambda hit: hit.start - hit.end):
            span = range(hit.start, hit.end)
            if self._categories.has(words[hit.start : hit.end]):
                return None
            # Beside a service, only "and a manicure" or "eyebrow tint" asks for one.
            around = (*words[: span.start][-2:], *words[span.stop :][:1])
            is_beside = span.stop in taken or self._joiners[0] in around
            is_beside = is_beside or self._is_linked(span, taken, marked)
            is_wanted = (is_open or sought) and (is_beside or not sites)
            # "A facial rash" asks for no facial.
            is_wanted = is_wanted and (sought or not is_described)
            if is_wanted and hit.weight >= SURE and not taken.issuperset(span):
                return span
        valued = (s for s in meaning.sentence.sites if s.is_value and not s.sounds_like)
        if sought and not sites and not any(s.start in sought and s.kind != "name" for s in valued):
            said = words[sought.start : sought.stop]
            return sought if self._nearness.nearest(said, words)[1] < _NEARER else None
        return self._second_thing(meaning, marked, taken) if self._given(meaning) else None

    def _second_thing(self, meaning: Meaning, marked: Marked, taken: set[int]) -> range | None:
        """ "A trim and my ears candled" asks for two, though no list has the second."""
        words = marked.words
        notes = (
            self._domain.language.words(a.value or "") for a in meaning.best if a.act == "note"
        )
        noted = {word for note in notes for word in note}
        # A blowout that is also called "wash and blow dry" has the wash in it.
        given = {act.value for act in meaning.best if act.act == "inform"}
        phrases = (p for p in self._services.phrases if self._joiners[0] in p)
        included = {w for p in phrases if given & self._named_by(p) for w in p}
        items = (s for s in marked.marks.spans("item", _PLAIN) if words[s.start] not in noted)
        # "With Kasia" is one of the staff.
        sites = (s for s in meaning.sentence.sites if s.is_value and not s.sounds_like)
        told = {s.start for s in sites if any(option.act in meaning.best for option in s.options)}
        wanted = (
            span
            for span in items
            if marked.marks.stance(span, "wanted") > _PLAIN and told.isdisjoint(span)
        )
        for span in (*self._visiting.things_done(words), *wanted):
            said = {*words[span.start : span.stop]}
            is_telling = not self._untelling.issuperset(said) and not said <= included
            if is_telling and taken.isdisjoint(span) and self._is_linked(span, taken, marked):
                return span
        return None

    def _is_linked(self, span: range, taken: set[int], marked: Marked) -> bool:
        """To the service before it or the one after it. The first of a list has only a comma."""
        before = max((at for at in taken if at < span.start), default=None)
        after = min((at for at in taken if at >= span.stop), default=None)
        gaps = [marked.words[before + 1 : span.start]] if before is not None else []
        gaps += [marked.words[span.stop : after]] if after is not None else []
        is_listed = after == span.stop and after - 1 in marked.breaks
        return is_listed or any(map(self._visiting.links_things, gaps))

    def _without(self, meaning: Meaning, marked: Marked, lacking: range) -> Meaning:
        def goes(act: Act) -> bool:
            # The "tint" of "eyebrow tint" is no colour.
            place = meaning.places.get(act, -1)
            is_within = place in lacking or (place == lacking.stop and act.slot == self._slot)
            return is_within or act.act in (*_GUESSES, "negate", "note", "request", "bye")

        said = marked.words[lacking.start : lacking.stop]
        sites = self._sites(meaning)
        near, fit = self._nearness.nearest(said, marked.words)
        # What is asked for beside a service is not that service again.
        is_new = not any(Act("inform", self._slot, value) in meaning.best for value in near)
        # "Hair washed" is near a haircut only by its "hair".
        nouns = [word for word in said if word in self._untelling] if sites else []
        alone = (self._nearness.nearest((noun,), marked.words) for noun in nouns)
        is_new &= not any(own[:1] == near[:1] and own_fit >= fit for own, own_fit in alone)
        # A suggestion would be lost behind the question of which namesake is meant.
        is_settled = all(len({option.act.value for option in s.options}) == 1 for s in sites)
        if fit >= _INSTEAD and is_new and is_settled and not any(s.start in lacking for s in sites):
            return self._suggesting(meaning, near)
        heard = marked.quote(lacking).removesuffix("'s")
        meaning = edited(meaning, [Act("not_offered", self._slot, heard)], goes)
        tells_when = any(act.act in ("inform", "wish") for act in meaning.best)
        if self._given(meaning) or (tells_when and marked.marks.acts["book"] > _PLAIN):
            return meaning
        return replace(edited(meaning, (), lambda act: act.act != "not_offered"), tasks={None: 1.0})

    def _is_open(self, context: Context) -> bool:
        is_free = context.prompt in ("hello", "reqmore")
        return is_free or self._slot in context.asked or self._slot not in context.held

    def _with_suggestion(self, meaning: Meaning, marked: Marked, context: Context) -> Meaning:
        best, given = meaning.best, self._given(meaning)
        steers = any(act.act in ("bye", "emergency", "repeat", "affirm", "offered") for act in best)
        if (
            steers
            or not self._is_open(context)
            or (given and self._slot not in self._domain.visits)
        ):
            return meaning
        if best & self._lists and not given:
            return meaning
        if rivals := self._rivals(meaning, marked):
            return self._suggesting(edited(meaning, (), lambda a: a.slot == self._slot), rivals)
        unwanted = {site.start for site in self._unwanted(meaning, marked)}
        clauses = [c for c in self._clauses(meaning, marked, given) if unwanted.isdisjoint(c)]
        clauses = clauses[:_MOST_CLAUSES]
        words = marked.words
        refused = self._refused(meaning, marked, context)
        found = {
            c: self._nearness.nearest(words[c.start : c.stop], words, refused) for c in clauses
        }
        clause = max(found, key=lambda each: found[each][1], default=range(0))
        near, fit = found.get(clause, ([], 0.0))
        is_described = any(act.act == "describe" and act.slot == self._slot for act in best)
        is_sought = self._slot in context.asked or marked.marks.acts["book"] > _PLAIN
        is_sought = is_sought and (self._slot not in context.held or bool(refused))
        if fit < (_NEARER if given or is_described else _FAINT if is_sought else _NEAR):
            return meaning
        if any(Act("inform", self._slot, value) in best for value in near):
            return meaning
        marks = marked.marks
        for site in self._sites(meaning):
            named = [*dict.fromkeys(option.act.value or "" for option in site.options)]
            if near[0] not in named:
                continue
            stance = partial(marks.stance, range(site.start, site.end))
            is_idle = marks.acts["question"] > _PLAIN and best.isdisjoint(
                (self._price, self._length)
            )
            if is_idle or stance("no", "was", "ref") > _LIKELY:
                return meaning
            if named[1:] or given or stance("wanted") < _LIKELY:
                return self._suggesting(meaning, named[:_MOST_OFFERED])
            # The tagger passed it over in an unfamiliar sentence.
            return edited(
                meaning, [Act("inform", self._slot, named[0])], lambda a: a.slot == self._slot
            )
        if fit >= _NEAREST:
            meaning = _without_refusals(meaning, clause)
        return self._suggesting(self._with_named(meaning, marked), near)

    def _refused(self, meaning: Meaning, marked: Marked, context: Context) -> set[str]:
        """Those that were just suggested and get a no, and those that are named with one."""
        says_no = marked.marks.acts["no"] > _LIKELY
        offered = {value for slot, value in context.proposed if slot == self._slot and says_no}
        named = (option.act for site in self._unwanted(meaning, marked) for option in site.options)
        return offered | {act.value or "" for act in named}

    def _unwanted(self, meaning: Meaning, marked: Marked) -> list[Site]:
        sites, stance = self._sites(meaning), marked.marks.stance
        return [site for site in sites if stance(range(site.start, site.end), "no") > _LIKELY]

    def _with_named(self, meaning: Meaning, marked: Marked) -> Meaning:
        """A service that is named beside the one described is asked about with it."""
        named = {
            site.options[0].act
            for site in self._sites(meaning)
            if marked.words[site.start : site.end] in self._services.phrases
            if marked.marks.stance(range(site.start, site.end), "no", "was") < _LIKELY
        }
        is_wanted = self._slot in self._domain.visits and marked.marks.acts["book"] > _PLAIN
        return edited(meaning, named) if is_wanted else meaning

    def _rivals(self, meaning: Meaning, marked: Marked) -> list[str]:
        """ "A nail in my tyre" has a word of one service's name, and is a sign of another."""
        sites, words = self._sites(meaning), marked.words
        if len(sites) != 1 or sites[0].end - sites[0].start > 1:
            return []
        named = [*dict.fromkeys(option.act.value or "" for option in sites[0].options)]
        clause = next(each for each in marked.clauses() if sites[0].start in each)
        start, end = clause.start, clause.stop
        if words[sites[0].start : sites[0].end] in self._services.phrases or end - start < 3:
            return []
        near, fit = self._nearness.nearest(words[start:end], words)
        return [near[0], *named] if fit >= _NEAREST and {*near}.isdisjoint(named) else []

    def _suggesting(self, meaning: Meaning, values: list[str]) -> Meaning:
        is_given = self._given(meaning)
        is_timed = sum(act.act in ("inform", "wish") for act in meaning.best) > 1

        def goes(act: Act) -> bool:
            if act.slot == self._slot and not is_given:
                return True
            is_guess = act.act == "request" and act not in (self._price, self._length)
            is_own = act.slot in (None, self._slot) or act.act == "unlisted"
            # "Have you got something for a sore heel?" leaves no time open.
            is_guess |= (act.act, act.value) == ("wish", str(ANY)) and not is_timed
            return is_guess or (act.act in _GUESSES and is_own)

        return edited(meaning, [Act("describe", self._slot, value) for value in values], goes)

    def _clauses(self, meaning: Meaning, marked: Marked, given: bool) -> Iterator[range]:
        """Those with a telling word that is no value. Beside a service, "and" must join it."""
        words, best = marked.words, meaning.best
        common = self._domain.language.common_words if given else self._untelling
        tagged = {meaning.places.get(act): act.slot for act in best if act.act == "inform"}
        sites = (s for s in meaning.sentence.sites if s.is_value and s.start in tagged)
        valued = {at for site in sites for at in range(site.start, site.end)}
        own = {at for at, slot in tagged.items() if slot == self._slot}
        for start, end in pairwise(sorted(marked.cuts(self._joiners))):
            clause = range(start + (words[start] in self._joiners), end)
            tells = any(at not in valued and words[at] not in common for at in clause)
            is_joined = self._joiners[0] in (words[start], *words[end : end + 1])
            if tells and own.isdisjoint(clause) and (is_joined or not given):
                yield clause


def _without_refusals(meaning: Meaning, complaint: range) -> Meaning:
    """ "It won't start this morning" rules out no day."""

    def goes(act: Act) -> bool:
        is_wish = act.act == "wish" and read_wish(act.value or "").only_rules_out
        return (is_wish or act.act == "deny") and meaning.places.get(act, -1) in complaint

    return edited(meaning, (), goes)


def _with_each(meaning: Meaning, options: list[Act]) -> Meaning:
    """Any of the services that share a name is as likely."""
    told = {replace(act, act="inform") for act in options}
    shares = meaning.act_sets.items()
    return replace(meaning, act_sets={a | {one}: p / len(told) for a, p in shares for one in told})
