"""Codecs, packets, the jitter buffer, keys and the choice of source, without sockets."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from offhook.sound.samples import RATE
from offhook_server.calls.media import rtp
from offhook_server.calls.media.codecs import CODECS
from offhook_server.calls.media.jitter import WAIT_S, JitterBuffer
from offhook_server.calls.media.keypad import Keypad
from offhook_server.sip.media import sdp
from offhook_server.sip.media.latch import Latch
from tests.support.sip_phone import description, event

FRAME = RATE // 50


def tone(hertz, frames):
    return (0.3 * np.sin(2 * np.pi * hertz * np.arange(frames * FRAME) / RATE)).astype(np.float32)


@pytest.mark.parametrize(
    ("name", "hertz"), [("PCMU/8000", 1000), ("PCMA/8000", 1000), ("G722/8000", 6000)]
)
def test_a_tone_comes_through_each_codec_in_160_bytes_a_packet(name, hertz):
    codec = CODECS[name]()
    payloads = [codec.encode(frame) for frame in np.split(tone(hertz, 10), 10)]
    assert {len(payload) for payload in payloads} == {160}
    decoded = np.concatenate([codec.decode(payload) for payload in payloads])[2 * FRAME :]
    power = np.abs(np.fft.rfft(decoded)) ** 2
    assert power[hertz * len(decoded) // RATE] > 0.99 * power.sum()
    assert decoded.std() == pytest.approx(0.3 / 2**0.5, rel=0.05)


@pytest.mark.parametrize(
    ("name", "code", "level"), [("PCMU/8000", 0x80, 32124), ("PCMA/8000", 0xAA, 32256)]
)
def test_the_highest_level_has_the_code_that_g711_gives_it(name, code, level):
    assert CODECS[name]().decode(bytes([code]) * 160)[-1] * 32768 == pytest.approx(level, abs=1)
    assert CODECS[name]().encode(np.ones(FRAME, np.float32))[-1] == code
    assert CODECS[name]().encode(-np.ones(FRAME, np.float32))[-1] == code - 0x80


def test_sources_extension_and_padding_are_not_payload():
    head = b"\xb1\x88\x00\x01\x00\x00\x00\x02\x00\x00\x00\x03"
    data = head + b"CSRC" + b"\xbe\xde\x00\x01more" + b"audio" + b"\x00\x00\x03"
    assert rtp.parse(data) == rtp.Packet(8, 1, 2, 3, b"audio", True)
    assert [rtp.parse(data[:length]) for length in range(24)] == [None] * 24
    assert rtp.parse(b"\x80\xc8" + bytes(26)) is None


def numbered(index, first=0, ssrc=1):
    payload = index.to_bytes(2)
    return rtp.Packet(
        0, (first + index) % 2**16, (2**32 - 800 + 160 * index) % 2**32, ssrc, payload
    )


def labelled(packet):
    return np.full(FRAME, int.from_bytes(packet.payload), np.float32)


def labels(audio):
    return [int(samples[0]) for samples in audio]


@given(
    st.integers(2**16 - 40, 2**16), st.lists(st.lists(st.integers(0, 55), min_size=1), max_size=40)
)
def test_packets_that_are_late_or_doubled_come_out_once_and_in_order(first, delays_ms):
    arrivals = [(20 * n + late, n) for n, copies in enumerate(delays_ms, 1) for late in copies]
    buffer = JitterBuffer(labelled)
    audio = buffer.push(numbered(0, first), 0)
    for at_ms, index in sorted(arrivals):
        audio += buffer.push(numbered(index, first), at_ms / 1000)
    assert labels(audio) == list(range(len(delays_ms) + 1))


def test_a_lost_packet_is_waited_for_and_then_made_up():
    frames = np.split(tone(130, 5), 5)
    buffer = JitterBuffer(lambda packet: frames[int.from_bytes(packet.payload)])
    assert [len(buffer.push(numbered(index), 0)) for index in (0, 1, 3, 4)] == [1, 1, 0, 0]
    assert not buffer.release(WAIT_S - 0.001)
    made_up, *rest = buffer.release(WAIT_S)
    assert np.array_equal(rest, frames[3:])
    assert np.corrcoef(made_up, frames[2])[0, 1] > 0.95
    assert not buffer.push(numbered(2), 0.1)


def test_a_pause_that_was_not_sent_is_silence_of_bounded_length():
    buffer = JitterBuffer(labelled)
    buffer.push(rtp.Packet(0, 1, 0, 1, b"\x01"), 0)
    pause, _ = buffer.push(rtp.Packet(0, 2, 2**30, 1, b"\x01"), 9)
    assert 0 < len(pause) < RATE
    assert not pause.any()


@pytest.mark.parametrize("change", [{"ssrc": 2}, {"first": 30_000}])
def test_a_new_stream_is_followed_and_one_stray_packet_is_not(change):
    buffer = JitterBuffer(labelled)
    packets = [numbered(0), numbered(9, **change), numbered(1)]
    packets += [numbered(index, **change) for index in (2, 3, 4)]
    assert labels(s for packet in packets for s in buffer.push(packet, 0)) == [0, 1, 2, 3, 4]


def keys(reports):
    keypad = Keypad()
    packets = (rtp.Packet(96, 0, at % 2**32, 1, event(*report)) for at, *report in reports)
    return "".join(keypad.from_event(packet, 0) or "" for packet in packets)


def test_a_key_held_for_several_segments_is_one_key():
    began = 2**32 - 100
    segments = [(began + n * 0xFFFF, "5", ticks) for n in range(3) for ticks in (160, 0xFFFF)]
    assert keys([*segments, (began + 3 * 0xFFFF, "5", 160, True)]) == "5"


@given(st.text("0123456789*#", max_size=12), st.data())
def test_a_press_counts_once_if_any_of_its_packets_arrives(pressed, data):
    reports = []
    for n, key in enumerate(pressed):
        sent = [(1600 * n, key, ticks, ticks == 640) for ticks in (160, 320, 480, 640)]
        reports += data.draw(st.lists(st.sampled_from(sent), min_size=1, max_size=4))
        reports += data.draw(st.lists(st.sampled_from(reports), max_size=2))
    assert keys(reports) == pressed


def test_a_key_sent_both_ways_is_one_key():
    keypad, counted = Keypad(), []
    for n in range(2):
        counted.append(keypad.from_event(rtp.Packet(96, n, 2400 * n, 1, event("7", 160)), 0.3 * n))
        counted.append(keypad.from_info("Signal= 7\r\nDuration=100", 0.3 * n + 0.1))
    assert counted == ["7", None, "7", None]
    bodies = ["signal=*", "Signal=10", "#", "Signal=A\r\nDuration=1", "Signal=16"]
    assert [keypad.from_info(body, 9) for body in bodies] == ["*", "*", "#", None, None]


@pytest.mark.parametrize(
    ("caller", "named", "sent_to"),
    [
        ("10.0.0.1", "10.0.0.2", True),
        ("127.0.0.1", "127.0.0.1", True),
        ("100.0.0.1", "100.0.0.2", True),
        ("100.0.0.1", "10.0.0.2", False),
        ("127.0.0.1", "192.168.77.2", False),
        ("10.0.0.1", "127.0.0.1", False),
        ("10.0.0.1", "224.0.0.1", False),
        ("10.0.0.1", "fd00::1", False),
        ("fd00::2", "fd00::1%\x00", False),
        ("10.0.0.1", "phone.invalid", False),
    ],
)
def test_audio_goes_to_the_named_address_only_if_it_can_be_the_callers(caller, named, sent_to):
    latch = Latch(caller, ())
    latch.expect(named, 4000)
    assert latch.destination == ((named, 4000) if sent_to else None)


def test_a_stranger_cannot_take_the_stream_even_by_being_first():
    latch = Latch("10.0.0.1", ["10.0.0.3"])
    latch.expect("10.0.0.2", 4000)
    assert not latch.admits(("10.0.0.66", 4000), 1)
    assert latch.admits(("10.0.0.3", 5000), 1)
    assert not latch.admits(("10.0.0.3", 5002), 2)
    assert not latch.admits(("10.0.0.66", 5000), 1)
    # The NAT has chosen another port.
    assert latch.admits(("10.0.0.3", 5004), 1)
    assert latch.destination == ("10.0.0.3", 5004)
    assert latch.admits(("10.0.0.2", 4000), 3)
    latch.expect("10.0.0.2", 4000)
    assert not latch.admits(("10.0.0.3", 5004), 1)


def test_other_streams_are_declined_in_place_and_keys_keep_the_callers_number():
    media = ["m=audio 4002 RTP/AVP 111 97 8 96", "a=rtpmap:111 opus/48000/2"]
    media += ["a=rtpmap:97 telephone-event/48000", "a=rtpmap:96 telephone-event/8000"]
    offer = description(4000, "0", profile="RTP/SAVP", more=[*media, "m=video 4004 RTP/AVP 99"])
    negotiation = sdp.Negotiation("fd00::1", 9000, 9001, sdp.Rule())
    terms = negotiation.answer(offer.replace("t=0 0", "t=0 0\r\na=sendonly"))
    assert (terms.port, terms.payload_type, terms.held) == (4002, 8, True)
    assert [line for line in negotiation.description.split("\r\n") if line[:1] in ("c", "m")] == [
        "c=IN IP6 fd00::1",
        "m=audio 0 RTP/SAVP 0",
        "m=audio 9000 RTP/AVP 8 96",
        "m=video 0 RTP/AVP 99",
    ]
