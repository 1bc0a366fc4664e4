"""What a search says and does where no row is quite what the caller wants."""

from dataclasses import replace
from datetime import datetime
from typing import TYPE_CHECKING

from offhook.acts import (
    DONTCARE,
    Act,
    Facts,
    Move,
    Place,
    Problem,
)
from offhook.dialogue.belief.frame import SlotBelief
from offhook.dialogue.echo import echo
from offhook.dialogue.moves import Moves, remark
from offhook.dialogue.policy.thresholds import SURE
from offhook.dialogue.state import DialogueState, OtherRows
from offhook.dialogue.tasks.vetting import Vetting
from offhook.domain.model import TRAVEL_DAY
from offhook.languages.wish import ANY, Wish

if TYPE_CHECKING:
    from offhook.dialogue.tasks.search.searching import Searching

NONE_LEFT = ("none_left", "not_in", "booked_up")


def tell_nearest(task: "Searching", vetting: Vetting) -> None:
    """Says at once where the row is not quite what was wished for."""
    slot, values, state = task.search.slot, vetting.values, vetting.state
    if not (task.search.ordered and task.books) or task.is_open(values):
        return
    wish, first = values.get(slot, DONTCARE), task.needed(values)
    rows = task.options(state, vetting.now) if wish != DONTCARE else []
    undated = task.search.day_slot in first and task.search.day_slot not in values
    if len(rows) != 1 or undated or (found := rows[0][slot]) == wish:
        return
    if (told := (Place(slot), f"{wish} {found}")) not in state.echoed:
        vetting.state = replace(state, echoed=state.echoed | {told, (Place(slot), wish)})
        if state.frame[slot].best[1] < SURE:
            # The nearest to a time that was misheard sounds like all that there is.
            vetting.objections += echo({slot: wish}, state)
        acts = (Act("offer", slot, found),)
        vetting.objections.append(Move("nearest", acts, {slot: wish}, slot, ({slot: found},)))


def with_other_rows(
    task: "Searching", state: DialogueState, now: datetime
) -> tuple[DialogueState, Moves]:
    """After "anything else?": the rows that have not been offered yet."""
    search = task.search
    if not (shown := task.options(state, now)):
        return state, ()
    if not search.ordered:
        state = state.with_slot(search.slot, state.frame[search.slot].empty())
    values = task.values(state.frame)
    offered = state.page.offered if state.page and state.page.values == values else tuple(shown)
    rest = [row for row in task.available(state, values, now) if row not in offered]
    wishes = task.wishes(values)
    if search.ordered and (days := wishes.get(day := search.day_slot or "")):
        others = state.with_told(day, str(days & Wish.of("passed", shown[0][day])))
        same_day = rest and wishes.get(search.slot, ANY).preference
        if not same_day and task.options(others, now):
            return others, ()
    if not rest:
        return replace(state, page=None), (remark("no_more"),)
    rows = tuple(search.alternatives(rest, values))
    return replace(state, page=OtherRows(values, rows, offered + rows)), ()


def vet_rows(task: "Searching", vetting: Vetting) -> None:
    def has_rows(wishes: Facts) -> bool:
        return bool(task.available(vetting.state, wishes, vetting.now))

    search, values = task.search, vetting.values
    if not task.is_searchable(values) or has_rows(values):
        return
    wanted, day = search.wanted(values), search.day_slot
    if not search.ordered and search.slot in wanted and not vetting.is_likely(search.slot):
        # A name that was barely heard does not outweigh all that the caller has asked for.
        vetting.forget(search.slot, values[search.slot])
        vet_rows(task, vetting)
        return
    if task.is_open(values) and _let_go(task, vetting):
        return
    if unknown := search.unknown_day(values, vetting.now):
        if day and day in values:
            _reject_day(task, vetting, "no_timetable", day)
        else:
            told = {TRAVEL_DAY: unknown.isoformat()}
            vetting.objections.append(remark("no_timetable", TRAVEL_DAY, **told))
        return
    any_day = {name: value for name, value in values.items() if name != day}
    if day and day in values and (search.is_connected(values) or has_rows(any_day)):
        problem, facts = task.why_none_left(values)
        _reject_day(task, vetting, problem, day, **facts)
        return
    acts = tuple(Act("invalid", slot) for slot in wanted)
    vetting.objections.append(Move("nothing", acts, wanted, task.name))
    if search.ordered:
        vetting.clear([min(reversed(wanted), key=vetting.firmness)] if wanted else [])
        return
    # The nearest match: let go of one wish if that is enough, the last named first.
    names = [name for name in reversed(wanted) if name != search.slot]
    for dropped in (*([name] for name in names), names):
        if has_rows({**values, **dict.fromkeys(dropped, DONTCARE)}):
            for name in dropped:
                vetting.state = vetting.state.with_slot(name, SlotBelief.certain(DONTCARE))
            said = (*wanted.items(), *((name, DONTCARE) for name in dropped))
            echoed = vetting.state.echoed | {(Place(name), value) for name, value in said}
            vetting.state = replace(vetting.state, echoed=echoed)
            vetting.objections.append(remark("closest"))
            return
    vetting.clear(wanted)


def _let_go(task: "Searching", vetting: Vetting) -> bool:
    """Whether it is the wishes for a day or a time that leave nothing."""

    def is_met(state: DialogueState) -> bool:
        return bool(task.available(state, task.values(state.frame), vetting.now))

    slot, day, values = task.search.slot, task.search.day_slot or "", vetting.values
    if vetting.loosen([slot, day], is_met):
        return True
    culprit = day if day in task.wishes(values) else slot
    if not task.available(
        vetting.state, {**values, culprit: str(ANY), slot: str(ANY)}, vetting.now
    ):
        return False
    vetting.let_go(culprit, is_met)
    return True


def _reject_day(
    task: "Searching", vetting: Vetting, problem: Problem, slot: str, **more: str
) -> None:
    """Where no other day is asked for, today's departures must not pass for that day's."""
    gone = vetting.values[slot]
    vetting.reject(problem, slot, None, **more)
    if problem in NONE_LEFT and task.search.ordered and task.books and vetting.objections:
        later = vetting.state.with_told(slot, str(Wish.of("after", gone)))
        if task.options(later, vetting.now):
            vetting.state = later
    if task.search.is_timetable and slot not in task.required:
        rows = task.available(vetting.state, vetting.values, vetting.now)
        if rows and TRAVEL_DAY not in rows[0]:
            vetting.objections.append(remark("today_instead"))
