"""E-mail addresses: "j o at example dot com", "dana underscore w 42 at example dot co dot uk"."""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from random import Random
from string import ascii_lowercase

from offhook.languages.dictation import PLAIN, Attempt, Dictated
from offhook.languages.en import numerals
from offhook.languages.en.common_words import COMMON, FUNCTION
from offhook.languages.en.values.contact import letters
from offhook.languages.en.values.contact.answers import answer_in, answer_span, at_correction
from offhook.languages.en.values.pieces import EnglishType
from offhook.languages.en.words import WRITTEN_EMAIL
from offhook.languages.grammar import outermost, word_set
from offhook.languages.value_type import ANY_DAY, Match, Words

_SIGNS = {"dot": ".", "underscore": "_", "dash": "-", "hyphen": "-", "plus": "+", "at": "@"}
_SIGNS |= {"period": ".", "point": ".", "minus": "-", "apostrophe": "'"}
_SIGN_NAMES = {sign: name for name, sign in reversed(_SIGNS.items())}
_ADDRESS = re.compile(r"[a-z0-9_+'-]+(?:\.[a-z0-9_+'-]+)*@(?:[a-z0-9][a-z0-9-]*\.)+[a-z]{2,24}")
_ASIDES = word_set("uh um erm then capital lowercase")
# The address starts after one of these, where no sign joins it on.
_BEFORE = (FUNCTION - {"a", "i", "oh", "will", "may", "for"}) | word_set(
    "email address use sorry mean"
)
# A voice says these well, and everybody knows how they are spelled.
_FAMILIAR = word_set("com org net co gov gmail outlook hotmail yahoo icloud example mail")
_LONGEST_PART, _LONGEST = 40, 254
_SAMPLE_NAMES = ("dana", "maria", "james", "smith", "garcia", "patel", "chen", "info")
_SAMPLE_HOSTS = ("example.com", "example.org", "example.net", "mail.example.com")


class Email(EnglishType, Dictated):
    name = "email"

    def find(self, words: Words, now: datetime) -> Iterator[Match]:
        return outermost((*_addresses(words), *_corrected(words)))

    def as_answer(self, text: str, now: datetime) -> float:
        said = answer_in(text)
        # "Jo at example" has lost its ending, and is still nothing else.
        begun = said[-2:-1] == ("at",) and len(said) > 2 and COMMON.isdisjoint((said[0], said[-1]))
        return PLAIN if begun or self._whole(text, now) else 0.0

    def candidates(self, attempts: Sequence[Attempt], now: datetime) -> Mapping[str, float]:
        """Each that was heard, and each name at each host."""
        texts = (text for attempt in reversed(attempts) for text, _ in attempt)
        heard = list(dict.fromkeys(filter(None, (self._whole(text, now) for text in texts))))
        halves = [value.split("@") for value in heard]
        mixed = {f"{name}@{host}": 0.5 for name, _ in halves for _, host in halves}
        return dict.fromkeys(heard, 1.0) | {v: w for v, w in mixed.items() if v not in heard}

    def likelihood(self, text: str, value: str, now: datetime) -> float:
        heard = self._whole(text, now) or ""
        return letters.likelihood([*map(letters.mark_for, heard)], [value]) if heard else 0.0

    def _whole(self, text: str, now: datetime) -> str | None:
        said = answer_in(text)
        whole = (m for m in self.find(said, now) if (m.start, m.end) == (0, len(said)))
        return next((self.as_written(match.value, text) for match in whole), None)

    def as_written(self, value: str, text: str) -> str:
        """A written address stands as it is, though it hold a word such as "one" or "dot"."""
        for found in WRITTEN_EMAIL.finditer(text.lower()):
            said = self.words(found[0])
            read = (m.value for m in self.find(said, ANY_DAY))
            if _ADDRESS.fullmatch(found[0]) and value in read:
                return found[0]
        return value

    def sample(self, random: Random, now: datetime) -> tuple[str, str]:
        name = random.choice("._").join(random.sample(_SAMPLE_NAMES, random.randint(1, 2)))
        value = f"{name}@{random.choice(_SAMPLE_HOSTS)}"
        return random.choice((value, value, self.say(value, now))), value

    def vocabulary(self) -> frozenset[str]:
        """Names and hosts are an open class, so this has only the letters and a few of them."""
        spelling = (*ascii_lowercase, *letters.ALPHABET, *numerals.CARDINALS, "double", "as", "in")
        return frozenset((*spelling, *_SIGNS, *_FAMILIAR, *_SAMPLE_NAMES))

    def say(self, value: str, now: datetime) -> str:
        """Letter by letter, since an address that only sounds right is of no use."""
        if len(value) > _LONGEST or not _ADDRESS.fullmatch(value):
            return value
        name, host = value.split("@")
        said = [*name, "@"]
        for part in re.split(r"(\.)", host):
            said += [part] if part in _FAMILIAR else part
        spoken = _SIGN_NAMES | numerals.BELOW_100
        return ", ".join(spoken.get(each, each if each[1:] else each.upper()) for each in said)


def _addresses(words: Words) -> Iterator[Match]:
    for at in (at for at, word in enumerate(words) if word == "at"):
        start, end = _start(words, at), _end(words, at)
        value = f"{_characters(words[start:at])}@{_characters(words[at + 1 : end])}"
        if len(value) <= _LONGEST and _ADDRESS.fullmatch(value):
            yield Match(start, end, value)


def _corrected(words: Words) -> Iterator[Match]:
    """After a no comes the whole address, its host, or its ending: "no, dot org"."""
    at, after = at_correction(words) or (0, 0)
    right = words[after : answer_span(words).stop]
    for wrong in (match for match in _addresses(words[:at]) if match.end == at):
        name, host = wrong.value.split("@")
        kept = (name, "at", host.split(".")[0])
        for before in ((), kept[:1], kept) if right[:1] in (("at",), ("dot",)) else ((), kept[:2]):
            for match in list(_addresses((*before, *right)))[:1]:
                yield Match(wrong.start, after + match.end - len(before), match.value)
                return


def _start(words: Words, at: int) -> int:
    start, first = at, answer_span(words).start
    while start > max(first, at - _LONGEST_PART):
        word, around = words[start - 1], f" {' '.join(words[max(0, start - 2) : start + 1])} "
        # An everyday word is a part where a sign or an example ties it on, or it is all there is.
        tied = any(f" {link} " in around for link in (*_SIGNS.keys() - {"at"}, "as in"))
        alone = start == at and (start - 1 == first or word not in ("me", "us"))
        if word == "at" or (word in _BEFORE and not (tied or alone or word in _ASIDES)):
            break
        start -= 1
    while start < at and words[start] in (*_ASIDES, "for"):
        start += 1
    return start


def _end(words: Words, at: int) -> int:
    """After the word, or the letters, that follow the host's last dot."""
    end = at + 1
    for place in range(at + 2, min(len(words) - 1, at + _LONGEST_PART)):
        word = words[place]
        if word == "at" or (end > at + 1 and place == end and word not in _SIGNS):
            break
        if _SIGNS.get(word) == ".":
            end = place + 2
            while len(words[end - 1]) == 1 and end < len(words) and len(words[end]) == 1:
                end += 1
    return end


def _characters(said: Words) -> str:
    """A word stands for itself, unless it is a number, a sign, or a letter among letters."""
    said = tuple(word for word in said if word not in _ASIDES)
    pieces = list(letters.pieces(said))
    spelling = sum(len(word) == 1 or word in letters.ALPHABET for word in said) > 1
    written = []
    for piece in pieces:
        word = said[piece.start]
        if word in _SIGNS:
            written += [_SIGNS.get(each, each) for each in said[piece.start : piece.end]]
        elif (
            piece.end - piece.start > 1
            or word in numerals.CARDINALS
            or (spelling and word in letters.LETTER_NAMES)
        ):
            written += map(letters.likeliest, piece.marks)
        else:
            written.append(letters.UNSPELLED["mister"] if word == "mister" else word)
    return "".join(written)
