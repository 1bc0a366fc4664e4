"""What a turn holds beside values for slots: a note, a thing that the domain lacks, or nothing."""

from dataclasses import replace

from offhook.acts import Act, Move, Purpose, Remark
from offhook.dialogue.moves import Moves, remark
from offhook.dialogue.state import DialogueState
from offhook.dialogue.tasks.wishes import is_unanswered
from offhook.dialogue.tracking.update import Tracked
from offhook.domain.model import Domain

# More than this cannot be checked by ear, so a person takes it.
MOST_NOTE_CHARACTERS = 300
MOST_ITEMS = 20
# Acts that are answered by the remark of their own name.
_OWN_REMARKS: dict[str, Remark] = {
    "one_by_one": "one_by_one", "cannot_help": "cannot_help",
}  # fmt: skip


def is_too_much(state: DialogueState) -> bool:
    return sum(map(len, state.notes)) > MOST_NOTE_CHARACTERS or len(state.items) > MOST_ITEMS


def with_asides(state: DialogueState, turn: Tracked, domain: Domain) -> tuple[DialogueState, Moves]:
    remarks = []
    if turn.unserved and turn.unserved.taught and turn.unserved.sure:
        told = {"message": turn.unserved.taught.text}
        remarks.append(Move("taught_answer", (Act("answer"),), told))
    elif turn.unserved and turn.unserved.is_question:
        remarks.append(remark("unanswered", heard=turn.unserved.words))
    elif not turn.acts:
        missed = remark("cannot_help" if turn.unserved else "not_understood")
        remarks.append(replace(missed, attempt=state.misses - 1))
    elif state.asks(Purpose.READ_BACK) and all(act.act == "ack" for act in turn.acts):
        remarks.append(remark("yes_or_no"))
    for act in turn.acts:
        if act.act == "note" and act.value and act.value not in state.notes:
            # One that only adds its dish to a restriction's words takes their place.
            earlier = (note for note in state.notes if not act.value.startswith(f"{note} ("))
            state = replace(state, notes=(*earlier, act.value))
            remarks += [] if remark("noted") in remarks else [remark("noted")]
        elif act.act == "unlisted" and act.slot in state.frame:
            heard = {"heard": act.value} if act.value else {}
            remarks.append(remark("unlisted", act.slot, **heard))
        elif act.act == "not_offered" and act.value:
            remarks.append(remark("not_offered", heard=act.value))
        elif act.act == "offered" and act.slot and act.value:
            remarks.append(remark("offered", act.slot, **{act.slot: act.value}))
        elif act.act in _OWN_REMARKS:
            remarks.append(remark(_OWN_REMARKS[act.act]))
        elif act.act in ("unclear", "shift") and act.slot in state.frame:
            remarks.append(Move("vague", (Act("invalid", act.slot),), topic=act.slot))
        elif act.act == "deny" and act.slot and act.value and _is_only_ruled_out(act, turn, domain):
            remarks.append(remark("ruled_out", act.slot, **{act.slot: act.value}))
        elif act.act == "removed" and act.slot and act.value:
            remarks.append(remark("removed", act.slot, **{act.slot: act.value}))
        elif act.act == "not_ordered":
            remarks.append(remark("not_ordered"))
        elif act.act == "choose" and state.asks(Purpose.READ_BACK, Purpose.ONE_ROW, Purpose.ROWS):
            remarks.append(remark("no_such_option"))
    return state, tuple(remarks)


def _is_only_ruled_out(denial: Act, turn: Tracked, domain: Domain) -> bool:
    """Otherwise the next words of the line show that it has understood."""
    heard = turn.readings[0].acts if turn.readings else ()
    given = (act for act in (*turn.acts, *turn.proposed) if act.act in ("inform", "confirm"))
    kinds = ((act.value or "", domain.types.get(act.slot or "")) for act in given)
    answered = not all(kind and is_unanswered(value, kind) for value, kind in kinds)
    return denial in heard and denial.slot in turn.state.frame and not answered
