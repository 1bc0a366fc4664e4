"""The options of `serve` for encryption, which SIP and the pages share."""

from dataclasses import replace
from functools import wraps
from pathlib import Path
from typing import Any

import click

from offhook.errors import OffhookError
from offhook_server.cli.options.common import Command, setting
from offhook_server.sip.addresses import Protocol
from offhook_server.sip.settings import Encryption, SipSettings, TlsSettings
from offhook_server.tls.certificate import Certificate
from offhook_server.tls.handshake import verifying


def tls_options(command: Command) -> Command:
    """Goes below `sip_options`, whose `sip` it completes. `https` is the pages' certificate."""

    @setting("--tls-cert", metavar="FILE", help="The server's certificate and its chain, as PEM.")
    @setting("--tls-key", metavar="FILE", help="Its private key, as PEM without a passphrase.")
    @setting(
        "--https/--no-https",
        default=None,
        help="Serve --port by HTTPS.  [default: if there is a certificate]",
    )
    @setting(
        "--sip-tls-port",
        metavar="PORT",
        type=click.IntRange(0, 65535),
        help="Also answer SIP over TLS, usually on 5061. 0 takes a free one.",
    )
    @setting(
        "--sip-tls-ca",
        metavar="FILE",
        help="Check a PBX's or trunk's certificate against these, not the system's roots.",
    )
    @setting(
        "--sip-encryption",
        type=click.Choice([each.value for each in Encryption]),
        default=Encryption.MATCHED.value,
        help="Answer calls with both TLS and SRTP (required), also with neither (matched), "
        "or also with only one (any).",
    )
    @wraps(command)
    def with_tls(
        *,
        sip: SipSettings | None,
        tls_cert: str | None,
        tls_key: str | None,
        https: bool | None,
        sip_tls_port: int | None,
        sip_tls_ca: str | None,
        sip_encryption: str,
        **given: Any,
    ) -> None:
        if bool(tls_cert) != bool(tls_key):
            raise OffhookError("give both --tls-cert and --tls-key; they may name the same file")
        certificate = Certificate(Path(tls_cert), Path(tls_key)) if tls_cert and tls_key else None
        if not certificate and (https or (sip and sip_tls_port is not None)):
            asked = "--https" if https else "--sip-tls-port"
            raise OffhookError(f"{asked} needs a certificate; give --tls-cert and --tls-key")
        if sip:
            roots = verifying(Path(sip_tls_ca)) if sip_tls_ca else None
            tls = TlsSettings(sip_tls_port, certificate, roots, Encryption(sip_encryption))
            sip = replace(sip, tls=tls)
            if tls.encryption is Encryption.REQUIRED:
                _check_required(sip)
        command(sip=sip, https=None if https is False else certificate, **given)

    return with_tls


def _check_required(sip: SipSettings) -> None:
    """Settings under which every call, or every one from the trunk, would be refused."""
    if account := sip.account:
        if (account.proxy or account.registrar).protocol is not Protocol.TLS:
            raise OffhookError("--sip-encryption required needs ;transport=tls in --sip-register")
    elif sip.tls.port is None:
        raise OffhookError("--sip-encryption required needs --sip-tls-port")
