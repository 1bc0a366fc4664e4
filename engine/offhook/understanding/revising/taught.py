"""When a taught answer is given: only where the line has nothing of its own to do or say."""

from collections.abc import Mapping, Sequence

from offhook.acts import Reading, Readings, Unserved
from offhook.domain.spec import RequestableSpec
from offhook.languages.value_type import Words
from offhook.understanding.reader.subjects import COURTESIES
from offhook.understanding.reader.taught import TaughtAnswers

# What the line makes of a thing that it does not know.
_LACKING = frozenset({"unlisted", "not_offered", "cannot_help"})
# It would be told in full that the line lacks the thing, so it takes more to ask about it.
_LIKE_WHAT_IS_LACKING = 0.7
# Below this, one of the line's own questions is only its best guess.
_OWN_QUESTION = 0.9
# Below this, it is not even that.
_OWN_GUESS = 0.3


def with_taught_answer(
    answers: TaughtAnswers,
    own: Mapping[str, RequestableSpec],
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
    match = answers.match([said, *asides], _guessed(own, readings) if is_free else ())
    if not match or not (match.sure or may_check):
        return readings, unserved
    found = Unserved(True, unserved.words if unserved else text, match.answer, match.sure)
    if not is_free:
        # The rest of the turn stands, and what it gives must not wait on a further question.
        return readings, found if match.sure else unserved
    is_weak = not match.beats_guess if is_guess else match.cosine < _LIKE_WHAT_IS_LACKING
    if made and not match.sure and is_weak:
        return readings, unserved
    return (Reading((), 1.0),), found


def _guessed(own: Mapping[str, RequestableSpec], readings: Readings) -> list[str]:
    """The wordings of those of the line's own questions that it might take the turn for."""
    likely = (act for each in readings if each.probability >= _OWN_GUESS for act in each.acts)
    names = (act.slot for act in likely if act.act == "request" and act.slot)
    return [wording for name in names if name in own for wording in own[name].examples]
