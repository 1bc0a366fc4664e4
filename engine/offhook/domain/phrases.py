"""The ways of speaking that every domain of a language shares, and a domain's own additions."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Literal

from pydantic import BaseModel, ConfigDict

from offhook.domain.model import Domain
from offhook.domain.shared import SHARED, read_shared
from offhook.errors import OffhookError
from offhook.languages.language import Language

# The keys of a domain's `phrases:`. Each is also the name of a shared group.
PHRASE_ACTS = (
    "affirm", "negate", "ack", "dontcare", "hello", "thankyou", "bye", "repeat", "restart", "back",
    "wait", "help", "operator", "reqalts", "reqmore", "note",
)  # fmt: skip


class _Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class PhraseGroup(_Section):
    """Patterns that mean the same thing. docs/engine/understanding.md explains their notation."""

    say: tuple[str, ...]
    # `act` or `act=value`, beside whatever the parts of the pattern mean.
    means: str | None = None
    # The kinds of prompt that it answers; none: any kind.
    after: tuple[str, ...] = ()
    # How many examples to make of it; 0 for a group that is only a part of others.
    draws: int = 0
    # Worth recognising for what it is, but not worth steering a recogniser towards.
    odd: bool = False


class SlotCue(_Section):
    say: tuple[str, ...]
    types: tuple[str, ...]
    names: tuple[str, ...] = ()
    # What the reader calls the value of such a slot.
    role: Literal["back", "date", "from", "to", "count"] | None = None


class WordLists(_Section):
    hedges: tuple[str, ...] = ()
    reassurances: tuple[str, ...] = ()
    joiners: tuple[str, ...] = ()
    common: str = ""
    thing: str = "(?!)"
    alike: tuple[tuple[str, ...], ...] = ()


@dataclass(frozen=True)
class PhraseSet:
    groups: Mapping[str, PhraseGroup]
    cues: tuple[SlotCue, ...]
    vocabulary: WordLists


# What holds in any language: values and the domain's own examples mean what they say.
_WORDLESS = {
    "answer": PhraseGroup(say=("{value}", "{cued}"), after=("request", "select"), draws=200),
    "volunteer": PhraseGroup(
        say=("{sentence}", "{task}", "{question}"), after=("hello",), draws=300
    ),
    "babble": PhraseGroup(say=("{junk}", "{junk} {junk} {junk}"), draws=100, odd=True),
}
_DRAWS_PER_OWN_PHRASE = 8


def load_phrases(domain: Domain) -> PhraseSet:
    shared = _shared(domain.language)
    groups = dict(shared.groups)
    for act, said in domain.spec.phrases.items():
        if act not in PHRASE_ACTS:
            raise OffhookError(f"phrases: {act!r} is not one of {', '.join(PHRASE_ACTS)}")
        plain = tuple(text.translate(dict.fromkeys(map(ord, "(|){}"), " ")) for text in said)
        draws = max(40, _DRAWS_PER_OWN_PHRASE * len(plain))
        groups[f"own_{act}"] = PhraseGroup(say=plain, means=act, draws=draws)
    return PhraseSet(groups, shared.cues, shared.vocabulary)


@cache
def _shared(language: Language) -> PhraseSet:
    groups = {
        name: PhraseGroup.model_validate(group)
        for file in sorted((SHARED / language.code).glob("phrases/*.yaml"))
        for name, group in read_shared(language, f"phrases/{file.name}").items()
    }
    cues = tuple(map(SlotCue.model_validate, read_shared(language, "cues.yaml")))
    vocabulary = WordLists.model_validate(read_shared(language, "vocabulary.yaml"))
    return PhraseSet(groups or _WORDLESS, cues, vocabulary)


def counted_nouns(domain: Domain) -> frozenset[str]:
    """Such as "seat" and "tickets"."""
    cues = (cue for cue in load_phrases(domain).cues if cue.role == "count")
    forms = (domain.language.either_number(noun) for cue in cues for noun in cue.names)
    return frozenset(form for each in forms for form in each)
