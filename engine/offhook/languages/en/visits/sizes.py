"""How big an animal or a vehicle is, as a caller says it and as a price list writes it."""

import re
from math import inf

from offhook.languages.en.numerals import CARDINALS
from offhook.languages.en.visits.visitors import ANIMAL
from offhook.languages.grammar import any_of, phrase_pattern
from offhook.languages.value_type import Words

_SIZES = {
    "small": "small|smallish|little|tiny|wee|miniature",
    "medium": "medium|middling|mid sized?|average sized?",
    "large": "large|big|biggish|huge|massive|enormous|giant",
}
_IS = r"(?:^|(?:hes|shes|its|theyre|is|are) )(?:(?:a|only|just|quite|very|really|pretty|fairly) )*"
_SIZED = {
    size: phrase_pattern(
        [
            rf"(?<!not a )(?<!not )(?:{said}) (?:\w+ )?(?:{ANIMAL}|breed|car|van)s?",
            rf"{_IS}(?:{said})(?=$| (?:one|lad|boy|girl|thing|and|so|i|really)\b)",
        ]
    )
    for size, said in _SIZES.items()
}
_SPECIES = {"pet", "dog"}
_SPELLINGS = {"lab": "labrador", "huskie": "husky", "puppie": "puppy", "pup": "puppy"}
_KILOS = {"k": 1.0, "l": 0.4536, "p": 0.4536, "s": 6.35}
_NUMBER = rf"(?:{any_of(word for word, number in CARDINALS.items() if number < 100)})"
_WEIGHT = re.compile(
    rf"\b(?P<bound>(?:over|under|than) )?(?P<number>{_NUMBER}(?: {_NUMBER})?)"
    r"(?P<part> and a half| point \w+)? (?P<unit>kilo\w*|kgs?|k g|lbs?|pounds|stone)\b"
)
_RANGE = re.compile(
    r"(?i)(?:(?P<most>up ?to|under|below|less than|max|<)|(?P<least>over|above|from|more than|>))?"
    r"\s*(?:(?P<low>[\d.]*\d)\s*(?:kgs?|lbs?)?\s*(?:-|\u2013|to)\s*)?(?P<high>[\d.]*\d)(?P<plus>\+)?"
    r"\s*(?P<unit>kg|kilo|lb)s?(?P<more>\s*(?:\+|plus|and over))?"
)


def breeds(words: Words) -> set[str]:
    """Each in one spelling."""
    found = (animal[1] for word in words if (animal := re.fullmatch(f"({ANIMAL})s?", word)))
    return {_SPELLINGS.get(each, each) for each in found} - _SPECIES


def size(words: Words) -> str | None:
    """By the word that a list has for it."""
    found = [name for name, pattern in _SIZED.items() if pattern.search(" ".join(words))]
    return found[0] if len(found) == 1 else None


def weight(words: Words) -> float | None:
    """In kilograms. "Thirty pounds" is money, unless something weighs it."""
    said = " ".join(words)
    found = _WEIGHT.search(said)
    if not found or found["bound"] or (found["unit"] == "pounds" and "weigh" not in said):
        return None
    number = sum(CARDINALS[word] for word in found["number"].split()) + 0.5 * bool(found["part"])
    return number * _KILOS[found["unit"][0]]


def weights(text: str) -> tuple[float, float] | None:
    """The least and the most kilograms of "up to 8kg", "8-20kg" or "20kg+"."""
    if not (found := _RANGE.search(text)):
        return None
    unit = _KILOS[found["unit"][0].lower()]
    low, high = (float(re.sub(r"\.(?=.*\.)", "", found[n] or "0")) * unit for n in ("low", "high"))
    is_least = not found["low"] and (found["least"] or found["plus"] or found["more"])
    return (high, inf) if is_least else (low, high)
