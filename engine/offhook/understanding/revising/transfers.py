"""The classifier cannot tell "no, don't put me through" from "no, I said put me through"."""

from offhook.acts import DONTCARE, Act
from offhook.languages.language import Language
from offhook.understanding.meaning import Meaning
from offhook.understanding.revising.editing import chance, edited

_ANY_WORDS = ("name", "number", "spelled", "yes_no", "digits", "time")
_SURE = 0.9


def with_transfer_settled(meaning: Meaning, language: Language) -> Meaning:
    words = meaning.sentence.words
    if language.requests_a_person(words):
        # What the reason mentions is no booking.
        return edited(meaning, [Act("operator")], lambda act: act.act not in ("note", "emergency"))
    # A line may have "reception" or "transfer" among its own values, or as a task.
    is_own = any(
        site.is_value and not site.sounds_like and site.kind not in _ANY_WORDS
        for site in meaning.sentence.sites
    )
    if language.demands_a_person(words) and not (is_own or _names_a_task(meaning)):
        return edited(meaning, [Act("operator")], lambda act: True)
    if not (chance(meaning, Act("operator")) and language.declines_a_person(words)):
        return meaning
    objects = not language.assent.faulting.isdisjoint(words)

    def goes(act: Act) -> bool:
        # Its no is to the transfer and not to the line's question, and "anyone" is no choice.
        is_its_no = act.act in ("negate", "that_is_all") and not objects
        return act.act == "operator" or is_its_no or act.value == DONTCARE

    # A greeting has the question asked again, and agrees to nothing, as an `ack` may.
    return edited(meaning, [Act("hello")], goes)


def _names_a_task(meaning: Meaning) -> bool:
    return any(task and share > _SURE for task, share in meaning.tasks.items())
