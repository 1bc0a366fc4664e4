"""The server's own certificate."""

import logging
import ssl
import time
from contextlib import suppress
from pathlib import Path

from offhook.errors import OffhookError
from offhook_server.tls import pem
from offhook_server.tls.handshake import cause, client_context

log = logging.getLogger(__name__)

_WARNING_S = 14 * 86_400


class Certificate:
    """Checked at once. Each handshake gets the latest sound pair that the two files have held."""

    def __init__(self, chain: Path, key: Path) -> None:
        self._files = chain, key
        self._seen = self._versions()
        self.context = self._latest = _serving(chain, key)
        # OpenSSL calls this in every handshake, even if the client names no server.
        self.context.sni_callback = self._choose

    def _choose(self, connection: ssl.SSLObject | ssl.SSLSocket, *_: object) -> None:
        if (versions := self._versions()) != self._seen:
            self._seen = versions
            try:
                self._latest = _serving(*self._files)
                log.info("using the renewed certificate in %s", self._files[0])
            except OffhookError as error:
                log.warning("keeping the certificate in use: %s", error)
        connection.context = self._latest

    def _versions(self) -> list[tuple[int, int, int]]:
        try:
            return [(s.st_ino, s.st_ctime_ns, s.st_size) for s in map(Path.stat, self._files)]
        except OSError:
            return []


def _serving(chain: Path, key: Path) -> ssl.SSLContext:
    def refuse_passphrase() -> str:
        raise OffhookError(
            f"--tls-key: {key} is protected by a passphrase; "
            "write a copy without it, with: openssl pkey -in KEY -out COPY"
        )

    own = pem.certificates(chain, "--tls-cert")[0]
    if "PRIVATE KEY-----" not in pem.read(key, "--tls-key"):
        raise OffhookError(f"--tls-key: {key} holds no private key in PEM form")
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.options |= ssl.OP_NO_RENEGOTIATION
    try:
        context.load_cert_chain(chain, key, refuse_passphrase)
        ends = _rehearse(context, own)
    except ssl.SSLCertVerificationError as error:
        raise OffhookError(f"--tls-cert: {chain} cannot be used: {error.verify_message}") from None
    except OSError as error:
        reason = getattr(error, "reason", None)
        if reason in ("KEY_VALUES_MISMATCH", "KEY_TYPE_MISMATCH", "NO_CERTIFICATE_ASSIGNED"):
            raise OffhookError(
                f"--tls-key: {key} is not the key of the first certificate in {chain}"
            ) from None
        why = cause(error) if reason else "one of them is damaged"
        raise OffhookError(f"{chain} and {key} cannot be used for TLS: {why}") from None
    if ssl.cert_time_to_seconds(ends) < time.time() + _WARNING_S:
        log.warning("the certificate in %s expires on %s", chain, ends)
    return context


def _rehearse(serving: ssl.SSLContext, own: str) -> str:
    """A handshake in memory, with a client that trusts the certificate. Gives its last moment."""
    trusting = client_context()
    trusting.check_hostname = False
    trusting.load_verify_locations(cadata=own)
    there, back = ssl.MemoryBIO(), ssl.MemoryBIO()
    client, server = trusting.wrap_bio(back, there), serving.wrap_bio(there, back, True)
    for side in (client, server) * 3:
        with suppress(ssl.SSLWantReadError):
            side.do_handshake()
    return str((client.getpeercert() or {})["notAfter"])
