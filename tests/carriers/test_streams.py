"""Which streams are admitted, and what comes of bad ones."""

import asyncio
import json
from contextlib import AsyncExitStack, suppress
from xml.etree.ElementTree import fromstring

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.carrier_stand_in import Telnyx, Twilio
from offhook_server.calls.media.inbound import Inbound
from offhook_server.carriers import messages, streams
from offhook_server.store.access.carrier_calls import call_key
from tests.support.carrier_line import DIALECTS, calling, carrier_line
from tests.support.virtual_loop import until

WORDS = st.sampled_from([
    "start", "media", "mark", "dtmf", "error", "stop", "payload", "chunk", "track", "name", "digit",
    "code", "token", "caller", "callSid", "encoding", "PCMU", "audio/x-mulaw", "mediaFormat",
    "media_format", "customParameters", "1", "AAAA",
])  # fmt: skip
JSON = st.recursive(
    st.none() | st.integers() | st.floats() | st.text(max_size=4) | WORDS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(WORDS, inner, max_size=4),
    max_leaves=8,
)
EVENTS = st.builds(lambda name, body: {"event": name, name: body, "payload": body}, WORDS, JSON)


@settings(max_examples=100)
@given(st.text() | (EVENTS | JSON).map(json.dumps), st.sampled_from(DIALECTS))
def test_any_message_is_read_or_refused(text, dialect):
    with suppress(messages.StreamError):
        assert isinstance(messages.parse(text, dialect), messages.Message | None)


async def offered(phone):
    answer = fromstring((await phone.post()).content)
    return {each.get("name"): each.get("value") for each in answer.iter("Parameter")}


async def is_admitted(phone, parameters):
    async with phone.open_socket() as socket:
        await socket.send(json.dumps(phone.start_message(parameters)))
        async for _ in socket:
            await socket.send(json.dumps(phone.event("stop", {})))
            await socket.wait_closed()
            return True
    return False


async def test_a_token_admits_its_own_call_once_on_any_server(carrier, caplog):
    async with carrier_line() as first, carrier_line(beside=first) as second:
        phone, other = carrier([first.url] + 9 * [second.url]), carrier([first.url])
        parameters = await offered(phone)
        await offered(other)
        assert not await is_admitted(other, parameters)
        assert not await is_admitted(phone, parameters | {"token": "guess"})
        assert not await is_admitted(phone, parameters | {"caller": "+15555550000"})
        assert not await is_admitted(phone, {})
        assert await is_admitted(phone, parameters)
        assert not await is_admitted(phone, parameters)
        # Nor does a recorded request get another.
        assert (await phone.post()).status_code == 409
        assert (first.endings, second.endings) == ([], ["hangup"])
    assert "refused a stream: its token is wrong" in caplog.text
    assert parameters["token"] not in caplog.text


def test_a_token_is_short_lived_and_nothing_is_kept_long(store, later):
    calls, key = store.carrier_calls, call_key("twilio", "CA1")
    token = calls.offer(key, "flights", "+16175550100")
    later(seconds=61)
    assert not calls.redeem([key], token, "+16175550100")
    token = calls.offer(key, "flights", None)
    assert calls.redeem([key], token, None).domain == "flights"
    assert not calls.redeem([key], token, None)
    calls.delete_expired()
    assert calls.standing(key).stage == "talking"
    later(days=3)
    calls.delete_expired()
    assert not calls.standing(key)


async def test_a_stream_that_reaches_a_full_server_goes_to_the_fallback():
    async with carrier_line() as free, carrier_line(beside=free, max_calls=0) as full:
        phone = Twilio([free.url, full.url])
        async with phone.calling():
            assert await until(lambda: phone.ending) == "fallback 503"
        # The fallback may be this server again.
        assert (await Twilio([free.url]).post(**phone.fields)).status_code == 200


async def test_silent_sockets_make_room_for_a_call_and_are_closed(monkeypatch):
    monkeypatch.setattr(streams, "MAX_UNSTARTED", 3)
    async with carrier_line() as line, AsyncExitStack() as stack:
        phone = Twilio([line.url])
        silent = [await stack.enter_async_context(phone.open_socket()) for _ in range(5)]
        assert await is_admitted(phone, await offered(phone))
        assert sum(socket.close_code is None for socket in silent) == 2
        await until(lambda: all(socket.close_code for socket in silent), streams.START_S + 1)


def audio(size):
    return json.dumps({"event": "media", "media": {"chunk": "1", "payload": "////" * (size // 3)}})


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        (["[" * 9000], "is not JSON"),
        ([b"\xff"], "must be text"),
        ([audio(30_000)], "at most 16,384"),
        ([audio(9000)] * 30, "faster than real time"),
        (['{"event": "new"}'] * 2300, "messages a second"),
    ],
    ids=["nested", "binary", "long", "fast", "many"],
)
async def test_a_bad_stream_ends_alone(sent, cause, caplog):
    async with carrier_line() as line:
        good, bad = Telnyx([line.url]), Telnyx([line.url])
        async with calling(good) as caller, calling(bad):
            for each in sent:
                await bad.socket.send(each)
            assert await until(lambda: bad.ending) == "fallback 503"
            await good.press("0")
            await caller.hear_begin()
            assert line.endings == ["error"] and cause in caplog.text


async def test_audio_that_comes_out_of_order_is_put_in_order(monkeypatch):
    lengths = []
    monkeypatch.setattr(Inbound, "audio", lambda _, samples: lengths.append(len(samples)))
    async with carrier_line() as line, Telnyx([line.url]).calling() as phone:
        for chunk in (1, 3, 2, 4):
            await phone.send("media", {"chunk": str(chunk), "payload": "////" * 400 * chunk})
        await asyncio.sleep(0.5)
    assert len(lengths) == 4 and lengths == sorted(lengths)
