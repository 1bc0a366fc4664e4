"""What is said sign by sign: phone numbers, postcodes, and web and e-mail addresses."""

import re
from functools import partial

import phonenumbers

from offhook.languages.aloud import Rule
from offhook.languages.en import numerals
from offhook.languages.en.aloud.context import END, START, Found, rule, word_after, word_before
from offhook.languages.en.common_words import FUNCTION

_SIGNS = {
    ".": "dot", "@": "at", "/": "slash", "-": "dash", "_": "underscore", "+": "plus",
    "?": "question mark", "=": "equals", "&": "and",
}  # fmt: skip
_SPELLED = frozenset({"uk", "us", "ca", "au", "nz", "ie", "eu", "io", "ai", "ac", "edu"})
_ENDINGS = "|".join(("com", "org", "net", "gov", "info", "biz", "app", "example", "co", *_SPELLED))
_HOST = r"(?:[A-Za-z0-9-]{1,63}\.){1,6}"
_PATH = r"(?:/(?:[\w./?=&+-]{0,200}\w)?/?)?"
_LONGEST_GROUP = 5


def _letters(letters: str) -> str:
    """Before another word, a voice takes "A" for the article."""
    return " ".join(letters.upper()).replace("A ", "A, ")


def _internet(found: Found) -> str:
    def said(piece: str) -> str:
        if piece.isdecimal():
            return numerals.one_by_one(piece)
        is_spelled = piece.lower() in _SPELLED or not re.search("(?i)[aeiouy]", piece)
        return _SIGNS.get(piece) or (_letters(piece) if is_spelled else piece)

    address = re.sub("(?i)^https?://", "", found[0]).rstrip("/")
    return " ".join(map(said, re.findall(r"[A-Za-z]+|[0-9]+|.", address)))


def _digits(digits: str, british: bool) -> str:
    """A long run gets a pause after every three."""
    if len(digits) > _LONGEST_GROUP:
        cut = 4 if len(digits) == 8 else 3
        return f"{_digits(digits[:cut], british)}, {_digits(digits[cut:], british)}"
    said = numerals.one_by_one(digits)
    return said.replace("zero", "oh") if british else said


def _grouped(digits: str, british: bool) -> str:
    """As the country writes it, where the author wrote it in one run."""
    try:
        parsed = phonenumbers.parse(digits, "GB" if british else "US")
    except phonenumbers.NumberParseException:
        return digits
    styles = phonenumbers.PhoneNumberFormat
    forms = (phonenumbers.format_number(parsed, s) for s in (styles.NATIONAL, styles.INTERNATIONAL))
    return next((f for f in forms if re.sub(r"\D", "", f) == digits.lstrip("+")), digits)


def _phone(british: bool, found: Found) -> str | None:
    written = found["number"].replace("(0)", "")
    groups = re.findall(r"\d+", written)
    count = sum(map(len, groups))
    is_marked = written[0] in "+(0"
    # "500-1000" is a range, and "8 10 12 14" a list.
    is_local = re.fullmatch(r"\d{3}-\d{4}", written) and any(int(g) % 50 for g in groups)
    is_whole = count >= 10 and len(groups[-1]) >= 4
    if not (7 <= count <= 15 and (is_marked or is_local or is_whole)):
        return None
    groups = groups if groups[1:] else re.findall(r"\d+", _grouped(written, british))
    said = [_digits(group, british) for group in groups]
    for at, group in enumerate(groups[:2]):
        if group in ("800", "0800"):
            said[at] = f"{'oh ' * (group != '800')}eight hundred"
    said += [f"extension {_digits(found['extension'], british)}"] if found["extension"] else []
    return "plus " * written.startswith("+") + ", ".join(said)


def _code(british: bool, found: Found) -> str | None:
    """A ZIP code or a reference, unlike "10000 points"."""
    counted = word_after(found).islower() and word_after(found) not in FUNCTION
    if found[0].isdecimal() and found[0][0] != "0" and (counted or found[0].endswith("000")):
        return None
    return ", ".join(_digits(group, british) for group in found[0].split("-"))


def _short_number(found: Found) -> str | None:
    cues = ("call", "dial", "ring", "phone", "text", "extension", "press")
    is_number = found[0] in ("911", "999") and word_after(found) in ("", "now", "if", "for", "or")
    return (
        numerals.one_by_one(found[0]) if is_number or word_before(found).lower() in cues else None
    )


def _postcode(found: Found) -> str:
    def said(half: str) -> str:
        runs = re.findall(r"\d+|[A-Z]+", half)
        spoken = (numerals.cardinal(int(run)) if run.isdecimal() else _letters(run) for run in runs)
        return re.sub(r"\bA ", "A, ", " ".join(spoken)).replace("zero", "oh")

    return ", ".join(map(said, found.groups()))


INTERNET = (
    rule(rf"(?<![\w.+-])[\w.+-]{{1,64}}@{_HOST}[A-Za-z]{{2,24}}\b", _internet),
    rule(rf"(?i)\b(?:https?://|www\.)(?:{_HOST})?[a-z]{{2,24}}\b{_PATH}", _internet),
    rule(rf"(?<![\w.-]){_HOST}(?:{_ENDINGS})\b{_PATH}", _internet),
)


def rules(british: bool) -> tuple[Rule, ...]:
    group = r"(?:\(\d{1,5}\)|\d{1,15})"
    return (
        rule(rf"{START}\d{{5}}-\d{{4}}{END}", partial(_code, british)),
        rule(
            rf"{START}(?P<number>\+?{group}(?:(?:[ .\u2010-\u2013-]|(?<=\))){group}){{0,5}})"
            rf"(?:,? ?(?:[Ee]xt\.?|extension|x) ?(?P<extension>\d{{1,5}}))?{END}",
            partial(_phone, british),
        ),
        rule(r"\b([A-Z]{1,2}\d[A-Z\d]?) ?(\d[A-Z]{2})\b", _postcode),
        rule(r"\b([A-Z]\d[A-Z]) ?(\d[A-Z]\d)\b", _postcode),
        rule(rf"{START}(?:\d{{5,32}}|0\d{{2,3}}){END}", partial(_code, british)),
        rule(rf"{START}\d{{3,4}}{END}", _short_number),
    )
