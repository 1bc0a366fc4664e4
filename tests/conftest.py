import gc
import os

import pytest
from hypothesis import settings

from offhook.languages import language_for
from offhook_server.lines.readers import reader_for

pytest_plugins = ["tests.support.databases", "tests.support.server"]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")

# A worker holds every library and many trained lines, and each full collection walks them all.
gc.set_threshold(50_000)

# No long file may be left to run last and alone, so the longest begin and the quick folders end.
# On an empty cache, the first few also wait for different lines to be trained.
FIRST = (
    "authoring/test_commands.py",
    "deploy/test_faults.py",
    "domain/test_bundled.py",
    "end_to_end/test_installed.py",
    "page/test_console_day.py",
    "sip/test_softphones.py",
    "end_to_end/test_spoken.py",
)
LAST = ("belief/", "certainty/", "language/", "store/", "generation/", "values/")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    def place(item):
        name = item.nodeid.removeprefix("tests/")
        found = (at for at, start in enumerate(FIRST + LAST) if name.startswith(start))
        return next(found, len(FIRST) - 0.5)

    items.sort(key=place)


@pytest.fixture(scope="session", autouse=True)
def scratch_data_dir(tmp_path_factory):
    """Tests share the model cache, but never a user's database or remembered choices."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith("OFFHOOK_") and name != "OFFHOOK_CACHE_DIR":
                patch.delenv(name)
        patch.setenv("OFFHOOK_DATA_DIR", str(tmp_path_factory.mktemp("data")))
        # No server learns in the background unless its test asks for that.
        patch.setenv("OFFHOOK_POLICY", "rules")
        # Nor does each of them load a second Whisper.
        patch.setenv("OFFHOOK_LARGER_WHISPER", "none")
        # Loaded now, so that a test with an empty cache does not download it again.
        reader_for(language_for("en"))
        yield
