import numpy as np
import pytest

from offhook.sound.samples import RATE
from offhook_server.calls.lull import Lull


def packets(level, count):
    return list(np.random.default_rng(0).normal(0, level, (count, RATE // 50)).astype(np.float32))


@pytest.mark.parametrize("level", [0, 0.001, 0.03])
def test_a_steady_background_comes_in_lumps_and_a_soft_word_at_once(level):
    lull, background, word = Lull(RATE), packets(level, 203), packets(0.001 + 2 * level, 20)
    lumps = [each for packet in background if (each := lull.push(packet, True)) is not None]
    assert len(lumps) < len(background) / 4
    assert max(map(len, lumps)) <= 0.18 * RATE
    heard = [lull.push(packet, True) for packet in word]
    assert all(each is not None for each in heard)
    assert np.array_equal(np.concatenate(lumps + heard), np.concatenate(background + word))


def test_nothing_is_held_while_a_pause_is_being_timed():
    lull = Lull(RATE)
    assert all(lull.push(packet, False) is packet for packet in packets(0.001, 100))


def test_empty_packets_do_not_pile_up():
    lull = Lull(RATE)
    for packet in packets(0.001, 30):
        lull.push(packet, True)
    assert lull.push(np.zeros(0, np.float32), True) is not None
