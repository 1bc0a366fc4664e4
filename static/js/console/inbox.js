// What calls have left for a person, to be ticked off.

import { element, readable } from "../dom.js";
import { put } from "./api.js";
import { when } from "./lines.js";
import { pagedList } from "./paged-list.js";
import { control, facts, link, nothing } from "./parts.js";

const TRAYS = {
  results: ["Bookings and orders", ""],
  callbacks: ["Call-backs", ""],
  unknown: ["Unknown", "Your system has not answered for these. They are sent again until it does."],
  refused: ["Refused", "Your system said no to these."],
  failed: ["Failed", "The caller confirmed these, but they were not stored. A caller who hung up first does not know that."],
  "hand-overs": ["Hand-overs", ""],
  flags: ["Flagged", ""],
  questions: ["Questions", "The line had no answer to these. Add one to its domain, under requestable."],
};

function details({ action, status, task, reason, slots, items, problem, question }) {
  const what = [action !== "new" && action, task, reason, status === "replaced" && "(since replaced)"];
  const lines = [...items.map(facts), facts(slots), problem, question].filter(Boolean);
  const title = element("b", "", readable(what.filter(Boolean).join(" · ")));
  return element("div", "details", title, ...lines.map((line) => element("p", "", line)));
}

export function inbox(place) {
  const tray = Object.hasOwn(TRAYS, place.argument) ? place.argument : "results";
  const tick = (item) =>
    control("input", { type: "checkbox", ariaLabel: "Done", onchange: ({ target }) => put(`inbox/${tray}/${item.id}`, { done: target.checked }) });
  const list = pagedList(place, {
    path: () => `inbox/${tray}`,
    parameters: () => ({ domain: place.line?.name, done: false }),
    key: (item) => item.id,
    draw: (item) => element("li", "filters", tick(item), link(`#call/${item.call_id}`, when(item.time, item.domain)), item.reference ?? "", item.caller ?? "", details(item)),
    empty: () => nothing("Nothing here."),
  });
  const tabs = Object.entries(TRAYS).map(([name, [title]]) => Object.assign(link(`#inbox/${name}`, title), { ariaCurrent: name === tray }));
  return { node: element("div", "stack", element("nav", "segments", ...tabs), list.node), refresh: list.refresh };
}
