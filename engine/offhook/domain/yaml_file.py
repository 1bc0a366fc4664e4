"""Reads a YAML file that a user wrote, and says on which line it is wrong."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import TypeVar

import yaml
from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from offhook.errors import OffhookError

T = TypeVar("T")
# The keys and list positions that lead to an entry.
KeyPath = tuple[str | int, ...]

MOST_BYTES = 5_000_000
# Aliases let a few lines of YAML stand for billions.
_MOST_NODES = 1_000_000


class Mistakes(OffhookError):
    """The message is the first of them."""

    def __init__(self, lines: list[str]) -> None:
        more = f" (and {len(lines) - 1} more: run offhook check)" if len(lines) > 1 else ""
        super().__init__(lines[0] + more)
        self.lines = lines


class EmptyFileError(OffhookError):
    """It has nothing but comments."""


def suggestion(name: str, known: Iterable[str]) -> str:
    close = get_close_matches(name, sorted(known), n=1)
    return f"; did you mean `{close[0]}`?" if close else ""


class YamlFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            if path.stat().st_size > MOST_BYTES:
                raise OffhookError(f"{path}: larger than the limit of {MOST_BYTES // 10**6} MB")
            # The base loader keeps `no`, `08:30` and `007` as the text that was typed.
            loader = yaml.CBaseLoader(path.read_bytes())
            self._root = loader.get_single_node()
            if self._root is None:
                raise EmptyFileError(f"{path}: is empty")
            self._check_nodes(self._root)
            self._data = loader.construct_document(self._root)
        except OSError as error:
            raise OffhookError(f"{path}: {error.strerror}") from error
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 1
            mend = 'indent with spaces, and quote text that starts with { or holds ": "'
            raise OffhookError(
                f"{path}:{line}: not valid YAML ({error.problem}); {mend}"
            ) from error
        except yaml.YAMLError as error:
            raise OffhookError(f"{path}: not UTF-8 text; save it as UTF-8") from error

    def parsed(self, form: TypeAdapter[T], keys: Collection[str]) -> T:
        """`keys` are those that the form knows, at any depth."""
        try:
            return form.validate_python(self._data)
        except ValidationError as error:
            # A misspelt key also leaves the right one missing; the misspelling is the cause.
            errors = [each for each in error.errors() if each["type"] == "extra_forbidden"]
            found = [
                self.located(each["loc"], _cause(each, keys)) for each in errors or error.errors()
            ]
            raise Mistakes(found) from None

    def located(self, place: KeyPath, cause: str) -> str:
        keys = ".".join(step for step in place if isinstance(step, str))
        return f"{self.path}:{self.line(place)}: {keys + ': ' if keys else ''}{cause}"

    def line(self, place: KeyPath) -> int:
        node: yaml.Node | None = self._root
        line = 0
        for step in place:
            if isinstance(node, yaml.MappingNode):
                key, node = next(
                    (pair for pair in node.value if pair[0].value == step), (None, None)
                )
                line = key.start_mark.line if key else line
            elif isinstance(node, yaml.SequenceNode) and isinstance(step, int):
                node = node.value[step]
                line = node.start_mark.line
        return line + 1

    def _check_nodes(self, root: yaml.Node) -> None:
        """YAML lets a repeated key replace the first in silence, which would lose what it held."""
        waiting = [root]
        for _ in range(_MOST_NODES):
            if not waiting:
                return
            node = waiting.pop()
            if isinstance(node, yaml.SequenceNode):
                waiting += node.value
            elif isinstance(node, yaml.MappingNode):
                seen = set()
                for key, value in node.value:
                    place = f"{self.path}:{key.start_mark.line + 1}"
                    if not isinstance(key, yaml.ScalarNode):
                        raise OffhookError(
                            f"{place}: a key must be plain text; quote text that starts with {{"
                        )
                    if key.value in seen:
                        raise OffhookError(f"{place}: `{key.value}` is given twice")
                    seen.add(key.value)
                    waiting.append(value)
        raise OffhookError(f"{self.path}: more than {_MOST_NODES:,} entries")


def _cause(error: ErrorDetails, keys: Collection[str]) -> str:
    match error["type"]:
        case "extra_forbidden":
            name = str(error["loc"][-1])
            return (
                "this key belongs elsewhere; check its indent"
                if name in keys
                else f"no such key{suggestion(name, keys)}"
            )
        case "missing":
            return "is missing"
        case "string_type" | "tuple_type" if isinstance(error["input"], dict):
            return 'expected text; put quotes around it if it starts with { or holds ": "'
        case "model_type" | "dict_type":
            return "expected keys and values here"
    return error["msg"][0].lower() + error["msg"][1:]
