"""A caller who has had their answer, and wants no booking."""

from dataclasses import replace

from offhook.acts import Act, has
from offhook.languages.visiting import Visiting
from offhook.languages.wish import read_wish
from offhook.understanding.context import Context
from offhook.understanding.meaning import Meaning
from offhook.understanding.reader.marking import Marked
from offhook.understanding.revising.editing import edited

_LIKELY = 0.5
_GOING_ON = ("inform", "describe", "request", "offered", "operator", "emergency", "repeat")


def with_leave_taken(
    meaning: Meaning, marked: Marked, context: Context, visiting: Visiting
) -> Meaning:
    best, said = meaning.best, marked.marks.acts
    wishes = (read_wish(act.value or "") for act in best if act.act == "wish")
    goes_on = any(act.act in _GOING_ON for act in best) or not all(w.only_rules_out for w in wishes)
    if goes_on or has(context.acts, "read_back") or said["question"] > _LIKELY:
        return meaning
    agrees = said["yes"] > _LIKELY or Act("affirm") in best
    acts = []
    if context.prompt == "question" and has(context.acts, "answer", "offered"):
        # "Not today" turns the booking down, and no day.
        declines = visiting.puts_off(marked.words) or (said["no"] > _LIKELY and not agrees)
        acts += [Act("negate")] * (declines and said["yes"] < _LIKELY)
    elif context.prompt in ("select", "request") and len(context.held) < 2:
        # The line has gone on from a price, and knows no more than the service.
        may_decline = has(context.acts, "answer") or said["no"] > _LIKELY
        is_off = may_decline and said["wait"] < _LIKELY and visiting.puts_off(marked.words)
        acts += [Act("leave")] * is_off
    wants = max(said["cancel"], said["change"], said["lookup"]) > _LIKELY and said["no"] < _LIKELY
    if visiting.says_goodbye(marked.words) and (acts or not (agrees or wants)):
        acts.append(Act("bye"))
    return replace(edited(meaning, acts, lambda act: True), tasks={None: 1.0}) if acts else meaning
