"""Gives out the feeds' secret addresses."""

from contextlib import suppress

from offhook.domain.model import Domain
from offhook.errors import OffhookError
from offhook_server.calendars.feed import path_of, whose
from offhook_server.store.bookings.feeds import Feed, Feeds


class HasAddressError(OffhookError):
    """A new address would end one that somebody may have subscribed to."""


def feeds_of(feeds: Feeds, line: str, domain: Domain, person: str | None) -> list[Feed]:
    """With any that was made under an earlier name of theirs."""

    def today(name: str | None) -> str | None:
        with suppress(OffhookError):
            return whose(domain, name)
        return name and name.casefold()

    return [each for each in feeds.listed(line) if today(each.person) == today(person)]


def new_path(feeds: Feeds, line: str, domain: Domain, person: str | None, replace: bool) -> str:
    person = whose(domain, person)
    if (earlier := feeds_of(feeds, line, domain, person)) and not replace:
        raise HasAddressError(f"{person or line} has an address already, which a new one would end")
    return path_of(feeds.make(line, person, earlier))
