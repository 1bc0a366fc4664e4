"""Storing a result, handing over, hanging up, and engines that fail."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from offhook.call import inputs, timing
from offhook.call import outputs as out
from offhook.turn import CommitFailed, Said, TransferFailed
from tests.support.scene import BOOKING, READ_BACK, Scene


def after_read_back(**options):
    call = Scene(READ_BACK, **options)
    call.hear_out()
    return call


def test_a_commit_waits_the_full_pause_and_is_stored_before_it_is_spoken():
    call = after_read_back(takes_ms={out.Store: 700})
    ended_ms = call.say("yes")
    call.silence(3000)
    (stored_ms,) = call.times_ms(out.Store)
    assert stored_ms - ended_ms >= timing.FULL_PAUSE_MS
    assert call.all(out.Result) == [out.Result(BOOKING, "10000000")]
    assert call.times_ms(out.Synthesise)[2] >= stored_ms + 700
    assert "10000000" in call.replies[-1]


def test_yes_but_books_nothing():
    call = after_read_back()
    call.say("yes")
    call.silence(700)
    call.say("but make it three")
    call.silence(2000)
    assert call.heard == ["yes but make it three"]
    assert not call.all(out.Store)


def test_a_yes_that_no_pause_followed_books_nothing():
    call = after_read_back()
    call.say("yes", 26_000)
    assert call.replies[1:] == ["I missed that, sorry."]
    assert not call.all(out.Store)


def test_only_the_part_with_the_reference_is_private():
    call = after_read_back()
    call.take(inputs.Text("yes"))
    call.idle(0)
    private = [work.text for work in call.all(out.Synthesise) if work.private]
    assert private == ["Your reference is 10000000."]


@pytest.mark.parametrize(("after_ms", "bookings"), [(0, 0), (700, 0), (1000, 1), (2000, 1)])
def test_hanging_up_after_the_yes_leaves_one_booking_or_none(after_ms, bookings):
    call = after_read_back(takes_ms={out.Store: 700})
    call.say("yes")
    call.silence(after_ms)
    call.take(inputs.HangUp())
    call.take(inputs.HangUp("shutdown"))
    call.idle(5000)
    assert len(call.all(out.Store)) == len(call.all(out.Result)) == bookings
    assert call.log[-1][1] == out.Ended("hangup")


def test_a_failed_commit_is_never_announced_and_a_second_try_is_the_same_commit():
    call = after_read_back(failing={out.Store})
    call.take(inputs.Text("yes"))
    call.idle(0)
    assert call.last_given == CommitFailed()
    assert not call.all(out.Result)
    call.engines.failing.clear()
    for _ in range(2):
        call.take(inputs.Text("yes"))
        call.idle(0)
    assert [store.serial for store in call.all(out.Store)] == [0, 0, 1]


@pytest.mark.parametrize("transfers", [True, False])
def test_a_hand_over_is_summarised_then_announced_in_full_then_tried(transfers):
    call = after_read_back(transfers=transfers)
    call.say("operator")
    call.silence(1000)
    assert call.all(out.Summarise)[0].hand_over.slots == {"seats": "2"}
    call.say("thanks")
    call.silence(1500)
    assert not call.all(out.Flush)
    assert call.times_ms(out.Transfer)[0] > call.times_ms(out.Replying)[1] + 1000
    if transfers:
        assert call.all(out.Ended) == [out.Ended("transferred")]
    else:
        assert call.last_given == TransferFailed()
        call.hear_out()
        call.say("Boston")
        call.silence(1000)
        assert call.heard == ["operator", "Boston"]


def test_a_caller_who_types_on_does_not_wait_for_a_hand_over_to_be_spoken():
    call = after_read_back(transfers=False)
    call.take(inputs.Text("operator"))
    call.idle(200)
    assert not call.all(out.Transfer)
    call.take(inputs.Text("555 0134"))
    call.idle(300)
    assert call.all(out.Transfer) and call.last_given.nbest[0].text == "555 0134"


def test_a_failed_recogniser_costs_one_turn():
    call = after_read_back(failing={out.Recognise})
    call.say("yes")
    call.silence(1000)
    assert call.last_given == Said(())
    assert "recogniser" in call.all(out.Trouble)[0].message
    call.engines.failing.clear()
    call.hear_out()
    call.say("Boston")
    call.silence(1000)
    assert call.heard == ["Boston"]


@pytest.mark.parametrize("broken", [out.Synthesise, out.Respond])
def test_a_call_that_cannot_reply_says_so_and_ends(broken):
    call = after_read_back()
    call.engines.failing.add(broken)
    call.say("Boston")
    call.silence(1000)
    assert [type(output) for _, output in call.log[-2:]] == [out.Trouble, out.Ended]
    assert call.all(out.Ended) == [out.Ended("error")]


MOVES = st.one_of(
    st.tuples(st.just("say"), st.sampled_from(["yes", "Boston", "mhm", "", "operator", "bye"])),
    st.tuples(st.sampled_from(["silence", "idle"]), st.sampled_from([40, 300, 900, 2500])),
    st.tuples(
        st.just("take"),
        st.sampled_from(
            [
                *map(inputs.Key, "1#"),
                *map(inputs.Text, ["yes", "Boston", "operator"]),
                *map(inputs.Hold, [True, False]),
                *map(inputs.Played, [0, 500, 9000]),
                inputs.HangUp(),
            ]
        ),
    ),
)
WORK = [out.Greet, out.Recognise, out.Respond, out.Synthesise, out.Store, out.Transfer]


@given(
    st.lists(MOVES, max_size=25),
    st.dictionaries(st.sampled_from(WORK), st.sampled_from([30, 600])),
    st.sets(st.sampled_from([out.Recognise, out.Store, out.Transfer]), max_size=1),
)
def test_whatever_happens_a_call_left_alone_ends_once_with_every_commit_seen_through(
    moves, takes_ms, failing
):
    call = Scene(READ_BACK, takes_ms=takes_ms, failing=failing)
    for method, argument in moves:
        getattr(call, method)(argument)
    call.take(inputs.Hold(False))
    call.idle(600_000)
    assert call.all(out.Ended) == [call.log[-1][1]]
    stores = len(call.all(out.Store))
    assert stores == call.heard.count("yes")
    assert len(call.all(out.Result)) == (0 if out.Store in failing else stores)
