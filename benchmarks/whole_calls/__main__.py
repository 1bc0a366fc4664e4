"""Plays written callers against the bundled lines, typed or through a synthetic voice and G.711.

Turn-taking is not part of it, and bookings are kept in memory.
"""

import re
from collections import Counter
from collections.abc import Callable
from functools import cache
from pathlib import Path

import click
from pydantic import TypeAdapter

from benchmarks.scripted_caller import VOICE
from benchmarks.voices import open_voice
from benchmarks.whole_calls.caller import NOW, Caller, Written
from offhook.acts import Expectation, Hypothesis, NBest
from offhook.audio.telephone import through_telephone
from offhook.authoring.scripts import Rehearsal, Script, Step
from offhook.conversation.conversation import Conversation
from offhook.domain.yaml_file import YamlFile
from offhook.languages.en.numerals import one_by_one
from offhook.trained import Trained
from offhook.turn import Answer, Input, Keyed, Said
from offhook_server.lines.cache import open_domain
from offhook_server.speech.engines import open_recogniser
from offhook_server.speech.settings import SpeechSettings

Hear = Callable[[str, Expectation], NBest]
CALLS = Path(__file__).with_name("calls.yaml")
_MOST_TURNS = 24
# A voice would read a phone number or a reference as hundreds and thousands.
_FIGURES = re.compile(r"\d(?:[ -]?\d){6,}")


@cache
def trained_line(name: str) -> Trained:
    return open_domain(name)


@cache
def _line(name: str) -> Conversation:
    return Conversation(trained_line(name))


def read_calls(path: Path) -> list[Written]:
    return YamlFile(path).parsed(TypeAdapter(list[Written]), {*Written.model_fields})


def typed(words: str, expectation: Expectation) -> NBest:
    return (Hypothesis(words),)


def _digit_by_digit(number: re.Match[str]) -> str:
    return ", ".join(map(one_by_one, re.findall(r"\d{1,4}", number[0])))


def spoken(voice_name: str) -> Hear:
    settings = SpeechSettings(asr="whisper", voice=voice_name)
    voice, ear = open_voice(settings), open_recogniser(settings)

    def hear(words: str, expectation: Expectation) -> NBest:
        listening = ear.listen(expectation)
        listening.feed(through_telephone(*voice.speak(_FIGURES.sub(_digit_by_digit, words))))
        return listening.hear()

    return hear


def play(written: Written, hear: Hear) -> tuple[str, list[str]]:
    """How it ended, and its transcript."""
    line = _line(written.line)
    script = Script(name="", now=NOW, bookings=written.bookings, turns=(Step(say=written.says),))
    call, caller = Rehearsal(line, script, lambda _: Answer()), Caller(written, line.domain)
    turn, lines = call.turn, []
    for _ in range(_MOST_TURNS):
        if turn.reply is None or turn.end or turn.state.suspended:
            break
        repairs, words = caller.repairs, caller.answer(turn.state.dialogue)
        given: Input
        if keys := caller.keys(turn.state.dialogue, words):
            given, heard = Keyed(keys), "  [keyed]"
        else:
            given = Said(nbest := hear(words, turn.reply.expectation))
            heard = f"  [{nbest[0].text if nbest else ''}]" * (hear is not typed)
        speaker = "Repair:" if caller.repairs > repairs else "Caller:"
        lines += [f"Line:   {turn.reply.text}", f"{speaker} {words}{heard}"]
        *_, turn = turns = list(call.play(given))
        if commit := next((each.commit for each in turns if each.commit), None):
            if written.fault(commit, line.domain):
                return "wrong", [*lines, f"Stored: {commit}"]
            return "repaired" if caller.repairs else "right", lines
    return "nothing", [*lines, f"Line:   {turn.reply.text if turn.reply else ''}"]


@click.command(help=__doc__)
@click.option("--calls", type=Path, default=CALLS)
@click.option("--voice", "voices", multiple=True, help=f"Such as {VOICE}. Several take turns.")
@click.option("--check", is_flag=True, help="Only read the file.")
@click.option("--show", is_flag=True, help="Print each call that was not right at once.")
def main(calls: Path, voices: tuple[str, ...], check: bool, show: bool) -> None:
    callers = read_calls(calls)
    if check:
        print(f"{len(callers)} calls")
        return
    ears = [spoken(name) for name in voices] or [typed]
    endings: dict[str, Counter[str]] = {}
    for number, written in enumerate(callers):
        ending, lines = play(written, ears[number % len(ears)])
        endings.setdefault(written.line, Counter())[ending] += 1
        if show and ending != "right":
            click.echo("\n".join([f"Call {number + 1}: {ending}", *lines[1:], ""]), err=True)
    endings["all"] = sum(endings.values(), Counter())
    print("| Line | Right at once | Right after a repair | Nothing stored | Wrong |")
    print("|---|---|---|---|---|")
    for name, counts in endings.items():
        cells = (counts[ending] for ending in ("right", "repaired", "nothing", "wrong"))
        print(f"| {name} | {' | '.join(map(str, cells))} |")


if __name__ == "__main__":
    main()
