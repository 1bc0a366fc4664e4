"""The line's side of a call: the prompt that has the floor, and what its playing gives out."""

from collections.abc import Callable

from offhook.acts import Expectation
from offhook.audio.ear import Ear
from offhook.call.outputs import Flush, Output, Play, Replying, Resuming, Sent
from offhook.call.playback import Playback
from offhook.turn import Reply

# A prompt that noise has stopped this often is played through.
_MAX_STOPS = 2


class Player:
    def __init__(self, ear: Ear, give: Callable[[Output], None]) -> None:
        self._ear = ear
        self._give = give
        self._id = 0
        self._announced = self._sending = False
        self._stops_left = 0
        self._filler: Playback | None = None
        self.prompt = Playback(Reply((), Expectation()), None)
        self.prompt.finished = True

    def say(self, prompt: Playback, now_ms: float, insist: bool) -> None:
        """Take up a new prompt. If the line insists, speech does not stop it."""
        self.stop(now_ms)
        self.prompt = prompt
        self._stops_left = 0 if insist else _MAX_STOPS
        self._id += 1
        self._give(Replying(self._id, prompt.reply))
        self._announced = True

    @property
    def stalling(self) -> bool:
        return self.prompt is self._filler and self.prompt.playing

    def stall(self, filler: Playback, now_ms: float) -> None:
        """Fill a wait. Nothing is asked, so it begins at once and is never resumed."""
        self._filler = filler
        self.say(filler, now_ms, insist=True)
        self.go_on()

    def go_on(self) -> None:
        """Begin the prompt, or resume it."""
        if not self._announced:
            self._id += 1
            self._give(Resuming(self._id))
        self._announced = False
        self.prompt.playing = self._sending = True

    def send(self, now_ms: float) -> None:
        """Give out whatever audio is ready, and ask for the next piece's."""
        for samples, starts_ms in self.prompt.release(now_ms):
            self._ear.expect_echo(samples, starts_ms)
            self._give(Play(samples))
        if self._sending and self.prompt.playing and self.prompt.all_sent:
            self._sending = False
            self._give(Sent(self._id, round(self.prompt.sent_ms)))
        if synthesis := self.prompt.next_synthesis(now_ms):
            self._give(synthesis)

    def report(self, played_ms: float, reply_id: int | None, now_ms: float) -> None:
        if reply_id in (None, self._id):
            self.prompt.report(played_ms, now_ms)

    def yield_to_speech(self, now_ms: float) -> None:
        if self.prompt.playing and self._stops_left:
            self._stops_left -= 1
            self.stop(now_ms)

    def stop(self, now_ms: float) -> None:
        if self.prompt.playing:
            self.prompt.stop(now_ms)
            self._ear.stop_echo(now_ms)
            self._give(Flush())
