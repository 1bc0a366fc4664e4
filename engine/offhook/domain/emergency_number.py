"""What a line tells a caller in danger to ring."""

from offhook.domain.shared import read_shared
from offhook.domain.spec import DomainSpec
from offhook.languages import language_for, tag_parts


def emergency_number(spec: DomainSpec) -> str | None:
    """As it is spoken: the domain's own, or else its region's. None where it gives no advice."""
    if spec.emergency:
        return spec.emergency.number
    if not spec.emergency_advice:
        return None
    known = read_shared(language_for(spec.language), "emergency_numbers.yaml")
    regions, zone = {each.upper() for each in tag_parts(spec.language)[1:]}, spec.timezone or ""
    by_region = (each for each in known if regions.intersection(each["regions"]))
    by_zone = (each for each in known if zone.startswith(tuple(each["zones"])))
    return next((str(each["number"]) for each in (*by_region, *by_zone)), None)
