"""The forms of a word: those that a caller may use for a listed one, and those the line says."""

import re

from offhook.languages.en.common_words import FUNCTION

_ABBREVIATIONS = {"st": ("saint", "street"), "dr": ("doctor", "drive"), "mt": ("mount",)}
_ABBREVIATIONS |= {"ft": ("fort",), "ave": ("avenue",), "rd": ("road",), "and": ("n",)}
SAME_WORDS = _ABBREVIATIONS | {
    word: (short,) for short, long in _ABBREVIATIONS.items() for word in long
}
# British and American.
_ENDINGS = (("tre", "ter"), ("ter", "tre"), ("our", "or"), ("or", "our"))


def inflections(word: str) -> tuple[str, ...]:
    """The plural (which is the possessive too), the singular, the adverb, the other spelling."""
    if len(word) < 3 or word in FUNCTION or not (word.isascii() and word.isalpha()):
        return ()
    if word.endswith(("ss", "sh", "ch", "x")):
        return (f"{word}es",)
    if word.endswith("s"):
        forms = [word[:-1], f"{word}s"]
        forms += [f"{word[:-3]}y"] if word.endswith("ies") else []
        forms += [word[:-2]] if word.endswith(("ches", "shes", "xes", "oes")) else []
    else:
        forms = [f"{word}s", *([f"{word}es"] if word.endswith("o") else [])]
        forms += [f"{word[:-1]}ies"] if word.endswith("y") else []
        forms += [f"{word}ly"] if len(word) > 4 else []
        forms += [word[: -len(a)] + b for a, b in _ENDINGS if len(word) > 4 and word.endswith(a)]
    return tuple(form for form in forms if form not in FUNCTION and len(form) > 2)


def either_number(word: str) -> tuple[str, ...]:
    """Roughly its singular and its plural."""
    return word, f"{word}s", word.removesuffix("s")


def one(noun: str) -> str:
    """ "A latte" and "an espresso", but "one fries"."""
    if re.search(r"[^s]s$", noun.partition(" with ")[0].partition(" of ")[0]):
        return f"one {noun}"
    return f"an {noun}" if re.match(r"(?i)(?!one|uni|eu)[aeiou8]", noun) else f"a {noun}"


def plural(noun: str) -> str:
    """The noun of "slice of cake" is its first word."""
    head, of, rest = noun.partition(" of ")
    if not re.search(r"[^s]s$", head):
        head = re.sub(r"(?<=[^aeiou])y$", "ie", head)
        head += "es" if re.search(r"(s|x|z|ch|sh)$", head) else "s"
    return head + of + rest


def agreeing(text: str, count: str) -> str:
    """In "{count} seat(s)", the noun agrees with the value before it."""
    return re.sub(r"\((e?s)\)", "" if count == "1" else r"\1", text)
