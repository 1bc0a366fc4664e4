"""How soon Chromium shows each view of the console."""

import shutil
from collections.abc import Iterator

import click
from playwright.sync_api import sync_playwright

# The address from which it is reached, and the words of what is clicked there.
CLICKS = {
    "Needs you": ("review?line=", "Needs you"),
    "A diary's day": ("review?line=salon", "The day"),
    "A diary's week": ("day?line=salon", "Week"),
    "A day of tables": ("review?line=restaurants", "The day"),
    "A week of tables": ("day?line=restaurants", "Week"),
    "The day, all lines": ("review?line=", "The day"),
    "The week, all lines": ("day?line=", "Week"),
    "Orders": ("review?line=cafe", "Orders"),
    "Sold out": ("review?line=cafe", "Sold out"),
    "Bookings": ("review?line=", "Bookings"),
    "Calls": ("review?line=", "Calls"),
    "Questions": ("review?line=salon", "Questions"),
    "Review": ("calls?line=flights", "Review"),
    "Overview": ("review?line=", "Overview"),
}
_LOOPBACK_ONLY = "--host-resolver-rules=MAP localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
_WATCH = """
let awaited = 0;
const counted = (work) => function (...given) {
  awaited++;
  return work.apply(this, given).finally(() => awaited--);
};
window.fetch = counted(fetch);
Response.prototype.json = counted(Response.prototype.json);
const pause = () => new Promise((resolve) => setTimeout(resolve));
const painted = () => new Promise(requestAnimationFrame).then(pause);
// Until every answer has come, and a frame has been drawn after the last.
window.settled = async () => {
  do await pause(); while (awaited);
  await painted();
  if (awaited) await settled();
};
"""
_CLICK = """async (words) => {
  const choices = [...document.querySelectorAll("#tabs a, .day-bar :is(button, label)")];
  const began = performance.now();
  choices.find((each) => each.textContent.trim().startsWith(words)).click();
  await settled();
  const trouble = document.getElementById("stale").textContent;
  if (trouble) throw new Error(trouble);
  return performance.now() - began;
}"""


def drawings(url: str, token: str, count: int) -> Iterator[tuple[str, list[float], list[float]]]:
    """For each view, so many times: the ms from the click until it shows, and of the page's CPU."""
    if (path := shutil.which("chromium") or shutil.which("google-chrome")) is None:
        raise click.ClickException("install Chromium, or pass --no-browser")
    with sync_playwright() as playwright:
        flags = ["--no-proxy-server", _LOOPBACK_ONLY]
        page = playwright.chromium.launch(executable_path=path, args=flags).new_page()
        page.add_init_script(_WATCH)
        page.goto(f"{url}/console#token={token}")
        page.wait_for_selector("#tabs a")
        tools = page.context.new_cdp_session(page)
        tools.send("Performance.enable", {"timeDomain": "threadTicks"})

        def cpu_ms() -> float:
            metrics = tools.send("Performance.getMetrics")["metrics"]
            return 1000 * next(float(m["value"]) for m in metrics if m["name"] == "TaskDuration")

        for name, (start, words) in CLICKS.items():
            times, costs = [], []
            for _ in range(count):
                page.goto(f"{url}/console#{start}")
                page.evaluate("settled()")
                before_ms = cpu_ms()
                times.append(page.evaluate(_CLICK, words))
                costs.append(cpu_ms() - before_ms)
            yield name, times, costs
