"""What the owner says about their carriers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from offhook_server.carriers.dialects import Dialect

PATH = "/carriers/"


@dataclass(frozen=True, slots=True)
class CarrierSettings:
    # Where the carriers reach this server: https, and no slash at the end.
    public_url: str
    dialects: Sequence[Dialect]
    numbers: Mapping[str, str] = field(default_factory=dict)

    def webhook(self, dialect: Dialect) -> str:
        return f"{self.public_url}{PATH}{dialect.name}"
