"""A word that names a whole category: "a massage" is any of them, whichever has it in its name."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from offhook.acts import Act
from offhook.domain.diary.names import Services
from offhook.domain.many import parts_of
from offhook.domain.model import Domain
from offhook.domain.shared import read_shared
from offhook.languages.value_type import Words
from offhook.languages.wishing import ALSO
from offhook.understanding.context import Context
from offhook.understanding.diaries.variants import remarks_on, with_only
from offhook.understanding.meaning import Meaning
from offhook.understanding.revising.editing import edited


def categories_of(domain: Domain, slot: str) -> dict[Words, list[str]]:
    members: dict[Words, list[str]] = defaultdict(list)
    for task in (name for name, diary in domain.diaries.items() if diary.what == slot):
        for row in domain.tables[f"{task} services"]:
            members[domain.language.words(row.get("category", ""))].append(row[slot])
    return members


class Categories:
    def __init__(self, domain: Domain, slot: str, services: Services) -> None:
        self._slot, self._services, self._language = slot, services, domain.language
        self._remarks = remarks_on(domain, slot)
        # A heading such as "Dogs" or "Extras" is nothing that a caller would book.
        known = {
            *map(services.words, read_shared(self._language, "services.yaml").get("known", ()))
        }
        self._members: dict[Words, list[str]] = {}
        for name, listed in categories_of(domain, slot).items():
            ends = self._language.either_number(name[-1]) if name and listed[1:] else ()
            forms = {(*name[:-1], end) for end in ends}
            is_service = any(form in known or form in services.names for form in forms)
            if is_service and forms.isdisjoint(services.phrases):
                self._members |= dict.fromkeys(forms, listed)

    def has(self, said: Words) -> bool:
        return said in self._members

    def revised(self, meaning: Meaning, context: Context) -> Meaning:
        for span, members in self._named(meaning.sentence.words):
            meaning = self._among(meaning, context, span, members)
        return meaning

    def _named(self, words: Words) -> Iterator[tuple[range, list[str]]]:
        for name, members in self._members.items():
            starts = (at for at in range(len(words)) if words[at : at + len(name)] == name)
            yield from ((range(at, at + len(name)), members) for at in starts)

    def _among(
        self, meaning: Meaning, context: Context, span: range, members: list[str]
    ) -> Meaning:
        slot, best = self._slot, meaning.best
        own: set[str | None] = set()
        others: set[str | None] = set()
        for site in (s for s in meaning.sentence.sites if s.is_value and not s.sounds_like):
            values = {option.act.value for option in site.options if option.act.slot == slot}
            is_bare = range(site.start, site.end) == span
            (own if is_bare else others).update(values)

        def is_guessed(act: Act) -> bool:
            return act.slot == slot and (act.value or "").removeprefix(ALSO) in own - others

        if others.intersection(members):
            # "A Swedish massage" is one service.
            return edited(meaning, (), is_guessed)
        if own.issuperset(members):
            return meaning
        held = [part.value for part in parts_of(context.held.get(slot), members)]
        meant = self._remarked(members, meaning.sentence.words, span)
        in_hand = [each for each in held if each in members]
        if len(meant) == 1 and (in_hand == held != [] or context.prompt == "select"):
            chosen = [Act("inform", slot, meant[0])]
            return edited(meaning, chosen, lambda act: act.slot in (slot, None))
        if not meant and len(in_hand) == 1:
            # "Could the massage be at three?"
            return with_only(meaning, slot, own, in_hand[0])
        is_asked = any(act.act == "request" for act in best)
        if any(a.act == "deny" and is_guessed(a) for a in best) or (
            is_asked and not any(map(is_guessed, best))
        ):
            return meaning

        def goes(act: Act) -> bool:
            is_vague = act.slot == slot and act.act in ("describe", "unlisted", "offered")
            return is_vague or is_guessed(act)

        return edited(meaning, [Act("describe", slot, each) for each in meant or members], goes)

    def _remarked(self, members: Collection[str], words: Words, span: range) -> list[str]:
        """Those whose notes have the word before it: "a relaxing massage"."""
        said = {*words[: span.start][-1:]} - self._language.common_words
        return [
            m for m in members if said.intersection(self._services.words(self._remarks.get(m, "")))
        ]
