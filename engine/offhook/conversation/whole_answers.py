"""Tells when a whole turn is one dictated value, whatever understanding made of its words.

No model of sentences knows "Sunday Okoro" or "Honeysuckle Cottage", but the question that was
asked does.
"""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Final, NamedTuple

from offhook.acts import DONTCARE, Act, Acts, Reading, has
from offhook.domain.lexicon import Mention
from offhook.domain.model import Domain
from offhook.domain.values.listed import Listed
from offhook.domain.verbatim.written import Passage
from offhook.languages.dictation import FAINT, PLAIN, POSSIBLE, Attempt, Dictated, Hearing

PROPOSALS: Final = ("confirm", "implicit_confirm")
# What understanding makes of words that it cannot place. Any other act is a turn of its own.
UNPLACED: Final = (
    "inform", "deny", "confirm", "unlisted", "unclear", "describe", "change", "choose", "affirm",
    "negate", "ack", "hello", "thankyou",
)  # fmt: skip
# A turn is an answer if this share of its hearings is.
_ENOUGH = 0.2
_SHORTEST_CODE = 5


@dataclass(frozen=True, slots=True)
class Turn:
    domain: Domain
    asked: Acts
    hearings: Attempt
    now: datetime

    def is_a_no(self, best: Reading) -> bool:
        """Understanding may drop a no that a value follows."""
        language = self.domain.language
        said = language.words(self.hearings[0].text) if self.hearings else ()
        return has(best.acts, "negate") or (len(said) > 1 and said[0] == language.assent.noes[0])


class Answer(NamedTuple):
    # 0 where understanding is to be followed.
    plainness: float = 0.0
    hearings: Attempt = ()
    # The value of another slot that came beside it, as a postcode does beside an address.
    beside: Acts = ()


def value_of(acts: Acts, slot: str) -> str | None:
    given = (a.value for a in acts if a.act == "inform" and a.slot == slot and not a.item)
    return next((value for value in given if value != DONTCARE), None)


def answer_to(turn: Turn, slot: str, kind: Dictated, best: Reading) -> Answer:
    is_asked = Act("request", slot) in turn.asked
    if not (turn.hearings and (is_asked or _is_corrected(turn, slot, kind, best))):
        return Answer()
    if _is_placed(turn, slot, kind, best):
        return Answer()
    before, beside = _without_code(turn, slot, turn.hearings[0])
    if beside and kind.as_answer(before.text, turn.now) >= POSSIBLE:
        hearings = tuple(_without_code(turn, slot, each)[0] for each in turn.hearings)
        if plainness := _plainness(replace(turn, hearings=hearings), slot, kind, best, is_asked):
            return Answer(plainness, hearings, beside)
    if plainness := _plainness(turn, slot, kind, best, is_asked):
        return Answer(plainness, turn.hearings)
    # An answer that made no value may yet hold a part of one: "call Okafor" for Paul Okafor.
    unplaced = all(act.act in UNPLACED and not act.slot for act in best.acts)
    is_kept = is_asked and unplaced and kind.as_answer(turn.hearings[0].text, turn.now)
    return Answer(FAINT, turn.hearings) if is_kept else Answer()


def _is_placed(turn: Turn, slot: str, kind: Dictated, best: Reading) -> bool:
    """Of a pet's name and its owner's, understanding has told which it is, and kept any title."""
    own, other = turn.domain.name_slots
    if not (own and other) or slot not in (own, other):
        return False
    given = value_of(best.acts, slot)
    is_titled = slot == other and given and kind.as_answer(given, turn.now) == PLAIN
    is_several = sum((act.act, act.slot) == ("inform", slot) for act in best.acts) > 1
    return bool(is_titled or is_several or value_of(best.acts, own if slot == other else other))


def _is_corrected(turn: Turn, slot: str, kind: Dictated, best: Reading) -> bool:
    """The line has just repeated the value, and nothing else can be what the caller objects to."""
    proposed = {act.slot for act in turn.asked if act.act in PROPOSALS and act.slot}
    if slot not in proposed or has(best.acts, "affirm"):
        return False
    types = turn.domain.types
    # A day in 1984 is no day for an appointment.
    misplaced = any(
        types[act.slot].name == types[slot].name and types[act.slot].problem(act.value, turn.now)
        for act in best.acts
        if act.act == "inform" and act.slot and act.slot in types and act.value
    )
    alone = proposed == {slot} and turn.is_a_no(best)
    if value_of(best.acts, slot) or misplaced or alone:
        return True
    alike = [name for name in proposed if name in types and types[name].name == kind.name]
    is_plain = kind.as_answer(turn.hearings[0].text, turn.now) == PLAIN
    is_free = not has(best.acts, "inform") and not has(turn.asked, "request")
    return is_plain and is_free and alike == [slot]


def _plainness(turn: Turn, slot: str, kind: Dictated, best: Reading, is_asked: bool) -> float:
    others = {act.slot for act in best.acts if act.act == "inform"} - {slot}
    given = bool(value_of(best.acts, slot))
    fits = [(kind.as_answer(text, turn.now), share) for text, share in turn.hearings]
    if sum(share for fit, share in fits if fit == PLAIN) >= POSSIBLE:
        return 0.0 if given and _is_about(turn, others, partly=True) else PLAIN
    if sum(share for fit, share in fits if fit >= POSSIBLE) < _ENOUGH:
        return 0.0
    # "No, it's Whitlock" is about the name just repeated, not the address now asked for.
    objects = is_asked and turn.is_a_no(best) and has(turn.asked, *PROPOSALS)
    return 0.0 if objects or _is_about(turn, others, partly=given) else POSSIBLE


def _is_about(turn: Turn, slots: set[str | None], partly: bool) -> bool:
    """Values of these other slots account for the words: all, most if listed, or `partly` any."""
    language = turn.domain.language
    said = language.words(turn.hearings[0].text)
    telling = {at for at, word in enumerate(said) if word not in language.function_words}
    covered: set[int] = set()
    listed: set[int] = set()
    for mention in turn.domain.lexicon.mentions(said, turn.now):
        for slot in (slot for slot in mention.slots if slot in slots):
            kind, span = turn.domain.types[slot], range(mention.start, mention.end)
            if _is_usable(turn, slot, mention):
                covered.update(span)
                listed.update(span if isinstance(kind, Listed) else ())
    return bool(covered) and (partly or covered >= telling or 2 * len(listed) > len(telling))


def _is_usable(turn: Turn, slot: str, mention: Mention) -> bool:
    kind = turn.domain.types[slot]
    fits = kind.fits_unasked(mention.value, mention.weight, turn.now)
    return (
        fits
        and not mention.sounds_like
        and kind.problem(mention.value, turn.now) in (None, "vague")
    )


def _without_code(turn: Turn, slot: str, hearing: Hearing) -> tuple[Hearing, Acts]:
    passage, types = Passage(hearing.text, turn.domain.language), turn.domain.types
    mentions = turn.domain.lexicon.mentions(passage.words, turn.now)
    # A phone number's digits would pass for any spelled code.
    for mention in sorted(mentions, key=lambda each: each.type == "spelled"):
        other = mention.slots[0]
        is_last = mention.start and mention.end == len(passage.words) and mention.weight == 1
        is_code = types[other].dictated and len(mention.value) >= _SHORTEST_CODE
        is_code &= mention.type != types[slot].name and mention.type not in ("name", "address")
        is_first = mention.type == "postcode" and mention.weight == 1 and not is_last
        is_first &= mention.end < len(passage.words) and not _has_value_before(
            turn, passage, mention
        )
        if (is_last or is_first) and is_code and _is_usable(turn, other, mention):
            others = range(mention.start) if is_last else range(mention.end, len(passage.words))
            rest = passage.quote(others)
            return Hearing(rest, hearing.share), (Act("inform", other, mention.value),)
    return hearing, ()


def _has_value_before(turn: Turn, passage: Passage, code: Mention) -> bool:
    found = turn.domain.lexicon.mentions(passage.words, turn.now)
    return any(each.end <= code.start and each.weight == 1 for each in found)
