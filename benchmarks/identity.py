"""A name, a date of birth and a postcode after three attempts, from domain.yaml alone."""

import argparse
import runpy
import statistics
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from offhook.conversation.conversation import Conversation
from offhook.learning.understanding.lessons import moment_of
from offhook.records.corpus import read_corpus
from offhook_server.lines.cache import open_domain

SLOTS = ("name", "born", "postcode")


def replayed(line: Conversation, corpus: Path, times_ms: list[float]) -> Iterator[dict[str, Any]]:
    """What the scorer reads of each call, as `offhook replay` prints it."""
    for call in read_corpus(corpus):
        now, turns = moment_of(call), []
        state = line.start(now, seed=0).state
        for turn in call.turns:
            started = time.process_time()
            state, heard = line.overhear(
                state, turn.system.acts, turn.heard.hypotheses() or (), now
            )
            times_ms.append(1000 * (time.process_time() - started))
            turns.append({"acts": [act.to_json() for act in heard.acts], "belief": heard.belief})
        yield {"id": call.id, "turns": turns}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    shared = parser.parse_args().shared
    scorer, folder = (
        runpy.run_path(str(shared / "tools" / "score.py")),
        shared / "data" / "identity",
    )
    line = Conversation(open_domain(str(folder)))
    print("| Slot | `joint_goal` | Tuning half | Other half | ms a turn |\n|---|---|---|---|---|")
    for slot in SLOTS:
        corpus, times_ms = folder / f"{slot}-dev.jsonl.gz", list[float]()
        calls, guesses = scorer["read"](corpus), list(replayed(line, corpus, times_ms))
        parts = (calls, calls[::2], calls[1::2])
        shares = (f"{scorer['score'](part, guesses)['joint_goal']:.3f}" for part in parts)
        print(f"| {slot} | {' | '.join(shares)} | {statistics.median(times_ms):.0f} |", flush=True)


if __name__ == "__main__":
    main()
