"""Loads a draft before anything is written, so that a mistake is told of the owner's own file."""

import os
import shutil
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml

from offhook.authoring.drafting.part import Yaml
from offhook.domain import loading
from offhook.domain.model import Domain
from offhook.domain.tables.workbooks import file_of
from offhook.errors import OffhookError


def load_draft(domain: Yaml, tables: Iterable[Path]) -> Domain:
    files = set(map(file_of, tables))
    with TemporaryDirectory() as scratch:
        text = yaml.safe_dump(domain, allow_unicode=True, sort_keys=False)
        for file in files:
            shutil.copyfile(file, Path(scratch, file.name))
        Path(scratch, loading.FILE).write_text(text, "utf-8")

        def as_given(message: str) -> str:
            for file in files:
                message = message.replace(str(Path(scratch, file.name)), str(file))
            return message.replace(scratch + os.sep, "the drafted ")

        try:
            loaded = loading.load_domain(Path(scratch))
        except OffhookError as error:
            raise OffhookError(as_given(str(error))) from error
        return replace(loaded, doubts=tuple(map(as_given, loaded.doubts)))
