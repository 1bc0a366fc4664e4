"""Moves the task on: vets the belief, asks the policy, and carries out its choice."""

from dataclasses import replace
from datetime import datetime
from typing import Final

from offhook.acts import Acts, Move, Place, Purpose, Remark, has
from offhook.dialogue import keypad
from offhook.dialogue.belief.frame import SlotBelief
from offhook.dialogue.moves import ANYTHING_ELSE, OPEN, Moves, notice, remark
from offhook.dialogue.planning import progress
from offhook.dialogue.planning.answers import answer_questions
from offhook.dialogue.planning.consent import consent
from offhook.dialogue.planning.namesakes import which_namesake
from offhook.dialogue.planning.prompts import faint_change, prompt, suggestion
from offhook.dialogue.planning.read_back import is_unchanged, read_back, with_other_bookings
from offhook.dialogue.policy.summary import Action, Kind, LastTurn, Policy, summarise
from offhook.dialogue.policy.thresholds import HESITANT, QUESTION_BOUNDS
from offhook.dialogue.replies import close_task, hand_over, say, which_slot
from offhook.dialogue.state import Decision, DialogueState, counted
from offhook.dialogue.tasks.catalogue import Tasks
from offhook.dialogue.tasks.task import Form, Task
from offhook.dialogue.tasks.vetting import Vetting
from offhook.dialogue.tracking.echoes import unsettled_slots
from offhook.dialogue.tracking.update import Tracked
from offhook.dialogue.tracking.wishes import with_waiting_shifts
from offhook.turn import Query, Refusal

_REASONS: Final = (
    "inform", "deny", "change", "reqalts", "choose", "note", "unlisted", "removed", "shift",
)  # fmt: skip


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
            return close_task(state, (*remarks, remark("closed_now")))
        if (state := task.take_up(state, turn.acts)).task != task.name:
            return self.advance(state, Tracked(state), remarks, now)
        if _is_unasked_second(state, task, turn):
            remarks += (notice("another"),)
        task.vet(vetting := Vetting(state, task, now), turn.acts)
        echoed, state, objections = state.echoed, vetting.state, tuple(vetting.objections)
        form = task.form(state, now)
        cues = _cues(state, task, form, turn)
        action = self._policy.choose(summarise(state, task, form, cues))
        asked: tuple[str, ...] = ()
        if action.kind is Kind.ANSWER:
            # An answer is no turn of its own: the task goes on in the same breath.
            least = min(cues.question, QUESTION_BOUNDS[1])
            asked = tuple(name for name, chance in turn.requested.items() if chance >= least)
            action = self._policy.choose(summarise(state, task, form, replace(cues, question=0.0)))
        if any(move.wording == "nearest" and move.topic == action.slot for move in objections):
            # The nearest row waits until the line is sure what it is to be near.
            objections = tuple(move for move in objections if not _tells_of(move, action.slot))
            kept = (each for each in state.echoed if each in echoed or each[0].slot != action.slot)
            state = replace(state, echoed=frozenset(kept))
        named = turn.readings[0].acts if turn.readings else ()
        state, answers = answer_questions(state, task, asked, named, now)
        remarks += objections + answers

        if action.kind is Kind.COMMIT:
            # Whatever comes of it, what was known of the store is then out of date.
            return Decision(replace(state, answers=()), commit=state.proposal)
        if action.kind is Kind.HAND_OVER:
            return hand_over(state, task, remarks, "misunderstood")
        if which := which_namesake(state, task):
            asking = say(replace(state, task_named=True), remarks, (which,))
            return _with_keypad(asking, task, turn.acts)
        suggested = suggestion(state, task, turn.acts, now) or faint_change(state, task, turn.acts)
        if suggested:
            remarks = tuple(move for move in remarks if move.wording != "answer_later")
            return say(replace(state, task_named=True), remarks, (suggested,))
        if ruled := task.reply_by_rule(state, turn.acts, remarks):
            return self._going_on(ruled, task, now)
        # A caller who cannot be understood at the open question is led by the hand instead.
        led = state.misses and not state.outcome and not _is_closed(task, now)
        if not (begun or led or state.unanswered or objections):
            served = answers or turn.unserved or (state.outcome and not has(turn.acts, "affirm"))
            served = served or has(turn.acts, "not_offered", "cannot_help")
            return say(state, remarks, (ANYTHING_ELSE if served else OPEN,))
        if action.kind is Kind.OFFER:
            remarks += (remark("to_be_sure"),) if cues.yes else ()
            decision = task.offer(state, form, remarks, now)
            decision = decision or self._read_back(state, task, form, remarks, now)
            decision = self._going_on(decision, task, now)
        else:
            decision = _ask(action, state, task, form, remarks)
        return _with_keypad(decision, task, turn.acts)

    def _going_on(self, decision: Decision, task: Task, now: datetime) -> Decision:
        """A booking has been found, and the caller has already said what is to change."""
        state = decision.state
        if state.question or state.task == task.name:
            return decision
        state = with_waiting_shifts(state, self._tasks[state.task], now)
        return self.advance(state, Tracked(state), state.said, now)

    def refused(
        self, state: DialogueState, refusal: Refusal, remarks: Moves, now: datetime
    ) -> Decision:
        """The store or a hook will not take the proposal as it stands."""
        task = self._tasks[state.task]
        if refusal.reason == "gone":
            return close_task(replace(state, proven=None), (*remarks, notice("gone_booking")))
        if refusal.booking:
            # Another call got there first, so this one starts again from what now stands.
            state = replace(
                state.cleared(), task=task.name, task_named=True, bookings=(refusal.booking,)
            )
            managing = next(iter(self._tasks.amending("change", task.name)), task)
            if told := managing.reply_by_rule(state, (), (*remarks, notice("outdated"))):
                return told
        if refusal.reason == "duplicate":
            state = replace(state, warned_of_twin=True)
            return self.advance(state, Tracked(state), (*remarks, remark("twin")), now)
        if refusal.reason == "full":
            state = replace(state, page=None)
            return self.advance(state, Tracked(state), (*remarks, notice("just_taken")), now)
        if refusal.reason == "sold_out":
            # Vetting takes it off the order, and says which it is.
            return self.advance(state, Tracked(state), remarks, now)
        kind: Remark = "refused_because" if refusal.message else "refused"
        remarks += (notice(kind, message=refusal.message or ""),)
        if task.verb:
            return hand_over(state, task, remarks, "refused")
        remarks += (notice("still_stands"),) if state.bookings else ()
        needed = (*task.required, *task.needed(state.proposal.slots if state.proposal else {}))
        if refusal.slot in needed and refusal.slot:
            state = state.with_slot(refusal.slot, SlotBelief({}, other=1.0, unsaid=0.0))
            return self.advance(state, Tracked(state), remarks, now)
        return say(state, remarks, (which_slot({}, state),))

    def _read_back(
        self, state: DialogueState, task: Task, form: Form, remarks: Moves, now: datetime
    ) -> Decision:
        state, others = with_other_bookings(state, task, form.values, now)
        commit = task.proposal(state, form)
        assert commit, "a policy may offer only what is complete"
        if is_unchanged(commit, task):
            told = (*remarks, notice("unchanged"))
            return say(replace(state, proposal=None), told, (which_slot({}, state),))
        state, remarks = replace(state, proposal=commit), remarks + others
        if task.spec.hooks.check:
            query = Query("check", task.name, commit.slots, commit.items, replaces=commit.replaces)
            if refusal := state.answer(query).refusal:
                return self.refused(state, refusal, remarks, now)
        return say(state, remarks, read_back(commit, state, task))


def _tells_of(move: Move, slot: str | None) -> bool:
    return any(act.act in ("offer", "implicit_confirm") and act.slot == slot for act in move.acts)


def _is_unasked_second(state: DialogueState, task: Task, turn: Tracked) -> bool:
    """Values that follow a booking begin another, though the caller may mean to change it."""
    if not (state.proven and state.asks(Purpose.ANYTHING_ELSE) and turn.readings):
        return False
    plain = turn.readings[0].intent or task.is_repeatable or has(turn.acts, "request")
    return task.books and task.is_begun(state) and not plain


def _ask(action: Action, state: DialogueState, task: Task, form: Form, remarks: Moves) -> Decision:
    moves = prompt(action, state, task, form)
    if action.slot:
        state = replace(state, asked=counted(state.asked, Place(action.slot, form.item)))
    if action.slot in form.values and has(moves[-1].acts, "request") and not state.misses:
        moves = (*moves[:-1], remark("unsure", action.slot), moves[-1])
    asking = say(state, remarks, moves)
    is_keyed = action.kind is Kind.EXACT and moves[-1].wording == "request"
    return _hinting(asking, task) if is_keyed else asking


def _with_keypad(decision: Decision, task: Task, acts: Acts) -> Decision:
    if decision.hand_over or not progress.is_last_chance(decision.state, acts):
        return decision
    return _hinting(decision, task)


def _hinting(decision: Decision, task: Task) -> Decision:
    state = decision.state
    hint = keypad.hint(state.acts, task.domain)
    return decision if hint in state.said else Decision(replace(state, said=(*state.said, hint)))


def _is_closed(task: Task, now: datetime) -> bool:
    minute = 60 * now.hour + now.minute
    return "now" in task.spec.in_hours and not task.domain.hours.is_open(now.date(), minute)


def _cues(state: DialogueState, task: Task, form: Form, turn: Tracked) -> LastTurn:
    yes = consent(turn)
    # A read-back can go stale: the departure may pass while it is spoken.
    if yes and state.proposal != task.proposal(state, form):
        yes = 0.0
    question = max(turn.requested.values(), default=0.0)
    bare_no = has(turn.acts, "negate") and not has(turn.acts, *_REASONS)
    unsettled = state.asks(Purpose.WHICH_SLOT) is not None and all(
        act.act == "thankyou"
        or (act.act == "inform" and not act.item and act.slot not in task.slots)
        for act in turn.acts
    )
    read = has(turn.proposed, "read_back") or state.asks(Purpose.CHECK_ITEM) is not None
    disputed = (read and bare_no) or unsettled
    hesitant_yes = bool(yes) and turn.uncertain >= HESITANT and not has(state.acts, "to_be_sure")
    news = frozenset(filter(turn.state.is_fresh, form.slots))
    doubted = unsettled_slots(turn.state, turn.proposed, turn.acts)
    return LastTurn(yes, question, disputed, turn.proposed, turn.acts, hesitant_yes, news, doubted)
