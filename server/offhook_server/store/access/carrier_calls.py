"""How far each of a carrier's calls has got, since its requests may reach any server.

Ids and tokens are kept as digests, and the caller's number only within the token's.
"""

import secrets
from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta
from typing import Literal

import sqlalchemy as sa

from offhook_server.store import tables
from offhook_server.store.access.tokens import digest
from offhook_server.store.database import StorePart, writing
from offhook_server.store.tables import carrier_calls

TOKEN_LIFE = timedelta(seconds=60)
# Longer than a carrier lets a call last.
_KEPT = timedelta(days=2)

# offered: a token is out. returning: the same, after a hand-over that nobody took.
# leaving: the stream was closed for a hand-over. broken: it ended before the dialogue did.
Stage = Literal["offered", "talking", "leaving", "ringing", "returning", "taken", "over", "broken"]


@dataclass(frozen=True, slots=True)
class Standing:
    key: str
    domain: str
    stage: Stage


def call_key(carrier: str, call_id: str) -> str:
    return digest(f"{carrier} {call_id}")


class CarrierCalls(StorePart):
    def offer(self, key: str, domain: str, caller: str | None) -> str | None:
        """A token for a new call's stream. None if it has had one: the request is a replay."""
        token, row = _new_token(caller)
        with writing(self._engine) as connection:
            unserved = carrier_calls.c.stage.in_(("offered", "returning", "broken"))
            connection.execute(carrier_calls.delete().filter_by(key=key).where(unserved))
            if connection.execute(carrier_calls.select().filter_by(key=key)).first():
                return None
            row |= {"key": key, "domain": domain, "stage": "offered"}
            connection.execute(carrier_calls.insert(), row)
        return token

    def offer_return(self, key: str, caller: str | None) -> str | None:
        """A token for the stream that follows a hand-over. None if no person was being rung."""
        token, row = _new_token(caller)
        changed = self._change(key, ("ringing", "returning"), row | {"stage": "returning"})
        return token if changed else None

    def redeem(self, keys: Collection[str], token: str, caller: str | None) -> Standing | None:
        """The call as it stood, if the token is its own, is fresh and has not been used."""
        valid = sa.and_(
            carrier_calls.c.key.in_(keys),
            carrier_calls.c.token == _seal(token, caller),
            carrier_calls.c.time > tables.now() - TOKEN_LIFE,
        )
        # A stranger's guess must not take the lock that bookings need.
        if not (found := self._find(valid)):
            return None
        with writing(self._engine, alone=False) as connection:
            spend = carrier_calls.update().where(valid).values(token=None, stage="talking")
            return found if connection.execute(spend).rowcount else None

    def standing(self, key: str) -> Standing | None:
        return self._find(carrier_calls.c.key == key)

    def move(self, key: str, stage: Stage, *only_from: Stage) -> bool:
        return self._change(key, only_from, {"stage": stage, "token": None})

    def delete_expired(self) -> None:
        with writing(self._engine, alone=False) as connection:
            old = carrier_calls.c.time < tables.now() - _KEPT
            connection.execute(carrier_calls.delete().where(old))

    def _find(self, condition: sa.ColumnElement[bool]) -> Standing | None:
        rows = self._read(sa.select(*carrier_calls.c["key", "domain", "stage"]).where(condition))
        return Standing(**rows[0]) if rows else None

    def _change(self, key: str, stages: Collection[Stage], values: dict[str, object]) -> bool:
        change = carrier_calls.update().filter_by(key=key).where(carrier_calls.c.stage.in_(stages))
        with writing(self._engine, alone=False) as connection:
            return bool(connection.execute(change.values(values)).rowcount)


def _new_token(caller: str | None) -> tuple[str, dict[str, object]]:
    token = secrets.token_urlsafe(24)
    return token, {"token": _seal(token, caller), "time": tables.now()}


def _seal(token: str, caller: str | None) -> str:
    """The number travels beside the token, and cannot be changed on the way."""
    return digest(repr((token, caller)))
