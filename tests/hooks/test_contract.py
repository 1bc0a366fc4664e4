"""Loading hooks, and what is made of their answers."""

import gzip
from contextlib import suppress
from http.server import BaseHTTPRequestHandler

import pytest

from offhook.turn import Query, Refusal
from offhook_server.hooks import domain_hooks
from offhook_server.hooks.contract import HookError, refusal_in
from offhook_server.hooks.domain_hooks import Hooks
from offhook_server.hooks.rows import rows_in
from offhook_server.hooks.webhook import Webhook
from offhook_server.store.origin import Origin

CHECK = Query("check", "book", {"guests": "4"})
LOOKUP = Query("lookup", "book", {"day": "2030-03-05"})
SEARCH = "    search: {nearest: time, columns: {price: money}, option: '{time} at {seat}'}\n"
GOOD = {"time": "19:00", "price": "9", "seat": "the bar"}


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("def check(request:\n", "SyntaxError.*line 1"),
        ("\nimport no_such_package", r"hooks\.py:2: ModuleNotFoundError"),
        ("raise SystemExit", r"hooks\.py:1: SystemExit"),
        ("check = 3", "no function `check`"),
        ("def check(slots, items): pass", "must take one argument"),
    ],
)
def test_a_function_that_cannot_be_used_is_one_line_at_the_start(bistro, code, cause):
    with pytest.raises(HookError, match=f"^bistro: the check hook of `book`: .*{cause}"):
        Hooks(bistro("check: hooks.py:check", code))


def test_a_hook_that_would_never_be_called_is_a_mistake(bistro):
    move = "  move: {changes: book, slots: [reference], hooks: {commit: 'hooks.py:f'}}"
    with pytest.raises(HookError, match="move it to `book`"):
        Hooks(bistro("", "def f(request): pass", more=move))


def test_a_function_may_be_async_and_an_edit_is_a_new_function(bistro):
    code = "async def f(request): return {'ok': False, 'message': request['slots']['guests']}"
    first = Hooks(bistro("check: hooks.py:f", code))
    edited = Hooks(bistro("check: hooks.py:f", "def f(request): pass"))
    assert (first.answer(CHECK).refusal.message, edited.answer(CHECK).refusal) == ("4", None)


@pytest.mark.parametrize(
    ("sensitive", "ending"), [("false", "KeyError: '4'"), ("true", "KeyError")]
)
def test_an_exception_is_quoted_unless_it_may_hold_a_secret(bistro, sensitive, ending):
    text = f"slots: {{guests: {{type: number, sensitive: {sensitive}}}}}\n"
    text += "tasks:\n  book:\n    slots: [guests]\n"
    domain = bistro("check: hooks.py:f", "def f(r):\n  {}[r['slots']['guests']]", text)
    with pytest.raises(HookError, match=rf"hooks\.py:2: {ending}$"):
        Hooks(domain).answer(CHECK)


def test_a_hook_that_hangs_takes_only_its_own_threads(bistro, gate, monkeypatch):
    monkeypatch.setattr(domain_hooks, "MOST_AT_ONCE", 1)
    code = "import threading\ndef f(r): threading.gate.wait()\ndef g(r): return {'rows': []}"
    hooks = Hooks(bistro("check: hooks.py:f, lookup: hooks.py:g", code, more=SEARCH))
    hanging = hooks.ask(CHECK, Origin("call", "bistro", None))
    with pytest.raises(HookError, match="have not returned"):
        hooks.answer(CHECK)
    assert hooks.answer(LOOKUP).rows == ()
    gate.set()
    assert hanging.result() == hooks.answer(CHECK)


@pytest.mark.parametrize("answer", [{}, {"error": "no"}, {"ok": "false"}, {"ok": 1}, False, "ok"])
def test_an_unclear_answer_is_neither_yes_nor_no(answer):
    with pytest.raises(HookError):
        refusal_in(answer)


def test_a_refusals_message_is_one_short_line():
    answer = {"ok": False, "slot": "day", "message": "Not\0\nthen. " + "x" * 999, "id": 7}
    assert refusal_in(answer) == Refusal("hook", "day", "Not then. " + "x" * 290)


def test_rows_get_the_domains_spellings_and_cannot_overrule_the_caller(bistro):
    given = [
        {"time": "7 PM", "price": 12.5, "seat": 4, "room": "Terrace", "guests": 9, "id": None},
        GOOD | {"day": "2030-03-05"},
        GOOD | {"day": "2030-03-06"},
        GOOD | {"time": "soon"},
    ]
    rows = rows_in({"rows": given}, LOOKUP, bistro("lookup: hooks.py:f", more=SEARCH))
    assert rows == ({"time": "19:00", "price": "12.50", "seat": "4", "room": "garden"}, GOOD)


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (None, "not like"),
        ({"rows": [GOOD] * 501}, "more than 500"),
        ({"rows": ["19:00"]}, "row 1: not an object"),
        ({"rows": [GOOD | {"seat": ""}]}, "`seat` is missing"),
        ({"rows": [GOOD | {"seat": "x" * 201}]}, "up to 200"),
        ({"rows": [GOOD | {"price": float("nan")}]}, "`price` is not clearly"),
    ],
)
def test_bad_rows_do_not_pass_for_nothing_free(bistro, answer, cause):
    with pytest.raises(HookError, match=cause):
        rows_in(answer, LOOKUP, bistro("lookup: hooks.py:f", more=SEARCH))


@pytest.mark.parametrize(
    "url",
    ["http://shop.example/", "http://127.0.0.1@shop.example/", "ftp://127.0.0.1/", "https://"],
)
def test_a_url_that_is_not_private_is_refused_when_it_is_loaded(secret, url):
    with pytest.raises(HookError, match="its URL"):
        Webhook(url, 1)


@pytest.mark.parametrize(
    "value", [None, "", "c2hvcnQ=", "not base64, though it is quite long enough"]
)
def test_there_is_no_default_secret_and_no_weak_one(secret, monkeypatch, value):
    monkeypatch.delenv("OFFHOOK_WEBHOOK_SECRET")
    if value is not None:
        monkeypatch.setenv("OFFHOOK_WEBHOOK_SECRET", value)
    with pytest.raises(HookError, match="OFFHOOK_WEBHOOK_SECRET"):
        Webhook("http://127.0.0.1/", 1)


@pytest.mark.parametrize(
    ("status", "headers", "body", "cause"),
    [
        (307, {"Location": "/elsewhere"}, b"", "status 307"),
        (500, {}, b'{"ok": false}', "status 500"),
        (200, {}, b"<html>", "not JSON"),
        (200, {"Content-Length": "12"}, b"", "request failed"),
        (200, {"Content-Encoding": "gzip"}, gzip.compress(b" " * 2_000_000), "longer than"),
    ],
    ids=["redirect", "error", "page", "cut short", "too long"],
)
def test_a_bad_http_answer_is_a_failure(bistro, serve, status, headers, body, cause):
    paths = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            paths.append(self.path)
            self.rfile.read(int(self.headers["Content-Length"]))
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            with suppress(OSError):
                self.end_headers()
                self.wfile.write(body)

    with pytest.raises(HookError, match=cause) as raised:
        Hooks(bistro(f"check: '{serve(Handler)}'")).answer(CHECK)
    assert len(paths) == 1
    assert "hidden" not in str(raised.value)
