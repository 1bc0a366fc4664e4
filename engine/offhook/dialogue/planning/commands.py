"""What a caller can say at any point of any domain: repeat, go back, start over and the rest."""

from dataclasses import replace
from typing import Final

from offhook.acts import Move, has
from offhook.dialogue.moves import ANYTHING_ELSE, Moves, last, remark
from offhook.dialogue.replies import ask_again, goodbye, say
from offhook.dialogue.state import Decision, DialogueState
from offhook.dialogue.tasks.catalogue import Tasks
from offhook.dialogue.tracking.update import Tracked

MOST_STEPS_BACK = 8
# A command beside any of these is only a figure of speech: "hold on, make it Denver".
_CONTENT: Final = (
    "inform",
    "request",
    "note",
    "change",
    "unlisted",
    "choose",
    "reqalts",
    "intent",
    "removed",
)
_CLEAR_NO = 0.8


def obeyed(
    before: DialogueState, state: DialogueState, turn: Tracked, remarks: Moves, tasks: Tasks
) -> Decision | None:
    """The reply to a command; None if the turn holds none. `before` is the state that it met."""
    acts, task = turn.acts, tasks[state.task]
    if has(acts, *_CONTENT):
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
        return Decision(replace(state, said=(*remarks, Move("wait", still))))
    if has(acts, "help"):
        return ask_again(state, (*remarks, remark("help"), remark("commands")))
    nothing_else = last(state.question, "reqmore") and not has(acts, "affirm")
    # "That's all, bye" at the end of an order is not a wish to lose it.
    ordering = last(state.question, "more_items") and state.ordered_all
    if (has(acts, "bye") and not ordering) or (
        nothing_else and has(acts, "negate", "thankyou", "that_is_all")
    ):
        return goodbye(state, task, remarks, "goodbye")
    said_no = has(acts, "negate") and not has(acts, "deny")
    declined = (task.spec.leads_to and last(state.question, "question")) or last(
        state.question, "second_one"
    )
    given_up = (
        last(state.question, "which_slot", "first_item") and turn.probability("negate") >= _CLEAR_NO
    )
    if has(acts, "leave") or (said_no and (declined or given_up)):
        stands = task.is_amending(state) or state.warned_of_twin or state.others
        cleared = with_step_back(tasks.cleared(state), before)
        return say(cleared, (*remarks, remark("stands" if stands else "dropped")), (ANYTHING_ELSE,))
    return None


def with_step_back(state: DialogueState, before: DialogueState) -> DialogueState:
    steps = (*before.earlier, replace(before, earlier=()))
    return replace(state, earlier=steps[-MOST_STEPS_BACK:])
