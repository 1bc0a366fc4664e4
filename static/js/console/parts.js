// Small pieces that the console's views share.

import { element, readable } from "../dom.js";
import { getBlob, put } from "./api.js";

export const OUTCOMES = {
  live: "Live",
  result: "Booked or ordered",
  answered: "Answered",
  hand_over: "Handed over",
  failed: "Failed",
  emergency: "Emergency",
  abandoned: "Abandoned",
};

export const control = (tag, properties, ...children) =>
  Object.assign(element(tag, "", ...children), properties);

/** While what it began is under way, a second press does nothing. */
export function button(label, act, className = "") {
  let isBusy = false;
  async function onclick(event) {
    if (isBusy) return;
    isBusy = true;
    try {
      await act(event);
    } finally {
      isBusy = false;
    }
  }
  return control("button", { type: "button", onclick, className }, label);
}

export const link = (href, ...children) => control("a", { href }, ...children);
export const card = (title, ...children) => element("section", "card", element("h2", "", title), ...children);
export const badge = (outcome) => element("span", `badge ${outcome}`, OUTCOMES[outcome]);
export const field = (label, input) => element("label", "field", element("span", "caption", label), input);

export const nothing = (title, ...more) => element("div", "empty", element("h2", "", title), ...more);

/** An empty view that no filter has emptied. */
export function firstCall(title, line, purpose = "To make a first call") {
  const page = control("a", { href: line ? `/?${new URLSearchParams({ domain: line.name })}` : "/", target: "_blank" });
  const advice = `${purpose}, open the call page, and speak or type as a caller would.`;
  return nothing(title, element("p", "", advice), Object.assign(page, { className: "button", textContent: "Open the call page" }));
}

/** Has the view and every watcher read again, after a change. */
export const changed = () => dispatchEvent(new Event("changed"));

export const facts = (values) =>
  Object.entries(values).map(([name, value]) => `${readable(name)}: ${value}`).join(", ");

export function choice(ariaLabel, options, value, onchange) {
  const all = Object.entries(options).map(([key, text]) => new Option(text, key));
  return control("select", { ariaLabel, value, onchange: ({ target }) => onchange(target.value) }, ...all);
}

/** The same as buttons in a row, for a few. */
export function segments(ariaLabel, options, value, onchange) {
  const keys = Object.keys(options);
  const mark = (chosen) => keys.forEach((key, at) => (group.children[at].ariaPressed = key === chosen));
  const all = keys.map((key) => button(options[key], () => void (mark(key), onchange(key))));
  const group = control("div", { role: "group", ariaLabel, className: "segments" }, ...all);
  mark(value);
  return group;
}

export function table(headings, rows) {
  const row = (tag, cells) => element("tr", "", ...cells.map((cell) => element(tag, "", cell ?? "")));
  const body = element("tbody", "", ...rows.map((cells) => row("td", cells)));
  return element("div", "scrolls", element("table", "", element("thead", "", row("th", headings)), body));
}

/** Redraws only on a change, so that a refresh takes nobody's focus or selection. */
export function redrawn(node, draw) {
  let shown;
  return (data) => {
    const now = JSON.stringify(data);
    if (now !== shown) node.replaceChildren(...[draw(data)].flat());
    shown = now;
  };
}

/** An audio element cannot send the token, so the sound is fetched for it. */
export function player({ call_id: call, record }) {
  let sound;
  return button("Play", async () => {
    sound ??= new Audio(URL.createObjectURL(await getBlob(`calls/${call}/turns/${record.number}/audio`)));
    sound.currentTime = 0;
    await sound.play();
  }, "play");
}

export function stars(call, rating) {
  const group = control("span", { role: "group", ariaLabel: "Rating", className: "stars" });
  const mark = (value) => [...group.children].forEach((star, i) => (star.ariaPressed = i < value));
  for (const value of [1, 2, 3, 4, 5]) {
    const star = button("★", async () => (await put(`calls/${call}/rating`, { rating: value }), mark(value)));
    group.append(Object.assign(star, { ariaLabel: `Rate ${value} of 5` }));
  }
  mark(rating);
  return group;
}
