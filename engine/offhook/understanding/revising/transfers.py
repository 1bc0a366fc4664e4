"""Whether a turn asks for a person.

The classifier and the reader both lose the request behind its reason ("my trim was a disaster"),
and neither tells "no, don't put me through" from "no, I said put me through".
"""

from offhook.acts import DONTCARE, Act
from offhook.domain.model import Domain
from offhook.languages.language import Summons
from offhook.understanding.context import Context
from offhook.understanding.meaning import Meaning
from offhook.understanding.reader.marking import Marked
from offhook.understanding.revising.editing import chance, edited
from offhook.understanding.sites import Site

_ANY_WORDS = ("name", "number", "spelled", "yes_no", "digits", "date", "time")
_SURE = 0.9
_OPERATOR = Act("operator")


def with_transfer_settled(
    meaning: Meaning, marked: Marked | None, context: Context, domain: Domain
) -> Meaning:
    language, words = domain.language, meaning.sentence.words
    breaks = marked.breaks if marked and marked.words == words else set()
    staff = {diary.who for diary in domain.diaries.values() if diary.who}
    named = {
        at for site in _own(meaning) if site.options[0].act.slot in staff for at in range(*site[:2])
    }
    found = list(language.summonses(words, breaks, named))
    is_choosing = not staff.isdisjoint(context.asked)
    wanted = [each for each in found if each.is_wanted]
    if any(not _is_business(each, meaning, marked, is_choosing, domain) for each in wanted):
        # What the reason mentions is no booking.
        return edited(meaning, [_OPERATOR], lambda act: act.act not in ("note", "emergency"))
    if not (chance(meaning, _OPERATOR) and found) or wanted:
        return meaning
    objects = not language.assent.faulting.isdisjoint(words)

    def goes(act: Act) -> bool:
        # Its no is to the transfer and not to the line's question, and "anyone" is no choice.
        is_its_no = act.act in ("negate", "that_is_all") and not objects
        return act == _OPERATOR or is_its_no or act.value == DONTCARE

    # A greeting has the question asked again, and agrees to nothing, as an `ack` may.
    return edited(meaning, [Act("hello")], goes)


def _is_business(
    summons: Summons, meaning: Meaning, marked: Marked | None, is_choosing: bool, domain: Domain
) -> bool:
    """The words ask for something that the line itself can do."""
    if summons.may_serve:
        told = (domain.slots.get(act.slot or "") for act in meaning.best if act.act == "inform")
        tells_when = any(slot and slot.type.name in ("date", "time") for slot in told)
        # Where a service is named, the reader takes any grievance for a booking.
        is_ailing = bool(marked and marked.marks.acts["book"] > _SURE and not _own(meaning))
        is_ailing |= any(act.act == "describe" for act in meaning.best)
        if tells_when or (is_choosing if summons.by_title else is_ailing):
            return True
    if not summons.by_title:
        return False
    # A line may have "reception" among its own values, or "an agent" in a task's examples.
    if sites := _own(meaning):
        return any(site.start in summons.span for site in sites)
    is_all = summons.span.stop == len(meaning.sentence.words) and not meaning.best - {_OPERATOR}
    return is_all and any(task and share > _SURE for task, share in meaning.tasks.items())


def _own(meaning: Meaning) -> list[Site]:
    sites = meaning.sentence.sites
    return [s for s in sites if s.is_value and not s.sounds_like and s.kind not in _ANY_WORDS]
