"""When a taught answer is given: only where the line has nothing of its own to do or say."""

from collections.abc import Sequence

from offhook.acts import Reading, Readings, Unserved
from offhook.languages.value_type import Words
from offhook.understanding.reader.subjects import COURTESIES
from offhook.understanding.reader.taught import TaughtAnswers

# What the line makes of a thing that it does not know.
_LACKING = frozenset({"unlisted", "not_offered", "cannot_help"})
# It would be told in full that the line lacks the thing, so it takes more to ask about it.
_LIKE_WHAT_IS_LACKING = 0.7
# Below this, one of the line's own questions is only its best guess.
_OWN_QUESTION = 0.9


def with_taught_answer(
    answers: TaughtAnswers,
    text: str,
    asides: Sequence[Words],
    readings: Readings,
    unserved: Unserved | None,
    may_check: bool,
) -> tuple[Readings, Unserved | None]:
    """`text` is the best hearing, and `asides` are its clauses that give no value.

    Without `may_check` the caller is never asked what they meant, lest their yes cancel a booking.
    """
    best = readings[0]
    made = {act.act for act in best.acts} - COURTESIES
    is_guess = made == {"request"} and best.probability < _OWN_QUESTION
    is_free = not best.intent and (made <= _LACKING or is_guess)
    said = answers.language.words(text)
    # A bare "okay" or "thanks" is no question.
    if not said or (best.acts and not made and not unserved):
        return readings, unserved
    if not (unserved or is_free or made == {"note"}):
        return readings, unserved
    match = answers.match([said, *asides])
    if not match or not (match.sure or may_check):
        return readings, unserved
    found = Unserved(True, unserved.words if unserved else text, match.answer, match.sure)
    if not is_free:
        # The rest of the turn stands, and what it gives must not wait on a further question.
        return readings, found if match.sure else unserved
    if made and not match.sure and (is_guess or match.cosine < _LIKE_WHAT_IS_LACKING):
        return readings, unserved
    return (Reading((), 1.0),), found
