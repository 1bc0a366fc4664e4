"""The seams that a new kind of task, or a new move, goes through."""

from typing import get_args

from offhook.acts import WordingKey
from offhook.dialogue.tasks import catalogue
from offhook.dialogue.tasks.task import Task
from offhook.domain.shared import shared_wording
from tests.support.acted import ActedCall
from tests.support.domains import flights, sample


def test_every_wording_key_has_its_sentences():
    keys = {key for kind in get_args(WordingKey) for key in get_args(kind)}
    assert len(keys) > 100 and keys - shared_wording("en").keys() == {"greeting"}


def test_a_new_kind_overrides_only_its_own_steps(monkeypatch):
    class InPairs(Task):
        @staticmethod
        def describes(spec):
            return "passengers" in spec.slots

        def vet(self, vetting, acts):
            super().vet(vetting, acts)
            if int(vetting.values.get("passengers", "2")) % 2:
                vetting.reject("full", "passengers")

    monkeypatch.setattr(catalogue, "KINDS", (InPairs, *catalogue.KINDS))
    trip = "(origin=Boston) (destination=Denver) (date=2030-03-08) (time=10:00)"
    call = ActedCall(flights()).say(f"{trip} (passengers=3)", "book")
    assert (call.kinds[0], call.asked) == ("full", "passengers")
    assert call.say("(passengers=2)").read_back.slots["flight"]
    assert not isinstance(ActedCall(sample("dentist")).manager.tasks["book"], InPairs)
