"""What is predicted of the next reply. Turns are written as acts, so nothing is trained."""

from dataclasses import replace
from functools import cache

import pytest

from offhook.acts import Act, Hypothesis
from offhook.call.pieces import MOST_PREPARED, likely_pieces, pieces_of, stock_pieces
from offhook.conversation.conversation import Conversation
from offhook.dialogue.belief.tracker import Tracker
from offhook.domain.loading import load_domain
from offhook.learning.replies import fit_replies
from offhook.learning.simulation.simulator import NOW
from offhook.learning.training import train
from offhook.records.corpus import CorpusCall, CorpusTurn, Recorded, SystemTurn
from offhook.trained import Trained
from offhook.turn import UNSAID, Answer, Part, Prediction, Said
from offhook_server.lines.cache import find_domain
from tests.support.acted_line import ActReader

SHOP = """
greeting: Hello, this is the shop.
slots:
  colour: {values: [red, green, blue]}
  size: {values: [small, large]}
  phone: {type: phone, sensitive: true}
tasks:
  order:
    slots: [colour, size, phone]
    examples: [I want to order]
    read_back: "Here is your order. It is {colour} and {size}. I will ring {phone}."
"""


def written(folder, text=SHOP):
    (folder / "domain.yaml").write_text(text)
    return load_domain(folder)


def line_of(domain, calls=()):
    tracker = Tracker(domain)
    replies = fit_replies(domain, tracker, calls)
    return Conversation(Trained(domain, ActReader(), tracker, replies=replies))


@cache
def flights():
    return line_of(load_domain(find_domain("flights")))


def replies(line, *said, seed=0, caller=None):
    turns = [line.start(NOW, seed, caller)]
    for text in said:
        turn = line.respond(turns[-1].state, Said((Hypothesis(text),)), NOW)
        while turn.query:
            turn = line.respond(turn.state, Answer(), NOW)
        turns.append(turn)
    return [turn.reply for turn in turns]


def prepared(reply):
    return likely_pieces(reply.predict())


def spoken(reply):
    return [piece.text for piece in pieces_of(reply.parts)]


def logged(*prompts):
    turns = [CorpusTurn(system=SystemTurn(acts=acts), heard=Recorded(text="")) for acts in prompts]
    return CorpusCall(id="1", turns=turns)


def test_the_next_opening_and_question_are_worded_as_that_call_will_word_them(tmp_path):
    line, wordings = line_of(written(tmp_path)), set()
    for seed in range(12):
        *_, asking, following = replies(line, "order: ", "(colour=red)", seed=seed)
        opening, *_, question = spoken(following)
        assert {opening, question} <= set(prepared(asking))
        wordings.add((opening, question))
    assert len(wordings) > 2


def test_the_stock_begins_every_reply_of_a_call_and_holds_no_value(tmp_path):
    line = line_of(written(tmp_path))
    stock = stock_pieces(*line.repertoire(NOW))
    said = ("order: (colour=red)", "", "(size=large)", "(phone=2025550143)")
    for seed in range(6):
        assert {spoken(reply)[0] for reply in replies(line, *said, seed=seed)} <= set(stock)
    assert {"Was that,", "Did you say,", "Are you still there?"} <= set(stock)
    assert not any(piece.endswith((" the,", " a,")) for piece in stock)
    assert not any(UNSAID[0] in piece or "{" in piece for piece in stock)
    assert not {"red", "green", "small", "large"} & set(" ".join(stock).split())


def test_a_slot_that_has_its_value_is_less_likely_to_be_asked_for():
    domain = flights().domain
    model = fit_replies(domain, Tracker(domain))

    def asks_for_the_date(*held):
        ranked = model.predict((Act("request", "destination"),), {"origin", *held})
        return sum(p for p, intention in ranked if intention.asks == "request date")

    assert asks_for_the_date() > 2 * asks_for_the_date("date")


def test_no_piece_stands_in_for_a_value():
    said = ("book: (origin=Boston)", "(destination=Denver)", "(date=2030-03-08)", "(time=09:00)")
    for reply in replies(flights(), *said):
        assert 0 < len(pieces := prepared(reply)) <= MOST_PREPARED
        assert not any(UNSAID[0] in piece or "value" in piece.lower() for piece in pieces)


def test_what_follows_a_missing_value_is_left_out_until_its_sentence_ends():
    text = f"Okay, {UNSAID}, which is a fine choice on a day like this one, too. What size?"
    assert likely_pieces([Prediction(1.0, (Part(text, text),))]) == ["Okay,", "What size?"]


def test_a_read_back_is_predicted_with_the_values_that_are_known(tmp_path):
    line = line_of(written(tmp_path, SHOP.replace(", sensitive: true", "")))
    *_, asking = replies(line, "order: (colour=red) (size=large)")
    assert "It is red and large." in prepared(asking)


@pytest.mark.parametrize("lacking", ["product", "size"])
def test_an_unfinished_item_is_not_predicted_to_be_read_back_as_it_is(lacking):
    line = line_of(load_domain(find_domain("cafe")))
    # Whatever has been said, only a read-back is expected.
    line._replies.intentions = [
        each.model_copy(update={"followers": {}})
        for each in line._replies.intentions
        if each.asks == "read_back"
    ]
    given = "(size=large)" if lacking == "product" else "(product=latte)"
    *_, asking = replies(line, f"order: {given}")
    assert any(act.act == "request" and act.slot == lacking for act in asking.acts)
    item = f"large {UNSAID}" if lacking == "product" else f"{UNSAID} latte"
    assert item in asking.predict()[0].parts[-2].text


def test_nothing_private_is_predicted(tmp_path):
    line = line_of(written(tmp_path))
    *_, asking, read_back = replies(line, "order: (colour=red) (phone=2025550143)", "(size=large)")
    private = {piece.text for piece in pieces_of(read_back.parts) if piece.private}
    assert private
    for reply in (asking, read_back):
        assert not private & set(prepared(reply))
        assert not any("0143" in part.text for each in reply.predict() for part in each.parts)
    assert "Here is your order." in prepared(asking)


def test_the_calling_number_is_predicted_to_be_offered(tmp_path):
    line, said = line_of(written(tmp_path)), ("order: (colour=red)", "(size=large)")
    *_, asking, following = replies(line, *said, caller="+12025550143")
    assert "calling from" in following.text
    assert spoken(following)[-1] in prepared(asking)


def test_logged_calls_teach_what_no_simulated_caller_does(tmp_path):
    domain, sorry = written(tmp_path), "I'm afraid that's not something I can help with."
    call = logged((Act("hello"),), (Act("cannot_help"), Act("request", "colour")))
    assert sorry not in prepared(*replies(line_of(domain)))
    assert prepared(*replies(line_of(domain, [call] * 40)))[0] == sorry


def test_another_lines_corpus_teaches_nothing(tmp_path):
    domain, call = written(tmp_path), logged((Act("welcomemsg"),), (Act("request", "size"),))
    assert fit_replies(domain, Tracker(domain), [call]) == fit_replies(domain, Tracker(domain))


def test_a_line_that_cannot_be_simulated_predicts_nothing(tmp_path):
    sold_out = SHOP.replace("[small, large]}", "[small, large], sold_out: [small, large]}")
    assert prepared(*replies(line_of(written(tmp_path, sold_out)))) == []


def test_nothing_is_predicted_after_goodbye():
    *_, goodbye = replies(flights(), "bye")
    assert Act("bye") in goodbye.acts
    assert not goodbye.predict()


@pytest.mark.timeout(300)
def test_training_estimates_it_and_a_folder_without_it_still_opens(tmp_path):
    trained = train(written(tmp_path))
    for name, each in {"with": trained, "without": replace(trained, replies=None)}.items():
        (folder := tmp_path / name).mkdir()
        each.save(folder)
        loaded = Trained.load(folder)
        assert loaded.replies == each.replies
        assert bool(prepared(Conversation(loaded).start(NOW, 0).reply)) == (name == "with")
