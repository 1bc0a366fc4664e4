"""Who may use the console's API and the metrics."""

import asyncio
import hmac
from contextlib import suppress

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from offhook_server.calendars import feed
from offhook_server.carriers import settings as carriers
from offhook_server.store.access.tokens import Tokens, digest
from offhook_server.store.database import StoreError

# Everything else needs the token, so that a new route is closed until it is named here.
PUBLIC = frozenset({
    "/", "/console", "/healthz", "/livez", "/readyz", "/openapi.json", "/v1/domains", "/v1/call",
    "/button.js", "/panel",
})  # fmt: skip
MAX_BODY_BYTES = 65_536

_PUBLIC_FOLDERS = ("/static/", feed.PATH, carriers.PATH)
_STORED = ("stored", "`offhook token` makes a new one")
_CHOSEN = ("chosen", "it is the server's OFFHOOK_TOKEN")


class Access:
    """Decides before any of a body is read. An address proves nothing: a proxy is loopback too."""

    def __init__(self, app: ASGIApp, known: str | None, tokens: Tokens | None) -> None:
        """`known` is the token's digest. With `tokens`, it follows the database."""
        self._app, self._digest, self._tokens = app, known, tokens

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        public = scope["path"] in PUBLIC or scope["path"].startswith(_PUBLIC_FOLDERS)
        refusal = None if public else await self._refusal(Headers(scope=scope))
        await (refusal or self._app)(scope, receive, send)

    async def _refusal(self, headers: Headers) -> JSONResponse | None:
        scheme, _, given = headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer" or not await self._is_right(given.strip()):
            source, advice = _STORED if self._tokens else _CHOSEN
            refusal = {"detail": f"this needs the operator's token; {advice}", "token": source}
            return JSONResponse(refusal, 401, {"WWW-Authenticate": "Bearer"})
        if "transfer-encoding" in headers:
            return JSONResponse({"detail": "a body needs a Content-Length"}, 411)
        if int(headers.get("content-length", "0")) > MAX_BODY_BYTES:
            return JSONResponse({"detail": f"a body may have {MAX_BODY_BYTES:,} bytes"}, 413)
        return None

    async def _is_right(self, given: str) -> bool:
        if self._tokens:
            # The last one known stands meanwhile: metrics matter most when the database is away.
            with suppress(StoreError):
                self._digest = await asyncio.to_thread(self._tokens.current_digest)
        return bool(self._digest) and hmac.compare_digest(digest(given), self._digest or "")
