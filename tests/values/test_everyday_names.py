"""Stations and other proper names, by what people call them."""

import pytest

from offhook.domain.lexicon import Lexicon
from offhook.domain.tables.rows import cell_value
from offhook.domain.values.listed import Listed
from offhook.languages import language_for
from offhook.languages.value_type import ANY_DAY

ENGLISH = language_for("en")
RAIL = [
    f"{town} Caltrain Station"
    for town in ("San Francisco", "South San Francisco", "Palo Alto", "22nd Street", "San Mateo")
]
METRO = [
    "Alder St.", "9th St. Harbor", "30th St. Harbor", "Linwood/Eastgate", "Marlow", "South Marlow",
    "North Tarn", "Downtown Tarn", "Orwell International Airport", "West Orwell", "West Virginia",
    "Elm Hill (Fairground)", "El Monte Plaza", "New York", "Los Olmos Plaza", "Los Olmos del Sur",
]  # fmt: skip
DOCTORS = ["Dr. Okafor", "Dr. Anna Lindqvist", "The Copper Kettle Inn"]


def listed(values):
    return Listed("place", dict.fromkeys(values, ()), ENGLISH)


def found(values, text, least=0.6):
    mentions = Lexicon({"place": listed(values)}, ENGLISH).mentions(ENGLISH.words(text), ANY_DAY)
    return {mention.value for mention in mentions if mention.weight >= least}


@pytest.mark.parametrize(
    ("values", "said", "meant"),
    [
        (RAIL, "San Francisco", RAIL[:1]),
        (RAIL, "South San Francisco", RAIL[1:2]),
        (RAIL, "Palo Alto station", RAIL[2:3]),
        (RAIL, "Palo Alto Caltrain", RAIL[2:3]),
        (RAIL, "twenty second street", RAIL[3:4]),
        (METRO, "Alder", ["Alder St."]),
        (METRO, "Alder Street", ["Alder St."]),
        (METRO, "9th Street", ["9th St. Harbor"]),
        (METRO, "Eastgate", ["Linwood/Eastgate"]),
        (METRO, "Marlow", ["Marlow"]),
        (METRO, "Orwell airport", ["Orwell International Airport"]),
        (METRO, "Elm Hill", ["Elm Hill (Fairground)"]),
        (METRO, "El Monte", ["El Monte Plaza"]),
        (METRO, "Los Olmos", ["Los Olmos Plaza", "Los Olmos del Sur"]),
        (METRO, "Harbor", ["9th St. Harbor", "30th St. Harbor"]),
        (METRO, "Tarn", ["North Tarn", "Downtown Tarn"]),
        (METRO, "Orwell", ["Orwell International Airport", "West Orwell"]),
        (DOCTORS, "Okafor", DOCTORS[:1]),
        (DOCTORS, "Copper Kettle", DOCTORS[2:]),
    ],
)
def test_an_everyday_name_finds_all_that_it_fits(values, said, meant):
    assert found(values, f"I'd like {said} tomorrow") == set(meant)


@pytest.mark.parametrize("said", ["San Jose", "York", "Virginia", "the 9th", "a Caltrain station"])
def test_a_mere_piece_of_a_name_finds_nothing_in_a_sentence(said):
    assert not found(RAIL, f"I'd like {said} tomorrow") | found(METRO, f"I'd like {said} tomorrow")


@pytest.mark.parametrize(
    ("values", "said"), [(DOCTORS, "Lindqvist"), (["deep tissue back massage"], "deep tissue")]
)
def test_a_bare_answer_may_be_any_part_but_is_not_sure(values, said):
    assert len(found(values, f"{said} please", least=0.1)) == 1
    assert not found(values, f"{said} please")


def test_a_tables_cell_is_never_taken_for_a_longer_name():
    assert cell_value("Alder", listed(METRO)) is None
