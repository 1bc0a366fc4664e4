// The calls, latest first, live ones included.

import { element } from "../../dom.js";
import { href } from "../address.js";
import { dayStart, daysAfter, lineNamed, lineTitle, mixesZones, when, zoneName } from "../lines.js";
import { pagedList } from "../paged-list.js";
import { OUTCOMES, badge, choice, control, firstCall, nothing } from "../parts.js";

const WITHOUT_A_NUMBER = { web: "Call page", local: "This machine" };
const FILTERS = ["search", "outcome", "day"];

function row(call, line) {
  const from = call.caller ?? WITHOUT_A_NUMBER[call.via] ?? "Number withheld";
  const outcome = badge(call.outcome);
  if (call.came_to) outcome.textContent = call.came_to;
  if (/cancelled/i.test(call.came_to)) outcome.className = "badge";
  const own = lineNamed(call.domain);
  const zone = !line && own && mixesZones() ? element("small", "", ` ${zoneName(own)}`) : "";
  const cells = [
    control("time", { dateTime: call.time }, when(call.time, call.domain), zone),
    element("span", "who", line ? from : `${from} · ${lineTitle(call.domain)}`),
    element("span", "gist", call.words.replaceAll(" | ", " · ")),
    outcome,
  ];
  return element("li", "", control("a", { href: href(`call/${call.call_id}`), className: "call-row" }, ...cells));
}

function parameters({ line, query }) {
  const [search, outcome, day] = FILTERS.map((name) => query.get(name));
  const span = Date.parse(day) ? { since: dayStart(day, line?.name), until: dayStart(daysAfter(day, 1), line?.name) } : {};
  return { domain: line?.name, search, outcome, ...span };
}

export function calls(place) {
  const { query } = place;
  const list = pagedList(place, {
    path: () => "calls",
    parameters: () => parameters(place),
    key: (call) => call.call_id,
    draw: (call) => row(call, place.line),
    empty: () => (FILTERS.some((name) => query.has(name)) ? nothing("No stored call matches.") : firstCall("No calls yet", place.line)),
  });
  const filter = (name, properties) =>
    control("input", { ...properties, value: query.get(name) ?? "", oninput: ({ target }) => target.validity.valid && place.set({ [name]: target.value }) });
  const filters = element(
    "p",
    "filters",
    filter("search", { type: "search", ariaLabel: "Search calls", placeholder: "What was said, a name or a number", maxLength: 200 }),
    choice("Outcome", { "": "Any outcome", ...OUTCOMES }, query.get("outcome") ?? "", (outcome) => place.set({ outcome })),
    filter("day", { type: "date", ariaLabel: "Day", min: "2000-01-01", max: "2999-12-31" }),
  );
  return { node: element("div", "stack", filters, list.node), refresh: list.refresh };
}
