"""The JSON messages of docs/writing/protocol.md, both ways."""

import logging
from dataclasses import asdict
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from offhook.acts import Acts, NBest
from offhook.call import inputs
from offhook.call import outputs as out
from offhook.domain.model import Domain
from offhook.errors import OffhookError
from offhook.turn import Commit, Heard
from offhook_server.calls.caller_ticket import caller_ticket
from offhook_server.session import Session
from offhook_server.speech.service import Speech

log = logging.getLogger(__name__)

MAX_TEXT_CHARS = 1000

Message = dict[str, Any]


def ready(session: Session, speech: Speech | None, rate: int | None) -> Message:
    name = session.origin.domain
    return {
        "type": "ready",
        "call": session.origin.call_id,
        "domain": name,
        "title": session.domain.spec.title or name,
        "asr": speech and speech.asr_name,
        "tts": speech and speech.tts_name,
        "rate": rate,
    }


def encode(event: out.Event, domain: Domain | None = None) -> Message:
    """With the call's domain, a result has its ticket."""
    match event:
        case out.Replying(reply_id, reply):
            return {"type": "reply", "id": reply_id, "text": reply.text, "acts": _acts(reply.acts)}
        case out.Resuming(reply_id):
            return {"type": "resume", "id": reply_id}
        case out.Sent(reply_id, ms):
            return {"type": "sent", "id": reply_id, "ms": ms}
        case out.Now(floor):
            return {"type": "state", "state": floor}
        case out.Partial(text):
            return {"type": "partial", "text": text}
        case Heard():
            return {
                "type": "heard",
                "text": event.text,
                "first_pass": _nbest(event.first_pass),
                "nbest": _nbest(event.nbest),
                "acts": _acts(event.acts),
                "intent": event.intent,
                "belief": {slot: dict(values) for slot, values in event.belief.items()},
                "certainty": asdict(event.certainty),
                "contour_hz": event.contour_hz,
            }
        case out.Retracted():
            return {"type": "retract"}
        case out.Result(commit, reference):
            return {
                "type": "result",
                "action": commit.action,
                "task": commit.task,
                "slots": dict(commit.slots),
                "items": [dict(item) for item in commit.items],
                "reference": reference,
                "ticket": _ticket(domain, commit) if domain else None,
            }
        case out.Trouble(message):
            return {"type": "error", "message": message}
        case out.Ended(reason):
            return {"type": "end", "reason": reason}


def _ticket(domain: Domain, commit: Commit) -> Message | None:
    try:
        return caller_ticket(domain, commit)
    except Exception as error:
        # The commit is stored, so its caller must get the reference whatever happens here.
        log.error("the ticket of `%s` was not written: %s", commit.task, type(error).__name__)
        return None


def _acts(acts: Acts) -> list[Message]:
    return [act.to_json() for act in acts]


def _nbest(nbest: NBest) -> list[Message]:
    return [{"text": hypothesis.text, "score": hypothesis.score} for hypothesis in nbest]


class _Text(BaseModel):
    type: Literal["text"]
    text: str


class _Dtmf(BaseModel, coerce_numbers_to_str=True):
    type: Literal["dtmf"]
    digit: Annotated[str, Field(pattern=r"^[0-9*#]$")]


class _Played(BaseModel):
    type: Literal["played"]
    ms: Annotated[float, Field(ge=0, allow_inf_nan=False)]
    id: int | None = None


class _Bare(BaseModel):
    type: Literal["typing", "erase", "hangup"]


_BARE: dict[str, inputs.CallInput] = {
    "typing": inputs.Typing(),
    "erase": inputs.Erase(),
    "hangup": inputs.HangUp(),
}
_Received = Annotated[_Text | _Dtmf | _Played | _Bare, Field(discriminator="type")]
_RECEIVED: TypeAdapter[_Received] = TypeAdapter(_Received)


def decode(text: str) -> inputs.CallInput:
    try:
        message = _RECEIVED.validate_json(text)
    except ValidationError as error:
        raise OffhookError(_complaint(error)) from None
    match message:
        case _Text():
            return typed(message.text)
        case _Dtmf():
            return inputs.Key(message.digit)
        case _Played():
            return inputs.Played(message.ms, message.id)
        case _Bare():
            return _BARE[message.type]


def typed(text: str) -> inputs.Text:
    if len(text) > MAX_TEXT_CHARS:
        raise OffhookError(f"a typed turn may have at most {MAX_TEXT_CHARS:,} characters")
    if not text.strip():
        raise OffhookError("a typed turn must have some text")
    return inputs.Text(text.strip())


def _complaint(error: ValidationError) -> str:
    first = error.errors()[0]
    if first["type"] == "json_invalid":
        return f"the message is not JSON: {first['ctx']['error']}"
    if not first["loc"]:
        kinds = "text, dtmf, erase, played, typing or hangup"
        return f"a message must be an object whose type is {kinds}"
    return f"bad {first['loc'][0]} message: {first['loc'][-1]}: {first['msg']}"
