"""How AudioSocket calls are answered."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from offhook_server.calls.admission import Network


@dataclass(frozen=True, slots=True)
class AudioSocketSettings:
    port: int
    # None: the same as the web server's.
    host: str | None = None
    allowed: tuple[Network, ...] = ()
    # From a dialled number, or a fixed UUID, to a domain's name.
    numbers: Mapping[str, str] = field(default_factory=dict)
