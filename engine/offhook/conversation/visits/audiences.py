"""A haircut for a six-year-old is the list's child's cut."""

from offhook.acts import Act, ActName, Purpose, Readings, has
from offhook.conversation.visits.editing import edited, values_in
from offhook.dialogue.state import DialogueState
from offhook.dialogue.tasks.search.scheduling import Scheduling
from offhook.languages.value_type import Words
from offhook.languages.wishing import ALSO


def for_audience(
    task: Scheduling, state: DialogueState, readings: Readings, words: Words
) -> Readings:
    what, kind, best = task.diary.what, task.services, readings[0].acts
    if not (audiences := task.domain.language.visiting.audiences(words)):
        return readings
    sure = [name for name, is_sure in audiences.items() if is_sure]
    name: ActName = "describe" if has(best, "describe") else "inform"
    named = values_in(best, name, what)
    asked = state.asks(Purpose.SELECT)
    if sure and asked and asked.topic == what and not named:
        # "He's nine" answers "a haircut, or a kid's cut?".
        options = [act.value for act in asked.acts if act.value]
        fitting = [v for v in options if kind.audience_of(v) in sure]
        fitting = fitting or [v for v in options if "adult" in sure and not kind.audience_of(v)]
        told = [Act("inform", what, value) for value in fitting]
        return (
            edited(readings, told, lambda a: a.slot in (None, what)) if len(told) == 1 else readings
        )
    if named and kind.audience_of(" ".join(words)) and any(map(kind.audience_of, named)):
        return readings
    named = named or (task.diary.services_in(task.heard(state.frame)) if sure else [])
    if not named:
        theirs = [value for value in kind.values if kind.audience_of(value) in sure]
        is_wanted = len(theirs) == 1 and readings[0].intent == task.name
        return (
            edited(readings, [Act("describe", what, theirs[0])], lambda _: False)
            if is_wanted
            else readings
        )
    if name == "describe":
        visits = [task.meant([(each,)], audiences)[0] for each in named]
    else:
        visits = task.meant([(each,) for each in named], audiences)
    if {service for visit in visits for service in task.diary.services_in({what: visit})} == {
        *named
    }:
        return readings
    old = {*named, *(f"{ALSO}{each}" for each in named)}
    acts = [Act(name, what, each) for each in visits] if name == "describe" else task.asking(visits)
    return edited(readings, acts, lambda act: act.slot == what and act.value in old)
