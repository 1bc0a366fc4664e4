"""The pages, the health checks, the call socket and the operator's API."""

import asyncio
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

from fastapi import FastAPI, Request, Response, WebSocket
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from offhook_server.calls.entries import DeclinedError
from offhook_server.calls.protocol import Message
from offhook_server.carriers.routes import carrier_routes
from offhook_server.carriers.settings import CarrierSettings
from offhook_server.speech.service import Speech
from offhook_server.store.access.tokens import digest
from offhook_server.store.database import StoreError
from offhook_server.switchboard import Switchboard
from offhook_server.web.access import Access
from offhook_server.web.api import operator_api
from offhook_server.web.button import button_routes
from offhook_server.web.feeds import feed_routes
from offhook_server.web.guard import SiteGuard, Sites
from offhook_server.web.socket_call import take_call

_PING_LIMIT_S = 2


@dataclass(frozen=True, slots=True)
class WebSettings:
    hosts: Collection[str] = ()
    origins: Collection[str] = ()
    proxies: Sequence[str] = ()
    # None: the one in the database.
    token: str | None = field(default=None, repr=False)
    # None: whoever reaches the port may call.
    call_key: str | None = field(default=None, repr=False)
    carriers: CarrierSettings | None = None


def make_app(switchboard: Switchboard, speech: Speech, settings: WebSettings) -> FastAPI:
    static = Path(str(files("offhook_static")))
    app = FastAPI(
        title="Offhook",
        version=version("offhook"),
        # The interactive documentation loads its scripts from another site.
        docs_url=None,
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        exception_handlers={
            StoreError: _database_away,
            DeclinedError: _declined,
            RequestValidationError: _invalid,
        },
    )
    tokens = switchboard.records.tokens
    if settings.token:
        app.add_middleware(Access, known=digest(settings.token), tokens=None)
    else:
        app.add_middleware(Access, known=tokens.current_digest(), tokens=tokens)
    sites = Sites(settings.origins)
    app.add_middleware(SiteGuard, hosts=settings.hosts, sites=sites)
    app.mount("/static", StaticFiles(directory=static))
    app.include_router(operator_api(switchboard.backend, switchboard.conversations))
    app.include_router(feed_routes(switchboard.records.feeds, switchboard.conversations))
    app.include_router(button_routes(static, sites))
    if settings.carriers:
        app.include_router(carrier_routes(settings.carriers, switchboard))
    _add_health(app, switchboard, speech)

    @app.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(static / "index.html")

    @app.get("/console", include_in_schema=False)
    async def console() -> FileResponse:
        return FileResponse(static / "console.html")

    @app.get("/v1/domains")
    async def list_domains() -> Message:
        specs = {name: talk.domain.spec for name, talk in switchboard.conversations.items()}
        return {
            "domains": [
                {"name": name, "title": spec.title or name, "help": spec.help}
                for name, spec in specs.items()
            ],
            **({"unready": list(switchboard.unready)} if switchboard.unready else {}),
        }

    @app.websocket("/v1/call")
    async def call(socket: WebSocket) -> None:
        await take_call(socket, switchboard, speech, settings.call_key)

    return app


def _add_health(app: FastAPI, switchboard: Switchboard, speech: Speech) -> None:
    records = switchboard.records

    @app.api_route("/healthz", methods=["GET", "HEAD"], include_in_schema=False)
    async def health() -> Message:
        engines = {"asr": speech.asr_name, "tts": speech.tts_name}
        return {"status": "ok", **engines, "calls": switchboard.calls}

    @app.get("/livez", include_in_schema=False)
    async def liveness() -> Message:
        return {"status": "ok"}

    @app.get("/readyz", include_in_schema=False)
    async def readiness() -> JSONResponse:
        try:
            await asyncio.wait_for(asyncio.to_thread(records.ping), _PING_LIMIT_S)
            stores = records.scribe.writes
        except (StoreError, TimeoutError):
            stores = False
        # A balancer must not send calls here for a line that another server could answer.
        is_open = not (switchboard.stopping or switchboard.unready)
        checks = {"database": stores, "speech": speech.is_up, "open": is_open}
        return JSONResponse(checks, 200 if all(checks.values()) else 503)

    @app.get("/metrics", include_in_schema=False)
    async def metrics() -> Response:
        return Response(
            generate_latest(switchboard.metrics.registry), media_type=CONTENT_TYPE_LATEST
        )


async def _database_away(_: Request, error: StoreError) -> JSONResponse:
    return JSONResponse({"detail": str(error)}, 503)


async def _declined(_: Request, error: DeclinedError) -> JSONResponse:
    return JSONResponse({"detail": f"{error}".removesuffix(".") + "."}, 409)


async def _invalid(_: Request, error: RequestValidationError) -> JSONResponse:
    """Without the input, which may be something that JSON cannot hold."""
    faults = [{name: each[name] for name in ("loc", "msg", "type")} for each in error.errors()]
    return JSONResponse({"detail": faults}, 422)
