"""A code such as a car's registration, which the tagger has only met as letters."""

from dataclasses import replace

from offhook.acts import Act
from offhook.understanding.context import Context
from offhook.understanding.meaning import Meaning
from offhook.understanding.reader.marking import Marked
from offhook.understanding.revising.editing import edited

_SHORTEST, _PHONE = 5, 10
_LIKELY = 0.5


def with_code(meaning: Meaning, marked: Marked, context: Context, slot: str) -> Meaning:
    """`slot` is the line's only one that is spelled."""
    sites = meaning.sentence.sites
    phones = [s for s in sites if s.kind == "phone" and len(s.options[0].act.value or "") >= _PHONE]
    for site in phones if slot not in context.requested else ():
        number = site.options[0].act
        if any(Act("inform", slot, number.value) in acts for acts in meaning.act_sets):
            meaning = edited(meaning, [number], lambda act: act.slot == slot)
    codes = (site for site in sites if site.kind == "spelled" and site.options[0].weight == 1)
    for site in sorted(codes, key=lambda site: site.start - site.end):
        span, code = range(site.start, site.end), site.options[0].act.value or ""
        is_mixed = len(code) >= _SHORTEST and not (code.isalpha() or code.isdecimal())
        marks = marked.marks
        is_wanted = marks.role(span, "code") > _LIKELY > marks.stance(span, "no", "was")
        if is_mixed and is_wanted and not any(each.start in span for each in phones):
            return _instead(meaning, span, Act("inform", slot, code))
    return meaning


def _instead(meaning: Meaning, span: range, code: Act) -> Meaning:
    def goes(act: Act) -> bool:
        return act.slot == code.slot or act.act == "note" or meaning.places.get(act, -1) in span

    return replace(edited(meaning, [code], goes), places={**meaning.places, code: span.start})
