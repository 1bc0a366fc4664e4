// What calls have left for a person, to be ticked off.

import { element, readable } from "../dom.js";
import { put } from "./api.js";
import { choice, control, facts, link, nothing, paged, table, when } from "./parts.js";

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
const URGENT = ["unknown", "failed", "flags"];

function details({ action, status, task, reason, slots, items, problem, question }) {
  const what = [action !== "new" && action, task, reason, status === "replaced" && "(since replaced)"];
  const lines = [...items.map(facts), facts(slots), problem, question].filter(Boolean);
  const title = element("b", "", readable(what.filter(Boolean).join(" · ")));
  return element("div", "details", title, ...lines.map((line) => element("p", "", line)));
}

export function inbox(domain, asked) {
  const tray = Object.hasOwn(TRAYS, asked ?? "") ? asked : "results";
  const tick = (item) =>
    control("input", {
      type: "checkbox",
      ariaLabel: "Done",
      checked: Boolean(item.done_at),
      async onchange({ target }) {
        await put(`inbox/${tray}/${item.id}`, { done: target.checked }).catch((error) => {
          target.checked = !target.checked;
          throw error;
        });
      },
    });
  const rows = (items) =>
    items.length
      ? table(
          ["Done", "When", "Line", "Reference", "From", "What"],
          items.map((item) => [
            tick(item),
            link(`#call/${item.call_id}`, when(item.time)),
            item.domain,
            item.reference,
            item.caller,
            details(item),
          ]),
        )
      : nothing("Nothing here.");
  const shown = choice("Show", { false: "To do", true: "Done", "": "All" }, "false", () => list.restart());
  const list = paged(() => `inbox/${tray}`, () => ({ domain, done: shown.value }), rows);
  const counts = {};
  const tabs = Object.entries(TRAYS).map(([name, [title]]) => {
    counts[name] = element("b", URGENT.includes(name) ? "urgent" : "");
    return Object.assign(link(`#inbox/${name}`, `${title} `, counts[name]), { ariaCurrent: name === tray });
  });
  const filters = element("div", "filters", element("nav", "", ...tabs), shown);
  return {
    node: element("div", "stack", filters, element("div", "card", element("p", "absent", TRAYS[tray][1]), list.node)),
    refresh: list.refresh,
    counted: (open) => Object.entries(open).forEach(([name, count]) => (counts[name].textContent = count || "")),
  };
}
