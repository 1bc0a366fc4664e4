"""The format of domain.yaml. docs/writing/domains.md describes each key."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field


def _as_list(given: object) -> object:
    if isinstance(given, str):
        return [given] if given else []
    return given


def _as_map(given: object) -> object:
    if isinstance(given, list) and all(isinstance(name, str) for name in given):
        return dict.fromkeys(given, "")
    return given


def _as_section(given: object) -> object:
    return given or {}


# One text, or a list of them.
Texts = Annotated[
    tuple[str, ...], BeforeValidator(_as_list, json_schema_input_type=list[str] | str | None)
]
# A list of values, or a map from each value to its synonyms.
Values = Annotated[
    dict[str, Texts],
    Field(min_length=1),
    BeforeValidator(_as_map, json_schema_input_type=dict[str, Texts] | list[str]),
]
Amount = Annotated[Decimal, Field(ge=0, decimal_places=2)]
Minutes = Annotated[int, Field(ge=0, le=12 * 60)]


class _Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class SlotSpec(_Section):
    type: str | None = None
    values: Values | None = None
    # Its values are this column of a table (by default, the one with its name).
    table: str | None = None
    column: str | None = None
    when: Literal["past", "future"] | None = None
    min: int | None = None
    max: int | None = None
    length: int | None = None
    differs_from: str | None = None
    after: str | None = None
    default: str | None = None
    # It applies only where each of these slots or menu columns has one of these values.
    only_if: dict[str, Texts] = {}
    # It holds any number of values, and "no onions" is one.
    many: bool = False
    sold_out: Texts = ()
    # What each value is for, so that the line can suggest it to a caller who does not name it.
    descriptions: dict[str, Texts] = {}
    sensitive: bool = False
    called: Texts = ()
    ask: Texts = ()
    say: str | None = None
    examples: Texts = ()


class RequestableSpec(_Section):
    # What the line calls it when it asks which question was meant.
    called: str | None = None
    examples: Texts = ()
    answer: str | None = None
    # A caller who rings only for this is handed over. In the midst of a task, they get the answer.
    needs_person: bool = False


class SearchSpec(_Section):
    # CSV or a GTFS feed. Without it, the rows come from the task's lookup hook.
    table: str | None = None
    match: Texts = ()
    # The slot that tells the rows apart: one on a scale, of which the nearest is offered,
    # or one that names a row.
    nearest: str | None = None
    pick: str | None = None
    # The column that says on which days of the week a row holds.
    days: str | None = None
    # The types of the columns that are not slots, so that they are spoken well.
    columns: dict[str, str] = {}
    # Which column "the cheaper one" compares, and the slot that multiplies it into {total}.
    price: str | None = None
    per: str | None = None
    option: str
    nothing: str | None = None

    @property
    def slot(self) -> str:
        return self.nearest or self.pick or ""


class ItemsSpec(_Section):
    # The first slot names the item.
    slots: Texts
    optional: Texts = ()
    quantity: str | None = None
    # The menu: a row for each thing that can be had, by the slots in `match`.
    table: str | None = None
    match: Texts = ()
    price: str | None = None
    # The columns of each dish's number and its category, and of the parts of a row that is a deal.
    number: str | None = None
    category: str | None = None
    deal: str | None = None
    # Slots whose columns list what each dish offers. One with an empty cell is not asked about it.
    choices: Texts = ()
    # What a value adds to the price.
    extra: dict[str, Decimal] = {}
    say: str | None = None

    @property
    def all_slots(self) -> tuple[str, ...]:
        return (*self.required, *self.optional, *filter(None, [self.quantity]))

    @property
    def required(self) -> tuple[str, ...]:
        return (*self.slots, *self.choices)

    @property
    def further_columns(self) -> tuple[str, ...]:
        return (*filter(None, [self.number, self.category, self.deal]), *self.choices)


class DeliverySpec(_Section):
    # The slot that says whether an order is delivered, and its value for that.
    when: Annotated[dict[str, str], Field(min_length=1, max_length=1)]
    fee: Amount = Decimal()
    # Both go by what the items cost, without the fee.
    free_from: Amount | None = None
    minimum: Amount = Decimal()
    # Postcodes or their beginnings, each with any fee of its own. None: anywhere.
    area: Annotated[
        dict[str, Amount | Literal[""]],
        BeforeValidator(_as_map, json_schema_input_type=dict[str, Decimal | None] | list[str]),
    ] = {}
    # From the order to the door, in place of those of `ready`.
    minutes: Minutes | None = None

    @property
    def slot(self) -> str:
        return next(iter(self.when))

    @property
    def fees(self) -> set[Decimal]:
        return set(map(self.fee_in, self.area)) or {self.fee}

    def fee_in(self, entry: str) -> Decimal:
        own = self.area[entry]
        return self.fee if own == "" else own

    def is_chosen(self, values: Mapping[str, str]) -> bool:
        return values.get(self.slot) == self.when[self.slot]


class ReadySpec(_Section):
    # The slot for when the order is wanted, and how long one takes.
    time: str
    minutes: Minutes


class CapacitySpec(_Section):
    # For each combination of these slots and columns there are `limit` (a number or a column),
    # and a booking takes as many as its slot `uses` says, or one.
    per: Texts
    limit: str = "1"
    uses: str | None = None
    # It is taken only for so long, from the booking's day and time.
    lasts: str | None = None


class DiarySpec(_Section):
    # The sheets. Without one of services, every booking `lasts` the same.
    staff: str
    services: str | None = None
    # The slots that name the service, the person, room or table, and the size of the party.
    what: str = "service"
    who: str = "staff"
    party: str | None = None
    # For services whose rows do not say.
    lasts: str | None = None
    buffer: str = "none"
    every: str = "15 minutes"
    notice: str = "none"
    ahead: str = "1 year"
    # The sheets' own headings, where they are not the usual ones.
    columns: dict[str, str] = {}


class ReturnsSpec(_Section):
    # Optional slots of the task: whether it is one way, and the day and time of the way back.
    trip: str
    date: str
    time: str
    # For a return, in place of the task's own.
    read_back: Texts = ()
    done: str | None = None

    @property
    def slots(self) -> tuple[str, str, str]:
        return self.trip, self.date, self.time


class HooksSpec(_Section):
    # Each is `file.py:function` or a URL.
    lookup: str | None = None
    check: str | None = None
    commit: str | None = None
    timeout_s: Annotated[float, Field(gt=0, le=60)] = 8.0


class TaskSpec(_Section):
    slots: Texts = ()
    optional: Texts = ()
    items: ItemsSpec | None = None
    delivery: DeliverySpec | None = None
    ready: ReadySpec | None = None
    search: SearchSpec | None = None
    diary: DiarySpec | None = None
    capacity: CapacitySpec | None = None
    returns: ReturnsSpec | None = None
    hooks: HooksSpec = HooksSpec()
    # The date and time slots that must fall within the opening hours, or `now`.
    in_hours: Texts = ()
    # An enquiry stores nothing. It may end by offering the task that it leads to.
    enquiry: bool = False
    leads_to: str | None = None
    # The task whose earlier bookings this one works on. Its slots are the caller's proof.
    looks_up: str | None = None
    changes: str | None = None
    cancels: str | None = None
    read_back: Texts = ()
    question: str | None = None
    done: str | None = None
    examples: Texts = ()

    @property
    def is_enquiry(self) -> bool:
        return self.enquiry or self.leads_to is not None

    @property
    def picks_nearest(self) -> bool:
        return self.search is not None and self.search.nearest is not None

    @property
    def manages(self) -> str | None:
        return self.looks_up or self.changes or self.cancels

    @property
    def all_slots(self) -> tuple[str, ...]:
        return (*(self.items.all_slots if self.items else ()), *self.slots, *self.optional)

    def when(self, spec: "DomainSpec") -> tuple[str, str]:
        """The needed slots that say on which day a booking is, and at what time; or empty."""
        slots = {name: spec.slots[name] for name in self.slots if name in spec.slots}
        days = (name for name, s in slots.items() if (s.type, s.when) == ("date", "future"))
        return next(days, ""), next((name for name, s in slots.items() if s.type == "time"), "")


class EmergencySpec(_Section):
    number: str
    examples: Texts = ()


class DomainSpec(_Section):
    format: Literal["1"] = "1"
    title: str | None = None
    language: str = "en"
    timezone: str | None = None
    currency: str = "USD"
    greeting: str | None = None
    help: str | None = None
    # Where a caller who needs a person is transferred.
    operator: str | None = None
    transcripts: bool = True
    emergency: EmergencySpec | None = None
    # Without `emergency`, a caller in plain danger is still told to ring the region's number.
    emergency_advice: bool = True
    # By day or span of days, such as `mon-fri: 08:00-17:00`. A day that is not named is closed.
    hours: dict[str, str] = {}
    holidays: Texts = ()
    # How a word is to be said, and what a value is misheard as.
    pronounce: dict[str, str] = {}
    misheard: dict[str, Texts] = {}
    # The tasks, slots and values that stored bookings have: from old name to new, and those gone.
    renamed: dict[str, str] = {}
    retired: Texts = ()
    types: dict[str, Values] = {}
    slots: Annotated[dict[str, SlotSpec], Field(min_length=1)]
    requestable: Annotated[
        dict[str, Annotated[RequestableSpec, BeforeValidator(_as_section)]],
        BeforeValidator(
            _as_map, json_schema_input_type=dict[str, RequestableSpec | None] | list[str]
        ),
    ] = {}
    tasks: dict[str, TaskSpec] = {}
    examples: Texts = ()
    # More ways to make a caller act, such as affirm.
    phrases: dict[str, Texts] = {}
    # Replacements for the line's shared sentences.
    wording: dict[str, Texts] = {}

    def listed(self, slot: SlotSpec) -> dict[str, tuple[str, ...]]:
        """The slot's values with their synonyms; none where its type is built in."""
        return slot.values or self.types.get(slot.type or "", {})


KEYS = frozenset(key for section in _Section.__subclasses__() for key in section.model_fields)
