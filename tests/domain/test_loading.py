from datetime import date, datetime

import jsonschema
import pytest
import yaml

from offhook.authoring.review import review
from offhook.authoring.schema import json_schema
from offhook.domain.hours import Hours
from offhook.domain.loading import load_domain
from offhook.domain.words import words
from offhook.domain.yaml_file import Mistakes
from offhook.errors import OffhookError
from tests.support.domains import written
from tests.support.needs import ROOT

NOW = datetime(2030, 3, 4)
SLOTS = "slots:\n  size: {values: [small, large]}\n"
ALL_DOMAINS = [*ROOT.glob("models/**/domain.yaml"), *ROOT.glob("tests/dialogue/**/domain.yaml")]


def test_yaml_leaves_what_was_typed_alone(tmp_path):
    domain = load_domain(
        written(tmp_path, "slots:\n  x: {values: [no, on, 08:30, 007, null, 1e3]}")
    )
    assert domain.slots["x"].type.values == ("no", "on", "08:30", "007", "null", "1e3")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("slots: [", "not valid YAML"),
        ("slots:\n\tsize: x", ":2: not valid YAML"),
        ("- a\n- b", "expected keys and values"),
        ("slot:\n  size: {type: number}", ":1: slot: no such key; did you mean `slots`?"),
        (
            "slots:\n  size:\n    tpye: number",
            ":3: slots.size.tpye: no such key; did you mean `type`?",
        ),
        (
            "slots:\n  size: {type: numbre}",
            ":2: slots.size.type: there is no type `numbre`; did you",
        ),
        (SLOTS + "  size: {type: number}", ":3: `size` is given twice"),
        (SLOTS + "ask: Well?", ":3: ask: this key belongs elsewhere"),
        (
            SLOTS + "examples:\n  - fine\n  - a {sise} one",
            ":5: examples: there is no name `sise`; did",
        ),
        (SLOTS + "examples:\n  - {size}", ":4: examples: expected text; put quotes around it"),
        (SLOTS + "timezone: Europe/Londn", "did you mean `Europe/London`?"),
        (SLOTS + "hours: {mon-fry: 9-5}", "`fry` is not a day of the week"),
        (SLOTS + "hours: {monday: 9-5}", "`9-5` is not `closed` or a span"),
        (SLOTS + "hours: {monday: 9:00-5:00}", "ends before it starts"),
        (SLOTS + "holidays: [25/12]", "`25/12` is not a date"),
        (SLOTS + "wording: {by: Cheerio}", "did you mean `bye`?"),
        (SLOTS + "tasks:\n  a: {slots: size, read_back: '{colour}'}", "there is no name `colour`"),
        (SLOTS + "tasks:\n  a: {slots: size}\n  b: {slots: size, cancels: a}", "too weak a proof"),
        (SLOTS + "tasks:\n  a: {slots: size, hooks: {commit: 'x.py:f'}}", "names no file"),
        ("slots:\n  size: {table: ../secrets.csv}", "must be inside the domain's folder"),
        ("slots:\n  size: {values: [small], default: smal}", "did you mean `small`?"),
    ],
)
def test_a_mistake_is_named_with_its_line_and_a_mend(tmp_path, text, message):
    with pytest.raises(OffhookError) as error:
        load_domain(written(tmp_path, text))
    assert message in str(error.value)
    assert "\n" not in str(error.value)


def test_all_mistakes_are_found_at_once(tmp_path):
    with pytest.raises(Mistakes) as error:
        load_domain(written(tmp_path, "slots:\n  a: {type: x}\n  b: {type: y}"))
    assert len(error.value.lines) == 2


def test_an_alias_bomb_is_refused(tmp_path):
    levels = (f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 10)}]" for n in range(1, 10))
    with pytest.raises(OffhookError, match="more than 1,000,000 entries"):
        load_domain(written(tmp_path, "\n".join(("a0: &a0 x", *levels))))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("slots: {day: {type: date}}", "time zone"),
        (
            "slots: {x: {values: {tea: [brew], ale: [brew]}}}",
            "`brew` would mean both `tea` and `ale`",
        ),
        ("slots: {x: {values: {tea: [chai], chai: []}}}", "`chai` is the name of `chai`"),
        ("slots: {x: {values: [gnocchi]}}", "the recogniser lacks a word of `gnocchi`"),
        ("slots: {x: {type: number, max: 4, default: 9}}", "`9` is no valid value"),
        (SLOTS + "requestable: {q: {answer: '{sise}'}}", "did you mean `size`?"),
    ],
)
def test_review_finds_what_loads_but_would_let_callers_down(tmp_path, text, message):
    ((_, cause),) = review(load_domain(written(tmp_path, text)), NOW, lambda p: p != "gnocchi")
    assert message in cause


def test_a_mishearing_is_understood_but_never_primed(tmp_path):
    domain = load_domain(
        written(tmp_path, "slots: {x: {values: [gnocchi]}}\nmisheard: {gnocchi: no key}")
    )
    assert domain.lexicon.mentions(words("some no key"), NOW)[0].value == "gnocchi"
    assert domain.slots["x"].type.synonyms == {"gnocchi": ()}


@pytest.mark.parametrize("path", ALL_DOMAINS, ids=lambda path: path.parent.name)
def test_our_own_domains_pass_the_review_and_the_schema(path):
    assert not list(review(load_domain(path.parent), NOW, lambda phrase: True))
    jsonschema.validate(yaml.load(path.read_bytes(), yaml.CSafeLoader), json_schema())


def test_the_schema_refuses_a_misspelt_key():
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"slots": {"size": {"tpye": "number"}}}, json_schema())


def test_hours_run_past_midnight_and_give_way_to_holidays():
    hours = Hours({"Monday": "closed", "daily": "6pm-1am"}, ["12-25"])
    monday, tuesday, christmas = date(2030, 3, 4), date(2030, 3, 5), date(2030, 12, 25)
    assert [hours.is_open(monday, 30), hours.is_open(monday, 19 * 60)] == [True, False]
    assert [hours.is_open(tuesday, 30), hours.is_open(tuesday, 19 * 60)] == [False, True]
    assert not hours.is_open(christmas, 19 * 60)
