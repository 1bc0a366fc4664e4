"""When a part of a name is a dish by its place alone, whatever the reader makes of it."""

from offhook.domain.menus.short_names import MOST_ASKED_ABOUT
from offhook.understanding.orders.hearing import Hearing
from offhook.understanding.orders.units import ARTICLES, CHOICES, LEADS, REFUSALS, REMOVALS, VALUES


def is_plainly_a_dish(hearing: Hearing, at: int, is_asked_about: bool) -> bool:
    """On a long menu, "korma" and "a pilau" are, though the reader has never met them."""
    row = hearing.row
    unit, lead = row.units[at], row.follows(at, *CHOICES, "portion")
    if not hearing.columns.categories or unit.kind != "head" or unit.clipped:
        return False
    is_option = any(act.slot != hearing.head for act in unit.informs)
    if is_option or {lead, row.kind(at + 1)} & {"head", "strange", "extra", "light"}:
        is_narrowed = row.cues[at + 1 : at + 2] == ("kind_of",)
        return is_narrowed or (_is_a_family(hearing, at) and lead in ARTICLES and not is_option)
    is_deal = hearing.columns.deals.keys() >= {act.value for act in unit.informs}
    is_dropped = unit.is_category and row.follows(at, "word", "the") in REMOVALS
    if _is_a_family(hearing, at) or is_dropped or (is_deal and lead == "count"):
        return True
    governor = row.follows(at, *ARTICLES)
    is_refused = governor in (*REFUSALS, *REMOVALS, "extra", "light")
    ends = row.kind(at + 1) in ("", "to", "with", "courtesy", "instead", *LEADS)
    if unit.informs[1:]:
        # "Poppadoms with the mango"
        is_few = not unit.informs[MOST_ASKED_ABOUT:]
        return is_few and ends and lead in ("the", "count") and not is_refused
    is_ordered = (hearing.head, unit.informs[0].value) in hearing.context.proposed
    is_own = not hearing.passage.language.common_words.issuperset(hearing.words(at).split())
    is_own &= not is_refused
    is_placed = lead in (*ARTICLES, "count", "inverting") and not is_refused and governor != "with"
    is_listed = lead in ("", *LEADS, "count") and (ends or row.cues[at + 1] == "twice")
    return is_ordered or (is_own and is_listed) or (is_placed and (ends or is_asked_about))


def follows_its_like(hearing: Hearing, at: int) -> bool:
    """A second choice of one slot: "garlic mayo and chilli"."""
    row, choices = hearing.row, {slot for _, slot in hearing.columns.choices}
    if row.kind(at - 1) != "and" or row.kind(at - 2) not in VALUES:
        return False
    earlier, own = ({act.slot for act in row.units[n].informs} for n in (at - 2, at))
    return bool(earlier & own & choices) and row.kind(at + 1) != "head"


def _is_a_family(hearing: Hearing, at: int) -> bool:
    """Several dishes end in the word: "naan", but not the garlic of "garlic naan"."""
    word, informs = hearing.words(at), hearing.row.units[at].informs
    endings = {(act.value or "").casefold().split()[-1] for act in informs}
    return bool(informs[1:]) and len(endings) == 1 and word.startswith(tuple(endings))


def is_listed_bare(hearing: Hearing, at: int) -> bool:
    """On a long menu, "rice" and "pilau" are ordered with no article."""
    row = hearing.row
    unit, common = row.units[at], hearing.passage.language.common_words
    is_own = not (unit.informs[1:] or unit.clipped or common.issuperset(hearing.words(at).split()))
    is_listed = row.kind(at - 1) in ("and", "with") or row.cues[max(at - 1, 0)] == "wanting"
    # "A madras, pilau, garlic naan"
    is_listed |= row.kind(at - 1) == "pause" and row.follows(at, "pause", "courtesy") == "head"
    is_listed |= at == 0 and row.precedes(at, "pause", "and", "a", "count") == "head"
    # "Go on then, pilau"
    is_listed |= row.before(at, *LEADS) < 0 < at
    return bool(hearing.columns.categories) and is_listed and (unit.is_category or is_own)
