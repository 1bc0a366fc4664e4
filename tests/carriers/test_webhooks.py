"""What a carrier's requests must prove, and what they are answered."""

import asyncio
from urllib.parse import urlencode
from xml.etree.ElementTree import fromstring

import click
import httpx
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st
from starlette.datastructures import FormData
from twilio.request_validator import RequestValidator

from benchmarks.carrier_stand_in import AUTH_TOKEN, DIALLED, SETTINGS, Telnyx, Twilio
from offhook_server.carriers import dialects, markup
from offhook_server.carriers.dialects import Posted, SignatureError
from offhook_server.carriers.parties import caller_number, ringable
from offhook_server.cli.options.carriers import carrier_options
from offhook_server.cli.options.web import web_options
from tests.support.carrier_line import DIALECTS, carrier_line
from tests.support.server import offhook_here

NAMES = st.sampled_from(["To", "ToCity", "to", "From", "CallSid"]) | st.text(max_size=4)
FIELDS = st.lists(st.tuples(NAMES, st.text(max_size=8)), max_size=6)
PORTS = st.sampled_from(["", ":443", ":8443"])
PATHS = st.sampled_from(["/carriers/twilio", "/shop/carriers/twilio", "/carriers/twilio?a=%20&b"])


def accepts(dialect, posted):
    try:
        dialect.verify(posted)
    except SignatureError:
        return False
    return True


@settings(max_examples=500)
@given(FIELDS, PORTS, PORTS, PATHS, st.sampled_from(["HMAC_SHA1", "HMAC_SHA256"]), st.data())
def test_twilios_own_validator_agrees(fields, port, signed_port, path, algorithm, data):
    fault = data.draw(st.sampled_from([None, None, None, "token", "host", "fields", "signature"]))
    signer = RequestValidator("another" if fault == "token" else AUTH_TOKEN)
    signed_url = f"https://{'other' if fault == 'host' else 'line'}.invalid{signed_port}{path}"
    signed = data.draw(FIELDS) if fault == "fields" else fields
    signature = signer.compute_signature(signed_url, FormData(signed), algorithm)
    if fault == "signature":
        signature = data.draw(st.sampled_from([signature[:-1], signature.lower(), "", "é"]))
    url, headers = f"https://line.invalid{port}{path}", {"x-twilio-signature": signature}
    if algorithm == "HMAC_SHA256":
        headers["x-twilio-webhooks-signature-settings"] = f"key=k,algorithm={algorithm}"
    ours = accepts(dialects.Twilio(AUTH_TOKEN), Posted(url, headers, urlencode(fields).encode()))
    assert ours == RequestValidator(AUTH_TOKEN).validate(
        url, FormData(fields), signature, algorithm
    )
    assert ours or fault or signed_port not in ("", port)


@given(st.text(), st.text() | st.integers().map(str), st.binary())
def test_no_stranger_passes_for_a_carrier(signature, sent, body):
    headers = dict.fromkeys(("x-twilio-signature", "telnyx-signature-ed25519"), signature)
    posted = Posted("https://line.invalid/", headers | {"telnyx-timestamp": sent}, body)
    assert not any(accepts(dialect, posted) for dialect in DIALECTS)


@given(st.text())
def test_values_stay_text(text):
    if operator := ringable(f"sip:</Sip><Hangup/>&{text}"):
        (verb,) = fromstring(markup.dial("https://line.invalid", operator, operator))
        assert [noun.text for noun in verb] == [verb.get("callerId")] == [operator]


@pytest.mark.parametrize("party", ["anonymous", "+266696687", "sip:Anonymous@x", "client:a", ""])
def test_a_withheld_number_is_no_number(party):
    assert caller_number(party) is None


async def test_a_forged_request_is_refused_with_its_cause(carrier, caplog):
    async with carrier_line() as line:
        phone = carrier([line.url])
        sign = phone.signed
        phone.signed = lambda url, fields: sign(url, fields | {"From": "+15555550000"})
        for step in ("", markup.AFTER_STREAM, markup.AFTER_DIAL):
            answer = await phone.post(f"https://line.invalid/carriers/{phone.name}{step}")
            assert answer.status_code == 403
    assert f"{phone.name}: refused a request with 403: its signature is wrong" in caplog.text


async def test_telnyxs_timestamp_must_be_recent():
    async with carrier_line() as line:
        phone = Telnyx([line.url])
        for phone.clock_error_s, status in ((-400, 403), (400, 403), (-200, 200)):
            assert (await phone.post()).status_code == status


async def test_twilio_signs_the_query_too():
    async with carrier_line() as line:
        answer = await Twilio([line.url]).post("https://line.invalid/carriers/twilio?a=b%20c")
        assert answer.status_code == 200


async def test_a_carrier_that_is_not_configured_has_no_routes():
    async with carrier_line(dialects=()) as none, carrier_line(dialects=DIALECTS[:1]) as one:
        assert (await Twilio([none.url]).post()).status_code == 404
        assert (await Telnyx([one.url]).post()).status_code == 404


@pytest.mark.parametrize("path", ["/", "/carriers/twilio/", "/carriers/twillio"])
async def test_a_mistyped_webhook_is_logged_with_the_right_one(path, caplog):
    async with carrier_line() as line:
        answer = await Twilio([line.url]).post(f"https://line.invalid{path}")
    assert answer.status_code == 404
    assert "must be https://line.invalid/carriers/twilio" in caplog.text


def test_the_whole_webhook_serves_as_the_public_url():
    found = []
    command = click.command()(web_options(carrier_options(lambda web, host: found.append(web))))
    command = click.option("--host", default="127.0.0.1")(command)
    env = SETTINGS | {"OFFHOOK_PUBLIC_URL": "https://line.invalid/shop/carriers/twilio/"}
    CliRunner().invoke(command, env=env, catch_exceptions=False)
    assert found[0].carriers.public_url == "https://line.invalid/shop"


async def test_large_slow_and_bodiless_requests_are_refused():
    async def slowly():
        yield b"a"
        await asyncio.sleep(6)

    async with carrier_line() as line, httpx.AsyncClient(trust_env=False, timeout=20) as client:
        url = f"{line.url}/carriers/telnyx"
        assert (await client.post(url, content=b"a" * 20_000)).status_code == 413
        assert (await client.post(url, content=slowly())).status_code == 408
        assert (await client.get(url)).text == "set the webhook's method to POST\n"


async def test_the_dialled_number_picks_the_line(caplog):
    async with carrier_line(domains=("flights", "b"), numbers={DIALLED: "b"}) as line:
        assert (await Twilio([line.url]).post(To="+16175550000")).status_code == 404
        assert "no --carrier-number names '+16175550000'" in caplog.text
        async with Twilio([line.url], "sip:+16175550100@pbx.invalid").calling():
            await asyncio.sleep(1)
        (origin,) = line.switchboard.origins
        assert (origin.domain, origin.caller, origin.via) == ("b", "+16175550100", "twilio")


async def test_a_full_or_stopping_server_leaves_the_call_to_the_fallback(carrier):
    async with carrier_line(max_calls=1) as line:
        async with carrier([line.url]).calling():
            await asyncio.sleep(1)
            assert (await carrier([line.url]).post()).status_code == 503
        await line.ending()
        line.switchboard.stopping = True
        assert (await carrier([line.url]).post()).status_code == 503


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"OFFHOOK_PUBLIC_URL": ""}, "needs --public-url"),
        ({"OFFHOOK_PUBLIC_URL": "http://line.invalid"}, "needs --public-url https://"),
        ({"OFFHOOK_PUBLIC_URL": "https://me:hidden@line.invalid"}, "needs --public-url"),
        ({"OFFHOOK_TELNYX_PUBLIC_KEY": "KEY01hidden"}, "not its API key"),
        ({"OFFHOOK_TWILIO_AUTH_TOKEN": "hidden"}, "at least 16"),
        ({"OFFHOOK_TWILIO_AUTH_TOKEN": "", "OFFHOOK_TELNYX_PUBLIC_KEY": ""}, "need a carrier"),
    ],
)
def test_a_wrong_setting_is_named_and_not_repeated(changes, cause, tmp_path, monkeypatch):
    for name, value in (SETTINGS | changes).items():
        monkeypatch.setenv(name, value)
    errors = offhook_here(tmp_path, "serve", "flights", check=False).stderr
    assert cause in errors and "hidden" not in errors
    assert AUTH_TOKEN not in errors + repr(DIALECTS)
