"""Writes a first domain: the bundled starter, or a draft from a table."""

import json
import shutil
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import yaml

from offhook.authoring import scripts
from offhook.authoring.drafting import draft
from offhook.authoring.schema import json_schema
from offhook.domain import loading
from offhook.errors import OffhookError

_STARTER = Path(str(files("offhook_models"))) / "shared" / "starter"
_SCHEMA = "domain.schema.json"


def write_starter(folder: Path, table: Path | None) -> list[str]:
    """Returns the draft's notes for its author."""
    notes: list[str] = []
    if table:
        domain, tests, notes = draft(
            table, folder.resolve().name.replace("_", " ").replace("-", " ").title()
        )
        texts = {loading.FILE: _as_yaml(domain), scripts.FILE: _as_yaml(tests)}
    else:
        texts = {
            name: (_STARTER / name).read_text("utf-8") for name in (loading.FILE, scripts.FILE)
        }
    texts[loading.FILE] = f"# yaml-language-server: $schema={_SCHEMA}\n{texts[loading.FILE]}"
    texts[_SCHEMA] = json.dumps(json_schema(), indent=1) + "\n"
    contents = {name: text.encode() for name, text in texts.items()}
    try:
        if table:
            _check_draft(contents[loading.FILE], table)
            if (folder / table.name).resolve() != table.resolve():
                contents[table.name] = table.read_bytes()
        if taken := [name for name in contents if (folder / name).exists()]:
            raise OffhookError(f"{folder / taken[0]} exists; choose another folder")
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in contents.items():
            (folder / name).write_bytes(content)
    except OSError as error:
        raise OffhookError(f"{error.filename}: {error.strerror}") from error
    return notes


def _check_draft(domain: bytes, table: Path) -> None:
    """A mistake in the table is reported before anything is written."""
    with TemporaryDirectory() as scratch:
        Path(scratch, loading.FILE).write_bytes(domain)
        copy = shutil.copy(table, scratch)
        try:
            loading.load_domain(Path(scratch))
        except OffhookError as error:
            raise OffhookError(str(error).replace(str(copy), str(table))) from error


class _Dumper(yaml.SafeDumper):
    """Writes a list of names on one line, and indents other lists, as a person would."""

    def represent_sequence(self, tag: str, sequence: Any, flow_style: bool | None = None) -> Any:
        names = all(isinstance(each, str) and " " not in each for each in sequence)
        return super().represent_sequence(tag, sequence, flow_style=names)

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)


def _as_yaml(data: object) -> str:
    return yaml.dump(data, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=1000)
