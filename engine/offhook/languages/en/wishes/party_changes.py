"""A party that grows or shrinks: "one more", "my brother and his wife are coming too"."""

from collections.abc import Iterator

from offhook.languages.en import numerals
from offhook.languages.en.values.party.lists import people_in, size_of
from offhook.languages.en.values.party.said import Said
from offhook.languages.en.values.party.sums import distinct
from offhook.languages.en.values.pieces import SMALL
from offhook.languages.en.wishes.clause import Text
from offhook.languages.grammar import phrase_pattern
from offhook.languages.wishing import Wished

COUNT = rf"(?:a couple(?: of)?|another|an|a|{SMALL})"
_PEOPLE = r"(?:person|people|guests?|passengers?|tickets?|seats?|adults?|of us|friends?|places?)"
_MORE = phrase_pattern(
    [
        rf"(?P<count>{COUNT}) (?:more|extra|additional)(?= {_PEOPLE}|$| (?:please|now|coming|is"
        r"|are|than|to|so|and|joining|if|on|in|just|have|has|want|wants|will|can|said))",
        rf"(?:add|adding|plus) (?P<added>{COUNT})(?= {_PEOPLE}|$| (?:to|please))",
        r"(?:add|stick|put|throw|bung|tack|pop) (?P<tacked>another)(?: one| ticket| seat)?"
        r"(?: on| in|$)(?! (?:at|the|for|\w+day)\b)",
        rf"(?P<after>{COUNT}) {_PEOPLE} (?:more|extra)(?! than)",
        rf"(?:thats|so|plus) another (?P<further>{SMALL})(?= {_PEOPLE}|$)",
    ]
)
_FEWER = phrase_pattern(
    [
        rf"(?P<count>{COUNT})(?: {_PEOPLE})? (?:less|fewer|down|short)"
        rf"(?= {_PEOPLE}|$| (?:please|now|than|so|and|if|coming|in|on|sorry|im|unfortunately))",
        rf"(?:(?P<gone>{COUNT})(?: of (?:us|them|(?:my|our|the) \w+)| \w+)?"
        r"|someone|somebody|my \w+|(?!(?:i|we|they|ive|weve|theyve|has|have|just) )"
        r"\w+(?= (?:has )?(?:just )?dropped))"
        r" (?:has |have |just )*(?:dropped out|pulled out|cant (?:come|make it)|isnt coming)",
        rf"(?:minus|take off|drop|remove|(?:were|are) down) "
        rf"(?P<off>{COUNT})(?= {_PEOPLE}|$| please)",
        rf"(?:take|knock) (?P<taken>{COUNT})(?: {_PEOPLE})? off",
    ]
)

# From one word to another, by how many. None where the people cannot be counted.
_Change = tuple[int, int, int | None]


def count_in(said: str) -> int:
    return 2 if "couple" in said else numerals.value_of(said) or 1


_WHEN = ("then ", "till ", "until ", "til ", "before ", "after ", "early ", "that ")


def find(text: Text) -> Iterator[Wished]:
    """One change for the whole turn. "Kayla's in, so that's one more" says the same one twice."""
    told = list(_told(text))
    figures = [each for each in _figures(text) if not any(_holds(t, each) for t in told)]
    ways = {by > 0 for _, _, by in figures if by}
    counted = [*figures, *(t for t in told if not ways or (t[2] and (t[2] > 0) not in ways))]
    sizes = [by for _, _, by in counted]
    if sizes and None not in sizes:
        net = f"{sum(filter(None, sizes)):+}"
        for start, end, _ in (*figures, *told):
            yield Wished(start, end, "number", "shift", {net: 1.0})


def _holds(outer: _Change, inner: _Change) -> bool:
    return outer[2] is not None and outer[0] < inner[1] and inner[0] < outer[1]


def _figures(text: Text) -> Iterator[_Change]:
    changes: dict[int, _Change] = {}
    for pattern, way in ((_MORE, 1), (_FEWER, -1)):
        for start, end, said in text.matches(pattern):
            # "Me plus two" is a party of three, and not two more.
            in_a_sum = any(e.start < start and end <= e.end for e in text.stretches("number"))
            if not (in_a_sum or _is_about_when(text, end)):
                by = way * count_in(next(filter(None, said.groups()), "one"))
                changes[way] = start, end, by
    yield from changes.values()


def _told(text: Text) -> Iterator[_Change]:
    said, has_news = Said(text.words), False
    for people in people_in(text.words):
        first = people.members[0]
        if not people.news or any(each.kind == "speaker" for each in people.members):
            continue
        # "Not the kids" only says who the party is.
        is_left_out = said[people.start] in ("not", "except", "without")
        in_a_sum = any(e.start < people.start < e.end for e in text.stretches("number"))
        if is_left_out or in_a_sum or first.noun == "them" or _is_about_when(text, people.end):
            continue
        # "So add one more" and "so add her" name nobody new.
        is_nameless = first.kind in ("figure", "total") or first.noun == "more"
        is_said_again = first.kind == "pronoun" and has_news
        if people.start < first.start and (is_nameless or is_said_again):
            continue
        has_news = True
        size = size_of(distinct(said, people.members))
        yield people.start, people.end, size and (size if people.news == "joins" else -size)


def _is_about_when(text: Text, end: int) -> bool:
    """ "My wife can't make it on Friday" wants another day, and no smaller table."""
    cannot = text.before(end, 2) in ("make it ", "cant come ", "cant go ")
    when = (*text.stretches("date"), *text.stretches("time"))
    named = any(end <= each.start <= end + 1 for each in when) or text.after(end, 1) in _WHEN
    return cannot and named and end - 1 not in text.heard.breaks
