"""What a server does to the stored calls as time passes."""

import asyncio
import logging
from contextlib import suppress
from datetime import timedelta

from offhook_server.store import tables
from offhook_server.store.archive import Which
from offhook_server.store.database import StoreError
from offhook_server.store.records import Records

log = logging.getLogger(__name__)

_EVERY_S = 30


def tidy(records: Records, keep_days: int) -> None:
    records.scribe.mark_lost()
    until = tables.now() - timedelta(days=keep_days)
    if count := records.archive.delete(Which(until=until)):
        log.info("deleted the records of %d calls that were over %d days old", count, keep_days)
    records.archive.delete_leftovers(until)
    records.messages.delete_expired(until)
    records.closures.delete_expired(until)
    records.carrier_calls.delete_expired()


async def keep_tidy(records: Records, keep_days: int) -> None:
    while True:
        # The scribe reports a database that is away.
        with suppress(StoreError):
            await asyncio.to_thread(tidy, records, keep_days)
        await asyncio.sleep(_EVERY_S)
