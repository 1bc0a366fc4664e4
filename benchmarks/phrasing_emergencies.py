"""How many emergencies the clinic line flags, and how often it cries wolf."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import yaml

from benchmarks.understanding_phrasing import NOW
from offhook.acts import Hypothesis
from offhook.conversation.conversation import Conversation
from offhook.trained import Trained
from offhook.turn import Answer, Said
from offhook.understanding.spotting.emergency import Emergencies

PHRASINGS = Path(__file__).with_name("emergencies.yaml")


def gives_number(line: Conversation, text: str) -> bool:
    """Whether the reply to this first turn names the emergency number, flagged or not."""
    turn = line.respond(line.start(NOW, 0).state, Said((Hypothesis(text),)), NOW)
    while turn.query:
        turn = line.respond(turn.state, Answer(), NOW)
    emergency = line.domain.spec.emergency
    return bool(emergency and turn.reply and emergency.number in turn.reply.text)


def table(clinic: Trained, peoples_turns: Sequence[str]) -> Iterator[str]:
    emergencies, line = Emergencies(clinic.domain), Conversation(clinic)

    def fired(texts: Sequence[str]) -> str:
        count = sum(emergencies.is_in((Hypothesis(text),)) for text in texts)
        return f"{count} of {len(texts)}" if texts else ""

    yield "| Typed sentences | Emergencies flagged | Told the number | False alarms |"
    yield "|---|---|---|---|"
    for name, part in yaml.safe_load(PHRASINGS.read_bytes()).items():
        label, urgent = f"Model-written, {name.replace('_', ' ')}", part["emergencies"]
        told = f"{sum(gives_number(line, text) for text in urgent)} of {len(urgent)}"
        yield f"| {label} | {fired(urgent)} | {told} | {fired(part['ordinary'])} |"
    yield f"| People's own, Schema-Guided Dialogue doctors | | | {fired(peoples_turns)} |"
