"""What a drafted diary calls things, and what init tells its owner to add."""

from pathlib import Path

import pytest
import yaml

from offhook.authoring.drafting.labels import question_called
from offhook.authoring.drafting.line import Given
from offhook.domain.loading import load_domain
from offhook.errors import OffhookError
from offhook_server.lines.starter import write_draft
from tests.support.acted import ActedCall

FEES = "Treatment,Mins,Price,By,Notes\nBooster,15,£40,Vet,\nClaw clip,10,£9,Nurse,bring a towel\n"
TEAM = "Name,Role,Hours,Leave\nIda,Vet,9-5,3/4\nMax,Nurse,9-5,\nUna,Reception,9-5,\n"
JOBS = "Job,Time,Price,Bay\nMOT,45,£50,Test bay\nBrake pads,60,£90,Any ramp\n"
BAYS = "Bay,Hours,Remarks\nTest bay,9-5,shut 12 April\nRamp 1,9-5,\nRamp 2,9-5,\n"


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def drafted(*texts):
    paths = [Path(name) for name in ("prices.csv", "staff.csv", "faq.md")[: len(texts)]]
    for path, text in zip(paths, texts, strict=True):
        path.write_text(text, "utf-8")
    return "\n".join(write_draft(Path("shop"), paths, Given("Shop")))


def shop():
    return load_domain(Path("shop"))


def test_answers_about_staff_and_services_follow_the_sheets():
    drafted(FEES, TEAM)
    Path("shop/staff.csv").write_text(TEAM + "Zoe,Locum vet,9-5,\n", "utf-8")
    Path("shop/prices.csv").write_text(FEES + "Dental,60,£200,Vet,\n", "utf-8")
    call = ActedCall(shop())
    call.say("request(team) request(services)")
    assert "with Ida, Max, and Zoe." in call.text
    assert "offer Booster, Claw clip, and Dental." in call.text


@pytest.mark.parametrize(
    ("staff", "label"),
    [
        (TEAM, "vet or nurse"),
        (TEAM.replace("Role", "Title"), "vet or nurse"),
        (TEAM.replace("Name", "Clinician"), "clinician"),
        (TEAM + "Zoe,Groomer / Nurse,9-5,\n", "team member"),
    ],
)
def test_slots_are_called_what_the_sheets_call_them(staff, label):
    drafted(FEES, staff)
    assert [slot.label for slot in shop().slots.values()][:2] == ["treatment", label]


@pytest.mark.parametrize(
    ("question", "label"),
    [
        ("Do you take cards", "whether we take cards"),
        ("Can my dog come too", "whether your dog can come too"),
        ("Are children welcome", "whether children are welcome"),
        ("Are dogs allowed", "whether dogs are allowed"),
        ("Can I text you if I'm late", "whether you can text us if you're late"),
        ("Can I wait while you work", "whether you can wait while we work"),
        ("How long does it take", "how long it takes"),
        ("Where do I park", "where to park"),
        ("What do I need", "what you need"),
        ("I've lost my card, can you help me", "whether we can help you"),
        ("Who are your teachers", "our teachers"),
        ("Gift vouchers", "gift vouchers"),
        ("What if it rains", "what happens if it rains"),
        ("What happens when I arrive", "what happens when you arrive"),
        ("What about parking", "parking"),
        ("Who does the work", "who does the work"),
        ("Is street parking free", "whether street parking is free"),
        ("Why choose us", "the question \u201cWhy choose us\u201d"),
    ],
)
def test_a_question_is_called_as_the_line_would_put_it(question, label):
    assert question_called(question) == label


def test_what_the_sheets_leave_open_is_said():
    said = drafted(FEES, TEAM)
    assert "is off 3 April every year" in said and "For one year only" in said
    assert "`Notes`: not used" in said and "head it `Description`" in said
    assert "Una works Mon-Sun 09:00-17:00, and cannot be booked" in said


def test_it_is_said_if_nothing_tells_what_each_role_does():
    said = drafted("Job,Mins\nTrim,15\n", "Name,Role,Hours\nIda,Barber,9-5\nMax,Cleaner,6-8\n")
    assert "Ida (Barber) and Max (Cleaner) can each be booked for anything" in said
    assert "emergency" not in said and "under `slots`" not in said


def test_it_is_said_that_a_second_site_is_not_told_to_callers():
    said = drafted("Job,Mins\nTrim,15\n", "Name,Branch,Hours\nIda,North,9-5\nMax,South,9-5\n")
    assert "`Branch`: not used, so callers neither choose it nor hear it" in said


def test_bays_are_booked_without_asking_which():
    said, domain = drafted(JOBS, BAYS), shop()
    assert "bay" not in domain.slots and "team" not in domain.spec.requestable
    assert [w.name for w in domain.diaries["book"].able(["Brake pads"])] == ["Ramp 1", "Ramp 2"]
    assert "`shut 12 April`: not heeded" in said and "emergency" not in said


@pytest.mark.parametrize(
    ("files", "slot", "number"),
    [
        ((FEES, TEAM), "pet", "THE NUMBER TO RING"),
        (
            (JOBS, BAYS, "## In an emergency?\nRing 020 7946 0999.\n"),
            "registration",
            "020 7946 0999",
        ),
    ],
)
def test_what_a_trade_needs_is_suggested_and_can_be_pasted(files, slot, number):
    emergency, _, further, _, *task = drafted(*files).splitlines()[-6:]
    path = Path("shop/domain.yaml")
    spec = yaml.safe_load(path.read_text("utf-8")) | yaml.safe_load(emergency)
    spec["slots"] |= yaml.safe_load(further)
    spec["tasks"]["book"] |= yaml.safe_load("\n".join(task))
    path.write_text(yaml.safe_dump(spec), "utf-8")
    assert shop().spec.emergency.number == number
    assert slot in spec["tasks"]["book"]["slots"] and f"for {{{slot}}} " in task[1]


@pytest.mark.parametrize(
    ("services", "slot"), [("Dog wash,30\nPuppy trim,30", "pet"), ("GCSE maths,60", "pupil")]
)
def test_a_slot_is_suggested_for_whom_the_booking_is_for(services, slot):
    said = drafted(f"Service,Mins\n{services}\n", "Name,Hours\nIda,9-5\n")
    assert f"  {slot}: {{type: name" in said and "emergency" not in said


CUTS = "Service,Mins\nTrim,15\nPerm,60\n11+ prep,60\n"


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        ("Can\u2019t do", "perms"),
        ("Doesn't offer", "no perms"),
        ("Not yet trained for", "Perm"),
        ("Except", "Perm"),
        ("Subjects", "11+ & trim"),
    ],
)
def test_a_column_may_say_what_somebody_does_not_do(heading, cell):
    said = drafted(CUTS, f"Name,Hours,{heading}\nIda,9-5,{cell}\nMax,9-5,\n")
    assert "Ida works Mon-Sun 09:00-17:00, and does everything but Perm\n" in said
    assert "Max works Mon-Sun 09:00-17:00, and does everything\n" in said and "WARNING" not in said


@pytest.mark.parametrize("heading", ["Not by", "Never done by"])
def test_a_price_list_may_say_who_does_not_do_it(heading):
    drafted(f"Job,Mins,{heading}\nTrim,15,Ida\nPerm,60,\n", "Name,Hours\nIda,9-5\nMax,9-5\n")
    assert shop().diaries["book"].staff["Ida"].services == {"Perm"}


@pytest.mark.parametrize("heading", ["Not available", "Can't do"])
def test_what_somebody_cannot_do_may_be_days(heading):
    said = drafted(CUTS, f"Name,Hours,{heading}\nIda,9-5,Sundays\nMax,9-5,\n")
    assert "Ida works Mon-Sat 09:00-17:00, and does everything\n" in said


def test_services_under_an_unclear_heading_are_refused():
    with pytest.raises(OffhookError, match="the services under `Limits`"):
        drafted(CUTS, "Name,Hours,Limits\nIda,9-5,perm\nMax,9-5,\n")


def test_what_may_change_a_booking_or_its_price_is_warned_of():
    prices = "Job,Mins,Price,Description\nPerm,60,£50,Max only\nGems,15,£2 per nail,\n"
    said = drafted(prices, "Name,Hours,Notes\nIda,9-5,still learning perms\nMax (not Sat),9-5,\n")
    warned = [line.split("`")[1] for line in said.splitlines() if line.startswith("WARNING")]
    assert warned == ["£2 per nail", "not Sat", "still learning perms", "Max only"]


@pytest.mark.parametrize(
    ("staff", "warning"),
    [
        ("Name,Hours\nIda,6-9\n", "in the morning"),
        ("Name,Hours,Terms\nIda,9-5,term time only\n", "`term time only`: not heeded"),
        ("Name,Hours,Auto\nIda,9-5,N\nMax,9-5,Y\n", "`Auto`: not heeded"),
        ("Name,Hours\nIda (manual),9-5\n", "`manual`: not heeded"),
        ("Name,Hours,Mobile\nIda (owner),6-9am,07700 900000\n", ""),
    ],
)
def test_what_a_staff_sheet_may_mean_otherwise_is_warned_of(staff, warning):
    said = drafted("Lesson,Mins\nManual lesson,60\nAutomatic lesson,60\n", staff)
    warned = [line for line in said.splitlines() if line.startswith("WARNING")]
    assert [warning in line for line in warned] == [True] * bool(warning)


def test_lessons_may_be_listed_by_the_hour_with_travel_and_footnotes():
    prices = "Subject,Hours,£ p/h,Travel time\nLatin,1.5,£40,20 mins\n\nPay weekly\nBring a pen\n"
    said = drafted(prices, "Name,Hours\nIda,4-8\n")
    assert "Latin takes 90 minutes and 20 to spare, and costs 60.00" in said


def test_a_second_price_is_warned_of():
    said = drafted("Subject,Mins,Rate,Online rate\nLatin,60,40,35\n", "Name,Hours\nIda,4-8\n")
    assert "WARNING: prices.csv:1: `Online rate`: not told" in said


def test_a_table_of_questions_may_stand_in_a_fence():
    page = "# Help\n```\n| Question | Answer |\n|---|---|\n| Can I park? | Outside. |\n```\n"
    assert "`Can I park?`: `about_park`" in drafted(FEES, TEAM, page)
