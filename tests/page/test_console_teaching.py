"""Questions, Review and learning, in Chromium."""

from contextlib import closing
from dataclasses import asdict

import pytest
import yaml
from playwright.sync_api import expect

from benchmarks.server import serving
from offhook.acts import Act
from offhook.learning.retraining import is_held_out
from offhook.records.corpus import CorpusCall, Label
from offhook.sound.resample import resample
from offhook_server.lines.cache import bundled_names
from offhook_server.store import tables
from offhook_server.store.archive import Which
from offhook_server.store.database import open_database, writing
from offhook_server.store.origin import Origin
from offhook_server.store.records import Records
from tests.support.browser import button
from tests.support.console import at_both_widths, console, picture, tab_to
from tests.support.domains import written
from tests.support.needs import ROOT
from tests.support.server import calling, eventually, offhook, operator
from tests.support.speech import piper
from tests.support.stored import stored_call, turn
from tests.support.typed import TypedCall

pytestmark = pytest.mark.slow

TEASHOP = "greeting: Hello. What would you like?\nslots: {tea: {values: [sencha, assam, rooibos]}}"
HELLO = {"prompt_acts": (Act("hello"),), "question": "hello", "prompt": "What would you like?"}
DOGS = "Dogs are welcome, and we keep a <b>bowl</b> out for {them}."


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("teaching")
    with serving(folder, "cafe", written(folder / "teashop", TEASHOP)) as running:
        yield running
    assert "Traceback" not in running.log, running.log


@pytest.fixture
def records(server):
    """Each test begins with no calls and no answers."""
    url = f"sqlite:///{server.data_dir}/offhook.db"
    with closing(Records(url)) as opened:
        eventually(lambda: not opened.archive.calls(Which(outcome="live"), 1))
        opened.archive.delete(Which())
        with writing(engine := open_database(url)) as connection:
            for table in (tables.flags, tables.answers):
                connection.execute(table.delete())
        engine.dispose()
        yield opened


def reply_to(server, *texts):
    with calling(server, "domain=cafe") as caller:
        return caller.type(*texts)["text"]


def asked(records, *questions):
    for words in questions:
        call_id = stored_call(records, turn(words), domain="cafe")
        records.add_question(Origin(call_id, "cafe", None), words)


@at_both_widths
def test_an_answer_reaches_the_next_caller_until_it_is_removed(browser, server, records, size):
    assert "don't have an answer" in reply_to(server, "can I bring my dog")
    asked(records, "can I bring my dog", "are dogs allowed", "can I bring my cat", "are you hiring")
    with console(browser, server, size, "questions?line=cafe") as page:
        cards = page.locator(".question")
        expect(cards.first).to_contain_text("Asked 4 times")
        picture(page, "questions")
        button(page, "Not this question: can I bring my cat").click()
        expect(cards).to_have_count(3)
        button(cards.first, "Answer").click()
        page.get_by_label("Answer", exact=True).fill(DOGS)
        picture(page, "questions-answering")
        button(page, "Save answer").click()
        expect(cards).to_have_count(2)
        assert reply_to(server, "um, could I bring a dog?").startswith(DOGS)
        assert reply_to(server, "are you dog friendly", "yes").startswith(DOGS)
        assert "don't have an answer" in reply_to(server, "can I bring my cat")

        button(page, "Answered").click()
        page.reload()
        expect(cards).to_contain_text(DOGS)
        picture(page, "questions-answered")
        button(page, "Edit").click()
        page.get_by_label("Answer", exact=True).fill("Only outside")
        button(page, "Save answer").click()
        expect(cards).to_contain_text("Only outside.")
        assert reply_to(server, "are dogs allowed").startswith("Only outside.")
        button(page, "Remove").click()
        expect(page.get_by_text("No answers yet")).to_be_visible()
        assert "don't have an answer" in reply_to(server, "are dogs allowed")
        button(page, "Undo").click()
        expect(cards).to_contain_text("are dogs allowed")


def test_questions_are_dismissed_added_and_tried_by_keyboard(browser, server, records):
    asked(records, "are you hiring")
    with console(browser, server, view="questions?line=cafe") as page:

        def press(name):
            tab_to(page, button(page, name))
            page.keyboard.press("Enter")

        def add(question, answer):
            press("Add a question")
            tab_to(page, page.get_by_label("Question", exact=True))
            page.keyboard.type(question)
            page.keyboard.press("Tab")
            page.keyboard.type(answer)
            press("Save answer")
            expect(page.get_by_role("dialog")).to_have_count(0)

        press("Dismiss")
        expect(page.get_by_text("No question is waiting")).to_be_visible()
        press("Dismissed")
        press("Bring back")
        expect(page.get_by_text("Nothing has been dismissed")).to_be_visible()
        add("Do you sell gift cards?", "Yes, at the counter.")
        press("Try a question")
        page.keyboard.type("can I buy a gift card\n")
        expect(page.get_by_role("dialog")).to_contain_text("Yes, at the counter.")
        picture(page, "questions-trying")
        page.keyboard.press("Escape")
        add("Is there wifi?", "No.")
        expect(page.locator("#notice")).to_contain_text("the Wi-Fi is free")


def test_an_answer_is_heard_by_voice_and_by_another_process(server, records):
    with operator(server) as api:
        body = {"question": "Can I bring my dog?", "answer": "Dogs are welcome."}
        assert api.post("/v1/domains/cafe/answers", json=body).status_code == 201
        assert api.post("/v1/domains/cafe/answers", json=body).status_code == 409
    speech = piper("en_US-john-medium").speak("Can I bring my dog?")
    with calling(server, "domain=cafe") as caller:
        caller.hear_reply()
        caller.say(resample(*speech, 16000), real_time=False)
        caller.hear_reply()
    assert caller.all("reply")[1]["text"].startswith("Dogs are welcome.")
    chat = offhook(server.data_dir, "chat", "cafe", input="are dogs allowed\n")
    assert "Dogs are welcome." in chat.stdout


def doubtful(records, *texts):
    for at, text in enumerate(texts):
        said = turn(text, 0.1 + at / 10, acts=(Act("inform", "product", "latte", 1),), **HELLO)
        stored_call(records, said, domain="cafe")


@at_both_widths
def test_a_turn_is_corrected_in_plain_words_and_that_is_undone(browser, server, records, size):
    doubtful(records, "the chocolatey coffee", "a latte")
    with console(browser, server, size, "review?line=cafe") as page:
        page.get_by_role("button", name="Remove: Item 1").click()
        page.get_by_label("The caller", exact=True).select_option("Wants")
        page.get_by_label("What", exact=True).select_option("product")
        page.get_by_label("Which").fill("mocha")
        picture(page, "review")
        button(page, "Save").dblclick()
        expect(page.get_by_label("Words")).to_have_value("a latte")
        assert records.corrections.count("cafe") == 1
        page.reload()
        button(page, "Previous").click()
        expect(page.locator(".correction")).to_contain_text("mocha")
        picture(page, "review-corrected")
        page.get_by_role("link", name="Whole call").click()
        expect(button(page, "Delete")).to_be_visible()
        expect(page.locator(".correction")).to_contain_text("mocha")
        picture(page, "call-corrected")
        page.go_back()
        expect(button(page, "Skip")).to_be_visible()
        button(page, "Undo correction").click()
        expect(page.locator(".correction")).to_have_count(0)
        assert len(records.archive.queue("cafe", 9)) == 2


def test_a_held_or_repeated_enter_saves_one_turn(browser, server, records):
    doubtful(records, "one", "two", "three")
    with console(browser, server, view="review?line=cafe") as page:
        words, save = page.get_by_label("Words"), button(page, "Save")
        expect(save).to_be_enabled()
        page.keyboard.down("Enter")
        expect(words).to_have_value("two")
        expect(save).to_be_enabled()
        page.keyboard.down("Enter")
        page.keyboard.press("w")
        page.keyboard.down("Enter")
        page.keyboard.up("Enter")
        page.keyboard.press("Escape")
        page.keyboard.press("s")
        expect(words).to_have_value("three")
        assert records.corrections.count("cafe") == 1
        page.keyboard.press("Control+z")
        expect(words).to_have_value("one")
        assert records.corrections.count("cafe") == 0
        expect(save).to_be_enabled()
        page.keyboard.press("Enter")
        page.keyboard.press("Enter")
        expect(words).to_have_value("two")
        page.keyboard.press("b")
        expect(page.locator(".correction")).to_contain_text("Checked, and right")
        assert records.corrections.count("cafe") == 1


def scripted_turns(name, most_scripts):
    """How the line takes what its own scripts say."""
    scripts = yaml.load((ROOT / "models" / name / "tests.yaml").read_bytes(), yaml.CBaseLoader)
    for script in scripts[:: 1 + len(scripts) // most_scripts]:
        call = TypedCall(name)
        for each in script["turns"]:
            if isinstance(text := each.get("say"), str) and not call.turn.end:
                yield (call := call.say(text)).heard


def test_every_act_that_a_line_records_can_be_saved_as_it_is_shown(browser, server, records):
    own = [
        *scripted_turns("cafe", 12),
        TypedCall("cafe", "two lattes", "make them both decaf").heard,
    ]
    odd = [(Act("note", value=value),) for value in ('a; "b" = c', " x ", "", 'say "hi"', "#2\\")]
    others = (heard for name in bundled_names() for heard in scripted_turns(name, 8))
    all_acts = [[*map(asdict, acts)] for acts in {*odd, *(h.acts for h in (*own, *others))}]
    said = [turn(h.text, acts=h.acts, intent=h.intent) for h in {(h.acts): h for h in own}.values()]
    call_id = stored_call(records, *said, *(turn("odd", acts=a) for a in odd), domain="cafe")
    assert len(all_acts) > 60 and len(said) > 10
    with console(browser, server) as page:
        again = page.evaluate(
            """async ([path, all]) => {
                const { parsed, written } = await import(path);
                return all.map((acts) => parsed(written(acts), acts.map(({ act }) => act)));
            }""",
            ["/static/js/console/teaching/act-syntax.js", all_acts],
        )
        assert again == all_acts
        page.goto(f"{server.url}/console#call/{call_id}")
        for step in range(len(said) + len(odd)):
            card = page.locator(".step").nth(step)
            button(card, "Put this right").dispatch_event("click")
            page.keyboard.press("Enter")
            expect(card).to_contain_text("Checked, and right")


def teach_tea(records, text, *acts, held_out=False):
    while True:
        call_id = stored_call(records, turn(text, **HELLO), domain="teashop")
        if is_held_out(CorpusCall(id=call_id, turns=())) == held_out:
            return records.archive.correct(records.archive.turns(call_id)[0], Label(acts=acts))
        records.archive.delete(Which(call_ids=[call_id]))


def test_learning_fails_is_refused_is_adopted_and_is_restored(browser, server, records):
    with console(browser, server, view="review?line=teashop") as page:
        learn, report = button(page, "Learn from corrections"), page.locator(".learning")

        def learned():
            tab_to(page, learn)
            page.keyboard.press("Enter")
            expect(page.get_by_role("progressbar")).to_be_visible()

        learned()
        expect(report).to_contain_text("Learning failed, and the line stays as it was: no stored")

        for _ in range(12):
            teach_tea(records, "a sencha please", Act("deny", "tea", "sencha"))
        teach_tea(records, "a sencha please", Act("inform", "tea", "sencha"), held_out=True)
        learned()
        with operator(server) as api:
            assert api.post("/v1/domains/cafe/learning").status_code == 409
        page.reload()
        expect(learn).to_be_disabled()
        picture(page, "learning-under-way")
        expect(report).to_contain_text("it understood fewer turns", timeout=180_000)

        records.archive.delete(Which())
        teach_tea(records, "I fancy anything but assam", Act("deny", "tea", "assam"))
        teach_tea(records, "lemme talk to the boss lady", Act("operator"))
        learned()
        expect(report).to_contain_text("Learned from 2 checked turns", timeout=180_000)
        expect(report.get_by_role("row").nth(1).get_by_role("cell").last).to_have_text("2 of 2")
        picture(page, "learning")
        page.set_viewport_size({"width": 390, "height": 800})
        picture(page, "learning")
        eventually(lambda: "adopted or restored" in server.log)
        button(page, "Restore the model before").click()
        button(page, "Restore").click()
        expect(report).to_contain_text("You went back")
        assert records.adoptions.latest("teashop") is None
