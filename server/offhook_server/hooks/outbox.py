"""Sends recorded commits to their hooks, again and again until each has said yes or no."""

import logging
import threading
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from datetime import timedelta

from offhook.errors import OffhookError
from offhook.turn import CommitUnknown, Outcome, Refusal
from offhook_server.background import in_thread
from offhook_server.hooks.contract import HookError
from offhook_server.hooks.domain_hooks import COMMIT_LIMIT_S, Hooks
from offhook_server.store.bookings.ledger import Ledger, Pending
from offhook_server.store.database import StoreError

log = logging.getLogger(__name__)

LOOK_EVERY_S = 1.0
# How long retries that are under way may hold up the end of the process.
LAST_ANSWERS_S = 2

_RENEW_EVERY_S = 3
_LONGEST_BACK_OFF_S = 300
_MOST_RETRIES_AT_ONCE = 8


class Outbox:
    def __init__(self, ledger: Ledger, served: Callable[[], Mapping[str, Hooks]]) -> None:
        self._ledger, self._served = ledger, served

    def send(self, pending: Pending, hooks: Hooks) -> Future[Outcome]:
        """It goes on whether or not anybody waits for it."""
        return in_thread(lambda: self._attempt(pending, hooks))

    @contextmanager
    def retrying(self) -> Iterator[None]:
        stop = threading.Event()
        self._ledger.hurry(list(self._served()))
        thread = threading.Thread(target=self._retry, args=(stop,), name="outbox")
        thread.start()
        try:
            yield
        finally:
            stop.set()
            thread.join()

    def _retry(self, stop: threading.Event) -> None:
        sending: list[Future[Outcome]] = []
        failing = False
        while True:
            sending = [future for future in sending if not future.done()]
            try:
                served = self._served()
                due = self._ledger.lease(list(served), _MOST_RETRIES_AT_ONCE - len(sending))
                sending += [self.send(each, served[each.origin.domain]) for each in due]
                failing = False
            except OffhookError as error:
                if not failing:
                    log.error("pending commits must wait: %s", error)
                failing = True
            if stop.wait(LOOK_EVERY_S):
                wait(sending, LAST_ANSWERS_S)
                return

    def _attempt(self, pending: Pending, hooks: Hooks) -> Outcome:
        call = {"call": pending.origin.call_id}
        try:
            try:
                refusal = self._await_answer(pending, hooks.send(pending))
            except (HookError, TimeoutError) as error:
                problem = hooks.blame(pending.task, "commit", error)
                log.error("attempt %d: %s", pending.attempts, problem, extra=call)
                self._ledger.postpone(pending, str(problem), _back_off(pending.attempts))
                return CommitUnknown(pending.reference)
            outcome = self._ledger.settle(pending, refusal)
        except StoreError as error:
            # The lease will run out, and the hook be asked again.
            log.error("%s", error, extra=call)
            return CommitUnknown(pending.reference)
        if pending.attempts > 1:
            verdict = "refused" if isinstance(outcome, Refusal) else "confirmed"
            log.warning("its commit was %s at attempt %d", verdict, pending.attempts, extra=call)
        return outcome

    def _await_answer(self, pending: Pending, asking: Future[Refusal | None]) -> Refusal | None:
        for _ in range(round(COMMIT_LIMIT_S / _RENEW_EVERY_S)):
            if wait([asking], _RENEW_EVERY_S).done:
                return asking.result()
            with suppress(StoreError):
                self._ledger.renew(pending)
        raise TimeoutError


def _back_off(attempts: int) -> timedelta:
    return timedelta(seconds=min(2**attempts, _LONGEST_BACK_OFF_S))
