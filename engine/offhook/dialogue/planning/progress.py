"""Counts what goes wrong, so that no question repeats without end and every call ends."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Final

from offhook.acts import Act, Acts, Place, has
from offhook.dialogue.planning.retractions import with_retractions
from offhook.dialogue.policy.summary import is_dictated
from offhook.dialogue.state import Denied, DialogueState, counted
from offhook.dialogue.tasks.task import Task
from offhook.dialogue.tracking.update import Tracked
from offhook.languages.wish import is_wish

# Wu et al. §4.2: an operator after three failures.
MOST_FAILURES = 3
MOST_SILENCES = 3
MOST_STALLED_TURNS = 8
# Far beyond any real call: it only stops a caller who never stops finding new things to say.
MOST_TURNS = 200

_OBJECTIONS: Final = ("negate", "deny", "change")


def counted_turn(before: DialogueState, turn: Tracked, task: Task) -> DialogueState:
    state = with_retractions(before, turn, task)
    position = (
        task.name,
        tuple(task.values(state.frame).items()),
        tuple(tuple(item.items()) for item in task.items(state).values()),
        state.ordered_all,
        state.page and len(state.page.offered),
        len(state.notes),
        state.outcome.get("reference"),
        tuple(act.slot for act in turn.acts if act.act == "request"),
        turn.unserved.taught if turn.unserved else None,
    )
    ordered = any(act.item for act in turn.acts)
    asks = turn.unserved and turn.unserved.is_question
    understood = ordered or asks or (turn.acts and not has(turn.acts, "unlisted"))
    # What a recogniser most often makes of music is no sign that somebody is there.
    only_thanks = turn.acts == (Act("thankyou"),)
    state = replace(
        state,
        turns=state.turns + 1,
        silences=state.silences if only_thanks else 0,
        misses=0 if understood else state.misses + 1,
        denials=_denials(state.denials, turn.proposed, turn.acts),
        mishaps=state.mishaps + (not understood or _puts_right(turn)),
        positions=state.positions | {position},
        stalled=state.stalled + 1 if position in state.positions else 0,
    )
    return _with_reprieve(state, turn, task)


def is_last_chance(state: DialogueState, acts: Acts) -> bool:
    denials = _most_denials(state) if has(acts, *_OBJECTIONS) else 0
    return max(state.misses, denials) == MOST_FAILURES - 1


def reason_to_give_up(state: DialogueState) -> str | None:
    if max(state.misses, _most_denials(state)) >= MOST_FAILURES:
        return "misunderstood"
    return "stalled" if state.stalled >= MOST_STALLED_TURNS else None


def _with_reprieve(state: DialogueState, turn: Tracked, task: Task) -> DialogueState:
    """A last no that comes with the value given anew may have put a mishearing right."""
    refused = {(act.slot, act.value) for act in turn.proposed}
    for act in turn.acts:
        if act.act != "inform" or not act.slot or (act.slot, act.value) in refused:
            continue
        place = Place(act.slot, act.item)
        is_last = state.denials.get(place) == MOST_FAILURES and place not in state.reprieved
        if is_last and (state.by_ear or is_dictated(task.domain.slots[act.slot])):
            denials = {**state.denials, place: MOST_FAILURES - 1}
            state = replace(state, denials=denials, reprieved=state.reprieved | {place})
    return state


def _most_denials(state: DialogueState) -> int:
    return max((0, *state.denials.values(), *state.retractions.values()))


def _puts_right(turn: Tracked) -> bool:
    return has(turn.acts, *_OBJECTIONS) and not has(turn.proposed, "reqmore")


def _denials(denials: Mapping[Denied, int], proposed: Acts, acts: Acts) -> Mapping[Denied, int]:
    """Counts against each slot that the caller has just said is wrong."""
    asked_which = has(proposed, "which_slot")
    if not (has(acts, *_OBJECTIONS) or asked_which) or has(proposed, "reqmore"):
        return denials
    proposals = ("confirm", "implicit_confirm")
    # To narrow a wish is no sign that it was misheard.
    proposed = tuple(act for act in proposed if not is_wish(act.value))
    values = {Place(a.slot, a.item): a.value for a in proposed if a.act in proposals and a.slot}

    def is_proposed(act: Act) -> bool:
        """An option that an item lacks is part of what was read out of that item."""
        lacking = bool(act.item) and has(proposed, "read_back")
        return lacking or Place(act.slot or "", act.item) in values

    named = {
        Place(act.slot, act.item): None
        for act in acts
        if act.slot and act.act in ("inform", "deny", "change")
        if asked_which or act.act == "change" or is_proposed(act)
        if act.act != "inform" or act.value != values.get(Place(act.slot, act.item))
    }
    whole: list[Denied] = [tuple(values.items())] if len(values) > 1 else [*values]
    corrects = any(act.act == "inform" and Place(act.slot or "") not in values for act in acts)
    if corrects and not has(proposed, "confirm") and not any(act.item for act in acts):
        # The no belongs to the value that comes with it, not to what was repeated in passing.
        whole = []
    for denied in named or whole:
        denials = counted(denials, denied)
    return denials
