"""The built-in value types, by name."""

from functools import cache, lru_cache

from offhook.domain.spec import SlotSpec
from offhook.errors import OffhookError
from offhook.languages.language import Language
from offhook.languages.value_type import SlotLimits, ValueType


def slot_type(
    name: str, spec: SlotSpec, currency: str, language: Language, zone: str | None = None
) -> ValueType:
    if spec.type == "date" and language.is_birth_date(name, spec.when, (*spec.called, *spec.ask)):
        return _birth_date(language)
    limits = SlotLimits(spec.when, spec.min, spec.max, spec.length, currency, zone)
    return builtin_type(spec.type or "", limits, language)


@lru_cache(maxsize=256)
def builtin_type(name: str, limits: SlotLimits, language: Language) -> ValueType:
    """Slots with the same limits share an instance, so a sentence is searched once for them all."""
    if name not in language.value_types:
        names = ", ".join(language.value_types)
        raise OffhookError(f"There is no type {name!r}; the built-in ones are {names}")
    return language.value_types[name](limits)


@cache
def _birth_date(language: Language) -> ValueType:
    return language.birth_date()
