"""Keys as tones in the audio: the limits of ITU-T Q.24, and whole calls."""

import asyncio
from datetime import date, timedelta
from itertools import dropwhile, product

import numpy as np
import pytest

from benchmarks import music
from benchmarks.key_tones import key_tone, keys_in
from offhook.audio.activity import CallDetector
from offhook.audio.ear import Ear
from offhook.call import inputs, timing
from offhook.sound.samples import RATE
from offhook.turn import Committed, Keyed, Said
from offhook_server.calls.media import rtp
from offhook_server.calls.media.codecs import CODECS
from offhook_server.calls.media.inbound import Inbound
from offhook_server.calls.media.tones import KEYS, ToneDetector
from tests.support.sip_line import sip_line
from tests.support.sip_phone import description, event
from tests.support.sip_speech import spoken
from tests.support.speech import hiss, silence


def dialled(keys, ms=40, pause_ms=40.3, **how):
    """The odd pause puts each tone at another place in its packet."""
    pause = silence(pause_ms / 1000)
    return np.concatenate([part for k in keys for part in (key_tone(k, ms, **how), pause)])


def carried(audio, name="PCMU/8000"):
    codec = CODECS[name]()
    return codec.decode(codec.encode(np.pad(audio, (0, 640 - len(audio) % 320))))


@pytest.mark.parametrize("codec", CODECS)
@pytest.mark.parametrize("packet", [7, 160, 320, 480, 100_000])
def test_the_shortest_tones_count_in_any_codec_and_packet(codec, packet):
    assert keys_in(carried(dialled(KEYS + "11155"), codec), packet) == KEYS + "11155"


@pytest.mark.parametrize("dbm0", [(-4, -4), (-32, -32), (-10, -18), (-16, -10), (-17, -25)])
def test_level_twist_and_pitch_may_all_be_at_their_limits(dbm0):
    for off in product((-0.018, 0, 0.018), repeat=2):
        assert keys_in(carried(dialled(KEYS, dbm0=dbm0, off=off))) == KEYS, off


def test_noise_15_db_down_hides_no_key():
    tones = dialled(KEYS * 10)
    noise = hiss(len(tones) / RATE, key_tone("1").std() * 10 ** (-15 / 20) * np.sqrt(2))
    assert keys_in(carried(tones + noise)) == KEYS * 10


@pytest.mark.parametrize(
    "how",
    [
        {"ms": 23},
        *({"ms": 200, "dbm0": dbm0} for dbm0 in [(-55, -55), (-10, -25), (-25, -10), (-10, -99)]),
        *({"ms": 200, "off": off} for off in [(0.035, 0), (-0.035, 0), (0, 0.035), (0, -0.035)]),
    ],
    ids=str,
)
def test_what_is_out_of_limits_is_no_key(how):
    assert keys_in(carried(dialled(KEYS, **how))) == ""


@pytest.mark.parametrize("gap_ms", [2, 10, 20])
def test_a_drop_out_does_not_make_two_keys(gap_ms):
    broken = [(dialled(key, 61, gap_ms), dialled(key, 60, 50)) for key in KEYS]
    assert keys_in(carried(np.concatenate([half for both in broken for half in both]))) == KEYS


def test_a_tones_echo_is_not_another_key():
    tones = np.pad(dialled("1590", 60, 300), (0, RATE))
    assert keys_in(carried(tones + 0.15 * np.roll(tones, RATE // 7))) == "1590"


def test_two_strong_harmonics_of_a_high_voice_are_no_key():
    phase = 2 * np.pi * 308 * np.arange(RATE // 4) / RATE
    voice = sum(level * np.sin(n * phase) for n, level in [(2, 0.025), (3, 0.1), (4, 0.1)])
    assert keys_in(carried(voice.astype(np.float32))) == ""


def test_music_is_no_key_and_passes_untouched():
    for seed in range(len(music.STYLES)):
        sound = carried(music.piece(seed, 5))
        passed, keys = ToneDetector().push(sound)
        assert not keys
        assert np.array_equal(passed, sound)


def test_only_the_start_of_a_long_tone_is_passed_on_and_all_that_follows():
    detector, after = ToneDetector(), hiss(0.5)
    sound = np.concatenate([dialled("5", 2000), after])
    heard = [detector.push(packet) for packet in np.split(sound, range(320, len(sound), 320))]
    passed = np.concatenate([audio for audio, _ in heard])
    assert "".join(keys for _, keys in heard) == "5"
    assert not passed[RATE // 25 : -len(after)].any()
    assert np.array_equal(passed[-len(after) :], after)


async def test_a_key_counts_once_in_however_many_ways_it_comes():
    taken = []
    inbound = Inbound(taken.append)
    for number, key in enumerate("1123"):
        inbound.key_event(rtp.Packet(96, number, 2400 * number, 1, event(key, 160, True)))
        inbound.audio(dialled(key))
        await asyncio.sleep(0.1)
    for key in "1123":
        inbound.key_message(key)
    for packet in np.split(key_tone("7", 3000), 30):
        inbound.audio(packet)
        await asyncio.sleep(0.1)
    inbound.key_message("7")
    inbound.key_message("7")
    assert "".join(given.key for given in taken if isinstance(given, inputs.Key)) == "112377"


@pytest.mark.slow
async def test_a_phone_without_events_books_by_tones():
    async with sip_line() as line:
        phone, codec = line.phone(), CODECS["PCMU/8000"]()
        await phone.invite(offer=description(phone.media.port, "0"))
        await phone.hear_out()
        await phone.stream(spoken(phone, "I'd like to book a flight."))
        entries = {"origin": "2678#", "destination": "3368#", "time": "1000#", "passengers": "2#"}
        entries["date"] = f"{date.today() + timedelta(9):%m%d}#"
        for _ in range(12):
            await phone.hear_out()
            if any(turn.commit for *_, turn in line.turns):
                break
            asked = next((act.slot for act in line.reply.acts if act.act == "request"), None)
            data = codec.encode(dialled(entries.get(asked, "1"), 100, 60))
            await phone.stream(phone.packet(data[at : at + 160]) for at in range(0, len(data), 160))
        (commit,) = (turn.commit for *_, turn in line.turns if turn.commit)
        assert (commit.slots["origin"], commit.slots["destination"]) == ("Boston", "Denver")
        assert len(line.given(Committed)) == 1
        assert line.given(Keyed)[-1].keys == "1"
        after_speech = dropwhile(lambda given: isinstance(given, Said), line.given(Said | Keyed))
        assert not any(isinstance(given, Said) and given.nbest for given in after_speech)


@pytest.mark.parametrize(("ms", "dbm0"), [(40, -6), (100, -12), (400, -25)])
def test_what_is_left_of_a_tone_opens_no_turn(ms, dbm0):
    tones, ear = ToneDetector(), Ear(CallDetector(), RATE)
    sound = carried(dialled(KEYS, ms, 203, dbm0=(dbm0, dbm0)))
    for number, packet in enumerate(sound.reshape(-1, 320), 1):
        ear.push(tones.push(packet)[0], 20 * number, timing.ONSET_MS)
    assert not ear.speech_ms
