import os

import pytest
from hypothesis import settings

from offhook.languages import language_for
from offhook_server.lines.readers import reader_for

pytest_plugins = ["tests.support.databases", "tests.support.server"]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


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
        # Loaded now, so that a test with an empty cache does not download it again.
        reader_for(language_for("en"))
        yield
