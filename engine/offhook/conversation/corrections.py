"""Whether a turn puts right something that the line said it had heard."""

from offhook.acts import DONTCARE, Act, Acts, Purpose, has
from offhook.dialogue.state import DialogueState
from offhook.dialogue.tracking.update import Tracked
from offhook.languages.wish import is_wish

# An offer or a suggestion also asks for a yes, but a no to that puts nothing right.
_CHECKS = (Purpose.READ_BACK, Purpose.SELECT, Purpose.CHECK_ITEM)


def corrects(before: DialogueState, turn: Tracked, reply: Acts) -> bool:
    objects = has(turn.acts, "negate", "deny", "change", "removed")
    is_check = any(move.purpose in _CHECKS or move.wording == "confirm" for move in before.said)
    if objects and is_check:
        return True
    repeated = _repeated(turn.proposed, is_check)
    if has(turn.acts, "negate") and repeated:
        # The no was about what had been repeated, unless it answered the question after that.
        unsettled = {act.slot for act in repeated} | _requested(turn.proposed)
        if has(reply, "which_slot") or unsettled & _requested(reply):
            return True
    # More of an item changes its quantity too, so there it takes an objection.
    disputed = (act for act in repeated if objects or not _is_count(act))
    is_about_values = objects or has(turn.acts, "inform")
    return is_about_values and any(_is_replaced(act, turn.state) for act in disputed)


def _repeated(prompt: Acts, is_check: bool) -> list[Act]:
    """To narrow a wish, or to take what is offered in a value's place, corrects nothing."""
    open_again = {a.slot for a in prompt if a.act in ("offer", "select", "invalid", "request")}
    return [
        act
        for act in prompt
        if act.act == "implicit_confirm" or (is_check and act.act == "confirm")
        if act.slot and act.slot not in open_again
        if act.value and act.value != DONTCARE and not is_wish(act.value)
    ]


def _requested(acts: Acts) -> set[str | None]:
    return {act.slot for act in acts if act.act == "request"}


def _is_count(act: Act) -> bool:
    return bool(act.item) and (act.value or "").isdigit()


def _is_replaced(act: Act, state: DialogueState) -> bool:
    frame = state.items.get(act.item) if act.item else state.frame
    if frame is None:
        return True
    belief = frame.get(act.slot or "")
    return bool(belief and belief.goal and belief.best[0] != act.value)
