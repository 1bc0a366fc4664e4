"""All of a domain that its interpreter is trained from. An edit of anything else can keep it."""

import json
from typing import Any

from offhook.domain.model import Domain
from offhook.domain.phrases import load_phrases
from offhook.learning.examples.domain_texts import DomainTexts

# What the line says and does, as against what callers say. A key that is not here counts.
_NOT_LEARNED: dict[str, Any] = {
    **dict.fromkeys(("title", "greeting", "help", "wording", "operator", "transcripts"), True),
    **dict.fromkeys(("hours", "holidays", "renamed", "retired"), True),
    "slots": {"__all__": {"ask", "say", "sold_out", "default"}},
    "tasks": {
        "__all__": {
            **dict.fromkeys(("read_back", "question", "done"), True),
            **dict.fromkeys(("hooks", "capacity", "in_hours"), True),
            "search": {"option", "nothing"},
            "items": {"say", "extra"},
            "returns": {"read_back", "done"},
            "delivery": {"fee", "free_from", "minimum", "area", "minutes"},
            "diary": {"lasts", "buffer", "every", "notice", "ahead"},
        }
    },
}


def interpreter_inputs(domain: Domain) -> str:
    """Tables count through the values that they give to slots, and through examples."""
    spec = domain.spec.model_dump(mode="json", exclude=_NOT_LEARNED)
    # A slot's question can make its type a date of birth.
    types = [type(slot.type).__name__ for slot in domain.slots.values()]
    texts = DomainTexts(domain, load_phrases(domain))
    return json.dumps([spec, types, texts.sentences, texts.tasks])
