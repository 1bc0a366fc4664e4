"""Learning from corrections, at a button. The server that takes the request runs the command."""

from collections.abc import Mapping

from fastapi import APIRouter, HTTPException
from pydantic import BaseModel

from offhook.conversation.conversation import Conversation
from offhook_server.store.records import Records
from offhook_server.store.teaching.runs import Run
from offhook_server.web.console.requests import Number, served_line


class Learning(BaseModel):
    # Of the calls that are stored.
    corrected_turns: int
    run: Run | None
    # The id of the learned model that serves. Null: the line is as its files describe it.
    model: int | None


def add_learning(api: APIRouter, records: Records, served: Mapping[str, Conversation]) -> None:
    runs = records.learning_runs

    @api.get("/domains/{name}/learning")
    def read_learning(name: str) -> Learning:
        served_line(served, name)
        adoption = records.adoptions.latest(name)
        return Learning(
            corrected_turns=records.corrections.count(name),
            run=runs.latest(name),
            model=adoption.id if adoption else None,
        )

    @api.post("/domains/{name}/learning", status_code=202)
    def start_learning(name: str) -> Learning:
        served_line(served, name)
        if busy := runs.ask(name):
            raise HTTPException(409, f"{busy} is learning now, and one line learns at a time")
        return read_learning(name)

    @api.delete("/domains/{name}/models/{model}", status_code=204)
    def restore_model(name: str, model: Number) -> None:
        """Goes back to the model before. It names the serving one, so a repeat goes no further."""
        served_line(served, name)
        adoption, run = records.adoptions.latest(name), runs.latest(name)
        if not adoption or adoption.id != model:
            raise HTTPException(404, "that model no longer serves")
        if run and run.state in ("waiting", "running"):
            raise HTTPException(409, "the line is learning now; wait until it is done")
        records.adoptions.withdraw(adoption)
        runs.note_restored(name)
