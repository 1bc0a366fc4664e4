"""Reads each of a domain's calendars once."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from offhook.domain.model import Domain
from offhook_server.calendars.fetching import CalendarError
from offhook_server.calendars.source import Reader, Source, sources_of

_AT_ONCE = 8


def read_calendars(domain: Domain) -> Iterator[tuple[Source, str | None]]:
    """Each, with what is wrong with it."""

    def problem(source: Source) -> tuple[Source, str | None]:
        try:
            Reader(source).read()
        except CalendarError as error:
            return source, str(error)
        return source, None

    with ThreadPoolExecutor(_AT_ONCE) as pool:
        yield from pool.map(problem, sources_of(domain.name, domain))
