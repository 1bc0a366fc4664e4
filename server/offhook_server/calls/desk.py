"""The owner's own bookings, changes and cancellations. Each is committed as a caller's is."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import TypeVar

from offhook.acts import Facts, Move
from offhook.dialogue.entry import Entry
from offhook.dialogue.planning.read_back import is_unchanged
from offhook.dialogue.state import DialogueState, Unavailable, Unknown
from offhook.dialogue.tasks.catalogue import Tasks
from offhook.dialogue.tasks.stored import Stored
from offhook.domain.model import Domain, Row
from offhook.turn import MOST_QUERIES, Booking, Commit, CommitUnknown, Outcome, Query, Refusal
from offhook_server.calendars.fetching import CalendarError
from offhook_server.calls.backend import Backend, Clerk
from offhook_server.calls.entries import DeclinedError, checked_values, objection, refusal_in_words
from offhook_server.calls.reductions import reduced
from offhook_server.store import tables
from offhook_server.store.bookings.ledger import UnsettledError
from offhook_server.store.origin import OWNER, Origin

_NO_ANSWER = "a calendar, your own system or the database did not answer, so nothing was changed"

_Result = TypeVar("_Result")


@dataclass(frozen=True, slots=True)
class Done:
    booking: Booking
    # It is recorded and holds its place, but the owner's own system has not said yes or no.
    is_unknown: bool


class Desk:
    """For one line. A `key` names one request: however often it comes, it stores one commit."""

    def __init__(self, backend: Backend, line: str, domain: Domain) -> None:
        self.domain, self.entry = domain, Entry(domain)
        self._backend, self._line, self._stored = backend, line, Stored(domain)
        self._ledger = backend.records.ledger

    async def standing(self, reference: str, version: int | None = None) -> tuple[int, Booking]:
        """With its version, which must be the one that the owner saw."""
        try:
            found = await self._backend.store(lambda: self._ledger.current(self._line, reference))
        except UnsettledError:
            waiting = "your own system has yet to answer for this booking, so it cannot be changed"
            raise DeclinedError(waiting) from None
        if found is None or version not in (None, found[0]):
            raise refusal_in_words(Refusal("outdated" if found else "gone"))
        return found[0], self._stored.respelled(found[1])

    async def free_times(
        self, task: str, typed: Mapping[str, str], moving: str | None
    ) -> list[Row]:
        before = (await self.standing(moving))[1] if moving else None
        rows = await self._work(self._clerk(""), task, typed, before, self.entry.times)
        if isinstance(rows, Move):
            raise objection(rows, self.domain)
        return rows

    async def book(self, key: str, task: str, typed: Mapping[str, str]) -> Done:
        return await self._commit(key, lambda clerk: self._proposal(clerk, task, typed, None))

    async def change(
        self, key: str, reference: str, version: int, typed: Mapping[str, str]
    ) -> Done:
        async def plan(clerk: Clerk) -> Commit:
            _, before = await self.standing(reference, version)
            return await self._proposal(clerk, before.task, typed, before)

        return await self._commit(key, plan)

    async def reduce(
        self, key: str, reference: str, version: int, quantities: Sequence[int]
    ) -> Done:
        async def plan(clerk: Clerk) -> Commit:
            _, before = await self.standing(reference, version)
            commit = await asyncio.to_thread(
                lambda: reduced(Tasks(self.domain), before, quantities)
            )
            return await self._checked(clerk, commit)

        return await self._commit(key, plan)

    async def cancel(self, key: str, reference: str, version: int) -> Done:
        async def plan(_: Clerk) -> Commit:
            before = (await self.standing(reference, version))[1]
            return Commit(before.task, {}, replaces=reference, cancels=True, before=before)

        return await self._commit(key, plan)

    async def _commit(self, key: str, plan: Callable[[Clerk], Awaitable[Commit]]) -> Done:
        clerk = self._clerk(key)
        try:
            commit = await plan(clerk)
            # Only now, since a first try that the plan ran into must have been stored by then.
            if not await self._recorded(clerk):
                outcome = await clerk.commit(commit, 0)
                if isinstance(outcome, Refusal):
                    raise refusal_in_words(outcome)
        except (DeclinedError, CalendarError, UnsettledError) as error:
            if not await self._recorded(clerk):
                raise DeclinedError(str(error)) from None
        recorded = await self._recorded(clerk)
        assert recorded, "it has just been stored"
        outcome, booking = recorded
        if isinstance(outcome, Refusal):
            raise refusal_in_words(outcome)
        return Done(booking, isinstance(outcome, CommitUnknown))

    async def _recorded(self, clerk: Clerk) -> tuple[Outcome, Booking] | None:
        return await self._backend.store(lambda: self._ledger.outcome_of(clerk.origin))

    async def _proposal(
        self, clerk: Clerk, task: str, typed: Mapping[str, str], before: Booking | None
    ) -> Commit:
        def propose(state: DialogueState, now: datetime) -> Commit | Move:
            return self.entry.proposal(state, now, checked_values(typed, task, self.domain, now))

        commit = await self._work(clerk, task, typed, before, propose)
        if isinstance(commit, Move):
            raise objection(commit, self.domain)
        diary = self.domain.diaries.get(task)
        is_handed_on = before and diary and before.slots.get(diary.who) != commit.slots[diary.who]
        if is_unchanged(commit, self.entry.tasks[task]) and not is_handed_on:
            raise DeclinedError("that is how the booking already stands")
        return await self._checked(clerk, commit)

    async def _checked(self, clerk: Clerk, commit: Commit) -> Commit:
        if self.domain.tasks[commit.task].hooks.check:
            check = Query(
                "check", commit.task, commit.slots, commit.items, replaces=commit.replaces
            )
            if (answer := await clerk.answer(check)).failed:
                raise DeclinedError(_NO_ANSWER)
            if answer.refusal:
                raise refusal_in_words(answer.refusal)
        return commit

    async def _work(
        self,
        clerk: Clerk,
        task: str,
        typed: Mapping[str, str],
        before: Booking | None,
        job: Callable[[DialogueState, datetime], _Result],
    ) -> _Result:
        """As a turn is worked out: again and again, until it has all that it asks for."""
        if task not in self.entry.tasks or (before and before.task != task):
            raise DeclinedError("that cannot be booked or changed from here")
        now = self.domain.local(tables.now())
        values: Facts = {
            **(before.slots if before else {}),
            **checked_values(typed, task, self.domain, now),
        }
        if against := self.entry.against_person(task, values):
            raise objection(against, self.domain)
        state = self.entry.begin(task, values, before)
        for _ in range(MOST_QUERIES):
            try:
                return await asyncio.to_thread(job, state, now)
            except Unknown as unknown:
                answer = await clerk.answer(unknown.query)
                busy = self.entry.narrowed(answer.busy, task, values)
                state = state.with_answer(unknown.query, replace(answer, busy=busy))
            except Unavailable:
                break
        raise DeclinedError(_NO_ANSWER)

    def _clerk(self, key: str) -> Clerk:
        return Clerk(self._backend, Origin(OWNER + key, self._line, None), self.domain)
