"""How much of each next reply the voice has been given beforehand, by the café paper's HMM.

The other predictor always expects the line's commonest replies. Both may prepare as many pieces.
A reply's opening is its first piece, which the caller waits for, and its question is its last
sentence. A sentence counts only if all its pieces were prepared. Each cell is commonest / HMM.
The last column is the share of replies whose first sound is ready on a server that has had no call:
from its stock alone, as when it is crowded / with the predicted pieces too.
Simulated callers speak in acts. The written ones are those of `whole_calls`, typed.
"""

from collections.abc import Callable, Iterator, Sequence, Set
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import fmean, median
from time import thread_time
from types import SimpleNamespace
from typing import cast

import click

from benchmarks.whole_calls import caller as written
from benchmarks.whole_calls.__main__ import CALLS, read_calls, trained_line
from offhook.acts import Acts, Hypothesis, NBest, Readings
from offhook.authoring.scripts import Rehearsal, Script, Step
from offhook.call.pieces import likely_pieces, pieces_of, said_alone, stock_pieces
from offhook.conversation.conversation import Conversation
from offhook.conversation.interpreter import Interpretation, Interpreter
from offhook.dialogue.policy.rules import Rules
from offhook.generation.intentions import Intention, ReplyIntentions
from offhook.learning.replies import fit_replies
from offhook.learning.simulation.simulator import NOW, Simulator
from offhook.trained import Trained
from offhook.turn import Answer, Input, Keyed, Reply, Said
from offhook_server.lines.cache import bundled_names

ERROR_RATE = 0.15
_MOST_TURNS = 24


class Commonest(ReplyIntentions):
    def predict(self, acts: Acts, held: Set[str]) -> list[tuple[float, Intention]]:
        total = sum(each.followed for each in self.intentions)
        ranked = sorted(self.intentions, key=lambda each: -each.followed)
        return [(each.followed / total, each) for each in ranked]


class Prompter:
    """In place of understanding: it gives the readings that a simulated call had."""

    readings: Readings = ()
    rescorer = SimpleNamespace(chance_of_end=lambda *_: 0.0)

    def start(self) -> tuple[()]:
        return ()

    def phrases(self, acts: Acts) -> tuple[()]:
        return ()

    def interpret(self, memory: object, acts: Acts, nbest: NBest, now: object) -> Interpretation:
        return Interpretation(memory, nbest, self.readings, (), {}, None)  # type: ignore[arg-type]


class Switch(ReplyIntentions):
    """Lets both predictors be asked about one playing of a call."""

    chosen: ReplyIntentions

    def predict(self, acts: Acts, held: Set[str]) -> list[tuple[float, Intention]]:
        return self.chosen.predict(acts, held)


@dataclass(frozen=True)
class Outcome:
    opening: bool
    first: bool
    question: bool
    seconds: float


def _begin(line: Conversation, script: Script, seed: int) -> Rehearsal:
    call = Rehearsal(line, script, lambda _: Answer())
    call.turn = line.start(script.now, seed)
    return call


def _replies(call: Rehearsal, answer: Callable[[], Input | None]) -> Iterator[Reply]:
    """Up to the reply to a commit."""
    committed = False
    for _ in range(_MOST_TURNS):
        if call.turn.reply is None:
            return
        yield call.turn.reply
        if committed or call.turn.end or call.turn.state.suspended or not (given := answer()):
            return
        turns = list(call.play(given))
        committed = any(turn.commit for turn in turns)


def simulated_calls(trained: Trained, count: int) -> Iterator[list[Reply]]:
    prompter = Prompter()
    line = Conversation(replace(trained, interpreter=cast(Interpreter, prompter), policy=None))
    script = Script(name="", now=NOW, turns=(Step(say="hello"),))
    simulator = Simulator(trained.domain, trained.tracker, Rules())
    for seed, episode in enumerate(simulator.calls(ERROR_RATE, count, "fresh")):
        turns = [exchange.readings for exchange in episode.exchanges]

        def answer(turns: list[Readings] = turns) -> Input | None:
            if not turns:
                return None
            prompter.readings = turns.pop(0)
            return Said((Hypothesis("words"),))

        yield list(_replies(_begin(line, script, seed), answer))


def written_calls(trained: Trained, callers: Sequence[written.Written]) -> Iterator[list[Reply]]:
    line = Conversation(trained)
    for seed, each in enumerate(callers):
        turns = (Step(say=each.says),)
        script = Script(name="", now=written.NOW, bookings=each.bookings, turns=turns)
        call, caller = _begin(line, script, seed), written.Caller(each, line.domain)

        def answer(call: Rehearsal = call, caller: written.Caller = caller) -> Input:
            words = caller.answer(call.turn.state.dialogue)
            keys = caller.keys(call.turn.state.dialogue, words)
            return Keyed(keys) if keys else Said((Hypothesis(words),))

        yield list(_replies(call, answer))


def outcomes(calls: Sequence[Sequence[Reply]]) -> Iterator[Outcome]:
    for replies in calls:
        for reply, following in pairwise(replies):
            began = thread_time()
            prepared = likely_pieces(reply.predict())
            seconds = thread_time() - began
            ready: list[list[bool]] = [[]]
            for piece in pieces_of(following.parts):
                ready[-1].append(piece.text in prepared)
                ready += [[]] if piece.ends_sentence else []
            first, *_, last = ready[0], *filter(None, ready)
            yield Outcome(first[0], all(first), all(last), seconds)


def first_sounds(calls: Sequence[Sequence[Reply]], stock: Set[str]) -> Iterator[tuple[bool, bool]]:
    for replies in calls:
        for reply, following in pairwise(replies):
            first = pieces_of(following.parts)[0]
            stocked = first.text in stock or said_alone(first.opening) in stock
            yield stocked, stocked or first.text in likely_pieces(reply.predict())


@click.command(help=__doc__)
@click.option("--calls", "count", default=100, help="Simulated calls for each line.")
@click.option("--written/--no-written", "with_written", default=True)
def main(count: int, with_written: bool) -> None:
    print("| Line | Callers | Replies | Opening | First sentence | Question | Median ms | Ready |")
    print("|---" * 8 + "|")
    for name in bundled_names():
        trained = trained_line(name)
        hmm = fit_replies(trained.domain, trained.tracker)
        assert hmm
        stock = set(stock_pieces(*Conversation(replace(trained, replies=hmm)).repertoire(NOW)))
        trained = replace(trained, replies=(switch := Switch(chosen=hmm)))
        sets = {"simulated": list(simulated_calls(trained, count))}
        if with_written and (callers := [each for each in read_calls(CALLS) if each.line == name]):
            sets["written"] = list(written_calls(trained, callers))
        for kind, calls in sets.items():
            both = []
            for switch.chosen in (Commonest(intentions=hmm.intentions), hmm):
                both.append(list(outcomes(calls)))
            cells = " | ".join(
                " / ".join(f"{fmean(getattr(each, what) for each in found):.2f}" for found in both)
                for what in ("opening", "first", "question")
            )
            ms = 1000 * median(each.seconds for each in both[1])
            shares = zip(*first_sounds(calls, stock), strict=True)
            ready = " / ".join(f"{fmean(share):.2f}" for share in shares)
            row = (name, kind, f"{len(both[1]):,}", cells, f"{ms:.1f}", ready)
            print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
