import numpy as np

from offhook.acts import Expectation
from offhook.call.outputs import Head
from offhook.call.pieces import pieces_of
from offhook.call.playback import Playback
from offhook.turn import Part, Reply


def test_the_first_clause_stands_alone_and_later_ones_are_joined():
    spoken = "Okay, from St. Louis, on Friday, March eighth, at ten in the morning. Is that right?"
    assert [piece.text for piece in pieces_of([Part(spoken, spoken)])] == [
        "Okay,",
        "from St. Louis, on Friday, March eighth,",
        "at ten in the morning.",
        "Is that right?",
    ]


def test_only_the_fixed_opening_of_a_private_part_may_be_cached():
    spoken = "That's done. Your reference is four one, seven two. Goodbye."
    part = Part(spoken, spoken, private=True, opening="That's done. Your reference is ")
    assert [piece.private for piece in pieces_of([part])] == [False, True, True]


def test_only_a_replys_first_piece_has_an_opening_and_a_short_word_is_none():
    def openings(*parts):
        return [piece.opening for piece in pieces_of([Part(t, t, opening=o) for t, o in parts])]

    assert openings(*[("Was that red?", "Was that ")] * 2) == ["Was that", ""]
    assert openings(("The size is large.", "The ")) == [""]
    assert openings(("All right, red.", "All right, ")) == ["", ""]
    assert openings(("Was that?", "Was that?")) == [""]


def test_after_the_head_of_a_piece_its_rest_is_asked_for_and_is_as_private():
    part = Part("", "Was that 4 7? Say yes.", private=True, opening="Was that ")
    playback = Playback(Reply((part,), Expectation()), 1000)
    playback.playing = True
    asked = [playback.next_synthesis(0)]
    playback.synthesised(Head(asked[0].opening, np.ones(500, np.float32)))
    assert playback.ready
    while work := playback.next_synthesis(0):
        asked.append(work)
        playback.synthesised(np.ones(500, np.float32))
    assert [work.text for work in asked] == ["Was that 4 7?", "4 7?", "Say yes."]
    assert all(work.private for work in asked)
    assert len(list(playback.release(0))) == 3
    assert [playback.parts_played(at_ms) for at_ms in (1000, 1500)] == [0, None]
