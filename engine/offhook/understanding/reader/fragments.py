"""Sites that are only part of another value, and mean nothing by themselves."""

from offhook.understanding.reader.marking import Marked
from offhook.understanding.sites import Sentence, Site

_SURE_OF_THE_WHOLE = 0.7
_SHORTEST_PART = 3


def is_fragment(site: Site, sentence: Sentence, marked: Marked) -> bool:
    longer = (each for each in sentence.sites if each.end - each.start > site.end - site.start)
    if site.kind == "name":
        return any(
            each.kind == "name" and _spells_out(site, each, sentence) for each in sentence.sites
        )
    # "Just me" in "just me and my partner", or "one" in "twenty one".
    return site.kind in ("number", "time") and any(
        each.kind == "number"
        and overlap(site, each)
        and marked.marks.role(range(each.start, each.end), "count", "time") > _SURE_OF_THE_WHOLE
        for each in longer
    )


def overlap(one: Site, other: Site) -> bool:
    return one.start < other.end and other.start < one.end


def _spells_out(site: Site, name: Site, sentence: Sentence) -> bool:
    """The "stone" of "Featherstone, that's feather and stone"."""
    part, whole = ("".join(sentence.words[each.start : each.end]) for each in (site, name))
    is_one_word = name.end - name.start == 1 and name.end <= site.start
    return is_one_word and _SHORTEST_PART <= len(part) < len(whole) and part in whole
