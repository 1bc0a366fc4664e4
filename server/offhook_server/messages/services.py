"""Hands a message to Apprise. No error repeats an address, which holds a password."""

import logging
from collections.abc import Callable
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from offhook.errors import OffhookError

if TYPE_CHECKING:
    from apprise import NotifyBase

RECIPIENT = "{to}"

_LIMIT_S = 60

# Its warnings quote recipients and addresses.
logging.getLogger("apprise").propagate = False


class MessageError(OffhookError):
    """A service cannot be used, or did not take a message."""


def service_name(address: str, recipient: str | None) -> str:
    """It sends nothing. Raises MessageError."""
    return str(_service(address, recipient).service_name)


def send(
    address: str,
    recipient: str | None,
    subject: str,
    body: str,
    remark: Callable[[str], None] = lambda _: None,
) -> None:
    """Blocks. `remark` gets Apprise's own warnings, which may quote the recipient."""
    from apprise import Apprise

    def heard(entry: Any, _service: object) -> None:
        remark(entry.message)

    service = _service(address, recipient)
    # A text would begin with the subject.
    title = subject if service.title_maxlen else ""
    result = Apprise(service).notify(
        body,
        title,
        body_format="text",
        timeout=_LIMIT_S,
        log_callback=heard,
        log_level=logging.WARNING,
    )
    if not result:
        raise MessageError(f"{service.service_name} is down, or refused the login or the message")


def _service(address: str, recipient: str | None) -> "NotifyBase":
    # Imported here, so that a server without messages does not carry it.
    from apprise import Apprise, AppriseAsset

    url = address.replace(RECIPIENT, quote(recipient or "", safe=""))
    service = Apprise.instantiate(url, AppriseAsset(app_id="Offhook"))
    if service is None or not service.enabled:
        raise MessageError("it is no address that Apprise can use; check each of its parts")
    return service
