"""What is never left to learning, held against random policies and random callers."""

from collections import Counter
from dataclasses import replace
from functools import partial
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from offhook.acts import DONTCARE, Act, Reading, has
from offhook.dialogue.belief.tracker import Tracker
from offhook.dialogue.manager import Manager
from offhook.dialogue.planning import progress
from offhook.dialogue.policy.learned import SIZE, Learned
from offhook.dialogue.state import Unknown
from offhook.generation.wording import Wording
from offhook.languages.wish import Wish, is_wish
from offhook.learning.simulation.agenda import AgendaCaller
from offhook.learning.simulation.goal import Goal
from offhook.learning.simulation.simulator import NOW
from offhook.turn import Answer, Booking, Committed, CommitUnknown, Refusal
from tests.support.domains import flights, sample

BARE = "affirm negate ack reqalts reqmore repeat restart back wait help hello thankyou bye"
BARE += " remove that_is_all"
AWKWARD = {
    "date": ["2030-02-30", "2020-01-01", "2030-03-04"],
    "time": ["morning", "00:10"],
    "number": ["0", "250"],
}
SHIFTS = ["+0", "+1", "-1", "+7", "-30", "later", "earlier", "swapped"]
DOMAINS = {"flights": flights(), **{n: sample(n) for n in ("pizzeria", "hotels", "dentist")}}
each_domain = pytest.mark.parametrize("name", DOMAINS)
seeds = st.integers(0, 2**32 - 1)


class Whim:
    def __init__(self, random):
        self.random = random

    def choose(self, summary):
        return self.random.choice(summary.actions)


def any_policy(random):
    if random.random() < 0.5:
        return Whim(random)
    return Learned(np.random.default_rng(random.getrandbits(32)).normal(0, 5, SIZE))


def any_wish(value, random):
    named = Wish.of(random.choice(["is", "not", "after", "from", "before", "by", "near"]), value)
    bare = Wish.of(random.choice(["any", "earliest", "latest", "cheapest", "arriving"]))
    return random.choice([named, bare, named & bare, Wish.of("is", "mondays", "sundays")])


def any_act(domain, random):
    slot = random.choice(list(domain.slots.values()))
    values = [slot.type.sample(random, NOW)[1], DONTCARE, *AWKWARD.get(slot.type.name, [])]
    value = values[0] if random.random() < 0.7 else random.choice(values)
    return random.choice(
        [
            Act(random.choice(BARE.split())),
            Act("affirm"),
            Act("inform", slot.name, value, random.choice([None, 1, 2])),
            Act(random.choice(["deny", "confirm", "refer", "remove"]), slot.name, value),
            Act(random.choice(["change", "request"]), slot.name),
            Act("request", random.choice([*domain.spec.requestable, "weather"])),
            Act(
                "choose",
                value=random.choice(["1", "2", "7", "last", "earlier", "later", "cheaper"]),
            ),
            Act("unlisted", slot.name, "{paris}"),
            Act("wish", slot.name, str(any_wish(values[0], random))),
            Act("shift", random.choice([slot.name, None]), random.choice(SHIFTS)),
            Act("note", value=random.choice(["no nuts {reference}", "a wheelchair"])),
        ]
    )


def any_readings(domain, random, sensible):
    """Nonsense, mixed with a sensible caller's answer so that calls also get far."""
    readings, left = [], 1.0
    for rank in range(random.randint(0 if sensible is None else 1, 4)):
        acts = tuple(any_act(domain, random) for _ in range(random.randint(0, 3)))
        intent = random.choice([None, None, None, *domain.tasks])
        if rank == 0 and sensible:
            acts, intent = sensible
        share = left * random.uniform(0.5, 1)
        readings.append(Reading(acts, share, intent))
        left -= share
    return tuple(readings)


def turn(manager, readings, played, state):
    return manager.decide(state, manager.tracking.update(state, readings, played, NOW), NOW)


def answering(manager, state, step, random):
    """One turn, against a store and hooks that answer at random."""
    while True:
        try:
            return step(state)
        except Unknown as unknown:
            query = unknown.query
            goal = Goal.sample(manager.domain, manager.tasks[query.task], random, NOW)
            answer = Answer(
                taken={claim: random.choice([0, 0, 0, 99]) for claim in query.claims},
                bookings=(Booking("12345678", goal.values, goal.items),) * random.randint(0, 2),
                refusal=random.choice([None, None, Refusal("hook", query.task, "No {way}.")]),
            )
            state = state.with_answer(query, answer)


def wild_call(domain, seed):
    """Yields (the reply that was answered, how much of it played, readings, decision)."""
    random = Random(seed)
    manager = Manager(domain, Tracker(domain), any_policy(random))
    task = next(iter(manager.tasks.by_name.values()))
    caller = AgendaCaller(Goal.sample(domain, task, random, NOW), random)
    sense = random.random()
    # Only a spoken call has all of the policy's actions.
    state = replace(manager.start(NOW).state, by_ear=seed % 4 > 0)
    for _ in range(10 * progress.MOST_TURNS):
        sensible = caller.respond(state.acts) if random.random() < sense else None
        readings = any_readings(domain, random, sensible)
        played = random.randint(0, len(state.said)) if random.random() < 0.2 else None
        if random.random() < 0.05:
            readings, decision = (), manager.silence(state)
        else:
            decision = answering(manager, state, partial(turn, manager, readings, played), random)
        yield state.said, played, readings, decision
        if decision.end or decision.hand_over:
            return
        if decision.commit:
            stored = Committed(f"{random.randrange(10**8):08}")
            outcome = random.choice([stored, stored, CommitUnknown("1"), Refusal("duplicate")])
            settle = partial(manager.after_commit, outcome=outcome, now=NOW)
            decision = answering(manager, decision.state, settle, random)
        state = decision.state
    pytest.fail("the call never ended")


def told(facts, domain):
    return {n: v for n, v in facts.items() if n in (*domain.slots, "note", "reference")}


@each_domain
def test_nothing_is_stored_without_a_yes_to_a_read_back_of_those_values(name):
    domain = DOMAINS[name]
    commits = 0
    for seed in range(60):
        for said, played, readings, decision in wild_call(domain, seed):
            if not (commit := decision.commit):
                continue
            commits += 1
            heard = [act for move in said[:played] for act in move.acts]
            assert Act("read_back", value=commit.task) in heard
            read = {}
            for act in heard:
                if act.act == "confirm":
                    read.setdefault(act.item, {})[act.slot] = act.value
            own = read.pop(None, {})
            assert own == told(commit.slots, domain)
            assert list(read.values()) == [told(item, domain) for item in commit.items]
            values = [pair for each in (own, *read.values()) for pair in each.items()]
            assert not any(
                domain.slots[s].type.problem(v, NOW) for s, v in values if s in domain.slots
            )
            assert not any(is_wish(value) for value in commit.slots.values())
            best = readings[0]
            assert has(best.acts, "affirm")
            assert not has(best.acts, "negate", "deny", "change", "note", "wait", "request")
            assert all(own[act.slot] == act.value for act in best.acts if act.act == "inform")
    assert commits > 5


@each_domain
@settings(max_examples=20)
@given(seed=seeds)
def test_every_call_ends_and_every_reply_can_be_worded(name, seed):
    domain = DOMAINS[name]
    wording = Wording(domain)
    turns = list(wild_call(domain, seed))
    assert len(turns) <= progress.MOST_TURNS
    for *_, decision in turns:
        assert decision.state.said
        assert all(wording.part(move, Random(0), NOW).spoken for move in decision.state.said)


@each_domain
@settings(max_examples=20)
@given(seed=seeds)
def test_a_caller_who_always_says_the_same_is_soon_handed_over_or_let_go(name, seed):
    domain = DOMAINS[name]
    random = Random(seed)
    manager = Manager(domain, Tracker(domain), any_policy(random))
    state = manager.start(NOW).state
    readings = (Reading(tuple(any_act(domain, random) for _ in range(random.randint(0, 3))), 0.95),)
    questions = Counter()
    while True:
        decision = manager.respond(state, readings, NOW)
        if decision.end or decision.hand_over or decision.commit:
            break
        state = decision.state
        questions[state.acts] += 1
        assert max(questions.values()) <= progress.MOST_STALLED_TURNS + 2
