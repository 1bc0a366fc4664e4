"""What init makes of a price list, a staff sheet and a page of questions, however saved."""

from datetime import datetime, time, timedelta
from pathlib import Path

import openpyxl
import pytest
import yaml
from click.testing import CliRunner

from offhook.domain.loading import load_domain
from offhook.errors import OffhookError
from offhook_server.cli.main import offhook

PRICES = """Treatment,Time,Price,Supplier
Gents Cut,30 mins,£16.00,
Child\u2019s Cut (under 12),15 mins,£9.50,
Half Head Highlights,1.5 hrs,from £65.00,Acme
Full Head Highlights,2 hrs,£90.00,Acme
"""
STAFF = 'Barber,Days,Start,Finish\nRené,Tue-Fri,9:00,5:30\nJo,"Tues, Thurs & Sat",10:00,20:00\n'
ANSWERS = {"Is there parking": "Yes, behind the café.", "Do you take cards": "All of them."}


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("OFFHOOK_ASR", "whisper")


def run(*arguments):
    done = CliRunner().invoke(offhook, arguments, catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.output


def init(folder="shop", encoding="utf-8", **files):
    """`faq_md` is faq.md. Returns what it printed."""
    paths = [Path(name.replace("_", ".")) for name in files]
    for path, text in zip(paths, files.values(), strict=True):
        path.write_bytes(text.encode(encoding))
    return run("init", folder, *map(str, paths))


def diary(folder="shop"):
    domain = load_domain(Path(folder))
    found = domain.diaries["book"]
    return found.services, found.staff, domain.spec.hours, domain.spec.currency


def heard(slot, said):
    domain = load_domain(Path("shop"))
    found = domain.lexicon.mentions(domain.language.words(said), datetime(2030, 3, 4))
    return sorted(each.value for each in found if slot in each.slots and not each.sounds_like)


def answers():
    asked = yaml.safe_load(Path("shop/domain.yaml").read_text("utf-8"))["requestable"]
    return {e["examples"][0]: e["answer"] for name, e in asked.items() if name[:6] == "about_"}


def test_a_price_list_and_a_staff_sheet_make_a_diary_and_each_column_is_told():
    said = init(staff_csv=STAFF, prices_csv=PRICES)
    spec = load_domain(Path("shop")).spec
    assert (spec.language, spec.currency, spec.timezone) == ("en-GB", "GBP", "Europe/London")
    assert spec.hours == {
        "tue": "09:00-20:00",
        "wed": "09:00-17:30",
        "thu": "09:00-20:00",
        "fri": "09:00-17:30",
        "sat": "10:00-20:00",
    }
    assert "`Time`: how long it takes" in said and "`Supplier`: not used" in said
    assert "Half Head Highlights takes 90 minutes, and costs from 65.00" in said
    assert "René works Tue-Fri 09:00-17:30" in said
    assert "no mistakes" in run("check", "shop")


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8-sig", "utf-16"])
def test_the_encoding_changes_nothing(encoding):
    init("clean", prices_csv=PRICES, staff_csv=STAFF)
    init(encoding=encoding, prices_csv=PRICES, staff_csv=STAFF)
    assert diary() == diary("clean")


def test_one_workbook_with_excels_own_times_and_prices_makes_the_same_diary():
    book = openpyxl.Workbook()
    book.active.append(["Remember to order towels"])
    prices, staff = book.create_sheet("Prices"), book.create_sheet("Rota")
    prices.append(["Our prices"])
    prices.append(["Treatment", "Time", "Price"])
    for name, length, length_format, price, price_format in (
        ("Gents Cut", time(0, 30), "h:mm", 16, '"£"#,##0.00'),
        ("Child\u2019s Cut (under 12)", 15, '0" mins"', 9.5, "[$£-809]#,##0"),
        ("Half Head Highlights", 1.5, '0.0\\ "hrs"', 65, '"from £"0.00'),
        ("Full Head Highlights", timedelta(hours=2), "[h]:mm", 90, "_-£* #,##0.00_-;-£* 0.00"),
    ):
        prices.append([name, length, price])
        prices.cell(prices.max_row, 2).number_format = length_format
        prices.cell(prices.max_row, 3).number_format = price_format
    staff.append(["Barber", "Days", "Start", "Finish"])
    staff.append(["René", "Tue-Fri", time(9), time(5, 30)])
    staff.append(["Jo", "Tues, Thurs & Sat", time(10), time(20)])
    staff["D3"].number_format = "h:mm AM/PM"
    book.save("shop.xlsx")
    assert "shop.xlsx#Sheet: has no rows, so it is not used" in run("init", "shop", "shop.xlsx")
    init("clean", prices_csv=PRICES, staff_csv=STAFF)
    assert diary() == diary("clean")
    assert [path.name for path in load_domain(Path("shop")).sources[1:]] == ["shop.xlsx"]
    book["Rota"].title = "Team"
    book.save("shop/shop.xlsx")
    with pytest.raises(OffhookError, match=r"no worksheet `Rota`; name .*`shop\.xlsx#Team`"):
        diary()


@pytest.mark.parametrize(("cuts", "colour"), [("CUTS", "COLOUR"), ("Cuts", "Colour:")])
def test_section_headings_are_categories(cuts, colour):
    prices = PRICES.replace("Gents", f"{cuts},,,\nGents").replace("Half", f"{colour}\nHalf")
    staff = "Name,Hours,Does\nAl,9-5,cuts\nJo,9-5,\n"
    said = init(prices_csv=prices + "\nPrices may change\n", staff_csv=staff)
    services, people, *_ = diary()
    assert len(services) == 4 and f"`{cuts}`: a heading" in said
    assert people["Al"].services == set(list(services)[:2])


def test_a_rota_may_tick_days_and_headings_may_be_the_owners_own():
    prices = "Work,Ramp time,We charge\nMOT,45 mins,$54\nFull Service,3 hrs,from $180\n"
    init(prices_csv=prices, staff_csv="Mechanic,Mon,Tue,Start,End\nAl,yes,,8,4\n")
    services, people, hours, _ = diary()
    assert (services["Full Service"].minutes, services["MOT"].price) == (180, 54)
    assert hours == {"mon": "08:00-16:00"} and list(people) == ["Al"]


ROTAS = [
    "Rota\n\n,Mon,Tue,Wed,Thu,Sat\nAl,9-5:30,closed,,9am-5.30pm,9-1\n\nAsk before you swap days\n",
    "Name,M,T,W,T,F,S,Hours\nAl,x,,,x,,x,9-5:30 (Sat 9-1)\n",
    "Name,Mon 4/1,Tue 5/1,Thu 7/1,Sat hours,In,Out\nAl,✓,x,✓,9-1,9,5:30\n",
    "Name,Days worked,Usual hours,Saturday\nAl,M/Th,9-5:30,9-1\n",
    'Name,Schedule\nAl,"Mon, Thu 9-5:30; Sat 9-1, Sun closed"\n',
    "Name,Mon start,Mon end,Thu start,Thu end,Sat start,Sat end\nAl,9,5:30,9,5:30,9,1\n",
    "Physio,Day,From,To\nAl,Monday,9,5:30\n,Thursday,9,5:30\n,Saturday,9,1\n,Sunday,closed,\n",
    "First aider,Hours,Days,Mechanic\nYes,9-5:30 (Sat 9-1),Mon/Thu/Sat,Al\n",
    ",Mon,,Wed,,Thu,,Sat,\nName,In,Out,In,Out,In,Out,In,Out\nAl,9,5:30,,,9,5:30,9,1\n",
    "Name,Hours\nVETS,\nAl,Mon & Thu 9-5:30; Sat 9-1\nNURSES,\n",
    "Day,Al\nMonday,9-5:30\nTuesday,off\nThursday,9-5:30\nSaturday,9-1\n",
    "Name,Days,Hours,Day off,Holidays\nAl,Mon-Sat (not Fri),9-5:30 (Sat 9-1),Tue,Wed\n",
]


@pytest.mark.parametrize("rota", ROTAS)
def test_each_layout_of_a_rota_gives_the_same_week(rota):
    said = init(prices_csv=PRICES, staff_csv=rota)
    assert "Al works Mon 09:00-17:30; Thu 09:00-17:30; Sat 09:00-13:00, and does every" in said
    assert list(diary()[1]) == ["Al"]


@pytest.mark.parametrize(
    ("more", "mot", "staff"),
    [
        (",,", ",,", "Name,Hours,MOT tester?\nAl,9-5,Yes\nJo,9-5,No\n"),
        (",,", ",,", "Name,Hours,MOT,Tyres\nAl,9-5,✓,✓\nJo,9-5,x,✓\n"),
        (",Al,Jo", ",x,", "Name,Hours\nAl,9-5\nJo,9-5\n"),
        (",Who does it,", ",any tester,", "Name,Role,Hours\nAl,Tester,9-5\nJo,Fitter,9-5\n"),
    ],
)
def test_who_does_what_may_be_ticked_in_either_sheet(more, mot, staff):
    tyres = ",x,x" if "Al" in more else ",,"
    init(a_csv=f"Job,Time allowed{more}\nMOT (Class 4),45{mot}\nTyres,30{tyres}\n", b_csv=staff)
    people = diary()[1]
    assert (people["Al"].services, people["Jo"].services) == ({"MOT (Class 4)", "Tyres"}, {"Tyres"})


@pytest.mark.parametrize(
    ("price", "told"),
    [
        ("POA", "has no price"),
        ("No charge", "costs 0.00"),
        ("£45 + VAT", "costs from 45.00"),
        ("£45 per tyre", "costs from 45.00"),
        ("£45 (inc. VAT)", "costs 45.00"),
    ],
)
def test_a_price_that_may_grow_is_only_the_least(price, told):
    said = init(prices_csv=f"Job,Time,Price\nTyres,30,{price}\n", staff_csv=STAFF)
    assert f"Tyres takes 30 minutes, and {told}" in said


@pytest.mark.parametrize(
    "hours",
    [
        "Opening times\nDay,Open,Close\nMon-Fri,9:00,5:30\nSunday,Closed,\nBank holidays,Closed,\n",
        "Monday - Friday,9-5:30\nSunday,closed\n",
    ],
)
def test_opening_hours_are_the_lines_and_those_of_staff_who_have_none(hours):
    said = init(prices_csv=PRICES, staff_csv="Name,Days\nAl,Fri-Sat\n", hours_csv=hours)
    assert diary()[2] == {"mon-fri": "09:00-17:30"} and "Al works Fri 09:00-17:30," in said
    init("cafe", menu_csv="Item,Price\nTea,£2\n", hours_csv=hours)
    assert load_domain(Path("cafe")).spec.hours == diary()[2]


def test_rows_that_share_a_name_are_told_apart_and_a_remark_on_days_is_pointed_out():
    said = init(
        a_csv="Description,Size,Labour (hrs)\nGroom,Small,1.5\nGroom,Large,2\nNail trim,Any,0.25\n",
        b_csv="Name,Hours,Lunch from,Lunch to,Does,Notes\nAl,9-5,1,2,Grooms,Not Weds mornings\n"
        "Jo,9-5,,,No grooms,\n",
    )
    services, people, *_ = diary()
    assert people["Al"].services == {"Groom (Small)", "Groom (Large)"}
    assert people["Jo"].services == {"Nail trim"} and services["Nail trim"].minutes == 15
    assert "09:00-13:00, 14:00-17:00" in said and "`Not Weds mornings`: not heeded" in said
    assert heard("service", "a groom for a large dog") == ["Groom (Large)"]


def test_a_category_holds_until_the_next():
    init(menu_csv="Category,Dish,Price\nFish,Cod,£6\n,Hake,£7\nSides,Chips,£2\n,Peas,£1\n")
    rows = load_domain(Path("shop")).tables["menu.csv"]
    assert [row["category"] for row in rows] == ["Fish", "Fish", "Sides", "Sides"]


@pytest.mark.parametrize(
    ("slot", "said", "meant"),
    [
        ("service", "my dog needs his booster", ["Dog booster"]),
        ("service", "bring my cat in for her jabs", ["Cat booster"]),
        ("service", "a booster", ["Cat booster", "Dog booster"]),
        ("service", "get my puppy chipped", ["Microchipping"]),
        ("vet", "with Amy", ["Nurse Amy"]),
        ("vet", "Doctor Owen", ["Dr Huw Owen"]),
    ],
)
def test_a_vets_callers_name_things_in_their_own_way(slot, said, meant):
    fees = "Service,Mins\nDog booster,15\nCat booster,15\nPuppy vaccination,20\nMicrochipping,10\n"
    init(fees_csv=fees, staff_csv="Vet,Hours\nNurse Amy,9-5\nDr Huw Owen,9-5\n")
    assert heard(slot, said) == meant


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("a men's haircut", ["Gents Cut"]),
        ("a kids cut", ["Child\u2019s Cut (under 12)"]),
        ("half a head of highlights", ["Half Head Highlights"]),
        ("some highlights", ["Full Head Highlights", "Half Head Highlights"]),
        ("half past twelve if you're not full", []),
    ],
)
def test_services_have_everyday_names(said, meant):
    init(prices_csv=PRICES, staff_csv=STAFF)
    assert heard("service", said) == meant


@pytest.mark.parametrize(
    ("name", "page"),
    [
        ("faq_md", "# FAQ\nHello.\n## Visits\n### {}?\n{}\n\n### {}?\n\n{}\n"),
        ("faq_md", "1. **{}?** {}\n2. **{}?**  \n   {}\n"),
        ("faq_md", "| Question | Answer |\n|---|---|\n| {}? | {} |\n| {}? | {} |\n"),
        ("faq_txt", "Our FAQ\r\n\r\nQ: {}\r\nA: {}\r\nQ: {}?\r\nA: {}\r\n"),
        ("faq_txt", "{}?\n    {}\n{}? {}\n"),
        ("faq_txt", "Question\tAnswer\n{}?\t{}\n{}?\t{}\n"),
        ("faq_csv", 'Answered by,Question,Answer\nJo,{},"{}"\nAl,{}?,{}\n'),
        ("faq_csv", 'Question,Answer\n<b>{}?</b>,"<p>{}</p>"\n{}?,{}\n'),
        ("faq_csv", '{}?,"{}"\n{}?,{}\n'),
    ],
)
def test_a_page_of_questions_is_read_in_any_layout(name, page):
    init(encoding="cp1252", **{name: page.format(*(x for pair in ANSWERS.items() for x in pair))})
    assert answers() == ANSWERS


@pytest.mark.parametrize(
    "footer",
    [
        "\nLast updated 4 May 2030\n",
        "Page 1 of 1\n",
        "\n© 2030 Top Cuts\n",
        "\n---\n\nTop Cuts, 1 High Street\n",
        "-----\nTop Cuts, 1 High Street\n",
        "\nThanks for choosing us!\nJo and Al\n",
    ],
)
def test_a_footer_is_no_part_of_the_last_answer(footer):
    said = init(faq_md="".join(f"## {q}?\n{a}\n" for q, a in ANSWERS.items()) + footer)
    assert answers() == ANSWERS and f"`{footer.splitlines()[-1]}`: not used" in said


@pytest.mark.parametrize(("first", "last"), [("Yes.", "No."), ("Yes.\n\nAlways.", "No. Ask Jo.")])
def test_a_last_paragraph_is_a_footer_where_no_other_answer_has_two(first, last):
    others = f"Q: Tea\nA: {first}\n\nQ: Dogs\nA: Yes.\n\nQ: Wifi\nA: Yes.\n\n"
    init(faq_md=f"{others}Q: Cats\nA: No.\n\nAsk Jo.")
    assert answers()["Cats"] == last


def test_the_owners_answers_stay_text_and_replace_the_drafted_ones():
    page = "## When are you open?\nAsk {name}:\n- Mon\n- Tue\n\n## Any dogs?\n"
    said = init(prices_csv=PRICES, staff_csv=STAFF, faq_md=page)
    assert answers() == {"When are you open": "Ask (name): Mon, Tue."}
    assert "opening" not in load_domain(Path("shop")).spec.requestable
    assert "`Any dogs?`: not used: it has no answer" in said


def test_a_menus_numbers_categories_choices_and_deals_are_found():
    init(
        menu_csv="#,Food,Section,Price,Sauce,Includes\n"
        '1,Slow roast lamb wrap with mint and peas,Wraps,£6,"chilli, garlic",\n'
        "2.0,Chips,Sides,£2,,\n3,Lunch Deal,Deals,£7,,Wraps; Chips\n"
    )
    items = load_domain(Path("shop")).tasks["order"].items
    assert (items.number, items.category, items.deal) == ("no", "section", "includes")
    assert (items.slots, items.choices) == (("food",), ("sauce",))


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a_csv": PRICES.replace("2 hrs", "2"), "b_csv": STAFF}, "a.csv:5: Time: `2` may be"),
        ({"a_csv": PRICES, "b_csv": STAFF.replace("Fri", "Fir")}, "b.csv:2: Days: `fir`"),
        ({"a_csv": "Job,Price\nCut,£5\n", "b_csv": STAFF}, "a.csv:1: no column says how long"),
        ({"a_csv": "Job,Time,Junior,Senior\nCut,30,£5,£9\n", "b_csv": STAFF}, "a.csv:1: cannot"),
        ({"a_csv": PRICES.replace("2 hrs", "11 hrs"), "b_csv": STAFF}, "a.csv:5: nobody does"),
        ({"a_csv": PRICES, "b_csv": PRICES}, "cannot tell which of a.csv and b.csv"),
        ({"a_csv": PRICES, "b_csv": "Name,Hours,Admin\nAl,9-5,2-3\n"}, "b.csv:1: cannot tell what"),
        ({"a_csv": PRICES, "b_csv": "Name,Mon,Tue\nAl,9-5,late\n"}, "b.csv:2: Tue: `late`"),
        ({"a_csv": PRICES, "b_csv": "Name,Hours\n,9-5\n"}, "b.csv:2: Name: is empty"),
        ({"a_md": "We are a shop.\n"}, "a.md: found no question"),
        ({"a_xlsx": PRICES}, "a.xlsx: not readable as a workbook"),
        ({"a_csv": "\0\1\2\3"}, "a.csv: not readable as text"),
        ({"a_pdf": ""}, "a.pdf: save a table as .xlsx"),
    ],
)
def test_what_is_unclear_is_refused_and_nothing_is_written(files, cause):
    with pytest.raises(OffhookError, match=f"^{cause}"):
        init(**files)
    assert not Path("shop").exists()
