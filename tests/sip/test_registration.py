"""Registering with a PBX or trunk, which the test plays."""

import asyncio
import hashlib
import re
from contextlib import asynccontextmanager
from itertools import pairwise

import pytest

from offhook_server.sip.settings import Account, Server
from tests.support.sip_line import sip_line
from tests.support.sip_phone import HOST, Phone

PASSWORD = "trunk-secret"


@asynccontextmanager
async def trunk(password=PASSWORD):
    pbx = Phone(0, "line")
    async with sip_line(
        account=Account("line", Server(HOST, pbx.sip.port), "id7", password)
    ) as line:
        line.keep(pbx).server_port = line.port
        yield line, pbx


def challenge(more=""):
    return f'Digest realm="pbx", nonce="n1", qop="auth"{more}'


def proves(request, header="Authorization", algorithm="md5"):
    def hashed(*parts):
        return hashlib.new(algorithm, ":".join(parts).encode()).hexdigest()

    field = dict(re.findall(r'(\w+)="?([^",]*)', request[header]))
    asked = hashed(*request.first_line.split()[:2])
    secret = hashed("id7", "pbx", PASSWORD)
    return field["response"] == hashed(secret, "n1", field["nc"], field["cnonce"], "auth", asked)


async def next_register(pbx, within_s=30):
    """Not a repeat of an earlier one."""
    seen = {got["CSeq"] for got in pbx.received("REGISTER") if got.taken}
    while (request := await pbx.expect("REGISTER", within_s))["CSeq"] in seen:
        pass
    return request


async def test_it_meets_each_demand_then_refreshes_in_time_and_keeps_the_nat_open(caplog):
    async with trunk() as (_, pbx):
        pbx.reply(first := await next_register(pbx), 423, {"Min-Expires": "600"})
        pbx.reply(await next_register(pbx), 407, {"Proxy-Authenticate": challenge()})
        sha = {"WWW-Authenticate": challenge(", algorithm=SHA-256")}
        pbx.reply(await next_register(pbx), 401, sha)
        request = await next_register(pbx)
        assert proves(request, "Proxy-Authorization")
        assert proves(request, algorithm="sha256")
        assert (request["Expires"], request["Call-ID"]) == ("600", first["Call-ID"])
        bindings = f"<sip:other@{HOST}>;expires=5, {request['Contact']};expires=120"
        pbx.reply(request, 200, {"Contact": bindings})

        refresh = await next_register(pbx, 120)
        assert round(refresh.at_s - request.at_s) == 60
        assert [got.data for got in pbx.sip.got].count(b"\r\n\r\n") == 4
    assert caplog.text.count("registered sip:line@") == 1


async def test_failures_are_retried_ever_more_slowly(caplog):
    async with trunk() as (_, pbx):
        await next_register(pbx)
        tries = []
        for _ in range(7):
            tries.append(await next_register(pbx, 301))
            pbx.reply(tries[-1], 503)
    waits_s = [later.at_s - earlier.at_s for earlier, later in pairwise(tries)]
    limits_s = [8, 16, 32, 64, 128, 256]
    assert all(most / 2 <= s <= most + 0.1 for s, most in zip(waits_s, limits_s, strict=True))
    assert "no answer" in caplog.text
    assert "it answered 503" in caplog.text


@pytest.mark.parametrize(
    ("password", "asked", "told"),
    [
        (PASSWORD, challenge(), "password is wrong"),
        (PASSWORD, challenge(", stale=true"), "one demand after another"),
        (PASSWORD, challenge(", algorithm=AKAv1-MD5"), "MD5 or SHA-256"),
        (None, challenge(), "OFFHOOK_SIP_REGISTER_PASSWORD"),
    ],
)
async def test_endless_challenges_are_given_up_on_with_the_cause(password, asked, told, caplog):
    async with trunk(password) as (_, pbx):
        while "cannot register" not in caplog.text:
            pbx.reply(await next_register(pbx), 401, {"WWW-Authenticate": asked})
            await asyncio.sleep(0.05)
        assert len(pbx.received("REGISTER")) <= 5
    assert told in caplog.text
    assert PASSWORD not in caplog.text


async def test_the_trunks_call_reaches_the_only_domain_and_its_challenge_to_bye_is_met():
    async with trunk() as (line, pbx):
        pbx.reply(await next_register(pbx))
        assert (await pbx.invite()).kind == 200
        await line.switchboard.stop()
        pbx.reply(await pbx.expect("BYE"), 407, {"Proxy-Authenticate": challenge()})
        assert proves(await pbx.expect("BYE"), "Proxy-Authorization")
