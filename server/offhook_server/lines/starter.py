"""Writes a first domain: the bundled starter, or a draft from an owner's files."""

import json
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any

import yaml

from offhook.authoring import scripts
from offhook.authoring.drafting.line import Given, draft
from offhook.authoring.schema import json_schema
from offhook.domain import loading
from offhook.errors import OffhookError

_STARTER = Path(str(files("offhook_models"))) / "shared" / "starter"
_SCHEMA = "domain.schema.json"


def write_starter(folder: Path) -> None:
    domain, tests = ((_STARTER / name).read_text("utf-8") for name in (loading.FILE, scripts.FILE))
    _write(folder, domain, tests, ())


def write_draft(folder: Path, paths: Sequence[Path], given: Given) -> list[str]:
    """Returns the draft's notes for its author."""
    part, tables = draft(paths, given)
    _write(folder, _as_yaml(part.domain), _as_yaml(part.tests), tables)
    return part.notes


def _write(folder: Path, domain: str, tests: str, tables: Sequence[Path]) -> None:
    contents = {
        loading.FILE: f"# yaml-language-server: $schema={_SCHEMA}\n{domain}".encode(),
        scripts.FILE: tests.encode(),
        _SCHEMA: (json.dumps(json_schema(), indent=1) + "\n").encode(),
    }
    try:
        for table in tables:
            if (folder / table.name).resolve() != table.resolve():
                contents[table.name] = table.read_bytes()
        if taken := [name for name in contents if (folder / name).exists()]:
            raise OffhookError(f"{folder / taken[0]} exists; choose another folder")
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in contents.items():
            (folder / name).write_bytes(content)
    except OSError as error:
        raise OffhookError(f"{error.filename}: {error.strerror}") from error


class _Dumper(yaml.SafeDumper):
    """Writes a list of names on one line, and indents other lists, as a person would."""

    def represent_sequence(self, tag: str, sequence: Any, flow_style: bool | None = None) -> Any:
        names = all(isinstance(each, str) and " " not in each for each in sequence)
        return super().represent_sequence(tag, sequence, flow_style=names)

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)


def _as_yaml(data: object) -> str:
    return yaml.dump(data, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=1000)
