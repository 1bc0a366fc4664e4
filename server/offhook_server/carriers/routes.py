"""The addresses of each carrier that is configured. Their requests carry their own proof."""

import logging
from functools import partial

from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse

from offhook_server.calls.admission import RefusalLog, check_numbers
from offhook_server.carriers.markup import STREAM
from offhook_server.carriers.settings import PATH, CarrierSettings
from offhook_server.carriers.streams import Streams
from offhook_server.carriers.webhooks import Webhooks
from offhook_server.switchboard import Switchboard

log = logging.getLogger(__name__)


def carrier_routes(settings: CarrierSettings, switchboard: Switchboard) -> APIRouter:
    check_numbers("--carrier-number", settings.numbers, switchboard.names)
    router = APIRouter()
    for dialect in settings.dialects:
        path, webhooks = PATH + dialect.name, Webhooks(dialect, settings, switchboard)
        for step in webhooks.steps:
            answer = partial(webhooks.answer, step)
            router.add_route(path + step, answer, ["GET", "POST"], include_in_schema=False)
        router.add_websocket_route(path + STREAM, Streams(dialect, switchboard).take)
    refusals, right = RefusalLog(log), " or ".join(map(settings.webhook, settings.dialects))

    async def astray(_: Request) -> Response:
        # The path is not logged, since anybody may have written it.
        refusals.note("refused a request to a mistyped webhook with 404: it must be %s", right)
        return PlainTextResponse(f"the webhook is {right}\n", 404)

    for path in ("/", PATH + "{rest:path}"):
        router.add_route(path, astray, ["POST"], include_in_schema=False)
    return router
