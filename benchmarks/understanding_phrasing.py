"""The Schema-Guided Dialogue's restaurant calls, relabelled in this project's acts."""

import gzip
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from offhook.acts import Act, Acts, Hypothesis, Reading, has
from offhook.conversation.interpreter import Interpreter

DOMAIN = Path(__file__).with_name("dining")
NOW = datetime(2019, 3, 1, 9)

_PROMPTS = {
    "CONFIRM": (Act("read_back", value="reserve"),),
    "OFFER_INTENT": (Act("confirm"),),
    "REQ_MORE": (Act("reqmore"),),
    "OFFER": (Act("offer"),),
    "REQUEST": (Act("request"),),
}
_TOPICS = {
    "phone_number": "phone_number",
    "address": "address",
    "street_address": "address",
    "price_range": "price_range",
    "has_live_music": "live_music",
    "serves_alcohol": "alcohol",
    "rating": "rating",
}
_TASKS = {"FindRestaurants": "find", "ReserveRestaurant": "reserve"}


@dataclass(frozen=True)
class Said:
    prompt: Acts
    text: str
    # The source's own act names.
    acts: frozenset[str]
    topics: frozenset[str]
    task: str | None


def read_turns(folder: Path) -> Iterator[Said]:
    with gzip.open(folder / "sgd-restaurants.jsonl.gz", "rt", encoding="utf-8") as lines:
        for call in map(json.loads, lines):
            prompt: Acts = (Act("hello"),)
            for turn in call["turns"]:
                names = frozenset(act[0] for act in turn["acts"])
                if turn["speaker"] == "system":
                    prompt = next((acts for name, acts in _PROMPTS.items() if name in names), ())
                    continue
                topics = (_TOPICS.get(act[1]) for act in turn["acts"] if act[0] == "REQUEST")
                tasks = (_TASKS[act[2][0]] for act in turn["acts"] if act[0] == "INFORM_INTENT")
                yield Said(
                    prompt, turn["text"], names, frozenset(filter(None, topics)), next(tasks, None)
                )


def measure(interpreter: Interpreter, turns: Sequence[Said]) -> dict[str, float]:
    n: Counter[str] = Counter()
    for said in turns:
        heard = (Hypothesis(said.text),)
        n += _count(
            said, interpreter.interpret(interpreter.start(), said.prompt, heard, NOW).readings[0]
        )
    ratios = {
        "plain yes heard": ("yes heard", "yes"),
        "no taken for yes": ("false yes", "no"),
        "no heard": ("no heard", "plain no"),
        "question F1": ("topic hits", "topics"),
        "task": ("task right", "task"),
    }
    return {name: n[part] / n[whole] for name, (part, whole) in ratios.items()}


def _count(said: Said, reading: Reading) -> Counter[str]:
    topics = {act.slot for act in reading.acts if act.act == "request"}
    n = Counter(
        {"topic hits": 2 * len(topics & said.topics), "topics": len(topics) + len(said.topics)}
    )
    if said.task:
        n.update({"task": 1, "task right": reading.intent == said.task})
    if has(said.prompt, "read_back") and said.acts == {"AFFIRM"}:
        n.update({"yes": 1, "yes heard": has(reading.acts, "affirm")})
    if has(said.prompt, "read_back") and "NEGATE" in said.acts:
        n.update({"no": 1, "false yes": has(reading.acts, "affirm")})
    if has(said.prompt, "reqmore") and "NEGATE" in said.acts:
        n.update({"plain no": 1, "no heard": has(reading.acts, "negate", "bye")})
    return n
