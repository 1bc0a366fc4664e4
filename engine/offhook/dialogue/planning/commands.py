"""What a caller can say at any point of any domain: repeat, go back, start over and the rest."""

from dataclasses import replace
from typing import Final

from offhook.acts import Act, Acts, Move, Purpose, has
from offhook.dialogue.moves import ANYTHING_ELSE, Moves, notice, remark
from offhook.dialogue.policy.thresholds import CLEAR_NO
from offhook.dialogue.replies import ask_again, close_task, goodbye, say
from offhook.dialogue.state import Decision, DialogueState
from offhook.dialogue.tasks.catalogue import Tasks
from offhook.dialogue.tracking.update import Tracked

MOST_STEPS_BACK = 8
# A command beside any of these is only a figure of speech: "hold on, make it Denver".
_CONTENT: Final = (
    "inform", "request", "note", "change", "unlisted", "choose", "reqalts", "intent", "removed",
    "describe", "shift", "not_offered",
)  # fmt: skip


def reply_to_command(
    before: DialogueState, state: DialogueState, turn: Tracked, remarks: Moves, tasks: Tasks
) -> Decision | None:
    """The reply to a command; None if the turn holds none. `before` is the state that it met."""
    acts, task = turn.acts, tasks[state.task]
    if has(acts, "cannot", "which_booking"):
        return _decline_amendment(state, acts, remarks, tasks)
    if has(acts, *_CONTENT) or turn.unserved:
        return None
    if has(acts, "back") and before.earlier:
        past = replace(
            before.earlier[-1],
            earlier=before.earlier[:-1],
            misses=0,
            turns=state.turns,
            stalled=state.stalled,
            positions=state.positions,
            failed_proofs=state.failed_proofs,
        )
        return ask_again(past, (*remarks, remark("back")))
    if has(acts, "repeat", "back"):
        return Decision(state)
    if has(acts, "wait"):
        # The question stays open, but a yes after the wait needs its read-back again.
        asking = (act for move in state.question for act in move.acts)
        still = tuple(act for act in asking if act.act in ("request", "select", "hello"))
        return Decision(replace(state, said=(*remarks, Move("wait", still, purpose=Purpose.WAIT))))
    if has(acts, "help"):
        return ask_again(state, (*remarks, remark("help"), remark("commands")))
    nothing_else = state.asks(Purpose.ANYTHING_ELSE) and not has(acts, "affirm")
    # "That's all, bye" at the end of an order is not a wish to lose it.
    ordering = state.asks(Purpose.MORE_ITEMS) and state.ordered_all
    if (has(acts, "bye") and not ordering) or (
        nothing_else and has(acts, "negate", "thankyou", "that_is_all")
    ):
        return goodbye(state, task, remarks, "goodbye")
    if state.asks(Purpose.BOOK_IT) and has(acts, "negate", "thankyou") and not has(acts, "affirm"):
        return close_task(state, remarks)
    said_no = has(acts, "negate") and not has(acts, "deny")
    declined = (task.spec.leads_to and state.asks(Purpose.GO_AHEAD)) or state.asks(
        Purpose.SECOND_BOOKING
    )
    given_up = (
        state.asks(Purpose.WHICH_SLOT, Purpose.FIRST_ITEM)
        and turn.probability("negate") >= CLEAR_NO
    )
    if has(acts, "leave") or (said_no and (declined or given_up)):
        stands = task.is_amending(state) or state.warned_of_twin or state.others
        cleared = with_step_back(state.cleared(), before)
        return say(
            cleared, (*remarks, notice("stands") if stands else remark("dropped")), (ANYTHING_ELSE,)
        )
    return None


def with_step_back(state: DialogueState, before: DialogueState) -> DialogueState:
    steps = (*before.earlier, replace(before, earlier=()))
    return replace(state, earlier=steps[-MOST_STEPS_BACK:])


def _decline_amendment(state: DialogueState, acts: Acts, remarks: Moves, tasks: Tasks) -> Decision:
    """The reply to `cannot` or `which_booking`."""
    act = next(act for act in acts if act.act in ("cannot", "which_booking"))
    if act.act == "which_booking":
        target = tasks[act.value or ""]
        if target.verb == "cancel":
            state, remarks = state.cleared(), (*remarks, notice("draft_dropped"))
        asking = Move(
            "cancel_earlier" if target.verb == "cancel" else "change_earlier",
            (Act("confirm"),),
            topic=target.name,
            purpose=Purpose.EARLIER_BOOKING,
        )
        return say(state, remarks, (asking,))
    if has(acts, "restart"):
        remarks += (notice("draft_dropped"), notice("earlier_stands"))
        return say(state, remarks, (ANYTHING_ELSE,))
    cancels = tasks.amending("cancel")
    remarks += (
        notice("cannot_cancel" if act.value == "cancel" else "cannot_change"),
        remark("cancel_instead" if cancels and act.value == "change" else "ask_for_person"),
    )
    return close_task(state, remarks)
