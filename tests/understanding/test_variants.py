"""Services that share a name. No line is trained for these."""

from datetime import datetime

import pytest

from offhook.acts import Act
from offhook.languages import language_for
from offhook.understanding.context import Context
from offhook.understanding.diaries.categories import Categories
from offhook.understanding.diaries.lengths import Lengths
from offhook.understanding.diaries.variants import Variants
from offhook.understanding.meaning import Meaning
from offhook.understanding.revising.namesakes import with_namesake_picked
from offhook.understanding.sites import Sentence, SiteFinder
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
    picked = Variants(domain, "service", services).revised(meaning, asked).best
    assert [act.value for act in picked] == [f"Wash ({size})"] * bool(size)


@pytest.mark.parametrize(
    ("said", "meant"), [("the two hour one", "2 hours"), ("the one hour one", "1 hour")]
)
def test_the_one_that_stands_for_a_service_is_no_number(tmp_path, said, meant):
    sheet = "service,duration,price\nLesson (1 hour),1 hr,$30\nLesson (2 hours),2 hrs,$55\n"
    services = shop(tmp_path, services=sheet, staff="stylist,hours\nAda,9-5\n").types["service"]
    assert [*services.told_apart(services.values, services.words(said))] == [f"Lesson ({meant})"]


MASSAGES = """service,duration,price
Deep Tissue Massage (60 min),1 hr,$80
Deep Tissue Massage (90 min),90 mins,$110
Swedish 30 minutes,30 mins,$40
Swedish 1 hour,1 hr,$70
"""


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("a deep tissue an hour from now", ["60", "90"]),
        ("a deep tissue in about an hour", ["60", "90"]),
        ("a deep tissue ninety minutes from now", ["60", "90"]),
        ("a deep tissue within the hour", ["60", "90"]),
        ("a deep tissue, I'm an hour away", ["60", "90"]),
        ("a deep tissue an hour before closing", ["60", "90"]),
        ("a swedish one hour from now", ["1 hour", "30"]),
        ("a deep tissue for an hour", ["60"]),
        ("a deep tissue for an hour from two", ["60"]),
        ("a deep tissue 60 minutes", ["60"]),
        ("can you fit in a 90 minute deep tissue", ["90"]),
        ("a 90 minute deep tissue an hour from now", ["90"]),
    ],
)
def test_a_length_that_tells_when_names_no_service(tmp_path, said, meant):
    services = shop(tmp_path, services=MASSAGES, staff="stylist,hours\nAda,9-5\n").types["service"]
    found = {match.value for match in services.find(services.words(said), datetime(2030, 3, 4))}
    assert found == {name for name in services.values if any(part in name for part in meant)}


@pytest.mark.parametrize("said", ["an hour from now", "I can come in 90 minutes"])
def test_nor_does_it_tell_two_apart(tmp_path, said):
    services = shop(tmp_path, services=MASSAGES, staff="stylist,hours\nAda,9-5\n").types["service"]
    assert not services.told_apart(services.values[:2], services.words(said))


LESSONS = """service,duration,price,category,notes
Taster Lesson,30 mins,$15,Lessons,
Piano (60 min),1 hr,$30,Lessons,
Piano (90 min),90 mins,$42,Lessons,
Theory,45 mins,$25,Lessons,written work
Tuning,2 hrs,$80,Repairs,
"""
TASTER, HOUR, LONG = "Taster Lesson", "Piano (60 min)", "Piano (90 min)"


def revised(folder, said, held=None, offered=()):
    """As from a tagger that takes the first value of each service that it finds."""
    domain = shop(folder, services=LESSONS, staff="stylist,hours\nAda,9-5\n")
    sentence = SiteFinder(domain, (), sounds_like=False).read(said, datetime(2030, 3, 4))
    found = (site.options[0].act for site in sentence.sites if site.is_value)
    acts = frozenset(act for act in found if act.slot == "service")
    asking = tuple(Act("select", "service", each) for each in offered)
    context = Context.of(asking or (Act("request", "day"),), {"service": held} if held else {})
    meaning = Meaning(sentence, {acts: 1.0}, {}, {None: 1.0}, None)
    meaning = Categories(domain, "service", domain.types["service"]).revised(meaning, context)
    meaning = Lengths(domain, "service", ()).revised(meaning, context)
    best = with_namesake_picked(meaning, context, domain).best
    return tuple({a.value for a in best if a.act == name} for name in ("inform", "describe"))


@pytest.mark.parametrize(
    ("said", "held", "taken", "asked"),
    [
        ("I'd like a lesson", None, [], [TASTER, HOUR, LONG, "Theory"]),
        ("a written lesson", None, [], ["Theory"]),
        ("a theory lesson", None, ["Theory"], []),
        ("a taster lesson", None, [TASTER], []),
        ("a forty five minute lesson", None, ["Theory"], []),
        ("could the lesson be on Friday", "Theory", ["Theory"], []),
        ("an hour and a half of piano", None, [LONG], []),
        ("two hours of piano", None, [], [HOUR, LONG]),
        ("no, the ninety minute one", HOUR, [LONG], []),
        ("for 90 minutes", HOUR, [LONG], []),
        ("I wanted the longer one", HOUR, [LONG], []),
        ("the cheaper one", f"{LONG}, Tuning", [HOUR, "Tuning"], []),
        ("make it an hour later", LONG, [], []),
        ("I can be there in an hour", LONG, [], []),
        ("I have an hour at lunch", LONG, [], []),
        ("can I have ninety minutes", HOUR, [LONG], []),
        ("does it take an hour", LONG, [], []),
        ("not the shorter one", LONG, [], []),
        ("the longer one", "Theory", [], []),
    ],
)
def test_a_category_is_asked_about_and_a_length_picks(tmp_path, said, held, taken, asked):
    assert revised(tmp_path, said, held) == ({*taken}, {*asked})


@pytest.mark.parametrize(("said", "taken"), [("a lesson", []), ("the dearest one", [LONG])])
def test_an_answer_must_tell_a_category_apart(tmp_path, said, taken):
    assert revised(tmp_path, said, offered=(TASTER, HOUR, LONG, "Theory"))[0] == {*taken}
