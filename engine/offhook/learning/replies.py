"""Estimates the HMM of a line's replies, from simulated calls and then from logged ones."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from itertools import groupby
from typing import cast, get_args

from offhook.acts import Act, Acts, LineAct, Move, Remark, WordingKey
from offhook.dialogue.belief.tracker import Tracker
from offhook.dialogue.moves import ANYTHING_ELSE, Moves
from offhook.dialogue.policy.rules import Rules
from offhook.domain.model import Domain
from offhook.domain.shared import shared_wording
from offhook.domain.templates import placeholders
from offhook.errors import OffhookError
from offhook.generation.intentions import Features, Intention, Outline, ReplyIntentions, normalised
from offhook.learning.simulation.simulator import Episode, Simulator
from offhook.records.corpus import CorpusCall

METHODS = {"prediction": "predicting the next reply, which the voice then makes beforehand"}

_ERROR_RATE = 0.15
# About fifty calls, and half a second.
_SIMULATED_TURNS = 300
_MOST_LOGGED_CALLS = 500
# A real call says more about real callers than a simulated one.
_LOGGED_WEIGHT = 3.0
_REMARKS = frozenset(get_args(Remark))
_OWN_ACTS = _REMARKS | frozenset(get_args(LineAct))
# Acts that are each the whole of a move with the same name.
_OF_A_SLOT = ("request", "implicit_confirm", "confirm")
_PLAIN = _REMARKS | {"reqmore", "which_slot", "bye"}
_GIVING = ("inform", "implicit_confirm", "confirm")


def fit_replies(
    domain: Domain, tracker: Tracker, calls: Sequence[CorpusCall] = ()
) -> ReplyIntentions | None:
    """None if there is nothing to learn from."""
    counts = _Counts(domain)
    for episode in _simulated(domain, tracker):
        counts.add_simulated(episode)
    for call in [call for call in calls if _is_own(call)][-_MOST_LOGGED_CALLS:]:
        counts.add_logged(call)
    return counts.model if counts.model.intentions else None


def _simulated(domain: Domain, tracker: Tracker) -> Iterator[Episode]:
    if all(task.is_enquiry or task.manages for task in domain.tasks.values()):
        return
    simulator, turns = Simulator(domain, tracker, Rules()), 0
    while turns < _SIMULATED_TURNS:
        try:
            episode = simulator.call(_ERROR_RATE, f"replies {turns}")
        except OffhookError:
            # No goal can be drawn, as when all rows come from a hook.
            return
        turns += max(1, episode.turns)
        yield episode


def _is_own(call: CorpusCall) -> bool:
    """Another line's corpus tells nothing about what this one will say."""
    names = {act.act for turn in call.turns for act in turn.system.acts}
    return bool(names) and names <= _OWN_ACTS


def _ending(episode: Episode) -> list[Moves]:
    """A simulated call stops at its commit. A real one is told of it, and takes its leave."""
    if episode.ending not in ("success", "wrong"):
        return []
    said = (move for exchange in reversed(episode.exchanges) for move in exchange.said)
    told = next(move for move in said if move.wording == "read_back")
    facts = {**told.facts, "reference": ""}
    done = Move("done", (Act("inform", "reference"),), facts, told.topic)
    return [(done, ANYTHING_ELSE), (Move("bye", (Act("bye"),)),)]


class _Counts:
    def __init__(self, domain: Domain) -> None:
        self.model = ReplyIntentions()
        self._domain = domain
        self._pools = shared_wording(domain.spec.language)
        self._numbers: dict[object, int] = {}

    def add_simulated(self, episode: Episode) -> None:
        turns = [(each.said, each.readings[0].acts) for each in episode.exchanges if each.readings]
        before: dict[int, float] = {}
        held: set[str] = set()
        answer: Acts = ()
        for said, heard in (*turns, *((said, ()) for said in _ending(episode))):
            acts = tuple(act for move in said for act in move.acts)
            seen = Features.of(acts)
            belief = {self._number(tuple(map(Outline.of, said)), seen): 1.0}
            self._count(before, belief, seen, held, 1.0)
            held = self._held(held, (*answer, *acts))
            before, answer = belief, heard

    def add_logged(self, call: CorpusCall) -> None:
        """A record has no moves, so each reply's intention is inferred from its features."""
        before: dict[int, float] = {}
        held: set[str] = set()
        answer: Acts = ()
        for turn in call.turns:
            acts = turn.system.acts
            seen = Features.of(acts)
            inferred = self.model.infer(seen, self.model.following(before) if before else None)
            states = self.model.intentions
            belief = normalised(
                {n: p for n, p in inferred.items() if seen.about in states[n].about}
            )
            belief = belief or {self._number(self._outlines(acts), seen): 1.0}
            self._count(before, belief, seen, held, _LOGGED_WEIGHT)
            held = self._held(held, (*answer, *acts))
            before, answer = belief, turn.label.acts or ()

    def _number(self, moves: tuple[Outline, ...], seen: Features) -> int:
        key = (seen.asks, *((move.wording, move.topic, move.attempt) for move in moves))
        if key not in self._numbers:
            self._numbers[key] = len(self.model.intentions)
            self.model.intentions.append(Intention(moves=moves, asks=seen.asks))
        return self._numbers[key]

    def _count(
        self,
        before: Mapping[int, float],
        belief: Mapping[int, float],
        seen: Features,
        held: Set[str],
        weight: float,
    ) -> None:
        for number, probability in belief.items():
            intention, share = self.model.intentions[number], weight * probability
            intention.count += share
            intention.about[seen.about] = intention.about.get(seen.about, 0.0) + share
            intention.followed += share if before else 0.0
            for slot in sorted(held):
                intention.held[slot] = intention.held.get(slot, 0.0) + share
            for earlier, then in before.items():
                followers = self.model.intentions[earlier].followers
                followers[number] = followers.get(number, 0.0) + then * share

    def _held(self, held: set[str], acts: Iterable[Act]) -> set[str]:
        """The task's slots that have a value, as far as a call's acts show."""
        held = set(held)
        for act in acts:
            if act.slot == "reference" and act.act == "inform":
                held.clear()
            elif act.slot and act.slot in self._domain.slots and act.item is None:
                if act.act == "request":
                    held.discard(act.slot)
                elif act.act in _GIVING:
                    held.add(act.slot)
        return held

    def _outlines(self, acts: Acts) -> tuple[Outline, ...]:
        """Of a reply that no simulated call had, if its acts alone say what its moves were."""
        moves = []
        for name, group in groupby(acts, lambda act: act.act):
            wording, same = cast(WordingKey, name), list(group)
            slots = tuple(act.slot or "" for act in same if act.item is None)
            if name in _OF_A_SLOT and slots and self._domain.slots.keys() >= {*slots}:
                facts = () if name == "request" else slots
                topic = None if name == "implicit_confirm" else slots[0]
                moves.append(Outline(wording=wording, topic=topic, facts=facts))
            elif name in _PLAIN and not any(map(placeholders, self._pools[name])):
                moves.append(Outline(wording=wording))
            else:
                return ()
        return tuple(moves)
