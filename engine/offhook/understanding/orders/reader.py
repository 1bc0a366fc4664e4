"""Reads a turn that may order several items, or change an order.

The lexicon says which words may be which values, the reader and the cues say what is done with
each, and the decoder makes items of them. The sentence reader finds all else that the turn does.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from dataclasses import replace
from datetime import datetime
from functools import cache, partial
from heapq import nlargest
from operator import itemgetter

from offhook.acts import EXTENTS, Act, Acts, has
from offhook.domain.model import Domain
from offhook.domain.values.listed import Listed
from offhook.domain.verbatim.written import Passage
from offhook.understanding.consistency import ActSet
from offhook.understanding.context import Context
from offhook.understanding.meaning import AFFIRM, Meaning, Models, SentenceReader
from offhook.understanding.odds import normalised
from offhook.understanding.orders.acts import Order, OrderBuilder
from offhook.understanding.orders.clauses import Clause, clause_places, is_finish, is_question
from offhook.understanding.orders.closing import with_closing_details
from offhook.understanding.orders.cues.stances import is_bare_no
from offhook.understanding.orders.decoder import decode
from offhook.understanding.orders.evidence import Evidence, follows_up
from offhook.understanding.orders.hearing import Hearing
from offhook.understanding.orders.menu.durations import Durations
from offhook.understanding.orders.paraphrases import Paraphrases
from offhook.understanding.orders.party.shares import shared_out
from offhook.understanding.orders.scanning.scanner import Scanner
from offhook.understanding.orders.units import (
    COPIES,
    LEADS,
    PLACES,
    REFUSALS,
    REMOVALS,
    VALUES,
    Unit,
)
from offhook.understanding.reader.labels import WordRole
from offhook.understanding.reader.marking import Marked
from offhook.understanding.reader.model import Reader
from offhook.understanding.sites import Sentence
from offhook.understanding.spotting.screening import MOST_WORDS
from offhook.understanding.weights import Floats

# Reads some of a hearing's words.
_Read = Callable[[Sequence[int]], Meaning]

_MOST_WAYS = 8
_UNLIKELY, _FAINT, _EVEN, _LIKELY = 1e-3, 0.15, 0.5, 0.6
_SURELY_DONE = 0.8
_OF_EACH = ("count", "portion", "all")
# The line has told of no more than these at once.
_MOST_OF_EACH = 5
_OF_AN_ITEM: tuple[WordRole, ...] = ("item", "option")
_CLOSING = frozenset([Act("that_is_all")])
_PLAIN = {
    *VALUES, "other", "count", "a", "with", "and", "then", "filler", "actually", "wanting",
    "please", "caller_will",
}  # fmt: skip
_ABOUT_ITEMS = (*VALUES, *REMOVALS, *PLACES, "count", "strange", *COPIES, "take")


class ItemReader:
    def __init__(self, domain: Domain, models: Models, reader: Reader | None = None) -> None:
        self._paraphrases = Paraphrases(domain, reader) if reader and models.heed else None
        self._reader = SentenceReader(domain, models)
        self._scanner = Scanner(domain, models.vocabulary.everyday)
        self._language, self._taught = domain.language, models.orders
        self._listed = {name for name, kind in domain.types.items() if isinstance(kind, Listed)}
        self._times = {name for name, kind in domain.types.items() if kind.name == "time"}
        addresses = {name for name, kind in domain.types.items() if kind.name == "address"}
        self._asked_about, self._durations = self._listed | addresses, Durations(domain)
        ordering = [name for name, task in domain.spec.tasks.items() if task.items]
        self._task = ordering[0] if len(ordering) == 1 else None

    def read(
        self,
        text: str,
        context: Context,
        prior: Floats | None,
        now: datetime,
        marked: Marked | None = None,
    ) -> Meaning:
        said = self._language.words(text)
        if self._taught and (acts := self._taught.acts(said, context)) is not None:
            meaning = self._reader.read(text, context, prior, now, marked)
            return replace(meaning, act_sets={frozenset(acts): 1.0}, places=_places(acts))
        passage, scanner = Passage(text, self._language), self._scanner
        if passage.words != said:
            passage = Passage(" ".join(said), self._language)
        marked = marked if marked and marked.words == passage.words else None
        row = scanner.scan(passage, context, now, marked.marks if marked else None)
        slots = scanner.kinds, scanner.head, scanner.quantity
        discussed = scanner.discussed(context)
        hearing = Hearing(
            passage, row, context, marked, *slots, discussed, scanner.headcount, scanner.columns
        )

        @cache
        def read(words: Sequence[int]) -> Meaning:
            if plain := self._plain(hearing, words):
                return plain
            part, marks = hearing.part(words)
            return self._reader.read(part, context, prior, now, marks)

        browsed = [*scanner.browsed(context)]
        ordered = _one_of_each(hearing, read, browsed) or _taken_up(hearing, read, browsed)
        ordered = ordered or (_as_an_order(hearing, read) if row.has(*_ABOUT_ITEMS) else None)
        meaning = _without_stray_task(ordered or _as_a_whole(hearing, read), hearing, self._task)
        meaning = _about_what_was_discussed(meaning, hearing, self._scanner.of_items)
        meaning = _without_what_is_asked_about(meaning, hearing, self._asked_about)
        meaning = with_closing_details(meaning, hearing, self._listed, self._times)
        meaning = self._durations.revised(meaning, hearing, now)
        return self._paraphrases.revised(meaning, hearing) if self._paraphrases else meaning

    def _plain(self, hearing: Hearing, words: Sequence[int]) -> Meaning | None:
        """Words such as "can I get a large latte to go" leave the sentence reader nothing to do."""
        units = [unit for unit in hearing.row.units if unit.start in words and unit.span]
        said = tuple(hearing.passage.words[at] for at in words)
        kinds = {unit.cue or unit.kind for unit in units}
        others = [unit for unit in units if unit.kind == "other"]
        told = frozenset(act for unit in others for act in unit.informs)
        odd = [unit for unit in units if (unit.cue or unit.kind) not in _PLAIN]
        # "Deliver it"
        odd = [u for u in odd if u.kind != "it" or all(u.start != each.end for each in others)]
        if not kinds & {"head", "other"} or any(unit.doubtful for unit in units):
            return None
        # Most lesser hearings of an order have a word wrong, and do nothing else by it.
        if odd and not ("head" in kinds and not odd[1:] and _is_idle(odd[0], hearing.marked)):
            return None
        # A number beside no item may be anything, and so may a value of several slots.
        if len(told) != len({act.slot for act in told} & self._listed) or (
            "count" in kinds and "head" not in kinds
        ):
            return None
        task = self._task if kinds >= {"wanting", "head"} else None
        return Meaning(Sentence(said, said, sites=()), {told: 1.0}, {}, {task: 1.0}, None)


def _is_idle(unit: Unit, marked: Marked | None) -> bool:
    """A single word, in a turn in which the reader finds nothing but an order."""
    if not (marked and len(unit.span) == 1 and unit.kind in ("word", "strange", "the", "but")):
        return False
    acts = (chance for act, chance in marked.marks.acts.items() if act not in ("book", "done"))
    return max(*acts, marked.marks.role(unit.span, "note", "name", "address")) < _FAINT


def _about_what_was_discussed(meaning: Meaning, hearing: Hearing, of_items: Set[str]) -> Meaning:
    """ "What's in the korma?" "Is it hot?" """
    if not hearing.discussed or hearing.row.has("head"):
        return meaning
    act_sets: dict[ActSet, float] = defaultdict(float)
    for acts, share in meaning.act_sets.items():
        asks = any(act.act == "request" and act.slot in of_items for act in acts)
        act_sets[acts | {hearing.discussed} if asks else acts] += share
    return replace(meaning, act_sets=act_sets)


def _without_what_is_asked_about(meaning: Meaning, hearing: Hearing, slots: Set[str]) -> Meaning:
    """ "How much is delivery?" and "do you deliver to Headingley?" settle nothing."""
    row, sets = hearing.row, meaning.act_sets.items()
    asks = sum(share for acts, share in sets if has(tuple(acts), "request"))
    if not (asks > _FAINT and hearing.marked and hearing.marked.marks.acts["question"] > _LIKELY):
        return meaning
    clauses = clause_places(row)
    idle = {
        act
        for places in clauses
        if is_question(row, places) or not clauses[1:]
        for unit in row.units[places.start : places.stop]
        if unit.kind == "other" and unit.cue != "place"
        for act in unit.informs
        if act.slot in slots and row.kind(row.after(places.start - 1, *LEADS)) != "other"
    }
    act_sets: dict[ActSet, float] = defaultdict(float)
    for acts, share in sets:
        act_sets[acts - idle if asks > _EVEN or has(tuple(acts), "request") else acts] += share
    return replace(meaning, act_sets=act_sets)


def _without_stray_task(meaning: Meaning, hearing: Hearing, ordering: str | None) -> Meaning:
    """An answer or a further item is about no earlier order, unless the reader says so."""
    best, row = meaning.best, hearing.row
    slots = {act.slot for act in best if act.act == "inform"}
    answers = not (slots - {hearing.head}).isdisjoint(hearing.context.requested)
    answers |= hearing.context.prompt == "reqmore" and Act("that_is_all") in best
    adds = ordering and hearing.context.prompt == "reqmore" and hearing.head in slots
    if not (hearing.marked and (answers or (adds and not row.has("change", *REMOVALS)))):
        return meaning
    said = hearing.marked.marks.acts
    # "For here, I mean to go" changes only itself.
    mends_itself = answers and row.has("correction") and not row.has("change", *REMOVALS)
    if max(said["cancel"], said["change"], said["lookup"]) > _LIKELY and not mends_itself:
        return meaning
    orders = 0.0 if answers else meaning.tasks.get(ordering, 0.0)
    return replace(meaning, tasks={ordering: orders, None: 1 - orders} if orders else {None: 1.0})


def _one_of_each(hearing: Hearing, read: _Read, browsed: Sequence[Act]) -> Meaning | None:
    """ "Would you like lamb samosa or vegetable samosa?" "One of each." """
    row, asking = hearing.row, ("select", hearing.head)
    offered = [act.value for act in hearing.context.acts if (act.act, act.slot) == asking]
    if not offered and len(browsed) <= _MOST_OF_EACH:
        offered = [act.value for act in browsed]
    at = next((n for n in range(len(row.units)) if row.kinds[n : n + 3] == _OF_EACH), None)
    if at is None or not (offered and hearing.quantity) or row.has(*VALUES):
        return None
    told = ({hearing.quantity: str(row.number(at)), hearing.head: name} for name in offered)
    acts = tuple(Act("inform", *pair, n) for n, item in enumerate(told, 1) for pair in item.items())
    meaning = read(range(len(hearing.passage.words)))
    return replace(
        meaning, act_sets={frozenset(acts): 1.0}, places=_places(acts), tasks={None: 1.0}
    )


def _taken_up(hearing: Hearing, read: _Read, browsed: Sequence[Act]) -> Meaning | None:
    """ "We have Keema Naan." "Go on then, one please." """
    row = hearing.row
    if len(browsed) != 1 or not hearing.marked or row.has(*VALUES, "other", "finished", *REFUSALS):
        return None
    meaning = read(range(len(hearing.passage.words)))
    agrees = sum(p for acts, p in meaning.act_sets.items() if AFFIRM in acts)
    if max(agrees, hearing.marked.marks.acts["yes"]) < _EVEN:
        return None
    counts = [unit.informs[0] for unit in row.units if unit.kind == "count"][:1]
    acts = tuple(replace(act, item=1) for act in (*counts, *browsed))
    return replace(
        meaning, act_sets={frozenset(acts): 1.0}, places=_places(acts), tasks={None: 1.0}
    )


def _as_a_whole(hearing: Hearing, read: _Read) -> Meaning:
    """A turn that names no item."""
    row, words = hearing.row, range(len(hearing.passage.words))
    remarks = {at for unit in row.units if unit.cue == "remark" for at in unit.span}
    meaning = (
        read(tuple(at for at in words if at not in remarks) or words) if remarks else read(words)
    )
    closing = frozenset[Act]()
    if ends := [unit for at, unit in enumerate(row.units) if is_finish(row, at)]:
        # "That's it" is a yes where one is awaited. Elsewhere, it would be taken for a no.
        agrees = sum(p for acts, p in meaning.act_sets.items() if AFFIRM in acts) > 0.5
        if not (agrees and hearing.context.prompt in ("read_back", "confirm", "question")):
            meaning = read(tuple(at for at in words if at not in ends[0].span))
            closing = _CLOSING
    if _starts_over(hearing):
        return replace(meaning, act_sets={frozenset([Act("restart")]): 1.0})
    act_sets: dict[ActSet, float] = defaultdict(float)
    said = hearing.marked.marks.acts if hearing.marked else {}
    done = (
        hearing.context.prompt == "reqmore"
        and max(said.get("done", 0), said.get("no", 0)) > _LIKELY
    ) or _is_just_what_was_ordered(hearing)
    values = (at for at, kind in enumerate(row.kinds) if kind in VALUES)
    rejected = (at for at in values if not row.units[at].doubtful or hearing.is_chat(at))
    passed_over = {act for at in rejected for act in row.units[at].informs}
    # "No, honey, that's all"
    passed_over |= {act for unit in row.units if unit.kind == "filler" for act in unit.informs}
    # "I don't want to start over"
    anew = (at for at, cue in enumerate(row.cues) if cue == "anew")
    # "Scrap the plain" is about one thing, though the line does not know which.
    names_one = any(row.kinds[n : n + 2] == ("cancel", "the") for n in range(len(row.units)))
    names_one &= bool(
        hearing.marked and any(any(hearing.marked.marks.spans(r)) for r in _OF_AN_ITEM)
    )
    # "Never mind, I'll collect it" drops only what was just asked about.
    goes_on = row.has("other") or has(hearing.context.acts, "answer")
    is_slight = row.has("cancel") and goes_on and {"anew", "afresh"}.isdisjoint(row.cues)
    is_slight &= hearing.head in hearing.context.held and not row.has("all", "the")
    keeps_on = (
        names_one
        or is_slight
        or any(row.follows(at, "to", "word") in ("cancel", "without") for at in anew)
    )
    asks = said.get("question", 0) > _EVEN
    told = (u for u in row.units if u.cue == "named" or (u.cue == "place" and not asks))
    named = [unit.informs[0] for unit in told]
    for acts, share in meaning.act_sets.items():
        acts = acts.union(name for name in named if all(a.slot != name.slot for a in acts))
        # The decoder has found that no number here counts items, and that no value is ordered.
        idle = {act for act in acts if act.slot == hearing.quantity and act.slot and act.value}
        idle |= set() if has(tuple(acts), "request", "confirm") else passed_over
        idle |= {Act("restart")} if keeps_on else set()
        # "No, just the drink"
        declined = ("unlisted", "change") if "only" in row.cues else ("unlisted",)
        idle |= {act for act in acts if done and act.act in declined}
        # "Anything else?" "That's grand."
        idle |= {AFFIRM} if done and said.get("done", 0) > _SURELY_DONE else set()
        act_sets[(acts - idle | closing) or (_CLOSING if done else frozenset())] += share
    return replace(meaning, act_sets=act_sets)


def _is_just_what_was_ordered(hearing: Hearing) -> bool:
    """ "Anything else?" "Just the drink." """
    row = hearing.row
    at = row.after(-1, *LEADS, "no")
    is_short = row.kind(at) == "the" and not row.precedes(at + 1, *LEADS, "courtesy")
    is_named = row.kind(at + 1) == "word" or (
        is_short and at + 1 < len(row.units) and row.units[at + 1].doubtful
    )
    return hearing.context.prompt == "reqmore" and is_short and is_named and "only" in row.cues[:at]


def _starts_over(hearing: Hearing) -> bool:
    """It opens with that command, which a request after it does not drown: "start over, I ..."."""
    row = hearing.row
    at = row.after(-1, *LEADS, "no", "opener", "courtesy", "correction")
    goes_on = row.kind(at + 1) in ("pause", "stop", "and", "opener", "courtesy")
    return row.cues[at : at + 1] == ("anew",) and goes_on and not row.has("other")


def _as_an_order(hearing: Hearing, read: _Read) -> Meaning | None:
    clauses = [_clause(hearing, places, read) for places in clause_places(hearing.row)]
    ways = nlargest(_MOST_WAYS, decode(hearing, Evidence(hearing, clauses)), key=itemgetter(1))
    if not (ways and ways[0][0]):
        return None
    act_sets: dict[ActSet, float] = defaultdict(float)
    places: dict[Act, int] = {}
    besides = cache(partial(_beside, clauses))
    for rank, (groups, weight) in enumerate(ways):
        if weight < _UNLIKELY * ways[0][1]:
            break
        order = OrderBuilder(hearing, shared_out(hearing, groups)).order()
        named = any(use.informs for group in groups for use in group)
        # "The second one" alone chooses among offers.
        if not (
            rank
            or named
            or "doubled" in hearing.row.cues
            or order.aside
            or has(order.numbered, "inform", "remove")
        ):
            return None
        ordering = {use.at for group in groups for use in group if use.stance != "ask"}
        for beside, share in besides(tuple(not ordering.isdisjoint(c.places) for c in clauses)):
            acts = tuple(_joined(hearing, order, beside))
            act_sets[frozenset(acts)] += weight * share
            places = _places(acts, hearing.row.units) | places
    meanings = [clause.meaning for clause in clauses]
    whole = Sentence(
        tuple(word for meaning in meanings for word in meaning.sentence.words),
        tuple(word for meaning in meanings for word in meaning.sentence.plain),
        sites=(),
    )
    # "Cancel the muffin" does not ask for the task that cancels an order.
    tasks: list[Mapping[str | None, float]] = [{None: 1.0}]
    tasks += (clause.meaning.tasks for clause in clauses if not (clause.edits or clause.asks))
    return replace(
        max(meanings, key=lambda each: (each.likelihoods is not None, len(each.sentence.words))),
        sentence=whole,
        act_sets=normalised(act_sets),
        places=places,
        tasks=min(tasks, key=lambda shares: shares.get(None, 0.0)),
    )


def _clause(hearing: Hearing, places: range, read: _Read) -> Clause:
    units = hearing.row.units[places.start : places.stop]
    return Clause(hearing, places, read(range(units[0].start, units[-1].end)))


def _beside(clauses: Sequence[Clause], ordering: Sequence[bool]) -> list[tuple[Acts, float]]:
    beam: list[tuple[Acts, float]] = [((), 1.0)]
    for clause, orders in zip(clauses, ordering, strict=True):
        ways = clause.beside(orders)
        longer = (((*said, *acts), p * q) for said, p in beam for acts, q in ways.items())
        beam = nlargest(_MOST_WAYS, longer, key=itemgetter(1))
    return beam


def _joined(hearing: Hearing, order: Order, beside: Acts) -> Iterator[Act]:
    row = hearing.row
    if again := follows_up(hearing):
        beside = tuple(again)
    refuses = has(order.numbered, "deny", "remove") and not any(
        act.value in EXTENTS for act in order.numbered
    )
    if (no := row.opening_no()) is not None and not row.has("correction"):
        names = any(
            a.act in ("inform", "unclear") and a.slot == hearing.head for a in order.numbered
        )
        # "No, and a muffin" puts nothing in another's place, but "no, a tea without sugar" does.
        adding = row.precedes(no, "pause", "filler") == "and" or row.has("more")
        replaces = (
            names and row.kind(no + 1) in LEADS and not has(order.numbered, "remove", "refer")
        )
        # "No naan, just a rice"
        refuses |= row.kind(no + 1) == "head" and not is_bare_no(hearing, no, no + 1)
        if not (names and adding) and (replaces or not (refuses or order.aside)):
            yield Act("negate")
    if _wants_no_more(hearing, order):
        yield Act("that_is_all")
    # "A latte, any size": what the sentence reader says of an item's slot is about the last one.
    given = {act.slot for act in order.numbered}
    last = order.numbered[-1].item if order.numbered else None
    for act in beside:
        if act.slot not in hearing.kinds or act.act in ("request", "confirm"):
            # An item's note has the same words, and names the item.
            twice = act.act == "note" and any(
                (act.value or "") in (note.value or "") for note in order.aside
            )
            yield from () if twice else (act,)
        elif act.slot not in given:
            yield replace(act, item=last)
    yield from order.aside
    yield from order.asked if has(beside, "request") else ()
    # "What syrups are there? I like vanilla" begins no order.
    named = hearing.may_have_order or any(act.slot == hearing.head for act in order.numbered)
    yield from order.numbered if named or not has(beside, "request") else ()


def _wants_no_more(hearing: Hearing, order: Order) -> bool:
    """ "Anything else?" "No, just the latte." """
    heads = [at for at, kind in enumerate(hearing.row.kinds) if kind == "head"]
    if hearing.context.prompt != "reqmore" or not (heads and order.numbered):
        return False
    points = all((act.act, act.slot) == ("refer", hearing.head) for act in order.numbered)
    return points and not hearing.discussed and hearing.row.is_limited(heads[0])


def _places(acts: Acts, units: Sequence[Unit] = ()) -> dict[Act, int]:
    """Acts about items come after every word, so that none is taken for a part of a wish."""
    said = {act: unit.start for unit in units if unit.kind == "other" for act in unit.informs}
    return {act: said.get(act, MOST_WORDS + at) for at, act in enumerate(acts)}
