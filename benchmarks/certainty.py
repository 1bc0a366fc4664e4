"""Whether real recordings score as less certain once they are resynthesised with hesitation.

This shows that the model responds to its cues. It is not its accuracy on people.
"""

import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import click
import numpy as np
import soundfile

from offhook.audio.telephone import through_telephone
from offhook.dialogue.policy.thresholds import HESITANT
from offhook.languages import DEFAULT_TAG, language_for
from offhook.prosody.certainty import CueModel
from offhook.prosody.cues import Purpose, cues_of
from offhook.prosody.features import CallerVoice, features
from offhook.prosody.measure import measure
from offhook.records.corpus import read_corpus
from offhook.sound.samples import RATE, Samples
from offhook.tone import Certainty

_RISE_SEMITONES, _RISE_S, _SLOWER, _PAUSE_S = 5, 0.3, 1.35, 0.5
_HALVES = {"tuning": slice(0, None, 2), "held-out": slice(1, None, 2), "both": slice(None)}
SETS = {"coffee orders": "coffee/dev", "digits": "answers/digits", "yes or no": "answers/yesno"}


def hesitant(samples: Samples) -> Samples:
    """By PSOLA: a rising end and a slower pace; then a pause in anything longer than a word."""
    # Imported here, since Parselmouth has no wheel for Linux on Arm.
    import parselmouth
    from parselmouth.praat import call

    sound = parselmouth.Sound(samples.astype(np.float64), RATE)
    manipulation = call(sound, "To Manipulation", 0.01, 65, 500)
    tier = call(manipulation, "Extract pitch tier")
    pitch = sound.to_pitch(0.01, 65, 500)
    loud = pitch.selected_array["strength"] > 0.6
    if not len(voiced_s := pitch.xs()[(pitch.selected_array["frequency"] > 0) & loud]):
        return samples
    rise_from_s = max(voiced_s[0], voiced_s[-1] - _RISE_S)
    level_hz = call(tier, "Get value at time", rise_from_s)
    call(tier, "Remove points between", rise_from_s, sound.xmax)
    call(tier, "Add point", rise_from_s, level_hz)
    call(tier, "Add point", voiced_s[-1] + 0.01, level_hz * 2 ** (_RISE_SEMITONES / 12))
    call([manipulation, tier], "Replace pitch tier")
    pace = call("Create DurationTier", "pace", 0, sound.xmax)
    call(pace, "Add point", 0, _SLOWER)
    call([manipulation, pace], "Replace duration tier")
    slow = np.asarray(call(manipulation, "Get resynthesis (overlap-add)").values[0], np.float32)
    if voiced_s[-1] - voiced_s[0] < 1:
        return slow
    cut = round(float(np.median(voiced_s)) * _SLOWER * RATE)
    return np.concatenate([slow[:cut], np.zeros(round(_PAUSE_S * RATE), np.float32), slow[cut:]])


def certainty(samples: Samples, text: str) -> Certainty:
    """As a call's first turn, answered at once."""
    if not (said := measure(samples)):
        return Certainty()
    language = language_for(DEFAULT_TAG)
    measured = features(said, text, CallerVoice().after(said), language)
    return CueModel().certainty(cues_of(measured, text, Purpose(), language))


def recordings(corpus: Path, most: int) -> Iterator[tuple[Samples, str]]:
    for one in list(read_corpus(corpus))[:most]:
        turn = one.turns[0]
        # An order has no transcript. Its values and an opening are about as long.
        values = " ".join(act.value or "yes" for act in turn.label.acts or ())
        text = turn.label.text or (f"can I get a {values} with" if " " in values else values)
        yield through_telephone(*soundfile.read(turn.heard.audio, dtype="float32")), text


@click.command(help=__doc__)
@click.argument("data", default="../shared/data", type=click.Path(exists=True, path_type=Path))
@click.option("--most", default=400, show_default=True, help="Recordings of each set.")
@click.option(
    "--half",
    type=click.Choice(list(_HALVES)),
    default="held-out",
    show_default=True,
    help="The cues were chosen on every other recording.",
)
def main(data: Path, most: int, half: str) -> None:
    checked = "Reach the threshold for a check, as recorded | Once they hesitate"
    print(f"| Recordings | Less certain once they hesitate | {checked} | Median ms |")
    print("|---|---|---|---|---|")
    for name, corpus in SETS.items():
        pairs, times_ms = [], []
        for samples, text in list(recordings(data / f"{corpus}.jsonl", most))[_HALVES[half]]:
            began_s = time.process_time()
            before = certainty(samples, text)
            times_ms.append(1000 * (time.process_time() - began_s))
            pairs.append((before, certainty(hesitant(samples), text)))
        less = sum(b.uncertain > a.uncertain and b.certain < a.certain for a, b in pairs)
        doubted = (sum(pair[side].uncertain >= HESITANT for pair in pairs) for side in (0, 1))
        shares = (f"{count} ({count / len(pairs):.0%})" for count in (less, *doubted))
        print(f"| {len(pairs)} {name} | {' | '.join(shares)} | {median(times_ms):.0f} |")


if __name__ == "__main__":
    main()
