"""The addresses of each carrier that is configured. Their requests carry their own proof."""

from functools import partial

from fastapi import APIRouter

from offhook_server.calls.admission import check_numbers
from offhook_server.carriers.markup import STREAM
from offhook_server.carriers.settings import PATH, CarrierSettings
from offhook_server.carriers.streams import Streams
from offhook_server.carriers.webhooks import Webhooks
from offhook_server.switchboard import Switchboard


def carrier_routes(settings: CarrierSettings, switchboard: Switchboard) -> APIRouter:
    check_numbers("--carrier-number", settings.numbers, switchboard.names)
    router = APIRouter()
    for dialect in settings.dialects:
        path, webhooks = PATH + dialect.name, Webhooks(dialect, settings, switchboard)
        for step in webhooks.steps:
            answer = partial(webhooks.answer, step)
            router.add_route(path + step, answer, ["GET", "POST"], include_in_schema=False)
        router.add_websocket_route(path + STREAM, Streams(dialect, switchboard).take)
    return router
