"""A menu's further columns and a task's delivery, as they are read and checked."""

from decimal import Decimal

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from offhook.domain.loading import load_domain
from offhook.domain.menus.area import moved_into, narrowest
from offhook.domain.menus.cells import named_choices
from offhook.errors import OffhookError
from tests.support.domains import written
from tests.support.menus import DOMAIN, MENU


def load(folder, domain=DOMAIN, menu=MENU):
    return load_domain(written(folder, domain, menu=menu))


def test_the_columns_are_read(tmp_path):
    menu = load(tmp_path).menus["dish"]
    assert menu.numbers["23a"] == ("Curry Beef/Pork w/ Rice",)
    assert menu.categories["Sides"] == ("Chips", "Boiled Rice", "Fried Rice")
    assert menu.choices["Roast Duck", "side"] == {"chips": 0, "noodles": Decimal("0.50")}
    rolls, mains, sides = menu.deals["Lunch Box"]
    assert (rolls.is_fixed, rolls.count, sides.labels) == (True, 2, ("Sides",))
    assert (mains.dishes["Roast Duck"], mains.dishes["Chow Mein"]) == (2, 0)


@pytest.mark.parametrize(
    "cell",
    ["beef, pork (+1.50)", "beef/pork +£1.50", "beef or pork (+ 1,50)", "beef, or pork (+1.5)"],
)
def test_choices_are_listed_in_any_usual_way(cell):
    assert named_choices(cell) == {"beef": 0, "pork": Decimal("1.50")}


def test_a_name_for_the_eye_gets_ways_to_say_it(tmp_path):
    dishes = load(tmp_path).types["dish"]
    assert dishes.spelled("spring roll") == "Spring Roll (V)"
    assert dishes.spelled("curry pork with rice") == "Curry Beef/Pork w/ Rice"
    assert dishes.spelled("wings") is None


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("23a,", "twenty,", r"menu.csv:6: no: `twenty` is not a dish number"),
        ("; Sides", "; Puddings", r"menu.csv:\d+: includes: `Puddings` is no dish or category"),
        ("noodles (+0.50)", "noodles (+lots)", r"menu.csv:8: side: .* has no clear amount"),
        (",Includes", ",Contains", "there is no `includes` column"),
    ],
)
def test_a_wrong_cell_is_named_with_its_line(tmp_path, old, new, cause):
    with pytest.raises(OffhookError, match=cause):
        load(tmp_path, menu=MENU.replace(old, new))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("LS6:", "Leeds:", "`Leeds` is not a postcode or the start of one"),
        ("when: {method: delivery}", "when: {method: van}", "there is no method value `van`"),
        ("[method, postcode, time]", "[method, time]", "needs one slot with `type: postcode`"),
        ("ready: {time: time,", "ready: {time: method,", "there is no time slot `method`"),
        ("slots: [dish, portion]", "slots: [dish, portion, side]", "list `side` only here"),
        ("fee: 2", "fee: -2", "greater than or equal to 0"),
        ("side: {table: menu.csv}", "side: {values: [chips]}", "`noodles` is not among"),
    ],
)
def test_a_wrong_setting_is_explained(tmp_path, old, new, cause):
    with pytest.raises(OffhookError, match=cause):
        load(tmp_path, DOMAIN.replace(old, new))


def test_a_trained_line_reads_back_what_it_saved(tmp_path):
    spec = load(tmp_path / "a").spec
    saved = yaml.safe_dump(spec.model_dump(mode="json", exclude_defaults=True), sort_keys=False)
    assert load(tmp_path / "b", saved).spec.model_dump() == spec.model_dump()


@pytest.mark.parametrize(
    ("entry", "inside", "outside"),
    [
        ("LS1", "LS1 4AP", "LS16 4AP"),
        ("L", "L1 8JQ", "LS1 4AP"),
        ("sw1", "SW1A 1AA", "SW11 1AA"),
        ("LS6 2", "LS6 2AB", "LS6 3AB"),
        ("152", "15213-2612", "15313"),
    ],
)
def test_an_area_holds_only_its_own_postcodes(entry, inside, outside):
    assert (narrowest([entry], inside), narrowest([entry], outside)) == (entry, None)


@settings(derandomize=True, max_examples=50)
@given(st.from_regex(r"[A-Z]{1,2}([1-9][0-9]?( [0-9])?)?", fullmatch=True))
def test_a_postcode_that_is_moved_into_an_area_is_held_by_it(entry):
    assert narrowest([entry], moved_into(entry, "B33 8TH")) == entry
