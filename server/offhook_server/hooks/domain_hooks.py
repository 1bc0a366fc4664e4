"""A domain's hooks, loaded and checked."""

from collections.abc import Callable, Collection
from concurrent.futures import Future
from typing import get_args

from offhook.dialogue.tasks.stored import Stored
from offhook.domain.model import Domain
from offhook.domain.spec import TaskSpec
from offhook.turn import Answer, Query, Refusal
from offhook_server.hooks import contract
from offhook_server.hooks.contract import HookError, Kind, Request
from offhook_server.hooks.function import Function
from offhook_server.hooks.pool import Pool
from offhook_server.hooks.rows import rows_in
from offhook_server.hooks.webhook import Webhook
from offhook_server.store.bookings.ledger import Pending
from offhook_server.store.origin import Origin

# A commit hook may still answer after its caller has been told that it has not.
COMMIT_LIMIT_S = 60
# For each hook, so that one that hangs leaves the others working.
MOST_AT_ONCE = 32


class Hooks:
    def __init__(self, domain: Domain, kinds: Collection[Kind] = get_args(Kind)) -> None:
        self.domain = domain
        self._hooks: dict[tuple[str, str], tuple[Callable[[Request], object], Pool]] = {}
        self._running: dict[str, Future[Refusal | None]] = {}
        for name, task in domain.tasks.items():
            for kind in kinds:
                if getattr(task.hooks, kind):
                    try:
                        self._hooks[name, kind] = self._load(task, kind), Pool(MOST_AT_ONCE)
                    except HookError as error:
                        raise self.blame(name, kind, error) from None

    def has_commit(self, task: str) -> bool:
        return (task, "commit") in self._hooks

    def timeout_s(self, task: str) -> float:
        return self.domain.tasks[task].hooks.timeout_s

    def ask(self, query: Query, origin: Origin) -> Future[Answer]:
        """Starts a lookup or a check."""
        hook, pool = self._hooks[query.task, query.kind]

        def run() -> Answer:
            answer = hook(contract.query_request(query, origin))
            if query.kind == "lookup":
                return Answer(rows=rows_in(answer, query, self.domain))
            return Answer(refusal=contract.refusal_in(answer))

        return pool.start(run)

    def answer(self, query: Query) -> Answer:
        """For a call that is only rehearsed: it blocks, and a failure is raised."""
        try:
            asking = self.ask(query, Origin("rehearsal", self.domain.name, None))
            return asking.result(self.timeout_s(query.task))
        except (HookError, TimeoutError) as error:
            raise self.blame(query.task, query.kind, error) from None

    def send(self, pending: Pending) -> Future[Refusal | None]:
        """An earlier attempt that has yet to return is waited for again, and not overtaken."""
        task = Stored(self.domain).task(pending.task)
        if not self.has_commit(task):
            raise HookError("the domain no longer has it")
        hook, pool = self._hooks[task, "commit"]
        key, request = pending.idempotency_key, contract.commit_request(pending)
        if not (run := self._running.get(key)):
            run = self._running[key] = pool.start(lambda: contract.refusal_in(hook(request)))
            run.add_done_callback(lambda _: self._running.pop(key, None))
        return run

    def blame(self, task: str, kind: str, error: HookError | TimeoutError) -> HookError:
        cause = "it did not answer in time" if isinstance(error, TimeoutError) else error
        return HookError(f"{self.domain.name}: the {kind} hook of `{task}`: {cause}")

    def _load(self, task: TaskSpec, kind: Kind) -> Callable[[Request], object]:
        if task.manages:
            raise HookError(f"move it to `{task.manages}`, whose hooks hear of every change")
        if kind == "commit" and task.is_enquiry:
            raise HookError("an enquiry commits nothing")
        address: str = getattr(task.hooks, kind)
        if "://" in address:
            return Webhook(address, COMMIT_LIMIT_S if kind == "commit" else task.hooks.timeout_s)
        file, _, name = address.rpartition(":")
        has_secrets = any(slot.sensitive for slot in self.domain.spec.slots.values())
        return Function(self.domain.sources[0].parent / file, name, has_secrets)
