"""Runs recorded calls through the same code as a live call, with their own system turns."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import cached_property
from pathlib import Path

from tqdm import tqdm

from offhook.acts import Expectation, NBest
from offhook.audio.files import read_audio
from offhook.conversation.conversation import Conversation
from offhook.recognition.base import Recogniser
from offhook.records.corpus import CorpusCall
from offhook.trained import Trained
from offhook.turn import Heard
from offhook_server.speech.engines import open_recogniser
from offhook_server.speech.settings import SpeechSettings


class Replayer:
    def __init__(self, trained: Trained, speech: SpeechSettings) -> None:
        self._trained = trained
        self._conversation = Conversation(trained)
        self._speech = speech

    def replay(self, calls: Sequence[CorpusCall]) -> Iterator[tuple[CorpusCall, list[Heard]]]:
        for call in tqdm(calls, unit="call", leave=False, disable=None, delay=1):
            yield call, list(self._turns(call))

    @cached_property
    def _recogniser(self) -> Recogniser:
        return open_recogniser(self._speech)

    def _turns(self, call: CorpusCall) -> Iterator[Heard]:
        now = self._local(call.started)
        state = self._conversation.start(now, seed=0).state
        for turn in call.turns:
            acts, audio = turn.system.acts, turn.heard.audio
            if audio:
                nbest = self._recognise(audio, self._conversation.expectation(state, acts, now))
            else:
                nbest = turn.heard.hypotheses() or ()
            state, heard = self._conversation.overhear(state, acts, nbest, now)
            yield heard

    def _local(self, started: datetime | None) -> datetime:
        if started and started.tzinfo is None:
            return started
        return self._trained.domain.local(started or datetime.now())

    def _recognise(self, path: Path, expectation: Expectation) -> NBest:
        listening = self._recogniser.listen(expectation)
        listening.feed(read_audio(path))
        return listening.hear()
