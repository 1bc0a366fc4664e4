"""The page's side of the protocol, in a real browser against a scripted line."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import button, caller_turns, replies
from tests.support.scripted_line import scripted_line, wait_until

# Counts the sounds that the page has started and that have not yet fallen silent.
WATCH_AUDIO = """
window.sounding = 0;
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (when) {
  window.sounding++;
  this.addEventListener("ended", () => window.sounding--);
  start.call(this, when);
};
const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
navigator.mediaDevices.getUserMedia = async (wanted) => (window.microphone = await open(wanted));
"""


@pytest.fixture
def line(page):
    page.context.grant_permissions(["microphone"])
    page.add_init_script(WATCH_AUDIO)
    with scripted_line() as line:
        page.goto(line.url)
        button(page, "Call").click()
        expect(page.get_by_role("log")).to_be_visible()
        wait_until(lambda: line.socket)
        yield line


def scored(*texts):
    return [{"text": text, "score": -100.0 - place} for place, text in enumerate(texts)]


def test_the_microphone_goes_out_in_20_ms_frames_until_the_caller_hangs_up(page, line):
    wait_until(lambda: any(any(frame) for frame in line.frames))
    assert {len(frame) for frame in line.frames} == {2 * line.rate // 50}
    assert page.evaluate("microphone.getTracks()[0].getSettings().echoCancellation")

    button(page, "Hang up").click()
    wait_until(lambda: line.messages("hangup"))
    assert page.evaluate("microphone.getTracks()[0].readyState") == "ended"
    tea = {"quantity": 2, "name": "<b>tea</b>", "options": ["large"], "price": "$3", "parts": []}
    order = {"kind": "order", "fields": [], "items": [tea], "total": "$3"}
    line.send("result", action="changed", reference="LATE42", ticket=order)
    expect(page.locator(".reference")).to_have_text("LATE42")
    expect(page.locator(".ticket :is(h3, b, li p, dd)")).to_have_text(
        ["Order changed", "2 \u00d7 <b>tea</b>", "large", "$3"]
    )


def test_a_turn_that_is_taken_back_leaves_the_page(page, line):
    def heard(text):
        fields = {"first_pass": scored(text), "nbest": scored(text), "acts": [], "belief": {}}
        certainty = {"certain": 0, "neutral": 1, "uncertain": 0}
        line.send("heard", text=text, certainty=certainty, contour_hz=[], **fields)

    line.send("reply", id=1, text="Hello.")
    heard("a latte")
    line.send("reply", id=2, text="Which table?")
    line.send("clear")
    line.send("partial", text="with")
    line.send("retract")
    heard("a latte with milk")
    line.send("reply", id=3, text="With milk. Which table?")
    expect(replies(page)).to_have_text(["Hello.", "With milk. Which table?"])
    expect(caller_turns(page)).to_have_text(["a latte with milk"])
    expect(page.locator("#position")).to_have_text("Turn 1 of 1")


def test_clear_silences_a_reply_and_the_rest_never_counts_as_played(page, line):
    line.send("reply", id=1, text="A very long prompt.")
    for _ in range(3):
        line.play(ms=10_000)
    wait_until(lambda: line.played_ms(1) > 0)
    line.send("clear")
    expect(page.locator(".turn.cut")).to_have_count(1)
    wait_until(lambda: page.evaluate("sounding") == 0)
    assert line.played_ms(1) < 20_000

    line.send("resume", id=2)
    line.play(ms=200)
    wait_until(lambda: line.played_ms(2) >= 200)
    expect(page.locator(".turn.cut")).to_have_count(0)
    # Time spent waiting for more audio is not counted.
    page.wait_for_timeout(200)
    line.play(ms=200)
    wait_until(lambda: line.played_ms(2) >= 400)
    page.wait_for_timeout(200)
    assert line.played_ms(2) == 400


def test_the_goodbye_plays_to_its_end_after_the_socket_closes(page, line):
    line.send("reply", id=1, text="Goodbye.")
    line.play(ms=800)
    line.send("end", reason="bye")
    line.socket.close()
    expect(page.get_by_role("log")).to_contain_text("Call ended")
    assert page.evaluate("sounding") == 0
    expect(page.get_by_role("alert")).to_be_empty()


def test_partial_words_give_way_to_the_turn_and_how_it_was_taken(page, line):
    pending = page.locator(".pending .words")
    line.send("state", state="thinking")
    expect(page.locator("#state")).to_have_text("Thinking")
    for words in ("a", "a large tee"):
        line.send("partial", text=words)
        expect(pending).to_have_text([words])

    tee, tea = (f"I would like a large {drink} to take away" for drink in ("tee", "tea"))
    line.send(
        "heard",
        text=tea,
        first_pass=scored(tee, tea),
        nbest=scored(tea, tee),
        acts=[{"act": "inform", "slot": "drink", "value": "tea"}],
        intent=None,
        belief={"drink": {"coffee": 0.25, "tea": 0.7, "cocoa": 0.001}, "milk": {}},
    )
    expect(caller_turns(page)).to_have_text([tea])
    expect(pending).to_have_count(0)
    expect(page.locator("#hearings li [aria-hidden]")).to_have_text(
        [f"… large {drink} to …" for drink in ("tee", "tea", "tea", "tee")]
    )
    expect(page.locator("#hearings .percent")).to_have_text(["73%", "27%"] * 2)
    expect(page.locator("#beliefs .guess")).to_have_text(["tea70%", "coffee25%"])
    expect(page.locator("#beliefs dd").last).to_have_text("not said yet")

    line.send("partial", text="uh")
    expect(pending).to_have_count(1)
    line.send("partial", text="")
    expect(pending).to_have_count(0)


def test_an_error_in_mid_call_is_shown_as_text_and_the_call_goes_on(page, line):
    line.send("error", message="<i>That</i> was too long.")
    line.send("reply", id=1, text="<u>Anything</u> else?")
    expect(page.get_by_role("alert")).to_have_text("<i>That</i> was too long.")
    expect(replies(page)).to_have_text(["<u>Anything</u> else?"])

    page.get_by_label("Type to the line").press("a")
    button(page, "star").click()
    page.keyboard.type("7#")
    wait_until(lambda: len(line.messages("dtmf")) == 3)
    assert [message["digit"] for message in line.messages("dtmf")] == ["*", "7", "#"]
    assert line.messages("typing") == [{"type": "typing"}]
