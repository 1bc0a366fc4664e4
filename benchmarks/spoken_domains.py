"""The agenda-based caller, with a synthetic voice, calls each bundled domain through G.711.

Each turn is synthesised, passed through 8 kHz mu-law, recognised with the line's own expectation
and answered by the real conversation. Turn-taking and the store are not part of it.
"""

import re
import sys
from random import Random

import click

from benchmarks.scripted_caller import VOICE
from benchmarks.voices import open_voice
from offhook.acts import Expectation, NBest
from offhook.audio.telephone import through_telephone
from offhook.dialogue.policy.rules import Rules
from offhook.learning.simulation.words.simulator import Ear, WordExchange, WordSimulator
from offhook_server.lines.cache import bundled_names, open_domain
from offhook_server.speech.engines import open_recogniser
from offhook_server.speech.settings import SpeechSettings

_BETWEEN_LETTERS = re.compile(r"(?<=\b[A-Z])-")


def telephone_ear() -> Ear:
    settings = SpeechSettings(asr="whisper", voice=VOICE)
    voice, recogniser = open_voice(settings), open_recogniser(settings)

    def hear(words: str, expectation: Expectation, luck: Random) -> NBest:
        listening = recogniser.listen(expectation)
        # The voice would run hyphenated letters together.
        listening.feed(through_telephone(*voice.speak(_BETWEEN_LETTERS.sub(", ", words))))
        return listening.hear()

    return hear


@click.command(help=__doc__)
@click.argument("domains", nargs=-1)
@click.option("--calls", default=20, show_default=True)
@click.option("--first-seed", default=0, show_default=True)
def main(domains: tuple[str, ...], calls: int, first_seed: int) -> None:
    ear = telephone_ear()
    print("| Domain | Right outcome | Wrong outcome | Turns a call |\n|---|---|---|---|")
    for name in domains or bundled_names():
        trained, endings, turns = open_domain(name), [], 0
        simulator = WordSimulator(trained, trained.policy or Rules())
        for seed in range(first_seed, first_seed + calls):
            episode = simulator.call_through(ear, str(seed))
            endings.append(episode.ending)
            turns += episode.turns
            if episode.ending != "success":
                print(f"\n{name}, call {seed}: {episode.ending}", file=sys.stderr)
                for turn in episode.exchanges:
                    assert isinstance(turn, WordExchange)
                    heard = turn.nbest[0].text if turn.nbest else ""
                    print(
                        f"Line:   {turn.prompt}\nCaller: {turn.words}  [{heard}]", file=sys.stderr
                    )
        right, wrong = endings.count("success"), endings.count("wrong")
        print(f"| {name} | {right} of {calls} | {wrong} | {turns / calls:.1f} |", flush=True)


if __name__ == "__main__":
    main()
