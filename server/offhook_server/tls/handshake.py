"""How the certificates of others are checked, and why a handshake fails."""

import ssl
from pathlib import Path

from offhook.errors import OffhookError
from offhook_server.tls import pem

LIMIT_S = 10


def verifying(roots: Path | None = None) -> ssl.SSLContext:
    """For connections to others. The certificates in `roots` replace the system's."""
    context = client_context()
    if roots is None:
        context.load_default_certs()
        return context
    try:
        context.load_verify_locations(cadata="\n".join(pem.certificates(roots, "--sip-tls-ca")))
    except ssl.SSLError:
        raise OffhookError(f"--sip-tls-ca: a certificate in {roots} is damaged") from None
    return context


def cause(error: OSError) -> str:
    """Why a handshake failed, without OpenSSL's codes."""
    if isinstance(error, ssl.SSLCertVerificationError):
        why = error.verify_message.rstrip(".")
        is_unknown = "self" in why or "issuer" in why
        advice = "; to trust its authority, give that as --sip-tls-ca" if is_unknown else ""
        return f"the certificate is not accepted: {why}{advice}"
    reason = getattr(error, "reason", None)
    if reason in ("WRONG_VERSION_NUMBER", "RECORD_LAYER_FAILURE", "HTTP_REQUEST"):
        return "the other side does not speak TLS"
    return reason.lower().replace("_", " ") if reason else "the handshake was not finished"


def client_context() -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    # Lets a server's own certificate stand as a root.
    context.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN
    return context
