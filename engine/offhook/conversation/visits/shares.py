"""Which of a turn's services is for whom."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime

from offhook.domain.diary.names import Services
from offhook.domain.model import Domain
from offhook.languages.value_type import Words
from offhook.languages.visiting import Visitor

CALLER = Visitor(0, 0, "", is_person=True, follows=False, is_sure=False)


@dataclass
class Share:
    """One visitor's part of a turn."""

    visitor: Visitor
    words: Words = ()
    # For each that was named, those that it may be.
    services: list[tuple[str, ...]] = field(default_factory=list)


def shares_in(
    domain: Domain, slot: str, words: Words, given: Collection[str], is_settled: bool, now: datetime
) -> list[Share]:
    """A service is for whoever follows it after "for", or else was last named before it.

    `is_settled`: of the services that share a name, only those `given` are meant.
    """
    visiting = domain.language.visiting
    named, shares = defaultdict(list), dict[str, Share]()
    for mention in domain.lexicon.mentions(words, now):
        if slot in mention.slots:
            named[mention.start, mention.end].append(mention.value)
    # "The children's doctor" brings in no more children.
    visitors = [
        each for each in visiting.visitors(words) if not any(a < each.end < b for a, b in named)
    ]
    for at, each in enumerate(visitors):
        end = next((v.start for v in visitors[at + 1 :] if v.key != each.key), len(words))
        if each.is_sure:
            shares.setdefault(each.key, Share(each, words[max(0, each.start - 1) : end]))
    for (start, end), values in named.items():
        if {*values}.isdisjoint(given):
            continue
        whose = next((v for v in reversed(visitors) if v.start < start), CALLER)
        later = next((v for v in visitors if v.start >= end and v.is_sure), None)
        if later and later.follows and not visiting.is_apart(words[end : later.start]):
            whose = later
        meant = tuple(value for value in values if value in given or not is_settled)
        shares.setdefault(whose.key, Share(whose)).services.append(meant)
    found = sorted(shares.values(), key=lambda share: share.visitor.start)
    # "I need a booster, my dog is due" has one visitor, since no owner has what a pet has.
    if owned := [each for each in found if not each.visitor.is_person]:
        owned[0].services += [s for each in found if each.visitor.is_person for s in each.services]
    return owned or found


def suited(services: Services, share: Share) -> tuple[tuple[str, ...], ...]:
    """The dog's booster is the dog booster."""
    return tuple(
        tuple(value for value in values if services.suits(value, share.words)) or values
        for values in share.services
    )
