// The served lines, and times as each one's own clock shows them.

import { readable } from "../dom.js";
import { get } from "./api.js";

export let lines = [];

export async function loadLines() {
  lines = await get("lines");
}

export const lineNamed = (name) => lines.find((line) => line.name === name) ?? null;

/** Stored data may be of a line that is no longer served. */
export const lineTitle = (name) => lineNamed(name)?.title ?? readable(name);

const formats = new Map();

function formatted(time, language, options) {
  const key = JSON.stringify([language, options]);
  if (!formats.has(key)) formats.set(key, new Intl.DateTimeFormat(language, options));
  return formats.get(key).format(new Date(time));
}

/** A moment, in the zone and language of the line of that name. */
export function when(time, name, options = { weekday: "short", month: "short", day: "numeric", hour: "numeric", minute: "2-digit" }) {
  const line = lineNamed(name);
  // A line writes English times as "2:25 PM" in every country, and a ticket holds both kinds.
  const hourCycle = line?.language.startsWith("en") ? "h12" : undefined;
  const text = formatted(time, line?.language, { timeZone: line?.zone, hourCycle, ...options });
  return hourCycle ? text.replace(/(?<=\d\s?)([ap])\.?m\b\.?/, (_, half) => `${half.toUpperCase()}M`) : text;
}

export const clock = (time, name) => when(time, name, { hour: "numeric", minute: "2-digit" });

/** A calendar day, such as 2027-01-04, which no zone can move. */
export const dayName = (day, name, options = { weekday: "long", month: "long", day: "numeric" }) =>
  when(day, name, { ...options, timeZone: "UTC" });

/** Stored days and times in the text, such as 2027-01-07 and 19:30, as the line writes them. */
export function asWritten(text, name) {
  const inYear = (day) => (day.slice(0, 4) === lineNamed(name)?.today.slice(0, 4) ? { weekday: "long" } : { year: "numeric" });
  return text
    .replace(/\b([01]\d|2[0-3]):[0-5]\d\b(?!\s?[ap]\.?m)/gi, (time) => dayName(`1970-01-01T${time}Z`, name, { hour: "numeric", minute: "2-digit" }))
    .replace(/\b\d{4}-\d\d-\d\d\b/g, (day) => (isDay(day) ? dayName(day, name, { ...inYear(day), month: "long", day: "numeric" }) : day));
}

export const zoneName = ({ zone }) => `${zone.split("/").at(-1).replaceAll("_", " ")} time`.replace("UTC time", "UTC");

export const mixesZones = () => lines.some(({ zone }) => zone !== lines[0].zone);

/** A line's title among those of all lines. If their clocks differ, it says which its times are by. */
export function titleAndZone(name) {
  const line = lineNamed(name);
  return line && mixesZones() ? `${line.title} (${zoneName(line)})` : lineTitle(name);
}

export const isDay = (text) => /^\d{4}-\d\d-\d\d$/.test(text ?? "") && !Number.isNaN(Date.parse(text)) && daysAfter(text, 0) === text;

export const daysAfter = (day, days) => new Date(Date.parse(day) + days * 86_400_000).toJSON().slice(0, 10);

/** The moment at which that day begins on the line. */
export function dayStart(day, name) {
  const options = { timeZone: lineNamed(name)?.zone, dateStyle: "short", timeStyle: "medium" };
  // Swedish writes times as ISO does.
  const ahead = (time) => Date.parse(`${formatted(time, "sv", options).replace(" ", "T")}Z`) - time;
  const midnight = Date.parse(day);
  return new Date(midnight - ahead(midnight - ahead(midnight))).toJSON();
}
