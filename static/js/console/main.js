// Shows the view that the address names, and keeps it fresh.

import { byId } from "../dom.js";
import { holdScroll, href, readAddress, writeAddress } from "./address.js";
import { hasToken } from "./api.js";
import { lineNamed, lines, loadLines } from "./lines.js";
import { beat, forget, run } from "./pulse.js";
import { onSignInOrOut, showSignIn, takeLinkedToken } from "./sign-in.js";
import { hasTab, showRail } from "./tabs.js";
import { warn } from "./toast.js";
import { VIEWS, WATCHERS, homeOf } from "./views.js";

const LINE_KEY = "offhook-line";

let shown = null;
const watchers = WATCHERS.map((watch) => () => watch(shown?.place.line ?? null));

/** Lines come up one by one after a start, and each one's day ends. */
async function watchLines() {
  await loadLines();
  if (!shown || (shown.asked && !shown.place.line && lineNamed(shown.asked))) return open();
  Object.assign(shown.place, { lines, line: lineNamed(shown.place.line?.name) });
  showRail(VIEWS, shown.name, shown.place.line);
}

function placeOf(path, argument, query, line) {
  const place = { line, lines, argument, query };
  /** Changes the query, and refreshes. Any other change goes back to the first page. */
  place.set = (values, options) => {
    if (shown?.place !== place) return;
    for (const [name, value] of Object.entries({ page: null, ...values })) {
      (value ?? "") === "" ? query.delete(name) : query.set(name, value);
    }
    writeAddress(`#${path}?${query}`, options);
    return run(shown.refresh);
  };
  return place;
}

function open() {
  close();
  const { view: wanted, argument, query } = readAddress();
  const asked = query.get("line") ?? localStorage.getItem(LINE_KEY) ?? (lines.length === 1 ? lines[0].name : "");
  const line = lineNamed(asked);
  const name = Object.hasOwn(VIEWS, wanted) ? wanted : homeOf(line);
  const path = name === wanted && argument ? `${name}/${argument}` : name;
  query.set("line", asked);
  writeAddress(`#${path}?${query}`);
  showRail(VIEWS, name, line);
  if (document.activeElement !== byId("sought")) byId("sought").value = name === "search" ? (query.get("q") ?? "") : "";

  let restoreScroll = holdScroll();
  const place = placeOf(path, argument, query, line);
  const view = VIEWS[name].make(place);
  async function refresh() {
    await view.refresh();
    restoreScroll?.();
    restoreScroll = null;
  }
  shown = { name, asked, place, view, refresh };
  byId("view").replaceChildren(view.node);
  [refresh, ...watchers].forEach(run);
}

function close() {
  if (shown) forget(shown.refresh);
  shown?.view.leave?.();
  shown = null;
  byId("view").replaceChildren();
}

function route() {
  takeLinkedToken();
  showSignIn();
  if (!hasToken()) close();
  else if (shown) open();
  else run(watchLines);
}

byId("line").onchange = ({ target }) => {
  localStorage.setItem(LINE_KEY, target.value);
  const view = VIEWS[shown.name];
  const stays = "under" in view || hasTab(view, lineNamed(target.value));
  const { query } = shown.place;
  query.set("line", target.value);
  query.delete("page");
  location.hash = stays ? `${view.under ?? shown.name}?${query}` : `?line=${encodeURIComponent(target.value)}`;
};

function find() {
  const q = byId("sought").value;
  if (shown?.name === "search") shown.place.set({ q });
  else if (q.trim()) writeAddress(href("search", { q }), { push: true }), open();
}

byId("sought").oninput = find;
byId("find").onsubmit = (event) => (event.preventDefault(), find());
byId("skip").onclick = () => byId("heading").focus();
addEventListener("hashchange", () => (warn(), route()));
addEventListener("keydown", (event) => {
  if (document.querySelector("dialog[open]")) return;
  if (event.key !== "/" || event.target.matches("input, select, textarea")) return shown?.view.key?.(event);
  event.preventDefault();
  byId("sought").focus();
});
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof TypeError)) event.preventDefault();
  event.reason?.status === 401 ? dispatchEvent(new Event("unauthorised")) : warn(event.reason?.message);
});
// A change made in one place shows everywhere at once.
addEventListener("changed", () => shown && [shown.refresh, ...watchers].forEach(run));

onSignInOrOut(route);
route();
beat(() => {
  if (!hasToken()) return shown ? (route(), []) : [];
  return [watchLines, ...(shown ? watchers : []), ...(shown && !document.hidden ? [shown.refresh] : [])];
});
