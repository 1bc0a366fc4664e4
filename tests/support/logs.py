"""Corpora written by the simulator, or act by act, for the tests of learning from calls."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from offhook.acts import Act, Reading
from offhook.domain.loading import load_domain
from offhook.learning.simulation.simulator import NOW
from offhook.records.corpus import CorpusCall, CorpusTurn, Label, Recorded, SystemTurn
from offhook.tone import Certainty
from tests.support.domains import written

_PIZZAS = """
slots:
  pizza: {values: [margherita, marinara, pepperoni]}
  size: {values: [small, large]}
  count: {type: number, min: 1, max: 20}
  dip: {values: [garlic, chili]}
  table: {type: time}
tasks:
  order: {slots: [pizza, size, count], optional: [dip]}
  reserve: {slots: [table]}
"""

_CLOSING = {
    "success": (Act("inform", "reference", "1234"), Act("reqmore")),
    "wrong": (Act("inform", "reference", "1234"), Act("reqmore")),
    "hand_over": (Act("hand_over"),),
}


@cache
def pizzas():
    with TemporaryDirectory() as folder:
        return load_domain(written(Path(folder) / "pizzas", _PIZZAS))


def turn(system_acts, acts):
    return CorpusTurn(
        system=SystemTurn(acts=system_acts), heard=Recorded(text="words"), label=Label(acts=acts)
    )


def call_of(*exchanges):
    return CorpusCall(id="call", started=NOW, turns=[turn(*exchange) for exchange in exchanges])


def logged(episode, closing=True):
    """A simulated call as a labelled log, and the readings that stand for its words."""
    call = call_of(
        *(
            ([a for move in each.said for a in move.acts], each.true_acts)
            for each in episode.exchanges
        )
    )
    sounded = (Certainty().doubted(each.uncertain) for each in episode.exchanges)
    turns = (
        t.model_copy(update={"certainty": c}) for t, c in zip(call.turns, sounded, strict=True)
    )
    call = call.model_copy(update={"turns": tuple(turns)})
    readings = [each.readings for each in episode.exchanges]
    if closing and episode.ending in _CLOSING:
        last = CorpusTurn(
            system=SystemTurn(acts=_CLOSING[episode.ending]), heard=Recorded(nbest=())
        )
        call = call.model_copy(update={"turns": (*call.turns, last)})
        readings.append((Reading((), 1.0),))
    return call, readings
