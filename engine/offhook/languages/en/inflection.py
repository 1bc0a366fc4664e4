"""The forms of a word: those that a caller may use for a listed one, and those the line says."""

import re

from offhook.languages.en.common_words import FUNCTION
from offhook.languages.grammar import word_set

_ABBREVIATIONS = {"st": ("saint", "street"), "dr": ("doctor", "drive"), "mt": ("mount",)}
_ABBREVIATIONS |= {"ft": ("fort",), "ave": ("avenue",), "rd": ("road",), "and": ("n",)}
SAME_WORDS = _ABBREVIATIONS | {
    word: (short,) for short, long in _ABBREVIATIONS.items() for word in long
}
# British and American.
_ENDINGS = (("tre", "ter"), ("ter", "tre"), ("our", "or"), ("or", "our"))
_AFTER_THE_HEAD = re.compile(r"(?i) (?:of|with|w/|without|in|on|au|con|al|alla|for|to) | \(|, ")
_VOWEL_SOUND = re.compile(
    r"(?i:(?!one\b|uni|eu|usu)[aeiou8]|1[18](?!\d)|hour|honest)|(?:X+[LS]|[FHLMNRSX]|MOT|MRI)\b"
)
_PLURAL_VERBS = {"is": "are", "isn't": "aren't", "was": "were", "has": "have"}
_PLURAL_VERBS |= {"does": "do", "doesn't": "don't"}
_PLURAL_VERBS |= {f"{verb}s": verb for verb in ("cost", "come", "contain", "take", "serve")}
_SINGULAR = word_set("madras pastis chablis baileys pimms")
_MASS = word_set(
    "rice toast pasta spaghetti linguine ravioli gnocchi calamari edamame sushi tofu hummus"
    " couscous asparagus broccoli spinach corn coleslaw slaw guacamole gravy mash porridge oatmeal"
    " bacon beef pork lamb fish shrimp squid scampi cheese seaweed"
)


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


def verb_forms(word: str) -> tuple[str, ...]:
    """Of a word for some work: "aligned" for "alignment", "neutering" for "neuter"."""
    if len(word) < 3 or not (word.isascii() and word.isalpha()):
        return ()
    stem = re.sub(r"(?<=\w{3})(?:ing|ed|ment)$|(?<=at)ion$", "", word)
    if stem != word and re.search(r"([^ls])\1$", stem):
        stem = stem[:-1]
    is_short = re.fullmatch(r"(?:re)?[^aeiou]+[aeiou][^aeiouwxy]", stem)
    root = stem + stem[-1] if is_short else stem.removesuffix("e")
    plain = f"{stem}e" if word.endswith("ation") else stem
    return tuple(form for form in (plain, f"{root}ed", f"{root}ing") if form != word)


def either_number(word: str) -> tuple[str, ...]:
    """Roughly its singular and its plural."""
    return word, f"{word}s", word.removesuffix("s")


def one(noun: str, helping: str = "order") -> str:
    """ "A latte" and "an espresso", but "an order of fries"."""
    phrase = noun if _is_counted(noun) else f"{helping} of {noun}"
    return f"an {phrase}" if _VOWEL_SOUND.match(phrase) else f"a {phrase}"


def plural(noun: str, helping: str = "order") -> str:
    """The noun of "slice of cake" is its first word."""
    if not _is_counted(noun):
        return f"{helping}s of {noun}"
    head = _AFTER_THE_HEAD.split(noun, maxsplit=1)[0]
    many = re.sub(r"(?<=[^aeiou])y$", "ie", re.sub(r"(?<=loa)f$", "ve", head))
    many += "es" if re.search(r"(s|x|z|ch|sh|[tT]omato|[pP]otato)$", head) else "s"
    return many + noun[len(head) :]


def _is_counted(noun: str) -> bool:
    """Unlike "chips", "rice" and "fish and chips"."""
    return not (_is_plural(noun) or _head_word(noun) in _MASS)


def _is_plural(noun: str) -> bool:
    word = _head_word(noun)
    return bool(re.search(r"[^su']s$", word)) and word not in _SINGULAR


def _head_word(noun: str) -> str:
    return _AFTER_THE_HEAD.split(noun, maxsplit=1)[0].lower().rpartition(" ")[2]


def with_verb_for(structure: str, wildcard: str, dish: str) -> str:
    """ "The {dish} is {price}" has "are" for onion rings, though not for fish and chips."""
    if not _is_plural(dish) or re.search(r" (and|&) ", dish):
        return structure
    verb = rf"(?<=\{{{re.escape(wildcard)}\}} )({'|'.join(_PLURAL_VERBS)})\b"
    return re.sub(verb, lambda found: _PLURAL_VERBS[found[0]], structure)


def with_article_for(structure: str, wildcard: str, noun: str) -> str:
    """ "A {service}" is "an updo", and "highlights" with nothing before it."""

    def article(found: re.Match[str]) -> str:
        first = noun.partition(", ")[0]
        if not _is_counted(first) or _head_word(first).endswith("ing"):
            return ""
        return f"{found[1]}n " if _VOWEL_SOUND.match(noun) else f"{found[1]} "

    return re.sub(rf"\b([Aa])n? (?=\{{{re.escape(wildcard)}\}})", article, structure)


def agreeing(text: str, count: str) -> str:
    """In "{count} seat(s)", the noun agrees with the value before it."""
    return re.sub(r"\((e?s)\)", "" if count == "1" else r"\1", text)
