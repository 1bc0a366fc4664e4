"""A small domain and a short way to write turns, for the tracker's tests."""

from datetime import datetime

from offhook.acts import Act, Reading
from offhook.domain.model import Domain
from offhook.domain.spec import DomainSpec

NOW = datetime(2026, 1, 5, 9)
CITIES = ["Austin", "Boston", "Chicago", "Denver", "Miami", "Seattle"]


def domain_of(slots, **more):
    return Domain("test", DomainSpec.model_validate({"slots": slots, **more}), {})


TRIPS = domain_of(
    {
        "origin": {"type": "city"},
        "to": {"type": "city", "differs_from": "origin"},
        "seats": {"type": "number", "min": 1, "max": 9},
        "date": {"type": "date", "when": "future"},
    },
    types={"city": CITIES},
    requestable=["price"],
    tasks={"book": {"slots": ["origin", "to", "seats", "date"]}, "ask": {"slots": ["to"]}},
)


def acts(text):
    """`negate inform:to:Denver` is two acts."""
    return tuple(Act(*(part or None for part in act.split(":"))) for act in text.split())


def readings(heard):
    return tuple(Reading(acts(text), p) for text, p in heard.items())


def hear(tracker, frame, prompt, heard):
    return tracker.update(frame, acts(prompt), readings(heard))
