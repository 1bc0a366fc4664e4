"""Settles what kind each unit of a turn is, by its neighbours."""

from dataclasses import replace

from offhook.domain.item_phrases import item_phrases
from offhook.domain.model import Domain
from offhook.languages.value_type import ANY_DAY, Words
from offhook.understanding.context import Context
from offhook.understanding.orders.cues.relations import adds
from offhook.understanding.orders.scanning.making import UnitMaker
from offhook.understanding.orders.units import (
    ARTICLES,
    BREAKS,
    CHOICES,
    COPIES,
    ENDS,
    LEADS,
    QUALITIES,
    REMOVALS,
    VALUES,
    Row,
    Unit,
)

_CHANGING = ("make", "change", "instead", "instead_of", "correction")
_AFTER_A_VALUE = (*LEADS, "courtesy", "instead", "portion")
_HEADING = (("pause", "a"), ("pause", "count"))
_AFTER_A_PHRASE = ("", "pause", "stop", "courtesy", "opener")


class Settler:
    def __init__(self, domain: Domain, maker: UnitMaker) -> None:
        self._language, self._types, self._maker = domain.language, domain.types, maker
        self._endearments = set(
            map(domain.language.words, item_phrases(domain.language).endearments)
        )
        self._addressing = set(map(domain.language.words, item_phrases(domain.language).addressing))

    def _without_address(self, row: Row, said: Words) -> list[Unit]:
        """ "That's all boss" closes the order as "that's all, thanks" does."""
        for at in (at for at, kind in enumerate(row.kinds) if kind == "finished"):
            end = row.after(at, "word", "strange", "the")
            edges = row.units[at].end, row.units[end - 1].end
            if said[slice(*edges)] in self._addressing:
                return [*row.units[: at + 1], Unit("courtesy", *edges), *row.units[end:]]
        return [*row.units]

    def settle(self, units: list[Unit], said: Words) -> Row:
        units = self._without_address(Row(units), said)
        row = _with_retractions(_without_reason(_without_idle_each(Row(units))))
        return _with_unknown_runs([self._settled(row, at, said) for at in range(len(row.units))])

    def _settled(self, row: Row, at: int, said: Words) -> Unit:
        unit, before, after = row.units[at], row.kind(at - 1), row.kind(at + 1)
        counts = [act for act in unit.informs if act.slot == self._maker.quantity]
        if counts and row.cues[at + 1 : at + 2] == ("money",):
            return Unit("word", unit.start, unit.end)
        if unit.kind == "inverting" and unit.span[1:] and _is_a_verb(row, at):
            return replace(unit, kind="the")
        if counts and not (unit.cue or row.leads_to_head(at)):
            # "A thirteen", on a numbered menu.
            named = self._maker.short_name(said, unit.start, unit.end)
            too_many = self._types[self._maker.quantity or ""].problem(
                counts[0].value or "", ANY_DAY
            )
            if named and (before in ("a", "the", "count") or (too_many and before in ("", *LEADS))):
                return replace(named, doubtful=False)
            if (
                (before, after) == ("the", "with")
                and counts[0].value == "1"
                and _has_just_ordered(row, at - 1)
            ):
                # "A croissant, the one with almonds"
                return Unit("word", unit.start, unit.end)
            # "The small one"
            articled = row.follows(at, *QUALITIES, "head") in (*ARTICLES, "it", "more", *COPIES)
            # "Two chicken and a veg, veg one mild"
            articled |= (row.kind(at - 2), before, after) == ("pause", "head", "option")
            if counts[0].value == "1" and articled and self._qualifies(row, at - 1):
                return Unit("one", unit.start, unit.end)
        if counts:
            # "A twenty inch pizza" is one pizza.
            if before == "a" and after in ("strange", "word") and row.kind(at + 2) == "head":
                return Unit("strange", unit.start, unit.end)
            # "No, one of the rices" has no "no one" in it.
            doubtful = unit.doubtful and after != "of_them"
            return replace(unit, kind="count", informs=tuple(counts), doubtful=doubtful)
        if self._is_a_helping(row, at, said):
            return Unit("filler", unit.start, unit.end)
        measures = unit.kind == "word" and row.kinds[max(at - 2, 0) : at] == ("a", "count")
        if after == "head" and (measures or _is_other_kind(unit, row.units[at + 1], said)):
            return Unit("strange", unit.start, unit.end, short=not measures)
        opens = before in ("a", "the", "count", "", *LEADS) or row.cues[at - 1] == "wanting"
        if after == "strange" and opens and _only_qualifies(unit, said):
            return Unit("strange", unit.start, unit.end)
        if unit.kind == "head" and (
            _is_compound(row, at) or _is_a_course(row, at) or _is_vague(row, at)
        ):
            return Unit("word", unit.start, unit.end)
        if unit.informs and said[unit.start : unit.end] in self._endearments and _is_aside(row, at):
            return replace(unit, kind="filler")
        if unit.cue == "then" and before not in ("", *BREAKS) and after in _AFTER_A_PHRASE:
            return Unit("filler", unit.start, unit.end)
        if unit.cue == "every" and before in BREAKS and after == "option":
            return replace(unit, kind="all")
        if unit.cue == "everything" and row.kinds[max(at - 2, 0) : at] == ("count", "portion"):
            return replace(unit, kind="all")
        if unit.kind == "without" and _contrasts_kinds(row, at):
            return replace(unit, kind="instead_of")
        if unit.kind == "extra" and after == "head" and _is_a_whole_dish(row.units[at + 1]):
            return replace(unit, kind="more")
        if unit.kind == "further":
            amount = after in (*CHOICES, "strange") and before not in ("count", "a")
            return replace(unit, kind="extra" if amount else "more")
        if _shares_out(row, at):
            return replace(self._maker.count(unit, 1), cue="just_one")
        if unit.kind == "one" and (before in BREAKS or row.is_enough(at)):
            return self._maker.count(unit, 1)
        if unit.kind in ("more", "to") and self._is_two(row, at, said):
            return self._maker.count(unit, 2)
        if unit.kind == "a" and row.precedes(at, *QUALITIES) == "head" and row.is_enough(at):
            return self._maker.count(unit, 1)
        degree = unit.cue == "not_too" or (unit.cue == "too" and before not in (*VALUES, "one"))
        if degree and after == "option":
            return Unit("without", unit.start, unit.end)
        if unit.kind in ("remove", "take") and _moves_to(row, at):
            return replace(unit, kind="change")
        shares = after == "count" and row.kind(at + 2) == "of_them"
        if unit.kind == "make" and (shares or after not in ("a", "word", "count", *VALUES)):
            return replace(unit, kind="change")
        if unit.kind == "it" and before == "count" and row.leads_to_head(at):
            # The number has taken the "of" in "a couple of those muffins".
            return replace(unit, kind="of_them")
        # "Make it lamb" has no item called "it lamb".
        becomes = before == "make" and row.kind(at + 2) in ("", *_AFTER_A_VALUE)
        if unit.kind == "it" and after == "head" and not becomes:
            return replace(unit, kind="the")
        if unit.kind in COPIES and row.precedes(at, *CHOICES) == "head":
            return replace(unit, kind="more")
        # The full stop of "a 12 oz. latte" ends nothing.
        if unit.kind == "stop" and before in CHOICES and row.precedes(at, *CHOICES) == "head":
            return replace(unit, kind="pause")
        return unit

    def _is_a_helping(self, row: Row, at: int, said: Words) -> bool:
        """ "Change the rice to one portion" says no more than "to one"."""
        unit, informs = row.units[at], row.units[at - 1].informs if at else ()
        is_counted = any(act.slot == self._maker.quantity for act in informs)
        word = " ".join(said[unit.start : unit.end])
        is_helping = not unit.informs and word in self._language.helpings
        return is_counted and is_helping and row.kind(at + 1) in (*ENDS, "instead")

    def _qualifies(self, row: Row, at: int) -> bool:
        if row.kind(at) in ("strange", "portion"):
            # "A wee one"
            return len(row.units[at].span) == 1 and row.kind(at - 1) in ARTICLES
        return row.kind(at) in CHOICES or (row.kind(at) == "head" and row.units[at].short)

    def _is_two(self, row: Row, at: int, said: Words) -> bool:
        """A "to" or "too" where only "two" makes sense."""
        if self._language.number_homophones.get(said[row.units[at].start]) != 2:
            return False
        if row.kinds[: at + 1] == ("make", "the", "head", "more"):
            return not row.precedes(at, "stop")
        opens = row.kind(at - 1) in ("", *LEADS, "opener", "word", "strange")
        noun = row.after(at, "option")
        # "No, I said to small lattes", but not "change that to small lattes".
        repeats = row.kind(at - 1) == "correction" and not row.has("change", "make")
        return row.kind(noun) in ("head", "one") and (
            repeats or (opens and not row.has(*_CHANGING))
        )


def with_a_tally_closed(row: Row, context: Context, head: str) -> Row:
    """ "Anything else?" "Just those two" counts the order, and is no count of an item."""
    if context.prompt != "reqmore" or row.has(*VALUES, *_CHANGING) or adds(row):
        return row
    named = sum(slot == head for slot, _ in context.proposed)
    for at in (at for at in range(1, len(row.units)) if row.number(at) > 1):
        end = row.after(at, "word", "of_them", "it")
        # After "three lattes", "just the two" puts the count right.
        counts_all = row.kind(at - 1) == "the" and named == row.number(at)
        limits = row.is_limited(at - 1) or row.is_enough(at) or row.opening_no() is not None
        if (row.kind(at - 1) == "it" or counts_all) and limits:
            finish = Unit("finished", row.units[at - 1].start, row.units[end - 1].end)
            return Row([*row.units[: at - 1], finish, *row.units[end:]])
    return row


def _without_idle_each(row: Row) -> Row:
    """In "one of each, pilau and mushroom", the names say it all."""
    at = row.after(-1, *LEADS, "opener", "word")
    opens = row.number(at) == 1 and row.kinds[at + 1 : at + 3] == ("portion", "all")
    if not (opens and row.kinds.count("head") > 1):
        return row
    idle = Unit("filler", row.units[at].start, row.units[at + 2].end)
    return Row([*row.units[:at], idle, *row.units[at + 3 :]])


def _without_reason(row: Row) -> Row:
    """In "no, too sweet, an americano", what stands before the new item is only words."""
    opening = row.opening_no()
    no = -1 if opening is None else opening
    for at in range(no + 2, len(row.units)):
        complains = (no >= 0 and row.cues[at - 1] == "dislike") or (
            row.cues[at - 1] == "too" and row.kind(at - 2) not in (*VALUES, "one")
        )
        if complains and row.kind(at) not in BREAKS:
            resumes = (*BREAKS, "opener", "a", "count", "make", "change")
            end = next((n for n in range(at + 1, len(row.units)) if row.kind(n) in resumes), at)
            start = next((n for n in range(at - 1, no, -1) if row.kind(n) in BREAKS), no) + 1
            # Without that no, a change has to follow: "too sweet, make it a latte".
            changes = row.precedes(end - 1, *LEADS, "opener", "word") in (*_CHANGING, *REMOVALS)
            changes &= not row.has("head", "cancel", "without", within=range(start, end))
            follows = end > at and row.has("head", within=range(end, len(row.units)))
            if follows and (no >= 0 or changes):
                kind = "word" if no >= 0 else "filler"
                reason = (Unit(kind, each.start, each.end) for each in row.units[start:end])
                return Row([*row.units[:start], *reason, *row.units[end:]])
    return row


def _with_retractions(row: Row) -> Row:
    """In "a mocha, sorry, not a mocha, a latte", the repeat does what "I mean" would."""
    for at in (at for at, kind in enumerate(row.kinds) if kind == "without"):
        slip, repeat = row.before(at, *LEADS, "no"), row.after(at, "a", "the")
        if row.kind(slip) == row.kind(repeat) == "head":
            then = row.after(repeat, "pause", "stop", "but", "filler", "correction", "opener")
            replaced = row.precedes(then - 1, "a", "count", "one", *QUALITIES) == "head"
            if replaced and row.units[slip].informs == row.units[repeat].informs:
                cue = Unit("correction", row.units[at].start, row.units[repeat].end)
                return _with_retractions(Row([*row.units[:at], cue, *row.units[repeat + 1 :]]))
    return row


def _is_a_verb(row: Row, at: int) -> bool:
    """ "We'll do the set meal" asks nothing, unlike "well, do the naans have egg"."""
    head = row.after(at, *CHOICES)
    has_subject = row.kind(at - 1) == "filler" or row.cues[max(at - 1, 0)] == "caller_will"
    ends = row.kind(head + 1) in ("", "pause", "stop", "courtesy", "filler", "with", "more") or (
        row.kinds[head + 1 : head + 3] in (("and", "a"), ("and", "count"))
    )
    return has_subject and row.kind(head) == "head" and (ends or row.cues[head + 1] == "then")


def _moves_to(row: Row, verb: int) -> bool:
    """ "Drop the latte down to a small" takes nothing off."""
    thing = row.after(verb, "the", *QUALITIES)
    to = row.after(thing, "word")
    if row.kind(thing) not in ("head", "it") or row.kind(to) != "to":
        return False
    value = row.after(to, "a")
    ends = ("", *_AFTER_A_VALUE, *(["head"] if row.kind(value) == "count" else []))
    return row.kind(value) in ("option", "count") and row.kind(value + 1) in ends


def _shares_out(row: Row, at: int) -> bool:
    """An article of "two lattes, a large and a small"."""
    head = row.before(at, "a", "and", "pause", *CHOICES)
    if (row.kind(at), row.kind(at + 1), row.kind(head + 1)) != ("a", "option", "pause"):
        return False
    counted = row.kind(head) == "head" and row.follows(head, *QUALITIES) == "count"
    return counted and row.kind(head + 2) == "a" and row.precedes(at, *QUALITIES) != "head"


def _is_a_course(row: Row, at: int) -> bool:
    """A category that only says what a dish is for: "a samosa for starters"."""
    unit, lead = row.units[at], row.before(at, "a", "the")
    is_for = row.kind(lead) == "to" or (lead >= 0 and row.cues[lead] == "as")
    # "Starters, two samosas"
    is_for |= row.kind(at - 1) in ("", *LEADS) and row.kinds[at + 1 : at + 3] in _HEADING
    others = (each for each in row.units if each.kind == "head" and each is not unit)
    return unit.is_category and is_for and any({*e.informs} <= {*unit.informs} for e in others)


def _has_just_ordered(row: Row, at: int) -> bool:
    head = row.before(at, "pause", "filler", "courtesy")
    return row.kind(head) == "head" and row.is_indefinite(head)


def _is_a_whole_dish(unit: Unit) -> bool:
    """ "Extra rice" is one more, and "extra chicken" a request."""
    return unit.short and bool(unit.informs[1:]) and not _only_begins_names(unit)


def _contrasts_kinds(row: Row, at: int) -> bool:
    """ "Lamb, not chicken"."""
    first, second = row.before(at, "pause"), at + 1
    if not (row.kind(first) == row.kind(second) == "head" and row.kind(at + 2) in ("", *LEADS)):
        return False
    units = row.units[first], row.units[second]
    return all(unit.short and _only_begins_names(unit) for unit in units)


def _only_begins_names(unit: Unit) -> bool:
    return len({(act.value or "").split()[-1] for act in unit.informs}) > 1


def _is_vague(row: Row, at: int) -> bool:
    """ "Something veggie" orders nothing yet, and nor does the curry of "the curry, the masala"."""
    unit = row.units[at]
    if row.kinds[at + 1 : at + 4] == ("pause", "the", "head") and row.kind(at - 1) == "the":
        return unit.is_category and not {*unit.informs}.isdisjoint(row.units[at + 3].informs)
    return unit.short and at > 0 and row.cues[at - 1] == "something"


def _is_aside(row: Row, at: int) -> bool:
    """ "No, honey, no cookies" and "thanks, honey", but not "no, honey" or "tea, honey, lemon"."""
    lead, then = row.before(at, "pause"), row.after(at, "pause", "stop")
    is_set_off = row.kind(at + 1) in ("pause", "stop", "")
    if row.kind(lead) in ("courtesy", "finished"):
        return is_set_off and row.cues[lead] != "please"
    opens = not row.has(*VALUES, "with", "a", "count", "more", within=range(at))
    goes_on = row.kind(then) not in (
        "",
        "courtesy",
        "instead",
        "instead_of",
        "without",
        "and",
        "to",
        *CHOICES,
    )
    # "No honey, a cookie" refuses it.
    return is_set_off and opens and goes_on and row.kind(at - 1) in ("pause", "", "filler")


def _is_compound(row: Row, at: int) -> bool:
    """ "The coffee run", "a tea party"."""
    ordered = row.kind(at - 1) in ("count", "portion", *CHOICES)
    return row.cues[at + 1 : at + 2] == ("compound",) and not ordered and not row.units[at].span[1:]


def _only_qualifies(unit: Unit, said: Words) -> bool:
    """The chicken of "a chicken dhansak", which several other dishes begin with."""
    firsts = [(act.value or "").casefold().split()[0] for act in unit.informs]
    return unit.kind == "head" and unit.doubtful and firsts.count(said[unit.start]) > 1


def _is_other_kind(unit: Unit, head: Unit, said: Words) -> bool:
    """The chicken of "a chicken biryani", where only other dishes have it."""
    of_heads = (
        unit.short
        and not head.cue
        and all(act.slot == head.informs[0].slot for act in unit.informs)
    )
    # A name's last word is a dish of its own: "madras chips".
    last = {(act.value or "").casefold().split()[-1] for act in unit.informs}
    qualifies = of_heads and not said[unit.end - 1].startswith(tuple(last))
    return qualifies and set(unit.informs).isdisjoint(head.informs)


def _with_unknown_runs(units: list[Unit]) -> Row:
    """Unknown words in a row are one unit."""
    joined: list[Unit] = []
    for unit in units:
        runs_on = joined and unit.kind == joined[-1].kind == "strange"
        joined.append(replace(unit, start=joined.pop().start) if runs_on else unit)
    return Row(joined)
