"""Which domain was dialled, and by whom."""

from collections.abc import Collection

from offhook_server.calls.admission import only_domain, plain_number, routed_domain
from offhook_server.sip import wire
from offhook_server.sip.settings import SipSettings


def dialled_domain(
    request: wire.Message, settings: SipSettings, served: Collection[str]
) -> str | None:
    user = wire.address(f"<{request.uri}>").user
    # A trunk sends every call to the registered user, and leaves the dialled number in To.
    registered = settings.account is not None and user == settings.account.user
    names = [wire.address(request.header("to")).user, user] if registered else [user]
    only = only_domain(served) if registered or not user else None
    return routed_domain(names, settings.numbers, served) or only


def caller_number(request: wire.Message) -> str | None:
    """The network's word for it comes first, unless the caller has withheld it (RFC 3325)."""
    withheld = request.header("privacy").lower() not in ("", "none")
    names = ["from"] if withheld else ["p-asserted-identity", "from"]
    numbers = (plain_number(wire.address(request.header(name)).user) for name in names)
    return next(filter(None, numbers), None)
