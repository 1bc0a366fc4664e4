// What a turn meant, in plain words.

import { element, readable, readableValue } from "../../dom.js";
import { get } from "../api.js";
import { asWritten } from "../lines.js";

const UNKNOWN = { acts: [], slots: [], requestable: [], tasks: [], labels: {}, values: {}, of_items: [] };
const vocabularies = new Map();
const KEPT_MS = 60_000;

/** What a line calls things. Empty for one that is not served. */
export function vocabulary(line) {
  if (!vocabularies.has(line)) {
    const reading = get(`domains/${encodeURIComponent(line)}/vocabulary`).then((known) => ({ ...known, line }), (error) => {
      vocabularies.delete(line);
      if (error.status !== 404) throw error;
      return UNKNOWN;
    });
    vocabularies.set(line, reading);
    setTimeout(() => vocabularies.delete(line), KEPT_MS);
  }
  return vocabularies.get(line);
}

export const DOES = {
  inform: "Wants",
  deny: "Does not want",
  request: "Asks about",
  confirm: "Asks if it is",
  change: "Wants to change",
  remove: "Takes off",
  refer: "Means",
  note: "Leaves a note",
  unlisted: "Wants something not on the list",
  choose: "Picks option",
  affirm: "Says yes",
  negate: "Says no",
  ack: "Says okay, which is no yes",
  that_is_all: "Wants nothing more",
  reqalts: "Asks for another option",
  reqmore: "Asks to hear more",
  repeat: "Asks to hear it again",
  restart: "Wants to start over",
  back: "Wants to go back a step",
  wait: "Asks for a moment",
  help: "Asks for help",
  operator: "Asks for a person",
  emergency: "Has an emergency",
  hello: "Says hello",
  thankyou: "Says thanks",
  bye: "Says goodbye",
  wish: "Would like",
  shift: "Moves",
  describe: "Describes",
  unclear: "Is unclear about",
  not_offered: "Wants something that is not offered",
  offered: "Asks if you offer",
  cannot_help: "Wants what the line cannot do",
  one_by_one: "Asks for several at once",
  leave: "Leaves it as it is",
};
const MEANT = { all: "all of them", last: "the last one", another: "another one", same: "the same again", named: "the one named", alike: "those alike", same_dish: "the same dish" };

export const labelOf = (name, known) => (Object.hasOwn(known.labels, name) ? known.labels[name] : readable(name));

/** The words, and the value that follows them. */
export function inWords({ act, slot, value, item }, known) {
  const about = slot && labelOf(slot, known);
  const does = [item && `Item ${item} ·`, DOES[act] ?? readable(act), !(value && about === "item") && about];
  const said = act === "refer" && !slot ? (MEANT[value] ?? value) : value;
  return [does.filter(Boolean).join(" "), said ? asWritten(readableValue(said).replace(/^~/, ""), known.line) : ""];
}

export function chip(act, known, ...after) {
  const [does, value] = inWords(act, known);
  return element("li", "", element("span", "", value ? `${does}: ` : does, element("b", "", value)), ...after);
}

export function meaning({ acts, intent }, known) {
  const task = intent ? [element("li", "", element("span", "", "Has called to: ", element("b", "", readable(intent))))] : [];
  const chips = [...task, ...(acts ?? []).map((act) => chip(act, known))];
  return chips.length ? element("ul", "acts", ...chips) : element("p", "absent", "Nothing that the line can act on.");
}
