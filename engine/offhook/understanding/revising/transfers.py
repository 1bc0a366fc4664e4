"""To the classifier, "don't put me through" has all the words of a request for a person."""

from offhook.acts import DONTCARE, Act
from offhook.languages.language import Language
from offhook.understanding.meaning import Meaning
from offhook.understanding.revising.editing import chance, edited


def without_declined_transfer(meaning: Meaning, language: Language) -> Meaning:
    words = meaning.sentence.words
    if not (chance(meaning, Act("operator")) and language.declines_a_person(words)):
        return meaning
    objects = not language.assent.faulting.isdisjoint(words)

    def goes(act: Act) -> bool:
        # Its no is to the transfer and not to the line's question, and "anyone" is no choice.
        is_its_no = act.act in ("negate", "that_is_all") and not objects
        return act.act == "operator" or is_its_no or act.value == DONTCARE

    # A greeting has the question asked again, and agrees to nothing, as an `ack` may.
    return edited(meaning, [Act("hello")], goes)
