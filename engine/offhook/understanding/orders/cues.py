"""What the cues beside a unit say of it. They weigh on the reader's word, and stand in for it."""

from offhook.acts import has
from offhook.domain.many import split_amount
from offhook.understanding.orders.hearing import Hearing
from offhook.understanding.orders.units import (
    ARTICLES,
    BREAKS,
    CHOICES,
    COPIES,
    LEADS,
    PLACES,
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
    ends = row.kind(at + 1) in ("", "courtesy", *LEADS)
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


def adds(row: Row) -> bool:
    """The turn is worded as an addition to the order."""
    return row.has("more", *COPIES) or row.precedes(-1, "filler", "pause") == "and"


def amends(row: Row, places: range) -> bool:
    """These units put what follows in the place of what came before."""
    if row.has("more", within=places):
        return False
    return row.has("change", "correction", "instead", within=places) or any(
        (row.kind(at), row.kind(at + 1)) in (("cancel", "it"), ("no", "pause"), ("no", "a"))
        or (row.kind(at), row.kind(at + 1)) in (("no", "count"), ("no", "filler"))
        for at in places
        if at or row.kind(at) != "no"
    )


def says_again(row: Row, first: int, second: int) -> bool:
    """Two heads are one thing: "a strong coffee, like an espresso"."""
    loose, exact, gap = row.units[first], row.units[second], range(first + 1, second)
    same = loose.informs == exact.informs
    if not (same or loose.covers.union(loose.informs).issuperset(exact.informs)):
        return False
    # "A coffee for me, a latte for her"
    if row.has("and", "more", "to", "with", "head", *COPIES, within=gap):
        return False
    start = row.before(second, *QUALITIES, *ARTICLES, "count", "word")
    cued = {"namely", "like", "only"}.intersection(row.cues[start:second])
    if cued or not row.has("pause", "stop", within=gap):
        return bool(cued)
    # "A coffee, a latte and a muffin" is a list.
    rest = range(second + 1, len(row.units))
    if row.has("head", "to", within=rest) and row.has("a", "count", within=gap):
        return False
    listed = ("a", "count") if same else ("count",)
    return row.has("stop", within=gap) or row.follows(second, *QUALITIES) not in listed


def is_for_another(row: Row, at: int) -> bool:
    """ "A latte, but my wife wants a small one"."""
    article = row.before(at, *QUALITIES)
    subject = row.before(article, "word")
    opens = row.kind(subject) == "the" and row.kind(subject - 1) in BREAKS
    is_one = row.precedes(article, *QUALITIES) == "one" and row.kind(article) == "a"
    return opens and is_one and subject < article - 2 and row.has("head", within=range(subject))


def describes_again(row: Row, head: int, at: int) -> bool:
    """The "one" from `at` on is the item at `head`: "she loves a mocha, so two small ones"."""
    one, gap = row.after(at - 1, "count", *QUALITIES), range(head + 1, at)
    if row.kind(one) != "one" or row.has("more", "head", *COPIES, within=range(head + 1, one)):
        return False
    # "A latte for me, a small one for my son"
    if row.kind(head + 1) == row.kind(one + 1) == "to":
        return False
    lead = row.before(at, "a", "pause", "stop", "filler", "courtesy")
    follows = row.follows(at, "a", "pause", "filler", "opener", "word") == "but"
    return bool(gap) and (follows or row.before(lead + 1, "with", *CHOICES) == head)


def is_taken_up(row: Row, at: int) -> bool:
    """The only head, for which a later "one" stands: "I owe her a mocha, so a small one"."""
    if row.kind(at) != "head" or row.kinds.count("head") > 1:
        return False
    ones = (n for n in range(at, len(row.units)) if row.kind(n) == "one")
    starts = (row.before(n, *QUALITIES, "count") + 1 for n in ones)
    return any(describes_again(row, at, start) for start in starts)


def count_odds(row: Row, at: int, asked: bool) -> float:
    """The log odds that a number counts items. "Two pumps" and "at table two" count none."""
    before, after = row.kind(at - 1), row.precedes(at, "extra", "more", "portion")
    # "Two brown sugars"
    after = "trimming" if row.kinds[at + 1 : at + 3] == ("strange", "trimming") else after
    is_age = row.cues[max(row.before(at, "filler"), 0)] == "being" and not row.leads_to_head(at)
    # "Ring the bell twice"
    is_adverb = row.cues[at] == "twice" and before in ("word", "strange")
    if row.cues[max(at - 1, 0)] == "namely" and after in ("", *LEADS, "courtesy"):
        # "Some poppadoms, say four"
        return 6.0
    if after == "measure" or is_age or (is_adverb and not row.leads_to_head(at)):
        return -6.0
    if (
        row.cues[at]
        or _is_share(row, at)
        or (row.kind(at + 1) == "again" and row.kind(at + 2) in ("", *LEADS, "courtesy", "of_them"))
        or row.is_enough(at)
        or (row.is_limited(at) and after in ("", *LEADS, "courtesy"))
    ):
        return 6.0
    if row.kind(row.after(at, *QUALITIES, "more", "of_them", "pause", "and")) in ("head", "one"):
        return 1.0 if after == "strange" or before in CHOICES else 4.0
    # "Two lattes, and I'd like one to be decaf"
    earlier = [n for n in range(at) if row.kind(n) == "count" and row.leads_to_head(n)]
    if (
        earlier
        and before in (*BREAKS, "opener", "word", "cancel", "make")
        and row.number(at) < row.number(earlier[-1])
    ):
        return 3.0
    ends = after in ("", *LEADS, "courtesy", "instead", "one")
    changes = row.has("change", "correction", within=range(at)) or amends(row, range(at))
    if "times" in (before, after) or after == "of_them" or (asked and not row.has("other")):
        return 4.0
    # "A latte for me and one for my wife"
    if (before, after) == ("and", "to") and row.has("head", within=range(at)):
        return 4.0
    if changes and (ends or after == "option"):
        return 4.0
    if before in ("with", "to", "word", "strange") and not (ends or after in ("with", "option")):
        return -4.0
    if after in ("with", "without", "option") and before != "with":
        return 4.0
    if after in ("trimming", "strange", "word"):
        # "Two sugars", but "two vanilla and one caramel".
        several = any(row.number(n) > 1 for n in earlier)
        lone = after == "trimming" and not several and row.has("head", within=range(at))
        return -6.0 if lone else -1.0 if before in BREAKS else -3.0
    return -4.0 if before in ("with", "to", "word", "strange") else 1.0 if ends else -1.0


def _is_share(row: Row, at: int) -> bool:
    """The count of some of the items before it: "two lattes, one's decaf", "one of each"."""
    if row.kinds[at + 1 : at + 3] == ("portion", "all"):
        return True
    described = row.kind(at - 1) in BREAKS and row.kind(at + 1) == "option"
    return described and _is_fewer(row, at) and not row.leads_to_head(at)


def _is_fewer(row: Row, at: int) -> bool:
    """Than some items before it."""
    wholes = (n for n in range(at) if row.kind(n) == "count" and row.leads_to_head(n))
    return any(row.number(at) < row.number(n) for n in wholes)


def is_a_share_of_them(row: Row, count: int) -> bool:
    """ "One of them lamb" and "one of them a korma", unlike "one of them muffins"."""
    if (row.kind(count), row.kind(count + 1)) != ("count", "of_them") or row.cues[count + 1]:
        return False
    head = row.after(count + 1, "a", "inverting", "opener", "word", "to", "correction", *CHOICES)
    is_apart = row.kind(count + 2) not in ("head", *CHOICES)
    return row.kind(head) == "head" and (is_apart or row.cues[head] in ("kind_of", "variety"))


def _is_put_on_an_item(row: Row, at: int) -> bool:
    """ "A doner and chips, garlic sauce on the doner"."""
    if row.kind(at) not in CHOICES or row.kind(at - 1) != "pause":
        return False
    is_named = row.kind(at + 3) == "head" or row.kinds[at + 3 : at + 5] == ("option", "one")
    if not is_named or row.kinds[at + 1 : at + 3] not in (("word", "the"), ("to", "the")):
        return False
    earlier = (unit for unit in row.units[:at] if unit.kind == row.kind(at + 3))
    return any({*unit.informs} & {*row.units[at + 3].informs} for unit in earlier)


def _is_done_to_the_next(row: Row, at: int) -> bool:
    """ "And could you heat up a muffin"."""
    if row.kind(at) != "option" or row.kind(at + 1) not in ("a", "count"):
        return False
    return row.leads_to_head(at + 1) and row.follows(at, "word", "courtesy") in ("opener", "and")


def start_odds(row: Row, previous: int, at: int) -> float:
    """The log odds that an item begins between two units."""
    gap, kind = range(previous + 1, at), row.kind(at)
    broken = row.has(*BREAKS, within=gap)
    if "doubled" in (row.cues[previous], row.cues[at]) or _is_done_to_the_next(row, at):
        return 9.0
    if _is_done_to_the_next(row, previous):
        return -9.0
    if row.has("instead_of", "times", within=gap) or (row.kind(previous) == "count" and not broken):
        return -6.0
    is_closed = row.has("and", within=gap) or (broken and row.cues[previous] == "twice")
    is_closed &= row.kind(previous) == "count" and row.has("head", within=range(previous))
    if is_closed and row.leads_to_head(at) and not amends(row, gap):
        # "A korma, make that two, and chips"
        return 7.0
    if row.cues[at] == "twice" and not row.leads_to_head(at):
        return -9.0
    if row.cues[at] in ("kind_of", "variety") and row.follows(at, "a") != "word" and not broken:
        return -9.0
    is_a_side = row.cues[previous] == "discussed" and row.kind(previous + 1) == "with"
    if row.cues[at] == "deal_of" or (is_a_side and kind == "head" and at == previous + 2):
        return 9.0
    if is_a_share_of_them(row, previous) and row.kind(at) == "head" and not broken:
        return -9.0
    if _is_put_on_an_item(row, previous) and not broken:
        return -7.0
    if _is_put_on_an_item(row, at):
        return 7.0
    if kind == "count" and row.cues[at - 1] == "namely" and not row.leads_to_head(at):
        return -7.0
    if kind in PLACES and kind != "all":
        return 3.0 if broken else 0.0
    is_refused = row.kind(previous) == "head" and row.kind(previous - 1) == "no"
    if is_refused and broken and row.leads_to_head(at):
        # "No naan after all, make it two chapatis"
        return 4.0
    is_of_some = kind == "count" and row.kind(at + 1) == "of_them" and broken
    if is_of_some and row.kind(row.after(at + 1, "with")) in CHOICES and _is_fewer(row, at):
        # "Three lattes, and make one of them soy" changes no count.
        return 5.5
    if amends(row, gap) and row.follows(at, *QUALITIES) != "the":
        return -6.0
    if not broken and row.has("change", within=range(previous)) and kind != "count":
        return -5.0
    if broken and (_is_share(row, at) if kind == "count" else is_for_another(row, at)):
        return 7.0
    between = row.kinds[previous + 1 : at]
    first_head = kind == "head" and not row.has("head", within=range(at))
    # "Ice the chai"; "a 12 oz. americano"
    if first_head and row.kind(previous) == "option" and between in (("the",), ("pause",)):
        return -7.0
    opens = kind in ("count", *COPIES, *PLACES) or row.follows(at, "portion") in (
        "a",
        "the",
        "more",
    )
    if opens and (kind in COPIES or row.leads_to_head(at)):
        return 3.0 if broken else 0.0 if row.has("to", "off", "word", within=gap) else 2.0
    # "And one of your almond courses" is an item, though none that the menu has.
    unknown = row.kind(row.after(at, *QUALITIES) - 1) == "strange"
    if opens and broken and unknown and kind in ("count", "option"):
        return 5.5
    # "Two lattes, one decaf", "and one for my wife"
    if kind == "count" and broken and row.kind(at + 1) in (*CHOICES, "with", "to", "of_them"):
        return 5.5
    if opens and kind != "all" and not row.has("with", *REFUSALS, within=gap):
        return 1.0 if broken or kind == "count" else -2.0
    if row.has("with", "extra", "light", *REFUSALS, within=gap) and kind != "head":
        # "A burger with large fries"
        return -2.0 if kind == "option" and row.leads_to_head(at) else -5.0
    if kind == "head":
        qualified = (
            row.kind(previous) in CHOICES and row.before(at, "portion", "strange") == previous
        )
        # "Madras chips" is two dishes, whatever the reader makes of so few words.
        return -5.0 if qualified else 2.0 if row.kind(previous) == "head" else 0.0
    if kind in VALUES and row.leads_to_head(at):
        return (-1.0 if kind == "option" else -3.0) + broken
    return -3.0
