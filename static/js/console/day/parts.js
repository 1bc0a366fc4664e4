// What the diary, the week and the list share.

import { element } from "../../dom.js";
import { openBooking } from "../booking.js";
import { dayName, lineNamed } from "../lines.js";
import { changed, control } from "../parts.js";

export const DAY_MINUTES = 24 * 60;

export const minuteOf = (time) => 60 * Number(time.slice(-5, -3)) + Number(time.slice(-2));
export const timeOf = (minute) => new Date(minute * 60_000).toJSON().slice(11, 16);
export const shortDay = (day, line) => dayName(day, line, { weekday: "short", month: "short", day: "numeric" });
export const counted = (count, noun) => `${count || "No"} ${noun}${count === 1 ? "" : "s"}`;

const clockFaces = new Map();

/** A week writes the same few times thousands of times over. */
export function onTheClock(minute, line, options = { hour: "numeric", minute: "2-digit" }) {
  const key = `${lineNamed(line)?.language} ${minute} ${options.minute}`;
  if (!clockFaces.has(key)) clockFaces.set(key, dayName(minute * 60_000, line, options));
  return clockFaces.get(key);
}

export function between(start, end, line) {
  if (start === 0 && end === DAY_MINUTES) return "All day";
  const [from, to] = [onTheClock(start, line), onTheClock(end, line)];
  const half = from.match(/\s\D+$/)?.[0];
  return `${half && to.endsWith(half) ? from.replace(half, "") : from}–${to}`;
}

export function timesOf({ start, end, line }) {
  if (start === null) return "";
  return end === null ? onTheClock(start, line) : between(start, end, line);
}

/** Names one request, so that sending it again stores nothing more. It works without HTTPS too. */
export const newKey = () => [...crypto.getRandomValues(new Uint32Array(4))].map((n) => n.toString(16).padStart(8, "0")).join("");

export const pathOf = (line, rest) => `lines/${encodeURIComponent(line)}/${rest}`;

/** The owner has changed something, on that day if one is named. */
export function edited(day) {
  dispatchEvent(new CustomEvent("edited", { detail: day }));
  changed();
}

export function marks({ state, note, allergy, clashes, warnings }) {
  const waiting = state === "waiting" ? [element("mark", "", "Not confirmed")] : [];
  const soldOut = warnings.map((title) => control("mark", { className: "clash", title }, "Sold out"));
  return [...(clashes ? [element("mark", "clash", "Clash")] : []), ...soldOut, ...waiting, ...(note ? [element("mark", allergy ? "allergy" : "", allergy ? "Allergy" : "Note")] : [])];
}

export const guestOf = (visit) => visit.guest ?? visit.phone ?? visit.reference;

/** A booking under a heading that says whose it is. */
export function visitChip(visit) {
  const times = timesOf(visit);
  const words = [times, guestOf(visit), visit.summary, visit.note].filter(Boolean).join(", ");
  const chip = control(
    "button",
    { type: "button", className: `visit is-${visit.state} ${visit.clashes ? "clashing" : ""}`, title: words, onclick: () => openBooking(visit.reference) },
    element("span", "line-one", ...marks(visit), " ", element("b", "", guestOf(visit))),
    element("span", "", element("time", "", times), " ", visit.service),
    visit.note ? element("i", "", visit.note) : "",
  );
  chip.dataset.key = visit.reference;
  return chip;
}

export function blockChip(block, open) {
  const chip = control(
    "button",
    { type: "button", className: "blocked", onclick: () => open(block) },
    element("span", "line-one", element("b", "", block.note || "Blocked out")),
    element("span", "", element("time", "", between(block.start, block.end, block.line))),
  );
  chip.dataset.key = block.key;
  return chip;
}

const ELSE = "Other";

/** Whoever has bookings has a column, even if they have left the rota. */
export function columnsOf(days, visits) {
  const known = days[0].columns.map((column) => column.name);
  return [...new Set([...known, ...visits.map(columnOf)])];
}

export const columnOf = (visit) => visit.whose ?? ELSE;
export const blocksOf = (day, name) => day.blocks.filter((block) => [null, name].includes(block.whose));

export function hoursInWords(hours, line) {
  if (!hours) return "";
  return hours.length ? `Open ${hours.map(([start, end]) => between(start, end, line).replace("All", "all")).join(", ")}` : "Closed";
}
