"""Handing a caller over by REFER, and taking them back."""

import asyncio

import pytest

from offhook.turn import TransferFailed
from tests.support.sip_line import sip_line
from tests.support.sip_phone import HOST, now
from tests.support.virtual_loop import until

DESK = "sip:desk@pbx.invalid"


async def referred(line):
    phone = await line.call(number="6175550100")
    await phone.press("0")
    return phone, await phone.expect("REFER")


async def report(phone, status, state="active", event="refer"):
    headers = {"Event": event, "Subscription-State": state, "Content-Type": "message/sipfrag"}
    assert (await phone.ask("NOTIFY", headers, f"SIP/2.0 {status} X\r\n")).kind == 200


async def taken_back(line, phone, within_s):
    await until(lambda: line.given(TransferFailed), within_s)
    await phone.hear_out()
    assert "six one seven" in " ".join(part.spoken for part in line.reply.parts).replace(",", "")
    assert not line.endings


@pytest.mark.parametrize(
    ("operator", "uri"),
    [
        (DESK, DESK),
        ("tel:+16175550199", "tel:+16175550199"),
        ("desk@pbx.invalid", DESK),
        ("+1 617 555-0199", f"sip:+16175550199@{HOST}:PORT"),
        ("sip:a>\r\nX: y", "sip:a%3E%0D%0AX:%20y"),
    ],
)
async def test_a_transfer_that_is_taken_ends_the_call(operator, uri):
    async with sip_line(operator) as line:
        phone, refer = await referred(line)
        assert refer["Refer-To"] == f"<{uri.replace('PORT', str(phone.sip.port))}>"
        phone.reply(refer, 202)
        await report(phone, 180)
        await report(phone, 200, "terminated")
        await phone.expect("BYE")
        assert line.endings == ["transferred"]
        assert [row["caller"] for row in line.records.hand_overs()] == ["6175550100"]


async def test_a_pbx_may_hang_up_in_place_of_a_last_report():
    async with sip_line(DESK) as line:
        phone, refer = await referred(line)
        phone.reply(refer, 202)
        await report(phone, 100)
        await phone.ask("BYE")
        assert await line.ending() == "transferred"


async def test_a_refused_transfer_leads_to_a_call_back_at_the_callers_number():
    async with sip_line(DESK) as line:
        phone, refer = await referred(line)
        phone.reply(refer, 603)
        await taken_back(line, phone, 1)
        await phone.press("1")
        bye = await phone.expect("BYE")
        assert [row["slots"] for row in line.records.results()] == [{"phone": "6175550100"}]
        assert max(packet.at_s for packet in phone.media.got if packet.loud) < bye.at_s - 0.2


async def test_a_busy_operator_is_reported_even_ahead_of_the_202():
    async with sip_line(DESK) as line:
        phone, refer = await referred(line)
        await report(phone, 486, "terminated")
        phone.reply(refer, 202)
        await taken_back(line, phone, 1)


async def test_a_transfer_that_is_never_reported_on_is_taken_back():
    async with sip_line(DESK) as line:
        phone, refer = await referred(line)
        phone.reply(refer, 202)
        await taken_back(line, phone, 11)


async def test_an_operator_may_ring_for_a_while_and_answer_late():
    async with sip_line(DESK) as line:
        phone, refer = await referred(line)
        phone.reply(refer, 202)
        await report(phone, 180)
        began_s = now()
        while now() < began_s + 35:
            phone.reply(await phone.expect("OPTIONS"))
            await asyncio.sleep(8)
        await taken_back(line, phone, 10)
        assert line.turns[-1][0] > began_s + 39
        await report(phone, 200, "terminated")
        assert await line.ending() == "transferred"


NUMBER = "+16175550199"


def asterisk(uri):
    """The answer to the REFER, and the last report. It reads only the user of a sip: address."""
    return (202, 200) if uri.startswith(f"<sip:{NUMBER}@") else (400, None)


def twilio(uri):
    return (202, 200) if uri == f"<tel:{NUMBER}>" else (403, None)


def twilio_by_report(uri):
    return 202, 200 if uri == f"<tel:{NUMBER}>" else 403


async def play(trunk, phone, times):
    """The scheme of each REFER."""
    await phone.press("0")
    for _ in range(times):
        refer = await phone.expect("REFER")
        answer, last = trunk(refer["Refer-To"])
        phone.reply(refer, answer)
        if last:
            event = f"refer;id={refer['CSeq'].split()[0]}"
            await report(phone, 100, event=event)
            await report(phone, last, "terminated", event)
    await asyncio.sleep(0.1)
    return [refer["Refer-To"][1:4] for refer in phone.received("REFER")]


@pytest.mark.parametrize(
    ("operator", "trunk", "headers", "schemes"),
    [
        ("+1 617 555-0199", asterisk, {}, ["sip"]),
        ("tel:+1-617-555-0199", asterisk, {}, ["tel", "sip"]),
        (NUMBER, twilio, {"X-Twilio-CallSid": "CA1"}, ["tel"]),
        (NUMBER, twilio, {}, ["sip", "tel"]),
        (NUMBER, twilio_by_report, {}, ["sip", "tel"]),
    ],
)
async def test_a_number_is_written_as_the_trunk_wants_it(operator, trunk, headers, schemes):
    async with sip_line(operator) as line:
        assert await play(trunk, await line.call(headers), len(schemes)) == schemes
        assert await line.ending() == "transferred"


@pytest.mark.parametrize(
    ("operator", "outcome", "schemes", "told"),
    [
        (NUMBER, (202, 486), ["sip"], "sip: address failed: the last report was 486"),
        (NUMBER, (403, None), ["sip", "tel"], "tel: address failed: the REFER got 403"),
        ("300", (403, None), ["sip"], "the REFER got 403"),
    ],
)
async def test_only_a_refused_number_is_tried_again(operator, outcome, schemes, told, caplog):
    async with sip_line(operator) as line:
        phone = await line.call(number="6175550100")
        assert await play(lambda _: outcome, phone, len(schemes)) == schemes
        await taken_back(line, phone, 1)
    assert told in caplog.text
