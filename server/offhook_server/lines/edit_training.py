"""The child process that trains each domain named on its input, and answers with any mistake."""

import json
import signal
import sys
from contextlib import redirect_stdout
from importlib import import_module

from offhook.errors import OffhookError
from offhook_server.lines.cache import open_domain

# The server reads an answer as one line, of 64 kB at most.
_LONGEST_MISTAKE = 2000


def _mistake_in(given: str) -> str | None:
    try:
        with redirect_stdout(sys.stderr):
            open_domain(given)
    except OffhookError as error:
        return str(error)
    except Exception as error:
        return f"{type(error).__name__}: {error}"
    return None


def main() -> None:
    # The server ends it, or the end of its input does.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    import_module("offhook.learning.training")
    for line in sys.stdin:
        mistake = _mistake_in(json.loads(line))
        print(json.dumps(mistake and mistake[:_LONGEST_MISTAKE]), flush=True)


if __name__ == "__main__":
    main()
