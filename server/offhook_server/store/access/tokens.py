"""The operator's token. Only its digest is stored, so a copy of the database does not give it."""

import hashlib
import secrets

import sqlalchemy as sa

from offhook_server.store.database import StorePart, writing
from offhook_server.store.tables import tokens


class Tokens(StorePart):
    def make(self, replace: bool) -> str | None:
        """None if there is one already, and it is not to be replaced."""
        token = secrets.token_urlsafe(24)
        with writing(self._engine) as connection:
            if not replace and connection.scalar(sa.select(tokens.c.id)) is not None:
                return None
            connection.execute(tokens.delete())
            connection.execute(tokens.insert(), {"digest": digest(token)})
        return token

    def current_digest(self) -> str | None:
        return next((row["digest"] for row in self._read(tokens.select())), None)


def digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
