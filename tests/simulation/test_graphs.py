"""The caller and the manager that are estimated from a corpus of another domain."""

from functools import partial
from random import Random

import pytest
from click.testing import CliRunner

from offhook.acts import Act, has
from offhook.dialogue.belief.tracker import Tracker
from offhook.dialogue.policy.rules import Rules
from offhook.dialogue.tasks.catalogue import Tasks
from offhook.errors import OffhookError
from offhook.learning.policy.manager_graph import ManagerGraph
from offhook.learning.simulation.estimated import EstimatedCaller, caller_graph
from offhook.learning.simulation.goal import Goal
from offhook.learning.simulation.graph import Graph
from offhook.learning.simulation.roles import Role, caller_steps
from offhook.learning.simulation.simulator import NOW, Simulator, figures
from offhook_server.cli.training import simulate
from tests.support.domains import flights, sample
from tests.support.logs import call_of, pizzas

HELLO, YES, NO = (Act("hello"),), (Act("affirm"),), (Act("negate"),)
OFFER = (Act("offer", "name", "the inn"),)


def ask(slot):
    return (Act("request", slot),)


def tell(slot, value):
    return (Act("inform", slot, value),)


def check(slot, value):
    return (Act("confirm", slot, value),)


# Enquiries about hotels, with no read-back, no choice of two and no booking.
HOTELS = [
    call_of(
        (HELLO, tell("town", "york")),
        (ask("stars"), tell("stars", "3")),
        (ask("view"), tell(None, "dontcare")),
        (OFFER, ask("phone")),
        (OFFER + tell("phone", "1"), (Act("bye"),)),
    ),
    call_of(
        (HELLO, tell("town", "york")),
        (check("town", "cork"), NO + tell("town", "york")),
        (check("town", "york"), YES),
        (ask("stars"), tell("stars", "3")),
    ),
]


def simulator(domain, policy, calls=HOTELS):
    callers = partial(EstimatedCaller, caller_graph(calls))
    return Simulator(domain, Tracker(domain), policy, callers)


def caller(calls=HOTELS, seed=0):
    goal = Goal.sample(flights(), Tasks(flights())["book"], Random(seed), NOW)
    return EstimatedCaller(caller_graph(calls), goal, Random(seed))


def test_a_state_that_was_seen_often_keeps_its_own_counts():
    graph = Graph([((1, 1), "a")] * 30 + [((1, 1), "b")] * 10 + [((1, 2), "c")], firm_parts=1)
    assert graph.counts((1, 1), bool) == {"a": 30, "b": 10}


def test_an_unseen_state_takes_the_one_that_agrees_in_the_more_telling_part():
    graph = Graph([((1, 2, 2), "a")] * 30 + [((2, 1, 1), "b")] * 30, firm_parts=0)
    assert graph.counts((1, 1, 1), bool) == {"a": 30}


def test_a_rare_state_borrows_but_crosses_a_firm_part_only_when_it_must():
    graph = Graph([((1, 1), "a"), ((1, 2), "b"), ((2, 1), "c")], firm_parts=1)
    assert graph.counts((1, 1), bool) == {"a": 1, "b": 1}
    assert graph.counts((1, 1), "c".__eq__) == {"c": 1}


def test_slots_become_roles():
    call = call_of(
        (HELLO, tell("town", "york")),
        (ask("stars"), tell("stars", "3") + tell("town", "york")),
        ((Act("implicit_confirm", "stars", "4"), *ask("view")), NO + tell("stars", "3")),
    )
    situations, patterns = zip(*caller_steps(call), strict=True)
    assert [{role for _, role in pattern} for pattern in patterns] == [
        {Role.NEW},
        {Role.ASKED, Role.TOLD},
        {None, Role.MISTAKEN},
    ]
    assert [(s.told, s.untold, s.mistaken) for s in situations] == [
        (0, 2, False),
        (1, 1, False),
        (2, 0, True),
    ]


def test_the_caller_does_things_as_often_as_the_corpus():
    calls = [call_of((HELLO, tell("a", "1")))] * 30 + [call_of((HELLO, ()), (ask("a"), ()))] * 10
    estimated = caller(calls)
    graph, goal = caller_graph(calls), estimated.goal
    silent = [not EstimatedCaller(graph, goal, Random(n)).respond(HELLO)[0] for n in range(400)]
    assert sum(silent) / 400 == pytest.approx(0.25, abs=0.06)


@pytest.mark.parametrize("domain", [flights(), pizzas()], ids=["flights", "pizzas"])
def test_a_caller_from_hotel_enquiries_books_in_other_domains(domain):
    assert figures(simulator(domain, Rules()).calls(0.0, 40, 0))["success"] >= 0.9


def test_a_wrong_read_back_is_answered_like_a_wrong_confirmation():
    estimated = caller()
    values = {slot: estimated.goal.booked(slot) for slot in estimated.goal.values}
    confirms = (Act("confirm", *pair) for pair in (values | {"passengers": "99"}).items())
    acts, _ = estimated.respond((Act("read_back", value="book"), *confirms))
    correction = tell("passengers", values["passengers"])
    assert acts == NO + correction
    assert estimated.respond((Act("which_slot"),))[0] == correction


def test_the_caller_is_truthful_even_where_the_corpus_is_not():
    careless = call_of((HELLO, tell("town", "york")), (check("town", "cork"), YES))
    for seed in range(20):
        estimated = caller([*HOTELS, *[careless] * 50], seed)
        acts, _ = estimated.respond(check("origin", "Atlantis"))
        assert not has(acts, "affirm")
        assert all(a.value == estimated.goal.wish(a.slot) for a in acts if a.act == "inform")


def test_the_caller_hangs_up_after_its_goodbye():
    estimated = caller([call_of((HELLO, (*tell("a", "1"), Act("bye"))))])
    assert has(estimated.respond(HELLO)[0], "bye")
    assert estimated.respond(ask("origin")) is None


@pytest.mark.parametrize("confirms", [False, True])
def test_the_manager_graph_books_in_the_manner_of_its_corpus(confirms):
    exchanges = []
    for slot, question in (("town", HELLO), ("stars", ask("stars")), ("view", ask("view"))):
        exchanges += [(question, tell(slot, "x")), *[(check(slot, "x"), YES)] * confirms]
    policy = ManagerGraph([call_of(*exchanges, (OFFER, ()))] * 20)
    episodes = simulator(pizzas(), policy).calls(0.1, 40, 0)
    moves = [
        move.wording for episode in episodes for each in episode.exchanges for move in each.said
    ]
    # After a no to a read-back, which this corpus never shows, either manager may confirm.
    assert (moves.count("confirm") > 10) == confirms
    assert "implicit_confirm" not in moves
    assert figures(episodes)["success"] >= 0.8


@pytest.mark.parametrize("estimate", [caller_graph, ManagerGraph])
def test_a_corpus_without_labelled_acts_is_refused(estimate):
    with pytest.raises(OffhookError, match=r"label\.acts"):
        estimate([call_of((HELLO, None), (ask("town"), None))])


def test_a_task_with_items_is_refused():
    with pytest.raises(OffhookError, match="list of items"):
        simulator(sample("pizzeria"), Rules()).calls(0.0, 20, 0)


def test_the_graph_policy_needs_its_corpus():
    result = CliRunner().invoke(simulate.command, ["flights", "--policy", "graph"])
    assert "give --caller-corpus" in str(result.exception)
