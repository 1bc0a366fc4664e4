"""Shows a search the way back as though it were the way out. Each swap undoes itself."""

from dataclasses import replace

from offhook.acts import Act, Acts, Facts, Move, Place
from offhook.dialogue.moves import Moves
from offhook.dialogue.state import DialogueState
from offhook.domain.legs import Legs


class Mirror:
    def __init__(self, legs: Legs, task: str) -> None:
        self._opposite, self._task = legs.opposite, task

    def act(self, act: Act) -> Act:
        return replace(act, slot=self._opposite(act.slot)) if act.slot else act

    def acts(self, acts: Acts) -> Acts:
        return tuple(map(self.act, acts))

    def facts(self, facts: Facts) -> Facts:
        return {self._opposite(name): value for name, value in facts.items()}

    def moves(self, moves: Moves) -> Moves:
        return tuple(map(self._move, moves))

    def state(self, state: DialogueState) -> DialogueState:
        shortlist, page = state.other_leg
        return replace(
            state,
            frame={slot: state.frame[self._opposite(slot)] for slot in state.frame},
            echoed=frozenset((Place(self._opposite(p.slot)), value) for p, value in state.echoed),
            question=self.moves(state.question),
            said=self.moves(state.said),
            shortlist=shortlist,
            page=page,
            other_leg=(state.shortlist, state.page),
        )

    def _move(self, move: Move) -> Move:
        if move.wording == "answer":
            return move
        move = replace(move, acts=self.acts(move.acts))
        if move.topic == self._task:
            # The task's own sentences, such as its `option`, tell of either leg in the same words.
            return move
        return replace(
            move,
            topic=move.topic and self._opposite(move.topic),
            facts=self.facts(move.facts),
            options=tuple(map(self.facts, move.options)),
        )
