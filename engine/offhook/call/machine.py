"""Decides whose turn it is. phases.py gives the theory."""

from collections import deque
from math import inf
from typing import Any

from offhook.acts import Hypothesis
from offhook.audio.activity import Detector
from offhook.audio.ear import TAIL_MS, Ear
from offhook.call import inputs, timing
from offhook.call import outputs as out
from offhook.call.adoptions import Adoptions
from offhook.call.background import Background
from offhook.call.commits import Commits
from offhook.call.draft import Draft
from offhook.call.keys import Keypad
from offhook.call.phases import TRANSITIONS, Phase, Trigger
from offhook.call.playback import Playback
from offhook.call.player import Player
from offhook.call.taking_back import FirstPart
from offhook.records.turn_record import Medium
from offhook.sound.samples import RATE, Samples
from offhook.turn import Commit, CommitFailed, Input, Outcome, Said, Silence, TransferFailed, Turn

# Typed turns and keys that may wait for the line to catch up.
_MAX_QUEUED = 32


class Call:
    """Audio is at `rate` both ways. Without a rate the call is typed, and never times out."""

    def __init__(
        self, rate: int | None = None, detect: Detector = lambda _: 0, tail_ms: int = TAIL_MS
    ) -> None:
        self._rate = rate
        self._outputs: list[out.Output] = []
        self._give = self._outputs.append
        self._ear = Ear(detect, rate or RATE, tail_ms)
        self._player = Player(self._ear, self._give)
        self._turn: Turn[Any] = Turn(None, None)
        self._phase = Phase.WAITING
        # Blank in a phase that has none.
        self._draft = Draft()
        # Each with whether it came before the reply that it will be taken to answer, and when.
        self._queued: deque[tuple[inputs.Text | inputs.Key | inputs.Erase, bool, float]] = deque()
        self._keypad = Keypad()
        self._commits = Commits(self._give)
        self._background = Background()
        self._adoptions = Adoptions(self._give)
        self._floor: out.Floor | None = None
        self._now_ms = self._idle_since_ms = 0.0
        self._held = self._typist = self._has_audio = False
        self._end_reason = ""
        # When to send a `Tick`, unless something else happens first.
        self.deadline_ms = inf
        self._begin("settled", out.Greet())

    def handle(self, given: inputs.CallInput, now_ms: float) -> list[out.Output]:
        self._now_ms, self.deadline_ms = now_ms, inf
        if self._phase is not Phase.ENDED:
            self._take(given)
        while self._phase not in (Phase.LEAVING, Phase.ENDED) and self._step():
            self.deadline_ms = inf
        outputs = self._outputs.copy()
        self._outputs.clear()
        return outputs

    def wants(self, work: out.Work) -> bool:
        """Work that was overtaken need not be done; its result would be ignored."""
        draft = self._draft
        if isinstance(work, out.Feed):
            return self._phase is not Phase.ENDED and work.utterance is draft.utterance
        ahead = draft.prompt and draft.prompt.synthesis
        wanted = (draft.work, draft.measuring, ahead, self._asked.synthesis)
        return self._phase is not Phase.ENDED and work in wanted

    @property
    def awaits_caller(self) -> bool:
        """No turn is under way, so nothing hangs on when silence is heard."""
        return self._phase is Phase.WAITING

    def _move(self, trigger: Trigger) -> None:
        self._phase = TRANSITIONS[self._phase][trigger]

    @property
    def _asked(self) -> Playback:
        return self._player.prompt

    @property
    def _busy(self) -> bool:
        """What the caller does now cannot answer the last prompt any more."""
        return self._phase not in (Phase.WAITING, Phase.HEARING, Phase.KEYING)

    def _take(self, given: inputs.CallInput) -> None:
        match given:
            case inputs.Audio(samples):
                self._hear(samples)
            case inputs.Text() | inputs.Key() | inputs.Erase() if len(self._queued) < _MAX_QUEUED:
                self._queued.append((given, self._busy, self._now_ms))
            case inputs.Text() | inputs.Key() | inputs.Erase():
                self._give(out.Trouble("too many turns at once: wait for the reply"))
            case inputs.Typing():
                self._typist, self._idle_since_ms = True, self._now_ms
            case inputs.Played(ms, reply_id):
                self._player.report(ms, reply_id, self._now_ms)
            case inputs.Hold(held) if held != self._held:
                self._held, self._idle_since_ms = held, self._now_ms
                self._player.stop(self._now_ms)
                self._keypad.wait_afresh(self._now_ms)
            case inputs.HangUp(reason):
                self._leave(reason)
            case inputs.Done(work, result) if self.wants(work):
                self._done(work, result)
            case inputs.Failed(work) if self.wants(work):
                self._failed(work)

    def _hear(self, samples: Samples) -> None:
        if not self._has_audio:
            self._has_audio, self._idle_since_ms = True, self._now_ms
        onset_ms: float = timing.BARGE_IN_MS if self._asked.playing else timing.ONSET_MS
        if self._held or self._phase not in (Phase.WAITING, Phase.HEARING):
            onset_ms = inf
        before_ms = self._ear.speech_ms
        speech = self._ear.push(samples, self._now_ms, onset_ms)
        if self._ear.speech_ms > before_ms:
            if self._phase is Phase.WAITING:
                self._begin_speech()
            self._draft = self._draft.resumed(self._now_ms)
            self._player.yield_to_speech(self._now_ms)
        if len(speech) and self._phase is Phase.HEARING:
            self._give(self._draft.feed(speech))

    def _begin_speech(self) -> None:
        self._move("speech")
        parts_played = self._asked.parts_played(self._now_ms)
        self._draft = Draft(
            state=self._turn.state,
            asked=self._asked.reply,
            parts_played=parts_played,
            delay_ms=self._now_ms - self._idle_since_ms if self._asked.finished else 0,
            # Whoever has heard a reply out is answering it, however soon.
            follows=None if parts_played is None else self._adoptions.first_part,
        )

    def _done(self, work: out.Work, result: Any) -> None:
        draft = self._draft
        match work:
            case out.Feed() if result is not None and not draft.alone:
                self._give(out.Partial(result))
            case out.Measure():
                draft.prosody = result
            case out.Recognise():
                draft.lap("recognition", self._now_ms)
                draft.words = any(hypothesis.text for hypothesis in result)
                self._revise(draft, draft.said(result))
            case out.Respond() if result.commit and self._ear.full:
                # No pause followed this yes, so it may not be the caller's last word.
                self._revise(draft, Said((), draft.parts_played))
            case out.Greet() | out.Respond():
                self._drafted(draft, result)
            case out.Synthesise():
                ahead = draft.prompt if work is not self._asked.synthesis else None
                if ahead and not ahead.ready:
                    draft.lap("voice", self._now_ms)
                (ahead or self._asked).synthesised(result)
            case out.Store(commit):
                self._after_store(commit, result)
            case out.Transfer() if result:
                self._leave("transferred")
            case out.Transfer():
                self._begin("outcome", out.Respond(self._turn.state, TransferFailed()))

    def _drafted(self, draft: Draft, turn: Turn[Any]) -> None:
        draft.work, draft.turn = None, turn
        draft.lap("dialogue", self._now_ms)
        draft.prompt = Playback(turn.reply, self._rate) if turn.reply else None
        self._adoptions.drafted(turn)
        self._draft, work = draft.reconsidered(turn, self._ear.length_ms)
        self._outputs += work

    def _failed(self, work: out.Work) -> None:
        match work:
            case out.Recognise():
                self._give(out.Trouble("the recogniser failed, so that turn was not heard"))
                self._respond(Said((), self._draft.parts_played), "speech")
            case out.Store(commit):
                self._give(out.Trouble("the result could not be stored"))
                self._after_store(commit, CommitFailed())
            case out.Transfer():
                self._begin("outcome", out.Respond(self._turn.state, TransferFailed()))
            case out.Synthesise() | out.Greet() | out.Respond():
                culprit = "voice" if isinstance(work, out.Synthesise) else "conversation"
                self._give(out.Trouble(f"the {culprit} failed, so the call cannot go on"))
                self._leave("error")

    def _step(self) -> bool:
        """Apply the first rule that has something to do. Once none has, give out what is ready."""
        first = self._adoptions.first_part
        if first and not self._draft.follows and self._due(first.until_ms):
            self._adoptions.let_stand()
        rules = (self._read_queued, self._follow_phase, self._play)
        if any(rule() for rule in rules):
            return True
        floor: out.Floor = "speaking" if self._asked.playing or self._busy else "listening"
        if self._draft.work or self._draft.turn:
            floor = "thinking"
        if floor != self._floor:
            self._floor = floor
            self._give(out.Now(floor))
        return False

    def _read_queued(self) -> bool:
        if self._busy or not self._queued:
            return False
        given, early, at_ms = self._queued.popleft()
        if isinstance(given, inputs.Text):
            self._typist = True
            self._keypad.clear()
            self._player.stop(self._now_ms)
            self._respond(Said((Hypothesis(given.text),), 0 if early else None), "text")
        elif isinstance(given, inputs.Erase):
            self._erase(at_ms)
        elif not self._keypad.drops(given.key, at_ms, early or not self._asked.finished):
            self._press(given.key, early)
        return True

    def _press(self, key: str, early: bool) -> None:
        if self._phase is not Phase.KEYING:
            self._drop_draft("key")
            self._player.stop(self._now_ms)
            self._keypad.begin(0 if early else self._asked.parts_played(self._now_ms))
        self._keypad.press(key, self._now_ms)
        self._give(out.Partial(self._keypad.keys))
        self._submit_if_whole()

    def _erase(self, at_ms: float) -> None:
        if self._keypad.erase(at_ms, self._now_ms):
            self._give(out.Partial(self._keypad.keys))
            if not self._keypad.keys:
                self._idle_since_ms = self._now_ms
                self._drop_draft("erased")

    def _submit_if_whole(self) -> bool:
        if is_whole := self._due(self._keypad.whole_at_ms(self._asked.reply)):
            self._respond(self._keypad.submit(self._now_ms), "keys")
        return is_whole

    def _follow_phase(self) -> bool:
        draft, prompt_over = self._draft, self._asked.finished and not self._held
        match self._phase:
            case Phase.WAITING if prompt_over and self._rate and self._no_input():
                self._respond(Silence(), "silence")
            case Phase.WAITING if prompt_over and self._due(self._background.ask_again_at_ms):
                self._background.asked_again()
                self._respond(Silence(after_a_voice=True), "silence")
            case Phase.KEYING if not self._held:
                return self._submit_if_whole()
            case Phase.CLOSING if self._turn.hand_over and self._is_typed_ahead():
                self._begin("transfer", out.Transfer())
            case Phase.CLOSING if prompt_over and self._last_word_heard():
                if self._turn.hand_over:
                    self._begin("transfer", out.Transfer())
                elif self._turn.end:
                    self._leave(self._turn.end)
            case _ if self._player.stalling:
                return False
            case Phase.HEARING | Phase.THINKING | Phase.STORING | Phase.TRANSFERRING if draft.work:
                return self._stall(draft)
            case Phase.HEARING if draft.turn:
                return self._end_speech(draft, draft.turn)
            case Phase.HEARING if self._paused(self._ear.tail_ms):
                draft.lap("pause", self._now_ms)
                self._outputs += draft.measure(), draft.recognise()
                return False
            case Phase.THINKING if draft.turn:
                self._adopt(draft, draft.turn)
            case _:
                return False
        return True

    def _no_input(self) -> bool:
        typing = self._typist or not self._has_audio
        return self._due(self._idle_since_ms + timing.no_input_ms(self._asked.reply, typing))

    def _is_typed_ahead(self) -> bool:
        """The caller has read the reply, and what they type next would pile up behind it."""
        return any(isinstance(given, inputs.Text) for given, _, _ in self._queued)

    def _last_word_heard(self) -> bool:
        return self._due(self._idle_since_ms + (timing.LAST_WORD_MS if self._rate else 0))

    def _end_speech(self, draft: Draft, turn: Turn[Any]) -> bool:
        assert draft.asked
        over_reply, endless = draft.over_reply, self._ear.full
        only_noise = not draft.words or (turn.ignorable and over_reply and not endless)
        background = self._background.explains(turn, over_reply, endless)
        prompt = None if only_noise or background else draft.prompt
        if prompt and (synthesis := prompt.next_synthesis(self._now_ms)):
            self._give(synthesis)
        # Music and radios leave no pause to wait for.
        droning = (background or not draft.words) and self._ear.length_ms >= timing.NO_INPUT_MS
        if not (droning or self._paused(timing.pause_ms(draft.asked, turn, draft.prosody))):
            return False
        if only_noise:
            self._background.noise(self._ear.length_ms if over_reply else 0)
            if not (over_reply or draft.asked.holding or self._typist):
                self._background.wordless(draft.prosody, draft.began_ms)
            self._drop_draft("noise")
        elif background:
            self._respond(Silence(), "silence")
        elif prompt and not prompt.ready:
            return False
        else:
            self._typist = False
            self._move("settled")
            self._adopt(draft, turn, draft.as_first_part(turn, self._now_ms))
        return True

    def _stall(self, draft: Draft) -> bool:
        """Says "one moment". That takes the floor, so the caller's turn must be over."""
        meanwhile = self._turn.meanwhile
        if not (meanwhile and draft.words) or self._held or not self._due(draft.stall_at_ms):
            return False
        if self._phase is Phase.HEARING:
            if self._ear.full or not self._paused(timing.full_pause_ms(self._asked.reply)):
                return False
            self._typist = False
            self._move("settled")
            self._ear.close()
        draft.stall_at_ms = self._now_ms + timing.STALL_AGAIN_MS
        self._player.stall(Playback(meanwhile, self._rate), self._now_ms)
        return True

    def _adopt(self, draft: Draft, turn: Turn[Any], first_part: FirstPart | None = None) -> None:
        draft.lap("pause", self._now_ms)
        self._adoptions.adopt(draft, turn, first_part)
        cut_in = self._ear.full
        talked_over_ms = self._ear.length_ms if cut_in or draft.over_reply else 0
        self._background.adopted(turn, talked_over_ms, cut_in)
        self._ear.close()
        self._turn, self._draft = turn, Draft()
        self._commits.adopted(turn, by_caller=draft.medium is not None)
        if turn.commit:
            self._player.stop(self._now_ms)
            self._begin("commit", self._commits.store(turn.commit))
            return
        self._move("last_reply" if turn.end or turn.hand_over else "reply")
        if draft.prompt:
            over_radio = draft.medium == "silence" and self._background.suspected
            self._player.say(draft.prompt, self._now_ms, insist=cut_in or over_radio)

    def _play(self) -> bool:
        prompt = self._asked
        if prompt.finished:
            return False
        if self._phase in (Phase.WAITING, Phase.CLOSING) and not (self._held or prompt.playing):
            self._player.go_on()
        self._player.send(self._now_ms)
        if not (prompt.playing and prompt.all_sent and self._due(prompt.ends_ms())):
            return False
        prompt.playing, prompt.finished, self._idle_since_ms = False, True, self._now_ms
        if not self._turn.commit:
            self._commits.caller_was_told()
        return True

    def _revise(self, draft: Draft, given: Input) -> None:
        draft.work = out.Respond(draft.state, given)
        draft.stall_at_ms = self._now_ms + timing.STALL_MS
        self._give(draft.work)

    def _respond(self, given: Input, medium: Medium | None = None) -> None:
        self._begin("settled", out.Respond(self._turn.state, given), medium)

    def _begin(self, trigger: Trigger, work: out.Work, medium: Medium | None = None) -> None:
        self._drop_draft(trigger)
        stall_at_ms = self._now_ms + timing.STALL_MS
        self._draft = Draft(self._now_ms, medium, work=work, stall_at_ms=stall_at_ms)
        self._give(work)

    def _drop_draft(self, trigger: Trigger) -> None:
        if self._phase is Phase.HEARING:
            self._give(out.Partial(""))
            self._ear.close()
        self._draft = Draft()
        self._move(trigger)

    def _after_store(self, commit: Commit, outcome: Outcome) -> None:
        self._commits.came_to(commit, outcome, self._turn.withheld)
        if self._phase is Phase.LEAVING:
            self._leave(self._end_reason, "outcome")
        else:
            self._begin("outcome", out.Respond(self._turn.state, outcome))

    def _leave(self, reason: str, trigger: Trigger = "leave") -> None:
        self._end_reason = self._end_reason or reason
        self._move(trigger)
        if self._phase is Phase.ENDED:
            self._adoptions.let_stand()
            self._commits.ended(self._draft.turn)
            self._give(out.Ended(self._end_reason))

    def _paused(self, pause_ms: float) -> bool:
        return self._ear.full or self._due(self._ear.paused_at_ms(pause_ms))

    def _due(self, at_ms: float) -> bool:
        """Whether that time has come. If not, the call asks to be woken then."""
        if at_ms > self._now_ms:
            self.deadline_ms = min(self.deadline_ms, at_ms)
        return at_ms <= self._now_ms
