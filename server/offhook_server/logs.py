"""Logging: plain lines for a terminal, or one JSON object a line for a collector."""

import json
import logging
import sys
import traceback
from datetime import UTC, datetime

from offhook.errors import OffhookError


def log_to_stderr(level: int, as_json: bool = False) -> None:
    """Offhook's own messages from that level up, and the libraries' warnings."""
    handler = logging.StreamHandler()
    handler.setFormatter(_Json() if as_json else _Plain())
    logging.basicConfig(handlers=[handler])
    logging.captureWarnings(True)
    # Its warnings quote addresses, and those of calendars, hooks and services are secrets.
    logging.getLogger("urllib3").setLevel(logging.ERROR)
    logging.getLogger("offhook_server").setLevel(level)


def remark(text: str) -> None:
    """For whoever waits at the terminal, beside a command's own output."""
    print(text, file=sys.stderr)


def described(error: Exception) -> str:
    """An unforeseen error's message may quote the caller, so only its kind and place are told."""
    if isinstance(error, OffhookError):
        return str(error)
    return f"{type(error).__name__} at\n{''.join(traceback.format_tb(error.__traceback__))}"


class _Plain(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        call = f"call {record.call}: " if hasattr(record, "call") else ""
        return f"{self.formatTime(record, '%H:%M:%S')} {call}{super().format(record)}"


class _Json(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        fields = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": super().format(record),
        }
        return json.dumps(fields | ({"call": record.call} if hasattr(record, "call") else {}))
