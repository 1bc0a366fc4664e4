"""How the cues relate one unit to another: an addition, a correction, or the same thing again."""

from offhook.understanding.orders.units import (
    ARTICLES,
    BREAKS,
    CHOICES,
    COPIES,
    QUALITIES,
    Row,
)


def adds(row: Row) -> bool:
    """The turn is worded as an addition to the order."""
    return row.has("more", *COPIES) or row.precedes(-1, "filler", "pause") == "and"


def amends(row: Row, places: range) -> bool:
    """These units put what follows in the place of what came before."""
    if row.has("more", within=places):
        return False
    return row.has("change", "correction", "instead", within=places) or any(
        (row.kind(at), row.kind(at + 1)) in (("cancel", "it"), ("no", "pause"), ("no", "a"))
        or (row.kind(at), row.kind(at + 1)) in (("no", "count"), ("no", "filler"))
        for at in places
        if at or row.kind(at) != "no"
    )


def says_again(row: Row, first: int, second: int) -> bool:
    """Two heads are one thing: "a strong coffee, like an espresso"."""
    loose, exact, gap = row.units[first], row.units[second], range(first + 1, second)
    same = loose.informs == exact.informs
    if not (same or loose.covers.union(loose.informs).issuperset(exact.informs)):
        return False
    # "A coffee for me, a latte for her"
    if row.has("and", "more", "to", "with", "head", *COPIES, within=gap):
        return False
    start = row.before(second, *QUALITIES, *ARTICLES, "count", "word")
    cued = {"namely", "like", "only"}.intersection(row.cues[start:second])
    if cued or not row.has("pause", "stop", within=gap):
        return bool(cued)
    # "A coffee, a latte and a muffin" is a list.
    rest = range(second + 1, len(row.units))
    if row.has("head", "to", within=rest) and row.has("a", "count", within=gap):
        return False
    listed = ("a", "count") if same else ("count",)
    return row.has("stop", within=gap) or row.follows(second, *QUALITIES) not in listed


def is_for_another(row: Row, at: int) -> bool:
    """ "A latte, but my wife wants a small one"."""
    article = row.before(at, *QUALITIES)
    subject = row.before(article, "word")
    opens = row.kind(subject) == "the" and row.kind(subject - 1) in BREAKS
    is_one = row.precedes(article, *QUALITIES) == "one" and row.kind(article) == "a"
    return opens and is_one and subject < article - 2 and row.has("head", within=range(subject))


def describes_again(row: Row, head: int, at: int) -> bool:
    """The "one" from `at` on is the item at `head`: "she loves a mocha, so two small ones"."""
    one, gap = row.after(at - 1, "count", *QUALITIES), range(head + 1, at)
    if row.kind(one) != "one" or row.has("more", "head", *COPIES, within=range(head + 1, one)):
        return False
    # "A latte for me, a small one for my son"
    if row.kind(head + 1) == row.kind(one + 1) == "to":
        return False
    lead = row.before(at, "a", "pause", "stop", "filler", "courtesy")
    follows = row.follows(at, "a", "pause", "filler", "opener", "word") == "but"
    return bool(gap) and (follows or row.before(lead + 1, "with", *CHOICES) == head)


def is_taken_up(row: Row, at: int) -> bool:
    """The only head, for which a later "one" stands: "I owe her a mocha, so a small one"."""
    if row.kind(at) != "head" or row.kinds.count("head") > 1:
        return False
    ones = (n for n in range(at, len(row.units)) if row.kind(n) == "one")
    starts = (row.before(n, *QUALITIES, "count") + 1 for n in ones)
    return any(describes_again(row, at, start) for start in starts)


def is_a_share_of_them(row: Row, count: int) -> bool:
    """ "One of them lamb" and "one of them a korma", unlike "one of them muffins"."""
    if (row.kind(count), row.kind(count + 1)) != ("count", "of_them") or row.cues[count + 1]:
        return False
    head = row.after(count + 1, "a", "inverting", "opener", "word", "to", "correction", *CHOICES)
    is_apart = row.kind(count + 2) not in ("head", *CHOICES)
    return row.kind(head) == "head" and (is_apart or row.cues[head] in ("kind_of", "variety"))
