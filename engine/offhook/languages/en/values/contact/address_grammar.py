"""The usual shapes of an address, and how one of any other shape is written down as it was said."""

import re

from num2words import num2words

from offhook.languages.en import numerals
from offhook.languages.en.common_words import COMMON, FUNCTION
from offhook.languages.en.values.contact.answers import capitalised
from offhook.languages.en.values.contact.digits import GROUP, read_digits
from offhook.languages.en.values.pieces import COUNTED, ORDINAL, UNIT, EnglishGrammar
from offhook.languages.grammar import Found, Meanings, any_of, word_set
from offhook.languages.value_type import Words

# A longer number is a card's or a phone's.
MOST_DIGITS = 6

_SHORT_KINDS = {
    **{"st": "street", "ave": "avenue", "rd": "road", "dr": "drive", "ln": "lane", "ct": "court"},
    **{"blvd": "boulevard", "pl": "place", "sq": "square", "hwy": "highway", "pkwy": "parkway"},
}
KINDS = frozenset(_SHORT_KINDS.values()) | word_set(
    "way terrace circle crescent close trail alley row gardens plaza broadway loop mews"
)
# These end a street's name too, but are too often something else to show that one was said.
_LESSER_KINDS = word_set(
    """hill grove green park view walk rise parade wharf quay gate end side vale fields heights
    estate extension cottage cottages house farm lodge manor mansions building buildings tower"""
)
UNITS = {unit: unit for unit in ("apartment", "unit", "suite", "flat")} | {"apt": "apartment"}
_COMPASS = {"n": "north", "s": "south", "e": "east", "w": "west"}
_COMPASS |= {"ne": "northeast", "nw": "northwest", "se": "southeast", "sw": "southwest"}
_NOT_NAMES = word_set(
    """a an the to at on in of for from by is its im my our your that this and or it i we me you no
    not yes which what same wrong right live please deliver send address other one sorry mean"""
)
# Within an address, before another of its words: "Avenue of the Americas", "Stoke on Trent".
_LINKS = word_set("the of on upon in off behind above opposite near")
_ENDS = (
    (FUNCTION - word_set("back over well"))
    | COUNTED - {"way", "room"}
    | word_set(
        "actually wait oops today tomorrow tonight asap phone name postcode zip ring call leave"
    )
    | frozenset(numerals.WEEKDAYS)
)
_LONGEST = 24

_KIND = any_of((*KINDS, *_SHORT_KINDS))
_NAME = rf"(?:{ORDINAL}|\d{{1,3}}(?:st|nd|rd|th)|(?!{any_of(_NOT_NAMES)} )[a-z]+)"
_STREET = (
    rf"(?P<street>(?:(?:{_NAME} ){{1,4}}?{_KIND}|broadway)(?: (?:{_KIND}|{any_of(_LESSER_KINDS)}))*"
    rf"(?: of the {_NAME})?|{_KIND} of (?:the )?{_NAME})"
    rf"(?: (?P<compass>{any_of((*_COMPASS, *_COMPASS.values()))})(?P<end> end| side)?)?"
)
_HALF = r"(?: (?P<half>1/2|and a half))?"
_HOUSE = rf"(?P<house>\d{{1,5}}[a-z]|{GROUP}(?: (?!1/2){GROUP}){{0,4}}(?: [a-d])?){_HALF}"
_FLAT = (
    rf"(?P<kind>{any_of(UNITS)}|number) (?:number )?"
    rf"(?P<flat>\d{{1,4}}[a-z]|{GROUP}(?: {GROUP}){{0,3}}(?: [a-h])?|[a-h])"
)
# "Flat two, forty one" is not flat 240 at number 1.
_NOT_MID_NUMBER = rf"(?!(?<=ty ){UNIT} )"
_NUMBERS = re.compile(
    rf"\b(?:(?P<unit>{any_of(UNITS)}|room|box) (?P<own>\d{{1,4}}[a-z]|{GROUP}|[a-h])(?= {GROUP} \w)"
    rf"|(?P<run>(?!1/2){GROUP}(?: (?!1/2){GROUP})*(?: [a-d](?= |$))?)){_HALF}(?= |$)"
)


def number(text: str) -> str:
    """A house or flat, with its letter: "221B"."""
    parts = re.fullmatch(r"(.*?)(?:(?<![a-z])([a-z]))?", text)
    assert parts is not None
    digits = parts[1].strip()
    # "12/14" and "3/1" are written so.
    digits = digits if re.fullmatch(r"\d+/\d+", digits) else read_digits(digits)
    return digits + (parts[2] or "").upper()


def _titled(text: str) -> str:
    def ordinal(nth: re.Match[str]) -> str:
        return str(num2words(numerals.value_of(nth[0]), to="ordinal_num"))

    def titled(at: int, word: str) -> str:
        if re.fullmatch(r"\d+(?:st|nd|rd|th)", word):
            return word
        if word in ("po", "ne", "nw", "se", "sw") or any(map(str.isdigit, word)):
            return word.upper()
        is_link = at and word in _LINKS and (word != "the" or said[at - 1] in _LINKS)
        return word if is_link else capitalised(word)

    said = re.sub(rf"\b{ORDINAL}\b", ordinal, text).split()
    return " ".join(titled(at, word) for at, word in enumerate(said))


def _street(text: str) -> str:
    first, *rest = text.split()
    first = (_COMPASS | {"st": "saint"}).get(first, first) if rest else first
    return _titled(" ".join((first, *(_SHORT_KINDS.get(word, word) for word in rest))))


def _address(found: Found) -> Meanings:
    house = number(found["house"]) + " 1/2" * bool(found["half"])
    value = f"{house} {_street(found['street'])}".strip()
    if compass := found["compass"]:
        value += f" {_COMPASS.get(compass, compass).title()}{found['end'].title()}"
    if found["flat"]:
        value += f", {UNITS.get(found['kind'], 'apartment').title()} {number(found['flat'])}"
    return {value: 1.0 if found["house"] else 0.5}


PATTERNS = EnglishGrammar(
    (rf"{_HOUSE} {_STREET}(?: {_FLAT})?", _address),
    (rf"(?!number ){_FLAT} (?:at )?{_NOT_MID_NUMBER}{_HOUSE} {_STREET}", _address),
    (rf"(?!{GROUP} |{any_of(UNITS)} ){_STREET}", _address),
)
VOCABULARY = PATTERNS.vocabulary - _NOT_NAMES | {"one"}


def end_of_address(words: Words, start: int) -> int:
    """Where the words from `start` stop being such as an address has."""
    end = start
    for at in range(start, min(len(words), start + _LONGEST)):
        word = words[at]
        is_letter = word in ("a", "i") and at > start and not _is_name(words[at - 1])
        is_half = "and a half" in " ".join(words[max(0, at - 1) : at + 3]) and word in ("and", "a")
        if word in _LINKS or is_half or (word == "and" and words[at - 1 : at] == ("hundred",)):
            continue
        if word in _ENDS and not is_letter:
            break
        end = at + 1
    return end


def as_said(said: Words, may_be_everyday: bool = False) -> str | None:
    """With figures, capitals, and a comma before each further number. None if it names nothing."""
    said = said[1:] if said[:1] == ("number",) else said
    named = any(_is_name(word) and word not in UNITS for word in said)
    numbered = bool(_NUMBERS.match(" ".join(said))) and said[-1] in KINDS | _LESSER_KINDS
    if not (named or numbered or (may_be_everyday and said and said[-1] in KINDS)):
        return None
    if said[0] in _LINKS - {"the"}:
        return None

    def figures(found: re.Match[str]) -> str:
        if found["unit"]:
            return f"{found['unit']} {number(found['own']).lower()},"
        return number(found["run"]).lower() + " 1/2" * bool(found["half"])

    text = _NUMBERS.sub(figures, " ".join(said))
    if re.search(rf"\d{{{MOST_DIGITS + 1}}}", text):
        return None
    text = re.sub(r"\bp o box\b", "po box", text)
    text = re.sub(rf"\b((?:{any_of(UNITS)}|room|box) \w+) ", r"\1, ", text)
    text = re.sub(rf"(?<=[a-z]{{2}})(?<!\bthe) (?={any_of(UNITS)} \w|\d+[a-z]? [a-z])", ", ", text)
    text = re.sub(rf"\b({any_of(UNITS)}|room|box|route|highway|number), ", r"\1 ", text)
    return ", ".join(
        _street(line) if line[0].isalpha() else _numbered(line) for line in text.split(", ")
    )


def _numbered(line: str) -> str:
    house, _, street = line.partition(" ")
    return f"{_titled(house)} {_street(street)}" if street else _titled(house)


def _is_name(word: str) -> bool:
    return word.isalpha() and len(word) > 1 and word not in COMMON


def is_plainly_one(value: str) -> bool:
    """It has a number, and a word that only addresses have."""
    said = set(re.findall(r"[a-z]+", value.lower()))
    return any(map(str.isdigit, value)) and not said.isdisjoint((*KINDS, *UNITS, "box"))


def is_only_a_street(value: str) -> bool:
    said = [word for word in value.lower().split() if word not in _COMPASS.values()]
    numbered = re.search(r"\d(?!\d|st|nd|rd|th)", value)
    return (
        value != value.lower() and not numbered and "," not in value and bool(KINDS & {*said[-1:]})
    )
