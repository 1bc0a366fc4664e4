"""Sites that are only part of another value, and mean nothing by themselves."""

from datetime import date

from offhook.understanding.reader.marking import Marked
from offhook.understanding.sites import Sentence, Site

_SURE_OF_THE_WHOLE = 0.7
_DAYS_OF_A_WEEK = 7


def is_fragment(site: Site, sentence: Sentence, marked: Marked) -> bool:
    longer = (each for each in sentence.sites if each.end - each.start > site.end - site.start)
    if site.kind == "date":
        return any(each.kind == "date" and _is_its_weekday(site, each) for each in longer)
    # "Just me" in "just me and my partner", or "one" in "twenty one".
    return site.kind in ("number", "time") and any(
        each.kind == "number"
        and overlap(site, each)
        and marked.marks.role(range(each.start, each.end), "count", "time") > _SURE_OF_THE_WHOLE
        for each in longer
    )


def overlap(one: Site, other: Site) -> bool:
    return one.start < other.end and other.start < one.end


def _is_its_weekday(site: Site, other: Site) -> bool:
    """The "Sunday" of "May 9th, Sunday" is not the coming one."""
    if site.end != other.start and other.end != site.start:
        return False
    try:
        own, whole = (date.fromisoformat(each.options[0].act.value or "") for each in (site, other))
    except ValueError:  # One of them is no single day.
        return False
    return (own - whole).days % _DAYS_OF_A_WEEK == 0
