"""Keeps other web sites from using the server through a visitor's browser."""

import re
from collections.abc import Collection
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_SECURITY_HEADERS = {
    "Permissions-Policy": "microphone=(self), camera=()",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    # The page's files have no version in their names, so each is checked by its ETag.
    "Cache-Control": "no-cache",
}
# What a policy can name. It has no way to write an IPv6 address.
_NAMEABLE = re.compile(r"https?://[a-z0-9.-]+(:\d+)?")


class Sites:
    """The origins whose pages may call: the server's own, and those that the owner allowed."""

    def __init__(self, origins: Collection[str]) -> None:
        self._origins = {origin.lower().rstrip("/") for origin in origins}

    def allow(self, origin: str, host: str) -> bool:
        host = host.lower()
        return origin.lower() in {f"http://{host}", f"https://{host}", *self._origins}

    @property
    def ancestors(self) -> str:
        """The same as `frame-ancestors`."""
        return " ".join(("'self'", *sorted(filter(_NAMEABLE.fullmatch, self._origins))))


class SiteGuard:
    """Checks Host against DNS rebinding and Origin against cross-site calls, and sets headers."""

    def __init__(self, app: ASGIApp, hosts: Collection[str], sites: Sites) -> None:
        self._app = app
        self._hosts = {"localhost", *(host.lower() for host in hosts)}
        self._sites = sites

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if refusal := self._refusal(host, headers.get("origin", "").lower()):
            await PlainTextResponse(refusal + "\n", 403)(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                answer = MutableHeaders(scope=message)
                answer.setdefault("Content-Security-Policy", content_policy(host))
                answer.update(_SECURITY_HEADERS)
                if "authorization" in headers:
                    answer["Cache-Control"] = "no-store"
            await send(message)

        await self._app(scope, receive, send_with_headers)

    def _refusal(self, host: str, origin: str) -> str | None:
        if not self._is_ours(host):
            return "This server does not answer to that name. Start it with --allow-host NAME."
        # Only browsers send an origin, and they always do for a WebSocket.
        if origin and not self._sites.allow(origin, host):
            return "Pages from that origin may not call. Start the server with --allow-origin URL."
        return None

    def _is_ours(self, host: str) -> bool:
        try:
            parts = urlsplit(f"//{host}")
            name = parts.hostname or ""
            plain = f"[{name}]" if ":" in name else name
            if host not in (plain, f"{plain}:{parts.port}"):
                return False
            # Rebinding needs a name, so any bare address is safe.
            return name in self._hosts or bool(ip_address(name))
        except ValueError:
            return False


def content_policy(host: str, ancestors: str = "'none'") -> str:
    # Older Safari does not count WebSockets as 'self'. A policy cannot name an IPv6 address.
    sockets = "" if host.startswith("[") else f" ws://{host} wss://{host}"
    return (
        f"default-src 'self'; connect-src 'self'{sockets}; img-src 'self' data:; "
        "media-src blob:; "
        f"object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors {ancestors}"
    )
