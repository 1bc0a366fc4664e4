"""The domains that a server answers for, kept current while it runs.

A call keeps the conversation that it started with, so replacing one disturbs no call.
"""

import asyncio
import gc
import logging
import os
import sys
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace

from tqdm.asyncio import tqdm

from offhook.conversation.conversation import Conversation
from offhook.errors import OffhookError
from offhook.trained import is_trained
from offhook_server.hooks.domain_hooks import Hooks
from offhook_server.lines.adoption import serving_model
from offhook_server.lines.cache import find_domain, is_ready, open_domain
from offhook_server.lines.stamps import edition
from offhook_server.machine import ONE_THREAD, cores
from offhook_server.store.adoptions import Adoption
from offhook_server.store.bookings.misfits import misfits
from offhook_server.store.database import StoreError
from offhook_server.store.records import Records

log = logging.getLogger(__name__)

_LOW_PRIORITY, _LOWEST_PRIORITY = 3, 19
_WATCH_EVERY_S, _ADOPTIONS_EVERY_S = 0.5, 3.0


class ServedDomains:
    def __init__(
        self,
        domains: Sequence[str],
        database_url: str | None,
        records: Records,
        learns: bool,
        reloads: bool,
    ) -> None:
        self._database_url, self._adoptions = database_url, records.adoptions
        self._ledger = records.ledger
        # By what was given: the domain's name, and the latest adoption when it was opened.
        self._opened: dict[str, tuple[str, Adoption | None]] = {}
        self._outdated: set[str] = set()
        self.conversations: dict[str, Conversation] = {}
        self._learns, self._reloads = learns, reloads
        self._folders = {given: find_domain(given) for given in domains}
        self._editions = {given: edition(folder) for given, folder in self._folders.items()}
        if len(stale := [given for given in domains if not is_ready(given)]) > 1:
            asyncio.run(_train_side_by_side(stale))
        elif stale:
            open_domain(*stale)
        self._domains = domains
        self._untaught: set[str] = set()

    def open(self) -> None:
        """Loads the models, which have all been trained by now."""
        for given in self._domains:
            conversation, taught = self._open(given)
            name = conversation.domain.name
            if self.conversations.setdefault(name, conversation) is not conversation:
                raise OffhookError(f"two domains are called {name}; rename one's folder")
            if not taught:
                self._untaught.add(given)

    @asynccontextmanager
    async def kept_current(self) -> AsyncIterator[None]:
        one_at_a_time = asyncio.Lock()
        followers = [
            asyncio.create_task(self._follow(given, one_at_a_time)) for given in self._folders
        ]
        followers += [asyncio.create_task(self._follow_adoptions(given)) for given in self._folders]
        try:
            yield
        finally:
            await _stop(*followers)

    def _open(self, given: str) -> tuple[Conversation, bool]:
        """Also whether it needs no policy trained."""
        trained, taught, adoption, outdated = serving_model(given, self._adoptions)
        self._opened[given] = trained.domain.name, adoption
        if outdated:
            self._outdated.add(given)
        for doubt in trained.domain.doubts:
            log.warning("%s: %s. Until then it is not offered", given, doubt)
        # A domain whose hooks cannot be loaded is not served.
        Hooks(trained.domain)
        for line in misfits(self._ledger, trained.domain):
            log.warning("%s: %s", given, line)
        # A folder that the user trained is theirs, and is served as it stands.
        taught = taught or not self._learns or is_trained(self._folders[given])
        return Conversation(trained if self._learns else replace(trained, policy=None)), taught

    async def _follow(self, given: str, one_at_a_time: asyncio.Lock) -> None:
        taught = given not in self._untaught
        while True:
            learning = asyncio.create_task(
                asyncio.sleep(0) if taught else self._learn(given, one_at_a_time)
            )
            try:
                await self._next_edit(given)
            finally:
                await _stop(learning)
            try:
                await _train_aside(given, "--without", "policy")
                taught = await self._serve_anew(given)
                log.info("%s: new calls get the edited domain", given)
            except OffhookError as error:
                taught = True
                log.warning("%s: still serving the last good version. %s", given, error)

    async def _follow_adoptions(self, given: str) -> None:
        """Any server's `offhook learn` reaches this one through the database."""
        while True:
            await asyncio.sleep(_ADOPTIONS_EVERY_S)
            name, opened = self._opened[given]
            try:
                if given in self._outdated:
                    self._outdated.remove(given)
                    log.info("%s has been edited: teaching it its corrections again", given)
                    policy = f"--policy={'learned' if self._learns else 'rules'}"
                    learning = ("learn", "--carry-over", "--without", "policy", policy, "--", given)
                    await _aside(learning, _LOW_PRIORITY, self._database_url)
                latest = await asyncio.to_thread(self._adoptions.latest, name)
                if latest != opened:
                    self._opened[given] = name, latest
                    if not self._is_unedited(given):
                        raise OffhookError("its files have been edited; restart to serve them")
                    await self._serve_anew(given)
                    # Or servers with different files would take turns at teaching it for ever.
                    self._outdated.discard(given)
                    log.info("%s: new calls get the model that was adopted or restored", given)
            except StoreError:
                self._opened[given] = name, opened
            except OffhookError as error:
                log.warning("%s keeps its model: %s", given, error)

    async def _next_edit(self, given: str) -> None:
        if not self._reloads:
            await asyncio.Event().wait()
        while (current := await asyncio.to_thread(edition, self._folders[given])) == self._editions[
            given
        ]:
            await asyncio.sleep(_WATCH_EVERY_S)
        self._editions[given] = current

    async def _learn(self, given: str, one_at_a_time: asyncio.Lock) -> None:
        async with one_at_a_time:
            try:
                # Without --reload, an edit must not slip in with the policy.
                if self._is_unedited(given):
                    await _train_aside(given, priority=_LOWEST_PRIORITY)
                if self._is_unedited(given):
                    await self._serve_anew(given)
                    log.info("%s: the policy's training is done", given)
            except OffhookError as error:
                log.warning("%s stays on the rules: %s", given, error)

    def _is_unedited(self, given: str) -> bool:
        return edition(self._folders[given]) == self._editions[given]

    async def _serve_anew(self, given: str) -> bool:
        conversation, taught = await asyncio.to_thread(self._open, given)
        self.conversations[conversation.domain.name] = conversation
        # `serve` hid the models from the collector, and so the one that is replaced here.
        gc.unfreeze()
        gc.collect()
        gc.freeze()
        return taught


async def _stop(*tasks: asyncio.Task[None]) -> None:
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)


async def _train_side_by_side(domains: Sequence[str]) -> None:
    free = asyncio.Semaphore(cores())

    async def train(given: str) -> None:
        async with free:
            await _train_aside(given, "--without", "policy")

    log.info("Training %s; this is needed only once", ", ".join(domains))
    await tqdm.gather(
        *map(train, domains), desc="Training", unit="domain", leave=False, disable=None
    )


async def _train_aside(given: str, *options: str, priority: int = 0) -> None:
    await _aside(("train", *options, "--", given), priority)


async def _aside(arguments: Sequence[str], priority: int, database_url: str | None = None) -> None:
    """In a process of its own, so that it takes nothing from the calls' event loop."""
    child = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "offhook_server.cli", *arguments),
        stdout=asyncio.subprocess.DEVNULL,
        stderr=asyncio.subprocess.PIPE,
        env=os.environ | ONE_THREAD | {"OFFHOOK_DATABASE_URL": database_url or ""},
    )
    try:
        if priority and sys.platform != "win32":
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, child.pid, priority)
        _, said = await child.communicate()
    finally:
        if child.returncode is None:
            child.kill()
            await child.wait()
    if child.returncode:
        last_line = said.decode(errors="replace").strip().rpartition("\n")[2]
        raise OffhookError(last_line.removeprefix("offhook: "))
