"""The certificate's files and options."""

import asyncio
import re
import shutil

import click
import pytest
from click.testing import CliRunner

from offhook.errors import OffhookError
from offhook_server.cli.options.sip import sip_options
from offhook_server.cli.options.tls import tls_options
from offhook_server.tls.certificate import Certificate
from tests.support.certificates import Pair
from tests.support.tls_phone import tls_line


def given(*arguments, **env):
    found = []
    command = click.command()(sip_options(tls_options(lambda **all: found.append(all))))
    CliRunner().invoke(command, list(map(str, arguments)), env=env, catch_exceptions=False)
    return found[0]["sip"], found[0]["https"]


def test_a_certificate_serves_the_pages_unless_that_is_switched_off(pair):
    sip, https = given(*pair.options)
    assert https and sip.tls.port is None
    sip, https = given(*pair.options, OFFHOOK_HTTPS="false", OFFHOOK_SIP_TLS_PORT="5061")
    assert not https and sip.tls.port == 5061 and sip.tls.certificate
    assert given()[1] is None


def test_one_file_may_hold_both(pair, tmp_path):
    (both := tmp_path / "both.pem").write_text(pair.key.read_text() + pair.chain.read_text())
    assert given("--no-sip", *Pair(both, both).options)[1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--sip-tls-port", 5061], "--sip-tls-port needs a certificate"),
        (["--https"], "--https needs a certificate"),
        (["--tls-cert", "a.pem"], "give both"),
        (["--sip-encryption", "required"], "needs --sip-tls-port"),
        (["--sip-encryption", "required", "--sip-register", "sip:a@b"], "transport=tls"),
        (["--sip-tls-ca", __file__], "holds no certificate"),
    ],
)
def test_options_that_cannot_work_are_refused(arguments, cause):
    with pytest.raises(OffhookError, match=cause):
        given(*arguments)


def test_each_fault_in_the_files_is_named_and_no_key_is_shown(authority, pair, tmp_path):
    locked, rsa, damaged = (tmp_path / name for name in ("locked", "rsa", "damaged"))
    authority.openssl("pkey", "-in", pair.key, "-aes128", "-passout", "pass:word", "-out", locked)
    authority.openssl("genrsa", "-out", rsa, "2048")
    damaged.write_text(re.sub(r"(BEGIN CERTIFICATE-+\n).*\n", r"\1", pair.chain.read_text()))

    def dated(year):
        life = "-startdate", f"{year}0101000000Z", "-enddate", f"{year}0201000000Z"
        return authority.issue(str(year), life=life)

    for files, cause in [
        (Pair(tmp_path / "absent", pair.key), "--tls-cert: cannot read .* No such file"),
        (Pair(pair.chain, tmp_path), "--tls-key: cannot read"),
        (Pair(pair.key, pair.chain), "--tls-cert: .* holds no certificate .* swapped"),
        (Pair(pair.chain, pair.chain), "--tls-key: .* holds no private key"),
        (Pair(pair.chain, pair.key.read_text()), "takes the name of a file"),
        (Pair(pair.chain, authority.issue("other").key), "is not the key of"),
        (Pair(pair.chain, rsa), "is not the key of"),
        (Pair(pair.chain, locked), "passphrase"),
        (Pair(damaged, pair.key), "damaged"),
        (dated(2020), "has expired"),
        (dated(2090), "not yet valid"),
    ]:
        with pytest.raises(OffhookError, match=cause) as raised:
            given(*files.options)
        assert pair.key.read_text().splitlines()[1] not in str(raised.value)


def test_a_certificate_that_soon_expires_is_warned_of(authority, caplog):
    Certificate(*authority.issue("brief", life=("-days", "2")))
    assert "expires on" in caplog.text


async def test_a_renewal_is_used_once_it_is_whole_and_calls_go_on(authority, tmp_path, caplog):
    first, second = authority.issue("first"), authority.issue("second")
    served = Pair(*(tmp_path / name for name in Pair._fields))

    async def name():
        phone = await line.dial()
        await asyncio.sleep(0.1)
        return phone.writer.get_extra_info("peercert")["subject"][0][0][1]

    for source, target in zip(first, served, strict=True):
        shutil.copy(source, target)
    async with tls_line(authority, served) as line:
        caller = await line.dial()
        await caller.invite()
        shutil.copy(second.chain, served.chain)
        assert [await name(), await name()] == ["first", "first"]
        assert caplog.text.count("keeping the certificate in use") == 1
        shutil.copy(second.key, served.key)
        assert await name() == "second"
        assert (await caller.ask("BYE")).kind == 200
