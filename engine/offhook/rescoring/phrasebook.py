"""The sentences that bias a recogniser's first pass."""

from collections.abc import Mapping, Sequence

from offhook.rescoring.contexts import nearest_kind


class Phrasebook:
    def __init__(self, own: Mapping[str, Sequence[str]], shared: Sequence[str]) -> None:
        """`own` is keyed by context, by kind of context, and by "" for any other."""
        self.own = own
        self.shared = shared
        self._kinds = [name for name in own if ":" not in name]

    def phrases(self, context: str) -> tuple[str, ...]:
        name = context if context in self.own else nearest_kind(context, self._kinds)
        own = self.own.get(name or "")
        return () if own is None else (*own, *self.shared)
