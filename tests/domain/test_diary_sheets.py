"""A diary's sheets, as owners write them."""

from datetime import date
from decimal import Decimal

import pytest

from offhook.domain.diary.cells import spans_in
from offhook.domain.diary.charges import charge_in
from offhook.domain.diary.leave import LeaveReader
from offhook.domain.durations import minutes_in
from offhook.domain.hours import clock
from offhook.domain.values.builtin import builtin_type
from offhook.errors import OffhookError
from offhook.languages import language_for
from offhook.languages.value_type import ANY_DAY, SlotLimits
from tests.support.diaries import setting, shop


def week(domain, name):
    days = domain.diaries["book"].staff[name].week
    return [" ".join(f"{clock(a)}-{clock(b)}" for a, b in spans) for spans in days]


@pytest.mark.parametrize(
    ("minutes", "texts"),
    [
        (30, ["30 mins", "30", "0:30", "00:30:00", "half an hour", "½ hr", "0.5 hr"]),
        (60, ["1 hr", "an hour", "45-60 mins", "45 mins to 1 hour", "approx. 1 hr", "1h"]),
        (90, ["1.5 hrs", "1,5 h", "1h30", "1 hr 30 min", "1 hour and 30 minutes", "1½ hours"]),
    ],
)
def test_a_length_is_read_however_it_is_put(minutes, texts):
    assert [minutes_in(text) for text in texts] == [minutes] * len(texts)


@pytest.mark.parametrize("text", ["2", "1.5", "a while", "30 mins each", "", "-5 mins", "9" * 99])
def test_a_length_is_not_guessed(text):
    with pytest.raises(ValueError, match=r"length of time|minutes or hours"):
        minutes_in(text)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("9-5", "09:00-17:00"),
        ("9.30am to 5.30pm", "09:30-17:30"),
        ("10:00 \N{EN DASH} 20:00", "10:00-20:00"),
        ("12-8", "12:00-20:00"),
        ("1-2", "13:00-14:00"),
        ("7-9pm", "19:00-21:00"),
        ("9-5pm", "09:00-17:00"),
        ("9-noon", "09:00-12:00"),
        ("0900-1730", "09:00-17:30"),
        ("09:00:00-17:30:00", "09:00-17:30"),
        ("22:00-06:00", "22:00-06:00"),
        ("9-12 & 2-6", "09:00-12:00 14:00-18:00"),
        ("OFF", ""),
    ],
)
def test_hours_are_read_as_a_working_day_would_have_them(text, meant):
    assert " ".join(f"{clock(a)}-{clock(b)}" for a, b in spans_in(text)) == meant


@pytest.mark.parametrize(
    ("text", "price", "is_least"),
    [
        ("£18.00", "18", False),
        ("from £65.00", "65", True),
        ("$40-$60", "40", True),
        ("£65+", "65", True),
        ("Free", "0", False),
    ],
)
def test_a_price_may_be_only_the_least(text, price, is_least):
    assert charge_in(text)[:2] == (Decimal(price), is_least)


@pytest.mark.parametrize(
    ("heading", "cell", "price", "is_least"),
    [
        ("Price", "£30 per hour", 45, False),
        ("Price", "£30ph", 45, False),
        ("Price", "£30/hr + VAT", 45, True),
        ("Price", "£12 per half hour", 36, False),
        ("Price", "£10 / 45 mins", 20, False),
        ("Price", "£20-£30 an hour", 30, True),
        ("Price", "£10 per person per hour", 15, True),
        ("Price per hour", "£30", 45, False),
        ("Hourly rate", "£30 a session", 30, False),
        ("Price", "£30 + £10 an hour", 30, True),
        ("Hourly rate", "£4 per essay", 4, True),
        ("Price", "£4 a nail", 4, True),
        ("Price per head", "£4", 4, True),
        ("Price", "£30 (incl. towels)", 30, False),
    ],
)
def test_a_rate_by_time_gives_the_whole_price(tmp_path, heading, cell, price, is_least):
    services = f"service,minutes,{heading}\ntrim,90,{cell}\n"
    domain = shop(tmp_path, setting(f"columns: {{price: {heading}}}"), services=services, staff=ONE)
    trim = domain.diaries["book"].services["trim"]
    assert (trim.price, trim.is_least_price) == (price, is_least)


def leave(cell):
    dates = builtin_type("date", SlotLimits(when="future"), language_for("en-GB"))
    return LeaveReader(dates, date(2030, 1, 7)).read(cell)


@pytest.mark.parametrize(
    ("cell", "runs"),
    [
        ("Fri 5 April", ["2030-04-05 2030-04-05"]),
        ("Friday, 5 April 2030", ["2030-04-05 2030-04-05"]),
        ("Fri 5 - Tue 9 April", ["2030-04-05 2030-04-09"]),
        ("Mon 31 Dec to Wed 9 Jan", ["2029-12-31 2030-01-09"]),
        ("Fri 5th & Sat 6th April", ["2030-04-05 2030-04-05", "2030-04-06 2030-04-06"]),
        ("Half term 5-9 April (Spain)", ["04-05 04-09"]),
        ("5 Apr-29 Apr", ["04-05 04-29"]),
        ("05-Apr-30", ["2030-04-05 2030-04-05"]),
        ("47578", ["2030-04-05 2030-04-05"]),
        ("47578-47582", ["2030-04-05 2030-04-09"]),
    ],
)
def test_leave_is_dated_as_people_write_it(cell, runs):
    found = leave(cell)
    assert ([" ".join(run) for run in found.dated], found.weekly, found.doubts) == (runs, set(), [])


@pytest.mark.parametrize(
    ("cell", "doubt"), [("Thu 5 April", "would be in 2029"), ("Friday, 5 April", "every Friday")]
)
def test_a_weekday_that_may_mean_something_else_is_in_doubt(cell, doubt):
    assert doubt in leave(cell).doubts[0]


@pytest.mark.parametrize("cell", ["Thu 5 April 2030", "Fri 5", "Wed 1-3", "until 5 April"])
def test_leave_is_not_guessed(cell):
    with pytest.raises(ValueError, match=r"is a Friday|not a clear date"):
        leave(cell)


@pytest.mark.parametrize(
    ("names", "called"),
    [
        (["Ada (owner)", "Bo - Saturday lad"], ["Ada", "Bo"]),
        (["Ada (senior)", "Ada (junior)"], ["Ada (senior)", "Ada (junior)"]),
        (["Mary-Jo", "Cy (reception)"], ["Mary-Jo"]),
    ],
)
def test_a_remark_is_no_part_of_a_name_unless_it_tells_two_apart(tmp_path, names, called):
    domain = shop(tmp_path, staff="stylist,hours\n" + "".join(f"{name},9-5\n" for name in names))
    assert domain.diaries["book"].bookable == called
    assert {*called} <= {*domain.types["stylist"].values}


@pytest.mark.parametrize(
    "staff",
    [
        'Stylist,Days,Start,Finish,Lunch\nAda,"Tues, Thurs & Sat",10am,4pm,1-2\n',
        "Stylist,Mon,Tue,Wed,Thu,Fri,Sat\nAda,off,10-1 & 2-4,,10-1 & 2-4,-,10-1 & 2-4\n",
        "stylist,days,hours\nAda,Tue/Thu/Sat,10:00-13:00\nADA,Tue/Thu/Sat,14:00-16:00\n",
        "stylist,days,hours,breaks,Day off\nAda,Tue-Sat,10-4,13:00-14:00,Wed & Fri\n",
    ],
)
def test_each_shape_of_rota_gives_the_same_week(tmp_path, staff):
    day = "10:00-13:00 14:00-16:00"
    assert week(shop(tmp_path, staff=staff), "Ada") == ["", day, "", day, "", day, ""]


def test_the_lines_hours_are_the_default_and_the_limit(tmp_path):
    hours = ("slots:\n  service", "hours: {mon-tue: 09:00-17:00}\nslots:\n  service")
    domain = shop(tmp_path, hours, staff="stylist,hours\nAda,\nBo,12-8\n")
    assert week(domain, "Ada")[:3] == ["09:00-17:00", "09:00-17:00", ""]
    assert week(domain, "Bo")[:3] == ["12:00-17:00", "12:00-17:00", ""]


@pytest.mark.parametrize(
    ("cell", "first", "last"),
    [
        ("2030-04-05 to 2030-04-09", "2030-04-05", "2030-04-09"),
        ("5-9 April 2030", "2030-04-05", "2030-04-09"),
        ("April 5-9, 2030", "2030-04-05", "2030-04-09"),
        ("2030-04-05, 2030-04-06", "2030-04-05", "2030-04-06"),
        ("7/7-8/8", "2030-07-07", "2030-08-08"),
        ("7/7/2030-8/8/2030", "2030-07-07", "2030-08-08"),
        ("w/c 26 Aug", "2030-08-26", "2030-09-01"),
        ("week commencing 30 December 2030", "2030-12-30", "2031-01-05"),
        ("Dec 28 - Jan 3", "2030-12-28", "2031-01-03"),
        ("28 December to 3 January 2031", "2030-12-28", "2031-01-03"),
    ],
)
def test_days_off_are_exactly_those(tmp_path, cell, first, last):
    domain = shop(tmp_path, staff=f'stylist,hours,off\nAda,9-5,"{cell}"\n')
    start, end = (date.fromisoformat(day).toordinal() for day in (first, last))
    around = range(start - 2, end + 3)
    ada = domain.diaries["book"].staff["Ada"]
    assert [at for at in around if ada.is_off(date.fromordinal(at))] == list(range(start, end + 1))


def test_who_does_what_may_stand_in_either_sheet_and_by_category(tmp_path):
    services = "service,minutes,category,stylist\ntrim,30,cuts,\nfade,30,cuts,Bo\nperm,90,curls,\n"
    staff = "stylist,hours,does\nAda,9-5,cuts and perm\nBo,9-5,not curls\n"
    found = shop(tmp_path, services=services, staff=staff).diaries["book"].staff
    assert (found["Ada"].services, found["Bo"].services) == ({"trim", "perm"}, {"trim", "fade"})


@pytest.mark.parametrize(
    ("wanted", "role", "does_it"),
    [
        ("Vet", "Vet (part time)", True),
        ("Vet", "Locum vet", True),
        ("Vet", "Vet P/T", True),
        ("Vet", "Veterinary Surgeon - Director", True),
        ("Physio", "Senior Physiotherapist", True),
        ("Master tech", "Master Technician", True),
        ("MOT tester", "Mechanic / MOT Tester", True),
        ("Apprentice", "Apprentice mechanic", True),
        ("Receptionist", "Receptionist", True),
        ("", "Salon manager", True),
        ("", "Nurse / Reception", True),
        ("Vet", "Vet nurse", False),
        ("Vet", "Student vet", False),
        ("Vet", "Vet (trainee)", False),
        ("Senior stylist", "Stylist", False),
        ("", "Head Receptionist (Mon only)", False),
        ("anyone", "Practice Manager", False),
        ("all but Bo", "Office admin", False),
    ],
)
def test_a_role_is_known_by_what_it_is(tmp_path, wanted, role, does_it):
    services = f"service,minutes,by\ntrim,30,{wanted}\n"
    staff = f"stylist,hours,role\nAda,9-5,{role}\nBo,9-5,{wanted}\nCy,9-5,\n"
    staff = staff.replace("9-5,all but Bo", "9-5,")
    diary = shop(tmp_path, services=services, staff=staff).diaries["book"]
    assert ("Ada" in diary.bookable) == does_it


def test_a_receptionist_does_what_the_sheet_gives_them(tmp_path):
    staff = "stylist,hours,role,does\nAda,9-5,Reception,trim\nBo,9-5,Reception,\nCy,9-5,,\n"
    assert shop(tmp_path, staff=staff).diaries["book"].bookable == ["Ada", "Cy"]


@pytest.mark.parametrize(
    ("above", "below", "is_least"),
    [
        ("All prices + VAT\n", "", True),
        ("", "\n* Prices do not include tax\n", True),
        ("Prices from 1 May (inc VAT)\n", "\n* VAT no. 123\n", False),
    ],
)
def test_a_title_or_a_footnote_may_say_that_tax_is_to_come(tmp_path, above, below, is_least):
    services = f"{above}service,minutes,price\ntrim,30,£20\n{below}"
    diary = shop(tmp_path, services=services, staff=ONE).diaries["book"]
    assert diary.services["trim"].is_least_price == is_least


def test_a_footnote_needs_no_empty_row_above_it(tmp_path):
    services = "service,minutes,price\ntrim,30,£20\nAsk at the desk about parties,,\n"
    assert [*shop(tmp_path, services=services, staff=ONE).diaries["book"].services] == ["trim"]


def test_headings_may_carry_a_unit_or_be_named(tmp_path):
    services = "service,Length (hrs),Ours £\ntrim,1.5,20\n"
    domain = shop(tmp_path, setting("columns: {price: Ours}"), services=services, staff=ONE)
    trim = domain.diaries["book"].services["trim"]
    assert (trim.minutes, trim.price, domain.spec.currency) == (90, 20, "GBP")


ONE = "stylist,hours\nAda,9-5\n"


@pytest.mark.parametrize(
    ("sheets", "cause"),
    [
        ({"services": "service,price\ntrim,5\n"}, "services.csv:1: no column is headed `duration`"),
        ({"services": "service,time\ntrim,\n"}, "services.csv:2: time: is empty"),
        ({"services": "service,time\ntrim,2 days\n"}, "not from 5 minutes to 12 hours"),
        ({"services": "service,time\ntrim,30\nTrim,45\n"}, "services.csv:3: the same as line 2"),
        ({"services": "service,time,price\ntrim,30,2 for 5\n"}, "not a clear price"),
        ({"staff": "stylist,days\nAda,Mon\n"}, "staff.csv:2: has no hours"),
        ({"staff": "stylist,hours\nAda,9 till late\n"}, "staff.csv:2: hours: `late` is not a time"),
        ({"staff": "stylist,hours,off\nAda,9-5,30 February\n"}, "not a clear date"),
        ({"staff": "stylist,hours,services\nAda,9-5,colr\n"}, "there is no `colr`.*color"),
        ({"staff": "stylist,hours,services\nAda,9-5,colorz\n"}, "did you mean `color`"),
        ({"staff": "stylist,hours,services\nAda,9-5,prisms\n"}, "choose from `trim`, `color`"),
        ({"services": "service,time,price\ntrim,30,5\nwash and blow dry,,\n"}, "3: time: is empty"),
    ],
)
def test_a_bad_cell_is_named(tmp_path, sheets, cause):
    with pytest.raises(OffhookError, match=cause):
        shop(tmp_path, **{"staff": ONE} | sheets)


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (setting("notice: soon"), "no length of time"),
        (setting("every: 1 minute"), "must be from 5 minutes"),
        (setting("what: job"), "needs no slot `job`"),
        (setting("party: time"), "no number slot"),
        (setting("columns: {lenght: x}"), "has no `lenght`"),
        (("day, time]", "day]"), "need a date"),
        (("    diary:", "    capacity: {per: day}\n    diary:"), "only a task that books"),
        (("    diary:", "    done: Until {finish}\n    diary:"), "no name `finish`"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, edit, cause):
    with pytest.raises(OffhookError, match=cause):
        shop(tmp_path, edit)


def test_a_service_that_fits_between_nobodys_breaks_is_in_doubt(tmp_path):
    (doubt,) = shop(tmp_path, staff="stylist,hours\nAda,9-10:30\n").doubts
    assert "services.csv:3: nobody does `color`" in doubt


GARAGE = """service,duration
MOT Test,1 hr
Minor Service,1 hr
Major Service,2 hrs
MOT & Service,3 hrs
Front Brake Pads,1 hr
Rear Brake Pads,1 hr
Tyre Change,30 mins
Wheel Alignment,1 hr
Valet (30 min),30 mins
Dog booster,15 mins
Puppy 1st vaccs,30 mins
Valet (60 min),1 hr
"""


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("a service and an MOT", ["MOT & Service"]),
        ("a service", ["Major Service", "Minor Service"]),
        ("a full service", ["Major Service"]),
        ("new pads on the back", ["Rear Brake Pads"]),
        ("I need the wheels aligning", ["Wheel Alignment"]),
        ("a valet for half an hour", ["Valet (30 min)"]),
        ("our spaniel is due his jabs", ["Dog booster", "Puppy 1st vaccs"]),
        ("I need to change something", []),
    ],
)
def test_a_service_is_found_in_other_words_with_no_synonyms(tmp_path, said, meant):
    kind = shop(tmp_path, services=GARAGE, staff="stylist,hours\nAda,9-5\n").types["service"]
    assert sorted({match.value for match in kind.find(kind.words(said), ANY_DAY)}) == meant
