"""Values that other words plainly rule out, or ask for: "no Mexican", "how about Thai"."""

import re
from collections.abc import Iterator

from offhook.languages.en.wishes.clause import HABIT, Text
from offhook.languages.grammar import word_set
from offhook.languages.wish import ANY, PARTS_OF_DAY, WEEKDAYS, Wish
from offhook.languages.wishing import DESTINATION, Stretch, Wished

_ALL_BUT = re.compile(
    r"(?:^| )(?P<whole>(?:(?<=week )(?:but|bar)|any\w*(?: \w+){0,2}? (?:but|bar)"
    r"|except(?: for)?|(?:apart|aside) from|other than"
    r"|excluding)(?: not)? (?:(?:on|in|the|a) )*)$"
)
_PROPOSING = re.compile(
    r"(?:^| )(?:(?:what|how) about|(?:have|got|there) anything|(?:theres|there is) (?:one|a))"
    r" (?:(?:on|at|in|for|the|about|around) )*$"
)
_WELCOME = re.compile(
    r"instead (?!of )|(?:is|would be|will be) (?:good|fine|great|perfect|best|okay) "
)
_ANYTHING = re.compile(
    r"any ?(?:day|time|thing)(?: \w+){0,2} (?:but|bar|except|apart|other|as long)"
)
_SOFTENER = r"(?:(?:on|in the|all|all day|this|that|the) )?$"
_BUSY = re.compile(
    r"(?:^| )(?:(?:im|were|i am|we are|ill be|well be|hes|shes) (?:away|busy|working|at work"
    rf"|tied up|out of town|on holiday|on vacation)|(?:cant|cannot) (?:do|make|manage|come)"
    r"|(?:(?:dont|do not) (?:think|reckon|suppose)|doubt) (?:i|we|s?he) (?:can|could) \w+(?: it)?) "
    rf"{_SOFTENER}"
)
_HABITUALLY = re.compile(rf"(?:^| ){HABIT} {_SOFTENER}")
_AT_LEISURE = re.compile(
    rf"(?:^| )(?:off work|(?<!not )free|not working|(?:cant|couldnt) (?:i|we) \w+"
    rf"|(?:can|could)(?! not)(?: \w+){{1,3}}?) {_SOFTENER}"
)
_HARDLY = word_set("no nobody none hardly doubt wish forget skip miss rule scratch cross cancel")
_MOST_WORDS_BEFORE = 2
_BUT_NOT = re.compile(r"but (?:\w+ ){0,4}?(?:before|after|too|earlier|later) ")
_NO = re.compile(r"(?:^| )(?P<whole>no |not one of (?:the|those) (?:(?:really|very|more) )?)$")


def find(text: Text) -> Iterator[Wished]:
    heard = text.heard
    for stretch in heard.stretches:
        start, end, kind, meanings = stretch
        all_but = _ALL_BUT.search(text.before(start))
        # "No, Mexican" corrects something, so it takes a value that is held, and mostly a comma.
        listed = kind not in ("date", "time", "number", *heard.held)
        lead = all_but or (listed and _NO.search(text.before(start)))
        weekday = text.weekday(stretch)
        # "Monday I don't work. Monday is good."
        again = (e for e in text.stretches(kind) if e.start > start and e.meanings == meanings)
        if kind in ("number", DESTINATION) or heard.is_retracted(start, end):
            continue
        if welcome := next((e for e in again if _WELCOME.match(text.after(e.end))), None):
            yield Wished(start, welcome.end, kind, "inform", meanings)
            continue
        proposed = _PROPOSING.search(text.before(start)) or _WELCOME.match(text.after(end))
        is_free = _AT_LEISURE.search(text.before(start)) and not all_but
        if is_free and heard.is_refused(start, end) and not _is_hindered(text, stretch):
            yield Wished(start, end, kind, "inform", meanings)
            continue
        # In "the morning, but nothing before nine", the no of the rest spills over.
        stands_alone = start <= _MOST_WORDS_BEFORE and end - 1 in heard.breaks
        is_meant = proposed or (stands_alone and _BUT_NOT.match(text.after(end)))
        if is_meant and heard.is_refused(start, end) and not text.is_denied(start, end, kind):
            yield Wished(start, end, kind, "inform", meanings)
            continue
        if lead and start - 1 not in heard.breaks:
            start -= len(lead["whole"].split())
        elif not _is_ruled_out(text, stretch):
            continue
        # A weekday that is ruled out is so in every week.
        term = max(meanings, key=meanings.__getitem__) if weekday is None else WEEKDAYS[weekday]
        anything = bool(_ANYTHING.search(text.before(stretch.start, 6))) and kind in (
            "date",
            "time",
        )
        wish = Wish.of("not", term) & (ANY if anything else Wish())
        yield Wished(start, end, kind, "wish", {str(wish): 1.0})


def _is_hindered(text: Text, stretch: Stretch) -> bool:
    """ "I don't think I can come on Friday", unlike "I'm not working on Friday"."""
    start, end, kind, _ = stretch
    lead_up = text.lead_up(start, kind).split()
    is_able = not {"can", "could"}.isdisjoint(lead_up) and "only" not in lead_up
    return is_able and (text.is_denied(start, end, kind) or not _HARDLY.isdisjoint(lead_up))


def _is_ruled_out(text: Text, stretch: Stretch) -> bool:
    """Any other value that the reader finds refused has its `deny`, and needs no wish."""
    start, end, kind, _ = stretch
    if text.heard.is_refused(start, end):
        return text.weekday(stretch) is not None
    if kind == "date" and (_BUSY.search(text.before(start)) or text.is_denied_after(end)):
        return True
    is_taken = text.is_denied_after(end) or _HABITUALLY.search(text.before(start))
    if stretch.meanings.keys() <= PARTS_OF_DAY.keys() and is_taken:
        return True
    # In "I can't do the day before Friday", the reader rightly finds nothing against Friday.
    is_offset = kind == "date" and not {"before", "after"}.isdisjoint(text.words[start:end])
    return is_offset and text.is_denied(start, end, kind)
