"""Cuts a turn so that each clause is about one item at most."""

from itertools import pairwise

from offhook.understanding.orders.units import Units

ASKS = "asking | ^ lead* inverting"
_VERB = "(?:opener|asking|remove|cancel|change|correction|finished)"
_ARTICLE = "(?:a|the|count|more|again|place)"
# A clause starts with whatever one of these matches.
_STARTS = (
    # The full stop of "a 12 oz. latte" ends nothing.
    "(?<!choice) stop | stop (?!choice* head)",
    f"break lead* (?={_VERB}|{_ARTICLE}|take|make|inverting|no (?:pause|a|count))",
    "(?<!choice) break+ (?=head) | and (?=head)",
    # A recogniser may write no punctuation.
    f"(?<=value|other|one|courtesy) lead* {_VERB}",
    "(?<=choice|courtesy) (?:count|rest) (?=with|choice)",
)
# Two heads that belong together: one takes the place of the other.
_EXCHANGE = "change .* head .*? (?:to|with|a) .* head | head .* instead_of .* head"
_EXCHANGE += " | instead_of .* head .* head"
_REMOVES = "(?:remove|cancel) .* head | take .* head off"
_ONE_MORE = "^ (?:and|pause)+ the quality* head (?:lead|courtesy|more|off)* $"


def clauses(units: Units) -> list[Units]:
    # "Mocha latte" is one drink.
    units = units.with_kind(units.places("(?<=head) head"), "word")
    cuts = {span.start for start in _STARTS for span in units.spans(start)}
    edges = [0]
    for cut in sorted(cuts):
        if not _runs_on(units[edges[-1] : cut], units[cut:]):
            edges.append(cut)
    pieces = (units[start:end] for start, end in pairwise((*edges, len(units.all))))
    found: list[Units] = []
    for clause in (clause for piece in pieces for clause in _by_head(piece)):
        # In "drop the latte and the muffin", the verb holds for both.
        if found and found[-1].has(_REMOVES) and clause.has(_ONE_MORE):
            clause = clause.with_kind([0], "remove")
        found.append(clause)
    return found


def _runs_on(before: Units, after: Units) -> bool:
    if not (before.has("(?!lead) .") and after.has("(?!lead) .")):
        return True
    # "Instead of the latte," waits for what is to replace it.
    if before.has("^ (?:(?!value) .)* instead_of (?:a|the)? quality* value $"):
        return True
    # "What kind of tea do you have?", "how much are the latte and the mocha?"
    lists = before.has("head $") and after.has("^ (?:and|pause)+ (?:a|the)? quality* head")
    return before.has(ASKS) and (lists or after.has("^ opener"))


def _by_head(units: Units) -> list[Units]:
    if units.has(ASKS):
        return [units]
    heads = units.places("head")
    if len(heads) > 1 and units[: heads[1] + 1].has(_EXCHANGE):
        heads = heads[1:]
    if len(heads) < 2:
        return [units]
    between = units[heads[0] + 1 : heads[1]]
    cut = heads[0] + 1 + _boundary(between)
    return [units[:cut], *_by_head(units[cut:])]


def _boundary(between: Units) -> int:
    """Where the words after one head end, and those before the next begin."""
    for pattern in (
        f"^ .*? ({_VERB}|no (?:a|count)|(?:no|without) $)",
        f"^ .* ({_ARTICLE})",
        "^ .* (break)",
        "^ .* (?:with|no|without) choice (.?)",
    ):
        if spans := between.spans(pattern):
            return spans[0].start
    return 0
