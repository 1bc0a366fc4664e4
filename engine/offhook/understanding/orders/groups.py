"""Joins the clauses of a turn into numbered items."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from offhook.acts import Act, Acts, has


@dataclass(frozen=True, slots=True)
class ClauseActs:
    """What one clause does."""

    # About one item.
    acts: Acts = ()
    # About none. A question's values are here, since they are not ordered.
    aside: Acts = ()
    # "I mean ...", "make it ...": it is about the item before it, even if it names another.
    amends: bool = False


def numbered(clauses: Sequence[ClauseActs], kinds: Mapping[str, str]) -> Acts:
    """`kinds` has the kind of unit of each slot of an item."""
    groups: list[list[Act]] = []
    aside: list[Act] = []
    amending = False
    for clause in clauses:
        # "Sorry, I mean, a mocha" spreads over clauses.
        amending |= clause.amends
        aside += (a for a in clause.aside if not (a.act == "negate" and (groups or clause.amends)))
        if not clause.acts:
            continue
        points = has(clause.acts, "refer", "remove")
        names = any(kinds.get(act.slot or "") == "head" for act in clause.acts)
        if (
            groups
            and not points
            and (amending or not names)
            and not has(tuple(groups[-1]), "remove")
        ):
            groups[-1] += clause.acts
        else:
            groups.append([*[Act("refer")] * (amending and names and not points), *clause.acts])
        amending = False
    acts = (
        replace(act, item=number)
        for number, group in enumerate(groups, 1)
        for act in _last_words(group, kinds)
    )
    return tuple(dict.fromkeys((*aside, *acts)))


def _last_words(group: Sequence[Act], kinds: Mapping[str, str]) -> list[Act]:
    """Of "small, I mean large", only the second stands."""

    def matter(act: Act) -> object:
        if act.act not in ("inform", "deny"):
            return act
        return (
            (act.slot, act.value) if kinds.get(act.slot or "") == "extra" else (act.act, act.slot)
        )

    return list({matter(act): act for act in group}.values())
