"""Takes a caller's turn in: from hearings or keys to the belief, and what is kept of it."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime

from offhook.acts import (
    Act,
    Acts,
    Hypothesis,
    NBest,
    Place,
    Reading,
    Readings,
    has,
)
from offhook.conversation import attempts, callback, calling_number
from offhook.conversation.birth_year import without_stray_dates
from offhook.conversation.day_of_time import with_days_of_times
from offhook.conversation.journeys import Journeys
from offhook.conversation.part_corrections import PartCorrections
from offhook.conversation.privacy import Privacy
from offhook.conversation.state import State
from offhook.conversation.sureness import Sureness
from offhook.conversation.visits.parting import parted
from offhook.dialogue import keypad
from offhook.dialogue.manager import Manager
from offhook.dialogue.policy.thresholds import BEYOND_DOUBT
from offhook.dialogue.state import DialogueState
from offhook.dialogue.tracking import amending
from offhook.dialogue.tracking.update import Tracked, context
from offhook.domain.verbatim.notes import clean_note
from offhook.trained import Trained
from offhook.turn import (
    Heard,
    Keyed,
    Said,
)
from offhook.understanding.reader.labels import TurnAct
from offhook.understanding.reader.taught import TaughtAnswers
from offhook.understanding.revising.taught import with_taught_answer
from offhook.understanding.spotting.amendments import Amendments
from offhook.understanding.spotting.emergency import Emergencies


class Intake:
    def __init__(
        self, trained: Trained, own: Manager, call_back: Manager, privacy: Privacy
    ) -> None:
        self.domain, self._interpreter = trained.domain, trained.interpreter
        self._own, self._callback, self._privacy = own, call_back, privacy
        self.emergencies = Emergencies(self.domain)
        self._amendments = Amendments(self.domain)
        self._journeys = Journeys(self.domain, own.tasks)
        self._sureness = Sureness(trained)

    def take_in(
        self, state: State, given: Said | Keyed, now: datetime, taught: TaughtAnswers | None = None
    ) -> tuple[State, Tracked, Heard]:
        manager = self._manager(state)
        asked = context(state.dialogue, given.parts_played)
        readings: Readings
        first_pass: NBest
        nbest: NBest
        amendment = unserved = spare = asking = None
        ruled_out: tuple[str, ...] = ()
        sensed: Mapping[TurnAct, float] = {}
        if isinstance(given, Keyed):
            first_pass = nbest = (Hypothesis(given.keys),)
            # A caller who knows the line keys ahead of the question.
            readings = keypad.keyed(given.keys, state.dialogue.acts, manager.domain, now)
        else:
            understood = self._interpreter.interpret(state.memory, asked, given.nbest, now)
            state = replace(state, memory=understood.memory)
            first_pass, nbest, readings = given.nbest, understood.nbest, understood.readings
            ruled_out, sensed = understood.restrictions, understood.sensed
            if self.emergencies.is_in(first_pass) or self.emergencies.is_meant(understood.sensed):
                readings = (Reading((Act("emergency"),), 1.0),)
            if state.suspended and has(readings[0].acts, "emergency"):
                # Nothing comes before an emergency, and only the line's own manager knows of it.
                state = replace(state, dialogue=state.suspended, suspended=None)
                manager = self._own
            elif state.suspended:
                readings = callback.callback_readings(self._callback.domain, nbest, readings, now)
            elif not has(readings[0].acts, "emergency"):
                plain, readings = (
                    readings,
                    self._journeys.read(readings, nbest, state.dialogue, now),
                )
                is_placed = readings[0].acts != plain[0].acts
                # A yes with an allergy beside it is no plain yes.
                asking = None if ruled_out else amending.confirming(state.dialogue)
                task = self._own.tasks[state.dialogue.task]
                dialogue, readings, is_new = parted(task, state.dialogue, readings, nbest, now)
                state, is_placed = replace(state, dialogue=dialogue), is_placed or is_new
                if not is_new:
                    readings, amendment = self._amendments.read(asking, nbest, readings, now)
                named = self._own.tasks.by_name.get(readings[0].intent or "")
                if not (asking or is_new):
                    is_other = bool(named and named.books) or self._only_asks(readings[0])
                    amendment = self._amendments.meant(amendment, sensed, nbest, is_other)
                unserved = None if amendment or asking or is_placed else understood.unserved
                spare = None if amendment or is_placed else understood
        if not (ruled_out or has(readings[0].acts, "emergency")):
            parts = PartCorrections(manager.domain, state.dialogue.frame, asked, state.refusal, now)
            kept = parts.of_keys if isinstance(given, Keyed) else parts.of_speech
            readings = without_stray_dates(self.domain, asked, nbest, kept(nbest, readings))
            if isinstance(given, Said):
                readings = with_days_of_times(parts, nbest, readings)
            state, readings, is_answer = self._dictated(state, given, asked, readings, now)
            if is_answer:
                amendment = unserved = None
            elif taught and spare and nbest:
                readings, unserved = with_taught_answer(
                    taught,
                    self.domain.spec.requestable,
                    nbest[0].text,
                    spare.asides,
                    readings,
                    unserved,
                    may_check=not asking,
                )
        quoted = readings
        secrets = self._secrets(state, readings)
        readings = self._privacy.discreet(readings, secrets, now)
        state = self._with_clean_notes(state, ruled_out, secrets, now)
        text = nbest[0].text if nbest else ""
        judged = self._sureness.judge(state.speaker, given, text, readings, sensed, now)
        state = replace(state, speaker=judged.speaker)
        acts = tuple(act for reading in readings for act in reading.acts)
        texts = [hypothesis.text for hypothesis in (*first_pass, *nbest)]
        is_apart = self.tells_only_reference(state) and not self._privacy.has_figures(texts)
        sensitive = readings != quoted or (self.is_sensitive(state) and not is_apart)
        sensitive = sensitive or self._privacy.is_heard(texts, acts, now)
        if unserved:
            unserved = self._privacy.recordable(unserved, sensitive, secrets, now)
        by_ear = isinstance(given, Said) and bool(given.prosody or given.nbest[1:])
        turn = manager.tracking.update(
            replace(state.dialogue, by_ear=True) if by_ear else state.dialogue,
            readings,
            given.parts_played,
            now,
            judged.certainty.uncertain,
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
            certainty=judged.certainty,
            prosody=judged.features,
            contour_hz=judged.contour_hz,
            sensitive=sensitive,
            readings=readings,
        )
        return replace(state, withheld=withheld), turn, heard

    def _only_asks(self, best: Reading) -> bool:
        """To the reader, "can she eat before her operation?" is worded like a change."""
        asks = best.acts and all(act.act == "request" for act in best.acts) and not best.intent
        return bool(self.domain.diaries and asks) and best.probability >= BEYOND_DOUBT

    def _dictated(
        self, state: State, given: Said | Keyed, asked: Acts, readings: Readings, now: datetime
    ) -> tuple[State, Readings, bool]:
        """With earlier attempts and the calling number. True: the turn is a value and no more."""
        domain, is_answer = self._manager(state).domain, False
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

    def is_sensitive(self, state: State) -> bool:
        """Whether the last reply was. A call-back request is all about a phone number."""
        said = state.dialogue.said
        return bool(state.suspended) or any(self._privacy.is_said(m, state.withheld) for m in said)

    def tells_only_reference(self, state: State) -> bool:
        """Nothing else makes the last reply sensitive."""
        beside = self._privacy.is_said_beside_reference
        others = any(beside(move, state.withheld) for move in state.dialogue.said)
        return self.is_sensitive(state) and not (state.suspended or others)

    def _manager(self, state: State) -> Manager:
        return self._callback if state.suspended else self._own


def _beliefs(state: DialogueState) -> dict[Place, Mapping[str, float]]:
    """The first item's slots pass for the task's own."""
    beliefs = {Place(slot): belief.goal for slot, belief in state.frame.items()}
    for number, frame in enumerate(state.items.values(), 1):
        item = number if number > 1 else None
        beliefs |= {Place(slot, item): belief.goal for slot, belief in frame.items() if belief.goal}
    return beliefs
