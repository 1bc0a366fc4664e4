// Emergencies, callers who want a person, and commits in doubt: an item for each call.

import { element } from "../../dom.js";
import { href } from "../address.js";
import { get, put } from "../api.js";
import { openBooking } from "../booking.js";
import { titleAndZone, when } from "../lines.js";
import { pagedList } from "../paged-list.js";
import { button, changed, control, link, nothing, segments } from "../parts.js";
import { toast } from "../toast.js";

const WHOSE = { callback: "The number they gave", booking: "The number on the booking", caller: "The number they rang from" };

export const ringing = ({ written, dial }, className = "") =>
  control("a", { href: `tel:${dial}`, className }, `Ring ${written}`);

function numbers({ phones, has_caller: hasCaller }) {
  if (!hasCaller) return [];
  const dialled = phones.filter((phone) => phone.dial);
  const shown = dialled.map((phone, at) =>
    element("p", "number", ringing(phone, at ? "" : "button primary"), element("small", "", WHOSE[phone.source])),
  );
  const named = phones.map((phone) => element("small", "", `The call came from “${phone.written}”`));
  return shown.length ? shown : [element("p", "number", element("b", "", "No number to ring"), ...named)];
}

function tick(need, row) {
  const isDone = Boolean(need.done_at);
  const set = async (done) => (await put(`needs/${need.call_id}`, { done, parts: need.parts }), changed());
  async function press({ detail: clicks }) {
    // The second half of a double click would land on another item, or undo the first.
    if (clicks > 1) return;
    if (row.matches(".gone")) return set(isDone);
    await set(!isDone);
    toast(`${isDone ? "Back on the list" : "Done"}: ${need.title}`, () => set(isDone));
  }
  const ticker = button(element("span", "while-here", isDone ? "Not done" : "Done"), press, "tick");
  ticker.append(element("span", "once-gone", "Undo"));
  return ticker;
}

function item(need, line) {
  const row = element("li", `need ${need.kind} ${need.done_at ? "done" : ""}`);
  const about = [!need.reference && when(need.time, need.domain), !line && titleAndZone(need.domain), need.done_at && `done ${when(need.done_at, need.domain)}`];
  const live = need.is_live ? element("span", "badge live", "On the line now") : "";
  const details = need.details.map(({ label, value }) => element("div", "", element("dt", "", label), element("dd", "", value)));
  const story = [
    element("header", "", element("h2", "", need.title), live, element("small", "", about.filter(Boolean).join(" · "))),
    element("p", "", need.happened.join(" ")),
    ...need.said.map((words) => element("p", "said-words", element("b", "", "The line heard: "), `“${words}”`)),
    need.note ? element("p", "said-note", element("b", "", "Note: "), need.note) : "",
    details.length ? element("dl", "", ...details) : "",
    need.done_at ? "" : element("p", "advice", element("span", "caption", "What to do"), need.advice),
  ];
  const call = need.has_call ? link(href(`call/${need.call_id}`), need.has_words ? "Read the call" : "See what the line did") : "";
  const closing = need.reference ? button("Open the booking", () => openBooking(need.reference)) : tick(need, row);
  const actions = element("div", "actions", ...numbers(need), element("p", "closing", call, closing));
  row.append(element("div", "story", ...story), actions);
  return row;
}

/** Bookings under a block come straight after the emergencies. */
async function withClashes(path, asked) {
  const [page, clashes] = await Promise.all([get(path, asked), asked.done || asked.cursor ? [] : get("clashes", { domain: asked.domain })]);
  return { ...page, items: page.items.toSpliced(page.items.findLastIndex((need) => need.kind === "emergency") + 1, 0, ...clashes) };
}

export function needs(place) {
  const showsDone = () => place.query.get("show") === "done";
  const expected = "Emergencies, callers who want a person, and bookings that may not have gone through come here.";
  const firstCall = "To try it, open the call page and say “I’d like to speak to someone”.";
  const page = () => control("a", { href: place.line ? `/?domain=${encodeURIComponent(place.line.name)}` : "/", target: "_blank", className: "button" }, "Open the call page");
  const list = pagedList(place, {
    read: withClashes,
    path: () => "needs",
    parameters: () => ({ domain: place.line?.name, done: showsDone() }),
    key: (need) => need.call_id,
    draw: (need) => item(need, place.line),
    className: "stack",
    empty: () =>
      showsDone() ? nothing("Nothing has been ticked off yet") : nothing("Nothing needs you", element("p", "", `${expected} ${firstCall}`), page()),
  });
  const shown = segments("Show", { "": "To do", done: "Done" }, showsDone() ? "done" : "", (show) => place.set({ show }));
  return { node: element("div", "stack needs", element("div", "filters", shown), list.node), refresh: list.refresh };
}
