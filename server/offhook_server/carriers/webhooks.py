"""Answers what a carrier asks: about a new call, after its stream, and after ringing a person.

Any answer but 200 sends the call to the fallback that the owner set at the carrier.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping

from fastapi import Request, Response
from fastapi.responses import PlainTextResponse
from starlette.requests import ClientDisconnect

from offhook.errors import OffhookError
from offhook_server.calls.admission import RefusalLog, only_domain, plain_number, routed_domain
from offhook_server.carriers import markup
from offhook_server.carriers.dialects import Dialect, Posted, SignatureError
from offhook_server.carriers.parties import caller_number, ringable, user_of
from offhook_server.carriers.settings import CarrierSettings
from offhook_server.store.access.carrier_calls import Stage, call_key
from offhook_server.store.database import StoreError
from offhook_server.switchboard import BusyError, Switchboard

log = logging.getLogger(__name__)

MAX_BODY_BYTES = 16_384
BODY_S = 5

Fields = Mapping[str, str]
# Takes the call's key and the request's fields, and gives the markup.
Step = Callable[[str, Fields], Awaitable[bytes]]


class _RefusedError(OffhookError):
    def __init__(self, status: int, cause: str) -> None:
        super().__init__(cause)
        self.status = status


class Webhooks:
    def __init__(
        self, dialect: Dialect, settings: CarrierSettings, switchboard: Switchboard
    ) -> None:
        self._dialect, self._switchboard = dialect, switchboard
        self._url, self._numbers = settings.webhook(dialect), settings.numbers
        self._calls = switchboard.records.carrier_calls
        self._refusals = RefusalLog(log)
        # By what follows the webhook's own address.
        self.steps: Mapping[str, Step] = {
            "": self._new_call,
            markup.AFTER_STREAM: self._after_stream,
            markup.AFTER_DIAL: self._after_dial,
        }

    async def answer(self, step: str, request: Request) -> Response:
        try:
            fields = await self._verified(step, request)
            key = call_key(self._dialect.name, fields["CallSid"])
            return Response(await self.steps[step](key, fields), media_type="text/xml")
        except _RefusedError as error:
            status, cause = error.status, str(error)
        except SignatureError as error:
            status, cause = 403, str(error)
        except (BusyError, StoreError) as error:
            status, cause = 503, str(error)
        self._refusals.note("%s: refused a request with %d: %s", self._dialect.name, status, cause)
        return PlainTextResponse(f"{cause}\n", status)

    async def _verified(self, step: str, request: Request) -> Fields:
        if request.method != "POST":
            # Telnyx's signature covers only a body.
            raise _RefusedError(405, "set the webhook's method to POST")
        query = request.scope["query_string"].decode("latin-1")
        url = self._url + step + (f"?{query}" if query else "")
        posted = Posted(url, request.headers, await _body(request))
        self._dialect.verify(posted)
        fields = {"From": "", "To": ""} | dict(posted.fields)
        if not fields.get("CallSid"):
            raise _RefusedError(400, "it has no CallSid, so it is not a TwiML or TeXML request")
        return fields

    async def _new_call(self, key: str, fields: Fields) -> bytes:
        if fields.get("CallStatus") == "completed":
            return markup.hang_up()
        served, dialled = self._switchboard.names, user_of(fields["To"])
        domain = routed_domain([dialled], self._numbers, served) or only_domain(served)
        if not domain:
            raise _RefusedError(404, f"no --carrier-number names {dialled[:40]!r}")
        caller = caller_number(fields["From"])
        self._switchboard.check_ready(domain)
        self._switchboard.admit(caller)
        if not (token := await asyncio.to_thread(self._calls.offer, key, domain, caller)):
            raise _RefusedError(409, "that call has been answered already")
        return markup.stream(self._url, self._dialect.stream_attributes, token, caller)

    async def _after_stream(self, key: str, fields: Fields) -> bytes:
        call = await asyncio.to_thread(self._calls.standing, key)
        if fields.get("CallStatus") == "completed" or (call and call.stage in ("over", "taken")):
            await self._move(key, "over", "leaving")
            return markup.hang_up()
        line = self._switchboard.conversations.get(call.domain) if call else None
        operator = ringable(line.domain.spec.operator) if line else None
        if operator and await self._move(key, "ringing", "leaving", "ringing"):
            # A carrier does not place a call from a withheld number.
            own = None if caller_number(fields["From"]) else plain_number(user_of(fields["To"]))
            return markup.dial(self._url, operator, own)
        await self._move(key, "broken", "talking", "leaving")
        raise _RefusedError(503, "the call's stream was refused, never came or broke off")

    async def _after_dial(self, key: str, fields: Fields) -> bytes:
        taken = fields.get("DialCallStatus") in ("completed", "answered")
        if taken or fields.get("CallStatus") == "completed":
            await self._move(key, "taken" if taken else "over", "ringing")
            return markup.hang_up()
        caller = caller_number(fields["From"])
        if not (token := await asyncio.to_thread(self._calls.offer_return, key, caller)):
            raise _RefusedError(409, "that call was not being handed over")
        return markup.stream(self._url, self._dialect.stream_attributes, token, caller)

    async def _move(self, key: str, stage: Stage, *only_from: Stage) -> bool:
        return await asyncio.to_thread(self._calls.move, key, stage, *only_from)


async def _body(request: Request) -> bytes:
    body = bytearray()
    try:
        async with asyncio.timeout(BODY_S):
            async for piece in request.stream():
                body += piece
                if len(body) > MAX_BODY_BYTES:
                    raise _RefusedError(413, f"a body may have {MAX_BODY_BYTES:,} bytes")
    except (TimeoutError, ClientDisconnect):
        raise _RefusedError(408, f"its body did not arrive within {BODY_S} s") from None
    return bytes(body)
