"""Moves the task on: vets the belief, asks the policy, and carries out its choice."""

from dataclasses import replace
from datetime import datetime
from typing import Final

from offhook.acts import Acts, Move, Place, Remark, has
from offhook.dialogue import keypad
from offhook.dialogue.belief.frame import SlotBelief
from offhook.dialogue.moves import ANYTHING_ELSE, OPEN, Moves, last, remark
from offhook.dialogue.planning import progress
from offhook.dialogue.planning.answers import answered
from offhook.dialogue.planning.consent import consent
from offhook.dialogue.planning.prompts import prompt, which_slot
from offhook.dialogue.policy.summary import Action, Cues, Kind, Policy, summarise
from offhook.dialogue.replies import hand_over, say
from offhook.dialogue.state import Decision, DialogueState, counted
from offhook.dialogue.tasks import bookings
from offhook.dialogue.tasks.catalogue import Tasks
from offhook.dialogue.tasks.form import Form, open_form
from offhook.dialogue.tasks.offers import nearest, offer, proposal, with_next_page
from offhook.dialogue.tasks.task import Task
from offhook.dialogue.tasks.validity import vetted
from offhook.dialogue.tracking.hesitation import HESITANT
from offhook.dialogue.tracking.update import Tracked
from offhook.domain.templates import placeholders
from offhook.turn import Commit, Query, Refusal

_REASONS: Final = ("inform", "deny", "change", "reqalts", "choose", "note", "unlisted", "removed")


class Planner:
    def __init__(self, tasks: Tasks, policy: Policy) -> None:
        self._tasks = tasks
        self._policy = policy

    def advance(
        self, state: DialogueState, turn: Tracked, remarks: Moves, now: datetime
    ) -> Decision:
        task = self._tasks[state.task]
        begun = state.task_named or task.is_begun(state)
        if begun and _is_closed(task, now):
            return say(
                self._tasks.cleared(state), (*remarks, remark("closed_now")), (ANYTHING_ELSE,)
            )
        state = bookings.with_proven(state, task)
        if amended := bookings.amended(state, task, turn.acts, self._tasks):
            return self.advance(amended, Tracked(amended), remarks, now)
        if bookings.is_unasked_second(state, task, turn):
            remarks += (remark("another"),)
        state, objections = vetted(state, task, now)
        if has(turn.acts, "reqalts") and not has(turn.acts, "inform"):
            state, exhausted = with_next_page(state, task, now)
            objections += exhausted
        form = open_form(state, task, now)
        cues = _cues(state, task, form, turn)
        action = self._policy.choose(summarise(state, form, cues))
        asked: tuple[str, ...] = ()
        if action.kind is Kind.ANSWER:
            # An answer is no turn of its own: the task goes on in the same breath.
            asked = tuple(a.slot for a in turn.acts if a.act in ("request", "confirm") and a.slot)
            action = self._policy.choose(summarise(state, form, replace(cues, question=0.0)))
        named = turn.readings[0].acts if turn.readings else ()
        state, answers = answered(state, task, asked, named, now)
        remarks += objections + answers

        if action.kind is Kind.COMMIT:
            # Whatever comes of it, what was known of the store is then out of date.
            return Decision(replace(state, answers=()), commit=state.proposal)
        if action.kind is Kind.HAND_OVER:
            return hand_over(state, task, remarks, "misunderstood")
        if task.spec.manages and state.bookings:
            return bookings.with_booking(state, task, turn.acts, remarks, self._tasks)
        # A caller who cannot be understood at the open question is led by the hand instead.
        led = state.misses and not state.outcome and not _is_closed(task, now)
        if not (begun or led or state.unanswered or objections):
            served = answers or (state.outcome and not has(turn.acts, "affirm"))
            return say(state, remarks, (ANYTHING_ELSE if served else OPEN,))
        if action.kind is Kind.OFFER:
            remarks += (remark("to_be_sure"),) if cues.yes else ()
            decision = self._offer(state, task, form, remarks, now)
        else:
            decision = _ask(action, state, task, form, remarks)
        return _with_keypad(decision, task, turn.acts)

    def refused(
        self, state: DialogueState, refusal: Refusal, remarks: Moves, now: datetime
    ) -> Decision:
        """The store or a hook will not take the proposal as it stands."""
        task = self._tasks[state.task]
        if refusal.reason == "gone":
            state = replace(self._tasks.cleared(state), proven=None)
            return say(state, (*remarks, remark("gone_booking")), (ANYTHING_ELSE,))
        if refusal.booking:
            return bookings.after_other_change(state, task, refusal.booking, remarks, self._tasks)
        if refusal.reason == "duplicate":
            state = replace(state, warned_of_twin=True)
            return self.advance(state, Tracked(state), (*remarks, remark("twin")), now)
        if refusal.reason == "full":
            state = replace(state, page=None)
            return self.advance(state, Tracked(state), (*remarks, remark("just_taken")), now)
        kind: Remark = "refused_because" if refusal.message else "refused"
        remarks += (remark(kind, message=refusal.message or ""),)
        if task.spec.manages:
            return hand_over(state, task, remarks, "refused")
        remarks += (remark("still_stands"),) if state.bookings else ()
        if refusal.slot in task.required and refusal.slot:
            state = state.with_slot(refusal.slot, SlotBelief({}, other=1.0, unsaid=0.0))
            return self.advance(state, Tracked(state), remarks, now)
        return say(state, remarks, (which_slot({}, state),))

    def _offer(
        self, state: DialogueState, task: Task, form: Form, remarks: Moves, now: datetime
    ) -> Decision:
        if task.spec.manages:
            return bookings.after_proof(state, task, form, remarks, self._tasks, now)
        if form.stage == "pick" and not form.options:
            return say(self._tasks.cleared(state), remarks, (ANYTHING_ELSE,))
        if form.stage == "whole":
            state, others = bookings.with_others(state, task, form, self._tasks, now)
            commit = proposal(state, task, form)
            if bookings.is_unchanged(commit, task):
                told = (*remarks, *nearest(commit, task, form), remark("unchanged"))
                return say(replace(state, proposal=None), told, (which_slot({}, state),))
            remarks += others
            state = replace(state, proposal=commit)
            if task.spec.hooks.check:
                query = Query(
                    "check", task.name, commit.slots, commit.items, replaces=commit.replaces
                )
                if refusal := state.answer(query).refusal:
                    return self.refused(state, refusal, remarks, now)
        moves = offer(state, task, form)
        listing = last(moves, "option", "options")
        if not (listing and task.search and last(remarks, "answer")):
            return say(state, remarks, moves)
        if listing == last(state.question, listing.wording):
            # The caller has only asked about the list, and need not hear it again.
            return Decision(replace(state, said=(*remarks, moves[-1]), question=moves))
        # Nor is a price told twice, as an answer and then in the list.
        listed = set(placeholders(task.search.spec.option))
        return say(state, tuple(m for m in remarks if not _is_told_by(m, listed)), moves)


def _is_told_by(move: Move, names: set[str]) -> bool:
    return move.wording == "answer" and bool(move.options[0]) and move.options[0].keys() <= names


def _ask(action: Action, state: DialogueState, task: Task, form: Form, remarks: Moves) -> Decision:
    moves = prompt(action, state, task, form)
    if action.slot:
        state = replace(state, asked=counted(state.asked, Place(action.slot, form.item)))
    return say(state, remarks, moves)


def _with_keypad(decision: Decision, task: Task, acts: Acts) -> Decision:
    state = decision.state
    if decision.hand_over or not progress.is_last_chance(state, acts):
        return decision
    return Decision(replace(state, said=(*state.said, keypad.hint(state.acts, task.domain))))


def _is_closed(task: Task, now: datetime) -> bool:
    minute = 60 * now.hour + now.minute
    return "now" in task.spec.in_hours and not task.domain.hours.is_open(now.date(), minute)


def _cues(state: DialogueState, task: Task, form: Form, turn: Tracked) -> Cues:
    yes = consent(turn)
    # A read-back can go stale: the departure may pass while it is spoken.
    if yes and state.proposal != _current_proposal(state, task, form):
        yes = 0.0
    asks = has(turn.acts, "request", "confirm")
    question = max(turn.probability("request"), turn.probability("confirm")) if asks else 0.0
    bare_no = has(turn.acts, "negate") and not has(turn.acts, *_REASONS)
    unsettled = not turn.acts and last(state.question, "which_slot") is not None
    disputed = (has(turn.proposed, "read_back") and bare_no) or unsettled
    hesitant_yes = bool(yes) and turn.uncertain >= HESITANT and not last(state.said, "to_be_sure")
    return Cues(yes, question, disputed, turn.proposed, turn.acts, hesitant_yes)


def _current_proposal(state: DialogueState, task: Task, form: Form) -> Commit | None:
    if task.spec.manages:
        return bookings.cancellation(state, task)
    complete = form.stage == "whole" and all(slot in form.values for slot in form.slots)
    return proposal(state, task, form) if complete else None
