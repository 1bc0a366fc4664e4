"""A domain's scripted conversations: what a caller types, and what must come of it."""

from collections.abc import Callable, Iterator
from datetime import datetime
from pathlib import Path
from typing import Annotated, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    NaiveDatetime,
    TypeAdapter,
    field_validator,
    model_validator,
)

from offhook.acts import Facts, Hypothesis
from offhook.conversation import callback
from offhook.conversation.conversation import Conversation
from offhook.conversation.state import State
from offhook.dialogue.tasks.holds import busy_with
from offhook.dialogue.tasks.stored import Stored
from offhook.domain.checks import Findings
from offhook.domain.model import Domain
from offhook.domain.spec import Texts
from offhook.domain.yaml_file import Mistakes, YamlFile, suggestion
from offhook.turn import (
    Answer,
    Booking,
    Commit,
    Committed,
    Input,
    Keyed,
    Query,
    Said,
    TransferFailed,
    Turn,
)

FILE = "tests.yaml"


class _Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Step(_Section):
    say: str | None = None
    press: str | None = None
    # Words that the reply must hold, and must not, in any case.
    hear: Texts = ()
    not_hear: Texts = ()
    asks: str | None = None
    # Values that must be stored in this turn. A turn without this must store nothing.
    stores: dict[str, str] | None = None
    items: tuple[dict[str, str], ...] | None = None

    @model_validator(mode="before")
    @classmethod
    def _no_words_cut_off(cls, given: object) -> object:
        """In `{say: no, thanks}`, YAML takes "thanks" for a key."""
        for key, value in given.items() if isinstance(given, dict) else ():
            if value == "" and key not in cls.model_fields:
                raise ValueError(f"`{key}` was cut off by a comma; put quotes around the words")
        return given

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if self.items is not None and self.stores is None:
            raise ValueError("`items` needs `stores` beside it, if only `stores: {}`")
        if (self.say is None) == (self.press is None):
            raise ValueError("give either `say` or `press`")
        return self


class Earlier(_Section):
    task: str
    reference: str
    slots: dict[str, str] = {}
    items: tuple[dict[str, str], ...] = ()


class Script(_Section):
    name: str
    now: NaiveDatetime
    # What was booked before the call.
    bookings: tuple[Earlier, ...] = ()
    turns: Annotated[tuple[Step, ...], Field(min_length=1)]

    @field_validator("now", mode="before")
    @classmethod
    def _iso(cls, given: object) -> datetime:
        try:
            return datetime.fromisoformat(str(given))
        except ValueError:
            raise ValueError("write it as 2030-03-04 18:00") from None


def read_scripts(path: Path, domain: Domain) -> tuple[YamlFile, list[Script]]:
    file = YamlFile(path)
    keys = {key for form in (Step, Earlier, Script) for key in form.model_fields}
    scripts = file.parsed(TypeAdapter(Annotated[list[Script], Field(min_length=1)]), keys)
    if found := [file.located(*each) for each in _unknown_slots(scripts, domain)]:
        raise Mistakes(found)
    return file, scripts


def _unknown_slots(scripts: list[Script], domain: Domain) -> Findings:
    for number, script in enumerate(scripts):
        for position, step in enumerate(script.turns):
            # A call-back request asks for a number, whatever the domain's slots.
            if step.asks and step.asks not in (*domain.slots, callback.SLOT):
                cause = f"there is no slot `{step.asks}`{suggestion(step.asks, domain.slots)}"
                yield (number, "turns", position, "asks"), cause


class Rehearsal:
    """One script's call. Nothing is stored, and only the hooks that change nothing are asked."""

    def __init__(
        self, conversation: Conversation, script: Script, hooks: Callable[[Query], Answer]
    ) -> None:
        self._conversation, self._script, self._hooks = conversation, script, hooks
        self._stored = Stored(conversation.domain)
        self._booked = {
            each.reference: Booking(each.reference, each.slots, each.items, each.task)
            for each in script.bookings
        }
        self.turn = conversation.start(script.now, seed=0)
        self.transcript = [f"Line:   {self.turn.reply.text if self.turn.reply else ''}"]

    def first_failure(self) -> tuple[int, str] | None:
        """The position of the turn that went wrong, and how."""
        for position, step in enumerate(self._script.turns):
            if self.turn.end:
                return position, "the call had already ended"
            if failure := next(self._failures(step), None):
                return position, failure
        return None

    def _failures(self, step: Step) -> Iterator[str]:
        given = Said((Hypothesis(step.say),)) if step.say is not None else Keyed(step.press or "")
        turns = list(self.play(given))
        replies = [turn.reply for turn in turns if turn.reply]
        text = " ".join(reply.text for reply in replies)
        self.transcript += [f"Caller: {step.say or step.press}", f"Line:   {text}"]
        commit = next((turn.commit for turn in turns if turn.commit), None)
        if bool(commit) != (step.stores is not None):
            yield (
                "it stored a result, which this turn does not expect"
                if commit
                else "it stored nothing"
            )
        if commit and not _holds(commit.slots, step.stores or {}):
            yield f"it stored {dict(commit.slots)}"
        if (
            commit
            and step.items is not None
            and not (
                len(commit.items) == len(step.items) and all(map(_holds, commit.items, step.items))
            )
        ):
            yield f"it stored the items {[dict(item) for item in commit.items]}"
        yield from (
            f"the reply lacks `{s}`" for s in step.hear if s.casefold() not in text.casefold()
        )
        yield from (
            f"the reply holds `{s}`" for s in step.not_hear if s.casefold() in text.casefold()
        )
        if step.asks and not any(
            (a.act, a.slot) == ("request", step.asks) for a in replies[-1].acts
        ):
            yield f"it did not ask for {step.asks}"

    def play(self, given: Input) -> Iterator[Turn[State]]:
        turn = self.turn = self._conversation.respond(self.turn.state, given, self._script.now)
        yield turn
        if turn.query:
            yield from self.play(self._answer(turn.query))
        elif turn.commit:
            yield from self.play(Committed(self._store(turn.commit)))
        elif turn.hand_over:
            yield from self.play(TransferFailed())

    def _store(self, commit: Commit) -> str:
        reference = commit.replaces or str(10_000_001 + len(self.transcript))
        self._booked.pop(reference, None)
        if not commit.cancels:
            self._booked[reference] = Booking(reference, commit.slots, commit.items, commit.task)
        return reference

    def _answer(self, query: Query) -> Answer:
        if query.kind in ("lookup", "check"):
            return self._hooks(query)
        booked = list(map(self._stored.respelled, reversed(self._booked.values())))
        others = (each for each in booked if each.reference != query.replaces)
        if query.kind == "taken":
            return Answer(self._stored.taken(query.claims, others))
        if query.kind == "busy":
            return Answer(busy=busy_with(filter(None, map(self._stored.hold, others))))
        same = self._stored.identities
        found = (
            each
            for each in booked
            if each.task == query.task
            and _holds(same({**each.slots, "reference": each.reference}), same(query.slots))
        )
        return Answer(bookings=tuple(found))


def _holds(facts: Facts, wanted: Facts) -> bool:
    return all(facts.get(name, "").casefold() == value.casefold() for name, value in wanted.items())
