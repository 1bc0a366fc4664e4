"""The dialogue engine: no sockets, downloads, database or wall clock.

The public names are loaded on first use, so a process pays only for the stages that it runs.
"""

import os

# onnxruntime, under Piper and the voice detector, reports to its maker unless it finds this.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

__all__ = [
    "Act", "Answer", "Audio", "Call", "CallDetector", "CommitFailed", "CommitUnknown", "Committed",
    "Conversation", "Domain", "Done", "Failed", "HangUp", "Hold", "Hypothesis", "Key", "Keyed",
    "OffhookError", "Played", "Refusal", "Reply", "Said", "Silence", "Text", "Tick", "Trained",
    "TransferFailed", "Turn", "Typing", "load_domain", "outputs",
]  # fmt: skip

# Type checkers know this name. Importing it from `typing` would cost more than all the rest.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from offhook.acts import Act, Hypothesis
    from offhook.audio.activity import CallDetector
    from offhook.call import outputs
    from offhook.call.inputs import (
        Audio,
        Done,
        Failed,
        HangUp,
        Hold,
        Key,
        Played,
        Text,
        Tick,
        Typing,
    )
    from offhook.call.machine import Call
    from offhook.conversation.conversation import Conversation
    from offhook.domain.loading import load_domain
    from offhook.domain.model import Domain
    from offhook.errors import OffhookError
    from offhook.trained import Trained
    from offhook.turn import (
        Answer,
        CommitFailed,
        Committed,
        CommitUnknown,
        Keyed,
        Refusal,
        Reply,
        Said,
        Silence,
        TransferFailed,
        Turn,
    )
else:
    # The lightest first.
    _HOMES = (
        "errors", "acts", "turn", "call.inputs", "call", "domain.loading", "trained",
        "conversation.conversation", "call.machine", "audio.activity",
    )  # fmt: skip

    def __getattr__(name: str) -> object:
        from importlib import import_module

        for home in _HOMES if name in __all__ else ():
            if found := getattr(import_module(f"offhook.{home}"), name, None):
                return found
        raise AttributeError(f"module 'offhook' has no attribute {name!r}")
