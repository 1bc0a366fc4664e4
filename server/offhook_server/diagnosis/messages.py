"""Says whether a line's messages can go out, and tries one."""

from collections.abc import Iterator

from offhook.domain.model import Domain
from offhook.errors import OffhookError
from offhook_server.logs import remark
from offhook_server.messages import services
from offhook_server.messages.recipients import by_email, by_text, countries_of
from offhook_server.messages.settings import file_of, read_settings
from offhook_server.messages.wording import title_of


def services_of(domain: Domain) -> str:
    """It sends nothing. Raises for a mistake in the settings."""
    settings = read_settings(domain)
    if not (settings and settings.channels):
        return "off"
    reach = {"text": f" to numbers in {' and '.join(countries_of(domain, settings))}"}
    return ", ".join(
        f"{channel} by {settings.service(channel)}{reach.get(channel, '')}"
        for channel in settings.channels
    )


def send_trial(domain: Domain, whom: str) -> Iterator[str]:
    """Each channel, once it has taken the message."""
    if (settings := read_settings(domain)) is None:
        raise OffhookError(f"messages are off: {file_of(domain)} is missing or empty")
    channels, address = settings.alert_channels or ["alerts"], None
    if whom != "alerts":
        channel, address, problem = (
            by_email(whom) if "@" in whom else by_text(whom, domain, settings)
        )
        if problem:
            raise OffhookError(f"nothing would be sent there: {problem}")
        channels = [channel]
    title = title_of(domain)
    for channel in channels:
        if channel not in settings.channels:
            raise OffhookError(f"{file_of(domain)} has no `{channel}`")
        words = f"{title}: test", f"{title}: this is a test message."
        try:
            services.send(settings.address(channel), address, *words, remark)
        except services.MessageError as error:
            raise OffhookError(f"`{channel}`: {error}") from None
        yield channel
