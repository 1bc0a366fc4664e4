"""What a list of people adds up to, with nobody counted twice."""

from collections.abc import Sequence

from offhook.languages.en.values.party import nouns
from offhook.languages.en.values.party.lists import link, size_of
from offhook.languages.en.values.party.members import Member
from offhook.languages.en.values.party.said import Said
from offhook.languages.grammar import Meanings
from offhook.languages.value_type import UNFINISHED


def spelled(size: int | None, more: int = 0) -> str:
    return UNFINISHED if size is None else str(size + more)


def summed(said: Said, members: Sequence[Member]) -> Meanings:
    first, *rest = members
    joint = link(said, first, rest[0]) if rest else "and"
    everyone = spelled(size_of(distinct(said, members)))
    if first.kind == "total" and joint in ("", "with"):
        # "Six people, two adults and four children" says the same twice.
        listed = size_of(distinct(said, rest))
        unsure = listed not in (None, first.size)
        rival = {spelled(listed, first.size or 0): 0.5} if unsure else {}
        return rival | {spelled(first.size): 1.0}
    for at, member in enumerate(rest, 1):
        if member.kind == "total" and not link(said, members[at - 1], member):
            return summed(said, members[at:])
    return {everyone: min(each.weight for each in members)}


def distinct(said: Said, members: Sequence[Member]) -> list[Member]:
    """Without those who only say who the last were: "my two boys, Tom and Ben"."""
    kept, at = [], 0
    while at < len(members):
        member, at = members[at], at + 1
        if at < len(members) and member.kind == "noun" and not link(said, member, members[at]):
            naming = _naming(member, members[at:])
            member = member._replace(size=member.size or naming or None)
            at += naming
        kept.append(member)
    return kept


def _naming(group: Member, following: Sequence[Member]) -> int:
    """How many of those that follow are the group over again."""
    count = 0
    for each in following[: group.size]:
        is_name = each.kind == "name" or (each.kind == "guess" and each.bare)
        is_child = group.noun in ("kid", "child") and each.noun in ("boy", "girl")
        is_adult = group.noun == "adult" and not each.counted and each.noun not in nouns.YOUNG
        # "Both of them" has no noun of its own.
        is_any = not group.noun and each.kind == "noun"
        if each.size != 1 or not (is_name or is_child or is_adult or is_any) or group.bare:
            break
        count += 1
    return count if count == group.size or (group.size is None and count > 1) else 0
