"""A small diary, whose sheets a test can replace."""

from offhook.domain.loading import load_domain
from tests.support.domains import written

SHOP = """
timezone: America/New_York
slots:
  service: {table: services.csv, many: true}
  stylist: {table: staff.csv, say: "with {value}"}
  day: {type: date, when: future}
  time: {type: time}
  reference: {type: digits, length: 8}
requestable:
  price: {answer: "A {service} is {price}, and takes {duration}."}
tasks:
  book:
    slots: [service, stylist, day, time]
    diary: {services: services.csv, staff: staff.csv, who: stylist}
  change: {changes: book, slots: [reference]}
  cancel: {cancels: book, slots: [reference]}
"""
SERVICES = """service,duration,buffer,price
trim,30 mins,,$20
color,2 hrs,15 mins,from $80
"wash, cut and dry",1 hr,,$45
updo,1 hr,,ask
"""
STAFF = """stylist,days,hours,breaks,services
Ada,Mon-Fri,9-5,1-1:30,
Bo,Tue-Sat,10:00-18:00,,all but updo
"""
ALL_NIGHT = "stylist,hours\nAda,00:00-24:00\nBo,22:00-06:00\n"


def shop(folder, *edits, services=SERVICES, staff=STAFF):
    """Each edit is a piece of its domain.yaml, and what takes its place."""
    text = SHOP
    for old, new in edits:
        assert old in text
        text = text.replace(old, new)
    return load_domain(written(folder / "shop", text, services=services, staff=staff))


def setting(keys):
    return "who: stylist}", f"who: stylist, {keys}}}"
