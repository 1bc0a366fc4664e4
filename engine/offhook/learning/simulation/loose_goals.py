"""Makes a simulated caller's day or time a wish: a span, an exclusion or a preference."""

from dataclasses import replace
from datetime import date, timedelta
from random import Random

from offhook.languages.wish import WEEKDAYS, Wish, span, value_at
from offhook.learning.simulation.goal import Goal

_LOOSE = 0.25
_DAYS_EITHER_SIDE, _HOURS_EITHER_SIDE = 3, 2


def loosened(goal: Goal, random: Random) -> Goal:
    """The goal's own values fit the wish, so it can be met."""
    task = goal.task
    kinds = {goal.domain.types[slot].name: slot for slot in goal.values if slot in task.wishful}
    if random.random() >= _LOOSE or goal.way_back or not kinds.keys() >= {"date", "time"}:
        return goal
    day, time = kinds["date"], kinds["time"]
    way = random.choice(("hours", "days", "first or last"))
    if way == "first or last" and task.searched_slot == time:
        first = random.random() < 0.5
        row = sorted(row[time] for row in goal.rows)[0 if first else -1]
        wish = Wish.of("earliest" if first else "latest")
        return replace(goal, values={**goal.values, time: row}, loose={time: wish})
    goal = replace(goal, values={**goal.values, time: goal.booked(time)})
    loose = {time: _hours(goal, time, random)}
    if way == "days":
        loose[day] = _days(date.fromisoformat(goal.values[day]), goal.now.date(), random)
    return replace(goal, loose=loose)


def _hours(goal: Goal, slot: str, random: Random) -> Wish:
    kind = goal.domain.types[slot]
    hour, slack = (
        int(kind.position(goal.values[slot]) or 0) // 60,
        random.randrange(_HOURS_EITHER_SIDE),
    )
    if random.random() < 0.5 or hour + 1 + slack > 23:
        return Wish.of("from", value_at(kind, 60 * max(0, hour - slack)))
    return Wish.of("by", value_at(kind, 60 * (hour + 1 + slack)))


def _days(day: date, today: date, random: Random) -> Wish:
    first = max(today, day - timedelta(random.randint(0, _DAYS_EITHER_SIDE)))
    last = day + timedelta(random.randint(1, _DAYS_EITHER_SIDE))
    wish = Wish.of("is", span(first.isoformat(), last.isoformat()))
    if random.random() < 0.5:
        wish &= Wish.of("not", WEEKDAYS[(last if first == day else first).weekday()])
    return wish
