"""Which call something comes from."""

from dataclasses import dataclass

# Begins what stands for a call's id, where the owner made the commit in the console.
OWNER = "owner-"


@dataclass(frozen=True, slots=True)
class Origin:
    call_id: str
    domain: str
    # The number that the telephone network gave. It proves nothing.
    caller: str | None
    # Where a call without a number came from. It only serves for limits, and is not stored.
    address: str | None = None
    # web, sip, twilio, telnyx or local.
    via: str = "local"

    def columns(self) -> dict[str, str | None]:
        return {"call_id": self.call_id, "domain": self.domain, "caller": self.caller}
