"""The bundled cafe on people's own typed phrasing, from Taskmaster-4's coffee orders.

Failures were studied on the even calls, so the odd ones are the measure. That coffee bar has
another menu, and no sizes: an order counts if the cafe sells its drinks and it has no free-text
note. It is right if every drink is there, with its milk, ice, caffeine, shots and syrups.
The source has no amounts, so extra caramel counts as caramel.
"""

import argparse
import gzip
import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

from offhook.acts import Act, Acts, Hypothesis, has
from offhook.conversation.conversation import Conversation
from offhook.conversation.state import State
from offhook.dialogue.tasks.menu import Menu, option_in
from offhook.domain.many import parts_of
from offhook.turn import Heard
from offhook_server.lines.cache import open_domain

Json = dict[str, Any]
Drink = frozenset[str]

NOW = datetime(2030, 3, 4, 9)
_HELLO, _MORE = (Act("hello"),), (Act("reqmore"),)
_READ_BACK = (Act("read_back", value="order"), Act("confirm", "service", "to go"))
_COURTESIES = ("affirm", "ack", "thankyou", "bye", "that_is_all")

# The source's ids and options, by how their letters start, as the cafe's values.
_DRINKS = {
    **{name: name for name in ("latte", "mocha", "cappuccino", "cortado", "macchiato", "espresso")},
    **{"american": "americano", "chai": "chai latte", "matcha": "matcha latte"},
    **{"hotchocolate": "hot chocolate", "englishbreakfast": "black tea"},
}
_OPTIONS = {
    **{name: f"{name} milk" for name in ("whole", "oat", "soy", "almond", "coconut", "skim")},
    **{name: f"{name} shot" for name in ("single", "double", "triple")},
    **{name: name for name in ("iced", "decaf", "vanilla", "caramel", "hazelnut", "honey")},
    **{"nonfat": "skim milk", "2": "low-fat milk", "chocolate": "chocolate sauce"},
    **{"sugarfree": "sugar-free vanilla", "sugar": "sugar"},
    # Its defaults, which it labels only now and then.
    **{"hot": "", "regular": ""},
}
_TOPICS = {
    "menu": {"menu", "teas", "food", "recommendation", "milks", "syrups"},
    "description": {"description", "allergens"},
    "add-ons": {"milks", "syrups"},
}


class _Unscorable(Exception):
    """The label is malformed, or names something that the cafe lacks."""


def _ours(name: object, table: dict[str, str]) -> str:
    letters = re.sub(r"[^a-z0-9]", "", str(name).lower())
    for start, value in table.items():
        if letters.startswith(start):
            return value
    raise _Unscorable


def _calls(turn: Json, name: str) -> list[Json]:
    found = [call.get("args") or {} for call in turn["api_calls"] if call["name"] == name]
    if not all(isinstance(arguments, dict) and "notes" not in arguments for arguments in found):
        raise _Unscorable
    return found


def _options(arguments: Json) -> set[str]:
    named = [each.get("option") for each in arguments.get("attributes", ())]
    named += [each.get("addon_id") for each in arguments.get("addons", ())]
    return {_ours(name, _OPTIONS) for name in named} - {""}


def _labelled(turn: Json) -> Counter[Drink]:
    drinks: Counter[Drink] = Counter()
    for added in _calls(turn, "add_order_item"):
        name = _ours(added["menu_item_id"], _DRINKS)
        drinks[frozenset({name, *_options(added)})] += int(added["quantity"])
    return drinks


class Examiner:
    def __init__(self, conversation: Conversation) -> None:
        self._conversation = conversation
        items = conversation.domain.tasks["order"].items
        assert items
        self._menu = Menu(conversation.domain, items)

    def verdicts(self, call: Json) -> Iterator[tuple[str, bool, str]]:
        """For each turn that can be scored: its kind, whether it was understood, and its text."""
        start = self._conversation.start(NOW, seed=0).state
        ordered: tuple[State, Counter[Drink]] | None = None
        for place, turn in enumerate(t for t in call["turns"] if t["speaker"] == "user"):
            text, names = turn["text"], {each["name"] for each in turn["api_calls"]}
            try:
                if place == 0 and (wanted := _labelled(turn)):
                    state, heard = self._hear(start, _HELLO, text)
                    kind = "Orders of one drink" if wanted.total() == 1 else "Orders of several"
                    yield kind, self._drinks(state) == wanted, text
                    ordered = state, wanted
                    for change in _calls(turn, "update_order"):
                        if "go" in str(change).lower().rpartition("option")[2]:
                            yield "To go", Act("inform", "service", "to go") in heard.acts, text
                elif ordered and ordered[1].total() == 1 and "update_order_item" in names:
                    added = set().union(*map(_options, _calls(turn, "update_order_item")))
                    state, _ = self._hear(ordered[0], _MORE, text)
                    (got, *more), ordered = list(self._drinks(state).elements()) or [Drink()], None
                    yield "Changes to the drink", added <= got and not more, text
                elif names == {"finish_order"}:
                    acts = self._hear(start, _READ_BACK, text)[1].acts
                    plain = has(acts, "affirm") and all(act.act in _COURTESIES for act in acts)
                    yield "A yes to the read-back", plain, text
                elif topic := _topic(turn, names):
                    state, heard = self._hear(start, _HELLO, text)
                    asked = {act.slot for act in heard.acts if act.act == "request"}
                    yield "Questions that get a fitting answer", bool(asked & _TOPICS[topic]), text
                    yield "Questions that order nothing", not state.dialogue.items, text
            except _Unscorable:
                yield "Left out", False, text

    def _hear(self, state: State, prompt: Acts, text: str) -> tuple[State, Heard]:
        return self._conversation.overhear(state, prompt, (Hypothesis(text),), NOW)

    def _drinks(self, state: State) -> Counter[Drink]:
        drinks: Counter[Drink] = Counter()
        scored = {*_DRINKS.values(), *_OPTIONS.values()}
        for values in map(self._menu.heard, state.dialogue.items.values()):
            parts = {
                option_in(self._conversation.domain, slot, str(part))
                for slot, value in values.items()
                for part in parts_of(value)
            }
            drinks[frozenset(parts & scored)] += int(values.get("count", "1"))
        return drinks


def _topic(turn: Json, names: set[str]) -> str | None:
    if names == {"show_menu"}:
        return "menu"
    if names == {"get_menu_items"} and "fields" in _calls(turn, "get_menu_items")[0]:
        return "description"
    return "add-ons" if names == {"get_addons"} else None


def _score(examiner: Examiner, calls: Sequence[Json]) -> dict[str, list[tuple[bool, str]]]:
    kinds: dict[str, list[tuple[bool, str]]] = {}
    for call in calls:
        for kind, right, text in examiner.verdicts(call):
            kinds.setdefault(kind, []).append((right, text))
    return kinds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", nargs="?", type=Path, default=Path("../shared"))
    parser.add_argument("--domain", default="cafe", help="or a folder that it was trained into")
    parser.add_argument("--misses", action="store_true", help="list the studied half's failures")
    options = parser.parse_args()
    with gzip.open(options.shared / "data/phrasing/taskmaster-coffee.jsonl.gz") as lines:
        calls = list(map(json.loads, lines))
    examiner = Examiner(Conversation(open_domain(options.domain)))
    studied = _score(examiner, calls[::2])
    studied.pop("Left out")
    if options.misses:
        for kind, turns in studied.items():
            print(f"{kind}: {sum(right for right, _ in turns)} of {len(turns)}")
            print("".join(f"    {text}\n" for right, text in turns if not right), end="")
        return
    unseen = _score(examiner, calls[1::2])
    print("| Typed turns | Unseen half | Studied half |\n|---|---|---|")
    for kind in sorted(studied):
        halves = ([right for right, _ in half[kind]] for half in (unseen, studied))
        cells = (f"{sum(half) / len(half):.2f} of {len(half)}" for half in halves)
        print(f"| {kind} | {' | '.join(cells)} |")
    print(f"\n{len(unseen['Left out'])} turns of the unseen half could not be scored.")


if __name__ == "__main__":
    main()
