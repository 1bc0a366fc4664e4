"""Each line's latest request to learn. Any server that has the line may take it up."""

from datetime import datetime, timedelta
from typing import Literal

import sqlalchemy as sa
from pydantic import BaseModel

from offhook_server.store import tables
from offhook_server.store.database import StorePart, writing
from offhook_server.store.tables import learning_runs as runs

# A server that has not renewed its run for this long has stopped.
_LOST_AFTER = timedelta(seconds=60)
_LOST = "the server stopped before it was done"
_UNDER_WAY = ("waiting", "running")

State = Literal["waiting", "running", "adopted", "kept", "failed", "restored"]
Step = Literal["reading", "trial", "training", "policy", "rehearsing"]


class Comparison(BaseModel):
    """Each pair is of the serving model and the new one."""

    held_out: bool
    turns: int
    right: tuple[int, int]
    false_yeses: tuple[int, int]


class Progress(BaseModel):
    step: Step = "reading"
    calls: int | None = None
    corrected: int | None = None
    comparisons: list[Comparison] = []
    scripts_passed: int | None = None


class Run(BaseModel):
    id: int
    time: datetime
    seen_at: datetime
    # kept: the new model did not pass, and `problem` says why.
    state: State
    progress: Progress
    problem: str | None


class Runs(StorePart):
    def latest(self, domain: str) -> Run | None:
        for row in self._read(runs.select().filter_by(domain=domain)):
            run = Run(**row)
            if run.state in _UNDER_WAY and run.seen_at < tables.now() - _LOST_AFTER:
                return run.model_copy(update={"state": "failed", "problem": _LOST})
            return run
        return None

    def ask(self, domain: str) -> str | None:
        """One runs at a time. If one is under way, this gives its line and asks for nothing."""
        with writing(self._engine) as connection:
            if busy := connection.scalar(sa.select(runs.c.domain).where(_is_under_way())):
                return str(busy)
            # Inserted before the old one goes, so that its id is never used again.
            row = {"domain": domain, "state": "waiting", "progress": {}, "seen_at": tables.now()}
            new = connection.execute(runs.insert().values(row).returning(runs.c.id)).scalar_one()
            connection.execute(runs.delete().filter_by(domain=domain).where(runs.c.id != new))
            return None

    def take(self, domain: str) -> int | None:
        """The id of the line's waiting run, for one server only."""
        run = self.latest(domain)
        is_taken = run and run.state == "waiting" and self._set(run.id, "waiting", state="running")
        return run.id if run and is_taken else None

    def renew(self, run_id: int) -> None:
        self._set(run_id, "running")

    def advance(self, run_id: int, progress: Progress) -> None:
        self._set(run_id, "running", progress=progress.model_dump(mode="json"))

    def end(self, run_id: int, state: State, problem: str | None = None) -> None:
        """The first end that it is given stands."""
        self._set(run_id, "running", state=state, problem=problem)

    def note_restored(self, domain: str) -> None:
        if run := self.latest(domain):
            self._set(run.id, "adopted", state="restored")

    def _set(self, run_id: int, was: State, **values: object) -> bool:
        update = runs.update().filter_by(id=run_id, state=was)
        with writing(self._engine, alone=False) as connection:
            return connection.execute(update.values(seen_at=tables.now(), **values)).rowcount > 0


def _is_under_way() -> sa.ColumnElement[bool]:
    return runs.c.state.in_(_UNDER_WAY) & (runs.c.seen_at >= tables.now() - _LOST_AFTER)
