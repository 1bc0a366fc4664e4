"""A move that no word asks for: "my trim on Friday, could we do Monday"."""

from dataclasses import replace
from itertools import pairwise

from offhook.domain.model import Domain
from offhook.understanding.context import Context
from offhook.understanding.meaning import Meaning
from offhook.understanding.revising.editing import edited


def with_move(meaning: Meaning, context: Context, domain: Domain) -> Meaning:
    """The caller speaks of a service as theirs, with one day or time, and proposes another."""
    moves = ((n, domain.diaries.get(task.changes or "")) for n, task in domain.tasks.items())
    task, diary = next(((name, diary) for name, diary in moves if diary), (None, None))
    if not diary or context.prompt not in ("hello", "reqmore"):
        return meaning
    words = meaning.sentence.words
    sites = [site for site in meaning.sentence.sites if site.is_value and not site.sounds_like]
    service = next((site for site in sites if site.options[0].act.slot == diary.what), None)
    if not service:
        return meaning
    valued = {at for site in sites if site.kind != "name" for at in range(site.start, site.end)}
    for kind in ("date", "time"):
        for old, new in pairwise(site for site in sites if site.kind == kind):
            start, end = min(old.start, service.start), max(old.end, service.end)
            within = tuple(words[at] for at in range(start, end) if at not in valued)
            around = words[:start], within, words[end : new.start], words[new.end :]
            if domain.language.visiting.proposes_a_move(*around):
                return replace(_from(meaning, end), tasks={task: 1.0})
    return meaning


def _from(meaning: Meaning, start: int) -> Meaning:
    """The values before this word only say which booking is meant."""
    later = (site for site in meaning.sentence.sites if site.start >= start)
    proposed = {option.act for site in later for option in site.options}
    old = {act for act, at in meaning.places.items() if at < start} - proposed
    return edited(meaning, (), old.__contains__)
