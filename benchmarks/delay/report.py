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


@dataclass(frozen=True)
class Run:
    line: str
    callers: int
    log: Log
    seconds: float
    cores: float
    memory_mb: float

    def delays_ms(self, group: str | None = None) -> list[float]:
        """An early reply is counted apart, and must not make the line look quick."""
        chosen = (each for each in self.log.exchanges if group in (None, each.group))
        return [1000 * each.delay_s for each in chosen if each.delay_s and each.delay_s > 0]


def print_run(run: Run) -> None:
    exchanges, log = run.log.exchanges, run.log
    early = sum(each.delay_s is not None and each.delay_s <= 0 for each in exchanges)
    print(
        f"\n### {run.line}, {run.callers} at once\n\n{len(exchanges)} turns, one a caller in every"
        f" {run.seconds * run.callers / len(exchanges):.1f} s. Cut off early: {early}. Unanswered:"
        f" {sum(each.delay_s is None for each in exchanges)}. With a gap over {_GAP_S} s:"
        f" {sum(each.gap_s > _GAP_S for each in exchanges)}. Late RTP packets: {log.late_packets}"
        f" of {log.packets}. CPU: {run.cores:.2f} cores. Memory: {run.memory_mb:.0f} MB.\n"
    )
    print(f"| Answer | Turns | Median ms | 95% ms | {' | '.join(STAGES)} |\n{'|---' * 9}|")
    for group in (*GROUPS, None):
        if delays := run.delays_ms(group):
            records = [e.record for e in exchanges if e.record and group in (None, e.group)]
            stages = (fmean([r.times_ms.get(s, 0) for r in records] or [0]) for s in STAGES)
            figures = (len(delays), *np.percentile(delays, (50, 95)), *stages)
            print(f"| {group or 'all'} | {' | '.join(f'{x:.0f}' for x in figures)} |", flush=True)


def print_accuracy(runs: Sequence[Run], replayer: Replayer) -> None:
    """Each recording is replayed after the prompt that it answered."""
    print(
        "\n| Line | Callers | Turns | Exact in the calls | In `offhook replay` | Replayed after"
        " G.711 |\n" + "|---" * 6 + "|"
    )
    for run in (run for run in runs if run.line != "Pipecat"):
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
    for line, colour in (("WebSocket", "#17614f"), ("SIP", "#ad3c17"), ("Pipecat", "#555555")):
        own = [run for run in runs if run.line == line]
        for share, name, style in ((50, "median", "o-"), (95, "95th percentile", "^--")):
            delays = [np.percentile(run.delays_ms(), share) for run in own]
            callers = [run.callers for run in own]
            axes.plot(callers, delays, style, color=colour, label=f"{line}, {name}")
    axes.set(xlabel="Callers at once, on 2 cores", ylabel="Reply delay (ms)", ylim=(0, None))
    axes.set_xticks(sorted({run.callers for run in runs}))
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
