"""A turn as the network sees it: what the line said of each slot, and what each reading does."""

from collections.abc import Container
from typing import NamedTuple

from offhook.acts import Act, Acts, asked_slot
from offhook.dialogue.belief.habits import ELSEWHERE, OPEN, READ_BACK, SUGGESTED

# With only these the caller has not taken up the prompt, and so has let nothing pass.
_ASIDES = frozenset({"repeat", "wait", "help", "operator", "back", "restart", "hello"})
_QUESTIONS = frozenset({"request", "select", "confirm"})


class SlotPrompt(NamedTuple):
    name: str
    named: str | None = None


class LineTurn(NamedTuple):
    contexts: dict[str, SlotPrompt]
    # The context of every slot that the line did not mention.
    unmentioned: SlotPrompt
    # The values that a bare yes or no is about.
    proposed: dict[str, str]
    asked: str | None

    def context(self, slot: str) -> SlotPrompt:
        return self.contexts.get(slot, self.unmentioned)


# What a reading does to one slot: silent, inform(value), yes(value), deny(value) or change.
Event = tuple[str, str]
SILENCE: Event = ("silent", "")


class Response(NamedTuple):
    events: dict[str, Event]
    # A no to several values that does not say which is wrong.
    blames_any: bool


def read_prompt(system_acts: Acts, slots: Container[str], known: Container[str]) -> LineTurn:
    """`known` holds the contexts that there are parameters for; other acts say nothing."""
    contexts: dict[str, SlotPrompt] = {}
    explicit: dict[str, str] = {}
    implicit: dict[str, str] = {}
    other_question = reads_back = False
    for act in system_acts:
        name, slot = act.act, act.slot
        if slot is None or slot not in slots:
            other_question |= name in ("confirm", "reqmore")
            reads_back |= name == "read_back"
            continue
        if name == "confirm" and act.value is not None:
            explicit[slot] = act.value
        elif name == "implicit_confirm" and act.value is not None:
            implicit[slot] = act.value
        elif name in _QUESTIONS:
            contexts[slot] = SlotPrompt("select" if name == "select" else "request")
        elif name in known and slot not in contexts:
            contexts[slot] = SlotPrompt(name, act.value)
    for slot, value in implicit.items():
        contexts[slot] = SlotPrompt("implicit_confirm", value)
    for slot, value in explicit.items():
        is_offer = SUGGESTED in known and Act("offer", slot, value) in system_acts
        alone = SUGGESTED if is_offer else "confirm"
        contexts[slot] = SlotPrompt(READ_BACK if reads_back or len(explicit) > 1 else alone, value)
    asked = asked_slot(system_acts)
    proposed = explicit or ({} if other_question else implicit)
    return LineTurn(contexts, SlotPrompt(ELSEWHERE if asked else OPEN), proposed, asked)


def read_response(acts: Acts, prompt: LineTurn, slots: Container[str]) -> Response | None:
    """None where the reading says nothing about any goal, even by its silence."""
    events: dict[str, Event] = {}
    yes = no = engaged = False
    for act in acts:
        name = act.act
        engaged = engaged or name not in _ASIDES
        if name == "affirm":
            yes = True
        elif name == "negate":
            no = True
        elif (slot := act.slot or prompt.asked) is not None and slot in slots:
            _note(act, slot, events)
    if not engaged:
        return None
    if no and prompt.proposed:
        return _objection(events, prompt)
    if yes:
        for slot, value in prompt.proposed.items():
            if not corrects(events.get(slot, SILENCE), value):
                events[slot] = ("yes", value)
    return Response(events, False)


def _note(act: Act, slot: str, events: dict[str, Event]) -> None:
    """The last value given stands, and outranks any objection beside it."""
    if act.act == "inform" and act.value is not None:
        events[slot] = ("inform", act.value)
    elif act.act == "deny" and act.value is not None:
        events.setdefault(slot, ("deny", act.value))
    elif act.act in ("change", "unlisted"):
        events.setdefault(slot, ("change", ""))


def corrects(event: Event, proposed: str | None) -> bool:
    kind, value = event
    if kind == "inform":
        return value != proposed
    return kind == "change" or (kind == "deny" and value == proposed)


def _objection(events: dict[str, Event], prompt: LineTurn) -> Response:
    """A correction explains a no away. After a read-back, so does a value that it left out."""
    proposed = prompt.proposed
    first = next(iter(proposed))
    candidates = events if prompt.contexts[first].name == READ_BACK else proposed
    if any(corrects(events.get(slot, SILENCE), proposed.get(slot)) for slot in candidates):
        return Response(events, False)
    events = {slot: event for slot, event in events.items() if slot not in proposed}
    if len(proposed) > 1:
        return Response(events, True)
    return Response(events | {first: ("deny", proposed[first])}, False)
