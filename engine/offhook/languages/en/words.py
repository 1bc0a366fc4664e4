"""One spelling for everything that is said or typed.

Recognisers differ: one writes "12 oz." and another "twelve ounce". So numerals below 100 and
ordinals become words. A numeral whose words would say less than it does stays one token: "838",
"0471", "8:30", "4.50", "2019-03-10", "5/2/65".
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from num2words import num2words

from offhook.languages.en import numerals
from offhook.languages.value_type import Words

_SIGNS = {"$": "dollars", "£": "pounds", "€": "euros", "₹": "rupees", "¥": "yen"}
_SAME = {
    "&": "and",
    "%": "percent",
    "+": "plus",
    "#": "number",
    "ok": "okay",
    "oz": "ounce",
    "mr": "mister",
}
_APOSTROPHES = dict.fromkeys(map(ord, "\u2018\u2019\u02bc`\u00b4"), "'")
# Also as recognisers half write one: "jo.smith at example.com".
WRITTEN_EMAIL = re.compile(
    r"(?<![\w.+'-])\w[\w.+'-]{0,63}(?:@(?:[a-z\d-]{1,63}\.){1,8}[a-z]{2,24}"
    r"| at (?:[a-z\d-]{1,63}\.){1,8}(?:com|org|net|edu|gov|uk|io|ie|ca|au|nz))\b"
)
_EMAIL_SIGNS = str.maketrans({"@": " at ", ".": " dot ", "_": " underscore ", "-": " dash "})
_REWRITES = tuple(
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (WRITTEN_EMAIL.pattern, lambda m: m[0].translate(_EMAIL_SIGNS)),
        (r"(?<![\d,])\d{1,3}(?:,\d{3}){1,4}(?!,?\d)", lambda m: m[0].replace(",", "")),
        (rf"([{''.join(_SIGNS)}]) ?(\d+(?:\.\d+)?)", lambda m: f" {m[2]} {_SIGNS[m[1]]} "),
        (r"(?<![a-z]\.)(?<![a-z])([ap])\.m\b(?!\.[a-z]\b)", r" \1m"),
        (r"(?<!\S)(?<!\d )-(?=\d)", "minus "),
        (r"#(?!\d)", " "),
        # "Twelve thirty, three people" holds no thirty-three.
        (
            rf"\b({'|'.join(numerals.TENS)}), ({'|'.join(numerals.UNITS)})\b(?= [a-z])",
            lambda m: f"{m[1]}, {numerals.UNITS[m[2]]}",
        ),
        (r"\bno(?:thing|where) too\b", "not too"),
        # "Ten's good". "One's" is left, since "the large one's" is no count.
        (rf"\b(?!one')({'|'.join(numerals.CARDINALS)}|\d+)'s\b", r"\1 is"),
        (rf"\b(?!one')({'|'.join(numerals.CARDINALS)}|\d+)'(?:d|ll)\b", r"\1 would"),
        (
            rf"\b({'|'.join(numerals.ORDINALS)}|last|those|these|\w{{3,6}}day|noon)'(?:d|ll)\b",
            r"\1 would",
        ),
        (rf"\b({'|'.join(numerals.CARDINALS)}|noon)ish\b", r"\1 ish"),
        # "The thirteenth's fine", and a recogniser's "the thirteenths".
        (r"\b(?<=the )(\w+(?:teenth|ieth)|eleventh|twelfth|\d+(?:st|nd|rd|th))'?s\b", r"\1"),
    )
)
_TOKEN = re.compile(
    r"""\d{4}-\d\d-\d\d(?!-?\d)
      | \d+(?:[:./]\d+)+
      | \d+(?=(?:am|pm|oz|ml|ish|oclock)(?![^\W_]))
      | [&%+\#]
      | [^\s\x00-/:-@\[-`{-\x7f]+(?:'[a-z]+)*""",
    re.VERBOSE,
)
_WORD_OR_NUMBER = re.compile(r"(\d+)(st|nd|rd|th)?|[^\W\d_]+(?:'[^\W\d_]+)*")
_UNIT = re.compile(r"[1-9](?:st|nd|rd|th)?")
_ORDINAL = re.compile(r"0?([1-9][0-9]?)(?:st|nd|rd|th)")
# Contractions that are no other word once their apostrophe is gone.
_CONTRACTIONS = {
    word.replace("'", ""): word
    for word in re.findall(
        r"\S+",
        """i'm i'd i'll i've you're you've you'd you'll we've they're they've they'll he's she's
        that's that'll that'd it'll what's where's when's who's how's there's here's let's don't
        doesn't didn't isn't aren't wasn't weren't can't couldn't won't wouldn't shouldn't haven't
        hasn't o'clock""",
    )
}


def words(text: str) -> Words:
    """Lower-case words without punctuation, apostrophes or Latin accents. Takes linear time."""
    return _spell(text, apostrophe="")


def spoken(text: str) -> Words:
    """The words as a pronouncing dictionary spells them: "i'm", "eight thirty p m"."""
    said: list[str] = []
    for word in _spell(text, apostrophe="'"):
        if word == "pm" or (word == "am" and said and _ends_time(said[-1])):
            said += word
        else:
            said += numerals.readings(_CONTRACTIONS.get(word, word))[0].split()
    return tuple(said)


def dictionary_words(phrase: str) -> Iterator[str]:
    """The words as they are written, with only the numerals spelled out."""
    for match in _WORD_OR_NUMBER.finditer(phrase.lower().replace("\u2019", "'")):
        digits, ordinal = match.groups()
        if not digits:
            yield match[0]
            continue
        # Codes, and the minutes of 8:05, are read one digit at a time.
        numbers = digits if digits[0] == "0" or len(digits) > 4 else [digits]
        for number in numbers:
            spelt = num2words(int(number), to="ordinal" if ordinal else "cardinal")
            yield from re.findall(r"\w+", spelt)


# Each stage spells the same hearings, and their words one by one.
@lru_cache(maxsize=2048)
def _spell(text: str, apostrophe: str) -> Words:
    found: list[str] = []
    after_numeral = False
    for written in _TOKEN.findall(_plain(text)):
        token = written.replace("'", apostrophe)
        last = found[-1] if found else ""
        if last in numerals.TENS and _UNIT.fullmatch(token):
            # "March 20, 2 people" must not become "march twenty two people".
            found.append(token)
        elif last in numerals.TENS and after_numeral and token in numerals.UNITS:
            found.append(str(numerals.UNITS[token]))
        elif (last, token) == ("o", "clock"):
            found[-1] = f"o{apostrophe}clock"
        elif token == "m" and last in ("a", "p") and len(found) > 1 and _ends_time(found[-2]):
            found[-1] += token
        else:
            found += _in_words(token)
        after_numeral = token.isdigit()
    return tuple(found)


def _plain(text: str) -> str:
    if not text.isascii():
        text = unicodedata.normalize("NFKD", text.translate(_APOSTROPHES)).casefold()
        text = re.sub("(?<=[a-z])[\u0300-\u036f]+", "", unicodedata.normalize("NFKD", text))
        text = unicodedata.normalize("NFC", "".join(map(_plain_character, text)))
    text = text.lower()
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return text


def _plain_character(character: str) -> str:
    if character.isdecimal():
        return str(int(character))
    if character.isascii() or character in _SIGNS or unicodedata.category(character)[0] in "LMN":
        return character
    return "-" if character in "\u2010\u2013" else " "


def _in_words(token: str) -> list[str]:
    if not token[0].isdigit():
        return [_SAME.get(token, token)]
    if ordinal := _ORDINAL.fullmatch(token):
        return numerals.ordinal(int(ordinal[1])).split()
    return numerals.BELOW_100.get(token, token).split()


def _ends_time(word: str) -> bool:
    return word in numerals.CARDINALS or word[0].isdigit() or word.endswith("clock")
