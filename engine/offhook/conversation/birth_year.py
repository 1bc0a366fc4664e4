"""Completes a date of birth whose year the line had to ask for."""

from dataclasses import replace
from datetime import datetime

from offhook.acts import Act, Acts, NBest, Reading, Readings, has
from offhook.domain.model import Domain
from offhook.languages.value_type import BirthDateType
from offhook.nbest import shares


def awaiting_year(domain: Domain, system_acts: Acts, before: Act | None) -> Act | None:
    """The line's refusal of a day and month, for as long as it goes on asking for that slot."""
    for act in system_acts:
        kind = domain.types.get(act.slot or "")
        if act.act == "invalid" and isinstance(kind, BirthDateType):
            return act if kind.lacks_year(act.value or "") else None
    settled = before and any(act.slot == before.slot and act.value for act in system_acts)
    return None if settled else before


def completed(
    domain: Domain, refusal: Act | None, asked: Acts, nbest: NBest, now: datetime
) -> Readings:
    """The whole date, for each year that the turn may be; none if its best hearing is no year."""
    if refusal is None or not any(act.slot == refusal.slot for act in asked):
        return ()
    kind = domain.types[refusal.slot or ""]
    assert isinstance(kind, BirthDateType) and refusal.value
    years = [kind.year_in(domain.language.words(hypothesis.text), now) for hypothesis in nbest]
    if not (years and years[0]):
        return ()
    heard = list(zip(years, shares([hypothesis.score for hypothesis in nbest]), strict=True))
    readings = (
        Reading(
            (Act("inform", refusal.slot, kind.with_year(refusal.value, year)),),
            min(1.0, sum(share for each, share in heard if each == year)),
        )
        for year in dict.fromkeys(filter(None, years))
    )
    return tuple(sorted(readings, key=lambda reading: -reading.probability))


def disputed(domain: Domain, asked: Acts, nbest: NBest, readings: Readings) -> Act | None:
    """The date of birth that the line has just repeated, if the turn is a no with a year."""
    said = domain.language.words(nbest[0].text) if nbest else ()
    for act in asked if has(readings[0].acts, "negate") else ():
        kind = domain.types.get(act.slot or "")
        if act.value and isinstance(kind, BirthDateType) and any(map(kind.is_part_of_year, said)):
            return act
    return None


def without_stray_dates(domain: Domain, asked: Acts, nbest: NBest, readings: Readings) -> Readings:
    """A date of birth that was only partly made out must not become the day of the visit."""
    slot = next((act.slot for act in asked if act.act == "request"), None)
    kind = domain.types.get(slot or "")
    said = domain.language.words(nbest[0].text) if nbest else ()
    if not (isinstance(kind, BirthDateType) and any(map(kind.is_part_of_year, said))):
        return readings
    others = {name for name, each in domain.types.items() if each.name == "date" and name != slot}
    if any(act.slot == slot for act in readings[0].acts):
        return readings
    return tuple(
        replace(each, acts=tuple(act for act in each.acts if act.slot not in others))
        for each in readings
    )
