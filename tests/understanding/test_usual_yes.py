"""The commonest ways to agree must clear the bar for a commit on every bundled line."""

import pytest

from offhook_server.lines.cache import bundled_names, open_domain
from tests.support.understanding import plain_yes, read


@pytest.mark.parametrize("name", bundled_names())
def test_a_usual_yes_is_a_plain_one(name):
    trained = open_domain(name)
    prompt = f"read_back={next(iter(trained.domain.tasks))}, confirm"
    for said in ("That's right.", "That's fine.", "Sounds good.", "Go ahead.", "Correct."):
        assert plain_yes(read(trained.interpreter, prompt, said)) > 0.8, said
    for said in ("That's not right.", "That's not it.", "Is that right?", "Don't go ahead."):
        assert plain_yes(read(trained.interpreter, prompt, said)) < 0.35, said
