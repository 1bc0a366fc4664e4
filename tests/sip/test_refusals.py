"""Each refusal's cause is in the log, and in its Warning header."""

import pytest

from tests.support.sip_line import sip_line
from tests.support.sip_phone import description


def assert_told(response, status, cause, caplog):
    assert response.kind == status
    assert cause in response["Warning"]
    (line,) = [message for message in caplog.messages if f" got {status}: " in message]
    assert cause in line
    assert line.startswith(f"SIP {response['CSeq'].split()[1]} from 127.0.0.1 to ")


@pytest.mark.parametrize(
    ("method", "headers", "body", "status", "cause"),
    [
        ("INVITE", {"Content-Type": "multipart/mixed"}, "x", 400, "boundary"),
        ("MESSAGE", {}, "", 405, "method"),
        ("INVITE", {"Content-Type": "text/plain"}, "hello", 415, "text/plain"),
        ("INVITE", {"Require": "timer, 100rel"}, "", 420, "supported: 100rel"),
        ("INVITE", {"Require": 'a"\x1b[2J' + "b" * 900}, "", 420, "a??[2Jbbb"),
        ("INVITE", {"Supported": "timer", "Session-Expires": "30"}, "", 422, "under 90 s"),
        ("BYE", {}, "", 481, "names none"),
        ("BYE", {"To": "<sip:a@b>;tag=1"}, "", 481, "no such call"),
        ("CANCEL", {}, "", 481, "to cancel"),
        ("INVITE", {}, description(4000, "18"), 488, "codec"),
    ],
    ids=lambda value: str(value)[:12],
)
async def test_outside_a_call(method, headers, body, status, cause, caplog):
    async with sip_line() as line:
        assert_told(await line.phone().ask(method, headers, body), status, cause, caplog)
    assert max(map(len, caplog.messages)) < 300


async def test_within_a_call_and_one_refusal_hides_no_other(caplog):
    async with sip_line(max_calls=1) as line:
        phone = await line.call()
        info = await phone.ask("INFO", {"Content-Type": "application/isup"}, "1")
        assert_told(info, 415, "application/isup", caplog)
        assert_told(await phone.ask("NOTIFY", {"Event": "refer"}), 481, "no transfer", caplog)
        assert_told(await line.phone().ask("OPTIONS"), 503, "full", caplog)
        assert (await line.phone().invite()).kind == 503
        assert caplog.text.count("got 503") == 2
        await phone.ask("INVITE")
        assert_told(await phone.ask("UPDATE", body=phone.offer), 491, "offer of ours", caplog)
        phone.cseq = 0
        assert_told(await phone.ask("OPTIONS"), 500, "out of order", caplog)


async def test_a_message_that_cannot_be_answered_is_logged_and_a_keep_alive_is_not(caplog):
    async with sip_line() as line:
        phone = line.phone()
        phone.transmit(b"\r\n\r\n")
        phone.send("INVITE", {"Call-ID": None})
        await phone.ask("OPTIONS")
    assert caplog.messages == [
        "a SIP message from 127.0.0.1 was dropped: a mandatory header is missing"
    ]


async def test_a_trunk_that_is_asked_for_the_password(caplog):
    async with sip_line(password="secret") as line:
        assert_told(await line.phone().invite(), 401, "not an allowed one", caplog)


async def test_a_call_that_ends_for_its_answer(caplog):
    async with sip_line() as line:
        await line.phone().invite(offer="", answer=description(4000, "18"))
        assert await line.ending() == "no_codec"
    assert "no common codec" in caplog.text
