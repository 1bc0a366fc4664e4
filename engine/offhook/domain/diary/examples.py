"""The shared sentences of a diary's callers, with a domain's own slots in them."""

from collections.abc import Iterator

from offhook.domain.model import Domain
from offhook.domain.shared import read_shared
from offhook.domain.templates import placeholders


def diary_examples(domain: Domain, kind: str) -> Iterator[tuple[str, str]]:
    """Each with its task. `kind` is `book`, for those that ask for it, or `anywhere`."""
    shared = read_shared(domain.language, "diary.yaml")
    for task, diary in domain.diaries.items():
        slots = {"what": diary.what, "who": diary.who, "day": diary.day, "time": diary.time}
        several = shared.get(f"{kind}_several", ()) if diary.what in domain.visits else ()
        for text in (*shared.get(kind, ()), *several):
            if all(slots[name] in domain.slots for name in placeholders(text)):
                names = {role: f"{{{slot}}}" for role, slot in slots.items()}
                yield text.format_map(names), task
