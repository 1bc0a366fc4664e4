"""Encrypted audio: what is agreed, what is dropped, and that it never turns clear."""

import asyncio
import base64
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from offhook.turn import Keyed
from offhook_server.sip.media import sdes, sdp, srtp
from offhook_server.sip.settings import Encryption
from tests.support.sip_phone import (
    HOST,
    MU_LAW_SILENCE,
    Phone,
    Port,
    description,
    event,
    rtp,
)
from tests.support.tls_phone import SUITES, USUAL, crypto, session, tls_line
from tests.support.virtual_loop import until

KEY = bytes(range(30))
KEYED = crypto(1, USUAL, KEY)
TLS, CLEAR = sdp.Rule(secure=True), sdp.Rule()
TLS_ANY, CLEAR_ANY = sdp.Rule(True, Encryption.ANY), sdp.Rule(False, Encryption.ANY)


def offer(profile, *more):
    return description(4000, profile=profile, more=more)


def answered(text, rule):
    negotiation = sdp.Negotiation(HOST, 9000, 9001, rule)
    return negotiation.answer(text), negotiation.description


def pressed(line):
    return "".join(given.keys for given in line.given(Keyed))


async def works(line, phone):
    """Both ways: a key is heard, and so is the reply to it."""
    before = pressed(line)
    await phone.press("9")
    await phone.hear_out()
    return pressed(line) == before + "9"


@pytest.mark.parametrize(
    ("rule", "profile", "more", "encrypted"),
    [
        (TLS, "RTP/SAVP", [KEYED], True),
        (TLS, "RTP/SAVPF", [KEYED], True),
        (TLS, "RTP/AVP", [KEYED], True),
        (TLS, "RTP/SAVP", [KEYED.replace("inline", "INLINE") + "|2^31 WSH=128 -X=1"], True),
        (CLEAR, "RTP/AVP", [KEYED], False),
        (CLEAR, "RTP/AVPF", ["a=rtcp-fb:* trr-int 1000"], False),
        (TLS_ANY, "RTP/AVP", [], False),
        (CLEAR_ANY, "RTP/SAVP", [KEYED], True),
    ],
)
def test_an_offer_is_answered_in_its_own_profile(rule, profile, more, encrypted):
    terms, answer = answered(offer(profile, *more), rule)
    assert f"m=audio 9000 {profile} " in answer and "rtcp-fb" not in answer
    assert (bool(terms.keys), "a=crypto:1 " in answer) == (encrypted, encrypted)
    assert KEYED not in answer and repr(KEY) not in repr(terms)


@pytest.mark.parametrize(
    ("rule", "profile", "more", "cause"),
    [
        (CLEAR, "RTP/SAVP", [KEYED], "keys came in the clear"),
        (TLS, "RTP/AVP", [], "must encrypt its audio"),
        (TLS, "RTP/SAVP", [], "no a=crypto"),
        (TLS, "UDP/TLS/RTP/SAVPF", ["a=fingerprint:sha-256 00"], "DTLS"),
        (CLEAR, "RTP/SAVP", ["a=fingerprint:sha-256 00"], "DTLS"),
        (CLEAR, "TCP/RTP/AVP", [], "profile"),
        (TLS, "RTP/AVP", [KEYED + " UNENCRYPTED_SRTP"], "no usable"),
        (TLS, "RTP/SAVP", [KEYED + " UNAUTHENTICATED_SRTP"], "no usable"),
        (TLS, "RTP/SAVP", [KEYED + " KDR=10"], "no usable"),
        (TLS, "RTP/SAVP", [KEYED[:-4]], "no usable"),
        (TLS, "RTP/SAVP", [crypto(1, "F8_128_HMAC_SHA1_80", KEY)], "no usable"),
    ],
)
def test_a_refusal_gives_its_true_cause(rule, profile, more, cause):
    with pytest.raises(sdp.UnacceptableError, match=cause):
        sdp.check(offer(profile, *more), rule)


def test_the_first_usable_key_of_an_encrypted_stream_is_chosen_before_a_clear_stream():
    keys = [crypto(1, "F8_128_HMAC_SHA1_80", KEY), crypto(7, USUAL, KEY), crypto(8, USUAL, KEY)]
    terms, answer = answered(offer("RTP/AVP", "m=audio 4002 RTP/SAVP 0", *keys), TLS_ANY)
    assert terms.port == 4002 and re.findall(r"a=crypto:(\d+)", answer) == ["7"]


@settings(max_examples=200)
@given(st.integers(0, len(KEYED)), st.integers(0, 9), st.text("09^|:;= -é²A/\0", max_size=5))
def test_a_mangled_key_is_refused_or_can_be_used(at, cut, put):
    with suppress(sdp.UnacceptableError):
        terms, _ = answered(offer("RTP/AVP", KEYED[:at] + put + KEYED[at + cut :]), TLS)
        protection = srtp.Srtp()
        protection.use(terms.keys, 0)
        assert MU_LAW_SILENCE not in protection.seal(rtp(MU_LAW_SILENCE, 1, 0))


def receiving(key=KEY, suite=USUAL, identifier_bytes=0, protection=None):
    protection = protection or srtp.Srtp()
    protection.use(sdes.Keys(sdes.Key.new(suite), sdes.Key(suite, key, identifier_bytes)), 0)
    return protection


@settings(max_examples=200)
@given(st.integers(0, 181), st.integers(1, 255), st.integers(0, 2000), st.booleans())
def test_a_changed_packet_is_dropped_and_the_true_one_is_taken_once(at, flip, length, resized):
    plain, protection = rtp(MU_LAW_SILENCE, 1, 0), receiving()
    true = session(USUAL, KEY).protect(plain)
    changed = true[:at] + bytes([true[at] ^ flip]) + true[at + 1 :]
    changed = changed.ljust(length)[:length] if resized else changed
    assert [protection.open(data, 0) for data in (changed, true, true)] == [None, plain, None]


@pytest.mark.parametrize(("suite", "tag_bytes"), [(USUAL, 10), ("AEAD_AES_128_GCM", 0)])
def test_packets_may_name_their_key(suite, tag_bytes):
    key, plain = KEY[: SUITES[suite][1]], rtp(MU_LAW_SILENCE, 1, 0)
    terms, _ = answered(offer("RTP/SAVP", crypto(1, suite, key, "|2^31|1:4")), TLS)
    sealed = session(suite, key).protect(plain)
    end, protection = len(sealed) - tag_bytes, srtp.Srtp()
    protection.use(terms.keys, 0)
    assert protection.open(sealed[:end] + b"\0\0\0\1" + sealed[end:], 0) == plain


@pytest.mark.parametrize("counter_kept", [True, False])
def test_a_new_key_works_after_the_sequence_number_has_wrapped(counter_kept):
    new_key, protection = KEY[::-1], receiving()
    old, new = session(USUAL, KEY), session(USUAL, new_key)
    for index in range(0, 150_001, 30_000):
        assert protection.open(old.protect(rtp(b"x", index, 0)), 0)
        if counter_kept:
            new.protect(rtp(b"x", index, 0))
    receiving(new_key, protection=protection)
    sealed = new.protect(rtp(b"y", 150_001, 0))
    assert [protection.open(sealed, 0) for _ in range(2)] == [rtp(b"y", 150_001, 0), None]


def test_a_former_key_lasts_a_moment_and_its_return_lets_no_replay_in():
    protection, old = receiving(), session(USUAL, KEY)
    first, second, third = (old.protect(rtp(b"x", n, 0)) for n in (1, 2, 3))
    assert protection.open(first, 0)
    receiving(KEY[::-1], protection=protection)
    assert protection.open(second, 0) and not protection.open(third, srtp.OVERLAP_S)
    receiving(protection=protection)
    assert not protection.open(first, 9) and protection.open(third, 9)


def test_a_caller_cannot_have_endless_sources():
    protection, sender = receiving(), session(USUAL, KEY)
    opened = [protection.open(sender.protect(rtp(b"x", 1, 0, ssrc=n)), 0) for n in range(100)]
    assert sum(map(bool, opened)) == srtp.MAX_SOURCES


@pytest.mark.parametrize("suite", SUITES)
async def test_each_suite_carries_a_call(authority, pair, suite, caplog):
    async with tls_line(authority, pair) as line:
        phone = await line.dial()
        phone.rekey(suite)
        await phone.invite()
        assert await works(line, phone) and not phone.unopened
    assert base64.b64encode(phone.key).decode() not in caplog.text


async def test_a_call_is_held_and_resumed_with_the_same_keys_and_then_new_ones(authority, pair):
    async with tls_line(authority, pair) as line:
        phone = await line.dial()
        first = await phone.invite()
        assert "a=recvonly" in (await phone.invite(offer=phone.describe("a=sendonly"))).body
        again = await phone.invite()
        assert re.findall("a=crypto.*", again.body) == re.findall("a=crypto.*", first.body)
        assert await works(line, phone) and not phone.unopened
        phone.rekey()
        assert re.findall("a=crypto.*", first.body)[0] not in (await phone.invite()).body
        assert await works(line, phone)


async def test_forged_replayed_and_clear_packets_are_not_heard_and_move_nothing(authority, pair):
    async with tls_line(authority, pair) as line:
        phone, other = await line.dial(), line.keep(Port(bytes))
        await phone.invite()
        other.send(session(USUAL, KEY).protect(rtp(MU_LAW_SILENCE, 1, 0)), phone.rtp_port)
        await phone.hear_out()
        recorded = phone.key_packets("9")
        await phone.stream(recorded)
        await phone.hear_out()
        clear = [Phone.packet(phone, event("1", 640, True), 96, 9000) for _ in range(3)]
        for data in recorded + clear:
            other.send(data, phone.rtp_port)
        await phone.stream(recorded + clear)
        await asyncio.sleep(3)
        assert pressed(line) == "9" and not other.got
        # A true packet from there is a NAT's new mapping.
        other.send(phone.packet(MU_LAW_SILENCE), phone.rtp_port)
        await until(lambda: other.got)


@pytest.mark.parametrize("encryption", ["matched", "any"])
@pytest.mark.parametrize("method", ["INVITE", "UPDATE"])
async def test_an_offer_of_clear_audio_is_refused_and_the_call_goes_on(
    authority, pair, encryption, method
):
    async with tls_line(authority, pair, encryption) as line:
        phone = await line.dial()
        await phone.invite(offer=phone.describe(profile="RTP/AVP"))
        refusal = await phone.ask(method, body=description(phone.media.port))
        assert refusal.kind == 488 and "must stay so" in refusal["Warning"]
        assert await works(line, phone) and not phone.unopened


async def test_a_late_offer_has_a_key_for_each_suite_and_the_next_keeps_the_chosen(authority, pair):
    async with tls_line(authority, pair) as line:
        phone = await line.dial()
        phone.rekey("AEAD_AES_128_GCM", tag=3)
        first = await phone.invite(offer="", answer=phone.offer)
        assert " RTP/SAVP " in first.body and len(set(re.findall("inline:.*", first.body))) == 4
        phone.rekey("AEAD_AES_128_GCM", tag=3)
        second = await phone.invite(offer="", answer=phone.offer)
        assert re.findall("a=crypto.*", second.body) == re.findall("a=crypto:3.*", first.body)
        assert await works(line, phone) and not phone.unopened


@pytest.mark.parametrize("more", [[], [crypto(2, USUAL, KEY)], [crypto(9, USUAL, KEY)]])
async def test_a_late_offer_whose_answer_has_no_fitting_key_gets_no_audio(authority, pair, more):
    async with tls_line(authority, pair) as line:
        phone = await line.dial()
        await phone.invite(offer="", answer=description(phone.media.port, more=more))
        phone.reply(await phone.expect("BYE"))
        assert line.endings == ["not_encrypted"] and not phone.media.got


@pytest.mark.parametrize("asked_by", ["late offer", "refresh"])
async def test_a_clear_answer_within_a_call_ends_it(authority, pair, asked_by):
    async with tls_line(authority, pair, "any") as line:
        phone = await line.dial()
        clear = description(phone.media.port)
        await phone.invite({"Session-Expires": "90"}, phone.describe("a=sendonly"))
        if asked_by == "refresh":
            for _ in range(2):
                phone.reply(await phone.expect("OPTIONS"))
            phone.reply(await phone.expect("INVITE"), body=clear)
        else:
            await phone.invite(offer="", answer=clear)
        assert await line.ending() == "not_encrypted" and not phone.media.got


async def test_clear_calls_can_be_refused_altogether(authority, pair):
    async with tls_line(authority, pair, "required") as line:
        refusal = await line.phone().invite(offer="")
        assert refusal.kind == 403 and "over TLS" in refusal["Warning"]
        assert (await (await line.dial()).invite()).kind == 200
