"""Setting a call up, refusing it and ending it."""

import asyncio
import re
import socket
from itertools import pairwise

import pytest

from offhook_server.sip.settings import Account, Server
from tests.support.sip_line import is_free, sip_line
from tests.support.sip_phone import HOST, Port, Sip, description
from tests.support.virtual_loop import until


def gaps_s(messages):
    return [round(later.at_s - earlier.at_s, 1) for earlier, later in pairwise(messages)]


async def test_a_call_is_greeted_and_its_bye_frees_the_port():
    async with sip_line() as line:
        phone = await line.call(number="+1-617-555-0100")
        assert line.switchboard.origins[0].caller == "+16175550100"
        assert not is_free(phone.rtp_port)
        assert (await phone.ask("BYE")).kind == 200
        assert await line.ending() == "hangup"
        assert is_free(phone.rtp_port)
        assert (await phone.ask("BYE")).kind == 481
    assert not phone.received("BYE")


async def test_a_late_offer_is_answered_in_the_ack():
    async with sip_line() as line:
        phone = line.phone()
        ok = await phone.invite(offer="", answer=description(phone.media.port, "8"))
        assert "RTP/AVP 9 0 8 101\r\n" in ok.body
        await until(lambda: phone.media.got)
        assert phone.media.got[0].payload_type == 8


@pytest.mark.parametrize("answer", ["", description(4000, "18")])
async def test_a_late_offer_without_a_usable_answer_is_hung_up_on(answer):
    async with sip_line() as line:
        phone = line.phone()
        await phone.invite(offer="", answer=answer)
        await phone.expect("BYE")
        assert line.endings == ["no_codec"]


async def test_a_repeated_invite_is_one_call_and_a_forked_one_is_refused():
    async with sip_line() as line:
        phone = line.phone()
        invite = phone.send("INVITE", body=phone.offer)
        phone.transmit(invite.data)
        ok = await phone.final(invite)
        phone.transmit(invite.data)
        assert (await phone.final(invite)).data == ok.data
        phone.transmit(invite.data.replace(b"z9hG4bK", b"z9hG4bKother"))
        await phone.expect(482)
        assert len(line.switchboard.origins) == 1


async def test_without_an_ack_the_200_is_repeated_no_audio_is_sent_and_the_call_ends():
    async with sip_line() as line:
        phone = line.phone()
        ok = await phone.ask("INVITE", body=phone.offer)
        phone.send("ACK", {"To": f"<{phone.uri}>;tag=guessed"}, like=ok)
        await phone.expect("BYE", 40)
        assert gaps_s(phone.received(200)) == [0.5, 1, 2, 4, 4, 4, 4, 4, 4, 4]
        assert (line.endings, phone.media.got) == (["vanished"], [])


async def test_a_refusal_is_repeated_until_its_ack():
    async with sip_line() as line:
        phone = line.phone("nowhere")
        refusal = await phone.ask("INVITE", body=phone.offer)
        await asyncio.sleep(2)
        phone.acknowledge(refusal)
        await asyncio.sleep(40)
        assert gaps_s(phone.received(404)) == [0.5, 1]


async def test_a_repeated_bye_gets_the_same_answer_and_ours_is_repeated():
    async with sip_line() as line:
        leaving, staying = await line.call(), await line.call()
        bye = leaving.send("BYE")
        await line.ending()
        leaving.transmit(bye.data)
        assert [(await leaving.final(bye)).kind for _ in range(2)] == [200, 200]

        await line.switchboard.stop()
        await until(lambda: len(staying.received("BYE")) == 4)
        staying.reply(staying.received("BYE")[0])
        await asyncio.sleep(40)
        assert gaps_s(staying.received("BYE")) == [0.5, 1, 2]


async def test_cancel_ends_a_call_that_is_not_answered_yet():
    async with sip_line() as line:
        phone = line.phone()
        invite = phone.send("INVITE", body=phone.offer)
        cancel = phone.send("CANCEL", like=invite)
        assert (await phone.final(cancel)).kind == 200
        assert (await phone.final(invite)).kind == 487
        assert await line.ending() == "cancelled"
        assert [ok["CSeq"] for ok in phone.received(200)] == ["1 CANCEL"]
        assert (await phone.ask("CANCEL")).kind == 481


async def test_a_cancel_that_crosses_the_200_changes_nothing():
    async with sip_line() as line:
        phone = line.phone()
        ok = await phone.final(invite := phone.send("INVITE", body=phone.offer))
        assert (await phone.final(phone.send("CANCEL", like=invite))).kind == 200
        phone.acknowledge(ok)
        await phone.hear_out()
        assert not phone.received(487)


@pytest.mark.parametrize(
    ("headers", "offer", "status", "told"),
    [
        ({}, description(4000, "18 96"), 488, "no common codec"),
        ({}, description(4000, profile="RTP/SAVP"), 488, "encryption"),
        ({}, description(0), 488, "no audio"),
        ({}, "v=x", 488, "unreadable"),
        ({"Content-Type": "text/plain"}, "hello", 415, "Accept: application/sdp"),
        ({"Require": "100rel"}, "", 420, "Unsupported: 100rel"),
        ({"Supported": "timer", "Session-Expires": "30"}, "", 422, "Min-SE: 90"),
    ],
)
async def test_a_refusal_says_why(headers, offer, status, told):
    async with sip_line() as line:
        refusal = await line.phone().invite(headers, offer)
        assert refusal.kind == status
        assert told in repr(refusal)
        assert not line.switchboard.origins


async def test_a_full_server_says_503_until_a_call_ends():
    async with sip_line(max_calls=1) as line:
        phones = [line.phone(), line.phone()]
        answers = await asyncio.gather(*(phone.invite() for phone in phones))
        assert [answer.kind for answer in answers] == [200, 503]
        assert (await phones[1].invite()).kind == (await phones[1].ask("OPTIONS")).kind == 503
        await phones[0].ask("BYE")
        await line.ending()
        assert (await phones[1].ask("OPTIONS")).kind == (await phones[1].invite()).kind == 200


async def test_calls_keep_to_the_port_range_and_name_the_advertised_address():
    with socket.socket(type=socket.SOCK_DGRAM) as taken:
        first = next(n for n in range(21_000, 22_000, 4) if is_free(n) and is_free(n + 2))
        taken.bind((HOST, first))
        async with sip_line(rtp_ports=range(first, first + 4), advertised_host="192.0.2.1") as line:
            ok = await line.phone().invite()
            assert f"c=IN IP4 192.0.2.1\r\nt=0 0\r\nm=audio {first + 2} " in ok.body
            assert ok["Contact"] == f"<sip:offhook@192.0.2.1:{line.port}>"
            refusal = await line.phone().invite()
            assert refusal.kind == 503
            assert "--rtp-ports" in refusal["Warning"]


@pytest.mark.parametrize(
    ("dialled", "to", "domain"),
    [
        ("Flights", "", "flights"),
        ("200", "", "cafe"),
        ("%2B1-617-555-0100;npdi", "", "cafe"),
        ("trunk", "16175550100", "cafe"),
        ("trunk", "999", None),
        ("999", "200", None),
    ],
)
async def test_numbers_reach_their_domains(dialled, to, domain):
    settings = {"numbers": {"200": "cafe", "+16175550100": "cafe"}, "domains": ("flights", "cafe")}
    registrar = Port(Sip)
    async with sip_line(account=Account("trunk", Server(HOST, registrar.port)), **settings) as line:
        line.keep(registrar)
        answer = await line.phone(dialled).invite({"To": f"<sip:{to or dialled}@{HOST}>"})
        assert answer.kind == (200 if domain else 404)
        assert [origin.domain for origin in line.switchboard.origins] == [domain] * bool(domain)


async def test_a_softphone_can_register_and_other_methods_are_declined():
    async with sip_line() as line:
        phone = line.phone()
        bound = await phone.ask("REGISTER", {"Expires": "7200"})
        assert bound["Contact"] == f"{phone.headers['Contact']};expires=3600"
        unbound = await phone.ask("REGISTER", {"Contact": "*", "Expires": "0"})
        assert (unbound.kind, unbound["Contact"]) == (200, None)
        declined = await phone.ask("SUBSCRIBE")
        assert declined.kind == 405
        assert "INVITE" in declined["Allow"]


async def test_without_rport_the_answer_goes_to_the_port_in_via():
    async with sip_line() as line:
        other = line.keep(Port(Sip))
        line.phone().send("OPTIONS", {"Via": f"SIP/2.0/UDP phone.invalid:{other.port};branch=z9"})
        (ok,) = await until(lambda: other.got)
        assert ok["Via"].endswith(f";branch=z9;received={HOST}")


@pytest.mark.parametrize("loose", [True, False])
async def test_a_recorded_route_is_echoed_and_followed(loose):
    routes = [f"<sip:{HOST}{';lr' * loose}>", "<sip:far.invalid;lr>"]
    async with sip_line() as line:
        phone = await line.call({"Record-Route": ", ".join(routes)})
        assert phone.received(200)[0].all("Record-Route") == routes
        await line.switchboard.stop()
        bye, contact = await phone.expect("BYE"), phone.headers["Contact"]
        assert bye.all("Route") == (routes if loose else [routes[1], contact])
        assert bye.first_line.split()[1] == (contact if loose else routes[0]).strip("<>")


async def test_a_proxy_that_records_no_route_is_passed_by():
    async with sip_line() as line:
        proxy, caller = line.phone(), line.keep(Port(Sip))
        vias = f"SIP/2.0/UDP {HOST};branch=z1;rport, SIP/2.0/UDP {HOST}:{caller.port};branch=z2"
        await proxy.invite({"Via": vias, "Contact": f"<sip:{HOST}:{caller.port}>"})
        await line.switchboard.stop()
        assert (await until(lambda: caller.got))[0].kind == "BYE"


async def read_message(reader):
    head = await reader.readuntil(b"\r\n\r\n")
    return Sip(head + await reader.readexactly(int(re.search(rb"Length: (\d+)", head)[1])))


async def test_tcp_takes_messages_in_any_pieces_and_calls_back_if_the_connection_is_lost():
    returned = asyncio.Queue()
    listener = await asyncio.start_server(lambda *streams: returned.put_nowait(streams), HOST, 0)
    via = f"SIP/2.0/TCP {HOST}:{listener.sockets[0].getsockname()[1]};branch=z9;rport"
    async with listener, sip_line() as line, asyncio.timeout(30):
        phone = line.phone()
        reader, writer = await asyncio.open_connection(HOST, line.port)
        writer.write(b"\r\n\r\n")
        assert await reader.readexactly(2) == b"\r\n"
        both = phone.write("OPTIONS", {"Via": via}) + phone.write(
            "INVITE", {"Via": via}, phone.offer
        )
        for start in range(0, len(both), 97):
            writer.write(both[start : start + 97])
            await asyncio.sleep(0.01)
        answers = [await read_message(reader) for _ in range(3)]
        assert [answer.kind for answer in answers] == [200, 100, 200]
        assert answers[2]["Contact"].endswith(";transport=tcp>")
        writer.write(phone.write("ACK", like=answers[2]))
        writer.close()
        await phone.hear_out()

        await line.switchboard.stop()
        reader, writer = await returned.get()
        assert (await read_message(reader)).kind == "BYE"
        writer.close()
