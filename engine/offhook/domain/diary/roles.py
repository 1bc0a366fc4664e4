"""What a price list may call those who have a role: `Senior Vet (part time)` is a `Vet`."""

import re
from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from offhook.domain.shared import read_shared
from offhook.languages.language import Language
from offhook.languages.value_type import Words

_BETWEEN_ROLES = re.compile(r"[(),;&+]|(?<!\b\w)/| [-\u2013] |\band\b")
_REMARK = re.compile(r"\(.*?\)")
# A longer role is a description, and has too many shorter forms.
_MOST_WORDS = 8


class _Known(NamedTuple):
    alike: dict[Words, tuple[Words, ...]]
    terms: re.Pattern[str]
    learners: frozenset[str]
    desk: frozenset[Words]


def roles_of(cell: str, language: Language) -> list[Words]:
    """Each role that the cell lists, without the terms on which it is done."""
    terms = _known(language).terms
    parts = (" ".join(language.words(part)) for part in _BETWEEN_ROLES.split(cell))
    return [role for part in parts if (role := tuple(terms.sub("", part).split()))]


def role_names(cell: str, language: Language) -> list[Words]:
    known = _known(language)
    roles = [role[-_MOST_WORDS:] for role in roles_of(cell, language)]
    if any(known.learners.intersection(role) for role in roles):
        own = (role for role in roles if known.learners.intersection(role))
        names = [n for role in own for n in (role, tuple(w for w in role if w in known.learners))]
    else:
        names = [
            (*role[start:at], *ending)
            for role in roles
            for start, at in combinations_with_replacement(range(len(role)), 2)
            for ending in known.alike.get(role[at:], (role[at:],))
        ]
    return list(dict.fromkeys(filter(None, (language.words(cell), *names))))


def is_desk_job(cell: str, language: Language) -> bool:
    desk, roles = _known(language).desk, roles_of(_REMARK.sub("", cell), language)
    return bool(roles) and all(
        any(role[at:] in desk or role[:at] in desk for at in range(len(role))) for role in roles
    )


@cache
def _known(language: Language) -> _Known:
    shared = read_shared(language, "roles.yaml")
    groups = (tuple(map(language.words, group)) for group in shared.get("alike", ()))
    return _Known(
        {name: group for group in groups for name in group},
        re.compile(rf"\b(?:{'|'.join(shared.get('terms', ()))})\b"),
        frozenset(shared.get("learners", ())),
        frozenset(map(language.words, shared.get("desk", ()))),
    )
