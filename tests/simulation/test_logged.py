"""Learning from logs, which the simulator writes here."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from offhook.acts import Act, Reading
from offhook.dialogue.belief.tracker import Tracker
from offhook.dialogue.policy.learned import FEATURES, KINDS, SIZE, Learned, like_rules
from offhook.dialogue.policy.rules import Rules
from offhook.dialogue.policy.summary import Kind
from offhook.learning.policy import training
from offhook.learning.policy.actor_critic import Explorer
from offhook.learning.policy.logged import Follower
from offhook.learning.policy.off_policy import step_from
from offhook.learning.simulation.simulator import Reward, Simulator, figures
from tests.support.domains import flights
from tests.support.logs import call_of, logged, pizzas, turn


class Watched:
    def __init__(self, policy):
        self.policy, self.taken = policy, []

    def choose(self, summary):
        self.taken.append((summary, action := self.policy.choose(summary)))
        return action


def simulator(policy, domain=None):
    return Simulator(domain or pizzas(), Tracker(domain or pizzas()), policy)


def follow(call, readings):
    return Follower(pizzas(), Tracker(pizzas())).follow(call, readings)


def logs_of(policy, error_rate, count):
    follower = Follower(pizzas(), Tracker(pizzas()))
    episodes = simulator(policy).calls(error_rate, count, "log")
    return [call for episode in episodes if (call := follower.follow(*logged(episode)))]


def fond_of(kind, preference):
    weights = like_rules(2.0).reshape(len(KINDS), len(FEATURES))
    weights[KINDS.index(kind), [name.startswith("probability") for name in FEATURES]] += preference
    return weights.ravel()


def test_the_choices_and_the_outcome_of_a_call_are_recovered():
    watched = Watched(Explorer(like_rules(1.0), Random(0)))
    line, follower = simulator(watched, flights()), Follower(flights(), Tracker(flights()))
    made, recovered, endings = 0, 0, set()
    for seed in range(45):
        watched.taken.clear()
        episode = line.call(0.35, str(seed))
        if (call := follower.follow(*logged(episode))) is None:
            assert episode.ending not in ("success", "wrong", "hand_over")
            continue
        ending = episode.ending if episode.ending in ("success", "wrong") else "failure"
        if ending == "wrong" and Act("affirm") in episode.exchanges[-1].true_acts:
            # No log shows that a caller said yes to the wrong values.
            ending = "success"
        assert (call.ending, call.turns, call.mishaps) == (ending, episode.turns, episode.mishaps)
        taken = iter(watched.taken)
        assert all((c.summary, c.summary.actions[c.taken]) in taken for c in call.choices)
        made += sum(len(summary.actions) > 1 for summary, _ in watched.taken)
        recovered += len(call.choices)
        endings.add(ending)
    assert recovered > 0.9 * made
    assert {"success", "failure"} <= endings


@pytest.fixture
def booking():
    episodes = simulator(Rules()).calls(0.0, 20, 0)
    return next(each for each in episodes if each.ending == "success" and each.turns >= 4)


def test_a_log_may_stop_at_the_yes(booking):
    assert follow(*logged(booking, closing=False)).ending == "success"


def test_a_label_shows_that_a_booking_was_wrong(booking):
    last = replace(booking.exchanges[-1], true_acts=(Act("negate"),))
    misheard = replace(booking, exchanges=(*booking.exchanges[:-1], last))
    assert follow(*logged(misheard)).ending == "wrong"


def test_a_reply_that_cannot_be_reproduced_does_not_lose_the_call(booking):
    call, readings = logged(booking)
    odd = turn((Act("jingle"), *call.turns[1].system.acts), call.turns[1].label.acts)
    changed = call.model_copy(update={"turns": (call.turns[0], odd, *call.turns[2:])})
    followed = follow(changed, readings)
    assert (followed.ending, followed.turns) == ("success", booking.turns)


def test_a_call_of_another_line_is_left_out(booking):
    greeting = logged(booking)[0].turns[0].system.acts
    for first in (greeting, (Act("welcome"),)):
        call = call_of((first, ()), ((Act("canthelp"),), ()), ((Act("canthelp"),), ()))
        assert follow(call, [(Reading((), 1.0),)] * 3) is None


def test_logs_of_one_fixed_policy_give_no_step():
    assert step_from(logs_of(Rules(), 0.3, 150), Reward()).change is None
    assert step_from([], Reward()).change is None


@pytest.mark.slow
def test_logs_of_two_policies_cure_the_worse_of_its_habit():
    fussy = fond_of(Kind.CONFIRM, 2.5)
    logs = logs_of(Learned(fussy), 0.3, 250) + logs_of(Rules(), 0.3, 250)
    step = step_from(logs, Reward())
    before, after = (
        figures(simulator(Learned(weights)).calls(0.3, 200, "fresh"))
        for weights in (fussy, fussy + step.change)
    )
    assert after["turns"] < before["turns"] - 0.3
    assert after["reward"] > before["reward"]


def test_a_step_is_kept_only_if_the_policy_then_beats_the_rules(monkeypatch):
    monkeypatch.setattr(training, "_CALLS_A_BATCH", 4)

    def lesson(step):
        domain = pizzas()
        return training.train_policy(domain, Tracker(domain), Reward(), batches=1, logged_step=step)

    harmed = lesson(-like_rules(50.0))
    assert not harmed.uses_logs
    assert np.array_equal(harmed.policy.weights, lesson(None).policy.weights)
    monkeypatch.setattr(training, "Rules", lambda: Learned(-like_rules(1.0)))
    helped = lesson(np.full(SIZE, 0.01))
    assert helped.uses_logs
    assert np.allclose(helped.policy.weights, harmed.policy.weights + 0.01)
