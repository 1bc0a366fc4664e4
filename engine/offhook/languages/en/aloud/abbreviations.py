"""Shortened words, and signs that stand for words."""

import re

from offhook.languages.en.aloud.context import (
    Found,
    after,
    before,
    is_name,
    rule,
    with_stop,
    word_after,
    word_before,
)
from offhook.languages.grammar import word_set

# Each comes before a name, so its full stop ends no sentence.
_TITLES = {
    "Mr": "Mister", "Mrs": "Missus", "Ms": "Miz", "Prof": "Professor", "Rev": "Reverend",
    "Mt": "Mount", "Ft": "Fort", "Drs": "Doctors",
}  # fmt: skip
# Each comes after a name.
_ENDINGS = {
    "Ave": "Avenue", "Av": "Avenue", "Rd": "Road", "Blvd": "Boulevard", "Ln": "Lane", "Ct": "Court",
    "Pl": "Place", "Sq": "Square", "Pkwy": "Parkway", "Cres": "Crescent", "Ter": "Terrace",
    "Cir": "Circle", "Gdns": "Gardens", "Jr": "Junior", "Sr": "Senior", "Co": "Company",
    "Bros": "Brothers", "Stn": "Station", "Ctr": "Center", "Jct": "Junction", "Hts": "Heights",
}  # fmt: skip
_WORDS = {
    "apt": "apartment", "ste": "suite", "bldg": "building", "dept": "department", "hwy": "highway",
    "ltd": "limited", "intl": "international", "int'l": "international", "tel": "telephone",
    "ext": "extension", "approx": "approximately", "appt": "appointment", "incl": "including",
    "excl": "excluding", "est": "established", "vs": "versus", "etc": "et cetera",
    "e.g": "for example", "i.e": "that is", "min": "minimum", "max": "maximum",
}  # fmt: skip
# These are also words or names, so they need a figure after them.
_BEFORE_A_FIGURE = word_set("apt ste tel ext est min max")
_COMPASS = {"N": "North", "S": "South", "E": "East", "W": "West"}
_SAINTS = word_set(
    "albans andrew andrews anne annes augustine clair edmunds george georges helens ives james john"
    " johns joseph louis lucie luke lukes mark marks martin mary marys pancras patrick paul pauls"
    " peter peters petersburg thomas"
)
_BEFORE_A_SAINT = word_set("visit try join contact welcome north south east west port mount")
_AFTER_A_STREET = word_set("station north south east west suite apt")
_STATES = dict(
    entry.strip().split(" ", 1)
    for entry in """
    AL Alabama, AK Alaska, AZ Arizona, AR Arkansas, CA California, CO Colorado, CT Connecticut,
    DE Delaware, DC D C, FL Florida, GA Georgia, HI Hawaii, ID Idaho, IL Illinois, IN Indiana,
    IA Iowa, KS Kansas, KY Kentucky, LA Louisiana, ME Maine, MD Maryland, MA Massachusetts,
    MI Michigan, MN Minnesota, MS Mississippi, MO Missouri, MT Montana, NE Nebraska, NV Nevada,
    NH New Hampshire, NJ New Jersey, NM New Mexico, NY New York, NC North Carolina,
    ND North Dakota, OH Ohio, OK Oklahoma, OR Oregon, PA Pennsylvania, RI Rhode Island,
    SC South Carolina, SD South Dakota, TN Tennessee, TX Texas, UT Utah, VT Vermont, VA Virginia,
    WA Washington, WV West Virginia, WI Wisconsin, WY Wyoming
    """.split(",")  # noqa: SIM905
)
# Without a ZIP code, these are more likely something else.
_NOT_ONLY_STATES = frozenset({"ID", "OK", "MD", "LA", "IN", "OR", "ME", "HI", "MS", "CT"})


def _follows_a_name(found: Found) -> bool:
    return bool(re.fullmatch(r"[A-Z].*|\d+(st|nd|rd|th)", word_before(found)))


def _title_or_street(found: Found) -> str | None:
    """ "Dr. Lee" and "St. Louis", but "Marks Dr." and "16th St. Mission"."""
    title, street = ("Saint", "Street") if found[1] == "St" else ("Doctor", "Drive")
    previous, following = word_before(found), word_after(found)
    if not _follows_a_name(found):
        return title if following[:1].isupper() else with_stop(street, found) if previous else None
    if not is_name(following) or following.lower() in _AFTER_A_STREET or previous[0].isdigit():
        is_verb = previous[0].isupper() and not is_name(previous) and following[:1].isupper()
        has_number = re.search(r"\d \w+ $", before(found))
        return title if is_verb and not has_number else with_stop(street, found)
    if title == "Doctor":
        is_address = re.search(r"(?:\d|\b(?:on|at|to|from|off))(?: [A-Z]\w*)+ $", before(found))
        return street if is_address else title
    is_saint = following.lower() in _SAINTS or previous.lower() in _BEFORE_A_SAINT
    return title if is_saint or not is_name(previous) else street


def _word(found: Found) -> str | None:
    short = found[1].lower()
    if short in _BEFORE_A_FIGURE and not re.match(r":? ?#?[\d($£€+]", after(found)):
        return None
    if short in _BEFORE_A_FIGURE and (found[1].isupper() or re.search(r"\d $", before(found))):
        return None
    return with_stop(_WORDS[short], found) if short in ("etc", "ltd", "dept") else _WORDS[short]


def _state(found: Found) -> str | None:
    has_zip = re.match(r" \d{5}\b", after(found))
    if not has_zip and (
        found[0] in _NOT_ONLY_STATES or not re.search(r"[A-Z]\w+, $", before(found))
    ):
        return None
    return _STATES[found[0]] + "," * bool(has_zip)


def _compass(found: Found) -> str | None:
    """ "200 N. Main St.", and "Main St. NW"."""
    opens = re.search(r"\d $", before(found)) and re.match(r" [A-Z\d]\w+ [A-Z]", after(found))
    closes = re.search(r"\b(?:St|Ave|Rd|Blvd|Street|Avenue|Road)\.? $", before(found))
    said = " ".join(_COMPASS[letter] for letter in found[1])
    return said if opens else with_stop(said, found) if closes else None


RULES = (
    rule(r"\b(St|Dr)\b\.?", _title_or_street),
    rule(rf"\b({'|'.join(_TITLES)})\b\.?(?= [A-Z&]| and )", lambda found: _TITLES[found[1]]),
    rule(
        rf"\b({'|'.join(_ENDINGS)})(?![\w'-])\.?",
        lambda found: with_stop(_ENDINGS[found[1]], found) if _follows_a_name(found) else None,
    ),
    rule(rf"(?i)\b({'|'.join(map(re.escape, _WORDS))})\b\.?", _word),
    rule(rf"\b(?:{'|'.join(_STATES)})\b", _state),
    rule(r"\b([NS][EW]|[NSEW])\b\.?", _compass),
    rule(r"\bw/(o\b)? ?", lambda found: "without " if found[1] else "with "),
    rule(r"(?<=[a-z]{2}) ?/ ?(?=[A-Z][A-Za-z])", lambda _: ", "),
    rule(r"(?<=\band)/(?=or\b)", lambda _: " "),
    rule(r"(?<=[a-z]{2})/(?=[a-z]{2})", lambda _: " or "),
)
