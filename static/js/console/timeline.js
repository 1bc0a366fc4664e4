// One call, turn by turn.

import { element, readable } from "../dom.js";
import { get, remove } from "./api.js";
import { editor } from "./editor.js";
import { exchange, workings } from "./exchange.js";
import { when } from "./lines.js";
import { badge, button, facts, redrawn, stars } from "./parts.js";

function result({ reference, action, status, slots, items, withheld }) {
  const values = [...items, slots].map(facts).filter(Boolean).join("; ");
  const rest = withheld.length ? element("i", "absent", ` Only in the inbox: ${readable(withheld.join(", "))}`) : "";
  return element("p", "", element("b", "", reference), ` ${action}, ${status}. ${values && `${values}.`}`, rest);
}

function heading({ call, results }) {
  async function erase() {
    if (!confirm("Delete this call's record and audio? Its bookings stay, and so does whatever is not ticked off.")) return;
    await remove(`calls/${call.call_id}`);
    location.hash = "calls";
  }
  const about = [call.caller ?? call.via, call.reason && `ended by ${readable(call.reason)}`, call.call_id];
  return [
    element(
      "div",
      "filters",
      element("h2", "", `${call.domain}, ${when(call.time)}`),
      badge(call.outcome),
      stars(call.call_id, call.rating),
      call.outcome === "live" ? "" : button("Delete", erase),
    ),
    element("p", "absent", about.filter(Boolean).join(" · ")),
    ...results.map(result),
  ];
}

function step(turn) {
  const { record } = turn;
  const left = element("div", "", element("p", "caption", `${record.at_s} s`), exchange(turn));
  const edit = button(turn.label ? "Corrected. Change" : "Correct", async () => {
    const latest = (await get(`calls/${turn.call_id}`)).turns.find(({ id }) => id === turn.id);
    const { form, acts } = editor(latest, () => {
      edit.textContent = "Corrected. Change";
      form.replaceWith(edit);
    });
    edit.replaceWith(form);
    acts.focus();
  });
  if (!record.masked && ["speech", "text"].includes(record.medium)) left.append(edit);
  const answered = record.medium && record.medium !== "silence";
  return element("li", `card step ${record.trouble ? "troubled" : ""}`, left, answered ? workings(turn) : "");
}

export function timeline(_, id) {
  const [head, steps] = [element("header", "card stack"), element("ol", "stack")];
  const showHead = redrawn(head, heading);
  let live = true;
  return {
    node: element("div", "stack", head, steps),
    async refresh() {
      if (!live) return;
      const { turns, ...rest } = await get(`calls/${encodeURIComponent(id)}`);
      live = rest.call.outcome === "live";
      showHead(rest);
      steps.append(...turns.slice(steps.children.length).map(step));
    },
  };
}
