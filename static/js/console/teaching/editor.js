// Corrects one turn's words, meaning and certainty.

import { element, readable } from "../../dom.js";
import { put, remove } from "../api.js";
import { button, choice, control, field } from "../parts.js";
import { parsed, written } from "./act-syntax.js";
import { DOES, chip, inWords, labelOf } from "./meaning.js";

const LEVELS = { "": "Not judged", certain: "Certain", neutral: "Neutral", uncertain: "Uncertain" };
const WITH_A_SLOT = ["inform", "deny", "confirm", "request", "change", "unlisted", "remove", "refer"];
const WITH_A_VALUE = ["inform", "deny", "confirm", "unlisted", "remove", "refer", "note", "choose"];

const labelPath = ({ call_id: call, record }) => `calls/${call}/turns/${record.number}/label`;

/** Gives the turn that correction, or none. */
export async function relabel(turn, label) {
  if (!label) return remove(labelPath(turn));
  const { text, acts, intent, certainty } = label;
  return put(labelPath(turn), { text, acts, intent, certainty });
}

const textInput = (value, more) => control("input", { value, autocomplete: "off", spellcheck: false, ...more });
const options = (names, label) => Object.fromEntries(names.map((name) => [name, label(name)]));

/** `pending()` gives what has been filled in and not yet added, or null. */
function adder(known, id, onAdd) {
  const offered = Object.keys(DOES).filter((name) => known.acts.includes(name));
  const kind = choice("The caller", { "": "Choose…", ...options(offered, (name) => DOES[name]) }, "", chooseKind);
  const slot = choice("What", {}, "", chooseSlot);
  const suggestions = control("datalist", { id });
  const value = textInput("", { maxLength: 200 });
  value.setAttribute("list", id);
  const item = control("input", { type: "number", min: 1, max: 20, value: 1 });
  const fields = [field("What", slot), field("Which", value), field("Item", item)];
  const add = button("Add", () => (onAdd(pending()), (kind.value = ""), chooseKind(), kind.focus()));

  function chooseKind() {
    const names = new Set([...(kind.value === "request" ? known.requestable : []), ...known.slots]);
    slot.replaceChildren(...[...names].map((name) => new Option(labelOf(name, known), name)));
    fields[0].hidden = !WITH_A_SLOT.includes(kind.value);
    fields[1].hidden = !WITH_A_VALUE.includes(kind.value);
    add.hidden = !kind.value;
    chooseSlot();
  }

  function chooseSlot() {
    const isAsked = !fields[0].hidden;
    suggestions.replaceChildren(...((isAsked && known.values[slot.value]) || []).map((each) => new Option(each)));
    fields[2].hidden = !(isAsked && !fields[1].hidden && known.of_items.includes(slot.value));
    value.value = "";
  }

  function pending() {
    const [withSlot, withValue, withItem] = fields.map((each) => !each.hidden);
    const parts = { slot: withSlot ? slot.value : null, value: (withValue && value.value.trim()) || null };
    return kind.value ? { act: kind.value, ...parts, item: withItem ? Number(item.value) || 1 : null } : null;
  }

  value.onkeydown = (event) => event.key === "Enter" && (event.preventDefault(), add.click());
  chooseKind();
  return { node: element("div", "filters adder", field("Add that the caller", kind), ...fields, add, suggestions), pending };
}

/** `onSaved` is given the correction as it was stored. `actions` stand beside Save. */
export function editor(turn, known, onSaved, ...actions) {
  const { record, label } = turn;
  let acts = label?.acts ?? record.acts;
  const names = [...known.acts, ...[...acts, ...record.acts].map(({ act }) => act)];
  const words = textInput((label?.text ?? record.nbest[0]?.text ?? "").replace(/[\0-\x1f]/g, " "), { maxLength: 1000 });
  const typed = textInput(written(acts), { placeholder: "slot=value; affirm" });
  const chips = control("ul", { className: "acts", ariaLabel: "Meaning" });
  const intent = label ? label.intent : record.intent;
  const tasks = options([...new Set([...known.tasks, intent].filter(Boolean))], readable);
  const task = choice("Has called to", { "": "Not said here", ...tasks }, intent ?? "", () => {});
  const certainty = choice("Sounded", LEVELS, label?.certainty ?? "", () => {});
  const problem = control("p", { role: "alert", className: "notice" });
  const save = element("button", "primary", "Save");
  const adding = adder(known, `values-${turn.id}`, (act) => change([...acts, act]));
  const hint = element("p", "absent hint", `Details: ${known.slots.join(", ")}. What a caller can do: ${known.acts.join(", ")}.`);
  const shorthand = element("details", "", element("summary", "", "Type it in shorthand"), field("Shorthand", typed), hint);

  function show() {
    const taker = (act) => {
      const take = button("×", () => (change(acts.filter((each) => each !== act)), adding.node.querySelector("select").focus()));
      return Object.assign(take, { ariaLabel: `Remove: ${inWords(act, known).join(" ").trim()}` });
    };
    const none = element("li", "absent", "Nothing");
    chips.replaceChildren(...(acts.length ? acts.map((act) => chip(act, known, taker(act))) : [none]));
  }

  function change(anew) {
    acts = anew;
    typed.value = written(acts);
    show();
  }

  typed.oninput = () => {
    try {
      acts = parsed(typed.value, names);
      show();
    } catch {
      // It is half typed. Save says what is wrong with it.
    }
  };

  const form = element(
    "form",
    "editor",
    field("Words", words),
    element("div", "field", element("span", "caption", "Meaning"), chips),
    adding.node,
    element("div", "filters", field("Has called to", task), field("Sounded", certainty)),
    shorthand,
    problem,
    element("div", "filters", save, ...actions),
  );
  form.onkeydown = (event) => void (event.repeat && event.key === "Enter" && event.preventDefault());
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (save.ariaDisabled) return;
    save.ariaDisabled = true;
    try {
      const all = [...parsed(typed.value, names), adding.pending()].filter(Boolean);
      const saved = await relabel(turn, { text: words.value, acts: all, intent: task.value || null, certainty: certainty.value || null });
      await onSaved(saved);
    } catch (error) {
      problem.textContent = error.message;
    }
    save.ariaDisabled = null;
  };
  show();
  return { form, words, certainty, save, typeActs: () => ((shorthand.open = true), typed.focus(), typed.select()) };
}
