"""Dialogue acts, hypotheses and the expectation: the vocabulary that all stages share."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from enum import Enum, auto
from typing import Annotated, Final, Literal, NamedTuple

from pydantic import GetPydanticSchema

DONTCARE = "dontcare"
# What a `refer` has for its value where a part of an order is given anew.
EXTENTS = ("all", "named", "alike", "same_dish")

# docs/writing/protocol.md explains these two.
CallerAct = Literal[
    "inform", "deny", "confirm", "request", "affirm", "negate", "ack", "choose", "change",
    "unlisted", "describe", "wish", "shift",
    "unclear", "note", "refer", "remove", "that_is_all", "reqalts", "reqmore", "repeat", "restart",
    "back", "wait", "help", "operator", "hello", "thankyou", "bye", "emergency",
]  # fmt: skip
LineAct = Literal[
    "request", "confirm", "read_back", "implicit_confirm", "select", "offer", "inform", "answer",
    "invalid", "which_slot", "hello", "reqmore", "bye",
]  # fmt: skip
# What tracking makes of a caller's turn.
TrackedAct = Literal[
    "intent", "guess", "removed", "not_ordered", "restated", "cannot", "which_booking", "leave",
]  # fmt: skip
# Keys in wording.yaml. A remark asks and proposes nothing, and is its own act.
Remark = Literal[
    "hello", "recording", "unfinished", "unfinished_other", "not_understood", "silence",
    "no_such_option", "today_instead", "to_be_sure", "dropped", "commit_failed", "unknown",
    "refused", "refused_because", "just_taken", "twin", "another", "one_moment", "unavailable",
    "resume", "no_more", "closest", "removed", "not_ordered", "not_found", "several", "all_of_it",
    "stands", "gone_booking", "outdated", "passed", "unchanged", "not_yet_cancelled",
    "only_this_call",
    "still_stands", "untouched", "draft_dropped", "earlier_stands", "cannot_cancel",
    "cannot_change", "cancel_instead", "ask_for_person", "emergency", "answer_later", "no_answer",
    "contains", "some_contain", "many_contain",
    "noted", "unlisted", "no_timetable", "sold_out", "closed_now", "restart", "back", "help",
    "unanswered", "cannot_help", "commands", "transfer", "hand_over", "nobody", "carry_on", "gone",
    "yes_or_no", "unsure", "ruled_out", "let_go", "without_proof", "way_out", "way_back",
    "way_out_gone", "not_in_deal", "forgone", "under_minimum", "too_late", "too_late_to_deliver",
    "no_price", "not_offered", "offered", "one_by_one", "next_visit", "not_free",
]  # fmt: skip
Problem = Literal[
    "no_such_date", "past", "future", "too_small", "too_large", "length", "vague", "no_year",
    "needed", "same", "none_left", "no_timetable", "too_early", "sold_out", "full", "closed_day",
    "closed_time", "nothing", "nothing_fits", "not_for_item", "back_too_soon", "no_such_time",
    "not_together", "not_theirs", "not_in", "booked_up", "too_far", "no_table",
    "outside_area", "too_soon",
]  # fmt: skip
PromptKey = Literal[
    "greeting", "open", "reqmore", "bye", "request", "which_slot", "implicit_confirm", "confirm",
    "select", "option", "options", "pick", "nearest", "read_back", "question", "done", "second_one",
    "take_it", "first_item", "items", "more_items", "spell_name", "spell_address", "booking",
    "other_booking", "that_one", "cancel_it", "cancelled", "change_it", "changed", "cancel_earlier",
    "change_earlier", "after_emergency", "which_item", "answer", "wait", "give_up", "too_long",
    "which_question", "that_question", "suggest", "arrives", "that_day",
    "taught_question", "taught_answer",
    "or_another", "calling_number", "check_item", "so_far", "nothing_yet",
    "we_have", "which_of_many",
    "which_of_these", "deal_part", "next_part", "add_or_collect", "collect_instead", "another_day",
    "whose_booking", "book_it", "which_service",
]  # fmt: skip
KeypadHint = Literal[
    "keypad_yes_no", "keypad_choice", "keypad_digits", "keypad_date", "keypad_birth_date",
    "keypad_time", "keypad_letters", "keypad_person", "keypad_amount", "keypad_choices",
]  # fmt: skip
WordingKey = Remark | Problem | PromptKey | KeypadHint
# Another line's corpus has acts of its own, so any name is read from a file.
ActName = Annotated[
    CallerAct | LineAct | TrackedAct | Remark, GetPydanticSchema(lambda _, schema: schema(str))
]


class Place(NamedTuple):
    """A slot of the task, or of one item of its order."""

    slot: str
    item: int | None = None

    def __str__(self) -> str:
        return self.slot if self.item is None else f"{self.slot}#{self.item}"


@dataclass(frozen=True, slots=True)
class Act:
    """One thing that either side does."""

    act: ActName
    slot: str | None = None
    value: str | None = None
    item: int | None = None

    def to_json(self) -> dict[str, str | int]:
        return {name: part for name, part in asdict(self).items() if part is not None}


Acts = tuple[Act, ...]


# These may stand beside a yes, and leave it a plain one.
COURTESIES: Final = ("affirm", "ack", "thankyou", "hello", "bye", "that_is_all")


def has(acts: Acts, *names: ActName) -> bool:
    return any(act.act in names for act in acts)


def asked_slot(system_acts: Acts) -> str | None:
    """The slot that a bare answer, such as "two" or "I don't mind", is about."""
    asking = ("request", "confirm", "select")
    return next((act.slot for act in system_acts if act.act in asking and act.slot), None)


def offered_questions(system_acts: Acts) -> list[str]:
    """The requestables of which the line has asked the caller to pick one."""
    return [act.value for act in system_acts if act.act == "select" and act.value and not act.slot]


@dataclass(frozen=True, slots=True)
class Hypothesis:
    """One hearing. The score is a log probability, up to a constant shared by its list."""

    text: str
    score: float = 0.0


# Best first. Empty, or a hypothesis without text, means that no speech was heard.
NBest = tuple[Hypothesis, ...]


@dataclass(frozen=True, slots=True)
class Reading:
    """One thing that the whole turn may have meant. No acts: nothing that the domain knows."""

    acts: Acts
    probability: float
    intent: str | None = None


# Most probable first; the probabilities sum to at most 1.
Readings = tuple[Reading, ...]

Verb = Literal["cancel", "change"]


@dataclass(frozen=True, slots=True)
class Amendment:
    """A request to cancel or change something."""

    verb: Verb
    # "My table", where "that" might be only the last thing said.
    names_booking: bool = False
    # "Don't cancel it", or "leave it as it is".
    withdrawn: bool = False


@dataclass(frozen=True, slots=True)
class TaughtAnswer:
    """Plain text that the owner has given a running line to say, and the question for it."""

    question: str
    text: str
    # Other ways to ask. These are never spoken, since they may be callers' words.
    wordings: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Unserved:
    """Words that were made out, and that ask for nothing which the line knows."""

    is_question: bool
    # Empty where no record may hold them.
    words: str
    # What the owner has to say to it. Unless that is sure, the caller is asked if they meant it.
    taught: TaughtAnswer | None = None
    sure: bool = False


@dataclass(frozen=True, slots=True)
class Expectation:
    """What was just asked, and so what the caller is likely to say next."""

    acts: Acts = ()
    # Likely sentences, the most telling first. Together they hold every word worth hearing.
    phrases: tuple[str, ...] = ()
    # A yes would book something, so it must also be heard without any bias.
    commits: bool = False
    # Many callers are being heard, so work counts for more than the speed of one turn.
    crowded: bool = False
    # The answer is a string of digits or letters, which people say in groups with gaps.
    dictation: bool = False
    # The domain's tag. Not its `Language`, since this is sent to another process.
    language: str = "en"
    # A name was asked for, which may be any at all.
    names: bool = False


# Values by the name of their slot or table column.
Facts = Mapping[str, str]


class Purpose(Enum):
    """What a move is for, where that bears on the next turn. Its wording never does."""

    GREETING = auto()
    ANYTHING_ELSE = auto()
    WHICH_SLOT = auto()
    # A choice between two hearings of one value.
    SELECT = auto()
    # Which of two questions was meant, or whether one was.
    WHICH_QUESTION = auto()
    FIRST_ITEM = auto()
    MORE_ITEMS = auto()
    CHECK_ITEM = auto()
    DEAL_PART = auto()
    COLLECT_INSTEAD = auto()
    ONE_ROW = auto()
    ROWS = auto()
    PICK_A_ROW = auto()
    TAKE_THE_ROW = auto()
    # Values that fit a wish, where no table is searched.
    OPENINGS = auto()
    READ_BACK = auto()
    # These ask for a yes to what was just told.
    GO_AHEAD = auto()
    SECOND_BOOKING = auto()
    CHANGE = auto()
    CANCEL = auto()
    THAT_BOOKING = auto()
    # Whether a service that was only asked about is wanted.
    BOOK_IT = auto()
    EARLIER_BOOKING = auto()
    WAIT = auto()
    DONE = auto()


@dataclass(frozen=True, slots=True)
class Move:
    """One thing for the line to say, not yet in words."""

    wording: WordingKey
    acts: Acts = ()
    facts: Facts = field(default_factory=dict)
    # The slot, task or requestable that it is about.
    topic: str | None = None
    options: tuple[Facts, ...] = ()
    # The items of an order.
    items: tuple[Facts, ...] = ()
    # How often it has been asked in vain; the wording gets more explicit.
    attempt: int = 0
    purpose: Purpose | None = None
    # The caller must not go without it, and so hears it again after talking over it.
    owed: bool = False
