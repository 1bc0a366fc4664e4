"""Decides each reply: commands and giving up by fixed rule, all else by the policy.

Any method here may raise `Unknown`, or `Unavailable` once the state holds a failed answer.
"""

from dataclasses import replace
from datetime import datetime

from offhook.acts import Act, Move, Prompt, Readings, Remark, has
from offhook.dialogue.belief.tracker import Tracker
from offhook.dialogue.moves import ANYTHING_ELSE, OPEN, Moves, last, remark
from offhook.dialogue.planning import progress
from offhook.dialogue.planning.asides import is_too_much, with_asides
from offhook.dialogue.planning.commands import obeyed, with_step_back
from offhook.dialogue.planning.consent import consent
from offhook.dialogue.planning.planner import Planner
from offhook.dialogue.policy.summary import Policy
from offhook.dialogue.replies import ask_again, goodbye, hand_over, say
from offhook.dialogue.state import Decision, DialogueState, Unknown
from offhook.dialogue.tracking.amending import unserved
from offhook.dialogue.tracking.update import Tracked, Tracking
from offhook.domain.model import Domain
from offhook.turn import Answer, Booking, CommitFailed, Committed, CommitUnknown, Outcome, Refusal

# What a caller must not go without, and so hears again after talking over it.
_OWED = frozenset(
    {
        *("done", "changed", "cancelled", "unknown", "emergency"),
        *("refused", "refused_because", "just_taken", "gone_booking", "outdated", "passed"),
        *("stands", "still_stands", "untouched", "unchanged", "another", "other_booking"),
        *("cannot_cancel", "cannot_change", "draft_dropped", "earlier_stands"),
    }
)


class Manager:
    def __init__(self, domain: Domain, tracker: Tracker, policy: Policy) -> None:
        self.domain = domain
        self.tracking = Tracking(domain, tracker)
        self.tasks = self.tracking.tasks
        self._planner = Planner(self.tasks, policy)

    def start(self, now: datetime) -> Decision:
        state = self.tasks.start()
        if self.domain.spec.greeting:
            return say(state, (), (Move("greeting", (Act("hello"),)),))
        if len(self.domain.tasks) > 1 or self.tasks[state.task].search:
            return say(state, (remark("hello"),), (OPEN,))
        return self.carry_on(replace(state, task_named=True), (remark("hello"),), now)

    def respond(
        self, state: DialogueState, readings: Readings, now: datetime, uncertain: float = 0.0
    ) -> Decision:
        """A whole turn in a world where nothing is booked and no hook objects."""
        while True:
            try:
                turn = self.tracking.update(state, readings, None, now, uncertain)
                return self.decide(state, turn, now)
            except Unknown as unknown:
                state = state.with_answer(unknown.query, Answer())

    def decide(self, before: DialogueState, turn: Tracked, now: datetime) -> Decision:
        """`turn` is what `tracking.update` made of `before`."""
        decision = self._decide(before, turn, now)
        said = decision.state.said
        if decision.commit:
            return decision
        kinds = {move.wording for move in said}
        owed = tuple(m for m in turn.cut_short if m.wording in _OWED and m.wording not in kinds)
        return replace(decision, state=replace(decision.state, said=owed + said))

    def _decide(self, before: DialogueState, turn: Tracked, now: datetime) -> Decision:
        remarks = self._left_standing(before, turn)
        task = self.tasks[turn.state.task]
        state = progress.counted_turn(turn, task)
        if state.turns >= progress.MOST_TURNS:
            return say(state, remarks, (Move("too_long", (Act("bye"),)),), end="too_long")
        if has(turn.acts, "emergency") and (emergency := self.domain.spec.emergency):
            advice = remark("emergency", emergency_number=emergency.number)
            asking = Move("after_emergency", (Act("hello"),))
            return replace(say(state, (advice, *remarks), (asking,)), flag="emergency")
        if has(turn.acts, "operator"):
            return hand_over(state, task, remarks, "asked")
        if not consent(turn):
            if reason := progress.reason_to_give_up(state):
                return hand_over(state, task, remarks, reason)
            if has(turn.acts, "cannot", "which_booking"):
                return unserved(state, turn.acts, remarks, self.tasks)
            if command := obeyed(before, state, turn, remarks, self.tasks):
                return command
        if has(turn.acts, "restart"):
            remarks = (remark("restart"), *remarks)
        if turn.acts:
            state = with_step_back(state, before)
        state, asides = with_asides(state, turn)
        if is_too_much(state):
            return hand_over(state, task, remarks, "too_much")
        remarks = remarks + asides if turn.acts else asides + remarks
        return self._planner.advance(state, turn, remarks, now)

    def _left_standing(self, before: DialogueState, turn: Tracked) -> Moves:
        """Starting over, or on something else, cancels and changes nothing."""
        was, task = self.tasks[before.task], self.tasks[turn.state.task]
        if was.is_amending(before) and not task.is_amending(turn.state):
            return (remark("still_stands" if before.bookings else "untouched"),)
        restarts = has(turn.acts, "restart") and not has(turn.acts, "cannot")
        # What was not understood after a booking may have been a wish to undo it.
        missed = not turn.acts and last(before.question, "reqmore") and not was.is_begun(before)
        return (remark("still_stands"),) if before.proven and (restarts or missed) else ()

    def carry_on(self, state: DialogueState, remarks: Moves, now: datetime) -> Decision:
        """Asks whatever comes next, with no new word from the caller."""
        return self._planner.advance(state, Tracked(state), remarks, now)

    def silence(self, state: DialogueState) -> Decision:
        state = replace(state, silences=state.silences + 1, turns=state.turns + 1)
        if state.silences >= progress.MOST_SILENCES or state.turns >= progress.MOST_TURNS:
            return goodbye(state, self.tasks[state.task], (remark("gone"),), "silence")
        return ask_again(state, (replace(remark("silence"), attempt=state.silences - 1),))

    def after_commit(self, state: DialogueState, outcome: Outcome, now: datetime) -> Decision:
        match outcome:
            case Committed(reference):
                return self._done(state, reference)
            case CommitUnknown(reference):
                told = (remark("unknown", reference=reference),)
                # Until that is settled, nothing can be said to stand.
                state = replace(self.tasks.cleared(state), proven=None, committed=True)
                return say(state, told, (ANYTHING_ELSE,))
            case Refusal():
                return self._planner.refused(state, outcome, (), now)
            case CommitFailed():
                return self.give_up(state, "commit_failed")

    def give_up(self, state: DialogueState, reason: Remark) -> Decision:
        """`reason` is also the key of the wording that explains it."""
        return hand_over(state, self.tasks[state.task], (remark(reason),), reason)

    def _done(self, state: DialogueState, reference: str) -> Decision:
        commit = state.proposal
        assert commit, "only a proposal is ever committed"
        facts = {**commit.slots, "reference": reference}
        kind: Prompt = "cancelled" if commit.cancels else "changed" if commit.replaces else "done"
        done = Move(kind, (Act("inform", "reference", reference),), facts, state.task)
        # Whoever made a booking in this call needs no proof to change it.
        made = Booking(reference, commit.slots, commit.items)
        booking = None if commit.cancels else (commit.task, (made, *state.others))
        state = replace(self.tasks.cleared(state), outcome=facts, proven=booking, committed=True)
        if not state.shelved:
            return say(state, (done,), (ANYTHING_ELSE,))
        question = state.shelved[-1].question
        return ask_again(
            replace(self.tasks.resumed(state), question=question), (done, remark("resume"))
        )
