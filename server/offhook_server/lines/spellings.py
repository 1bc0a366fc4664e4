"""The voices say a line's rare values down a telephone line, and Whisper's spellings are kept."""

import hashlib
import json
import time
from collections.abc import Container, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from offhook.acts import Expectation
from offhook.audio.telephone import through_telephone
from offhook.domain.loading import load_domain
from offhook.domain.model import Domain
from offhook.generation.speaking import Speaking
from offhook.languages import language_for
from offhook.learning.spellings import rare_values, safe_spellings
from offhook.trained import Spellings, load_spellings, save_spellings, write_whole
from offhook_server.logs import described, remark
from offhook_server.machine import cache_dir, stamp_of
from offhook_server.speech import models, whispers
from offhook_server.speech.choice import recogniser_name
from offhook_server.speech.engines import Engine, load_recogniser, load_voice
from offhook_server.speech.settings import SpeechSettings

# Whisper is set to English, and so is this sentence.
_LANGUAGE, _BEFORE, _AFTER = "en", "I would like one", "please"
# Played faster or slower, the voice is also higher or lower.
_SPEEDS = (0.86, 1.0, 1.14)
# A hearing counts down to about a twentieth of the probability of the best.
_DOUBT = 3.0
_MOST_CPU_S = 300


def lacks_spellings(domain: Domain, folder: Path, speech: SpeechSettings) -> bool:
    """Whether there are any to learn with these settings. It loads no model."""
    # `auto` follows its earlier choice: to make one, it would fetch models.
    asr = recogniser_name(replace(speech, spoken_check=None))
    engines = asr, speech.tts, domain.language.code
    is_learnable = engines == ("whisper", "piper", _LANGUAGE)
    return is_learnable and load_spellings(folder).learned_with != _signature(domain, speech)


def speech_arguments(speech: SpeechSettings) -> tuple[str, ...]:
    """For `offhook train` to learn them with these settings, whatever its environment says."""
    voice = (f"--voice={speech.voice}",) if speech.voice else ()
    return "--asr=whisper", "--tts=piper", f"--whisper-model={speech.whisper_model}", *voice


def add_spellings(domain: Domain, folder: Path, speech: SpeechSettings) -> None:
    """Adds them to the trained folder. It fetches nothing, and a failure changes nothing."""
    if not lacks_spellings(domain, folder, speech):
        return
    voices = _voices(domain, speech)
    if whispers.needs_download(speech.whisper_model) or any(map(models.needs_download, voices)):
        remark("Learned no spellings: the speech models are not here. `offhook prepare` gets them.")
        return
    try:
        # As its files describe it, without the spellings of another recogniser.
        learned = learn_spellings(load_domain(folder, regional_defaults=False), speech)
        learned.learned_with = _signature(domain, speech)
        save_spellings(folder, learned)
    except Exception as error:  # The models' libraries raise nothing narrower.
        remark(f"Learned no spellings: {described(error)}")
    else:
        remark(f"Learned how the recogniser misspells {len(learned.of_values)} values.")


def learn_spellings(
    domain: Domain, speech: SpeechSettings, among: Container[str] | None = None
) -> Spellings:
    whisper = whispers.whisper_folder(speech.whisper_model)
    familiar = _whole_words(whisper)
    rehearsal = _Rehearsal(whisper)
    voices = [models.piper_file(voice) for voice in _voices(domain, speech)]
    spoken = Speaking(domain.language.aloud, domain.spec.pronounce).spoken
    heard = {
        value: [each for voice in voices for each in rehearsal.spellings(spoken(name), voice)]
        for value, name in rare_values(domain, familiar).items()
        if among is None or value in among
    }
    return safe_spellings(domain, heard, familiar)


def _voices(domain: Domain, speech: SpeechSettings) -> list[str]:
    """Those that a server of this line starts."""
    named = (speech.voice, speech.speaking(domain.spec.language).voice)
    return list(dict.fromkeys(voice or models.DEFAULT_PIPER_VOICE for voice in named))


def _signature(domain: Domain, speech: SpeechSettings) -> str:
    return ", ".join(Path(name).name for name in (speech.whisper_model, *_voices(domain, speech)))


def _whole_words(whisper: Path) -> frozenset[str]:
    """Those that are one token each: the words that were commonest in its training."""
    from offhook.recognition.whisper.vocabulary import Vocabulary

    vocabulary = Vocabulary(whisper)
    texts = (vocabulary.text([token]) for token in range(vocabulary.end))
    return frozenset(text[1:].lower() for text in texts if text[:1] == " " and text[1:].isalpha())


class _Rehearsal:
    """Loads a model only for a name that is not in the cache, and says none once time is up."""

    def __init__(self, whisper: Path) -> None:
        self._whisper = whisper
        self._recogniser = cache(partial(load_recogniser, Engine("whisper", str(whisper))))
        self._voice = cache(lambda file: load_voice(Engine("piper", str(file))))
        self._ends_at = time.process_time() + _MOST_CPU_S

    def spellings(self, name: str, voice: Path) -> list[str]:
        key = name, self._whisper.name, voice.name, stamp_of(voice), _BEFORE, _SPEEDS, _DOUBT
        file = cache_dir() / "spellings" / hashlib.sha256(ascii(key).encode()).hexdigest()[:24]
        with suppress(OSError, ValueError):
            return list(map(str, json.loads(file.read_bytes())))
        if time.process_time() > self._ends_at:
            return []
        heard = list(self._hear(name, voice))
        with suppress(OSError):
            file.parent.mkdir(parents=True, exist_ok=True)
            write_whole(file, json.dumps(heard).encode())
        return heard

    def _hear(self, name: str, voice: Path) -> Iterator[str]:
        words = language_for(_LANGUAGE).words
        before, after = words(_BEFORE), words(_AFTER)
        sound, rate = self._voice(voice).speak(f"{_BEFORE} {name}, {_AFTER}.")
        for speed in _SPEEDS:
            # Unprimed, so that what is heard holds for any line and any question.
            listening = self._recogniser().listen(Expectation())
            listening.feed(through_telephone(sound, round(rate * speed)))
            nbest = listening.hear()
            for said in (words(h.text) for h in nbest if h.score >= nbest[0].score - _DOUBT):
                if said[: len(before)] == before and said[-len(after) :] == after:
                    yield " ".join(said[len(before) : -len(after)])
