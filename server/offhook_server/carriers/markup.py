"""The answers to a carrier's requests, in what TwiML and TeXML have in common."""

from collections.abc import Mapping
from xml.etree.ElementTree import Element, SubElement, tostring

from offhook_server.calls.admission import plain_number

STREAM, AFTER_STREAM, AFTER_DIAL = "/stream", "/after-stream", "/after-dial"
RINGING_S = 30


def stream(webhook: str, attributes: Mapping[str, str], token: str, caller: str | None) -> bytes:
    """The token comes back within the stream, so it is in no address that a proxy could log."""
    connect = Element("Connect")
    url = webhook.replace("https", "wss", 1) + STREAM
    noun = SubElement(connect, "Stream", {"url": url, **attributes})
    for name, value in (("token", token), ("caller", caller)):
        if value:
            SubElement(noun, "Parameter", name=name, value=value)
    # Telnyx does not ask for the action of a <Connect> that holds a stream.
    redirect = Element("Redirect", method="POST")
    redirect.text = webhook + AFTER_STREAM
    return _response(connect, redirect)


def dial(webhook: str, operator: str, caller_id: str | None) -> bytes:
    """Without `caller_id`, the person sees the caller's own number."""
    verb = Element("Dial", action=webhook + AFTER_DIAL, method="POST", timeout=str(RINGING_S))
    if caller_id:
        verb.set("callerId", caller_id)
    SubElement(verb, "Number" if plain_number(operator) else "Sip").text = operator
    return _response(verb)


def hang_up() -> bytes:
    return _response(Element("Hangup"))


def _response(*verbs: Element) -> bytes:
    response = Element("Response")
    response.extend(verbs)
    return b'<?xml version="1.0" encoding="UTF-8"?>' + tostring(response, "unicode").encode()
