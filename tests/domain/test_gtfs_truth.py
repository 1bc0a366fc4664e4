"""What a valid feed may hold beyond plain times, by the GTFS Schedule reference."""

import shutil
from datetime import date, datetime

import pytest

from offhook.authoring.review import review
from offhook.domain.loading import load_domain
from offhook.errors import OffhookError
from tests.support.acted import NOW, ActedCall
from tests.support.domains import written
from tests.support.feeds import CALENDAR, CALLS, FILES, LINE, railway
from tests.support.needs import shared_data

MONDAY = NOW.date()
DAILY = f"{CALENDAR}week,1,1,1,1,1,1,1,20300101,20301231"
EXPIRED = f"{CALENDAR}week,1,1,1,1,1,0,0,20290101,20291231"
WINDOW = "start_pickup_drop_off_window,end_pickup_drop_off_window,location_id,location_group_id"


def rows(domain, origin="Ash", destination="Cedar", day=MONDAY):
    return domain.timetables["feed/"].journeys(origin, destination, day)


def ask(domain, acts="(a=Ash) (b=Cedar)", now=NOW):
    return ActedCall(domain, now=now).say(acts, intent="ask")


def findings(domain):
    return [cause for _, cause in review(domain, NOW.replace(hour=12), lambda _: True)]


@pytest.mark.parametrize(
    ("distances", "latitudes", "time"),
    [
        (("0", "3", "4"), ("50", "50.1", "50.4"), "09:30"),
        (("0", "", "4"), ("50", "50.1", "50.4"), "09:10"),
        (("", "", ""), ("", "", ""), "09:20"),
        (("0", "0", "0"), ("50", "50", "50"), "09:20"),
    ],
)
def test_a_stop_without_times_gets_estimates(tmp_path, distances, latitudes, time):
    calls = "T,1,A,8:50:00,9:00:00,{}\nT,7,B,,,{}\nT,9,C,9:40:00,9:55:00,{}".format(*distances)
    stops = "A,Ash,{},1\nB,Birch,{},1\nC,Cedar,{},1".format(*latitudes)
    domain = railway(
        tmp_path,
        stop_times=f"{CALLS},shape_dist_traveled\n{calls}",
        stops=f"stop_id,stop_name,stop_lat,stop_lon\n{stops}",
    )
    (onward,), (inward,) = rows(domain, "Birch"), rows(domain, "Ash", "Birch")
    assert (onward["at"], onward["estimated"]) == (time, "at, duration")
    assert (inward["arrival"], inward["estimated"]) == (time, "arrival, duration")
    assert "estimated" not in rows(domain)[0]


@pytest.mark.parametrize(
    ("exact", "estimated"), [("1", None), ("0", "at, arrival"), ("", "at, arrival")]
)
def test_a_headway_gives_estimates_unless_it_is_exact(tmp_path, exact, estimated):
    header = "trip_id,start_time,end_time,headway_secs,exact_times"
    domain = railway(tmp_path, frequencies=f"{header}\nT,10:00:30,10:30:00,890,{exact}")
    assert [(row["at"], row.get("estimated")) for row in rows(domain, "Birch")] == [
        ("10:10", estimated),
        ("10:25", estimated),
    ]


def test_a_call_brings_its_own_timepoint_headsign_and_request(tmp_path):
    calls = "T,1,A,9:00:00,9:00:00,0,Birch,2\nT,2,C,9:00:40,9:00:40,1,,"
    (row,) = rows(
        railway(tmp_path, stop_times=f"{CALLS},timepoint,stop_headsign,pickup_type\n{calls}")
    )
    assert (row["estimated"], row["headsign"], row["request_stop"]) == (
        "at, duration",
        "Birch",
        "Ash",
    )
    assert row["duration"] == "under a minute"


WEST = (
    "stop_id,stop_name,parent_station,stop_timezone\n"
    "A,Ash,,\nB,Platform,S,Asia/Tokyo\nS,Birch,,America/Chicago\nC,Cedar,,America/Denver"
)


def test_each_time_is_by_its_stations_clock(tmp_path):
    (row,) = rows(railway(tmp_path, stops=WEST), "Birch")
    assert (row["at"], row["arrival"], row["duration"]) == ("08:10", "07:40", "30 minutes")


def test_a_departure_is_on_its_stations_day(tmp_path):
    calls = f"{CALLS}\nT,1,B,0:30:00,0:30:00\nT,2,C,5:00:00,5:00:00"
    domain = railway(tmp_path, stops=WEST, stop_times=calls)
    assert [row["at"] for row in rows(domain, "Birch", day=date(2030, 3, 3))] == ["23:30"]
    assert not rows(domain, "Birch", day=date(2030, 3, 8))


@pytest.mark.parametrize(
    ("day", "told"),
    [(date(2030, 3, 10), ("01:00", "04:00")), (date(2030, 11, 3), ("01:00", "03:00"))],
)
def test_a_night_when_the_clocks_change(tmp_path, day, told):
    calls = f"{CALLS}\nT,1,A,25:00:00,25:00:00\nT,2,C,27:00:00,27:00:00"
    calls = calls.replace("27:", "28:") if day.month == 11 else calls
    (row,) = rows(railway(tmp_path, stop_times=calls, calendar=DAILY), day=day)
    assert (row["at"], row["arrival"]) == told


@pytest.mark.parametrize(
    ("settings", "stops", "minute", "has_left"),
    [
        ("", WEST, (9, 5), False),
        ("", WEST, (9, 15), True),
        ("timezone: America/Los_Angeles", FILES["stops"], (6, 5), False),
        ("timezone: America/Los_Angeles", FILES["stops"], (6, 15), True),
    ],
)
def test_what_has_left_is_judged_at_the_station(tmp_path, settings, stops, minute, has_left):
    now = datetime(2030, 3, 4, *minute)
    call = ask(
        railway(tmp_path, settings, stops=stops), "(a=Birch) (b=Cedar) (day=2030-03-04)", now
    )
    assert ("none_left" in call.kinds) == has_left


def test_the_line_keeps_the_agencys_time_and_check_reports_another(tmp_path):
    domain = railway(tmp_path)
    assert (domain.spec.timezone, findings(domain)) == ("America/New_York", [])
    assert findings(railway(tmp_path, "timezone: America/Toronto")) == []
    assert "is in America/New_York" in findings(railway(tmp_path, "timezone: UTC"))[0]
    with pytest.raises(OffhookError, match=r"agency\.txt:2: there is no time zone `Mars`"):
        railway(tmp_path, agency="agency_timezone\nMars")


FARES = "fare_id,price,currency_type,agency_id\n"
RULES = "fare_id,origin_id,contains_id\n"


@pytest.mark.parametrize(
    ("fares", "rules", "price"),
    [
        ("bus,1,USD,bus\nown,5,USD,rail", "", "5"),
        ("bus,1,USD,bus\nown,5,USD,rail", "bus,1,", "5"),
        ("bus,1,USD,bus", "", None),
        ("euro,4,EUR,\nown,5,USD,", "", "5"),
        ("two,2,USD,\nall,6,USD,", "two,,1\ntwo,,3\nall,,1\nall,,2\nall,,3", "6"),
        ("wide,9,USD,\nall,6,USD,", "wide,1,\nall,,1\nall,,2\nall,,3", "6"),
    ],
)
def test_a_fare_fits_the_agency_and_the_zones_passed(tmp_path, fares, rules, price):
    domain = railway(tmp_path, fare_attributes=FARES + fares, fare_rules=RULES + rules)
    assert rows(domain)[0].get("price") == price


def test_a_fare_is_read_back_in_its_own_currency(tmp_path):
    call = ActedCall(railway(tmp_path, fare_attributes=FARES + "flat,3.50,GBP,"))
    call.say("(a=Ash) (b=Cedar) (day=2030-03-05) (at=09:00)", intent="book")
    assert "for £3.50" in call.text
    assert call.read_back.slots["fare_currency"] == "GBP"


@pytest.mark.parametrize(
    "row",
    ["T,2,,,,9:00:00,9:30:00,area,", "T,2,,,,9:00:00,9:30:00,,group", "T,2,B,,,9:00:00,9:30:00,,"],
)
def test_on_demand_rows_are_never_offered_and_spoil_nothing(tmp_path, row):
    calls = f"{CALLS},{WINDOW}\nT,1,A,9:00:00,9:00:00\n{row}\nT,3,D,,\nT,4,C,9:40:00,9:40:00"
    domain = railway(
        tmp_path, stop_times=calls, location_group_stops="location_group_id,stop_id\ngroup,B"
    )
    assert rows(domain, "Ash", "Dogwood")[0]["arrival"] == "09:20"
    assert not rows(domain, "Ash", "Birch")
    if "area" not in row:
        assert ask(domain, "(a=Ash) (b=Birch)").kinds[0] == "no_timetable"


@pytest.mark.parametrize(
    ("files", "finding"),
    [
        ({"calendar": EXPIRED}, "ran out on 2029-12-31"),
        (
            {"feed_info": "feed_start_date,feed_end_date\n20300101,20300228"},
            "ran out on 2030-02-28",
        ),
        ({"calendar": DAILY.replace("20300101", "20300601")}, "begins only on 2030-06-01"),
    ],
)
@pytest.mark.parametrize(
    ("acts", "day"),
    [
        ("(a=Ash) (b=Cedar)", "Monday, March 4"),
        ("(a=Cedar) (b=Ash) (at=10:00)", "Monday, March 4"),
        ("(a=Ash) (b=Cedar) (day=2030-03-06)", "Wednesday, March 6"),
    ],
)
def test_a_feed_that_is_not_current_says_so(tmp_path, files, finding, acts, day):
    domain = railway(tmp_path, **files)
    call = ask(domain, acts)
    assert f"I have no timetable for {day}." in call.text
    assert "nothing" not in call.kinds
    assert finding in findings(domain)[0]


def test_a_route_can_run_out_before_its_feed(tmp_path):
    files = {
        "calendar": EXPIRED + "\nother,1,1,1,1,1,1,1,20290101,20991231",
        "trips": FILES["trips"] + "\nU,R,other,",
    }
    assert ask(railway(tmp_path, **files)).kinds[0] == "no_timetable"


@pytest.mark.parametrize(
    ("acts", "objection"),
    [
        ("(a=Cedar) (b=Ash)", "nothing"),
        ("(a=Ash) (b=Cedar) (day=2030-03-10)", "none_left"),
        ("(a=Ash) (b=Cedar) (day=2031-01-06)", "no_timetable"),
    ],
)
def test_no_such_journey_no_journey_that_day_and_no_timetable_differ(tmp_path, acts, objection):
    assert ask(railway(tmp_path), acts, now=datetime(2030, 3, 9, 8)).kinds[0] == objection


@pytest.mark.parametrize("wish", ["", "(at=09:00)"])
def test_the_next_departure_may_be_days_away(tmp_path, wish):
    call = ask(railway(tmp_path), f"(a=Ash) (b=Cedar) {wish}", now=datetime(2030, 3, 8, 18))
    (listing,) = (move for move in call.decision.state.said if move.wording == "option")
    assert (listing.options[0]["at"], listing.options[0]["travel_day"]) == ("09:00", "2030-03-11")


def test_a_real_feed_that_has_expired(tmp_path):
    shutil.copy(shared_data("gtfs/bart.zip"), tmp_path / "feed.zip")
    domain = load_domain(written(tmp_path, LINE.replace("feed/", "feed.zip")))
    journey = "(a=Orinda) (b=Rockridge)"
    assert ask(domain, journey).kinds[0] == "no_timetable"
    assert "options" in ask(domain, journey, now=datetime(2018, 9, 10, 8)).kinds
    assert any("ran out on 2019-07-01" in finding for finding in findings(domain))
