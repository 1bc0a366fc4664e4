"""Decides whose turn it is.

Whatever the caller does becomes a draft: the turn that the conversation would take if that were
all. A spoken draft is worked out during the pause, down to the audio of its first words, and begun
afresh if speech resumes. Nothing is said or stored until a draft is adopted.

    speech ─ pause ─ Recognise ─┐
    text, keys, no input ───────┴ Respond ─ adopt ─┬─ play ─┬─ listen
                                     ▲             │        ├─ end
                                     ├──── Store ──┘        │
                                     └──── Transfer ────────┘
"""

from collections import deque
from math import inf
from typing import Any

from offhook.acts import Hypothesis
from offhook.audio.activity import Detector
from offhook.audio.ear import TAIL_MS, Ear
from offhook.call import inputs, timing
from offhook.call import outputs as out
from offhook.call.draft import Draft, Entry
from offhook.call.prompt import Prompt
from offhook.call.speaker import Speaker
from offhook.records.turn_record import Medium
from offhook.sound.samples import RATE, Samples
from offhook.turn import (
    Commit,
    CommitFailed,
    Committed,
    Input,
    Keyed,
    Outcome,
    Refusal,
    Said,
    Silence,
    TransferFailed,
    Turn,
)

# Typed turns and keys that may wait for the line to catch up.
_MAX_WAITING = 32


class Call:
    """Audio is at `rate` both ways. Without a rate the call is typed, and never times out."""

    def __init__(self, rate: int | None = None, detect: Detector = lambda _: 0) -> None:
        self._rate = rate
        self._outputs: list[out.Output] = []
        self._ear = Ear(detect, rate or RATE)
        self._speaker = Speaker(self._ear, self._outputs.append)
        self._turn: Turn[Any] = Turn(None, None)
        self._draft: Draft | None = None
        self._entry: Entry | None = None
        # Each with whether it came before the reply that it will be taken to answer.
        self._waiting: deque[tuple[inputs.Text | inputs.Key, bool]] = deque()
        self._serial = 0
        self._flags: set[str] = set()
        # Until a hand-over stands for it or, if it was refused, the caller has heard so.
        self._unstored: out.Unstored | None = None
        self._floor: out.Floor | None = None
        self._now_ms = self._idle_since_ms = 0.0
        self._held = self._typist = self._has_audio = self._ended = False
        self._leaving: str | None = None
        # When to send a `Tick`, unless something else happens first.
        self.deadline_ms = inf
        self._begin(out.Greet())

    def handle(self, given: inputs.CallInput, now_ms: float) -> list[out.Output]:
        self._now_ms, self.deadline_ms = now_ms, inf
        if not self._ended:
            self._take(given)
        while not (self._ended or self._leaving) and self._step():
            self.deadline_ms = inf
        outputs = self._outputs.copy()
        self._outputs.clear()
        return outputs

    def wants(self, work: out.Work) -> bool:
        """Work that was overtaken need not be done; its result would be ignored."""
        draft = self._draft or Draft()
        if isinstance(work, out.Feed):
            return work.utterance is draft.utterance
        prompt = draft.prompt or self._speaker.prompt
        wanted = (draft.work, draft.measuring, prompt.synthesis, self._asked.synthesis)
        return not self._ended and work in wanted

    @property
    def _asked(self) -> Prompt:
        return self._speaker.prompt

    @property
    def _busy(self) -> bool:
        """What the caller does now cannot answer the last prompt any more."""
        settled = self._draft is not None and self._draft.utterance is None
        return settled or self._turn.end is not None or self._turn.hand_over is not None

    def _take(self, given: inputs.CallInput) -> None:
        match given:
            case inputs.Audio(samples):
                self._hear(samples)
            case inputs.Text() | inputs.Key() if len(self._waiting) < _MAX_WAITING:
                self._waiting.append((given, self._busy))
            case inputs.Text() | inputs.Key():
                self._give(out.Trouble("too many turns at once: wait for the reply"))
            case inputs.Typing():
                self._typist, self._idle_since_ms = True, self._now_ms
            case inputs.Played(ms, reply_id):
                self._speaker.report(ms, reply_id, self._now_ms)
            case inputs.Hold(held) if held != self._held:
                self._held, self._idle_since_ms = held, self._now_ms
                self._speaker.stop(self._now_ms)
                if self._entry:
                    self._entry.last_key_ms = self._now_ms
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
        if self._busy or self._held or self._entry:
            onset_ms = inf
        before_ms = self._ear.speech_ms
        speech = self._ear.push(samples, self._now_ms, onset_ms)
        if self._ear.speech_ms > before_ms:
            draft = self._draft or Draft(
                utterance=out.Utterance(self._asked.reply.expectation),
                parts_played=self._asked.parts_played(self._now_ms),
                delay_ms=self._now_ms - self._idle_since_ms if self._asked.finished else 0,
            )
            self._draft = draft.resumed(self._now_ms)
            self._speaker.yield_to_speech(self._now_ms)
        if len(speech) and self._draft and self._draft.utterance:
            self._draft.audio.append(speech)
            self._give(out.Feed(self._draft.utterance, speech))

    def _done(self, work: out.Work, result: Any) -> None:
        draft = self._draft or Draft()
        match work:
            case out.Feed() if result is not None:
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
                draft.work, draft.turn = None, result
                draft.lap("dialogue", self._now_ms)
                if result.reply:
                    draft.prompt = Prompt(result.reply, self._rate)
                # Not left to adoption: whoever has an emergency may hang up before the reply.
                if result.flag and result.flag not in self._flags:
                    self._flags.add(result.flag)
                    self._give(out.Flag(result.flag))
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
                self._respond(TransferFailed())

    def _failed(self, work: out.Work) -> None:
        match work:
            case out.Recognise() if self._draft:
                self._give(out.Trouble("the recogniser failed, so that turn was not heard"))
                self._respond(Said((), self._draft.parts_played), "speech")
            case out.Store(commit):
                self._give(out.Trouble("the result could not be stored"))
                self._after_store(commit, CommitFailed())
            case out.Transfer():
                self._respond(TransferFailed())
            case out.Synthesise() | out.Greet() | out.Respond():
                culprit = "voice" if isinstance(work, out.Synthesise) else "conversation"
                self._give(out.Trouble(f"the {culprit} failed, so the call cannot go on"))
                self._leave("error")

    def _step(self) -> bool:
        """Apply the first rule that has something to do. Once none has, give out what is ready."""
        rules = (self._read_waiting, self._end_entry, self._follow_draft, self._follow_prompt)
        if any(rule() for rule in rules):
            return True
        draft = self._draft
        floor: out.Floor = "speaking" if self._asked.playing or self._busy else "listening"
        if draft and (draft.work or draft.turn):
            floor = "thinking"
        if floor != self._floor:
            self._floor = floor
            self._give(out.Now(floor))
        return False

    def _read_waiting(self) -> bool:
        if self._busy or not self._waiting:
            return False
        given, early = self._waiting.popleft()
        if isinstance(given, inputs.Text):
            self._entry, self._typist = None, True
            self._speaker.stop(self._now_ms)
            self._respond(Said((Hypothesis(given.text),), 0 if early else None), "text")
        # Alone, # only closes an entry that its last digit has already ended.
        elif self._entry or given.key != "#":
            self._drop_draft()
            self._speaker.stop(self._now_ms)
            played = 0 if early else self._asked.parts_played(self._now_ms)
            entry = self._entry = self._entry or Entry("", played, self._now_ms)
            entry.keys, entry.last_key_ms = entry.keys + given.key, self._now_ms
            if given.key == "#" or len(entry.keys) >= self._asked.reply.max_keys:
                self._submit(entry)
        return True

    def _end_entry(self) -> bool:
        entry = self._entry
        if not entry or self._held or not self._due(entry.last_key_ms + timing.NEXT_KEY_MS):
            return False
        self._submit(entry)
        return True

    def _submit(self, entry: Entry) -> None:
        self._entry = None
        self._respond(Keyed(entry.keys.removesuffix("#"), entry.parts_played), "keys")

    def _follow_draft(self) -> bool:
        draft = self._draft
        if draft is None or self._speaker.stalling:
            return False
        if draft.work:
            return self._stall(draft)
        if draft.turn is None:
            if draft.audio and not draft.measuring and self._paused(timing.PROSODY_PAUSE_MS):
                self._give(draft.measure())
            if draft.utterance and self._paused(TAIL_MS):
                draft.lap("pause", self._now_ms)
                draft.work = out.Recognise(draft.utterance)
                self._give(draft.work)
            return False
        if draft.utterance:
            interrupted = draft.parts_played is not None and not self._ear.full
            only_noise = not draft.words or (draft.turn.ignorable and interrupted)
            prompt = None if only_noise else draft.prompt
            if prompt and (synthesis := prompt.next_synthesis(self._now_ms)):
                self._give(synthesis)
            if not self._paused(timing.pause_ms(self._asked.reply, draft.turn)):
                return False
            if only_noise:
                self._drop_draft()
                return True
            if draft.prompt and not draft.prompt.ready:
                return False
            self._typist = False
        self._adopt(draft, draft.turn)
        return True

    def _stall(self, draft: Draft) -> bool:
        """Says "one moment". That takes the floor, so the caller's turn must be over."""
        meanwhile = self._turn.meanwhile
        if not (meanwhile and draft.words) or self._held or not self._due(draft.stall_at_ms):
            return False
        if draft.utterance:
            if self._ear.full or not self._paused(timing.full_pause_ms(self._asked.reply)):
                return False
            draft.utterance, self._typist = None, False
            self._close_utterance()
        draft.stall_at_ms = self._now_ms + timing.STALL_AGAIN_MS
        self._speaker.stall(Prompt(meanwhile, self._rate), self._now_ms)
        return True

    def _adopt(self, draft: Draft, turn: Turn[Any]) -> None:
        draft.lap("pause", self._now_ms)
        self._give(draft.adopted(turn))
        cut_in = self._ear.full
        self._close_utterance()
        self._turn, self._draft = turn, None
        if turn.heard:
            self._give(turn.heard)
        if turn.hand_over:
            self._give(out.Summarise(turn.hand_over))
        if turn.hand_over or draft.medium:
            self._unstored = None
        elif self._unstored and self._unstored.reason == "commit_failed":
            self._report_unstored()
        if turn.commit:
            self._speaker.stop(self._now_ms)
            self._begin(out.Store(turn.commit, self._serial))
        elif draft.prompt:
            self._speaker.say(draft.prompt, self._now_ms, insist=cut_in)

    def _follow_prompt(self) -> bool:
        prompt = self._asked
        free = not (self._draft or self._entry or self._held)
        if prompt.finished:
            return free and self._after_prompt()
        if free and not prompt.playing:
            self._speaker.go_on()
        self._speaker.send(self._now_ms)
        if not (prompt.playing and prompt.all_sent and self._due(prompt.ends_ms())):
            return False
        prompt.playing, prompt.finished, self._idle_since_ms = False, True, self._now_ms
        if not self._turn.commit:
            self._unstored = None
        return True

    def _after_prompt(self) -> bool:
        last = self._turn.end or self._turn.hand_over
        if self._rate is None and not last:
            return False
        if last:
            wait_ms = timing.LAST_WORD_MS if self._rate else 0
        elif self._typist or not self._has_audio:
            wait_ms = timing.TYPING_NO_INPUT_MS
        else:
            wait_ms = (
                timing.HOLDING_NO_INPUT_MS if self._asked.reply.holding else timing.NO_INPUT_MS
            )
        if not self._due(self._idle_since_ms + wait_ms):
            return False
        if self._turn.hand_over:
            self._begin(out.Transfer())
        elif self._turn.end:
            self._leave(self._turn.end)
        else:
            self._respond(Silence(), "silence")
        return True

    def _revise(self, draft: Draft, given: Input) -> None:
        draft.work = out.Respond(self._turn.state, given)
        draft.stall_at_ms = self._now_ms + timing.STALL_MS
        self._give(draft.work)

    def _respond(self, given: Input, medium: Medium | None = None) -> None:
        self._begin(out.Respond(self._turn.state, given), medium)

    def _begin(self, work: out.Work, medium: Medium | None = None) -> None:
        self._drop_draft()
        self._draft = Draft(
            self._now_ms, medium, work=work, stall_at_ms=self._now_ms + timing.STALL_MS
        )
        self._give(work)

    def _drop_draft(self) -> None:
        if self._draft and self._draft.utterance:
            self._give(out.Partial(""))
        self._close_utterance()
        self._draft = None

    def _close_utterance(self) -> None:
        if self._ear.speech_ms:
            self._ear.close()

    def _after_store(self, commit: Commit, outcome: Outcome) -> None:
        self._serial += isinstance(outcome, Committed | Refusal)
        if isinstance(outcome, Committed):
            self._give(out.Result(commit, outcome.reference))
        elif isinstance(outcome, CommitFailed):
            self._unstored = out.Unstored(commit, "commit_failed", self._turn.withheld)
        # What a hook has refused is listed already, and a duplicate is stored already.
        elif isinstance(outcome, Refusal) and outcome.reason not in ("hook", "duplicate"):
            self._unstored = out.Unstored(commit, "commit_refused", self._turn.withheld)
        self._draft = None
        if self._leaving:
            self._leave(self._leaving)
        else:
            self._respond(outcome)

    def _leave(self, reason: str) -> None:
        """A commit that is under way is seen through first."""
        self._leaving = self._leaving or reason
        if not (self._draft and isinstance(self._draft.work, out.Store)):
            self._ended, self._draft = True, None
            self._report_unstored()
            self._give(out.Ended(self._leaving))

    def _report_unstored(self) -> None:
        if self._unstored:
            self._give(self._unstored)
        self._unstored = None

    def _paused(self, pause_ms: float) -> bool:
        return self._ear.full or self._due(self._ear.paused_at_ms(pause_ms))

    def _due(self, at_ms: float) -> bool:
        """Whether that time has come. If not, the call asks to be woken then."""
        if at_ms > self._now_ms:
            self.deadline_ms = min(self.deadline_ms, at_ms)
        return at_ms <= self._now_ms

    def _give(self, output: out.Output) -> None:
        self._outputs.append(output)
