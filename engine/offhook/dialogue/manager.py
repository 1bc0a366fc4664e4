"""Decides each reply: commands and giving up by fixed rule, all else by the policy.

Any method here may raise `Unknown`, or `Unavailable` once the state holds a failed answer.
"""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from offhook.acts import Act, Move, PromptKey, Purpose, Readings, Remark, has, offered_questions
from offhook.dialogue.belief.tracker import Tracker
from offhook.dialogue.moves import ANYTHING_ELSE, OPEN, Moves, notice, remark
from offhook.dialogue.planning import progress
from offhook.dialogue.planning.asides import is_too_much, with_asides
from offhook.dialogue.planning.commands import reply_to_command, with_step_back
from offhook.dialogue.planning.consent import consent
from offhook.dialogue.planning.planner import Planner
from offhook.dialogue.planning.which_question import which_question
from offhook.dialogue.policy.summary import Policy
from offhook.dialogue.replies import ask_again, close_task, goodbye, hand_over, say
from offhook.dialogue.state import Decision, DialogueState, Unavailable, Unknown
from offhook.dialogue.tasks.search.scheduling import Scheduling
from offhook.dialogue.tracking.update import Tracked, Tracking
from offhook.domain.emergency_number import emergency_number
from offhook.domain.model import Domain
from offhook.turn import Answer, Booking, CommitFailed, Committed, CommitUnknown, Outcome, Refusal

_MISSED = ("unanswered", "not_understood", "cannot_help")


class Manager:
    def __init__(self, domain: Domain, tracker: Tracker, policy: Policy) -> None:
        self.domain = domain
        self.tracking = Tracking(domain, tracker)
        self.tasks = self.tracking.tasks
        self._planner = Planner(self.tasks, policy)

    def start(self, now: datetime) -> Decision:
        state = self.tasks.start()
        if self.domain.spec.greeting:
            return say(state, (), (Move("greeting", (Act("hello"),), purpose=Purpose.GREETING),))
        if len(self.domain.tasks) > 1 or self.tasks[state.task].searched_slot:
            return say(state, (remark("hello"),), (OPEN,))
        return self.carry_on(replace(state, task_named=True), (remark("hello"),), now)

    def respond(
        self, state: DialogueState, readings: Readings, now: datetime, uncertain: float = 0.0
    ) -> Decision:
        """A whole spoken turn, in a world where nothing is booked and no hook objects."""
        state = state if state.by_ear else replace(state, by_ear=True)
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
        owed = tuple(m for m in turn.cut_short if m.owed and m.wording not in kinds)
        return replace(decision, state=replace(decision.state, said=owed + said))

    def _decide(self, before: DialogueState, turn: Tracked, now: datetime) -> Decision:
        remarks = self._left_standing(before, turn)
        task = self.tasks[turn.state.task]
        state = progress.counted_turn(before, turn, task)
        if state.turns >= progress.MOST_TURNS:
            return say(state, remarks, (Move("too_long", (Act("bye"),)),), end="too_long")
        if has(turn.acts, "emergency") and (number := emergency_number(self.domain.spec)):
            advice = notice("emergency", emergency_number=number)
            asking = Move("after_emergency", (Act("hello"),))
            return replace(say(state, (advice, *remarks), (asking,)), flag="emergency")
        if has(turn.acts, "operator"):
            return hand_over(state, task, remarks, "asked")
        if not consent(turn):
            if reason := progress.reason_to_give_up(state):
                return hand_over(state, task, remarks, reason)
            if command := reply_to_command(before, state, turn, remarks, self.tasks):
                return command
        if has(turn.acts, "restart"):
            remarks = (remark("restart"), *remarks)
        if turn.acts:
            state = with_step_back(state, before)
        state, asides = with_asides(state, turn, self.domain)
        if is_too_much(state):
            return hand_over(state, task, remarks, "too_much")
        which = which_question(self.domain, before, turn)
        if not which and self._needs_person(before, turn):
            return hand_over(state, task, remarks, "needs_person")
        if which:
            # As in a wait, the line's own question stays open.
            told = tuple(move for move in asides if move.wording not in _MISSED)
            return Decision(replace(state, said=(*remarks, *told, which)))
        remarks = remarks + asides if turn.acts else asides + remarks
        return self._planner.advance(state, turn, remarks, now)

    def _needs_person(self, before: DialogueState, turn: Tracked) -> bool:
        """The caller rang about what only a person knows, or may have and is not understood."""
        state, known = turn.state, self.domain.spec.requestable
        if state.committed or state.task_named or self.tasks[before.task].is_begun(before):
            return False
        asked = [act.slot for act in turn.acts if act.act == "request"]
        if not (turn.acts or turn.unserved):
            asked += offered_questions(before.acts)
        return any(known[name].needs_person for name in asked if name in known)

    def _left_standing(self, before: DialogueState, turn: Tracked) -> Moves:
        """Starting over, or on something else, cancels and changes nothing."""
        was, task = self.tasks[before.task], self.tasks[turn.state.task]
        if was.is_amending(before) and not task.is_amending(turn.state):
            return (notice("still_stands" if before.bookings else "untouched"),)
        restarts = has(turn.acts, "restart") and not has(turn.acts, "cannot")
        # What was not understood after a booking may have been a wish to undo it.
        vague = all(act.act == "note" for act in turn.acts) and not task.is_amending(turn.state)
        missed = vague and before.asks(Purpose.ANYTHING_ELSE) and not was.is_begun(before)
        return (notice("still_stands"),) if before.proven and (restarts or missed) else ()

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
                return self._done(state, reference, now)
            case CommitUnknown(reference):
                told = (notice("unknown", reference=reference),)
                # Until that is settled, nothing can be said to stand.
                return close_task(replace(state, proven=None, committed=True), told)
            case Refusal():
                return self._planner.refused(state, outcome, (), now)
            case CommitFailed():
                return self.give_up(state, "commit_failed")

    def give_up(self, state: DialogueState, reason: Remark) -> Decision:
        """`reason` is also the key of the wording that explains it."""
        return hand_over(state, self.tasks[state.task], (remark(reason),), reason)

    def _done(self, state: DialogueState, reference: str, now: datetime) -> Decision:
        commit = state.proposal
        assert commit, "only a proposal is ever committed"
        facts = {**commit.slots, "reference": reference}
        kind: PromptKey = (
            "cancelled" if commit.cancels else "changed" if commit.replaces else "done"
        )
        done = Move(kind, (Act("inform", "reference", reference),), facts, state.task, owed=True)
        done = done if commit.replaces else replace(done, purpose=Purpose.DONE)
        # Whoever made a booking in this call needs no proof to change it.
        made = Booking(reference, commit.slots, commit.items)
        booking = None if commit.cancels else (commit.task, (made, *state.others))
        waiting, task = state.next_visits, self.tasks[state.task]
        state = replace(state, last_visitor=state.visitor)
        state = replace(state.cleared(), outcome=facts, proven=booking, committed=True)
        if waiting and isinstance(task, Scheduling):
            further, acts = task.following(
                replace(state, next_visits=waiting[1:]), waiting[0], facts
            )
            # That the first is booked must be told, whatever becomes of the next.
            with suppress(Unavailable):
                told = (replace(done, acts=()), remark("next_visit"))
                return self._planner.advance(further, Tracked(further, acts=acts), told, now)
        if not state.shelved:
            return say(state, (done,), (ANYTHING_ELSE,))
        *shelved, work = state.shelved
        state = replace(state.with_task(work), shelved=tuple(shelved), question=work.question)
        return ask_again(state, (done, remark("resume")))
