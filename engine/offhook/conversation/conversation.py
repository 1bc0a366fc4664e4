"""N-best in, reply out. A turn is a pure function, so it can be worked out and thrown away."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from random import Random

from offhook.acts import (
    Act,
    Acts,
    Expectation,
    Hypothesis,
    Move,
    NBest,
    Place,
    Purpose,
    Reading,
    Readings,
    has,
)
from offhook.conversation import allergies as restrictions
from offhook.conversation import attempts, callback, calling_number
from offhook.conversation import end_of_turn as pace
from offhook.conversation.birth_year import without_stray_dates
from offhook.conversation.interpreter import Memory
from offhook.conversation.journeys import Journeys
from offhook.conversation.part_corrections import PartCorrections, last_refusal
from offhook.conversation.privacy import Privacy, Withheld
from offhook.dialogue import keypad
from offhook.dialogue.belief.frame import SlotBelief
from offhook.dialogue.belief.tracker import Tracker
from offhook.dialogue.manager import Manager
from offhook.dialogue.moves import last, remark
from offhook.dialogue.policy.rules import Rules
from offhook.dialogue.replies import ask_again
from offhook.dialogue.state import Decision, DialogueState, Unavailable, Unknown
from offhook.dialogue.tracking import amending
from offhook.dialogue.tracking.update import Tracked, context
from offhook.domain.notes import clean_note
from offhook.generation.wording import Wording
from offhook.prosody.certainty import CueModel
from offhook.prosody.features import CallerVoice, features
from offhook.tone import Certainty
from offhook.trained import Trained
from offhook.turn import (
    Answer,
    CommitUnknown,
    Heard,
    Input,
    Keyed,
    Query,
    Reply,
    Said,
    Silence,
    TransferFailed,
    Turn,
)
from offhook.understanding.spotting.amendments import Amendments, amendment_meant
from offhook.understanding.spotting.emergency import Emergencies

# A caller may turn down the call-back and carry on this many times.
MOST_HAND_OVERS = 3
_NOTICE = Move("recording")


@dataclass(frozen=True, slots=True)
class State:
    dialogue: DialogueState
    memory: Memory
    seed: int
    caller: str | None = None
    # The line's own dialogue, set aside while `dialogue` takes a call-back request.
    suspended: DialogueState | None = None
    hand_overs: int = 0
    # The input that is waiting for the answer to a query.
    waiting: tuple[Input, Query] | None = None
    speaker: CallerVoice = field(default_factory=CallerVoice)
    withheld: Withheld = frozenset()
    # What the caller must not be given. It holds for the whole call, whatever is started over.
    restrictions: tuple[str, ...] = ()
    # Something is recorded that the domain's own system has not confirmed.
    unconfirmed: bool = False
    # The value that the line last turned down, of which the caller may put a part right.
    refusal: Act | None = None
    tried: attempts.Attempts = field(default_factory=dict)
    calling: calling_number.CallingNumber = field(default_factory=calling_number.CallingNumber)


class Conversation:
    def __init__(self, trained: Trained) -> None:
        self.domain = trained.domain
        self._interpreter = trained.interpreter
        self._tracker = trained.tracker
        self._emergencies = Emergencies(self.domain)
        self._amendments = Amendments(self.domain)
        self._judge = trained.certainty or CueModel()
        self._privacy = Privacy(self.domain)
        policy = trained.policy or Rules()
        self._own = Manager(self.domain, trained.tracker, policy), Wording(self.domain)
        self._journeys = Journeys(self.domain, self._own[0].tasks)
        hooks = (task.hooks for task in self.domain.tasks.values())
        self._has_hooks = any(each.lookup or each.check or each.commit for each in hooks)
        aside = callback.callback_domain(self.domain.spec.language)
        self._callback = Manager(aside, Tracker(aside), Rules()), Wording(aside)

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
                case Silence():
                    return self._turn(state, manager.silence(state.dialogue), now)
                case TransferFailed():
                    return self._offer_callback(state, now)
                case _:
                    state = replace(state, unconfirmed=isinstance(given, CommitUnknown))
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
                state, turn, heard = self._take_in(
                    replace(state, dialogue=dialogue), Said(nbest), now
                )
            except Unknown as unknown:
                dialogue = dialogue.with_answer(unknown.query, Answer())
            else:
                belief = self._tracker.distributions(turn.state.frame)
                return replace(state, dialogue=turn.state), replace(heard, belief=belief)

    def _answer(self, state: State, given: Said | Keyed, now: datetime) -> Turn[State]:
        state, turn, heard = self._take_in(state, given, now)
        manager, _ = self._desk(state)
        if state.suspended and has(turn.proposed, "request") and _is_refusal(heard.acts):
            own = replace(state.suspended, misses=0, denials={}, stalled=0)
            decision = ask_again(own, (remark("carry_on"),))
            return replace(self._turn(replace(state, suspended=None), decision, now), heard=heard)
        decision = self._decide(state, turn, now)
        if _NOTICE in turn.cut_short:
            decision = _with_notice(decision)
        on_a_value = pace.ends_on_a_value(heard.text, turn, decision, manager.domain, now)
        return replace(
            self._turn(state, decision, now),
            heard=heard,
            complete=pace.is_complete(turn, decision, on_a_value),
            rounded_off=pace.is_rounded_off(heard.text, on_a_value, self.domain),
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

    def _take_in(
        self, state: State, given: Said | Keyed, now: datetime
    ) -> tuple[State, Tracked, Heard]:
        manager, _ = self._desk(state)
        asked = context(state.dialogue, given.parts_played)
        readings: Readings
        first_pass: NBest
        nbest: NBest
        amendment = unserved = None
        ruled_out: tuple[str, ...] = ()
        if isinstance(given, Keyed):
            first_pass = nbest = (Hypothesis(given.keys),)
            # A caller who knows the line keys ahead of the question.
            readings = keypad.keyed(given.keys, state.dialogue.acts, manager.domain, now)
        else:
            understood = self._interpreter.interpret(state.memory, asked, given.nbest, now)
            state = replace(state, memory=understood.memory)
            first_pass, nbest, readings = given.nbest, understood.nbest, understood.readings
            ruled_out = understood.restrictions
            if self._emergencies.is_in(first_pass) or self._emergencies.is_meant(understood.sensed):
                readings = (Reading((Act("emergency"),), 1.0),)
            if state.suspended and has(readings[0].acts, "emergency"):
                # Nothing comes before an emergency, and only the line's own manager knows of it.
                state = replace(state, dialogue=state.suspended, suspended=None)
                manager, _ = self._own
            elif state.suspended:
                readings = callback.callback_readings(
                    self._callback[0].domain, nbest, readings, now
                )
            elif not has(readings[0].acts, "emergency"):
                plain, readings = (
                    readings,
                    self._journeys.read(readings, nbest, state.dialogue, now),
                )
                is_placed = readings[0].acts != plain[0].acts
                # A yes with an allergy beside it is no plain yes.
                asking = None if ruled_out else amending.confirming(state.dialogue)
                readings, amendment = self._amendments.read(asking, nbest, readings, now)
                amendment = amendment or (None if asking else amendment_meant(understood.sensed))
                unserved = None if amendment or asking or is_placed else understood.unserved
        if not (ruled_out or has(readings[0].acts, "emergency")):
            parts = PartCorrections(manager.domain, state.dialogue.frame, asked, state.refusal, now)
            kept = parts.of_keys if isinstance(given, Keyed) else parts.of_speech
            readings = without_stray_dates(self.domain, asked, nbest, kept(nbest, readings))
            state, readings, is_answer = self._dictated(state, given, asked, readings, now)
            if is_answer:
                amendment = unserved = None
        quoted = readings
        secrets = self._secrets(state, readings)
        readings = self._privacy.discreet(readings, secrets, now)
        state = self._with_clean_notes(state, ruled_out, secrets, now)
        text = nbest[0].text if nbest else ""
        prosody, measured, certainty = None, None, Certainty()
        if isinstance(given, Said) and text and (prosody := given.prosody):
            state = replace(state, speaker=state.speaker.after(prosody))
            measured = features(prosody, text, state.speaker, self.domain.language)
            certainty = self._judge.certainty(measured)
        acts = tuple(act for reading in readings for act in reading.acts)
        texts = (hypothesis.text for hypothesis in (*first_pass, *nbest))
        sensitive = readings != quoted or self._is_sensitive(state)
        sensitive = sensitive or self._privacy.is_heard(texts, acts, now)
        if unserved:
            unserved = self._privacy.recordable(unserved, sensitive, secrets, now)
        turn = manager.tracking.update(
            state.dialogue,
            readings,
            given.parts_played,
            now,
            certainty.uncertain,
            amendment,
            unserved,
        )
        belief = _beliefs(turn.state)
        withheld = state.withheld | self._privacy.held_in(belief)
        if sensitive:
            withheld |= self._privacy.taken_from(acts)
        heard = Heard(
            text=text,
            first_pass=first_pass,
            nbest=nbest,
            acts=readings[0].acts if readings else (),
            intent=readings[0].intent if readings else None,
            belief={str(place): goal for place, goal in belief.items()},
            confidence=readings[0].probability if readings else 0.0,
            certainty=certainty,
            prosody=measured,
            contour_hz=prosody.contour_hz if prosody else (),
            sensitive=sensitive,
        )
        return replace(state, withheld=withheld), turn, heard

    def _dictated(
        self, state: State, given: Said | Keyed, asked: Acts, readings: Readings, now: datetime
    ) -> tuple[State, Readings, bool]:
        """With earlier attempts and the calling number. True: the turn is a value and no more."""
        domain, is_answer = self._desk(state)[0].domain, False
        if isinstance(given, Said):
            nbest = given.nbest
            tried, dialogue, readings, is_answer = attempts.pooled(
                domain, state.tried, state.dialogue, asked, nbest, readings, now
            )
        else:
            nbest, tried, dialogue = (Hypothesis(given.keys),), {}, state.dialogue
        calling, meant = calling_number.answered(
            domain, dialogue, state.caller, state.calling, nbest, readings
        )
        is_answer |= bool(calling.borrowed - state.calling.borrowed)
        return replace(state, dialogue=dialogue, tried=tried, calling=calling), meant, is_answer

    def _secrets(self, state: State, readings: Readings) -> list[str]:
        given = {Place(a.slot): {a.value: 1.0} for a in readings[0].acts if a.slot and a.value}
        return self._privacy.secrets(_beliefs(state.dialogue)) + self._privacy.secrets(given)

    def _with_clean_notes(
        self, state: State, ruled_out: tuple[str, ...], secrets: list[str], now: datetime
    ) -> State:
        """A note may have named a secret before its slot was given."""

        def clean(notes: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(dict.fromkeys(clean_note(n, self.domain, now, secrets) for n in notes))

        dialogue = replace(state.dialogue, notes=clean(state.dialogue.notes))
        return replace(state, dialogue=dialogue, restrictions=clean(state.restrictions + ruled_out))

    def _is_sensitive(self, state: State) -> bool:
        """Whether the last reply was. A call-back request is all about a phone number."""
        said = state.dialogue.said
        return bool(state.suspended) or any(self._privacy.is_said(m, state.withheld) for m in said)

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
        if hand_over := decision.hand_over:
            hand_over = restrictions.handed_over(state.restrictions, hand_over)
            hand_over = replace(
                hand_over, slots=self._privacy.public(hand_over.slots, state.withheld)
            )
        own = state.suspended or state.dialogue
        task = self._own[0].tasks[own.task]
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
        )

    def _one_moment(self, state: State, now: datetime) -> Reply:
        random = Random(f"{state.seed} {state.dialogue.turns}")
        return Reply((self._own[1].part(remark("one_moment"), random, now),), Expectation())

    def expectation(self, state: State, acts: Acts, now: datetime) -> Expectation:
        """What the recogniser is told once the line has said these acts."""
        phrases = self._interpreter.phrases(acts) + self._emergencies.phrases
        if state.suspended:
            phrases = callback.callback_phrases(self._callback[0].domain, acts, now) + phrases
        dictation = pace.asks_for_dictation(acts, self._desk(state)[0].domain)
        commits, tag = has(acts, "read_back"), self.domain.spec.language
        return Expectation(acts, phrases, commits, dictation=dictation, language=tag)

    def _reply(self, state: State, now: datetime) -> Reply:
        manager, wording = self._desk(state)
        dialogue, acts = state.dialogue, state.dialogue.acts
        random = Random(f"{state.seed} {dialogue.turns}")
        parts = []
        for move in dialogue.said:
            part = wording.part(move, random, now)
            secret = self._privacy.repeats(move, state.withheld)
            parts.append(replace(part, private=part.private or secret))
        return Reply(
            parts=tuple(parts),
            expectation=self.expectation(state, acts, now),
            max_keys=keypad.max_keys(acts, manager.domain),
            holding=last(dialogue.said, Purpose.WAIT) is not None,
            sensitive=self._is_sensitive(state),
        )

    def _desk(self, state: State) -> tuple[Manager, Wording]:
        return self._callback if state.suspended else self._own


def _with_notice(decision: Decision) -> Decision:
    return replace(decision, state=replace(decision.state, said=(_NOTICE, *decision.state.said)))


def _is_refusal(acts: Acts) -> bool:
    return has(acts, "negate") and not has(acts, "inform", "bye")


def _beliefs(state: DialogueState) -> dict[Place, Mapping[str, float]]:
    """The first item's slots pass for the task's own."""
    beliefs = {Place(slot): belief.goal for slot, belief in state.frame.items()}
    for number, frame in enumerate(state.items.values(), 1):
        item = number if number > 1 else None
        beliefs |= {Place(slot, item): belief.goal for slot, belief in frame.items() if belief.goal}
    return beliefs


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
