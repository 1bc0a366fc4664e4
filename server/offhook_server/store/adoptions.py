"""Models that were learned from calls. The latest of a domain serves; the rest can be restored."""

import hashlib
import io
import json
import zipfile
from collections.abc import Collection
from typing import NamedTuple

import sqlalchemy as sa

from offhook_server.store.database import StoreError, StorePart, reading, writing
from offhook_server.store.tables import models

KEPT = 5
# In an archive: the corrected turns that its model was trained on, a call to a line.
LESSONS = "lessons.jsonl"


class Adoption(NamedTuple):
    id: int
    source: str
    digest: str


class Adoptions(StorePart):
    def latest(self, domain: str) -> Adoption | None:
        with reading(self._engine) as connection:
            return next(iter(_of(connection, domain)), None)

    def archive(self, adoption: Adoption) -> bytes:
        with reading(self._engine) as connection:
            query = sa.select(models.c.archive).filter_by(digest=adoption.digest).limit(1)
            archive: bytes = connection.execute(query).scalar_one()
            return archive

    def adopt(self, domain: str, source: str, archive: bytes, replaces: Adoption | None) -> None:
        with writing(self._engine) as connection:
            earlier = _of(connection, domain)
            if next(iter(earlier), None) != replaces:
                raise StoreError(f"another model of {domain} was adopted meanwhile; learn again")
            row = {"domain": domain, "source": source, **_columns(archive)}
            connection.execute(models.insert(), row)
            oldest = [each.id for each in earlier[KEPT - 1 :]]
            connection.execute(models.delete().where(models.c.id.in_(oldest)))

    def withdraw(self, adoption: Adoption) -> None:
        with writing(self._engine) as connection:
            connection.execute(models.delete().filter_by(id=adoption.id))


def forget_lessons(
    connection: sa.Connection, domains: Collection[str], call_ids: Collection[str]
) -> None:
    """Takes those calls' turns out of every kept model, so that no later one is taught them."""
    for model in connection.execute(models.select().where(models.c.domain.in_(domains))).all():
        with zipfile.ZipFile(io.BytesIO(model.archive)) as old:
            lessons = old.read(LESSONS).splitlines(keepends=True)
            others = [line for line in lessons if json.loads(line)["id"] not in call_ids]
            if others == lessons:
                continue
            with zipfile.ZipFile(packed := io.BytesIO(), "w") as new:
                for each in old.infolist():
                    is_lessons = each.filename == LESSONS
                    new.writestr(each, b"".join(others) if is_lessons else old.read(each))
        connection.execute(models.update().filter_by(id=model.id), _columns(packed.getvalue()))


def _columns(archive: bytes) -> dict[str, object]:
    return {"digest": hashlib.sha256(archive).hexdigest()[:20], "archive": archive}


def _of(connection: sa.Connection, domain: str) -> list[Adoption]:
    query = sa.select(*models.c[Adoption._fields]).where(models.c.domain == domain)
    return [Adoption(*row) for row in connection.execute(query.order_by(models.c.id.desc()))]
