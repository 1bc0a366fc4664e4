"""train, replay and eval, and the cache behind every DOMAIN."""

import gzip
import json
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import soundfile
from click.testing import CliRunner

from offhook.errors import OffhookError
from offhook.sound.samples import RATE
from offhook_server.cli.main import offhook
from offhook_server.lines import cache as domains
from tests.support.needs import SHARED, shared_data
from tests.support.speech import english

# No shared phrases, so it trains at once.
QUICK = ("--without", "policy", "--without", "spellings")
DOMAIN = (
    "language: nb\nslots: {town: {values: [Oslo, Bergen]}}\nphrases: {affirm: ja, negate: nei}\n"
)
ASK = {"acts": [{"act": "request", "slot": "town"}]}
CONFIRM = {"acts": [{"act": "confirm", "slot": "town", "value": "Oslo"}]}
OSLO = [{"act": "inform", "slot": "town", "value": "Oslo"}]
CALL = {
    "id": "one",
    "turns": [
        {
            "system": ASK,
            "heard": {"nbest": [{"text": "Oslo", "score": -0.1}, {"text": "Bergen", "score": -3}]},
            "label": {"text": "til Oslo", "acts": OSLO, "goal": {"town": "Oslo"}},
        },
        {
            "system": CONFIRM,
            "heard": {"text": "ja"},
            "label": {"acts": [{"act": "negate"}], "goal": {"town": "Bergen"}, "intent": "go"},
        },
    ],
}


@pytest.fixture
def ferry(tmp_path, monkeypatch):
    monkeypatch.setenv("OFFHOOK_CACHE_DIR", str(tmp_path / "cache"))
    (tmp_path / "ferry").mkdir()
    (tmp_path / "ferry" / "domain.yaml").write_text(DOMAIN)
    return tmp_path / "ferry"


@pytest.fixture
def corpus(tmp_path):
    (tmp_path / "calls.jsonl").write_text(json.dumps(CALL) + "\n")
    return tmp_path / "calls.jsonl"


@pytest.fixture
def trainings(monkeypatch):
    names, train = [], domains.train_with_progress
    monkeypatch.setattr(
        domains, "train_with_progress", lambda d, **more: names.append(d.name) or train(d, **more)
    )
    return names


def run(*arguments):
    return CliRunner().invoke(offhook, list(map(str, arguments)), catch_exceptions=False).stdout


def test_a_domain_is_trained_once_and_again_when_it_changes(ferry, trainings):
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(domains.open_domain, [str(ferry)] * 3))
    assert trainings == ["ferry"]
    (ferry / "domain.yaml").write_text(DOMAIN.replace("Bergen", "Bodo"))
    assert "Bodo" in domains.open_domain(str(ferry)).domain.slots["town"].type.values
    assert trainings == ["ferry"] * 2


@pytest.mark.parametrize("name", ["tagger.npz", "classifier.json", "trained.json"])
def test_a_corrupt_cache_is_trained_again(ferry, tmp_path, trainings, name):
    domains.open_domain(str(ferry))
    (path,) = (tmp_path / "cache").rglob(name)
    path.write_bytes(path.read_bytes()[:20])
    domains.open_domain(str(ferry))
    domains.open_domain(str(ferry))
    assert len(trainings) == 2


def test_an_unknown_domain_names_the_bundled_ones():
    with pytest.raises(OffhookError, match=r"no domain 'fights'.* flights"):
        domains.open_domain("fights")


def test_a_trained_folder_stands_alone_and_knows_its_format(ferry, corpus, tmp_path):
    out = tmp_path / "build" / "out"
    for _ in range(2):
        assert run("train", ferry, "--corpus", corpus, "--out", out, *QUICK) == f"{out}\n"
    shutil.rmtree(ferry)
    assert domains.open_domain(str(out)).domain.name == "ferry"
    assert {path.suffix for path in out.iterdir()} == {".json", ".npz", ".yaml"}
    (out / "tagger.npz").unlink()
    with pytest.raises(OffhookError, match=r"is damaged .*tagger\.npz"):
        domains.open_domain(str(out))
    (out / "trained.json").write_text('{"format": 2}')
    with pytest.raises(OffhookError, match="trained in format 2"):
        domains.open_domain(str(out))


def test_train_overwrites_nothing_but_a_trained_domain(ferry, corpus):
    for out in (ferry, corpus):
        with pytest.raises(OffhookError, match="exists and is not a trained domain"):
            run("train", ferry, "--out", out)
    assert (ferry / "domain.yaml").read_text() == DOMAIN
    out = corpus.with_name("out")
    run("train", ferry, "--out", out, *QUICK)
    shutil.copy(corpus, out)
    with pytest.raises(OffhookError, match=r"calls\.jsonl would be lost"):
        run("train", ferry, "--out", out)


def test_replay_prints_each_call_and_reads_no_labels(ferry, corpus, tmp_path):
    printed = run("replay", ferry, corpus)
    first, second = json.loads(printed)["turns"]
    assert (first["text"], first["acts"], second["acts"]) == ("Oslo", OSLO, [{"act": "affirm"}])
    assert 0.5 < first["belief"]["town"]["Oslo"] < second["belief"]["town"]["Oslo"]
    bare = {**CALL, "turns": [{**turn, "label": {}} for turn in CALL["turns"]]}
    (tmp_path / "bare.jsonl.gz").write_bytes(gzip.compress(json.dumps(bare).encode()))
    assert run("replay", ferry, tmp_path / "bare.jsonl.gz") == printed
    with pytest.raises(OffhookError, match="no turn has a label"):
        run("eval", ferry, tmp_path / "bare.jsonl.gz")


def test_replay_recognises_audio(tmp_path):
    soundfile.write(tmp_path / "turn.wav", english("I am flying to Denver."), RATE)
    turn = {"system": {"acts": [{"act": "request", "slot": "destination"}]}}
    calls = [
        {"id": n, "turns": [{**turn, "heard": {"audio": n}}]} for n in ("turn.wav", "lost.wav")
    ]
    (tmp_path / "calls.jsonl").write_text("\n".join(map(json.dumps, calls)))
    result = CliRunner().invoke(
        offhook, ["replay", "flights", str(tmp_path / "calls.jsonl"), "--asr", "whisper"]
    )
    (heard,) = json.loads(result.stdout)["turns"]
    assert heard["acts"] == [{"act": "inform", "slot": "destination", "value": "Denver"}]
    assert "lost.wav: No such file" in str(result.exception)


def test_eval_prints_the_measures_and_the_worst_turns(ferry, corpus):
    figures = json.loads(run("eval", ferry, corpus, "--json"))
    expected = {
        "exact": 0.5,
        "act_f1": 0.5,
        "false_yes": 1,
        "wer": 0.5,
        "intent": 0,
        "joint_goal": 0.5,
    }
    assert {name: figures[name] for name in expected} == expected
    assert figures["perplexity"] > 1
    text = run("eval", ferry, corpus)
    assert "one, turn 2: a false yes" in text
    assert "missed  intent(go) negate()" in text


def test_eval_agrees_with_the_outside_scorer(ferry, corpus, tmp_path):
    shared_data("dstc2")
    (tmp_path / "out.jsonl").write_text(run("replay", ferry, corpus))
    command = [sys.executable, SHARED / "tools" / "score.py", corpus, tmp_path / "out.jsonl"]
    theirs = json.loads(subprocess.check_output(command))
    ours = json.loads(run("eval", ferry, corpus, "--json"))
    assert {name: ours[name] for name in theirs} == theirs


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"id": "x", "turns": [', "Invalid JSON"),
        ('{"id": "x"}', "turns: Field required"),
        ('{"id": "x", "turns": [{"heard": {}}]}', "turns.0.heard: give exactly one of"),
        (
            '{"id": "x", "turns": [{"heard": {"nbest": [{"text": "a", "score": "loud"}]}}]}',
            "turns.0.heard.nbest.0.score",
        ),
        (
            '{"id": "x", "turns": [{"heard": {"nbest": [{"text": "a", "score": NaN}]}}]}',
            "turns.0.heard.nbest.0.score",
        ),
        (
            '{"id": "x", "turns": [{"heard": {"text": "a"}, "label": {"acts": [{}]}}]}',
            "turns.0.label.acts.0.act",
        ),
    ],
)
@pytest.mark.parametrize("command", ["replay", "eval", "train"])
def test_a_malformed_line_is_named_before_any_work(ferry, corpus, trainings, command, line, cause):
    corpus.write_text(f"{json.dumps(CALL)}\n\n{line}\n")
    with pytest.raises(OffhookError, match=rf"calls\.jsonl:3: {cause}"):
        run(command, ferry, *(["--corpus"] if command == "train" else []), corpus)
    assert not trainings


def test_a_call_needs_no_training_code(ferry):
    _, folder = domains.open_with_folder(str(ferry))
    opening = "from offhook_server.lines.cache import open_domain; open_domain(sys.argv[1])"
    code = f"import sys; {opening}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code, folder], text=True)
    assert not {"sklearn", "offhook.learning"} & set(loaded.split())
