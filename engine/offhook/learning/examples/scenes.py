"""Made-up moments of a call: what the line has just said, and which values it holds."""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

from offhook.acts import Act, ActName, Acts
from offhook.domain.model import Domain
from offhook.languages.value_type import ANY_DAY

PROMPTS = (
    "hello", "request", "request", "confirm", "read_back", "question", "select", "offer",
    "reqmore", "which_slot",
)  # fmt: skip
# How many journeys have a way back.
_RETURNS = 0.3


@dataclass(frozen=True)
class Scene:
    acts: Acts
    # The slot that the caller's words will be about.
    focus: str
    # Each slot's value so far: a way to say it, and the value.
    held: Mapping[str, tuple[str, str]]
    # The slots of the task at hand.
    slots: tuple[str, ...]
    # The task that would change what has just been booked.
    changer: str | None = None


def foci(domain: Domain, prompt: str) -> list[str]:
    """The slots that the prompt can be about: none, if this line never says it."""
    tasks = domain.tasks.values()
    match prompt:
        case "listing":
            # An enquiry's departures, and "would you like to book?"
            searches = (task.search for task in tasks if task.leads_to)
            return [search.nearest for search in searches if search and search.nearest]
        case "booked":
            # "Anything else?", after a booking that can be changed.
            return list(_changers(domain))
    # Nobody is asked whether they want a return.
    trips = [
        legs.trip for legs in domain.legs.values() if prompt in ("request", "select", "invalid")
    ]
    return [slot for slot in domain.slots if slot not in trips]


def _changers(domain: Domain) -> dict[str, str]:
    """For each slot of a booking, the task that changes it."""
    changing = {name: task.changes for name, task in domain.tasks.items() if task.changes}
    backs = {name: legs.when_back for name, legs in domain.legs.items()}
    slots = {name: (*task.slots, *backs.get(name, ())) for name, task in domain.tasks.items()}
    return {slot: name for name, it in changing.items() for slot in slots[it]}


def stage(domain: Domain, prompt: str, focus: str, random: Random) -> Scene:
    """`request_other` asks for any slot but the focus; every other prompt is about the focus."""
    tasks = [name for name, task in domain.tasks.items() if focus in task.all_slots]
    task = random.choice(tasks or list(domain.tasks))
    others = [slot for slot in domain.tasks[task].all_slots if slot != focus]
    if (legs := domain.legs.get(task)) and focus not in legs.when_back:
        returns = random.random() < _RETURNS
        others = [slot for slot in others if returns or slot in legs.one_way]
    # A domain of many slots never reads them all back.
    others = random.sample(others, min(len(others), 5))
    held = {focus: domain.slots[focus].type.sample(random, ANY_DAY)}

    def about(act: ActName, slots: list[str]) -> Acts:
        for slot in slots:
            held[slot] = held.get(slot) or domain.slots[slot].type.sample(random, ANY_DAY)
        return tuple(Act(act, slot, held[slot][1]) for slot in slots)

    some = others[1:][: random.randrange(len(others) or 1)]
    acts: Acts
    match prompt:
        case "request":
            acts = (*about("implicit_confirm", some), Act("request", focus))
        case "request_other" if others:
            told = [*some, focus] if random.random() < 0.6 else some
            acts = (*about("implicit_confirm", told), Act("request", others[0]))
        case "invalid":
            acts = (*about("invalid", [focus]), Act("request", focus))
        case "confirm":
            acts = (*about("implicit_confirm", some), *about("confirm", [focus]))
        case "read_back":
            slots = [slot for slot in domain.slots if slot == focus or slot in others]
            acts = (Act("read_back", value=task), *about("confirm", slots))
        case "question":
            acts = (*about("offer", [focus]), Act("confirm"))
        case "listing":
            rival = Act("offer", focus, domain.slots[focus].type.sample(random, ANY_DAY)[1])
            acts = (*random.sample([*about("offer", [focus]), rival], 2), Act("confirm"))
        case "select":
            rival = Act("select", focus, domain.slots[focus].type.sample(random, ANY_DAY)[1])
            acts = tuple(random.sample([*about("select", [focus]), rival], 2))
        case "offer":
            acts = about("offer", [focus, *some])
        case "which_slot" | "reqmore":
            acts = (Act(prompt),)
        case "booked":
            return Scene((Act("reqmore"),), focus, held, (focus, *others), _changers(domain)[focus])
        case _:
            acts = (Act("hello"),)
    return Scene(acts, focus, held, (focus, *others))
