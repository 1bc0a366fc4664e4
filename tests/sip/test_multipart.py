"""Bodies in which the session description is one part of several."""

import base64
from contextlib import suppress

import pytest
from hypothesis import given, settings

from offhook_server.sip import bodies, wire
from tests.sip.test_bad_input import spliced, splices
from tests.support.sip_line import sip_line
from tests.support.sip_phone import Sip, description

SDP = b"Content-Type: application/sdp\r\n\r\n" + description(4000).encode()
# Not UTF-8, with line breaks and a false boundary.
ISUP_BYTES = b"\x01\x00\x49\xff\xc3\r\n\r\n--x\r\x85\n\x00\xe2"
LOCATION = b"Content-Type: application/pidf+xml\r\nContent-ID: <a@b>\r\n\r\n<presence/>"


def isup(handling):
    head = f"content-type: application/ISUP;version=ansi\r\nContent-Disposition: signal; {handling}"
    return head.encode() + b"\r\n\r\n" + ISUP_BYTES


def multipart(*parts, kind="mixed", boundary="b 1", more=""):
    mark = f"--{boundary}".encode()
    head = f'Content-Type: multipart/{kind}; boundary="{boundary}"\r\n{more}\r\n'.encode()
    return head + b"".join(mark + b"\r\n" + part + b"\r\n" for part in parts) + mark + b"--\r\n"


def carrying(request, entity):
    head, _, body = entity.partition(b"\r\n\r\n")
    start = request.removesuffix(b"Content-Length: 0\r\n\r\n")
    return start + head + b"\r\nContent-Length: %d\r\n\r\n" % len(body) + body


def invite_with(entity):
    start = b"INVITE sip:a@b SIP/2.0\r\nv: SIP/2.0/UDP a\r\nf: <sip:a@a>\r\nt: <sip:b@b>\r\n"
    return wire.parse(carrying(start + b"i: c\r\nCSeq: 1 INVITE\r\n", entity))


def read(entity):
    return bodies.with_sdp_alone(invite_with(entity)).body


OPTIONAL = "Content-Disposition: render;handling=optional\r\n"
OTHER = b"Content-Type: application/sdp\r\n%s\r\n" + description(5000).encode()


@pytest.mark.parametrize(
    "entity",
    [
        multipart(isup("handling=optional"), SDP),
        multipart(SDP, LOCATION, kind="related"),
        multipart(LOCATION, multipart(isup("x=y"), SDP, boundary="inner")),
        multipart(SDP, multipart(isup("handling=required"), boundary="inner", more=OPTIONAL)),
        multipart(OTHER % b"", SDP, isup("handling=required"), kind="alternative"),
        multipart(OTHER % b"Content-Disposition: early-session\r\n", SDP),
        multipart(
            b"Content-Type: Application/SDP\r\nContent-Transfer-Encoding: base64\r\n\r\n"
            + base64.encodebytes(description(4000).encode())
        ),
        multipart(LOCATION, SDP).removesuffix(b"--b 1--\r\n"),
    ],
    ids=["isup", "location", "nested", "optional", "alternative", "early", "base64", "unclosed"],
)
def test_the_description_is_found(entity):
    assert read(entity).strip() == description(4000).strip()


@pytest.mark.parametrize(
    ("entity", "error", "told"),
    [
        (multipart(SDP, isup('Handling="Required"')), bodies.UnsupportedError, "application/isup"),
        (
            multipart(SDP, multipart(isup("handling=required"), boundary="inner")),
            bodies.UnsupportedError,
            "application/isup",
        ),
        (multipart(LOCATION, kind="alternative"), bodies.UnsupportedError, "alternatives"),
        (b"Content-Encoding: gzip\r\n" + SDP, bodies.UnsupportedError, "gzip"),
        (b"Content-Type: multipart/mixed\r\n\r\n" + SDP, wire.MalformedError, "boundary"),
        (multipart(*[b""] * 1500), wire.MalformedError, "16 parts"),
        (b"Content-Type:message/a\r\n\r\n" * 600, wire.MalformedError, "16 parts"),
    ],
    ids=["required", "nested", "alternative", "gzip", "boundary", "wide", "deep"],
)
def test_what_cannot_be_honoured_is_refused_by_name(entity, error, told):
    with pytest.raises(error, match=told):
        read(entity)


@settings(max_examples=300)
@given(splices)
def test_a_mangled_body_is_refused_or_yields_a_stretch_of_itself(edits):
    entity = multipart(LOCATION, multipart(isup("handling=optional"), SDP, boundary="inner"))
    entity = spliced(entity, edits)
    with suppress(wire.MalformedError, bodies.UnsupportedError):
        assert read(entity) in invite_with(entity).body


async def test_a_call_takes_offers_and_answers_in_parts():
    async with sip_line() as line:
        phone = line.phone()
        own = b"Content-Type: application/sdp\r\n\r\n" + phone.offer.encode()

        async def invite(*parts):
            phone.transmit(data := carrying(phone.write("INVITE"), multipart(*parts)))
            return await phone.final(Sip(data))

        phone.acknowledge(refusal := await invite(own, isup("handling=required")))
        assert (refusal.kind, refusal["Accept"]) == (415, bodies.ACCEPT[1])
        phone.acknowledge(answer := await invite(own, isup("handling=optional")))
        assert (answer.kind, answer["Content-Type"]) == (200, "application/sdp")
        await phone.hear_out()

        offer = await invite(LOCATION)
        assert "G722" in offer.body
        phone.transmit(carrying(phone.write("ACK", like=offer), multipart(LOCATION, own)))
        await phone.press("9")
        await phone.hear_out()
        assert not line.endings
