"""What the line has just said, and the values that the call holds so far."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

from offhook.acts import Acts, has
from offhook.languages.wish import LOWER, read_wish

PROMPTS = (
    "read_back", "which_slot", "select", "confirm", "question", "request", "offer", "reqmore",
    "hello", "other",
)  # fmt: skip

_PROPOSING = ("confirm", "implicit_confirm", "offer", "select", "inform")


@dataclass(frozen=True, slots=True)
class Context:
    # The kind of prompt: the first of PROMPTS that it holds.
    prompt: str
    # The slots that a bare value would be taken for.
    asked: tuple[str, ...]
    # The slots and values that this prompt names, and those of them that await a yes.
    proposed: frozenset[tuple[str, str]]
    confirming: Mapping[str, str]
    # Each slot's latest value, from either side.
    held: Mapping[str, str]
    acts: Acts
    # Each slot's latest wish that named some values.
    wished: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def of(
        cls, acts: Acts, held: Mapping[str, str], wished: Mapping[str, str] | None = None
    ) -> Self:
        named = [(act.act, act.slot, act.value) for act in acts if act.slot and act.value]
        confirming = {slot: value for act, slot, value in named if act == "confirm"}
        names = {"question" if a.act == "confirm" and not a.slot else a.act for a in acts}
        if len(confirming) > 1 and not has(acts, "request"):
            names.add("read_back")
        prompt = next((prompt for prompt in PROMPTS if prompt in names), "other")
        asking = ("request",) if prompt == "read_back" else ("request", "select", "confirm")
        asked = dict.fromkeys(act.slot for act in acts if act.act in asking and act.slot)
        proposed = [(act, slot, value) for act, slot, value in named if act in _PROPOSING]
        return cls(
            prompt,
            tuple(asked),
            frozenset((slot, value) for _, slot, value in proposed),
            confirming,
            {**held, **{slot: value for act, slot, value in proposed if act != "select"}},
            acts,
            {} if prompt == "reqmore" else wished or {},
        )

    @property
    def requested(self) -> tuple[str, ...]:
        """The slots whose value was asked for outright."""
        return self.asked if self.prompt == "request" else ()

    def after(self, caller_acts: Acts) -> Mapping[str, str]:
        """The values held once the caller has said this."""
        if has(caller_acts, "restart"):
            return {}
        told = {a.slot: a.value for a in caller_acts if a.act == "inform" and a.slot and a.value}
        return {**self.held, **told}

    def wished_after(self, caller_acts: Acts) -> Mapping[str, str]:
        wishes = {a.slot: a.value for a in caller_acts if a.act == "wish" and a.slot and a.value}
        named = {slot: v for slot, v in wishes.items() if read_wish(v).has("is", *LOWER)}
        return {} if has(caller_acts, "restart") else {**self.wished, **named}
