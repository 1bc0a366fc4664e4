"""`make test-floors`: each quick benchmark fails if it falls below its floor."""

import subprocess
import sys

from tests.support import needs


def quick_report(benchmark, *data):
    for name in data:
        needs.shared_data(name)
    command = [sys.executable, "-m", f"benchmarks.{benchmark}", needs.SHARED, "--quick"]
    run = subprocess.run(command, cwd=needs.ROOT, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    return run.stdout


def test_recorded_callers_are_understood_and_noise_is_never_a_yes():
    assert quick_report("speech", "coffee", "answers", "noise").count("telephone | 20 |") == 4


def test_no_recording_is_taken_for_a_key():
    assert "| 0 | 0 |" in quick_report("key_tones", "coffee", "answers", "noise")


def test_understanding_keeps_to_its_floor():
    assert "| all |" in quick_report("understanding", "dstc2")
