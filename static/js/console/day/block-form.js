// Blocking out time, and opening it again.

import { element } from "../../dom.js";
import { post, put, remove } from "../api.js";
import { dialog } from "../dialog.js";
import { daysAfter, lineNamed } from "../lines.js";
import { choice, control, field } from "../parts.js";
import { toast } from "../toast.js";
import { counted, edited, guestOf, minuteOf, newKey, onTheClock, pathOf, shortDay, timesOf } from "./parts.js";

const isMidnight = (moment) => moment.endsWith("T00:00");

function inWords({ starts, ends, whose }, line) {
  const [first, last] = [starts.slice(0, 10), isMidnight(ends) ? daysAfter(ends.slice(0, 10), -1) : ends.slice(0, 10)];
  const time = (moment) => (isMidnight(starts) && isMidnight(ends) ? "" : onTheClock(minuteOf(moment), line));
  const from = [shortDay(first, line), time(starts)].filter(Boolean).join(", ");
  const to = [last !== first && shortDay(last, line), time(ends)].filter(Boolean).join(", ");
  return `${whose ?? "The whole line"} · ${from}${to ? ` to ${to}` : ", all day"}`;
}

function overlapping({ visits, count }, line) {
  if (!count) return [element("p", "aside", "It overlaps no booking.")];
  const row = (visit) => element("li", "", element("b", "", `${shortDay(visit.day, line)}, ${timesOf(visit)}`), ` ${[guestOf(visit), visit.guest && visit.phone, visit.summary].filter(Boolean).join(" · ")}`);
  const stand = count === 1 ? "It stands until you move or cancel it." : "They stand until you move or cancel them.";
  const rest = count > visits.length ? element("p", "", `And ${count - visits.length} more.`) : "";
  return [element("div", "overlaps", element("p", "", element("strong", "", `It overlaps ${counted(count, "booking")}.`), ` ${stand}`), element("ul", "", ...visits.map(row)), rest)];
}

const overlapsOf = (line, block) => post(pathOf(line, "overlaps"), block);
const store = async (line, key, block) => (await put(pathOf(line, `blocks/${key}`), block), edited());
const drop = async (line, key) => (await remove(pathOf(line, `blocks/${key}`)), edited());

export async function addBlock(line, places, { day, whose }) {
  const { today } = lineNamed(line);
  const dated = () => control("input", { type: "date", required: true, min: today, value: [day, today].sort()[1] });
  const timed = (value) => control("input", { type: "time", required: true, value });
  const [first, last, from, until] = [dated(), dated(), timed("12:00"), timed("13:00")];
  const who = choice("For", { "": "The whole line", ...Object.fromEntries(places.map((name) => [name, name])) }, whose ?? "", () => {});
  const allDay = control("input", { type: "checkbox" });
  const note = control("input", { maxLength: 200, placeholder: "Callers never hear it" });
  const report = control("div", { role: "status" });
  const wanted = () => ({
    whose: who.value || null,
    starts: `${first.value}T${allDay.checked ? "00:00" : from.value}`,
    ends: allDay.checked ? `${daysAfter(last.value, 1)}T00:00` : `${last.value}T${until.value}`,
    note: note.value,
  });
  let asked = 0;

  async function look() {
    const mine = ++asked;
    if (last.value < first.value) last.value = first.value;
    from.disabled = until.disabled = allDay.checked;
    if (![first, last, from, until].every((input) => input.validity.valid)) return report.replaceChildren();
    const found = await overlapsOf(line, wanted()).then((each) => overlapping(each, line), (error) => [element("p", "aside", error.message)]);
    if (mine === asked) report.replaceChildren(...found);
  }

  const whole = element("label", "tick", allDay, "All day");
  const fields = element("div", "form-grid", field("For", who), whole, field("First day", first), field("From", from), field("Last day", last), field("Until", until), field("Reason", note));
  fields.onchange = ({ target }) => target === note || look();
  look();
  const key = newKey();
  async function submit() {
    const block = wanted();
    await store(line, key, block);
    // A caller may have booked since the form last looked.
    const { count } = await overlapsOf(line, block);
    const standing = count ? ` ${counted(count, "booking")} still ${count === 1 ? "stands" : "stand"} in that time.` : "";
    toast(`Blocked out: ${inWords(block, line)}.${standing}`, () => drop(line, key));
  }
  await dialog({ title: "Block out time", content: [fields, report], action: "Block it out", submit });
}

export async function openBlock({ line, key, starts, ends, whose, note }) {
  if (document.querySelector("dialog[open]")) return;
  const [block, report] = [{ starts, ends, whose, note }, control("div", { role: "status" })];
  // One that is over overlaps nothing that matters.
  overlapsOf(line, block).then((found) => report.append(...overlapping(found, line)), () => {});
  async function submit() {
    await drop(line, key);
    toast("That time can be booked again.", () => store(line, key, block));
  }
  await dialog({ title: note || "Blocked out", content: [element("p", "in-hand", inWords(block, line)), report], action: "Remove the block", submit });
}
