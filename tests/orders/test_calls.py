"""Whole typed calls, with the reader and without it."""

from dataclasses import replace
from pathlib import Path

import pytest

from offhook.acts import Hypothesis
from offhook.domain.loading import load_domain
from offhook.errors import OffhookError
from offhook.learning.understanding.trainer import Trainer
from offhook.records.corpus import CorpusCall
from offhook.records.corrections import checked_acts
from offhook.understanding.understander import History, Understander
from offhook_server.lines.cache import open_domain
from tests.support.acted import NOW, ActedCall, acts
from tests.support.domains import written

TAKEAWAY = str(Path(__file__).with_name("takeaway"))

GERMAN = """
language: de
slots:
  dish: {values: [Suppe, Salat]}
  size: {values: [klein, gross]}
tasks:
  order:
    items: {slots: [dish, size]}
    examples: ["bitte {size} {dish}"]
"""


class TypedCall(ActedCall):
    def __init__(self, understander):
        super().__init__(understander.domain)
        self._understander, self._history = understander, History()

    def type(self, *turns):
        for text in turns:
            heard = (Hypothesis(text),)
            asked = self.decision.state.acts
            analysis = self._understander.analyse(self._history, asked, heard, heard, NOW)
            self.readings = self._understander.conclude(analysis)
            self._history = analysis.history(self.readings)
            self._run(lambda state: self.manager.respond(state, self.readings, NOW))
        return self

    @property
    def order(self):
        items = self.manager.tasks["order"].items(self.decision.state).values()
        return sorted(" ".join(item[slot] for slot in sorted(item)) for item in items)


@pytest.fixture(scope="module")
def understanders():
    names = {"cafe": "cafe", "takeaway": TAKEAWAY}
    return {name: open_domain(place).interpreter.understander for name, place in names.items()}


@pytest.fixture(params=["reader", "cues alone"])
def call(request, understanders):
    def calling(name):
        understander = understanders[name]
        return TypedCall(
            understander if request.param == "reader" else replace(understander, reader=None)
        )

    return calling


@pytest.mark.parametrize(
    ("turns", "order"),
    [
        ("a large latte, not a small mocha", ["1 latte large"]),
        ("two small lattes with a croissant each", ["2 croissant", "2 latte small"]),
        ("two cortados, one's decaf", ["1 cortado", "decaf 1 cortado"]),
        (
            "two cortados, one with oat milk and the other with soy",
            ["1 oat milk cortado", "1 soy milk cortado"],
        ),
        (
            "a small iced latte and my friend wants the same but hot",
            ["1 latte small hot", "1 latte small iced"],
        ),
        ("three cookies, no wait, four", ["4 chocolate chip cookie"]),
        ("three cookies / drop one of them", ["2 chocolate chip cookie"]),
        ("two more small vanilla lattes", ["2 vanilla latte small"]),
        ("a cortado, no foam, no sugar and oat milk", ["1 no foam, no sugar oat milk cortado"]),
        ("a cortado and an espresso, both decaf", ["decaf 1 cortado", "decaf 1 espresso"]),
        ("a cortado for me and one for my wife", ["1 cortado", "1 cortado"]),
        (
            "a cortado and a cookie. I want the cortado iced",
            ["1 chocolate chip cookie", "1 cortado iced"],
        ),
        (
            "two cortados. Make one decaf and make the other iced",
            ["1 cortado iced", "decaf 1 cortado"],
        ),
        ("what syrups do you have? I like vanilla", []),
        ("croissant times two", ["2 croissant"]),
        ("a small and a large latte", ["1 latte large", "1 latte small"]),
        ("a small mint tea and an almond croissant / remove the croissant", ["1 mint tea small"]),
        ("a small mint tea and an almond croissant / take the tea off", ["1 almond croissant"]),
        ("a small latte with extra foam / light on the foam", ["1 light foam latte small"]),
        ("a small latte with extra foam / no foam", ["1 no foam latte small"]),
        ("a small latte with extra foam / no extra foam", ["1 latte small"]),
        ("how much is a cookie? / and the muffin?", []),
        ("has the muffin got cashews in", []),
        (
            "a large latte and a muffin to go, that's all / no, I said a small latte and a cookie",
            ["1 chocolate chip cookie", "1 latte small"],
        ),
        (
            "a large latte to go, that's all / and a small latte and a cookie",
            ["1 chocolate chip cookie", "1 latte large", "1 latte small"],
        ),
        ("a small latte, my card number is 4111 1111 1111 1111", ["1 latte small"]),
        (
            "a small latte and my card is 4111 1111 1111 1111 and a croissant",
            ["1 croissant", "1 latte small"],
        ),
        ("4111 1111 1111 1111 a small latte please", ["1 latte small"]),
        ("I'm allergic to nuts, can I get a small latte", ["1 latte small"]),
        ("I have a nut allergy and I'd like a small latte", ["1 latte small"]),
        ("a small latte with extra hazelnut, oh but I'm allergic to hazelnut", ["1 latte small"]),
    ],
)
def test_at_the_cafe(call, turns, order):
    assert call("cafe").type(*turns.split(" / ")).order == order


@pytest.mark.parametrize(
    ("turns", "order"),
    [
        ("four naans, two garlic two plain", ["2 garlic naan", "2 plain naan"]),
        (
            "a chicken madras and a lamb bhuna / make the madras hot",
            ["1 chicken madras hot", "1 lamb bhuna"],
        ),
        (
            "a lamb korma, but can I have chips instead of rice with that",
            ["1 chips", "1 lamb korma"],
        ),
        ("a lamb biryani / I'll collect at half seven", ["1 lamb biryani"]),
        ("a 13 and a 45", ["1 chicken madras", "1 lamb bhuna"]),
        (
            "chips with extra cheese and light on the sauce",
            ["1 chips extra cheese, light mint sauce"],
        ),
        ("chips with onions and mayo", ["1 chips onions, mayonnaise"]),
        ("two hot kormas / lamb", ["2 lamb korma hot"]),
        ("a korma and chips / the chicken one", ["1 chicken korma", "1 chips"]),
        ("a korma / the third one", ["1 vegetable korma"]),
        ("a korma / vegetable korma please", ["1 vegetable korma"]),
        ("chips / change the chips to a naan / garlic", ["1 garlic naan"]),
    ],
)
def test_at_the_takeaway(call, turns, order):
    assert call("takeaway").type(*turns.split(" / ")).order == order


def test_a_short_name_asks_which_dish_is_meant(call):
    text = call("takeaway").type("could I have a korma").text
    assert "chicken korma, lamb korma, or vegetable korma?" in text


def test_a_request_without_an_option_is_a_note_on_its_item(call):
    ordered = call("takeaway").type("a chicken korma, no coriander, and chips")
    assert ordered.order == ["1 chicken korma", "1 chips"]
    assert ordered.decision.state.notes == ("no coriander for the chicken korma",)


def test_an_amount_that_a_slot_cannot_hold_is_a_note(call):
    ordered = call("cafe").type("a small latte, extra hot")
    assert ordered.decision.state.notes == ("extra hot for the latte",)


def test_a_kind_that_is_not_sold_is_said_to_be_so(call):
    text = call("takeaway").type("an almond croissant").text
    assert "don't have almond croissant" in text


def test_an_amount_is_read_back_and_priced_as_its_option(call):
    ordered = call("cafe").type("a small latte with extra vanilla, to go, that's all")
    assert "with extra vanilla" in ordered.text
    plain = call("cafe").type("a small latte with vanilla, to go, that's all")
    stored, usual = (each.type("yes").decision.commit.items[0] for each in (ordered, plain))
    assert stored == {**usual, "extras": "extra vanilla"}


def test_a_follow_up_question_is_answered(call):
    assert "muffin is $" in call("cafe").type("how much is a cookie?", "and the muffin?").text


def test_the_reader_hears_a_refusal_that_no_cue_marks(understanders):
    call = TypedCall(understanders["cafe"])
    assert call.type("I don't fancy a latte, give me a large mocha").order == ["1 mocha large"]


@pytest.mark.slow
def test_a_corrected_order_is_read_as_it_was_taught(understanders, tmp_path):
    domain, said = understanders["takeaway"].domain, "the usual for Sam"
    label = checked_acts(
        acts("(dish=lamb bhuna)#1 (extras=extra onion)#1 (dish=rice)#2"), domain, NOW
    )
    turn = {
        "system": {"acts": [{"act": "hello"}]},
        "heard": {"text": said},
        "label": {"acts": [act.to_json() for act in label]},
    }
    corrected = CorpusCall.model_validate({"id": "1", "turns": [turn]})
    Trainer(domain, frozenset()).understander([corrected]).save(tmp_path)
    call = TypedCall(Understander.load(tmp_path, domain, None))
    assert call.type(said).order == ["1 lamb bhuna extra onions", "1 rice"]


def test_a_correction_may_not_give_an_amount_to_what_is_not_sold(understanders):
    with pytest.raises(OffhookError, match="'ham' is not a value of extras"):
        checked_acts(acts("(extras=extra ham)#1"), understanders["takeaway"].domain, NOW)


def test_a_language_without_cues_is_cut_at_its_items_names(tmp_path):
    domain = load_domain(written(tmp_path, GERMAN))
    call = TypedCall(Trainer(domain, frozenset()).understander([]))
    assert call.type("bitte klein Suppe und gross Salat").order == ["Salat gross", "Suppe klein"]
