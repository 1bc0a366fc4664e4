"""Reads a turn that may order several items, or change an order.

The turn is cut into clauses, and the trained reader reads each. It decides whether a clause is a
question, a note or off the subject, and whether a doubtful value was said. The cues then decide
what each value does, and to which item.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from heapq import nlargest
from operator import itemgetter

from offhook.acts import Act
from offhook.domain.model import Domain
from offhook.understanding.consistency import ActSet
from offhook.understanding.context import Context
from offhook.understanding.meaning import AFFIRM, Meaning, Models, SentenceReader
from offhook.understanding.odds import normalised
from offhook.understanding.orders.acts import EDITS
from offhook.understanding.orders.clause_reader import ClauseReader
from offhook.understanding.orders.clauses import ASKS, clauses
from offhook.understanding.orders.groups import ClauseActs, numbered
from offhook.understanding.orders.scanner import Scanner
from offhook.understanding.orders.units import Units
from offhook.understanding.reader.marking import Marked
from offhook.understanding.sites import Sentence
from offhook.understanding.weights import Floats

_BEAM = 16
_FINISHED = "(finished) (?:break|courtesy|$)"
_ORDERS_SOMETHING = "(?:a|count) value | ^ (?:lead|opener|word)* a strange+ (?:courtesy|lead)* $"


class ItemReader:
    def __init__(self, domain: Domain, models: Models) -> None:
        self._reader = SentenceReader(domain, models)
        self._scanner = Scanner(domain, models.vocabulary.everyday)

    def read(
        self,
        text: str,
        context: Context,
        prior: Floats | None,
        now: datetime,
        marked: Marked | None = None,
    ) -> Meaning:
        by_cues = ClauseReader(self._scanner.kinds, self._scanner.head, text, context, now)
        units = self._scanner.scan(text, context, now)
        sure = any(not units.all[at].doubtful for at in units.places("value"))
        if not (sure or units.has(EDITS)):
            whole = self._as_a_whole(units, by_cues, prior)
            best = max(whole.act_sets, key=whole.act_sets.__getitem__)
            sounds_like_item = units.has("value") and any(map(by_cues.is_item_value, best))
            if not (sounds_like_item or (not best and units.has(_ORDERS_SOMETHING))):
                return whole
        return self._by_clauses(clauses(units), by_cues, prior)

    def _as_a_whole(self, units: Units, by_cues: ClauseReader, prior: Floats | None) -> Meaning:
        """A turn that names no item."""
        context = by_cues.context
        meaning = self._reader.read(by_cues.text, context, prior, by_cues.now)
        if units.has(_FINISHED):
            # "That's it" is a yes where one is awaited.
            agrees = sum(p for acts, p in meaning.act_sets.items() if AFFIRM in acts) > 0.5
            if not (agrees and context.prompt in ("read_back", "confirm", "question")):
                meaning = self._clause(units, by_cues, prior)
        act_sets: dict[ActSet, float] = defaultdict(float)
        for acts, share in meaning.act_sets.items():
            kept = (act for act in acts if not by_cues.is_stray_count(act, units))
            act_sets[frozenset(kept)] += share
        return replace(meaning, act_sets=act_sets)

    def _clause(self, units: Units, by_cues: ClauseReader, prior: Floats | None) -> Meaning:
        """The reader would take "that's all" for a no, so it is given only the rest."""
        ends = units.places(_FINISHED)
        pieces = (units[: ends[0]], units[ends[0] + 1 :]) if ends else (units,)
        text = " ".join(piece.text(by_cues.text) for piece in pieces)
        meaning = self._reader.read(text, by_cues.context, prior, by_cues.now)
        if not ends:
            return meaning
        closed = {acts | {Act("that_is_all")}: p for acts, p in meaning.act_sets.items()}
        return replace(meaning, act_sets=closed)

    def _by_clauses(
        self, parts: Sequence[Units], by_cues: ClauseReader, prior: Floats | None
    ) -> Meaning:
        meanings = [self._clause(clause, by_cues, prior) for clause in parts]
        beam: list[tuple[tuple[ClauseActs, ...], float]] = [((), 1.0)]
        tasks: list[Mapping[str | None, float]] = [{None: 1.0}]
        for place, (clause, meaning) in enumerate(zip(parts, meanings, strict=True)):
            ways = by_cues.ways(clause, meaning.act_sets, opens_turn=place == 0)
            longer = (((*said, way), p * q) for said, p in beam for way, q in ways.items())
            beam = nlargest(_BEAM, longer, key=itemgetter(1))
            # "Cancel the muffin" does not ask for the task that cancels an order.
            tasks += [] if clause.has(f"{EDITS} | {ASKS}") else [meaning.tasks]
        act_sets: dict[ActSet, float] = defaultdict(float)
        places: dict[Act, int] = {}
        for said, share in reversed(beam):
            in_order = numbered(said, by_cues.kinds)
            act_sets[frozenset(in_order)] += share
            places |= {act: at for at, act in enumerate(in_order)}
        sentences = [meaning.sentence for meaning in meanings]
        whole = Sentence(
            tuple(word for sentence in sentences for word in sentence.words),
            tuple(word for sentence in sentences for word in sentence.plain),
            sites=(),
        )
        longest = max(meanings, key=lambda meaning: len(meaning.sentence.words))
        task = min(tasks, key=lambda shares: shares.get(None, 0.0))
        return Meaning(whole, normalised(act_sets), places, task, longest.likelihoods)
