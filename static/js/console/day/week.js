// Seven days, with a row for each and a column for each person or table.

import { element } from "../../dom.js";
import { href } from "../address.js";
import { dayName } from "../lines.js";
import { liveList } from "../live-list.js";
import { control, link } from "../parts.js";
import { between, blockChip, blocksOf, columnOf, counted, visitChip } from "./parts.js";

export function week(line, actions) {
  function cell(day, name, visits) {
    const hours = day.columns.find((column) => column.name === name)?.hours ?? [];
    const blocks = blocksOf(day, name);
    const things = [...blocks, ...visits].sort((one, other) => one.start - other.start);
    const chips = things.map((thing) => (blocks.includes(thing) ? blockChip(thing, actions.openBlock) : visitChip(thing)));
    const note = element("small", "", hours.length ? between(hours[0][0], hours.at(-1)[1], line) : "Not in");
    const className = `cell ${hours.length ? "" : "away"} ${things.length ? "" : "vacant"}`;
    return control("div", { className, role: "group", ariaLabel: name }, element("p", "", element("b", "whose", name), " ", note), ...chips);
  }

  function row({ day, visits, names, isToday }) {
    const name = link(href("day", { date: day.day }), element("b", "", dayName(day.day, line, { weekday: "long" })), " ", dayName(day.day, line, { month: "short", day: "numeric" }));
    const gist = day.hours?.length === 0 && !visits.length ? "Closed" : counted(visits.length, "booking");
    const heading = element("header", "", name, element("small", "", isToday ? `Today · ${gist}` : gist));
    const cells = names.map((each) => cell(day, each, visits.filter((visit) => columnOf(visit) === each)));
    const node = control("li", { ariaCurrent: isToday ? "date" : null }, heading, ...cells);
    node.style.setProperty("--tallest", Math.max(...cells.map((each) => each.childElementCount - 1)));
    return node;
  }

  const list = liveList({ key: ({ day }) => day.day, draw: row, empty: () => "", className: "rows" });
  const heads = control("div", { className: "heads", ariaHidden: true });
  const node = control("div", { className: "week", role: "group", ariaLabel: "Week" }, element("div", "table", heads, list.node));
  return {
    node,
    show({ days, visits, now }, names, isAnew) {
      const isReshaped = heads.textContent !== names.join("");
      if (isReshaped) heads.replaceChildren(element("span"), ...names.map((name) => element("h3", "", name)));
      node.style.setProperty("--columns", names.length);
      const rows = days.map((day) => ({ day, names, visits: visits.filter((visit) => visit.day === day.day), isToday: now.startsWith(day.day) }));
      list.show(rows, isAnew || isReshaped);
    },
  };
}
