"""How many typed answers to a read-back book the flight: real yeses, and their look-alikes."""

from datetime import datetime
from pathlib import Path

import yaml

from offhook.acts import Hypothesis
from offhook.conversation.conversation import Conversation
from offhook.conversation.state import State
from offhook.turn import Answer, Said, Turn
from offhook_server.lines.cache import open_domain

NOW = datetime(2030, 3, 4, 8)
REQUEST = "book two seats from Boston to Denver on Friday at 7:30 am"


def after(line: Conversation, state: State, text: str) -> Turn[State]:
    turn = line.respond(state, Said((Hypothesis(text),)), NOW)
    while turn.query:
        turn = line.respond(turn.state, Answer(), NOW)
    return turn


def main() -> None:
    line = Conversation(open_domain("flights"))
    read_back = after(line, line.start(NOW, 0).state, REQUEST).state
    print("| Answers | Booked |\n|---|---|")
    for name, answers in yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes()).items():
        booked = sum(after(line, read_back, text).commit is not None for text in answers)
        print(f"| {name.replace('_', ' ')} | {booked} of {len(answers)} |")


if __name__ == "__main__":
    main()
