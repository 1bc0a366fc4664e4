"""What callers asked that a line could not answer, and the answers that its owner gives."""

import unicodedata
from collections.abc import Mapping
from typing import Annotated

from fastapi import APIRouter, HTTPException
from pydantic import AfterValidator, BaseModel, Field

from offhook.acts import Hypothesis
from offhook.conversation.conversation import Conversation
from offhook.turn import MOST_QUERIES, Answer, Said
from offhook_server.calls.taught import TaughtLines
from offhook_server.store import tables
from offhook_server.store.records import Records
from offhook_server.store.teaching.answers import MOST_ASKINGS, AnswerError, StoredAnswer, Written
from offhook_server.web.console.grouping import Group, Wording, grouped, wordings_of
from offhook_server.web.console.requests import LARGEST_ID, Number, served_line


def _plain(text: str) -> str:
    kept = (" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in text)
    if not any(map(str.isalnum, text)):
        # The schema cannot say this, so it is no 422.
        raise HTTPException(409, "a question or an answer needs some words")
    return " ".join("".join(kept).split())


def _sentence(text: str) -> str:
    """The line's next question follows it."""
    return f"{text}." if text[-1].isalnum() else text


Question = Annotated[str, Field(max_length=200), AfterValidator(_plain)]
Ids = Annotated[list[Annotated[int, Field(ge=0, le=LARGEST_ID)]], Field(max_length=MOST_ASKINGS)]


class NewAnswer(BaseModel, extra="forbid"):
    # Read to a caller whose words are only close to it, who is asked if they meant it.
    question: Question
    answer: Annotated[str, Field(max_length=600), AfterValidator(_plain), AfterValidator(_sentence)]
    wordings: Annotated[list[Question], Field(max_length=20)] = []
    # Callers' questions that it answers, beside those that it has already.
    asked: Ids = []


class ListedAnswer(StoredAnswer):
    asked: list[Wording]


class Sorting(BaseModel, extra="forbid"):
    """The questions leave any answer that they had."""

    ids: Ids
    dismissed: Annotated[bool, Field(strict=True)] = False
    # Kept out of every group, and given no other question's answer. Null leaves that as it is.
    apart: Annotated[bool, Field(strict=True)] | None = None


class Trial(BaseModel, extra="forbid"):
    words: Question


class Tried(BaseModel):
    reply: str
    # It holds one of the owner's answers.
    is_taught: bool


def add_questions(api: APIRouter, records: Records, served: Mapping[str, Conversation]) -> None:
    answers = records.answers

    @api.get("/domains/{name}/questions")
    def list_questions(name: str, dismissed: bool = False) -> list[Group]:
        """Grouped by meaning, the commonest first."""
        line = served_line(served, name)
        return grouped(answers.dismissed(name) if dismissed else answers.waiting(name), line)

    @api.put("/domains/{name}/questions", status_code=204)
    def sort_questions(name: str, body: Sorting) -> None:
        served_line(served, name)
        if not answers.sort(name, body.ids, body.dismissed, body.apart):
            raise HTTPException(404, "those questions are no longer stored")

    @api.get("/domains/{name}/answers")
    def list_answers(name: str) -> list[ListedAnswer]:
        """Latest first."""
        served_line(served, name)
        asked = answers.answered(name)
        return [
            ListedAnswer(**vars(each), asked=wordings_of(asked.get(each.id, ())))
            for each in answers.of(name)
        ]

    def save(name: str, answer_id: int | None, body: NewAnswer) -> StoredAnswer:
        served_line(served, name)
        written = Written(**body.model_dump())
        try:
            saved = answers.save(name, answer_id, written, body.asked)
        except AnswerError as error:
            raise HTTPException(409, str(error)) from None
        if saved is None:
            raise HTTPException(404, "that answer has been removed")
        return StoredAnswer(id=saved, **vars(written))

    @api.post("/domains/{name}/answers", status_code=201)
    def add_answer(name: str, body: NewAnswer) -> StoredAnswer:
        """Every call that begins from now on has it."""
        return save(name, None, body)

    @api.put("/domains/{name}/answers/{answer_id}")
    def change_answer(name: str, answer_id: Number, body: NewAnswer) -> StoredAnswer:
        return save(name, answer_id, body)

    @api.delete("/domains/{name}/answers/{answer_id}", status_code=204)
    def remove_answer(name: str, answer_id: Number) -> None:
        """Its callers' questions wait for an answer again."""
        served_line(served, name)
        if not answers.remove(name, answer_id):
            raise HTTPException(404, "that answer has been removed")

    taught = TaughtLines(answers)

    @api.post("/domains/{name}/trials")
    def try_question(name: str, body: Trial) -> Tried:
        """What a caller who opened with those words would hear. Nothing is stored."""
        line = served_line(served, name)
        line = line.knowing(taught.current(name, line))
        now = line.domain.local(tables.now())
        turn = line.respond(line.start(now, 0).state, Said((Hypothesis(body.words),)), now)
        for _ in range(MOST_QUERIES):
            turn = line.respond(turn.state, Answer(), now) if turn.query else turn
        is_taught = any(move.wording == "taught_answer" for move in turn.state.dialogue.said)
        return Tried(reply=turn.reply.text if turn.reply else "", is_taught=is_taught)
