// The rail's tabs, the choice of line, and the page's title.

import { byId, element } from "../dom.js";
import { href } from "./address.js";
import { lines } from "./lines.js";
import { link, redrawn } from "./parts.js";

const counts = {};
const countOf = (name) => (counts[name] ??= element("b"));
let [title, alarm] = [document.title, ""];

export function showCount(name, count, isUrgent = false) {
  Object.assign(countOf(name), { textContent: count || "", className: isUrgent ? "urgent" : "" });
}

/** What comes first in the title of the browser's tab, on every view. */
export function showInTitle(text) {
  alarm = text;
  document.title = [alarm, title].filter(Boolean).join(" · ");
}

const showLines = redrawn(byId("line"), (all) => [
  new Option("All lines", ""),
  ...all.map(([name, words]) => new Option(words, name)),
]);

const showTabs = redrawn(byId("tabs"), (tabs) =>
  tabs.map(([name, words, to, isApart]) =>
    Object.assign(link(to, words, " ", countOf(name)), { className: isApart ? "apart" : "" }),
  ),
);

export function showRail(views, current, line) {
  showLines(lines.map((each) => [each.name, each.title]));
  byId("line").value = line?.name ?? "";
  const shown = Object.entries(views).filter(([, view]) => hasTab(view, line));
  showTabs(shown.map(([name, view]) => [name, view.title, href(name), view.isApart]));
  shown.forEach(([name], at) => {
    byId("tabs").children[at].ariaCurrent = name === (views[current].under ?? current) ? "page" : null;
  });
  byId("heading").textContent = views[current].title;
  title = `${views[current].title} · ${line?.title ?? "Offhook"}`;
  showInTitle(alarm);
}

export const hasTab = (view, line) => !("under" in view) && (!view.suits || (line ? [line] : lines).some(view.suits));
