// A bar plot. It is one stop for the Tab key, and the arrow keys go from bar to bar.

import { element } from "../dom.js";
import { control } from "./parts.js";

/** A round top for the axis, whose half is a round number of at least `least`. */
function topFor(highest, least) {
  const step = Math.max(least, 10 ** Math.floor(Math.log10(highest / 2)));
  return 2 * step * [1, 2, 3, 4, 5, 6, 8, 10].find((times) => 2 * step * times >= highest);
}

/** `show` takes bars of { value, text, tick }: a height or null, all of it in words, and any label. */
export function plot(title, unit, least = 1) {
  const [levels, ticks] = ["levels", "ticks"].map((className) => control("div", { className, ariaHidden: true }));
  const bars = control("div", { className: "bars", role: "group", ariaLabel: `${title}. The arrow keys go from bar to bar` });
  const reading = control("p", { className: "reading", ariaHidden: true });
  let chosen = null;

  function choose(at) {
    chosen = at;
    const shown = bars.children[at] ?? bars.lastChild;
    for (const bar of bars.children) bar.tabIndex = bar === shown ? 0 : -1;
    reading.textContent = shown.ariaLabel;
  }

  const place = (bar) => [...bars.children].indexOf(bar.closest(".plot-bar"));
  bars.onpointerover = ({ target }) => target !== bars && choose(place(target));
  bars.addEventListener("focusin", ({ target }) => choose(place(target)));
  bars.onkeydown = (event) => {
    const at = place(event.target);
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: bars.children.length - 1 }[event.key];
    if (to === undefined || event.altKey) return;
    event.preventDefault();
    bars.children[to]?.focus();
  };

  function show(values) {
    const top = topFor(Math.max(...values.map(({ value }) => value ?? 0)), least);
    levels.replaceChildren(...[top, top / 2, 0].map((level) => element("span", "", level.toLocaleString())));
    ticks.replaceChildren(...values.map(({ tick }) => element("span", "", tick ?? "")));
    // The bars are kept, so that a refresh takes nobody's focus.
    if (bars.children.length !== values.length) {
      bars.replaceChildren(...values.map(() => control("span", { className: "plot-bar", role: "img" }, element("i"))));
      chosen = null;
    }
    values.forEach(({ value, text }, at) => {
      bars.children[at].ariaLabel = text;
      bars.children[at].firstChild.style.height = value ? `max(2px, ${(100 * value) / top}%)` : 0;
    });
    choose(chosen);
  }

  return { node: element("div", "plot", element("span", "caption unit", unit), levels, bars, ticks, reading), show };
}
