"""How often a taught answer reaches those who ask for it, and how often anybody else.

    python -m benchmarks.taught_answers [--show] [FILE]

Each line is given every question of the file at once, in one wording each. Then each sentence is
typed as a call's first turn. The sentences are model-written, and no threshold was chosen on them.
"""

import argparse
from collections import Counter
from datetime import datetime
from pathlib import Path

import yaml

from offhook.acts import Hypothesis, TaughtAnswer
from offhook.conversation.conversation import Conversation
from offhook.turn import Answer, Said
from offhook.understanding.reader.taught import TaughtAnswers, Teaching
from offhook_server.lines.cache import open_domain

LINES = ("cafe", "salon", "restaurants")
NOW = datetime(2030, 3, 4, 9, 30)


def outcome(line: Conversation, text: str, wanted: str | None) -> str:
    turn = line.respond(line.start(NOW, 0).state, Said((Hypothesis(text),)), NOW)
    while turn.query:
        turn = line.respond(turn.state, Answer(), NOW)
    for move in turn.state.dialogue.said:
        if move.wording in ("taught_answer", "taught_question"):
            how = "answered" if move.wording == "taught_answer" else "asked about"
            return f"{how} {'rightly' if move.facts['message'] == wanted else 'wrongly'}"
    return "left to the line"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=Path(__file__).with_suffix(".yaml"))
    parser.add_argument("--show", action="store_true", help="print every sentence's outcome")
    given = parser.parse_args()
    written = yaml.safe_load(given.file.read_text("utf-8"))
    questions = written["questions"]
    teaching = Teaching(tuple(TaughtAnswer(question, question) for question in questions))
    counts: dict[str, Counter[str]] = {}
    for name in LINES:
        line = Conversation(open_domain(name))
        line = line.knowing(TaughtAnswers(teaching, line.domain.language, line.reader))
        cases = [("same words", question, question) for question in questions]
        for question, each in questions.items():
            cases += [("other words", text, question) for text in each["same"]]
            cases += [("near miss", text, None) for text in each["near"]]
        cases += [("the line's own", text, None) for text in written["own"][name]]
        for kind, text, wanted in cases:
            counts.setdefault(kind, Counter())[found := outcome(line, text, wanted)] += 1
            if given.show:
                print(f"{name} | {kind} | {found} | {text}")
    for kind, counted in counts.items():
        print(f"{kind}, of {counted.total()}: {dict(counted.most_common())}")


if __name__ == "__main__":
    main()
