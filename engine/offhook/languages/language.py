"""All that the engine asks of a language. languages/en explains each part where it is written."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from offhook.languages.aloud import Saying
from offhook.languages.value_type import BirthDateType, SlotLimits, ValueType, When, Words
from offhook.languages.visiting import Visiting
from offhook.languages.wishing import Wishing


@dataclass(frozen=True, slots=True)
class Summons:
    """Words that ask for a person, or turn one down."""

    span: range
    is_wanted: bool
    # They only name a title, and say nothing of talking: "I want the manager".
    by_title: bool = False
    # They may ask for an appointment instead: "to talk to someone about my knee".
    may_serve: bool = False


@dataclass(frozen=True)
class Phonetics:
    sounds: Callable[[str], str]
    outline: Callable[[str], str]
    syllables: Callable[[str], int]
    distance: Callable[[str, str], float]


@dataclass(frozen=True)
class Figures:
    """How strings of digits are said, so that a secret one can be found and hidden."""

    number_words: frozenset[str]
    # How many digits each word adds to a run.
    lengths: Mapping[str, int]
    misheard: frozenset[str]
    between_groups: frozenset[str]
    within_numbers: frozenset[str]
    read: Callable[[str], str]
    # Each is a `phrase_pattern`.
    card: re.Pattern[str]
    card_details: re.Pattern[str]
    month_and_year: re.Pattern[str]


@dataclass(frozen=True)
class Assent:
    """What a recogniser must know of yes and no, before anything is understood."""

    yeses: frozenset[str]
    # The plain one is first.
    noes: Sequence[str]
    like_no: frozenset[str]
    # These set a right value against a wrong one.
    contrasts: frozenset[str]
    # And these say outright that one is.
    faulting: frozenset[str]
    assenting: frozenset[str]
    refusing: frozenset[str]
    wary: frozenset[str]
    # Words that bring in something more.
    adding: frozenset[str]
    # The words of pleasantries, and the small ones between them.
    pleasant: frozenset[str]
    polite: frozenset[str]
    # Of the wary words, those that agree to a cancellation.
    cancelling: frozenset[str]
    # Words that alone may only show that the caller is listening.
    listening: frozenset[str]
    # Matches the whole of a clause that approves of what was read out.
    approval: re.Pattern[str]
    # Matches a whole turn that does so in a word. As a clause, it could be sarcasm.
    praise: re.Pattern[str]
    # A whole turn that agrees with no great will. It takes an offer, and commits nothing.
    grudging: re.Pattern[str]
    # A question that asks whether the caller has a preference, and how a no to it begins. Its
    # group `anyone` matches one that only asks the reverse: "who, or will anyone do?".
    inviting_a_no: re.Pattern[str]
    declining: re.Pattern[str]
    # A whole turn that points to a thing by describing it.
    pointing: re.Pattern[str]
    # Nouns for whatever is booked, and a pattern for the words that lead up to another name for it.
    booked: frozenset[str]
    naming: re.Pattern[str]
    # The words, without sayings that only seem a doubt and with doubts that seem none made plain.
    telling: Callable[[Words], Words]


@dataclass(frozen=True, eq=False)
class Language:
    # The name of its folder of phrases in models/shared.
    code: str
    # Spelling.
    words: Callable[[str], Words]
    spoken: Callable[[str], Words]
    dictionary_words: Callable[[str], Iterable[str]]
    readings: Callable[[str], Words]
    same_words: Mapping[str, Words]
    inflections: Callable[[str], Words]
    either_number: Callable[[str], Words]
    # Kinds of word.
    common_words: frozenset[str]
    function_words: frozenset[str]
    number_words: frozenset[str]
    articles: frozenset[str]
    # Whether the last of these words is its subject's verb, whatever value it may spell.
    ends_on_a_verb: Callable[[Words], bool]
    around_an_answer: frozenset[str]
    # Between two things, of which one is to be had.
    disjoining: frozenset[str]
    # Between a caller's name and their firm's.
    affiliating: frozenset[str]
    hesitations: frozenset[str]
    # Words that no sentence ends on, beside the articles.
    leading_on: frozenset[str]
    courtesies: frozenset[str]
    number_homophones: Mapping[str, int]
    phonetics: Phonetics
    figures: Figures
    assent: Assent
    # It is also given the words that punctuation follows, and those that name one of the staff.
    summonses: Callable[[Words, Collection[int], Collection[int]], Iterable[Summons]]
    # Value types, by the name that domain.yaml gives them.
    value_types: Mapping[str, Callable[[SlotLimits], ValueType]]
    birth_date: Callable[[], BirthDateType]
    is_birth_date: Callable[[str, When, Sequence[str]], bool]
    wishing: Wishing
    visiting: Visiting
    # How things are spoken.
    one: Callable[[str], str]
    plural: Callable[[str], str]
    # What any dish may be counted in: "two portions".
    helpings: frozenset[str]
    # What says that an item lacks the option just named: "one is decaf, the other is regular".
    ordinary: frozenset[str]
    item_option: Callable[[str, str], tuple[str, str]]
    exactly: Callable[[str], str]
    aloud: Callable[[str], Iterable[Saying]]
    agreeing: Callable[[str, str], str]
    with_verb_for: Callable[[str, str, str], str]
    with_article_for: Callable[[str, str, str], str]
    listed: Callable[[Sequence[str], str], str]
    both: Callable[[Iterable[str]], str]
    duration: Callable[[int], str]
    opening_hours: Callable[[int, int, Iterable[tuple[str, str]]], str]
