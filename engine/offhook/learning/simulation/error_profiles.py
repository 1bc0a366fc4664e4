"""How each kind of answer is misheard: the table that the error model draws from."""

from functools import cache
from typing import Literal, NamedTuple

import yaml
from pydantic import TypeAdapter

from offhook.acts import DONTCARE, Act
from offhook.domain.model import Domain
from offhook.domain.shared import own_or_default
from offhook.domain.values.listed import Listed
from offhook.languages.language import Language

Kind = Literal[
    "yes_no", "listed", "date", "time", "number", "name", "spelled", "digits", "item", "other"
]
Slip = Literal["substituted", "dropped", "inserted", "slot", "yes_no", "rejected", "replaced"]
Beta = tuple[float, float]

TABLE = "error_profiles.yaml"

_OF_TYPE: dict[str, Kind] = {
    "yes_no": "yes_no", "date": "date", "time": "time", "number": "number", "money": "number",
    "name": "name", "address": "name", "email": "name", "spelled": "spelled",
    "digits": "digits", "phone": "digits", "postcode": "digits",
}  # fmt: skip


class Profile(NamedTuple):
    # How readily it goes wrong, where a yes or no is 1.
    risk: float
    slips: dict[Slip, float]
    # The top reading's confidence.
    when_right: Beta
    when_wrong: Beta
    # Where the top reading is wrong, how often the right one comes second, third and so on. Real
    # lists are longer, so the last places stand for their tails.
    right_at: tuple[float, ...]


Profiles = dict[Kind, Profile]

# Measured on DSTC2's telephone calls, over turns of all kinds. benchmarks/belief.py shows how.
RECORDED = Profile(
    risk=1.0,
    slips={
        "substituted": 0.135,
        "dropped": 0.516,
        "inserted": 0.034,
        "slot": 0.012,
        "yes_no": 0.016,
        "rejected": 0.25,
        "replaced": 0.053,
    },
    when_right=(3.49, 0.34),
    when_wrong=(3.13, 1.57),
    right_at=(0.30, 0.14, 0.11, 0.13),
)


@cache
def profiles(language: Language) -> Profiles:
    rows = yaml.load(own_or_default(language, TABLE).read_bytes(), yaml.CBaseLoader)
    return TypeAdapter(Profiles).validate_python(rows)


class Kinds:
    def __init__(self, domain: Domain) -> None:
        self._of_slot: dict[str | None, Kind] = {
            name: "listed"
            if isinstance(slot.type, Listed)
            else _OF_TYPE.get(slot.type.name, "other")
            for name, slot in domain.slots.items()
        }

    def of(self, act: Act, spelled: bool = False) -> Kind:
        if act.item is not None:
            return "item"
        if act.value is None or act.value == DONTCARE:
            return "yes_no" if act.act in ("affirm", "negate") else "other"
        kind = self._of_slot.get(act.slot, "other")
        return "spelled" if spelled and kind == "name" else kind
