"""Revises a hearing by all that is known of a diary's callers."""

from dataclasses import replace

from offhook.acts import DONTCARE, Act, has
from offhook.domain.model import Domain
from offhook.understanding.assent import KnownWords
from offhook.understanding.context import Context
from offhook.understanding.diaries.codes import with_code
from offhook.understanding.diaries.leaving import with_leave_taken
from offhook.understanding.diaries.moving import with_move
from offhook.understanding.diaries.names import NameAdvice
from offhook.understanding.diaries.services.advice import ServiceAdvice
from offhook.understanding.meaning import Meaning
from offhook.understanding.reader.marking import Marked
from offhook.understanding.reader.model import Reader
from offhook.understanding.revising.editing import edited

_LIKELY, _PLAIN = 0.5, 0.7


class DiaryAdvice:
    def __init__(self, domain: Domain, known: KnownWords, reader: Reader) -> None:
        self._domain, diaries = domain, domain.diaries.values()
        named = dict.fromkeys(diary.what for diary in diaries if diary.what)
        self._services = [ServiceAdvice(domain, slot, known, reader) for slot in named]
        own, other = domain.name_slots
        self._names = NameAdvice(domain, own, other, known.joiners[0]) if own else None
        spelled = [name for name, slot in domain.slots.items() if slot.type.name == "spelled"]
        self._code = spelled[0] if len(spelled) == 1 else None
        self._staff = {diary.who for diary in diaries if diary.who in domain.slots}

    def prepared(self, meaning: Meaning, marked: Marked) -> Meaning:
        """Asked whom they want, callers go on to a day or a time, which the tagger overlooks."""
        if not any(self._will_have_anyone(marked, slot) for slot in self._staff):
            return meaning
        for site in meaning.sentence.sites:
            span, act = range(site.start, site.end), max(site.options, key=lambda o: o.weight).act
            if site.kind not in ("date", "time") or any(a.slot == act.slot for a in meaning.best):
                continue
            role = marked.marks.role(span, "date" if site.kind == "date" else "time")
            if role * marked.marks.stance(span, "wanted") > _LIKELY:
                meaning = edited(meaning, [act])
                meaning = replace(meaning, places={**meaning.places, act: site.start})
        return meaning

    def _will_have_anyone(self, marked: Marked, slot: str) -> bool:
        language, spec = self._domain.language, self._domain.slots[slot].spec
        called = {" ".join(language.words(each)) for each in (slot, *spec.called)}
        return language.visiting.will_have_anyone(marked.words, called)

    def revised(self, meaning: Meaning, marked: Marked, context: Context, is_best: bool) -> Meaning:
        if not marked.words:
            return meaning
        meaning = with_code(meaning, marked, context, self._code) if self._code else meaning
        meaning = self._with_lookup(meaning, marked, context)
        meaning = self._names.revised(meaning, marked, context) if self._names else meaning
        for services in self._services:
            meaning = services.revised(meaning, marked, context, is_best)
        meaning = with_move(meaning, context, self._domain)
        for slot in self._staff:
            meaning = self._with_refused(self._with_anyone(meaning, marked, slot), marked, slot)
        meaning = self._with_yes(self._without_questions(meaning, marked), marked, context)
        meaning = _without_stray_note(meaning, marked, context, next(iter(self._domain.diaries)))
        return with_leave_taken(meaning, marked, context, self._domain.language.visiting)

    def _without_questions(self, meaning: Meaning, marked: Marked) -> Meaning:
        """A question is no note, unless it tells of an allergy."""
        language = self._domain.language

        def goes(act: Act) -> bool:
            is_note = act.act == "note" and not any(marked.marks.spans("allergy"))
            return is_note and language.visiting.opens_a_question(language.words(act.value or ""))

        return edited(meaning, (), goes)

    def _with_yes(self, meaning: Meaning, marked: Marked, context: Context) -> Meaning:
        """A yes to a service or a time stands when other details follow it. It stores nothing."""
        assent, words = self._domain.language.assent, marked.words
        if context.prompt != "confirm" or has(context.acts, "read_back"):
            return meaning
        told = [act for act in meaning.best if act.slot and act.act != "request"]
        # The "if you can" of "yes, Friday if you can" is about the day.
        first = min((meaning.places.get(act, len(words)) for act in told), default=0)
        doubts = assent.refusing.intersection(words[:first]) or marked.marks.acts["no"] > _LIKELY
        if words[0] not in assent.yeses or doubts:
            return meaning
        at_stake = {*context.confirming}
        for diary in self._domain.diaries.values():
            # A time is offered for one day, person and service.
            at_stake |= {diary.day, diary.who, diary.what} if diary.time in at_stake else set()
        differs = any(
            act.slot in at_stake and (act.act, act.value) != ("inform", context.held.get(act.slot))
            for act in told
        )
        return edited(meaning, [Act("affirm")]) if told and not differs else meaning

    def _with_lookup(self, meaning: Meaning, marked: Marked, context: Context) -> Meaning:
        task = next((name for name, spec in self._domain.tasks.items() if spec.looks_up), None)
        is_free = context.prompt in ("hello", "reqmore")
        if not (task and is_free and self._domain.language.visiting.asks_when_booked(marked.words)):
            return meaning
        proof = self._domain.tasks[task].slots
        return replace(edited(meaning, (), lambda act: act.slot not in proof), tasks={task: 1.0})

    def _with_anyone(self, meaning: Meaning, marked: Marked, slot: str) -> Meaning:
        """Wherever in a turn it is said, and whatever was asked."""
        names = any(
            a.slot == slot and a.value not in (None, DONTCARE)
            for a in meaning.best
            if a.act != "unlisted"
        )
        if names or not self._will_have_anyone(marked, slot):
            return meaning

        def goes(act: Act) -> bool:
            is_guess = act.act == "request" and marked.marks.acts["question"] < _LIKELY
            return is_guess or act.slot == slot or act.value == DONTCARE or act.act == "unlisted"

        return edited(meaning, [Act("inform", slot, DONTCARE)], goes)

    def _with_refused(self, meaning: Meaning, marked: Marked, slot: str) -> Meaning:
        """The tagger has seldom met a person who is not wanted, least of all in a long turn."""
        refuses, ends = self._domain.language.visiting.refuses, marked.breaks
        refused = {
            option.act.value
            for site in meaning.sentence.sites
            if site.is_value and not site.sounds_like
            if marked.marks.stance(range(site.start, site.end), "no") > _PLAIN
            or (refuses(marked.words[: site.start]) and site.start - 1 not in ends)
            if not marked.quote(range(site.start, site.end)).endswith(("'s", "\u2019s"))
            for option in site.options
            if option.act.slot == slot and option.act.value != DONTCARE
        }
        denials = [Act("deny", slot, name) for name in refused]
        return edited(meaning, denials, lambda act: act.slot == slot and act.value in refused)


def _without_stray_note(meaning: Meaning, marked: Marked, context: Context, task: str) -> Meaning:
    """A note is stored with a booking. Before there is one, it would be a promise to nobody."""
    made = {act.act for act in meaning.best}
    is_marked = any(marked.marks.spans("allergy"))
    if "note" not in made or context.held or is_marked or made & {"inform", "wish"}:
        return meaning
    if made != {"note"}:
        return edited(meaning, (), lambda act: act.act == "note")
    if marked.marks.acts["book"] > _PLAIN:
        return replace(edited(meaning, (), lambda act: True), tasks={task: 1.0})
    return replace(edited(meaning, [Act("cannot_help")], lambda act: True), tasks={None: 1.0})
