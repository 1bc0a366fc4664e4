"""init, check and test, as a new user runs them."""

import re
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner

from offhook.errors import OffhookError
from offhook_server.cli.main import offhook
from tests.support.needs import ROOT

TUTORIAL, GARAGE = (ROOT / "docs/writing/tutorial.md").read_text("utf-8").split("## A garage")
BLOCK = re.compile(r"```(?:csv|yaml|text|markdown)\n(.*?)```", re.DOTALL)
MENU, DOMAIN, MISTAKE, SCRIPTS = BLOCK.findall(TUTORIAL)
TIMETABLE = """From;To;Departs;Arrives;Days;Fare
Harbor;Gull Island;08:15;09:00;Tue-Fri;12,50 €
Harbor;Gull Island;14:30;15:15;Mon-Sun;12,50 €
Gull Island;Harbor;10:00;10:45;Mon-Fri;12,50 €
Harbor;Seal Rock;09:20;10:30;Sat-Sun;18 €
"""


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("OFFHOOK_ASR", "whisper")
    Path("menu.csv").write_text(MENU, "utf-8")


def run(command, exit_code=0, typed=None):
    result = CliRunner().invoke(offhook, command.split(), input=typed, catch_exceptions=False)
    assert result.exit_code == exit_code, result.output
    return result.stdout


def test_the_starter_passes_its_script_and_each_kind_of_failure_is_reported():
    run("init bikes")
    assert run("check bikes") == ""
    assert "1 of 1" in run("test bikes")

    booking = "{say: book a tune-up for tomorrow}"
    failures = {
        "{say: a puncture, asks: repair}": "it did not ask for repair",
        "{say: a puncture, hear: bananas}": "the reply lacks `bananas`",
        "{say: a puncture, not_hear: what day}": "the reply holds `what day`",
        "{say: a puncture, stores: {}}": "it stored nothing",
        booking + ", {press: 1}": "it stored a result",
        booking + ", {say: yes, stores: {repair: flat tire}}": "it stored {'repair': 'tune-up'",
        "{say: goodbye}, {say: hello}": "the call had already ended",
    }
    scripts = (f"- {{name: x, now: 2030-03-04 10:00, turns: [{turns}]}}\n" for turns in failures)
    Path("bikes/tests.yaml").write_text("".join(scripts))
    report = run("test bikes", exit_code=1)
    for line, failure in enumerate(failures.values(), 1):
        assert f"tests.yaml:{line}: x: {failure}" in report
    assert "Caller: a puncture" in report


def test_a_timetable_is_drafted():
    Path("ferry.csv").write_text(TIMETABLE, "utf-8")
    run("init ferry --table ferry.csv")
    assert run("check ferry") == ""
    assert "€12.50" in run("test ferry -v")


@pytest.mark.slow
def test_the_tutorials_draft_takes_orders(monkeypatch, tmp_path):
    monkeypatch.setenv("OFFHOOK_DATA_DIR", str(tmp_path))
    run("init pizzeria --table menu.csv")
    assert run("check pizzeria") == ""
    assert "1 of 1" in run("test pizzeria")
    paragraph = " ".join(TUTORIAL.partition("\nType ")[2].partition(". ")[0].split())
    said = run("chat pizzeria", typed="\n".join(re.findall(r'"(.*?)"', paragraph)))
    assert "$4.50" in said
    (stored,) = run("results --json").splitlines()
    assert "Margherita" in stored
    assert "Cola" not in stored


@pytest.mark.slow
def test_the_tutorials_pizzeria_delivers():
    run("init pizzeria --table menu.csv")
    Path("pizzeria/domain.yaml").write_text(DOMAIN.replace("[method, address]", "[method, adress]"))
    assert run("check pizzeria", exit_code=1) == MISTAKE
    Path("pizzeria/domain.yaml").write_text(DOMAIN)
    Path("pizzeria/tests.yaml").write_text(SCRIPTS)
    assert run("check pizzeria") == ""
    assert "3 of 3" in run("test pizzeria")


def merged(old, new):
    return old | {
        k: merged(old[k], v) if isinstance(old.get(k), dict) else v for k, v in new.items()
    }


@pytest.mark.slow
def test_the_tutorials_garage_books(monkeypatch, tmp_path):
    monkeypatch.setenv("OFFHOOK_DATA_DIR", str(tmp_path))
    *sheets, additions, scripts = BLOCK.findall(GARAGE)
    for name, text in zip(("prices.csv", "rota.csv", "faq.md"), sheets, strict=True):
        Path(name).write_text(text, "utf-8")
    run("init garage prices.csv rota.csv faq.md")
    domain, tests = Path("garage/domain.yaml"), Path("garage/tests.yaml")
    whole = merged(yaml.safe_load(domain.read_text("utf-8")), yaml.safe_load(additions))
    domain.write_text(yaml.safe_dump(whole, sort_keys=False))
    tests.write_text(tests.read_text("utf-8") + scripts, "utf-8")
    assert run("check garage") == ""
    assert "5 of 5" in run("test garage --policy rules")
    paragraph = " ".join(GARAGE.partition("\nTry ")[2].partition(". ")[0].split())
    said = run("chat garage", typed="\n".join(re.findall(r'"(.*?)"', paragraph)))
    assert "from £219" in said and "two days ahead" in said
    (stored,) = run("results --json").splitlines()
    assert "MOT" in stored and "Dave" in stored and "Alex Morgan" in stored


@pytest.mark.parametrize("name", ["domain.yaml", "tests.yaml", "menu.csv"])
def test_init_never_overwrites(name):
    Path("shop").mkdir()
    Path("shop", name).write_text("mine")
    with pytest.raises(OffhookError, match=f"{name} exists"):
        run("init shop --table menu.csv")
    assert [(path.name, path.read_text()) for path in Path("shop").iterdir()] == [(name, "mine")]


def test_init_takes_a_table_that_is_in_the_folder_already_and_has_an_empty_column():
    Path("menu.csv").write_text(MENU.replace("Description", "Description,Remarks"))
    run("init . --table menu.csv")
    assert run("check .") == ""


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (MENU.replace("9.50", "ask us"), r"^menu.csv:4: price: `ask us`"),
        (MENU + "Cola,drink,,2.50,a cold can\n", r"^menu.csv:10: the same dish, size as line 9"),
        (MENU + "Total,,,72.50,\n", r"^menu.csv:10: `Total`"),
        (MENU + ",,,3.00,\n", r"^menu.csv:10: dish: is empty"),
        ("a,b\n1,2\n", "no column of names"),
    ],
)
def test_a_bad_table_is_named_and_nothing_is_written(table, cause):
    Path("menu.csv").write_text(table)
    with pytest.raises(OffhookError, match=cause):
        run("init shop --table menu.csv")
    assert not Path("shop").exists()


@pytest.mark.parametrize(
    ("file", "right", "wrong", "report"),
    [
        ("domain.yaml", "greeting:", "greting:", "did you mean `greeting`?"),
        ("domain.yaml", "needs a {repair}", "needs a {repiar}", "did you mean `repair`?"),
        ("domain.yaml", "[brakes]", "[brakes, service]", "`service` would mean both"),
        ("domain.yaml", "timezone: America/New_York", "", "time zone"),
        ("tests.yaml", "hear: closed", "heard: closed", "did you mean `hear`?"),
        ("domain.yaml", "title:", "currency: dollars\ntitle:", "such as USD"),
        ("tests.yaml", "now: 2030-03-04", "now: 4/3/2030", "write it as"),
        ("tests.yaml", "asks: day", "asks: dya", "did you mean `day`?"),
        ("tests.yaml", "say: Sunday", "say: no, Sunday", "quote"),
        ("tests.yaml", "stores: {repair: flat tire, day: 2030-03-05}", "items: []", "`stores`"),
    ],
)
def test_check_names_the_line_of_a_mistake(file, right, wrong, report):
    run("init bikes")
    path = Path("bikes", file)
    path.write_text(path.read_text().replace(right, wrong))
    found = run("check bikes", exit_code=1)
    assert re.match(rf"bikes/{file}:\d+: ", found)
    assert report in found
