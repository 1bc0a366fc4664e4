"""A small line that books returns, with two seats a sailing."""

from offhook.domain.loading import load_domain
from tests.support.domains import written

FERRY = """
timezone: UTC
types: {port: [Oban, Mull, Coll]}
slots:
  origin: {type: port, say: "from {value}"}
  destination: {type: port, differs_from: origin, say: "to {value}"}
  day: {type: date, when: future, say: "on {value}"}
  time: {type: time, say: "at {value}"}
  seats: {type: number, min: 1, max: 9}
  trip: {values: {one way: [a single], round trip: [return], day return: []}, say: "{value}"}
  home_day: {type: date, when: future, called: return date, say: "back on {value}"}
  home_time: {type: time, say: "back at {value}"}
  reference: {type: digits, length: 8}
tasks:
  book:
    slots: [origin, destination, day, time, seats]
    optional: [trip, home_day, home_time]
    search:
      table: sailings.csv
      match: [origin, destination]
      nearest: time
      columns: {arrival: time, price: money}
      price: price
      per: seats
      option: the {time}
    capacity: {per: [boat, day], limit: 2, uses: seats}
    returns: {trip: trip, date: home_day, time: home_time}
  look_up: {looks_up: book, slots: [reference]}
  change: {changes: book, slots: [reference]}
  cancel: {cancels: book, slots: [reference]}
"""
SAILINGS = """boat,origin,destination,time,arrival,price
A,Oban,Mull,09:00,11:00,10
B,Oban,Mull,14:00,16:00,10
C,Oban,Mull,23:00,07:30,10
D,Mull,Oban,07:00,09:00,20
E,Mull,Oban,10:00,12:00,20
F,Mull,Oban,17:00,19:00,30
G,Mull,Oban,20:00,22:00,40
H,Oban,Coll,09:00,12:00,15
"""
OUT = "(origin=Oban) (destination=Mull) (day=2099-03-06) (time=09:00) (seats=2)"
BACK = "(home_day=2099-03-08) (home_time=17:00)"


def ferry(folder, text=FERRY):
    return load_domain(written(folder / "ferry", text, sailings=SAILINGS))
