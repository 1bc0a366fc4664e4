"""What the console asks for to make a booking."""

from pydantic import BaseModel

from offhook.dialogue.entry import CONTACT_TYPES
from offhook.domain.model import Domain, Slot


class FormField(BaseModel):
    name: str
    label: str
    # A built-in type's name, or `choice`.
    type: str
    required: bool = False
    choices: list[str] = []
    many: bool = False
    default: str | None = None
    least: int | None = None
    most: int | None = None
    sensitive: bool = False
    # It is asked for only where each of these fields has one of these values.
    only_if: dict[str, tuple[str, ...]] = {}
    # The free times depend on it.
    bears_on_time: bool = False


class BookingForm(BaseModel):
    task: str
    fields: list[FormField]
    # Which of the fields say when it is, and with whom.
    day: str | None
    time: str | None
    who: str | None


def form_of(name: str, domain: Domain) -> BookingForm:
    task, diary = domain.tasks[name], domain.diaries.get(name)
    (day, time), search, capacity = task.when(domain.spec), task.search, task.capacity
    timing = {day, *((*search.match, search.slot) if search else ())}
    timing |= {*capacity.per, capacity.uses or ""} if capacity else set()
    # What only narrows a caller's search is no part of a booking.
    optional = (slot for slot in task.optional if not (search and slot in search.match))
    fields = [
        _field(domain.slots[slot], domain, slot in task.slots, slot in timing and slot != time)
        for slot in (*task.slots, *optional)
        if not (diary and slot == diary.who)
    ]
    if diary:
        slot = domain.slots.get(diary.who)
        label = (slot.label if slot else diary.who.replace("_", " ")).capitalize()
        who = FormField(
            name=diary.who, label=label, type="choice", choices=diary.bookable, bears_on_time=True
        )
        fields.insert(next(at for at, field in enumerate(fields) if field.name == day), who)
    return BookingForm(
        task=name,
        fields=fields,
        day=day or None,
        time=time or None,
        who=diary.who if diary else None,
    )


def _field(slot: Slot, domain: Domain, is_needed: bool, bears_on_time: bool) -> FormField:
    spec, listed = slot.spec, domain.spec.listed(slot.spec)
    choices = ["yes", "no"] if spec.type == "yes_no" else [*listed]
    return FormField(
        name=slot.name,
        label=slot.label[:1].upper() + slot.label[1:],
        type="choice" if choices else slot.type.name,
        required=is_needed and not spec.default and slot.type.name not in CONTACT_TYPES,
        choices=[value for value in choices if value not in spec.sold_out],
        many=spec.many,
        default=spec.default,
        least=spec.min,
        most=spec.max,
        sensitive=spec.sensitive,
        only_if=spec.only_if,
        bears_on_time=bears_on_time,
    )
