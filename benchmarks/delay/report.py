"""The runs as tables, and as a plot."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import numpy as np
import soundfile

from benchmarks.delay.callers import Exchange, Log
from offhook.acts import Act, Acts
from offhook.audio.files import read_audio
from offhook.audio.telephone import through_telephone
from offhook.records.corpus import CorpusCall, CorpusTurn, SystemTurn
from offhook.sound.samples import RATE
from offhook_server.lines.replaying import Replayer

GROUPS = ("yes or no", "a digit", "a sentence", "a yes that commits")
STAGES = ("pause", "recognition", "dialogue", "voice", "store")
# Longer than any pause between Piper's sentences.
_GAP_S = 0.7
_SLOW_S = 1.0
_COLOURS = {
    "WebSocket": "#17614f",
    "Release 0.1": "#3a5f9e",
    "Pipecat": "#555555",
}


@dataclass(frozen=True)
class Run:
    line: str
    callers: int
    log: Log
    seconds: float
    cores: float
    # Of the callers' own process.
    callers_cores: float
    memory_mb: float

    def delays_ms(self, group: str | None = None) -> list[float]:
        """An early reply is counted apart, and must not make the line look quick."""
        chosen = (each for each in self.log.exchanges if group in (None, each.group))
        return [1000 * each.delay_s for each in chosen if each.delay_s and each.delay_s > 0]

    @property
    def early(self) -> int:
        return sum(each.delay_s is not None and each.delay_s <= 0 for each in self.log.exchanges)

    @property
    def unanswered(self) -> int:
        return sum(each.delay_s is None for each in self.log.exchanges)

    @property
    def with_gaps(self) -> int:
        return sum(each.gap_s > _GAP_S for each in self.log.exchanges)

    @property
    def turn_s(self) -> float:
        return self.seconds * self.callers / max(1, len(self.log.exchanges))

    def prompt_share(self, early_is_late: bool = False) -> float:
        """Of replies that came within a second. An unanswered turn is late."""
        turns = len(self.log.exchanges) - (0 if early_is_late else self.early)
        return sum(ms < 1000 * _SLOW_S for ms in self.delays_ms()) / max(1, turns)


def print_steps(runs: Sequence[Run]) -> None:
    print(
        "\n| Callers | Turns | Seconds a turn | Median ms | 95% ms | Under 1 s | Cut off early |"
        " Unanswered | With a gap | Cores | The callers' cores | MB |\n" + "|---" * 12 + "|"
    )
    for run in runs:
        middle, high = np.percentile(run.delays_ms() or [0], (50, 95))
        print(
            f"| {run.callers} | {len(run.log.exchanges)} | {run.turn_s:.1f} | {middle:.0f} |"
            f" {high:.0f} | {run.prompt_share():.3f} | {run.early} | {run.unanswered} |"
            f" {run.with_gaps} | {run.cores:.2f} | {run.callers_cores:.2f} | {run.memory_mb:.0f} |",
            flush=True,
        )


def print_run(run: Run) -> None:
    exchanges, log = run.log.exchanges, run.log
    print(
        f"\n### {run.line}, {run.callers} at once\n\n{len(exchanges)} turns, one a caller in every"
        f" {run.turn_s:.1f} s. Cut off early: {run.early}. Unanswered: {run.unanswered}. With a gap"
        f" over {_GAP_S} s: {run.with_gaps}. Late RTP packets: {log.late_packets} of {log.packets}."
        f" CPU: {run.cores:.2f} cores, and the callers {run.callers_cores:.2f}. Memory:"
        f" {run.memory_mb:.0f} MB.\n"
    )
    print(f"| Answer | Turns | Median ms | 95% ms | {' | '.join(STAGES)} |\n{'|---' * 9}|")
    for group in (*GROUPS, None):
        if delays := run.delays_ms(group):
            records = [e.record for e in exchanges if e.record and group in (None, e.group)]
            records = [record for record in records if record.times_ms]
            stages = (fmean([r.times_ms.get(s, 0) for r in records] or [0]) for s in STAGES)
            figures = (len(delays), *np.percentile(delays, (50, 95)), *stages)
            print(f"| {group or 'all'} | {' | '.join(f'{x:.0f}' for x in figures)} |", flush=True)


def print_accuracy(runs: Sequence[Run], replayer: Replayer) -> None:
    """Each recording is replayed after the prompt that it answered."""
    print(
        "\n| Line | Callers | Turns | Exact in the calls | In `offhook replay` | Replayed after"
        " G.711 |\n" + "|---" * 6 + "|"
    )
    for run in runs:
        exchanges = run.log.exchanges
        shares = [fmean(map(_was_understood, exchanges)), _replayed(exchanges, replayer)]
        if run.line == "SIP":
            with TemporaryDirectory() as folder:
                narrow = [_through_telephone(each, Path(folder)) for each in exchanges]
                shares.append(_replayed(narrow, replayer))
        cells = " | ".join(f"{share:.3f}" for share in shares)
        print(f"| {run.line} | {run.callers} | {len(exchanges)} | {cells} |", flush=True)


def print_faults(run: Run) -> None:
    """The turns that were slow, cut off or misunderstood."""
    for each in run.log.exchanges:
        right = _was_understood(each)
        if not (right and each.delay_s and 0 < each.delay_s < _SLOW_S):
            delay = "no reply" if each.delay_s is None else f"{1000 * each.delay_s:.0f} ms"
            audio, record = each.said.heard.audio, each.record
            heard = record and f"{record.question}: {record.text!r} {record.times_ms}"
            print(f"- {delay}{'' if right else ', wrong'}, {audio and audio.name}, {heard}")


def plot(runs: Sequence[Run], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure((6.4, 3.4), layout="constrained")
    axes = figure.subplots()
    for line, colour in _COLOURS.items():
        if not (own := [run for run in runs if run.line == line]):
            continue
        for share, name, style in ((50, "median", "o-"), (95, "95th percentile", "^--")):
            delays = [np.percentile(run.delays_ms(), share) for run in own]
            callers = [run.callers for run in own]
            axes.plot(callers, delays, style, color=colour, label=f"{line}, {name}")
    axes.set(xlabel="Callers at once, on 2 cores", ylabel="Reply delay (ms)", ylim=(0, None))
    axes.grid(alpha=0.3)
    figure.legend(loc="outside right upper", fontsize=8, frameon=False)
    figure.savefig(path, dpi=130)


def _replayed(exchanges: Sequence[Exchange], replayer: Replayer) -> float:
    calls = [CorpusCall(id="", turns=(_as_asked(each),)) for each in exchanges]
    return fmean(map(_is_right, exchanges, (turns[0].acts for _, turns in replayer.replay(calls))))


def _through_telephone(exchange: Exchange, folder: Path) -> Exchange:
    said = exchange.said
    assert said.heard.audio
    path = folder / said.heard.audio.name
    soundfile.write(path, through_telephone(read_audio(said.heard.audio), RATE), RATE)
    heard = said.heard.model_copy(update={"audio": path})
    return replace(exchange, said=said.model_copy(update={"heard": heard}))


def _as_asked(exchange: Exchange) -> CorpusTurn:
    system = SystemTurn(acts=exchange.record.prompt_acts) if exchange.record else SystemTurn()
    return CorpusTurn(system=system, heard=exchange.said.heard)


def _was_understood(exchange: Exchange) -> bool:
    return _is_right(exchange, exchange.record.acts if exchange.record else ())


def _is_right(exchange: Exchange, acts: Acts) -> bool:
    only = exchange.said.label.only
    return exchange.wanted == {Act(a.act, a.slot, a.value) for a in acts if only in (None, a.act)}
