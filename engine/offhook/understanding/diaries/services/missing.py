"""A service that is asked for, and that the line does not have."""

from dataclasses import replace

from offhook.acts import Act
from offhook.domain.shared import read_shared
from offhook.domain.values.phrase_index import PhraseIndex
from offhook.languages.grammar import SURE
from offhook.understanding.context import Context
from offhook.understanding.diaries.services.catalogue import (
    GUESSES,
    LIKELY,
    NEARER,
    PLAIN,
    Catalogue,
)
from offhook.understanding.meaning import Meaning
from offhook.understanding.reader.marking import Marked
from offhook.understanding.revising.editing import edited

# The cosine at which another is suggested to a caller who would be told that there is none.
_INSTEAD = 0.6


class MissingServices:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue, self._domain, self._slot = catalogue, catalogue.domain, catalogue.slot
        language = catalogue.domain.language
        names = read_shared(language, "services.yaml").get("known", ())
        self._known = PhraseIndex(map(language.words, names), language)

    def lacking(self, meaning: Meaning, marked: Marked, context: Context) -> range | None:
        """The words for a service that the line does not have."""
        words, sites = marked.words, self._catalogue.sites(meaning)
        taken = {at for site in sites for at in range(site.start, site.end)}
        is_open = self._catalogue.is_open(context) or marked.marks.acts["question"] > LIKELY
        sought = self._catalogue.visiting.sought(words, marked.breaks)
        is_described = any(act.act == "describe" for act in meaning.best)
        for hit in sorted(self._known.find(words), key=lambda hit: hit.start - hit.end):
            span = range(hit.start, hit.end)
            if self._catalogue.categories.has(words[hit.start : hit.end]):
                return None
            # Beside a service, only "and a manicure" or "eyebrow tint" asks for one.
            around = (*words[: span.start][-2:], *words[span.stop :][:1])
            is_beside = span.stop in taken or self._catalogue.joiners[0] in around
            is_beside = is_beside or self._is_linked(span, taken, marked)
            is_wanted = (is_open or sought) and (is_beside or not sites)
            # "A facial rash" asks for no facial.
            is_wanted = is_wanted and (sought or not is_described)
            if is_wanted and hit.weight >= SURE and not taken.issuperset(span):
                return span
        valued = (s for s in meaning.sentence.sites if s.is_value and not s.sounds_like)
        if sought and not sites and not any(s.start in sought and s.kind != "name" for s in valued):
            said = words[sought.start : sought.stop]
            return sought if self._catalogue.nearness.nearest(said, words)[1] < NEARER else None
        return (
            self._second_thing(meaning, marked, taken) if self._catalogue.given(meaning) else None
        )

    def _second_thing(self, meaning: Meaning, marked: Marked, taken: set[int]) -> range | None:
        """ "A trim and my ears candled" asks for two, though no list has the second."""
        words = marked.words
        notes = (
            self._domain.language.words(a.value or "") for a in meaning.best if a.act == "note"
        )
        noted = {word for note in notes for word in note}
        # A blowout that is also called "wash and blow dry" has the wash in it.
        given = {act.value for act in meaning.best if act.act == "inform"}
        phrases = (p for p in self._catalogue.services.phrases if self._catalogue.joiners[0] in p)
        included = {w for p in phrases if given & self._catalogue.named_by(p) for w in p}
        items = (s for s in marked.marks.spans("item", PLAIN) if words[s.start] not in noted)
        # "With Kasia" is one of the staff.
        sites = (s for s in meaning.sentence.sites if s.is_value and not s.sounds_like)
        told = {s.start for s in sites if any(option.act in meaning.best for option in s.options)}
        wanted = (
            span
            for span in items
            if marked.marks.stance(span, "wanted") > PLAIN and told.isdisjoint(span)
        )
        for span in (*self._catalogue.visiting.things_done(words), *wanted):
            said = {*words[span.start : span.stop]}
            is_telling = not self._catalogue.untelling.issuperset(said) and not said <= included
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
        return is_listed or any(map(self._catalogue.visiting.links_things, gaps))

    def without(self, meaning: Meaning, marked: Marked, lacking: range) -> Meaning:
        def goes(act: Act) -> bool:
            # The "tint" of "eyebrow tint" is no colour.
            place = meaning.places.get(act, -1)
            is_within = place in lacking or (place == lacking.stop and act.slot == self._slot)
            return is_within or act.act in (*GUESSES, "negate", "note", "request", "bye")

        said = marked.words[lacking.start : lacking.stop]
        sites = self._catalogue.sites(meaning)
        near, fit = self._catalogue.nearness.nearest(said, marked.words)
        # What is asked for beside a service is not that service again.
        is_new = not any(Act("inform", self._slot, value) in meaning.best for value in near)
        # "Hair washed" is near a haircut only by its "hair".
        nouns = [word for word in said if word in self._catalogue.untelling] if sites else []
        alone = (self._catalogue.nearness.nearest((noun,), marked.words) for noun in nouns)
        is_new &= not any(own[:1] == near[:1] and own_fit >= fit for own, own_fit in alone)
        # A suggestion would be lost behind the question of which namesake is meant.
        is_settled = all(len({option.act.value for option in s.options}) == 1 for s in sites)
        if fit >= _INSTEAD and is_new and is_settled and not any(s.start in lacking for s in sites):
            return self._catalogue.suggesting(meaning, near)
        heard = marked.quote(lacking).removesuffix("'s")
        meaning = edited(meaning, [Act("not_offered", self._slot, heard)], goes)
        tells_when = any(act.act in ("inform", "wish") for act in meaning.best)
        if self._catalogue.given(meaning) or (tells_when and marked.marks.acts["book"] > PLAIN):
            return meaning
        return replace(edited(meaning, (), lambda act: act.act != "not_offered"), tasks={None: 1.0})
