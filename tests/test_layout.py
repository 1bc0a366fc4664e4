"""The limits that keep each folder readable at a glance. import-linter holds the walls."""

from collections import Counter

import pytest

from offhook_server.cli.main import COMMANDS
from tests.support.needs import ROOT

PACKAGES = ("engine/offhook", "server/offhook_server")
MOST_AT_THE_ROOT, MOST_IN_A_FOLDER = 6, 18


def modules(folder):
    return [path for path in (ROOT / folder).rglob("*.py") if path.name != "__init__.py"]


def counts(package):
    return Counter(path.parent.relative_to(ROOT).as_posix() for path in modules(package))


@pytest.mark.parametrize("package", PACKAGES)
def test_a_root_has_few_modules(package):
    assert 0 < counts(package)[package] <= MOST_AT_THE_ROOT


@pytest.mark.parametrize("package", PACKAGES)
def test_no_folder_is_crowded(package):
    assert not {folder: n for folder, n in counts(package).items() if n > MOST_IN_A_FOLDER}


def test_the_folders_of_commands_hold_the_listed_commands_and_nothing_else():
    found = {(path.stem, path.parent.name) for path in modules("server/offhook_server/cli")}
    assert {each for each in found if each[1] not in ("cli", "options")} == set(COMMANDS.items())
