// One stored turn: what the line said, and what became of the caller's answer.

import { element, readable } from "../../dom.js";
import { beliefs, hearings, manner } from "../../turn-views.js";
import { player } from "../parts.js";
import { meaning } from "./meaning.js";
import { callerDid, lineDid } from "./unworded.js";

const TROUBLES = {
  not_understood: "The line did not understand this.",
  unanswered: "The line had no answer to this.",
  corrected: "The caller put the line right.",
  operator: "The caller asked for a person.",
  hung_up: "The caller hung up here.",
};

const part = (title, ...content) => element("section", "", element("h3", "caption", title), ...content);

export const isCorrectable = ({ record }) => !record.masked && ["speech", "text"].includes(record.medium);

export function exchange(turn, known) {
  const { record } = turn;
  const text = record.nbest[0]?.text;
  const lacking = record.medium === "silence" ? "silence" : record.masked ? callerDid(record) : "no words";
  const asked = record.prompt ?? element("i", "", lineDid(record, known));
  const answer = [text || element("i", "", lacking), " ", turn.has_audio ? player(turn) : ""];
  return element(
    "div",
    "exchange",
    element("p", "said line", asked),
    record.medium ? element("p", "said caller", ...answer) : "",
    record.trouble in TROUBLES ? element("p", "absent trouble-note", TROUBLES[record.trouble]) : "",
  );
}

/** `actions` go at its foot. */
export function correction({ record, label }, known, ...actions) {
  const isReworded = label.text !== null && label.text !== record.nbest[0]?.text;
  const isAsHeard = JSON.stringify([label.acts, label.intent]) === JSON.stringify([record.acts, record.intent]);
  return element(
    "section",
    "correction",
    element("h3", "caption", isAsHeard && !isReworded ? "Checked, and right" : "Corrected to"),
    isReworded ? element("p", "", `“${label.text}”`) : "",
    label.acts || label.intent ? meaning(label, known) : "",
    label.certainty ? element("p", "", `Sounded ${label.certainty}.`) : "",
    element("p", "filters", ...actions),
  );
}

/** `first` goes under what was understood. */
export function workings({ record }, known, ...first) {
  const times = Object.entries(record.times_ms).map(([stage, ms]) => `${stage} ${ms} ms`);
  const heard = { ...record, text: record.nbest[0]?.text };
  const isAnswered = record.action.includes("answer") && !record.acts.length && !record.intent;
  return element(
    "div",
    "workings",
    part("Understood", isAnswered ? element("p", "", "A question that you have answered.") : meaning(record, known)),
    ...first,
    element(
      "details",
      "",
      element("summary", "", "How the line got there"),
      record.nbest.length > 1 ? part("Heard", hearings(heard).at(-1)) : "",
      Object.keys(record.belief).length ? part("Believed", beliefs(record.belief, {})) : "",
      record.contour_hz.length ? part("Sounded", manner(record)) : "",
      part("Then", element("p", "", readable(record.action.join(", "))), element("p", "absent", times.join(" · "))),
    ),
  );
}
