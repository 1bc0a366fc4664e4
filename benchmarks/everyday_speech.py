"""Whether what the line expects bends other speech: the written callers' openings, spoken.

Each is said by a synthetic voice through G.711, and heard by Whisper with the expectation that
follows its own line's greeting, with another line's, and with none.
"""

from dataclasses import replace

import click
from rapidfuzz.distance import Levenshtein

from benchmarks.voices import open_voice
from benchmarks.whole_calls.__main__ import CALLS, read_calls, trained_line
from benchmarks.whole_calls.caller import NOW
from offhook.acts import Expectation
from offhook.audio.telephone import through_telephone
from offhook.conversation.conversation import Conversation
from offhook_server.speech.engines import open_recogniser
from offhook_server.speech.settings import SpeechSettings

VOICES = ("en_US-john-medium", "en_US-ljspeech-medium")


def _expectation(name: str) -> Expectation:
    reply = Conversation(trained_line(name)).start(NOW, seed=0).reply
    assert reply
    return reply.expectation


@click.command(help=__doc__)
@click.option("--show", is_flag=True, help="Print the hearings that an expectation made worse.")
def main(show: bool) -> None:
    callers = read_calls(CALLS)
    expected = {name: _expectation(name) for name in dict.fromkeys(c.line for c in callers)}
    names = list(expected)
    other = {name: expected[names[at - 1]] for at, name in enumerate(names)}
    voices = [open_voice(SpeechSettings(voice=name)) for name in VOICES]
    whisper = open_recogniser(SpeechSettings(larger_whisper=None))
    errors, total = dict.fromkeys(("None", "Its own line's", "Another line's"), 0), 0
    for caller in callers:
        words = trained_line(caller.line).domain.language.words
        own, said = expected[caller.line], words(caller.says)
        for voice in voices:
            sound, total = through_telephone(*voice.speak(caller.says)), total + len(said)
            counts: list[int] = []
            cases = replace(own, phrases=()), own, other[caller.line]
            for name, expectation in zip(errors, cases, strict=True):
                listening = whisper.listen(expectation)
                listening.feed(sound)
                text = next((hypothesis.text for hypothesis in listening.hear()), "")
                counts.append(Levenshtein.distance(said, words(text)))
                errors[name] += counts[-1]
                if show and counts[-1] > counts[0]:
                    click.echo(f"{name}: {caller.says}\n    {text}", err=True)
    print(f"| The expectation | Errors in {total:,} words | Rate |\n|---|---|---|")
    for name, count in errors.items():
        print(f"| {name} | {count} | {count / total:.3f} |")


if __name__ == "__main__":
    main()
