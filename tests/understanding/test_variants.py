"""Services that share a name. No line is trained for these."""

import pytest

from offhook.acts import Act
from offhook.languages import language_for
from offhook.understanding.context import Context
from offhook.understanding.diaries.editing import likeliest
from offhook.understanding.diaries.variants import Variants
from offhook.understanding.meaning import Meaning
from offhook.understanding.sites import Sentence
from tests.support.diaries import shop

SERVICES = """service,duration,price,notes
Wash (Small),30 mins,$20,under 8 kg such as pugs
Wash (Medium),45 mins,$30,8 to 20kg such as beagles
Wash (Large),1 hr,$40,over 20kg such as labs
"""


@pytest.mark.parametrize(
    ("said", "size"),
    [
        ("he's a big dog", "Large"),
        ("she's tiny", "Small"),
        ("about fifteen kilos", "Medium"),
        ("he weighs seventy pounds", "Large"),
        ("he's a labrador", "Large"),
        ("two pugs", "Small"),
        ("he's not a big dog", None),
        ("is it thirty pounds", None),
        ("eight kilos", None),
        ("a pug and a beagle", None),
        ("just a little wash", None),
    ],
)
def test_a_size_a_weight_or_a_breed_picks_one_or_none(tmp_path, said, size):
    domain = shop(tmp_path, services=SERVICES, staff="stylist,hours\nAda,9-5\n")
    services = domain.types["service"]
    asked = Context.of(tuple(Act("select", "service", each) for each in services.values), {})
    words = language_for("en").words(said)
    meaning = Meaning(Sentence(words, words, ()), {frozenset(): 1.0}, {}, {None: 1.0}, None)
    picked = likeliest(Variants(domain, "service", services).revised(meaning, asked))
    assert [act.value for act in picked] == [f"Wash ({size})"] * bool(size)


@pytest.mark.parametrize(
    ("said", "meant"), [("the two hour one", "2 hours"), ("the one hour one", "1 hour")]
)
def test_the_one_that_stands_for_a_service_is_no_number(tmp_path, said, meant):
    sheet = "service,duration,price\nLesson (1 hour),1 hr,$30\nLesson (2 hours),2 hrs,$55\n"
    services = shop(tmp_path, services=sheet, staff="stylist,hours\nAda,9-5\n").types["service"]
    assert [*services.told_apart(services.values, services.words(said))] == [f"Lesson ({meant})"]
