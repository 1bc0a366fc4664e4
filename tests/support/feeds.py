"""A small invented railway, as a GTFS folder and a line that answers from it."""

from offhook.domain.loading import load_domain
from tests.support.domains import written

LINE = """
slots:
  a: {table: feed/, say: "from {value}"}
  b: {table: feed/, say: "to {value}"}
  day: {type: date, when: future, say: "on {value}"}
  at: {type: time, say: "at {value}"}
requestable:
  price: {answer: "It costs {price}."}
  arrival: {answer: "It gets in at {arrival}."}
  duration: {answer: "It takes {duration}."}
tasks:
  ask:
    slots: [a, b]
    optional: [day, at]
    enquiry: true
    search: &search {table: feed/, match: [a, b], nearest: at, option: "the {at}", price: price}
  book:
    slots: [a, b, day, at]
    search: *search
    read_back: "That's {values}, for {price}."
"""
WEEKDAYS = "monday,tuesday,wednesday,thursday,friday,saturday,sunday"
CALENDAR = f"service_id,{WEEKDAYS},start_date,end_date\n"
CALLS = "trip_id,stop_sequence,stop_id,arrival_time,departure_time"
FILES = {
    "agency": "agency_id,agency_timezone\nrail,America/New_York",
    "stops": "stop_id,stop_name,zone_id\nA,Ash,1\nB,Birch,2\nC,Cedar,3\nD,Dogwood,3",
    "routes": "route_id,route_short_name,agency_id\nR,Red,rail",
    "trips": "trip_id,route_id,service_id,trip_headsign\nT,R,week,Cedar",
    "stop_times": f"{CALLS}\nT,1,A,9:00:00,9:00:00\nT,2,B,9:10:00,9:10:00\nT,3,C,9:40:00,9:40:00",
    "calendar": f"{CALENDAR}week,1,1,1,1,1,0,0,20300101,20301231",
    "fare_attributes": "fare_id,price,currency_type\nflat,3.50,USD",
}


def railway(folder, settings="", **files):
    """`files` replace or add to the feed's, by their names without `.txt`."""
    (folder / "feed").mkdir(parents=True, exist_ok=True)
    for name, text in (FILES | files).items():
        (folder / "feed" / f"{name}.txt").write_text(text, "utf-8")
    return load_domain(written(folder, settings + LINE))
