"""Asks which question was meant, where two are close or one is only possible."""

from collections import defaultdict

from offhook.acts import Act, Move, Purpose, has
from offhook.dialogue.moves import last
from offhook.dialogue.policy.thresholds import CLOSE_QUESTION, POSSIBLE_QUESTION
from offhook.dialogue.state import DialogueState
from offhook.dialogue.tracking.update import Tracked
from offhook.domain.model import Domain


def which_question(domain: Domain, before: DialogueState, turn: Tracked) -> Move | None:
    if turn.unserved and (taught := turn.unserved.taught):
        about = {"first": taught.question.rstrip("?.! "), "message": taught.text}
        about["heard"] = turn.unserved.words
        asking = Move("taught_question", (Act("confirm"),), about, purpose=Purpose.WHICH_QUESTION)
        return None if turn.unserved.sure else asking
    # It asks only once, and the values that a question is about would not outlast the asking.
    if last(before.said, Purpose.WHICH_QUESTION) or has(turn.acts, "inform", "intent"):
        return None
    if not (names := _candidates(domain, turn)):
        return None
    labels = (domain.spec.requestable[name].called or name.replace("_", " ") for name in names)
    facts = dict(zip(("first", "second"), labels, strict=False))
    facts["heard"] = turn.unserved.words if turn.unserved else ""
    acts = tuple(Act("select", value=name) for name in names)
    if len(names) == 1:
        return Move("that_question", (*acts, Act("confirm")), facts, purpose=Purpose.WHICH_QUESTION)
    return Move("which_question", acts, facts, purpose=Purpose.WHICH_QUESTION)


def _candidates(domain: Domain, turn: Tracked) -> list[str]:
    chances: dict[str, float] = defaultdict(float)
    for reading in turn.readings:
        asked = [act.slot for act in reading.acts if act.act == "request" and act.slot]
        if len(asked) == 1 and asked[0] in domain.spec.requestable:
            chances[asked[0]] += reading.probability
    names = sorted(chances, key=lambda name: -chances[name])[:2]
    close = [name for name in names if chances[name] >= CLOSE_QUESTION * chances[names[0]]]
    # A diary's page is also asked about by a statement: "I have no car".
    if turn.unserved or (domain.diaries and not turn.acts):
        return close if close and chances[close[0]] >= POSSIBLE_QUESTION else []
    understood = [act for act in turn.acts if act.act == "request"]
    return close if len(close) > 1 and len(understood) == 1 else []
