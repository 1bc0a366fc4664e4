"""The domains that a server answers for, kept current while it runs.

A call keeps the conversation that it started with, so replacing one disturbs no call.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, nullcontext, suppress

from offhook.conversation.conversation import Conversation
from offhook.domain.loading import load_domain
from offhook.errors import OffhookError
from offhook.trained import is_trained
from offhook_server.background import in_background
from offhook_server.hooks.domain_hooks import Hooks
from offhook_server.lines.adoption import serving_model
from offhook_server.lines.cache import find_domain, is_ready, open_domain
from offhook_server.lines.children import EditTrainer, run_offhook
from offhook_server.lines.spellings import lacks_spellings, speech_arguments
from offhook_server.lines.stamps import file_stamps
from offhook_server.machine import cores, settle_memory
from offhook_server.messages.settings import read_settings
from offhook_server.speech.settings import SpeechSettings
from offhook_server.store.adoptions import Adoption
from offhook_server.store.bookings.misfits import misfits
from offhook_server.store.database import StoreError
from offhook_server.store.records import Records

log = logging.getLogger(__name__)

_LOW_PRIORITY, _LOWEST_PRIORITY = 3, 19
_WATCH_EVERY_S, _ADOPTIONS_EVERY_S, _RENEW_EVERY_S = 0.25, 3.0, 10.0
_NO_POLICY, _NO_SPELLINGS = "--without=policy", "--without=spellings"
_TRAIN_WITHOUT_POLICY = ("train", _NO_POLICY, _NO_SPELLINGS, "--")
# The README has a new user call this one.
_WANTED_FIRST = "flights"
_TRAINING = "is still being trained; please call again in a minute or two"
_FAILED = "could not be trained; the server's log says why"


class ServedDomains:
    def __init__(
        self,
        domains: Sequence[str],
        database_url: str | None,
        records: Records,
        learns: bool,
        reloads: bool,
        speech: SpeechSettings,
    ) -> None:
        self._database_url, self._adoptions = database_url, records.adoptions
        self._ledger, self._runs = records.ledger, records.learning_runs
        # By what was given: the domain's name, and the latest adoption when it was opened.
        self._opened: dict[str, tuple[str, Adoption | None]] = {}
        self._outdated: set[str] = set()
        self.conversations: dict[str, Conversation] = {}
        self._learns, self._reloads, self._speech = learns, reloads, speech
        self._folders = {given: find_domain(given) for given in domains}
        self._stamps = {given: file_stamps(folder) for given, folder in self._folders.items()}
        stale = [given for given in domains if not is_ready(given)]
        stale.sort(key=lambda given: given != _WANTED_FIRST)
        # With no line ready, the server waits for this one.
        self._first = stale.pop(0) if len(stale) == len(domains) else None
        if self._first and stale:
            # A mistake in it is reported before any model is fetched.
            load_domain(self._folders[self._first])
        elif self._first:
            open_domain(self._first)
            self._first = None
        self._at_once = [given for given in domains if given not in stale]
        # These are trained while the others answer.
        self._later = [(given, load_domain(self._folders[given])) for given in stale]
        # By name: why a line takes no calls.
        self.unready: dict[str, str] = {}
        self._untaught: set[str] = set()
        self._unspelled: set[str] = set()
        self._edit_trainer = EditTrainer()

    @property
    def languages(self) -> list[str]:
        """Of the lines that are not ready, too."""
        ready = (conversation.domain for conversation in self.conversations.values())
        return [domain.spec.language for domain in (*ready, *(later for _, later in self._later))]

    async def open(self) -> None:
        """Loads the lines that are trained, and refuses now what would fail in the others."""
        if self._first:
            log.info("Training %s; this is needed only once", self._first)
            await run_offhook((*_TRAIN_WITHOUT_POLICY, self._first))
        await asyncio.to_thread(self._open_trained)

    def _open_trained(self) -> None:
        for given in self._at_once:
            conversation, taught = self._open(given)
            self.conversations[self._unused(conversation.domain.name)] = conversation
            if not taught:
                self._untaught.add(given)
        for _, domain in self._later:
            Hooks(domain)
            read_settings(domain)
            self.unready[self._unused(domain.name)] = _TRAINING

    @asynccontextmanager
    async def kept_current(self) -> AsyncIterator[None]:
        one_at_a_time, free = asyncio.Lock(), asyncio.Semaphore(cores())

        async def follow(given: str, unready_name: str | None = None) -> None:
            if unready_name:
                await self._bring_up(given, unready_name, free)
            async with in_background(self._follow_adoptions(given), self._follow_requests(given)):
                await self._follow_edits(given, one_at_a_time)

        later = (follow(given, domain.name) for given, domain in self._later)
        async with (
            self._edit_trainer.standing_by() if self._reloads else nullcontext(),
            in_background(*map(follow, self._at_once), *later),
        ):
            yield

    def _unused(self, name: str) -> str:
        if name in self.conversations or name in self.unready:
            raise OffhookError(f"two domains are called {name}; rename one's folder")
        return name

    async def _bring_up(self, given: str, name: str, free: asyncio.Semaphore) -> None:
        while True:
            try:
                async with free:
                    await run_offhook((*_TRAIN_WITHOUT_POLICY, given), _LOW_PRIORITY)
                if not await self._serve_anew(given):
                    self._untaught.add(given)
                break
            except OffhookError as error:
                self.unready[name] = _FAILED
                log.error("%s takes no calls: %s", given, error)
            await self._next_edit(given)
        del self.unready[name]
        log.info("%s now takes calls%s", name, "" if self.unready else ", and so does every line")

    def _open(self, given: str) -> tuple[Conversation, bool]:
        """Also whether it needs no policy trained."""
        trained, folder, taught, adoption, outdated, _ = serving_model(given, self._adoptions)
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
        learns = self._learns and not is_trained(self._folders[given])
        if learns and lacks_spellings(trained.domain, folder, self._speech):
            self._unspelled.add(given)
        else:
            self._unspelled.discard(given)
        return Conversation(trained if self._learns else trained.untaught()), taught or not learns

    async def _follow_edits(self, given: str, one_at_a_time: asyncio.Lock) -> None:
        taught = given not in self._untaught
        while True:
            async with in_background(self._learn_the_rest(given, taught, one_at_a_time)):
                await self._next_edit(given)
            try:
                await self._edit_trainer.train(given)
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
                    await self._learn(given, _LOW_PRIORITY, "--carry-over", "--without", "policy")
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

    async def _follow_requests(self, given: str) -> None:
        """The console asks through the database, so that one server of several learns."""
        while True:
            await asyncio.sleep(_ADOPTIONS_EVERY_S)
            with suppress(StoreError):
                if run := await asyncio.to_thread(self._runs.take, self._opened[given][0]):
                    await self._learn_as_asked(given, run)

    async def _learn_as_asked(self, given: str, run: int) -> None:
        async def keep_renewed() -> None:
            while True:
                await asyncio.sleep(_RENEW_EVERY_S)
                with suppress(StoreError):
                    await asyncio.to_thread(self._runs.renew, run)

        try:
            if not self._is_unedited(given):
                raise OffhookError("the line's files have been edited; restart the server first")
            async with in_background(keep_renewed()):
                await self._learn(given, _LOWEST_PRIORITY, f"--run={run}")
        except (OffhookError, OSError) as error:
            log.warning("%s keeps its model: %s", given, error)
            await asyncio.to_thread(self._runs.end, run, "failed", str(error))
        else:
            await asyncio.to_thread(self._runs.end, run, "adopted")

    async def _learn(self, given: str, priority: int, *options: str) -> None:
        policy = f"--policy={'learned' if self._learns else 'rules'}"
        await run_offhook(("learn", *options, policy, "--", given), priority, self._database_url)

    async def _next_edit(self, given: str) -> None:
        if not self._reloads:
            await asyncio.Event().wait()
        while await asyncio.to_thread(self._is_unedited, given):
            await asyncio.sleep(_WATCH_EVERY_S)
        self._stamps[given] = await asyncio.to_thread(file_stamps, self._folders[given])

    async def _learn_the_rest(self, given: str, taught: bool, one_at_a_time: asyncio.Lock) -> None:
        # First, since after an edit nearly all of them are in the cache.
        if given in self._unspelled:
            await self._learn_spellings(given, one_at_a_time)
        if not taught:
            await self._learn_policy(given, one_at_a_time)

    async def _learn_spellings(self, given: str, one_at_a_time: asyncio.Lock) -> None:
        async with one_at_a_time:
            try:
                if await self._train_further(given, _NO_POLICY, *speech_arguments(self._speech)):
                    if given in self._unspelled:
                        raise OffhookError(f"`offhook train {given}` says why")
                    log.info("%s: the spellings of its rare values are learned", given)
            except OffhookError as error:
                log.warning("%s has learned no spellings: %s", given, error)

    async def _train_further(self, given: str, *options: str) -> bool:
        """Whether the result is served. Without --reload, an edit must not slip in with it."""
        if self._is_unedited(given):
            await run_offhook(("train", *options, "--", given), _LOWEST_PRIORITY)
        if is_unedited := self._is_unedited(given):
            await self._serve_anew(given)
        return is_unedited

    async def _learn_policy(self, given: str, one_at_a_time: asyncio.Lock) -> None:
        async with one_at_a_time:
            try:
                if await self._train_further(given, _NO_SPELLINGS):
                    log.info("%s: the policy's training is done", given)
            except OffhookError as error:
                log.warning("%s stays on the rules: %s", given, error)

    def _is_unedited(self, given: str) -> bool:
        return file_stamps(self._folders[given]) == self._stamps[given]

    async def _serve_anew(self, given: str) -> bool:
        conversation, taught = await asyncio.to_thread(self._open, given)
        self.conversations[conversation.domain.name] = conversation
        settle_memory()
        return taught
