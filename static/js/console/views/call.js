// One call, turn by turn.

import { element, readable } from "../../dom.js";
import { href } from "../address.js";
import { get, remove } from "../api.js";
import { openBooking } from "../booking.js";
import { dialog } from "../dialog.js";
import { lineNamed, lineTitle, when } from "../lines.js";
import { badge, button, link, nothing, redrawn, stars } from "../parts.js";
import { editor, relabel } from "../teaching/editor.js";
import { correction, exchange, isCorrectable, workings } from "../teaching/exchange.js";
import { vocabulary } from "../teaching/meaning.js";
import { whyNotKept } from "../teaching/unworded.js";
import { toast } from "../toast.js";

const DONE = { new: "made in this call", changed: "changed in this call", cancelled: "cancelled in this call" };
const DOUBTS = { pending: "not confirmed by your own system", refused: "refused by your own system" };
const WITHOUT_A_NUMBER = { web: "From the call page", local: "From this machine" };
const ENDINGS = {
  hangup: "The caller hung up",
  goodbye: "Ended with a goodbye",
  silence: "The caller fell silent",
  callback: "Ended with a request to be rung back",
  gave_up: "The line gave up",
  shutdown: "The server stopped",
  time_limit: "It reached the time limit",
  too_long: "It went on too long",
};

function result({ reference, action, status, task }) {
  if (task === "callback") return element("p", "", "Asked to be rung back.");
  const words = [`Reference ${reference}: ${DONE[action]}`, DOUBTS[status]].filter(Boolean).join(" · ");
  return element("p", "filters", element("span", "", words), button("Open", () => openBooking(reference)));
}

function heading({ call, results, lacksWords }) {
  async function erase() {
    const content = [element("p", "", "Its words and sound go for good. Its bookings stay, and so does whatever still needs you.")];
    const submit = () => remove(`calls/${call.call_id}`);
    if (await dialog({ title: "Delete this call?", content, action: "Delete", isDangerous: true, submit })) location.hash = href("calls");
  }
  const ending = call.reason && (ENDINGS[call.reason] ?? `Ended: ${readable(call.reason)}`);
  const about = [call.caller ?? WITHOUT_A_NUMBER[call.via] ?? "Number withheld", ending, `Call ${call.call_id}`];
  const outcome = badge(call.outcome);
  if (call.came_to) outcome.textContent = call.came_to;
  return [
    element(
      "div",
      "filters",
      element("h2", "", `${lineTitle(call.domain)}, ${when(call.time, call.domain)}`),
      outcome,
      stars(call.call_id, call.rating),
      call.outcome === "live" ? "" : button("Delete", erase),
    ),
    element("p", "absent", about.filter(Boolean).join(" · ")),
    lacksWords ? element("p", "", whyNotKept(lineNamed(call.domain))) : "",
    ...results.map(result),
  ];
}

function step(turn, known) {
  const { record } = turn;
  const verdict = element("div");
  const focus = () => verdict.querySelector("button")?.focus();

  function show(label) {
    turn = { ...turn, label };
    const change = button(label ? "Change" : "Put this right", edit);
    verdict.replaceChildren(label ? correction(turn, known, change, button("Undo correction", withdraw)) : change);
  }

  function changeTo(label, words) {
    const before = turn.label;
    show(label);
    focus();
    toast(words, async () => (await relabel(turn, before), show(before)));
  }

  const withdraw = async () => (await relabel(turn, null), changeTo(null, "The correction is undone."));

  function edit() {
    const { form, words } = editor(turn, known, (label) => changeTo(label, "Saved."), button("Cancel", () => (show(turn.label), focus())));
    verdict.replaceChildren(form);
    words.focus();
  }

  if (isCorrectable(turn)) show(turn.label);
  const left = element("div", "", element("p", "caption", `${record.at_s} s`), exchange(turn, known));
  const answered = record.medium && record.medium !== "silence";
  return element("li", `card step ${record.trouble ? "troubled" : ""}`, left, answered ? workings(turn, known, verdict) : "");
}

export function call({ argument }) {
  const [head, steps] = [element("header", "card stack"), element("ol", "stack")];
  const showHead = redrawn(head, heading);
  let isLive = true;
  return {
    node: element("div", "stack", head, steps),
    async refresh() {
      if (!isLive) return;
      const found = await get(`calls/${encodeURIComponent(argument)}`).catch((error) => {
        if (![404, 422].includes(error.status)) throw error;
      });
      if (!found?.call) {
        isLive = false;
        const why = element("p", "", "It has expired, or was deleted.");
        return head.replaceChildren(nothing("That call is not stored", why, link(href("calls"), "All calls")));
      }
      const { turns, ...rest } = found;
      const known = await vocabulary(rest.call.domain);
      isLive = rest.call.outcome === "live";
      showHead({ ...rest, lacksWords: turns.some(({ record }) => record.masked) });
      steps.append(...turns.slice(steps.children.length).map((turn) => step(turn, known)));
    },
  };
}
