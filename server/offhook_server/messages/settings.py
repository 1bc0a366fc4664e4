"""A line's messages.yaml. docs/running/messages.md describes each key."""

import logging
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated

import phonenumbers
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, TypeAdapter

from offhook.domain.durations import minutes_in
from offhook.domain.model import Domain
from offhook.domain.spec import Texts
from offhook.domain.templates import placeholders
from offhook.domain.yaml_file import EmptyFileError, KeyPath, Mistakes, YamlFile, suggestion
from offhook.errors import OffhookError
from offhook_server.machine import Stamp, from_environment, stamp_of
from offhook_server.messages.services import RECIPIENT, service_name
from offhook_server.messages.wording import GENERAL_NAMES, USUAL, tellable

log = logging.getLogger(__name__)

FILE = "messages.yaml"

# Only to see whether an address can be read.
_SOMEBODY = {"text": "+14125550147", "email": "somebody@example.com"}
_MOST_DAYS_BEFORE = 30

_Count = Annotated[int, Field(ge=1, le=1_000_000)]


def _as_codes(given: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(code for text in given for code in text.upper().replace(",", " ").split())


class _Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Limits(_Section):
    per_number: _Count = 5
    per_day: _Count = 200
    alerts_per_hour: _Count = 10


class Settings(_Section):
    # Each is an address of Apprise's, or a `$VARIABLE` that has one.
    text: str = Field(default="", repr=False)
    email: str = Field(default="", repr=False)
    alerts: Texts = Field(default=(), repr=False)
    reminder: str = "1 day"
    countries: Annotated[Texts, AfterValidator(_as_codes)] = ()
    numbers_in_alerts: bool = False
    limits: Annotated[Limits, BeforeValidator(lambda given: given or {})] = Limits()
    wording: Annotated[dict[str, str], BeforeValidator(lambda given: given or {})] = {}

    @property
    def channels(self) -> dict[str, str]:
        """Each that is set, with its address as it is written."""
        to_callers = {name: getattr(self, name) for name in _SOMEBODY if getattr(self, name)}
        return to_callers | {name: self.alerts[at] for at, name in enumerate(self.alert_channels)}

    @property
    def alert_channels(self) -> list[str]:
        return [f"alerts {number}" for number in range(1, len(self.alerts) + 1)]

    def address(self, channel: str) -> str:
        return from_environment(self.channels[channel])

    def service(self, channel: str) -> str:
        """Its name. Raises if the address would not do."""
        address, somebody = self.address(channel), _SOMEBODY.get(channel)
        if somebody and RECIPIENT not in address:
            raise OffhookError(f"put {RECIPIENT} where the address names its recipient")
        if not somebody and RECIPIENT in address:
            raise OffhookError(f"put your own number or address in place of {RECIPIENT}")
        if len(address.split()) > 1:
            raise OffhookError("give one address, with %20 for any space in it")
        return service_name(address, somebody)


_FORM = TypeAdapter(Settings)
_KEYS = {*Settings.model_fields, *Limits.model_fields, *USUAL}


def file_of(domain: Domain) -> Path:
    return domain.sources[0].parent / FILE


def read_settings(domain: Domain) -> Settings | None:
    """None: the line sends nothing."""
    if not _stamp(domain):
        return None
    try:
        file = YamlFile(file_of(domain))
    except EmptyFileError:
        return None
    settings = file.parsed(_FORM, _KEYS)
    if found := [file.located(*each) for each in _mistakes(settings, domain)]:
        raise Mistakes(found)
    return settings


class CurrentSettings:
    """Follows each edit of the files. Only making one raises: a broken edit changes nothing."""

    def __init__(self, lines: Mapping[str, Domain]) -> None:
        self._read: dict[str, tuple[Stamp, Settings | None]] = {}
        for line, domain in lines.items():
            self._take(line, _stamp(domain), read_settings(domain))

    def of(self, line: str, domain: Domain) -> Settings | None:
        stamp, (known, settings) = _stamp(domain), self._read.get(line, (None, None))
        if stamp != known:
            try:
                self._take(line, stamp, settings := read_settings(domain))
            except OffhookError as error:
                log.error("%s keeps its earlier settings for messages: %s", line, error)
                self._read[line] = stamp, settings
        return settings

    def _take(self, line: str, stamp: Stamp, settings: Settings | None) -> None:
        if stamp or line in self._read:
            used = ", ".join(settings.channels) if settings else ""
            log.info("%s sends messages by %s", line, used or "no service")
        self._read[line] = stamp, settings


def _stamp(domain: Domain) -> Stamp:
    return stamp_of(file_of(domain)) if domain.sources else None


def _mistakes(settings: Settings, domain: Domain) -> Iterator[tuple[KeyPath, str]]:
    for channel in settings.channels:
        try:
            settings.service(channel)
        except OffhookError as error:
            key, _, number = channel.partition(" ")
            yield (key, int(number) - 1) if number else (key,), str(error)
    try:
        if minutes_in(settings.reminder) > minutes_in(f"{_MOST_DAYS_BEFORE} days"):
            yield ("reminder",), f"it can be {_MOST_DAYS_BEFORE} days before at most"
        elif settings.reminder.strip().isdecimal() and int(settings.reminder):
            yield ("reminder",), "say whether that is minutes, hours or days"
    except ValueError:
        yield ("reminder",), "give a length of time, such as `1 day` or `3 hours`, or `none`"
    for code in sorted({*settings.countries} - phonenumbers.SUPPORTED_REGIONS):
        yield ("countries",), f"`{code}` is no country's code, such as US, CA, GB or IE"
    known = [*GENERAL_NAMES, *tellable(domain)]
    for kind, text in settings.wording.items():
        if kind not in USUAL:
            yield ("wording", kind), f"no such key{suggestion(kind, USUAL)}"
        for name in (name for name in placeholders(text) if name not in known):
            yield ("wording", kind), f"no message can hold `{name}`, only {', '.join(known)}"
