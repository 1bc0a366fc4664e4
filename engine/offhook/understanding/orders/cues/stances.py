"""What the cues say the caller does with a value: wants, refuses, takes off or only mentions it."""

from offhook.acts import has
from offhook.domain.many import split_amount
from offhook.understanding.orders.cues.relations import (
    adds,
    is_a_share_of_them,
)
from offhook.understanding.orders.hearing import Hearing
from offhook.understanding.orders.units import (
    ARTICLES,
    BREAKS,
    CHOICES,
    ENDS,
    LEADS,
    QUALITIES,
    REFUSALS,
    REMOVALS,
    VALUES,
    Row,
)
from offhook.understanding.reader.labels import Stance

Factors = dict[Stance, float]

# A sure cue outweighs the reader. A likely one decides only where the reader is in doubt.
SURE, LIKELY = 5000.0, 60.0
_IDLE = ("word", "filler", "courtesy")
_BEFORE_OPTION = (*ARTICLES, *_IDLE, "strange", "portion", "measure", "off", "it")


def head_stances(hearing: Hearing, at: int) -> Factors:
    row, context = hearing.row, hearing.context
    if row.cues[at] in ("discussed", "kind_of", "deal_of"):
        return {"ref": SURE * SURE} if row.cues[at] == "discussed" else {"wanted": SURE}
    if row.units[at].rank and row.follows(at, "portion", "the") not in (*REMOVALS, "take"):
        return {"ref": SURE}
    if row.cues[at] == "variety" and (
        row.follows(at, "inverting") == "head" or is_a_share_of_them(row, at - 2)
    ):
        return {"wanted": SURE}
    first = row.before(at, *QUALITIES, "count")
    article = row.kind(first) if row.kind(first) in ARTICLES else ""
    governor = row.before(at, *QUALITIES, "count", *ARTICLES, *_IDLE)
    cue, bare = row.kind(governor), first == at - 1
    if is_disputed(hearing, at):
        return {"ref": SURE * SURE}
    then = row.after(at, *LEADS, "no")
    is_recounted = row.kinds[then : then + 3] == ("change", "it", "count")
    if is_recounted and row.is_indefinite(at) and not row.leads_to_head(then + 2):
        # "A korma, sorry, make that two" takes nothing back.
        return {"wanted": SURE}
    if "keeping" in row.cues[max(governor, 0) : at]:
        return {"ref": SURE * SURE}
    if "dislike" in row.cues[max(governor, 0) : at] and row.cues[first] in ("dislike", ""):
        return {"no": SURE}
    # "Leave the rice"
    ends = row.kind(at + 1) in ENDS
    is_left = cue == "take" and row.cues[governor] == "leaving" and article == "the" and ends
    if cue in REMOVALS or is_left or (cue == "take" and row.precedes(at, *_IDLE) == "off"):
        # In "take off the vanilla on the latte", the latte stays.
        between = range(governor, row.before(at, *QUALITIES))
        return {"ref": SURE} if row.has(*CHOICES, within=between) else {"off": SURE}
    if cue in BREAKS and article == "the" and row.precedes(at, *_IDLE, "off") in ("", *BREAKS):
        # In "drop the latte and the muffin", the verb holds for both, but not for "just the tea".
        earlier = row.before(governor + 1, *BREAKS)
        if row.kind(earlier) == "head" and head_stances(hearing, earlier).get("off"):
            return {"ref": SURE * SURE} if row.is_limited(at) else {"off": SURE}
    if has(context.acts, "removed") and _is_one_more_of_those(row, at):
        return {"off": SURE}
    if cue == "instead_of":
        return {"was": SURE}
    if cue == "change" and article != "a" and (article or row.precedes(at) in ("to", "with")):
        return {"ref": SURE}
    refuses = (cue == "without" and (bare or article)) or (cue == "no" and bare and not article)
    if refuses and not is_bare_no(hearing, governor, at):
        return {"no": SURE}
    which = any(
        (a.act, a.slot) == ("request", hearing.head) and a.value and a.item for a in context.acts
    )
    if which or (context.prompt == "select" and hearing.head in context.asked):
        return {"ref": 0.0}
    informs = row.units[at].informs
    named = any(unit.informs == informs for unit in row.units[:at])
    # "No onions, and chips"
    fresh: Factors = {"no": 0.01} if cue in ("and", "pause") else {}
    if not (hearing.may_have_order or named):
        return {**fresh, "ref": 0.0, "off": 0.0}
    # "I'll have the mocha" points at the menu, unless the turn has just ordered one.
    known = any((act.slot, act.value) in context.proposed for act in informs)
    if _is_recounted(row, at, known or named):
        return {"ref": SURE}
    if article in ("the", "of_them") and cue != "more":
        # "I'd like the korma hot" is about one that the order has.
        # So is "could you toast the croissant".
        afresh = row.cues[governor] == "wanting" or adds(row)
        if cue == "opener" and not (
            named or (known and (row.kind(at + 1) == "option" or not afresh))
        ):
            return {"ref": 1.0} if known or hearing.is_marked(at, "ref") else {}
        return {} if cue == "to" and row.has("change", within=range(at)) else {"ref": SURE}
    # An item that is named again at the read-back, or with "only", is being put right.
    mends = context.prompt == "read_back" or row.is_limited(at)
    heads = (n for n, kind in enumerate(row.kinds) if kind == "head" and n != at)
    is_alone = all(row.follows(n, *ARTICLES, *QUALITIES) in REMOVALS for n in heads)
    if mends and known and is_alone and not adds(row):
        return {"ref": SURE}
    return {"wanted": 3.0} if article == "a" or cue == "more" else fresh


def is_disputed(hearing: Hearing, at: int) -> str:
    """The cue of "too many cokes" or "the rice is wrong", in a turn that says no more."""
    row = hearing.row
    if row.kinds.count("head") > 1 or row.has("count", *CHOICES) or not hearing.may_have_order:
        return ""
    is_counted = row.cues[max(row.before(at, *QUALITIES), 0)] == "too_many"
    return "too_many" if is_counted else "wrong" if row.cues[at + 1 : at + 2] == ("wrong",) else ""


def _is_one_more_of_those(row: Row, at: int) -> bool:
    """ "Take off the korma." "And one of the rices." """
    opens = row.kind(row.before(at, *QUALITIES, "count", "the", "of_them")) == "and"
    opens &= row.kind(row.after(-1, "filler", "pause")) == "and" and row.kinds.count("head") == 1
    ends = not row.precedes(at, "courtesy", "stop", "pause", "more")
    return opens and ends and row.follows(at, *QUALITIES) == "of_them"


def _is_recounted(row: Row, at: int, known: bool) -> bool:
    """ "One croissant is plenty"; "actually, three lattes". One that the order lacks is added."""
    count = row.before(at, *QUALITIES)
    if row.kind(count) != "count" or adds(row) or row.kind(at + 1) == "to":
        return False
    # "No, one mocha will do" puts it in another's place.
    if not known and row.has("no", "change", "correction", "instead", "instead_of"):
        return False
    lead = row.before(count, "pause", "opener", "word", "no")
    leads = "actually" in row.cues[max(row.before(lead + 1, *LEADS), 0) : count]
    trails = "actually" in row.cues[at : row.after(at, "pause", "filler", "courtesy")]
    return row.is_enough(count) or ((leads or trails) and row.kinds.count("head") == 1)


def option_stances(hearing: Hearing, at: int) -> Factors:
    row = hearing.row
    governor = row.before(at, *_BEFORE_OPTION)
    cue = row.kind(governor)
    if cue in ("extra", "light"):
        if row.follows(governor, *ARTICLES, "word") in (*REFUSALS, *REMOVALS):
            return {"no": SURE}
        return {"extra": SURE} if cue == "extra" else {"light": SURE}
    if cue in (*REFUSALS, *REMOVALS) or (
        cue == "take" and row.precedes(at, *CHOICES, "and") == "off"
    ):
        answers = cue == "no" and row.kind(governor + 1) in ARTICLES
        return {"no": 0.0} if answers or is_bare_no(hearing, governor, at) else {"no": SURE}
    if cue == "instead_of":
        return {"was": SURE}
    if (
        cue == "change"
        and row.precedes(at) in ("to", "with")
        and row.kind(at - 1) not in ("a", "it")
    ):
        # "Change the vanilla to caramel" takes one away, where the slot could hold both.
        return {"was": SURE} if row.kind(at) == "trimming" else {"ref": SURE}
    if row.kind(at - 1) == "measure":
        # "A shot of caramel" is the usual amount.
        return {"wanted": 3.0, "light": 0.0, "extra": 0.0}
    if cue in ("with", "more"):
        return {"wanted": 3.0}
    if cue not in (*CHOICES, "and", "pause"):
        return {}
    if any(split_amount(act.value or "")[0] for act in row.units[at].informs):
        # In "no onions and extra cheese", a menu may list the last two words as one value.
        return {"no": 1 / SURE}
    # A refusal holds for a list, but an amount seldom does.
    lister = row.before(at, *CHOICES, "and", "pause", "the", "strange")
    if row.kind(lister) in (*REFUSALS, *REMOVALS) and row.kind(lister + 1) not in BREAKS:
        slots = {act.slot for act in row.units[at].informs}
        is_choice = not slots.isdisjoint(slot for _, slot in hearing.columns.choices)
        if is_choice and row.kinds[lister + 1 : lister + 3] == ("strange", "pause"):
            # In "no salad, chilli sauce", the dish has to have some sauce.
            return {"no": 1 / SURE}
        fresh = row.leads_to_head(at) or is_bare_no(hearing, lister, lister + 1)
        # In "no foam, no sugar and oat milk", each refusal has a "no" of its own.
        if row.kind(lister) == row.follows(lister, *CHOICES, "and", "pause") == "no":
            return {"no": 0.02}
        same_slot = row.kind(lister + 1) in (row.kind(at), "the", "strange")
        return {"no": LIKELY} if same_slot and not fresh else {}
    return {"extra": 0.02, "light": 0.02, "no": 0.02 if row.kind(lister) == "with" else 0.2}


def is_bare_no(hearing: Hearing, no: int, at: int) -> bool:
    """ "No large" for "no, large": a recogniser may leave the comma out."""
    row, context = hearing.row, hearing.context
    if (no, row.kind(no)) != (0, "no") or context.prompt not in ("confirm", "read_back"):
        return False
    known = any((act.slot, act.value) in context.proposed for act in row.units[at].informs)
    return row.kind(at) in ("head", "option") and not known


def is_habit(row: Row, at: int) -> bool:
    """ "I usually have a latte, but today a mocha"; "I've had two coffees already"."""
    start = row.before(at, *VALUES, *ARTICLES, "count", "portion", "strange", "and")
    if start >= 0 and row.cues[start] == "had":
        return True
    end = row.after(at, *VALUES, "portion", "filler")
    if row.cues[end : end + 1] == ("ago",) and row.has("head", within=range(end, len(row.units))):
        return True
    if "usually" not in row.cues[:at]:
        return False
    start, end = row.cues.index("usually"), len(row.kinds)
    turn = next((n for n in range(start, end) if row.kinds[n] == "but"), end)
    return at < turn and row.has("head", within=range(turn, end))


def is_announced(row: Row, at: int) -> bool:
    """It is only the reason for what follows: "he wants a tea, so swap the mocha for a tea"."""
    so = row.after(at, "pause", "word", "instead", "filler")
    if row.kind(at) != "head" or row.kind(so) != "but":
        return False
    meant = row.units[at].covers.union(row.units[at].informs)
    later = (n for n in range(so, len(row.units)) if row.kind(n) == "head")
    return any(
        meant.issuperset(row.units[n].informs)
        and row.follows(n, "a", *QUALITIES) == "to"
        and row.has("change", within=range(so, n))
        and row.has("head", within=range(so, n))
        for n in later
    )


def is_said_of_somebody(row: Row, at: int) -> bool:
    """ "We're not camels" and "we're people, not camels" refuse nothing."""
    refusal = row.before(at, "a", *CHOICES)
    contrasts = row.kinds[max(refusal - 2, 0) : refusal] == ("strange", "pause")
    subject = row.before(refusal - 2, "a") if contrasts else refusal - 1
    is_subject = row.kind(subject) == "opener" and row.cues[subject] != "wanting"
    return row.kind(refusal) in REFUSALS and is_subject
