"""The owner's answers to what callers asked.

A caller's wording stays in its call's flag, which only points to the answer. So it goes when that
call is erased, deleted or expires.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime

import sqlalchemy as sa
from pydantic import BaseModel

from offhook.acts import TaughtAnswer
from offhook.errors import OffhookError
from offhook.understanding.reader.taught import Teaching
from offhook_server.store import tables
from offhook_server.store.database import StorePart, writing
from offhook_server.store.questions import IS_QUESTION, WORDS, as_reason, gist_of, unpacked
from offhook_server.store.tables import answers, flags

MOST_ANSWERS = 500
# Of one line's questions, the latest so many are looked at.
MOST_ASKINGS = 5000
_MOST_CALLERS_WORDINGS = 20

_HAS_WORDS = IS_QUESTION & (flags.c.reason != as_reason(""))
_ASKINGS = sa.select(*flags.c["id", "time", "call_id", "answer_id", "apart"], WORDS)


class AnswerError(OffhookError):
    """It clashes with the line's other answers."""


class Asking(BaseModel):
    """One time that a question was asked."""

    id: int
    time: datetime
    call_id: str
    question: str
    answer_id: int | None
    # The owner has said that it is a question of its own.
    apart: bool | None


class Written(BaseModel):
    """What the owner typed."""

    question: str
    answer: str
    wordings: list[str]


class StoredAnswer(Written):
    id: int


class Answers(StorePart):
    def of(self, domain: str) -> list[StoredAnswer]:
        """Latest first."""
        query = answers.select().filter_by(domain=domain).order_by(answers.c.id.desc())
        return [StoredAnswer(**row) for row in self._read(query)]

    def waiting(self, domain: str) -> list[Asking]:
        return self._askings(domain, flags.c.done_at.is_(None) & flags.c.answer_id.is_(None))

    def last_asked(self, domain: str) -> int | None:
        """The id of its latest question."""
        query = sa.select(flags.c.id).filter_by(domain=domain).where(_HAS_WORDS)
        rows = self._read(query.order_by(flags.c.id.desc()).limit(1))
        return next((row["id"] for row in rows), None)

    def dismissed(self, domain: str) -> list[Asking]:
        return self._askings(domain, flags.c.done_at.is_not(None) & flags.c.answer_id.is_(None))

    def answered(self, domain: str) -> dict[int, list[Asking]]:
        found = defaultdict(list)
        for asking in self._askings(domain, flags.c.answer_id.is_not(None)):
            found[asking.answer_id or 0].append(asking)
        return found

    def teaching(self, domain: str) -> Teaching:
        if not (stored := self.of(domain)):
            return Teaching()
        asked = self.answered(domain)

        def taught(each: StoredAnswer) -> TaughtAnswer:
            heard = _distinct(asked.get(each.id, ()))[:_MOST_CALLERS_WORDINGS]
            return TaughtAnswer(each.question, each.answer, (*each.wordings, *heard))

        others = self._askings(domain, flags.c.apart.is_(True) & flags.c.answer_id.is_(None))
        return Teaching(tuple(map(taught, stored)), _distinct(others))

    def save(
        self, domain: str, answer_id: int | None, written: Written, asked: Sequence[int]
    ) -> int | None:
        """A new one if it has no id; None if that id is gone. It gains the askings `asked`."""
        with writing(self._engine) as connection:
            all_own = connection.execute(answers.select().filter_by(domain=domain)).all()
            for other in all_own:
                if other.id != answer_id and gist_of(other.question) == gist_of(written.question):
                    raise AnswerError("that question has an answer already; edit that one")
            row = written.model_dump(include={*Written.model_fields})
            if answer_id is None:
                if len(all_own) >= MOST_ANSWERS:
                    raise AnswerError(f"a line may have {MOST_ANSWERS} answers; remove one first")
                adding = answers.insert().values(domain=domain, **row).returning(answers.c.id)
                answer_id = connection.execute(adding).scalar_one()
            elif answer_id in (each.id for each in all_own):
                connection.execute(answers.update().filter_by(id=answer_id).values(row))
            else:
                return None
            connection.execute(_mark(domain, asked, answer_id=answer_id, done_at=tables.now()))
            return answer_id

    def remove(self, domain: str, answer_id: int) -> bool:
        """Its callers' questions wait for an answer again."""
        with writing(self._engine) as connection:
            reopening = flags.update().filter_by(domain=domain, answer_id=answer_id)
            connection.execute(reopening.values(answer_id=None, done_at=None))
            removal = answers.delete().filter_by(domain=domain, id=answer_id)
            return connection.execute(removal).rowcount > 0

    def sort(self, domain: str, asked: Sequence[int], dismissed: bool, apart: bool | None) -> int:
        """Takes them from any answer. Returns how many there were."""
        values = {"answer_id": None, "done_at": tables.now() if dismissed else None}
        with writing(self._engine) as connection:
            marking = _mark(domain, asked, **values, **({} if apart is None else {"apart": apart}))
            return connection.execute(marking).rowcount

    def _askings(self, domain: str, chosen: sa.ColumnElement[bool]) -> list[Asking]:
        query = _ASKINGS.where(flags.c.domain == domain, _HAS_WORDS, chosen)
        return self._read_as(Asking, query.order_by(flags.c.id.desc()).limit(MOST_ASKINGS))


def forget_wordings(connection: sa.Connection, call_ids: Collection[str]) -> None:
    """Before those calls' flags go: an answer loses any wording that was copied from them alone."""
    if not (stored := connection.execute(answers.select()).all()):
        return
    erased, others = set[tuple[str, str]](), set[tuple[str, str]]()
    for row in connection.execute(flags.select().where(_HAS_WORDS)).mappings():
        asked = row["domain"], gist_of(unpacked(row)["question"])
        (erased if row["call_id"] in call_ids else others).add(asked)
    theirs = erased - others
    for each in stored:
        gone = {words for domain, words in theirs if domain == each.domain}
        left = [words for words in (each.question, *each.wordings) if gist_of(words) not in gone]
        if len(left) > len(each.wordings):
            continue
        # Nobody has approved another caller's words to be spoken, so they do not stand in.
        values = {"question": left[0] if left else "", "wordings": left[1:]}
        connection.execute(answers.update().filter_by(id=each.id).values(values))


def _mark(domain: str, asked: Sequence[int], **values: object) -> sa.Update:
    chosen = flags.update().filter_by(domain=domain).where(IS_QUESTION, flags.c.id.in_(asked))
    return chosen.values(values)


def _distinct(askings: Collection[Asking]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(asking.question for asking in askings))
