"""Headless Chromium, and the page as a caller uses it."""

import shlex
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright

from tests.support.needs import program

# Generous, for a busy machine. Only a failing test waits this long.
PATIENCE_MS = 40_000
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    "--disable-quic",
    "--no-proxy-server",
]
# A name for this machine that browsers do not trust as they do localhost.
PLAIN_HOST = "line.test"
RESOLVER = (
    f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1, MAP localhost 127.0.0.1, "
    "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
)


@contextmanager
def chromium(*flags, inside=()):
    """Playwright keeps an event loop running, so hold this for one module at most.

    `inside` is put before its command.
    """
    path = program("chromium", "chromium-browser", "google-chrome")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright, TemporaryDirectory() as folder:
        if inside:
            script, path = (
                f'#!/bin/sh\nexec {shlex.join([*inside, path])} "$@"\n',
                Path(folder, "c"),
            )
            path.write_text(script)
            path.chmod(0o700)
        yield playwright.chromium.launch(executable_path=path, args=[*QUIET, RESOLVER, *flags])


@contextmanager
def new_page(browser, also=(), **options):
    """Fails if a script throws, the content security policy objects, or another host is asked.

    `also` has the addresses of those that may be, besides the page's own.
    """
    with browser.new_context(**options) as context:
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        errors, urls = [], []
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.on("console", lambda note: "Security Policy" in note.text and errors.append(note.text))
        page.on("request", lambda request: urls.append(request.url))
        page.on("websocket", lambda socket: urls.append(socket.url))
        yield page
        assert errors == []
        assert {urlsplit(url.removeprefix("blob:")).netloc for url in urls} == {
            urlsplit(url).netloc for url in (page.url, *also)
        }


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def type_turn(page, text):
    page.get_by_label("Type to the line").fill(text)
    page.keyboard.press("Enter")


def replies(page):
    return page.locator(".turn.line .words")


def caller_turns(page):
    return page.locator(".turn.caller:not(.pending) .words")
