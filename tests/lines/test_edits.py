"""After an edit, only what it touches is trained again, and the result is that of a fresh start."""

import asyncio
import shutil

import numpy as np
import pytest

from offhook.domain.loading import load_domain
from offhook.errors import OffhookError
from offhook.learning.examples import invention
from offhook.learning.understanding import interpreter
from offhook.learning.understanding.inputs import interpreter_inputs
from offhook_server.lines import cache
from offhook_server.lines.children import EditTrainer
from tests.support.domains import written

STALL = "language: eo\ngreeting: Hello?\nslots: {fruit: {values: [apple, pear]}}\n"
GREETING = ("domain.yaml", "greeting: ", "greeting: Good day. ")
UNLEARNED = {
    "flights": [
        GREETING,
        ("domain.yaml", "Where are you flying to?", "Whither?"),
        ("domain.yaml", "say: to {value}", "say: towards {value}"),
        ("domain.yaml", "You're booked on", "You are on"),
        ("timetable.csv", ",239\n", ",241\n"),
    ],
    "salon": [GREETING, ("services.csv", "45 minutes,,$48", "50 minutes,,$52")],
    "takeaway": [GREETING, ("menu.csv", ".50", ".75")],
}


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    (tmp_path / "cache").mkdir()
    (tmp_path / "cache/models").symlink_to(cache.cache_dir() / "models")
    monkeypatch.setenv("OFFHOOK_CACHE_DIR", str(tmp_path / "cache"))


@pytest.fixture
def fitted(own_cache, monkeypatch):
    """A list that grows each time that an interpreter is trained."""
    times, fit = [], interpreter.fit_interpreter
    monkeypatch.setattr(interpreter, "fit_interpreter", lambda *a: times.append(1) or fit(*a))
    return times


def copied(line, tmp_path):
    return shutil.copytree(cache.find_domain(line), tmp_path / line)


def edit(folder, name, old, new):
    text = (folder / name).read_text()
    assert old in text
    (folder / name).write_text(text.replace(old, new, 1))


def contents(folder):
    def read(path):
        if path.suffix != ".npz":
            return path.read_bytes()
        with np.load(path) as arrays:
            return {name: array.tobytes() for name, array in arrays.items()}

    return {path.name: read(path) for path in folder.iterdir()}


@pytest.mark.slow
@pytest.mark.parametrize("line", UNLEARNED)
def test_a_kept_interpreter_is_the_one_that_training_makes(line, tmp_path, fitted, monkeypatch):
    # Fewer sentences, but of every group.
    monkeypatch.setattr(invention, "_patterns", lambda patterns, draws: patterns[: min(draws, 6)])
    folder = copied(line, tmp_path)
    cache.open_domain(str(folder))
    for each in UNLEARNED[line]:
        edit(folder, *each)
    trained, cached = cache.open_with_folder(str(folder))
    assert len(fitted) == 1 and trained.domain.spec.greeting.startswith("Good day.")
    kept = contents(cached)
    shutil.rmtree(cached.parent)
    assert contents(cache.open_with_folder(str(folder))[1]) == kept and len(fitted) == 2


@pytest.mark.parametrize(
    ("line", "change"),
    [
        ("flights", ("domain.yaml", "Austin: []", "Austin: [ATX]")),
        ("flights", ("domain.yaml", "- out of {origin}", "- off from {origin}")),
        ("flights", ("domain.yaml", "called: [date, day]", "called: [date]")),
        ("salon", ("services.csv", "updo,", "chignon,1 hour,,$75\nupdo,")),
        ("takeaway", ("menu.csv", "Starters", "Nibbles")),
    ],
)
def test_what_callers_may_say_is_among_its_inputs(line, change, tmp_path):
    folder = copied(line, tmp_path)
    before = interpreter_inputs(load_domain(folder))
    edit(folder, *change)
    assert interpreter_inputs(load_domain(folder)) != before


def test_a_damaged_interpreter_is_not_kept(tmp_path, fitted):
    folder = written(tmp_path / "stall", STALL)
    (cache.open_with_folder(str(folder))[1] / "tagger.npz").write_bytes(b"damaged")
    edit(folder, *GREETING)
    assert not cache.is_ready(str(folder))
    cache.open_domain(str(folder))
    assert cache.is_ready(str(folder)) and len(fitted) == 2


@pytest.mark.slow
def test_the_trainer_of_edits_outlives_a_mistake_and_its_process(tmp_path, own_cache):
    folder, trainer = written(tmp_path / "stall", "slots: {fruit: {valeus: [kiwi]}}"), EditTrainer()

    async def run():
        async with trainer.standing_by():
            with pytest.raises(OffhookError, match="did you mean `values`"):
                await trainer.train(str(folder))
            trainer._child.kill()
            await trainer._child.wait()
            await trainer.train(str(written(folder, STALL)))

    asyncio.run(run())
    assert cache.is_ready(str(folder)) and trainer._child.returncode is not None
