"""The agenda-based caller, with a synthetic voice, calls each bundled domain through G.711.

Each turn is synthesised, passed through 8 kHz mu-law, recognised with the line's own expectation
and answered by the real conversation. Turn-taking and the store are not part of it.
"""

import sys
from itertools import groupby
from random import Random

import click

from benchmarks.scripted_caller import VOICE
from benchmarks.voices import open_voice
from offhook.acts import DONTCARE, Act, Acts
from offhook.audio.telephone import through_telephone
from offhook.conversation.conversation import Conversation
from offhook.dialogue.tasks.catalogue import Tasks
from offhook.domain.model import Domain
from offhook.domain.templates import PLACEHOLDER
from offhook.learning.simulation.agenda import AgendaCaller
from offhook.learning.simulation.goal import Goal
from offhook.learning.simulation.simulator import MOST_TURNS, NOW
from offhook.recognition.base import Recogniser
from offhook.synthesis.base import Voice
from offhook.turn import Answer, Said
from offhook_server.lines.cache import bundled_names, open_domain
from offhook_server.speech.engines import open_recogniser
from offhook_server.speech.settings import SpeechSettings

_PLACES = {"1": "first", "2": "second", "3": "third", "4": "fourth"}


class Mouth:
    """Puts a simulated caller's acts into plain words."""

    def __init__(self, domain: Domain, random: Random) -> None:
        self._domain, self._random = domain, random
        self._told: set[Act] = set()

    def sentence(self, acts: Acts, intent: str | None, asked: Acts) -> str:
        pieces = [self._example(self._domain.tasks[intent].examples)] if intent else []
        items = []
        for item, group in groupby(acts, key=lambda act: act.item):
            if item is None:
                pieces += [self._act(act, asked) for act in group]
            else:
                items.append(self._item(tuple(group)))
        return ", ".join(filter(None, [*pieces, " and ".join(items)])) + "."

    def _act(self, act: Act, asked: Acts) -> str:
        if act.act == "request":
            return self._example(self._domain.spec.requestable[act.slot or ""].examples)
        if act.act == "choose":
            return f"the {_PLACES[act.value or '']} one"
        if act.act != "inform":
            return {"affirm": "yes", "negate": "no", "remove": "take that off"}[act.act]
        slot = self._domain.slots[act.slot or ""]
        if act.value == DONTCARE:
            return f"any {slot.label}"
        again, answers = act in self._told, Act("request", act.slot) in asked
        self._told.add(act)
        if slot.type.name == "name" and again and answers:
            return ", ".join(filter(str.isalpha, (act.value or "").upper()))
        value = self._value(act)
        if answers and self._random.random() < 0.5:
            return value
        structure = slot.spec.say or f"the {slot.label} is {{value}}"
        structure = structure.replace("(s)", "" if act.value == "1" else "s")
        return structure.replace("{value}", value).replace("{slot}", slot.label)

    def _item(self, acts: Acts) -> str:
        spec = next(task.items for task in self._domain.tasks.values() if task.items)
        said = {act.slot: self._value(act) for act in acts if act.act == "inform"}
        dropped = " ".join(f"no {act.value}" for act in acts if act.act == "deny")
        if acts[0].act == "remove":
            return f"drop the {acts[0].value}"
        if acts[0].act == "refer":
            return f"make the {acts[0].value} {' '.join(said.values())} {dropped}"
        if spec.slots[0] not in said:
            return " ".join(said.values())
        before = [
            said.pop(spec.quantity, "a"),
            *(said.pop(s) for s in spec.slots[::-1] if s in said),
        ]
        return " ".join(before) + "".join(f" with {value}" for value in said.values())

    def _value(self, act: Act) -> str:
        return self._domain.slots[act.slot or ""].type.say(act.value or "", NOW)

    def _example(self, examples: tuple[str, ...]) -> str:
        plain = [text for text in examples if not PLACEHOLDER.search(text)]
        return self._random.choice(plain) if plain else ""


def call(
    conversation: Conversation, voice: Voice, ear: Recogniser, seed: int
) -> tuple[str, list[str]]:
    """How it ended, and its transcript."""
    domain, random = conversation.domain, Random(seed)
    task = random.choice([task for task in Tasks(domain).by_name.values() if task.books])
    caller, mouth = (
        AgendaCaller(Goal.sample(domain, task, random, NOW), random),
        Mouth(domain, random),
    )
    turn, lines = conversation.start(NOW, seed), []
    for _ in range(MOST_TURNS):
        if (
            turn.reply is None
            or turn.end
            or turn.hand_over
            or not (meant := caller.respond(turn.reply.acts))
        ):
            break
        words = mouth.sentence(*meant, turn.reply.acts)
        listening = ear.listen(turn.reply.expectation)
        listening.feed(through_telephone(*voice.speak(words)))
        nbest = listening.hear()
        lines += [
            f"Line:   {turn.reply.text}",
            f"Caller: {words}  [{nbest[0].text if nbest else ''}]",
        ]
        turn = conversation.respond(turn.state, Said(nbest), NOW)
        while turn.query:
            turn = conversation.respond(turn.state, Answer(), NOW)
    if turn.commit:
        return "right" if caller.goal.is_met_by(turn.commit) else "wrong", lines
    return "none", lines


@click.command(help=__doc__)
@click.argument("domains", nargs=-1)
@click.option("--calls", default=20, show_default=True)
@click.option("--first-seed", default=0, show_default=True)
def main(domains: tuple[str, ...], calls: int, first_seed: int) -> None:
    settings = SpeechSettings(asr="whisper", voice=VOICE)
    voice, ear = open_voice(settings), open_recogniser(settings)
    print("| Domain | Right outcome | Wrong outcome | Turns a call |\n|---|---|---|---|")
    for name in domains or bundled_names():
        conversation, endings, turns = Conversation(open_domain(name)), [], 0
        for seed in range(first_seed, first_seed + calls):
            ending, lines = call(conversation, voice, ear, seed)
            endings.append(ending)
            turns += len(lines) // 2
            if ending != "right":
                print(f"{name}, call {seed}: {ending}", *lines, "", sep="\n", file=sys.stderr)
        right, wrong = endings.count("right"), endings.count("wrong")
        print(f"| {name} | {right} of {calls} | {wrong} | {turns / calls:.1f} |", flush=True)


if __name__ == "__main__":
    main()
