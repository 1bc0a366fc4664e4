"""Answers, runs and corrections in both databases."""

from contextlib import closing

import pytest

from offhook.records.corpus import Label
from offhook_server.store.archive import Which
from offhook_server.store.copying import back_up
from offhook_server.store.origin import Origin
from offhook_server.store.records import Records
from offhook_server.store.teaching.answers import AnswerError, Written
from offhook_server.web.console.grouping import grouped
from tests.support.stored import stored_call, turn
from tests.support.typed import line

ANN, BOB = "+12025550101", "+12025550102"


def asked(store, words, caller=None):
    call_id = stored_call(store, turn(words), domain="cafe", caller=caller)
    store.add_question(Origin(call_id, "cafe", caller), words)
    return store.answers.waiting("cafe")[0].id


def answer(store, question, *ids, wordings=()):
    written = Written(question=question, answer="Yes.", wordings=list(wordings))
    return store.answers.save("cafe", None, written, ids)


def groups(store):
    found = grouped(store.answers.waiting("cafe"), line("cafe"))
    return [(group.count, [each.words for each in group.wordings]) for group in found]


def test_questions_are_grouped_by_meaning_and_one_can_be_set_apart(store):
    for words in (
        "are dogs allowed",
        "Can I bring my dog?",
        "can I bring my dog",
        "are you hiring",
    ):
        asked(store, words)
    cat = asked(store, "can I bring my cat")
    store.add_question(Origin("masked", "cafe", None), "")
    assert groups(store)[0] == (4, ["can I bring my dog", "can I bring my cat", "are dogs allowed"])
    store.answers.sort("cafe", [cat], dismissed=False, apart=True)
    asked(store, "Can I bring my cat")
    assert [count for count, _ in groups(store)] == [3, 2, 1]
    answer(store, "Can I bring my dog?")
    assert store.answers.teaching("cafe").others == ("can I bring my cat",)


def test_a_removed_answer_gives_its_questions_back(store):
    answer_id = answer(store, "Dogs?", asked(store, "are dogs allowed"))
    assert not groups(store) and store.inbox.open_counts("cafe")["questions"] == 0
    with pytest.raises(AnswerError):
        answer(store, "dogs")
    assert not store.answers.remove("salon", answer_id)
    assert store.answers.remove("cafe", answer_id)
    assert groups(store) == [(1, ["are dogs allowed"])]


def test_erasure_takes_a_callers_words_from_an_answer_even_as_its_question(store):
    ids = asked(store, "is Ann's dog allowed", ANN), asked(store, "can Bob's dog come", BOB)
    answer(store, "Is Ann's dog allowed?", *ids, wordings=["Dogs?"])
    store.erasure.by_phone(ANN)
    (taught,) = store.answers.teaching("cafe").answers
    assert (taught.question, taught.wordings) == ("Dogs?", ("can Bob's dog come",))


def test_an_answer_outlasts_its_calls_and_is_in_a_backup(store, database_url, tmp_path):
    answer(store, "Can I bring my dog?", asked(store, "is Ann's dog allowed", ANN))
    back_up(database_url, tmp_path / "copy.db")
    with closing(Records(f"sqlite:///{tmp_path}/copy.db")) as copy:
        assert copy.answers.teaching("cafe") == store.answers.teaching("cafe")
    store.archive.delete(Which())
    (taught,) = store.answers.teaching("cafe").answers
    assert (taught.question, taught.wordings) == ("Can I bring my dog?", ())


def test_one_run_at_a_time_goes_to_one_server_and_a_lost_one_fails(store, later):
    runs = store.learning_runs
    assert (runs.ask("cafe"), runs.ask("salon")) == (None, "cafe")
    first = runs.take("cafe")
    assert first and runs.take("cafe") is None
    later(minutes=2)
    assert "server stopped" in runs.latest("cafe").problem
    assert runs.ask("cafe") is None
    second = runs.take("cafe")
    runs.end(first, "adopted")
    runs.end(second, "kept", "the new one is worse")
    runs.end(second, "failed", "exit code 1")
    assert runs.latest("cafe").state == "kept"


def test_a_withdrawn_correction_puts_its_like_back_in_the_queue(store):
    for _ in range(2):
        stored_call(store, turn("the ides", confidence=0.3))
    queue = store.archive.queue(None, 9)
    store.archive.correct(queue[0], Label(acts=()))
    assert not store.archive.queue(None, 9) and store.corrections.count("flights") == 1
    store.corrections.withdraw(queue[0].id)
    assert store.archive.queue(None, 9) == queue and store.corrections.count("flights") == 0
