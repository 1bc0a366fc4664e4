// The menu, with a switch for each thing that can run out.

import { element } from "../../dom.js";
import { href } from "../address.js";
import { get, put } from "../api.js";
import { pathOf } from "../day/parts.js";
import { card, control, link, nothing } from "../parts.js";
import { toast } from "../toast.js";

const keyOf = ({ slot, value }) => JSON.stringify([slot, value]);
const named = ({ value }) => value[0].toUpperCase() + value.slice(1);

function whichLine(lines) {
  const links = lines.filter((line) => line.kind === "orders").map((line) => Object.assign(link(href("sold-out", { line: line.name }), line.title), { className: "button" }));
  return { node: nothing(links.length ? "Which line's menu?" : "No line has a menu", element("p", "filters", ...links)), refresh() {} };
}

export function soldOut(place) {
  if (!place.line) return whichLine(place.lines);
  const path = pathOf(place.line.name, "menu");
  const [summary, groups] = [element("p", "first sold-out-now"), element("div", "menu")];
  const sought = control("input", { type: "search", ariaLabel: "Find on the menu", placeholder: "Find on the menu", value: place.query.get("q") ?? "", oninput: () => (place.set({ q: sought.value }), narrow()) });
  const noMatch = nothing("Nothing on the menu matches");
  const rows = new Map();
  // Changes go one after the other, and a reading that began before one is dropped.
  let [shape, asked, saving] = [null, 0, Promise.resolve()];

  async function mark(entry, isSoldOut) {
    asked += 1;
    const saved = saving.then(() => put(path, { slot: entry.slot, value: entry.value, sold_out: isSoldOut }));
    saving = saved.catch(() => {});
    try {
      await saved;
    } catch (error) {
      rows.get(keyOf(entry)).box.checked = !isSoldOut;
      throw error;
    }
    toast(`${named(entry)} ${isSoldOut ? "is sold out. Callers are told so from now on." : "is back on."}`, () => mark(entry, !isSoldOut));
    await refresh();
  }

  function row(entry) {
    const box = control("input", { type: "checkbox", ariaLabel: `${named(entry)} is sold out`, onchange: () => mark(entry, box.checked) });
    const state = element("small");
    const node = element("li", "", element("label", "", box, element("span", "", named(entry)), state));
    rows.set(keyOf(entry), { node, box, state, words: `${entry.value} ${entry.group}`.toLowerCase() });
    return node;
  }

  function narrow() {
    for (const { node, words } of rows.values()) node.hidden = !words.includes(sought.value.trim().toLowerCase());
    noMatch.hidden = [...rows.values()].some(({ node }) => !node.hidden);
  }

  async function refresh() {
    await saving;
    const mine = ++asked;
    const menu = await get(path);
    if (mine !== asked) return;
    if (shape !== (shape = menu.map(keyOf).join())) {
      const names = [...new Set(menu.map((entry) => entry.group))];
      rows.clear();
      groups.replaceChildren(...names.map((name) => card(name, element("ul", "", ...menu.filter((entry) => entry.group === name).map(row)))));
      narrow();
    }
    for (const entry of menu) {
      const { box, state } = rows.get(keyOf(entry));
      Object.assign(box, { checked: entry.sold_out || entry.off, disabled: entry.off && !entry.sold_out });
      state.textContent = entry.sold_out ? "Sold out" : entry.off ? "Off the menu" : "";
    }
    const gone = menu.filter((entry) => entry.sold_out).map(named);
    summary.textContent = summary.title = gone.length ? `${gone.length} sold out: ${gone.join(", ")}` : "Tick what has run out. It stays off until you untick it.";
  }

  noMatch.hidden = true;
  return { node: element("div", "stack", element("div", "filters", summary, sought), groups, noMatch), refresh };
}
