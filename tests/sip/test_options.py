"""The SIP options of `offhook serve`."""

import socket
from ipaddress import ip_network

import click
import pytest
from click.testing import CliRunner

from offhook.errors import OffhookError
from offhook_server.cli.operating import serve
from offhook_server.cli.options.sip import sip_options
from offhook_server.sip.addresses import Protocol
from offhook_server.sip.settings import Account, Server, SipSettings
from tests.support.sip_line import sip_line


def settings_from(*arguments, **env):
    found = []
    command = click.command()(sip_options(lambda sip: found.append(sip)))
    CliRunner().invoke(command, arguments, env=env, catch_exceptions=False)
    return found[0]


def test_sip_is_on_port_5060_unless_it_is_switched_off():
    assert settings_from() == SipSettings(port=5060)
    assert settings_from("--no-sip") is settings_from(OFFHOOK_SIP="false") is None


@pytest.mark.parametrize("stray", [" ", "\r", "\r\n"])
def test_white_space_around_a_variable_changes_nothing(stray):
    clean = {
        "OFFHOOK_SIP_PASSWORD": "secret one",
        "OFFHOOK_SIP_REGISTER": "sip:line@pbx.example",
        "OFFHOOK_SIP_REGISTER_PASSWORD": "secret two",
        "OFFHOOK_RTP_PORTS": "4000-4099",
        "OFFHOOK_SIP_PROXY": "",
    }
    pasted = {name: value + stray for name, value in clean.items()}
    assert settings_from(**pasted) == settings_from(**clean)


def test_variables_set_it_all_and_no_password_shows_in_the_settings():
    settings = settings_from(
        OFFHOOK_SIP_ALLOW="192.0.2.7 2001:db8::/32",
        OFFHOOK_SIP_NUMBER="200=flights +1555=cafe",
        OFFHOOK_RTP_PORTS="4000-4099",
        OFFHOOK_SIP_PASSWORD="secret one",
        OFFHOOK_SIP_REGISTER="sip:line@pbx.example:5080;transport=TCP",
        OFFHOOK_SIP_REGISTER_PASSWORD="secret two",
    )
    assert settings == SipSettings(
        rtp_ports=range(4000, 4100),
        password="secret one",
        allowed=(ip_network("192.0.2.7/32"), ip_network("2001:db8::/32")),
        numbers={"200": "flights", "+1555": "cafe"},
        account=Account("line", Server("pbx.example", 5080, Protocol.TCP), None, "secret two"),
    )
    assert "secret" not in repr(settings)


@pytest.mark.parametrize(
    ("option", "value"),
    [
        ("--sip-advertise", "my.example"),
        ("--rtp-ports", "20000-10000"),
        ("--rtp-ports", "10000"),
        ("--sip-allow", "everyone"),
        ("--sip-number", "200"),
        ("--sip-register", "pbx.example"),
        ("--sip-register", "sip:line@pbx.example:99999"),
        ("--sip-register", "sip:line@pbx.example;transport=ws"),
        ("--sip-register", "sip:line:secret@pbx.example"),
    ],
)
def test_a_bad_value_is_one_line_that_names_its_option(option, value):
    with pytest.raises(OffhookError, match=f"^{option} takes [^\n]*$") as raised:
        settings_from(option, value)
    assert "secret" not in str(raised.value)


@pytest.mark.parametrize(
    ("account", "proxy", "expected"),
    [
        ("sip:a@b.example", "edge.example", Server("edge.example")),
        ("sips:a@b.example", "edge.example:5071", Server("edge.example", 5071, Protocol.TLS)),
        ("sip:a@b.example", "sip:[::1];lr;transport=tcp", Server("::1", None, Protocol.TCP)),
    ],
)
def test_a_proxy_has_the_accounts_transport_unless_it_names_one(account, proxy, expected):
    given = {"OFFHOOK_SIP_PROXY": proxy, "OFFHOOK_SIP_DNS": "::1 127.0.0.1:5353"}
    account = settings_from("--sip-register", account, **given).account
    assert (account.proxy, account.name_servers) == (expected, (("::1", 53), ("127.0.0.1", 5353)))


@pytest.mark.parametrize(
    ("option", "value"),
    [
        ("--sip-proxy", "edge.example;transport=udp"),
        ("--sip-proxy", "sip:a:secret@edge.example"),
        ("--sip-dns", "dns.example"),
    ],
)
def test_a_bad_way_to_the_registrar_is_refused(option, value):
    with pytest.raises(OffhookError, match=f"^{option} takes ") as raised:
        settings_from("--sip-register", "sip:a@b.example;transport=tls", option, value)
    assert "secret" not in str(raised.value)
    with pytest.raises(OffhookError, match=f"^{option} needs --sip-register"):
        settings_from(option, value)


async def test_a_number_for_a_domain_that_is_not_served_is_an_error():
    with pytest.raises(OffhookError, match="200=cafe: that domain is not served"):
        async with sip_line(numbers={"200": "cafe"}):
            pass


def failure(*options):
    with pytest.raises(OffhookError) as raised:
        CliRunner().invoke(serve.command, ["--port", "0", *options], catch_exceptions=False)
    return str(raised.value)


def test_a_port_in_use_is_one_line():
    with socket.socket(type=socket.SOCK_DGRAM) as taken:
        taken.bind(("127.0.0.1", 0))
        port = str(taken.getsockname()[1])
        told = failure("--sip-port", port)
    assert told == f"SIP port {port} is in use; choose another with --sip-port, or --no-sip"


def test_off_loopback_it_does_not_start_unguarded():
    (told,) = failure("--sip-host", "0.0.0.0", "--sip-port", "0").splitlines()
    assert all(way in told for way in ("OFFHOOK_SIP_PASSWORD", "--sip-allow", "--no-sip"))
