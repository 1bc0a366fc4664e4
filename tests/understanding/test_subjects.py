"""Questions, tasks and descriptions by meaning, with the real encoder."""

import json
from dataclasses import replace

import pytest
from click.testing import CliRunner

from offhook.acts import Act, Hypothesis, has
from offhook.domain.loading import load_domain
from offhook.learning.understanding.trainer import Trainer
from offhook.records.corpus import CorpusCall, CorpusTurn, Label, Recorded, SystemTurn
from offhook.turn import Said
from offhook_server.cli.main import offhook
from offhook_server.lines.cache import open_domain
from offhook_server.lines.readers import reader_for
from offhook_server.store.records import Records
from tests.support.typed import TypedCall
from tests.support.understanding import read

DOMAIN = """
slots:
  service:
    values: [haircut, colouring, manicure]
    descriptions:
      colouring: grey roots, highlights or dyeing hair
      manicure: chipped, broken or bitten nails
  day: {type: date}
  pin: {type: digits, length: 4, sensitive: true}
requestable:
  parking: {answer: You can leave your car behind the shop.}
  payment: {answer: We take cash and all credit cards.}
  pets: {examples: can I bring my dog, answer: Animals are welcome.}
  price: {examples: "how much is a {service}", answer: Everything is thirty dollars.}
tasks:
  book: {slots: [service, day], examples: I'd like to make an appointment}
  voucher: {slots: [pin], examples: I want to buy a gift voucher}
"""


@pytest.fixture(scope="module")
def salon(tmp_path_factory):
    folder = tmp_path_factory.mktemp("domain") / "subjects-salon"
    folder.mkdir()
    (folder / "domain.yaml").write_text(DOMAIN)
    return folder


@pytest.fixture(scope="module")
def interpreter(salon):
    return open_domain(str(salon)).interpreter


def asked(readings):
    return [act.slot for act in readings[0].acts if act.act == "request"]


@pytest.mark.parametrize("prompt", ["hello", "request:day", "confirm:service=haircut", "reqmore"])
@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("where do I park the car", "parking"),
        ("can I pay by debit card", "payment"),
        ("is my puppy allowed in", "pets"),
    ],
)
def test_a_question_needs_one_example_or_none(interpreter, prompt, text, question):
    assert asked(read(interpreter, prompt, text)) == [question]


@pytest.mark.parametrize("text", ["Friday, and can I pay by card?", "friday can i pay by card"])
def test_a_question_may_be_one_clause_beside_a_value(interpreter, text):
    best = read(interpreter, "request:day", text)[0]
    assert set(best.acts) == {Act("inform", "day", "2030-03-08"), Act("request", "payment")}


@pytest.mark.parametrize(
    ("prompt", "text"),
    [
        ("hello", "a manicure please"),
        ("hello", "could I have a haircut on Friday"),
        ("request:service", "just a haircut"),
        ("request:day", "Friday, once I've parked the car"),
        ("confirm:service=haircut", "yes that's right"),
    ],
)
def test_an_answer_or_a_booking_is_no_question(interpreter, prompt, text):
    assert (
        sum(r.probability for r in read(interpreter, prompt, text) if has(r.acts, "request")) < 0.2
    )


def test_every_hearing_of_a_long_list_asks_it(interpreter):
    starts = ("", "so", "and", "um", "oh", "well", "now", "but")
    readings = read(interpreter, "hello", *(f"{word} where do I park the car" for word in starts))
    assert sum(r.probability for r in readings if Act("request", "parking") in r.acts) > 0.6


def test_a_task_is_found_by_meaning(interpreter):
    assert read(interpreter, "hello", "a gift certificate for my niece")[0].intent == "voucher"


def test_a_correction_teaches_other_wordings_too(salon, interpreter):
    text, reworded = "do you do student discounts", "is there a discount for students"
    label = Label(text=text, acts=(Act("request", "price"),))
    turn = CorpusTurn(
        system=SystemTurn(acts=(Act("hello"),)), heard=Recorded(text=text), label=label
    )
    domain = load_domain(salon)
    trainer = Trainer(domain, frozenset(), reader_for(domain.language))
    understander = trainer.understander([CorpusCall(id="1", turns=(turn,))])
    assert not asked(read(interpreter, "hello", reworded))
    for said in (text, reworded):
        assert asked(read(replace(interpreter, understander=understander), "hello", said)) == [
            "price"
        ]


def test_a_described_value_is_suggested_and_confirmed(salon):
    call = TypedCall(salon, "my nails are in a terrible state")
    assert call.turn.reply.acts[-1] == Act("confirm", "service", "manicure")
    assert call.believed == [{}]
    assert call.say("yes please").believed == [{"service": "manicure"}]


def test_it_says_that_it_has_no_answer_and_carries_on(salon):
    call = TypedCall(
        salon, "I'd like an appointment for a haircut", "is there wifi in the building?"
    )
    assert "don't have an answer" in call.text
    assert (call.asked, call.turn.unanswered) == ("day", "is there wifi in the building")


def test_a_clear_sentence_is_told_from_a_mumble(salon):
    call, text = TypedCall(salon), "the neighbours painted their fence a horrible green"
    assert has(call.say(text).turn.reply.acts, "cannot_help")
    unsure = tuple(
        map(Hypothesis, (text, "mud other leaves and about", "why bother with the goat"))
    )
    assert has(call.give(Said(unsure)).turn.reply.acts, "not_understood")


@pytest.mark.parametrize(
    "text", ["why was 4111 1111 1111 1111 declined abroad", "who else knows that my pin is 4821"]
)
def test_no_secret_is_kept_with_a_question(salon, text):
    assert not any(map(str.isdigit, TypedCall(salon, text).turn.unanswered or ""))


def test_a_line_without_transcripts_keeps_no_words():
    assert TypedCall("clinic", "is there wifi for my laptop?").turn.unanswered == ""


def test_the_owner_is_shown_each_question_once(salon, tmp_path):
    url, question = f"sqlite:///{tmp_path / 'calls.db'}", "is there wifi in the building"
    options = ["--database-url", url]
    CliRunner().invoke(offhook, ["chat", str(salon), *options], f"{question}?\n{question}?\n")
    listed = CliRunner().invoke(offhook, ["results", "--json", *options]).stdout.splitlines()
    assert [(r["kind"], r["question"]) for r in map(json.loads, listed)] == [("question", question)]
    assert (
        question in CliRunner().invoke(offhook, ["results", "--only", "question", *options]).stdout
    )
    with Records(url) as records:
        counts = records.inbox.open_counts(None)
        (item,) = records.inbox.items("questions", None, False, 10, None)
    assert (counts["questions"], counts["flags"], item.question) == (1, 0, question)
