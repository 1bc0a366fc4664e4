// A list that changes while it is read, and never moves what is under the pointer or has the focus.

import { element } from "../dom.js";
import { button } from "./parts.js";

const FOCUSABLE = "a[href], button, input, select, textarea, summary, [tabindex]";

/**
 * `draw(item)` gives an item's node, and is called again only when the item changes.
 * While the list is in use, an item that has left stays, with the class `gone`, and one that
 * would push others along waits behind a button. `show(items, true)` holds nothing back.
 */
export function liveList({ key, draw, empty, className = "sheet", tag = "ul" }) {
  const [list, vacant] = [element(tag, className), element("div")];
  const more = button("", () => (arrange(false), list.querySelector(FOCUSABLE)?.focus({ preventScroll: true })));
  const node = element("div", "live", element("div", "waiting", more), list, vacant);
  const rows = new Map();
  let latest = null;
  more.hidden = true;

  const isInUse = () => list.matches(":hover, :has(:focus-visible)");

  function add(item) {
    const row = { node: draw(item), drawn: JSON.stringify(item) };
    rows.set(key(item), row);
    list.append(row.node);
  }

  function redraw(row, item, isHeld) {
    const drawn = JSON.stringify(item);
    if (drawn === row.drawn) return;
    const [old, fresh] = [row.node, draw(item)];
    const focused = [...old.querySelectorAll(FOCUSABLE)].indexOf(document.activeElement);
    if (isHeld) {
      fresh.classList.add("pinned");
      fresh.style[old.matches(":hover, :focus-within") ? "minHeight" : "height"] = `${old.getBoundingClientRect().height}px`;
    }
    old.replaceWith(fresh);
    const again = fresh.querySelectorAll(FOCUSABLE);
    if (focused >= 0) again[Math.min(focused, again.length - 1)]?.focus({ preventScroll: true });
    Object.assign(row, { node: fresh, drawn });
  }

  function arrange(isHeld) {
    if (!latest) return;
    const wanted = new Set(latest.map(key));
    const lastShown = latest.findLastIndex((item) => rows.has(key(item)));
    let waiting = 0;
    latest.forEach((item, at) => {
      if (rows.has(key(item))) redraw(rows.get(key(item)), item, isHeld);
      else if (isHeld && at < lastShown) waiting += 1;
      else add(item);
    });
    for (const [name, row] of rows) {
      row.node.classList.toggle("gone", !wanted.has(name));
      if (!isHeld && !wanted.has(name)) row.node.remove(), rows.delete(name);
    }
    if (!isHeld) [...wanted].forEach((name, at) => settle(rows.get(name).node, at));
    Object.assign(more, { hidden: !waiting, textContent: `Show ${waiting} new` });
    if (rows.size) vacant.replaceChildren();
    else if (!vacant.firstChild) vacant.append(empty());
  }

  function settle(row, at) {
    if (list.children[at] !== row) list.insertBefore(row, list.children[at]);
    if (row.classList.contains("pinned")) row.style.height = row.style.minHeight = "";
    row.classList.remove("pinned");
  }

  // Later, since the pointer and the focus are still on their way.
  for (const leaving of ["pointerleave", "focusout"]) {
    list.addEventListener(leaving, () => setTimeout(() => more.matches(":hover, :focus") || arrange(isInUse()), 400));
  }

  return {
    node,
    show(items, isAnew = false) {
      latest = items;
      if (isAnew) vacant.replaceChildren();
      arrange(!isAnew && isInUse());
    },
  };
}
