// Short messages over the page.

import { byId, element } from "../dom.js";
import { button } from "./parts.js";

const SHOWN_MS = 12_000;
let timer;

/** Says what was just done. With `undo`, its button and Ctrl+Z take that back. */
export function toast(text, undo) {
  const node = byId("toast");
  const takeBack = async () => (await undo(), node.contains(words) && node.replaceChildren());
  const words = element("span", "", text);
  node.replaceChildren(words, undo ? button("Undo", takeBack) : "");
  const fade = () => (node.matches(":hover, :focus-within") ? (timer = setTimeout(fade, 1000)) : node.replaceChildren());
  clearTimeout(timer);
  timer = setTimeout(fade, SHOWN_MS);
}

/** It stays until it is dismissed, or the view changes. Without a text, it goes. */
export function warn(text) {
  byId("notice").replaceChildren(...(text ? [element("span", "", text), button("Dismiss", () => warn())] : []));
}

addEventListener("keydown", (event) => {
  const isUndo = (event.ctrlKey || event.metaKey) && event.key === "z";
  if (isUndo && !event.target.matches("input:not([type=checkbox]), textarea")) byId("toast").querySelector("button")?.click();
});
