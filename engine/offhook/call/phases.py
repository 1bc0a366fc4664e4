"""The phases of a call, and all the ways from one to another.

Whatever the caller does becomes a draft: the turn that the conversation would take if that were
all. While more speech or keys could join it, the draft may be thrown away. Once it is settled, the
caller's further keys and text wait for the next question. Nothing is said or stored until a settled
draft is adopted, and a commit that has begun is seen through, whoever hangs up. A spoken turn that
only leads to a reply may still be taken back for a moment; taking_back.py has how.

Playing and holding are not phases: a prompt plays on, and a call can be held, in several of them.
"""

from enum import Enum, auto
from typing import Literal


class Phase(Enum):
    WAITING = auto()  # for the caller, during a prompt or after it
    HEARING = auto()  # speech, whose turn is worked out in each pause
    KEYING = auto()
    THINKING = auto()  # about a settled draft
    STORING = auto()
    CLOSING = auto()  # with the line's last words
    TRANSFERRING = auto()
    LEAVING = auto()  # as soon as the store has answered
    ENDED = auto()


# Adopting gives `reply`, `last_reply` or `commit`. An `outcome` is a store's or a transfer's.
Trigger = Literal[
    "speech", "noise", "key", "erased", "settled", "reply", "last_reply", "commit", "transfer",
    "outcome", "leave",
]  # fmt: skip

TRANSITIONS: dict[Phase, dict[Trigger, Phase]] = {
    Phase.WAITING: {
        "speech": Phase.HEARING,
        "key": Phase.KEYING,
        "settled": Phase.THINKING,
        "leave": Phase.ENDED,
    },
    Phase.HEARING: {
        "noise": Phase.WAITING,
        "key": Phase.KEYING,
        "settled": Phase.THINKING,
        "leave": Phase.ENDED,
    },
    Phase.KEYING: {"erased": Phase.WAITING, "settled": Phase.THINKING, "leave": Phase.ENDED},
    Phase.THINKING: {
        "reply": Phase.WAITING,
        "last_reply": Phase.CLOSING,
        "commit": Phase.STORING,
        "leave": Phase.ENDED,
    },
    Phase.STORING: {"outcome": Phase.THINKING, "leave": Phase.LEAVING},
    Phase.CLOSING: {"transfer": Phase.TRANSFERRING, "leave": Phase.ENDED},
    Phase.TRANSFERRING: {"outcome": Phase.THINKING, "leave": Phase.ENDED},
    Phase.LEAVING: {"outcome": Phase.ENDED, "leave": Phase.LEAVING},
    Phase.ENDED: {},
}
