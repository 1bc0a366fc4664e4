"""The sentences that bias a recogniser's first pass."""

from collections.abc import Mapping, Sequence

from offhook.rescoring.contexts import nearest_kind


class Phrasebook:
    def __init__(self, own: Mapping[str, Sequence[str]], shared: Sequence[str]) -> None:
        """`own` is keyed by context, by kind of context, and by "" for any other."""
        self.own = own
        self.shared = shared
        self._kinds = [name for name in own if ":" not in name]
        self._joined = {name: (*first, *shared) for name, first in own.items()}

    def phrases(self, context: str) -> tuple[str, ...]:
        name = context if context in self.own else nearest_kind(context, self._kinds)
        return self._joined.get(name or "") or ()
