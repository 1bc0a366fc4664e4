"""A hearing as the wish grammars search it, and whether its clause says yes or no to a stretch."""

import re
from collections.abc import Iterator
from itertools import accumulate

from offhook.languages.en.numerals import WEEKDAYS
from offhook.languages.grammar import phrase_pattern, word_set
from offhook.languages.value_type import Words
from offhook.languages.wishing import Heard, Stretch

_JOINERS = word_set("but so and because though although cos since then if or")
# What somebody does at a time that is therefore taken.
HABIT = (
    r"(?:i|we|s?he) (?:usually |always )?(?:(?:work|nap|sleep|volunteer|babysit)s?|stud(?:y|ies)"
)
HABIT += r"|(?:teach|coach)(?:es)?|drives? (?:a|the) \w+)"
_DENIAL = phrase_pattern(
    [
        "not|cant|cannot|wont|couldnt|dont|doesnt|wouldnt|isnt|arent|nothing|never|avoid|unable",
        "except|excluding|apart from|other than|anything but|any (?:time|day) but|anytime but|hate",
        HABIT,
        "(?:im|were) on the road",
        "busy|working|at work|away|tied up|in (?:a meeting|meetings|class|school)",
        "at school|out of town|on (?:holiday|vacation|shift)|unavailable|booked up|teaching|stuck",
    ]
)
# These look like a denial and are none.
_HARMLESS = phrase_pattern(
    [
        "(?:dont|do not|wouldnt) (?:really )?(?:mind|care|know|suppose)",
        "doesnt (?:really )?matter|not (?:too )?(?:fussed|fussy|bothered|picky|sure|urgent)",
        "why not|if not|cant wait|you not|(?:dont|couldnt|cant) you|isnt there|is there nothing",
        "right away|straight away|not (?:working|busy|at work)|(?:dont|do not) work|off work",
        "(?:get|go|going|getting|(?:like|want|need|hope) to be) away",
    ]
)
_TRAILING_DENIAL = re.compile(
    r"(?:\w+ ){0,1}?(?:(?:is|are|would be|will be|s) )?(?:really |just |a bit )?"
    r"(?:no good|not (?:good|great|possible|ideal|okay|going to work)|impossible|tricky|difficult"
    r"|(?<=is )out|(?<=are )out|(?:doesnt|wont|dont|does not|will not|wouldnt) (?:\w+ )?"
    r"(?:work|suit|do)|(?:isnt|arent) (?:any )?(?:good|possible|great)"
    r"|(?:i|we) (?:(?:cant|cannot)(?: do| make| manage)?|work)(?= $| but | so )"
    r"|(?:im|were|i am|we are) (?:busy|away|working|at work)(?= $| but | so )) "
)
# What a day is called by somebody who cannot come on it.
_WRITTEN_OFF = re.compile(
    r"(?:(?:really|just|totally|completely|absolutely|pretty|always|too|going to be|looking"
    r"|a bit(?: of)?|an?|total|complete|real|absolute) )*"
    r"(?:write ?off|wash ?out|non ?starter|no go|no no|dead loss|lost cause|nightmare|disaster"
    r"|struggle|problem|pain|mess|chaos|chaotic|hectic|manic|mad|crazy|hopeless|useless|no use|bad"
    r"|awful|terrible|awkward|inconvenient|spoken for|ruled out|out of the question"
    r"|off the (?:table|cards)) "
)
# Weaker signs, which only let the reader's opinion stand.
_AGAINST = phrase_pattern(
    [
        r"no|nope|nor|neither|none|nobody|hardly|doubt|but|bar|without|instead|rather|unless",
        "(?:did|was|were|has|have|should|ai)nt",
        "forget|skip|miss|rule|scratch|cross|cancel|scrap|drop|exclude|ignore|leave",
        r"bad|worst|hard|tough|awkward|awful|terrible|hopeless|useless|nightmare|full|taken|booked",
        r"tricky|difficult|impossible|clash\w*|problem|too|work|school|class|meetings?|shifts?",
        r"(?:is|are|\w+days) (?:\w+ )?(?:out|off)",
        r"(?:i|we|s?he|they)(?! need| want| would| can)|im|ive|ill|were|weve|s?hes|theyre|got",
    ]
)


def may_rule_out(words: Words) -> bool:
    said = " ".join(words)
    return bool(_DENIAL.search(said) or _AGAINST.search(said))


class Text:
    def __init__(self, heard: Heard) -> None:
        self.heard, self.words = heard, heard.words
        self._spelled = " ".join(heard.words)
        offsets = accumulate((len(word) + 1 for word in heard.words), initial=0)
        self._places = {offset: at for at, offset in enumerate(offsets)}

    def matches(self, pattern: re.Pattern[str]) -> Iterator[tuple[int, int, re.Match[str]]]:
        """Of a `phrase_pattern`, by their first word and the one after their last."""
        for found in pattern.finditer(self._spelled):
            yield self._places[found.start()], self._places[found.end() + 1], found

    def before(self, start: int, most: int = 12) -> str:
        """With a space after each word."""
        return "".join(f"{word} " for word in self.words[max(0, start - most) : start])

    def after(self, end: int, most: int = 10) -> str:
        return "".join(f"{word} " for word in self.words[end : end + most])

    def said(self, start: int, end: int) -> str:
        return " ".join(self.words[start:end])

    def stretches(self, kind: str) -> list[Stretch]:
        return [each for each in self.heard.stretches if each.kind == kind]

    def last_named(self, before: int, *kinds: str) -> Stretch | None:
        """What a "that" at this word would point back to."""
        named = (each for kind in kinds for each in self.stretches(kind) if each.end <= before)
        plain = (each for each in named if max(each.meanings.values()) > 0.5)
        return max(plain, key=lambda each: (each.end, -each.start), default=None)

    def weekday(self, stretch: Stretch) -> int | None:
        """Monday is 0. None unless the stretch is a weekday's name alone."""
        said = self.said(stretch.start, stretch.end).removesuffix("s")
        return WEEKDAYS.index(said) if stretch.kind == "date" and said in WEEKDAYS else None

    def is_within_a_value(self, start: int, end: int) -> bool:
        """As "next week" is in "Tuesday next week"."""
        return any(
            each.kind in ("date", "time")
            and each.start < end
            and start < each.end
            and not (start <= each.start and each.end <= end)
            for each in self.heard.stretches
            if max(each.meanings.values()) > 0.5
        )

    def looks_back(self, start: int) -> bool:
        """ "Since the weekend" is no day to come."""
        return self.before(start, 1) in ("since ", "last ") or self.before(start, 2) == "since the "

    def lead_up(self, start: int, kind: str) -> str:
        """The clause before the word, as far back as another value of its kind."""
        others = {each.end - 1 for each in self.stretches(kind)}
        first = start
        while first and start - first < 12:
            at = first - 1
            ruling_out = self.words[at] == "but" and "any" in self.before(at, 2)
            joins = self.words[at] in _JOINERS and not ruling_out
            if joins or at in self.heard.breaks or at in others:
                break
            first = at
        return self.said(first, start)

    def is_denied(self, start: int, end: int, kind: str) -> bool:
        if _DENIAL.search(_HARMLESS.sub("", self.lead_up(start, kind))):
            return True
        return self.is_denied_after(end)

    def is_denied_after(self, end: int) -> bool:
        """ "Friday is no good", or "Friday's out"."""
        listed = (each for each in self.stretches("date") if each.start == end + 1)
        if self.after(end, 1) == "and " and (following := next(listed, None)):
            # "Monday and Tuesday are out", unlike "Monday, and Tuesday is out".
            return self.after(following.end, 1) == "are " and self.is_denied_after(following.end)
        if self.words[end - 1].endswith("days") and self.after(end, 2) in ("out ", "out so "):
            return True
        if end - 1 in self.heard.breaks:
            return False
        has_verb = self.after(end, 1) in ("is ", "are ", "looks ")
        is_called = has_verb or self.words[end - 1].endswith(("days", "tomorrows", "mornings"))
        is_written_off = is_called and _WRITTEN_OFF.match(self.after(end + has_verb))
        return bool(is_written_off or _TRAILING_DENIAL.match(self.after(end)))
