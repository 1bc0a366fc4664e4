"""To whom a message about a booking goes, and whether it may."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import phonenumbers
from phonenumbers import PhoneNumber, PhoneNumberFormat, PhoneNumberType

from offhook.domain.model import Domain
from offhook.languages import tag_parts
from offhook.turn import Booking
from offhook_server.messages.settings import Settings
from offhook_server.store.access.tokens import digest

_EMAIL = re.compile(r"[\w+'-]+(?:\.[\w+'-]+)*@(?:[a-z0-9][a-z0-9-]*\.)+[a-z]{2,24}", re.ASCII)
_LONGEST_EMAIL = 254
# No premium-rate number is one of these.
_TAKE_TEXTS = (PhoneNumberType.MOBILE, PhoneNumberType.FIXED_LINE_OR_MOBILE)


class Recipient(NamedTuple):
    channel: str
    address: str
    # Why nothing may be sent there.
    problem: str | None = None

    @property
    def mailbox(self) -> str:
        """What the limits count by. Dots and a +tag do not make another person."""
        return digest(re.sub(r"(?<=.)\+.*(?=@)|\.(?=.*@)", "", self.address))


def recipient_of(
    booking: Booking, caller: str | None, domain: Domain, settings: Settings
) -> Recipient | None:
    """The booking's e-mail address, or else its number, or else the one that is calling."""

    def given(kind: str) -> str | None:
        task = domain.tasks[booking.task]
        names = (name for name in task.all_slots if domain.types[name].name == kind)
        value = booking.slots.get(next(names, ""), "")
        return value if re.search(r"[\d@]", value) else None

    if settings.email and (address := given("email")):
        return by_email(address)
    if settings.text and (number := given("phone") or caller):
        return by_text(number, domain, settings)
    return None


def by_email(written: str) -> Recipient:
    address = written.lower()
    if len(address) > _LONGEST_EMAIL or not _EMAIL.fullmatch(address):
        return Recipient("email", "", "it is no e-mail address")
    return Recipient("email", address)


def by_text(written: str, domain: Domain, settings: Settings) -> Recipient:
    countries = countries_of(domain, settings)
    if (number := _number(written, countries[0])) is None:
        return Recipient("text", "", f"it is no phone number, as dialled in {countries[0]}")
    if (country := phonenumbers.region_code_for_number(number)) not in countries:
        return Recipient("text", "", f"the number is in {country}, which is not in `countries`")
    if phonenumbers.number_type(number) not in _TAKE_TEXTS:
        return Recipient("text", "", "it is no mobile number")
    return Recipient("text", phonenumbers.format_number(number, PhoneNumberFormat.E164))


def written_number(given: str, domain: Domain, settings: Settings) -> str | None:
    """Only ever digits: a caller ID is whatever the caller's side sent."""
    number = _number(given, countries_of(domain, settings)[0])
    return phonenumbers.format_number(number, PhoneNumberFormat.INTERNATIONAL) if number else None


def countries_of(domain: Domain, settings: Settings) -> Sequence[str]:
    """The first is that of a number without a country code."""
    regions = (part.upper() for part in tag_parts(domain.spec.language)[1:])
    own = next((code for code in regions if code in phonenumbers.SUPPORTED_REGIONS), "US")
    return sorted(settings.countries or [own], key=lambda code: code != own)


def _number(written: str, home: str) -> PhoneNumber | None:
    if not re.fullmatch(r"\+?[0-9 ().-]{7,25}", written):
        return None
    try:
        number = phonenumbers.parse(written, home)
    except phonenumbers.NumberParseException:
        return None
    return number if phonenumbers.is_valid_number(number) else None
