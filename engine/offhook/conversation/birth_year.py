"""A year that is said for a date of birth belongs to no other date."""

from dataclasses import replace

from offhook.acts import Acts, NBest, Readings
from offhook.domain.model import Domain
from offhook.languages.value_type import BirthDateType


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
