"""Tells a service that is added to a visit from one that is wanted in place of another."""

from dataclasses import replace

from offhook.acts import DONTCARE, Act
from offhook.domain.model import Domain
from offhook.languages.wishing import ALSO
from offhook.understanding.consistency import ActSet
from offhook.understanding.meaning import Meaning


def with_additions(meaning: Meaning, domain: Domain) -> Meaning:
    if not (domain.visits and domain.language.wishing.adds(meaning.sentence.words)):
        return meaning

    def marked(acts: ActSet) -> ActSet:
        given = (a for a in acts if a.act == "inform" and a.slot in domain.visits)
        return acts | {
            Act("shift", a.slot, f"{ALSO}{a.value}") for a in given if a.value != DONTCARE
        }

    return replace(meaning, act_sets={marked(acts): p for acts, p in meaning.act_sets.items()})
