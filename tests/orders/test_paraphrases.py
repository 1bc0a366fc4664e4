"""An answer that has none of the words of the values that were asked for."""

import pytest

from tests.support.typed import TypedCall


def reply_to(answer):
    return TypedCall("cafe", "a cortado", "that's all", answer).text


@pytest.mark.parametrize(
    ("answer", "service"),
    [
        ("I'm picking it all up", "to go"),
        ("bringing them to the hospital", "to go"),
        ("we'll take them to the playground", "to go"),
        ("I'll enjoy it there", "for here"),
        ("I'd like to sit for a while", "for here"),
    ],
)
def test_the_nearest_value_is_read_back(answer, service):
    assert f"a cortado, {service}." in reply_to(answer)


@pytest.mark.parametrize(
    "remark", ["sorry, I was talking to my son", "my name is Sam", "I'll be there in ten minutes"]
)
def test_a_remark_is_no_answer(remark):
    assert "Shall I place" not in reply_to(remark)


def test_a_size_that_the_menu_lacks_is_not_guessed():
    assert "small, medium, or large" in TypedCall("cafe", "a chai", "purple").text
