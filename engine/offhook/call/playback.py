"""One reply on its way to the caller: synthesised piece by piece, played, stopped and resumed."""

from collections.abc import Iterator
from itertools import accumulate

from offhook.call.outputs import Due, Head, Synthesise
from offhook.call.pieces import pieces_of
from offhook.sound.samples import Samples
from offhook.turn import Reply

# Reports are rounded, and a part ends in a little silence.
_TOLERANCE_MS = 50
# A client that stops reporting must not stop the call.
_REPORT_OVERDUE_MS = 3000
# A piece that is not needed for this long makes way for callers who are waiting.
_AHEAD_MS = 1500


class Playback:
    """Without a rate nothing is spoken, and the whole reply is read at once."""

    def __init__(self, reply: Reply, rate: int | None) -> None:
        self.reply = reply
        self._rate = rate
        self._pieces = pieces_of(reply.parts) if rate else []
        self._audio: list[Samples] = []
        # Playing begins at this piece. The lists describe the pieces sent since.
        self._first = 0
        self._lengths_ms: list[float] = []
        self._ends_ms: list[float] = []
        self._reported_ms: float | None = None
        self._reported_at_ms = 0.0
        self.synthesis: Synthesise | None = None
        self.playing = False
        self.finished = False

    @property
    def ready(self) -> bool:
        """It could begin at once."""
        return bool(self._audio) or not self._pieces

    @property
    def all_sent(self) -> bool:
        return self._first + len(self._ends_ms) == len(self._pieces)

    @property
    def sent_ms(self) -> float:
        return sum(self._lengths_ms)

    def next_synthesis(self, now_ms: float) -> Synthesise | None:
        """A reply that may yet be thrown away gets only its first two pieces."""
        wanted = len(self._pieces) if self.playing else min(2, len(self._pieces))
        if self.synthesis or len(self._audio) >= wanted:
            return None
        piece = self._pieces[len(self._audio)]
        ahead = max(self._ends_ms, default=0) - now_ms > _AHEAD_MS
        due: Due = "later" if ahead else "soon" if self._audio else "now"
        self.synthesis = Synthesise(piece.text, piece.private, due, piece.opening)
        return self.synthesis

    def synthesised(self, made: Samples | Head) -> None:
        self.synthesis = None
        if isinstance(made, Head):
            place = len(self._audio)
            self._pieces[place : place + 1] = self._pieces[place].cut_after(made.text)
        self._audio.append(made.samples if isinstance(made, Head) else made)

    def release(self, now_ms: float) -> Iterator[tuple[Samples, float]]:
        """The audio that can be sent now, and when each piece will begin to play."""
        if not (self.playing and self._rate):
            return
        for samples in self._audio[self._first + len(self._ends_ms) :]:
            starts_ms = max([now_ms, *self._ends_ms])
            self._lengths_ms.append(len(samples) * 1000 / self._rate)
            self._ends_ms.append(starts_ms + self._lengths_ms[-1])
            yield samples, starts_ms

    def report(self, played_ms: float, now_ms: float) -> None:
        if (self.playing or self.finished) and played_ms > (self._reported_ms or -1):
            self._reported_ms, self._reported_at_ms = played_ms, now_ms

    def ends_ms(self) -> float:
        """When it will have played, once it is all sent."""
        if self._reported_ms is None:
            return max(self._ends_ms, default=0)
        left_ms = self.sent_ms - self._reported_ms
        overdue_ms = left_ms + _REPORT_OVERDUE_MS if left_ms > _TOLERANCE_MS else 0
        return self._reported_at_ms + overdue_ms

    def parts_played(self, now_ms: float) -> int | None:
        """None if they all were."""
        count = self._whole_pieces(now_ms)
        return None if count == len(self._pieces) else self._pieces[count].part

    def stop(self, now_ms: float) -> None:
        """It will resume at the start of the part that was cut."""
        cut = self.parts_played(now_ms)
        self._first = sum(cut is None or piece.part < cut for piece in self._pieces)
        self._lengths_ms, self._ends_ms, self._reported_ms = [], [], None
        self.playing = False

    def _whole_pieces(self, now_ms: float) -> int:
        if self._reported_ms is None:
            ends_ms, reached_ms = self._ends_ms, now_ms
        else:
            ends_ms, reached_ms = list(accumulate(self._lengths_ms)), self._reported_ms
        return self._first + sum(end_ms <= reached_ms + _TOLERANCE_MS for end_ms in ends_ms)
