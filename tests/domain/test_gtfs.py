import csv
import io
import sqlite3
import zipfile
from datetime import date, timedelta
from random import Random

import pytest

from offhook.domain.gtfs.feed import GtfsFeed
from offhook.domain.loading import load_domain
from offhook.errors import OffhookError
from tests.support.acted import ActedCall
from tests.support.domains import written
from tests.support.english import ENGLISH
from tests.support.needs import shared_data

MONDAY = date(2030, 3, 4)
FILES = {
    "stops.txt": "\ufeffstop_id,stop_name,zone_id,parent_station\n"
    "A,Ash,1,\nA1,Platform 1,1,A\nB,Birch,1,\nC,Cedar,2,",
    "routes.txt": "route_id,route_short_name\nR,Red",
    "trips.txt": "trip_id,route_id,service_id\nday,R,week\nnight,R,week\nshuttle,R,extra",
    "stop_times.txt": "trip_id,stop_id,stop_sequence,arrival_time,departure_time,pickup_type\n"
    "day,C,10,9:30:00,9:30:00,\nday,A1,1,8:00:00,8:00:00,\nday,B,2,8:20:00,8:21:00,1\n"
    "night,A,1,24:10:00,24:10:00,\nnight,C,2,25:00:00,25:00:00,\n"
    "shuttle,C,1,00:00:00,00:00:00,\nshuttle,A,2,00:15:00,00:15:00,",
    "calendar.txt": "service_id,monday,tuesday,wednesday,thursday,friday,saturday,sunday,"
    "start_date,end_date\n"
    "week,1,1,1,1,1,0,0,20300101,20301231",
    "calendar_dates.txt": "service_id,date,exception_type\nweek,20300306,2\nextra,20300306,1",
    "frequencies.txt": "trip_id,start_time,end_time,headway_secs\nshuttle,10:00:00,11:00:00,1800",
    "fare_attributes.txt": "fare_id,price\nnear,2.00\nfar,4.50",
    "fare_rules.txt": "fare_id,origin_id,destination_id\nnear,1,1\nfar,1,2",
}


def zipped(path, files=FILES):
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in files.items():
            archive.writestr(f"feed/{name}", text)
    return path


@pytest.mark.parametrize(
    ("origin", "destination", "days", "times"),
    [
        ("Ash", "Cedar", 0, ["08:00"]),
        ("Ash", "Cedar", 1, ["00:10", "08:00"]),
        ("Ash", "Cedar", 2, ["00:10"]),
        ("Ash", "Cedar", 3, ["08:00"]),
        ("Ash", "Cedar", 5, ["00:10"]),
        ("Ash", "Cedar", 400, []),
        ("Birch", "Cedar", 0, []),
        ("Cedar", "Ash", 0, []),
        ("Cedar", "Ash", 2, ["10:00", "10:30"]),
    ],
)
def test_journeys_follow_calendars_exceptions_and_late_trips(
    tmp_path, origin, destination, days, times
):
    rows = GtfsFeed(zipped(tmp_path / "feed.zip"), ENGLISH).journeys(
        origin, destination, MONDAY + timedelta(days)
    )
    assert [row["time"] for row in rows] == times


def test_a_line_answers_from_a_feed(tmp_path):
    zipped(tmp_path / "feed.zip")
    text = """
slots:
  a: {table: feed.zip}
  b: {table: feed.zip}
  day: {type: date, when: future}
  at: {type: time}
tasks:
  ask:
    slots: [a, b, day]
    optional: [at]
    enquiry: true
    search: {table: feed.zip, match: [a, b], nearest: at, option: "{at}, {duration}, {price}"}
"""
    call = ActedCall(load_domain(written(tmp_path, text)))
    assert (
        "8:00 AM, 1 hour 30 minutes, $4.50" in call.say("(a=Ash) (b=Cedar) (day=2030-03-07)").text
    )


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({n: t for n, t in FILES.items() if n != "stops.txt"}, "there is no stops.txt"),
        (
            FILES | {"stop_times.txt": FILES["stop_times.txt"].replace("day,B", "day,Z")},
            "stop_times.txt:4: 'Z' is missing",
        ),
        (
            FILES | {"calendar.txt": FILES["calendar.txt"].replace("20301231", "soon")},
            "calendar.txt:2",
        ),
        (
            FILES | {"stop_times.txt": FILES["stop_times.txt"].replace("C,10", "C,1.0")},
            "stop_times.txt:2: stop_sequence: `1.0` is not a whole number",
        ),
        (
            FILES | {"stop_times.txt": FILES["stop_times.txt"].replace("9:30:00", "9:30:00 PM")},
            "stop_times.txt:2: `9:30:00 PM` is not a time",
        ),
    ],
)
def test_a_broken_feed_is_refused_with_its_file_and_line(tmp_path, files, message):
    with pytest.raises(OffhookError, match=message):
        GtfsFeed(zipped(tmp_path / "feed.zip", files), ENGLISH)


def test_fifty_journeys_of_a_real_railway_agree_with_sql():
    path = shared_data("gtfs/bart.zip")
    db = sqlite3.connect(":memory:")
    with zipfile.ZipFile(path) as archive:
        for name in (
            "stops",
            "trips",
            "stop_times",
            "calendar",
            "calendar_dates",
            "fare_rules",
            "fare_attributes",
        ):
            header, *rows = csv.reader(io.TextIOWrapper(archive.open(f"{name}.txt"), "utf-8-sig"))
            db.execute(f"create table {name} ({', '.join(header)})")
            db.executemany(
                f"insert into {name} values ({', '.join('?' * len(header))})", filter(None, rows)
            )
    db.execute("create index by_stop on stop_times (stop_id, trip_id)")
    query = """
        select a.departure_time, b.arrival_time, price
        from stops s join stop_times a on a.stop_id = s.stop_id
        join stops e join stop_times b on b.stop_id = e.stop_id and b.trip_id = a.trip_id
        join trips t on t.trip_id = a.trip_id
        left join fare_rules f on f.origin_id = s.zone_id and f.destination_id = e.zone_id
        left join fare_attributes using (fare_id)
        where s.stop_name = :origin and e.stop_name = :destination
        and a.stop_sequence + 0 < b.stop_sequence + 0 and (a.departure_time + 0 >= 24) = :late
        and t.service_id in (
            select service_id from calendar where {weekday} = '1'
            and :day between start_date and end_date
            union select service_id from calendar_dates where date = :day and exception_type = '1'
            except select service_id from calendar_dates where date = :day and exception_type = '2')
    """

    def on_the_clock(time):
        hours, minutes, _ = time.split(":")
        return f"{int(hours) % 24:02}:{minutes}"

    feed, random, checked = GtfsFeed(path, ENGLISH), Random(0), 0
    holidays = [date(2018, 7, 4), date(2018, 7, 5), date(2018, 12, 25)]
    while checked < 50:
        origin, destination = random.sample(feed.stations, 2)
        day = random.choice([*holidays, *(date(2018, 9, 10) + timedelta(n) for n in range(7))])
        expected = {
            (on_the_clock(leaves), on_the_clock(arrives), float(price))
            for late, service_day in ((0, day), (1, day - timedelta(1)))
            for leaves, arrives, price in db.execute(
                query.format(weekday=f"{service_day:%A}"),
                {
                    "origin": origin,
                    "destination": destination,
                    "late": late,
                    "day": f"{service_day:%Y%m%d}",
                },
            )
        }
        rows = feed.journeys(origin, destination, day)
        assert {(row["time"], row["arrival"], float(row["price"])) for row in rows} == expected
        checked += bool(expected)


def test_a_folder_is_read_as_its_zip_is(tmp_path):
    (tmp_path / "feed").mkdir()
    for name, text in FILES.items():
        (tmp_path / "feed" / name).write_text(text, encoding="utf-8")
    journeys = GtfsFeed(tmp_path / "feed", ENGLISH).journeys("Ash", "Cedar", MONDAY)
    assert journeys
    assert journeys == GtfsFeed(zipped(tmp_path / "feed.zip"), ENGLISH).journeys(
        "Ash", "Cedar", MONDAY
    )
