"""N-best in, reply out. A turn is a pure function, so it can be worked out and thrown away."""

from copy import copy
from dataclasses import replace
from datetime import datetime
from functools import partial
from random import Random

from offhook.acts import (
    Act,
    Acts,
    Expectation,
    Move,
    NBest,
    Purpose,
    has,
)
from offhook.conversation import callback, calling_number
from offhook.conversation import end_of_turn as pace
from offhook.conversation.corrections import corrects
from offhook.conversation.intake import Intake
from offhook.conversation.notes import allergies as restrictions
from offhook.conversation.notes import late_notes
from offhook.conversation.part_corrections import last_refusal
from offhook.conversation.privacy import Privacy
from offhook.conversation.state import State
from offhook.dialogue import keypad
from offhook.dialogue.belief.frame import SlotBelief
from offhook.dialogue.belief.tracker import Tracker
from offhook.dialogue.manager import Manager
from offhook.dialogue.moves import Moves, last, remark
from offhook.dialogue.policy.rules import Rules
from offhook.dialogue.policy.summary import Policy
from offhook.dialogue.replies import ask_again
from offhook.dialogue.state import Decision, Unavailable, Unknown
from offhook.dialogue.tracking.update import Tracked
from offhook.domain.model import Marks
from offhook.generation.wording import Wording
from offhook.trained import Trained
from offhook.turn import (
    UNSAID,
    Answer,
    Committed,
    CommitUnknown,
    HandOver,
    Heard,
    Input,
    Keyed,
    Part,
    Prediction,
    Reply,
    Said,
    Silence,
    TransferFailed,
    Turn,
)
from offhook.understanding.reader.model import Reader
from offhook.understanding.reader.taught import TaughtAnswers

# A caller may turn down the call-back and carry on this many times.
MOST_HAND_OVERS = 3
_MOST_PREDICTED = 8
_WORDINGS_TRIED = 8
_MOST_TAUGHT_PHRASES = 200
_NOTICE = Move("recording")


class Conversation:
    def __init__(self, trained: Trained, policy: Policy | None = None) -> None:
        """`policy` answers in place of the trained one."""
        self.domain = trained.domain
        self._trained, self._policy = trained, policy
        self._marked: tuple[Marks, Conversation] | None = None
        self._interpreter = trained.interpreter
        self._tracker = trained.tracker
        self._replies = trained.replies
        self._privacy = Privacy(self.domain)
        policy = policy or trained.policy or Rules()
        self._own = Manager(self.domain, trained.tracker, policy), Wording(self.domain)
        hooks = (task.hooks for task in self.domain.tasks.values())
        self._has_hooks = any(each.lookup or each.check or each.commit for each in hooks)
        aside = callback.callback_domain(self.domain.spec.language)
        self._callback = Manager(aside, Tracker(aside), Rules()), Wording(aside)
        self._intake = Intake(trained, self._own[0], self._callback[0], self._privacy)
        self._taught: TaughtAnswers | None = None

    @property
    def reader(self) -> Reader | None:
        return self._interpreter.understander.reader

    def knowing(self, taught: TaughtAnswers | None) -> "Conversation":
        """The same line, with these answers in place of any that it was given before."""
        knowing = copy(self)
        knowing._taught = taught
        return knowing

    def with_sold_out(self, marks: Marks) -> "Conversation":
        """The same line without these. A call may go over from one to the other at any turn."""
        if not marks:
            return self
        if (marked := self._marked) is None or marked[0] != marks:
            trained = replace(self._trained, domain=self.domain.with_sold_out(marks))
            marked = self._marked = marks, Conversation(trained, self._policy)
        return marked[1].knowing(self._taught) if self._taught else marked[1]

    def start(
        self, now: datetime, seed: int, caller: str | None = None, recorded: bool = False
    ) -> Turn[State]:
        """`now` is in the domain's time zone, and `caller` is the number that is calling."""
        decision = self._own[0].start(now)
        if recorded:
            decision = _with_notice(decision)
        return self._turn(
            State(decision.state, self._interpreter.start(), seed, caller), decision, now
        )

    def repertoire(self, now: datetime) -> tuple[list[Prediction], list[Part]]:
        """The line's usual replies, and all its other sentences. Nothing is from any call."""
        intentions = self._replies.intentions if self._replies else []
        usual = []
        for seed in range(_WORDINGS_TRIED):
            state = self.start(now, seed).state
            for each in intentions:
                said = tuple(outline.move({}, ()) for outline in each.moves)
                usual.append(Prediction(each.count, self._parts(state, said, 0, now)))
        return usual, self._own[1].sentences()

    def respond(self, state: State, given: Input, now: datetime) -> Turn[State]:
        if isinstance(given, Answer):
            assert state.waiting, "an answer follows a query"
            dialogue = state.dialogue.with_answer(state.waiting[1], given)
            return self.respond(
                replace(state, dialogue=dialogue, waiting=None), state.waiting[0], now
            )
        manager, _ = self._desk(state)
        try:
            match given:
                case Said() | Keyed():
                    return self._answer(state, given, now)
                case Silence(after_a_voice=True):
                    # Neither a silence nor a miss, since it may have been either.
                    missed = ask_again(state.dialogue, (remark("not_understood"),))
                    return self._turn(state, missed, now)
                case Silence():
                    return self._turn(state, manager.silence(state.dialogue), now)
                case TransferFailed():
                    return self._offer_callback(state, now)
                case _:
                    state = replace(state, unconfirmed=isinstance(given, CommitUnknown))
                    if isinstance(given, Committed | CommitUnknown):
                        state = _with_stored(state, given.reference)
                    return self._turn(state, manager.after_commit(state.dialogue, given, now), now)
        except Unknown as unknown:
            if state.calling.would_prove(unknown.query):
                return self.respond(replace(state, waiting=(given, unknown.query)), Answer(), now)
            return Turn(replace(state, waiting=(given, unknown.query)), None, query=unknown.query)
        except Unavailable:
            dialogue = replace(state.dialogue, answers=())
            return self._turn(state, manager.give_up(dialogue, "unavailable"), now)

    def overhear(
        self, state: State, system_acts: Acts, nbest: NBest, now: datetime
    ) -> tuple[State, Heard]:
        """Follows a recorded call: the line's turns are given, and nothing is decided."""
        dialogue = replace(state.dialogue, said=(Move("open", system_acts),), question=())
        while True:
            try:
                state, turn, heard = self._intake.take_in(
                    replace(state, dialogue=dialogue), Said(nbest), now
                )
            except Unknown as unknown:
                dialogue = dialogue.with_answer(unknown.query, Answer())
            else:
                belief = self._tracker.distributions(turn.state.frame)
                return replace(state, dialogue=turn.state), replace(heard, belief=belief)

    def _answer(self, state: State, given: Said | Keyed, now: datetime) -> Turn[State]:
        state, turn, heard = self._intake.take_in(state, given, now, self._taught)
        manager, _ = self._desk(state)
        if state.suspended and has(turn.proposed, "request") and _is_refusal(heard.acts):
            own = replace(state.suspended, misses=0, denials={}, stalled=0)
            decision = ask_again(own, (remark("carry_on"),))
            return replace(self._turn(replace(state, suspended=None), decision, now), heard=heard)
        decision = self._decide(state, turn, now)
        if _NOTICE in turn.cut_short:
            decision = _with_notice(decision)
        ending = partial(self._interpreter.rescorer.chance_of_end, heard.text, turn.proposed, now)
        return replace(
            self._turn(state, decision, now),
            heard=replace(heard, corrects=corrects(state.dialogue, turn, decision.state.acts)),
            finish=pace.finish(heard.text, turn, decision, manager.domain, now, ending),
            ignorable=isinstance(given, Said) and pace.is_ignorable(heard.text, turn, self.domain),
        )

    def _decide(self, state: State, turn: Tracked, now: datetime) -> Decision:
        manager, _ = self._desk(state)
        said = tuple(note for note in state.restrictions if Act("note", value=note) in turn.acts)
        if restrictions.comes_late(said, state.dialogue, turn, manager.tasks, state.unconfirmed):
            return restrictions.passed_on(said, state.dialogue, turn, manager, now)
        earlier = tuple(note for note in state.restrictions if note not in said)
        turn = replace(turn, state=restrictions.noted(earlier, turn.state, manager.tasks))
        return manager.decide(state.dialogue, turn, now)

    def _offer_callback(self, state: State, now: datetime) -> Turn[State]:
        manager, _ = self._callback
        dialogue = replace(manager.tasks.start(), task_named=True)
        if number := callback.number_of(manager.domain, state.caller):
            dialogue = dialogue.with_slot(callback.SLOT, SlotBelief.certain(number))
        # Its read-back has offered the calling number, so the question is not asked again.
        calling = replace(state.calling, settled=state.calling.settled | {callback.SLOT})
        state = replace(state, suspended=state.dialogue, hand_overs=state.hand_overs + 1)
        state = replace(state, tried={}, calling=calling)
        return self._turn(state, manager.carry_on(dialogue, (remark("nobody"),), now), now)

    def _turn(self, state: State, decision: Decision, now: datetime) -> Turn[State]:
        decision = _closed_if_over(state, decision)
        refusal = last_refusal(decision.state.acts, state.refusal)
        domain = self._desk(state)[0].domain
        dialogue = calling_number.offering(domain, decision.state, state.caller, state.calling)
        state = replace(state, dialogue=dialogue, refusal=refusal)
        reply = None if decision.commit else self._reply(state, now)
        if reply and not (decision.end or decision.hand_over or state.suspended):
            reply = replace(reply, predict=partial(self._predict, state, now))
        if hand_over := decision.hand_over:
            hand_over = restrictions.handed_over(state.restrictions, hand_over)
            hand_over = replace(
                hand_over, slots=self._privacy.public(hand_over.slots, state.withheld)
            )
        own = state.suspended or state.dialogue
        task = self._own[0].tasks[own.task]
        state = replace(state, late=state.late.following(own, self._own[0].tasks))
        late = self._late_notes(state)
        if hand_over and hand_over.reason == late_notes.REASON and late:
            hand_over, late = late[-1], late[:-1]
            told = state.late.handed_over(state.restrictions, hand_over.slots["reference"])
            state = replace(state, late=told)
        commit = decision.commit
        if_stored = self._late_notes(_with_stored(state, commit.replaces or "")) if commit else ()
        unanswered = (m.facts["heard"] for m in decision.state.said if m.wording == "unanswered")
        return Turn(
            state,
            reply,
            None,
            decision.commit,
            hand_over,
            decision.end,
            flag=decision.flag,
            unanswered=next(unanswered, None),
            meanwhile=self._one_moment(state, now) if self._has_hooks else None,
            withheld=state.withheld,
            unfinished=task.is_begun(own) and not task.spec.is_enquiry,
            late_notes=late,
            late_notes_if_stored=if_stored,
        )

    def _late_notes(self, state: State) -> tuple[HandOver, ...]:
        tasks = self._own[0].tasks
        return state.late.summaries(state.restrictions, tasks, self._privacy, state.withheld)

    def _one_moment(self, state: State, now: datetime) -> Reply:
        random = Random(f"{state.seed} {state.dialogue.turns}")
        return Reply((self._own[1].part(remark("one_moment"), random, now),), Expectation())

    def expectation(self, state: State, acts: Acts, now: datetime) -> Expectation:
        """What the recogniser is told once the line has said these acts."""
        phrases = self._interpreter.phrases(acts) + self._intake.emergencies.phrases
        phrases += self._taught.phrases[:_MOST_TAUGHT_PHRASES] if self._taught else ()
        if state.suspended:
            phrases = callback.callback_phrases(self._callback[0].domain, acts, now) + phrases
        domain = self._desk(state)[0].domain
        dictation, names = pace.asks_for_dictation(acts, domain), pace.asks_for_a_name(acts, domain)
        commits, tag = has(acts, "read_back"), self.domain.spec.language
        return Expectation(acts, phrases, commits, dictation=dictation, language=tag, names=names)

    def _reply(self, state: State, now: datetime) -> Reply:
        manager, _ = self._desk(state)
        dialogue, acts = state.dialogue, state.dialogue.acts
        return Reply(
            parts=self._parts(state, dialogue.said, dialogue.turns, now),
            expectation=self.expectation(state, acts, now),
            max_keys=keypad.max_keys(acts, manager.domain),
            holding=last(dialogue.said, Purpose.WAIT) is not None,
            sensitive=self._intake.is_sensitive(state),
            only_reference=self._intake.tells_only_reference(state),
        )

    def _parts(self, state: State, said: Moves, turn: int, now: datetime) -> tuple[Part, ...]:
        _, wording = self._desk(state)
        random = Random(f"{state.seed} {turn}")
        parts = []
        for move in said:
            part = wording.part(move, random, now)
            secret = self._privacy.repeats(move, state.withheld)
            parts.append(replace(part, private=part.private or secret))
        return tuple(parts)

    def _predict(self, state: State, now: datetime) -> list[Prediction]:
        """The likeliest next replies, each in the words that the next turn would pick for it."""
        if not self._replies:
            return []
        dialogue = state.dialogue
        task = self._own[0].tasks[dialogue.task]
        ranked = self._replies.predict(dialogue.acts, task.heard(dialogue.frame).keys())
        values = self._privacy.public(task.values(dialogue.frame), state.withheld)
        # An item may have yet to be named, or to be given what the line has just asked for.
        head = task.spec.items.slots[:1] if task.spec.items else ()
        asked = [(act.slot, act.item) for act in dialogue.acts if act.act == "request" and act.slot]
        items = tuple(
            {**dict.fromkeys(head, UNSAID), **item, **{s: UNSAID for s, n in asked if n == number}}
            for number, item in task.items(dialogue).items()
        )
        predictions = []
        for probability, intention in ranked[:_MOST_PREDICTED]:
            ahead = replace(dialogue, said=tuple(m.move(values, items) for m in intention.moves))
            said = calling_number.offering(self.domain, ahead, state.caller, state.calling).said
            parts = self._parts(state, said, dialogue.turns + 1, now)
            predictions.append(Prediction(probability, parts))
        return predictions

    def _desk(self, state: State) -> tuple[Manager, Wording]:
        return self._callback if state.suspended else self._own


def _with_notice(decision: Decision) -> Decision:
    return replace(decision, state=replace(decision.state, said=(_NOTICE, *decision.state.said)))


def _with_stored(state: State, reference: str) -> State:
    commit = None if state.suspended else state.dialogue.proposal
    return replace(state, late=state.late.stored(commit, reference)) if commit else state


def _is_refusal(acts: Acts) -> bool:
    return has(acts, "negate") and not has(acts, "inform", "bye")


def _closed_if_over(state: State, decision: Decision) -> Decision:
    """A call-back request is the last thing that a call does, whether it is taken or not."""
    said = decision.state.said
    if decision.hand_over and (state.suspended or state.hand_overs >= MOST_HAND_OVERS):
        last_words, end = Move("give_up", (Act("bye"),)), "gave_up"
    elif state.suspended and last(said, Purpose.DONE):
        last_words, end = Move("bye", (Act("bye"),)), "callback"
    else:
        return decision
    return Decision(replace(decision.state, said=(*said[:-1], last_words)), end=end)
