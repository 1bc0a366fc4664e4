// The inputs of a booking's form. Each is { node, read(), input? }.

import { element } from "../../dom.js";
import { control, field } from "../parts.js";
import { minuteOf, onTheClock } from "./parts.js";

const INPUTS = { date: "date", time: "time", number: "number", phone: "tel", email: "email" };
const capitalised = (text) => text[0].toUpperCase() + text.slice(1);
const chip = (input, ...words) => element("label", "chip", input, element("span", "", ...words));
const group = (label, ...children) => element("fieldset", "", element("legend", "caption", label), ...children);

function several({ label, choices }, value) {
  const boxes = choices.map((name) => control("input", { type: "checkbox", value: name, checked: `, ${value}, `.includes(`, ${name}, `) }));
  const node = group(label, element("div", "chips", ...boxes.map((box) => chip(box, capitalised(box.value)))));
  return { node, read: () => boxes.filter((box) => box.checked).map((box) => box.value).join(", ") };
}

/** `blank` words the choice of nothing. */
export function inputFor(spec, value = "", { blank, isKept } = {}) {
  if (spec.many) return several(spec, value);
  const required = spec.required && !isKept;
  const options = spec.choices.map((name) => new Option(capitalised(name), name));
  const input = spec.choices.length
    ? control("select", { required }, new Option(blank ?? (spec.default ? capitalised(spec.default) : required ? "Choose…" : "None"), ""), ...options)
    : control("input", { type: INPUTS[spec.type] ?? "text", required, maxLength: 300, autocomplete: "off", placeholder: isKept ? "As it is" : required ? "" : "Optional" });
  if (spec.type === "number") Object.assign(input, { min: spec.least ?? "", max: spec.most ?? "" });
  input.value = value;
  return { node: field(isKept ? `${spec.label}, if it changes` : spec.label, input), input, read: () => input.value };
}

/** Free times to choose among. One that was chosen stays so for as long as it is free. */
export function timeChoice(label, line, wanted) {
  const [chips, hint] = [element("div", "chips free-times"), control("p", { className: "aside", role: "status" })];
  let offered = [];
  return {
    node: group(label, chips, hint),
    read: () => (offered.some(({ time }) => time === wanted) ? wanted : ""),
    whose: () => offered.find(({ time }) => time === wanted)?.whose,
    offer(times, { why = "", withNames = false } = {}) {
      const hadFocus = chips.contains(document.activeElement);
      const radio = ({ time }) => control("input", { type: "radio", name: "free-time", value: time, checked: time === wanted, onchange: () => ((wanted = time), (hint.textContent = "")) });
      offered = times;
      chips.replaceChildren(...times.map((each) => chip(radio(each), onTheClock(minuteOf(each.time), line), withNames && each.whose ? element("small", "", " ", each.whose) : "")));
      const chosen = chips.querySelector(":checked");
      const lost = wanted && !chosen && times.length ? `${onTheClock(minuteOf(wanted), line)} is not free for this. These times are.` : "";
      hint.textContent = why || lost;
      if (chosen) chips.scrollTop = chosen.parentNode.offsetTop - chips.clientHeight / 2;
      if (hadFocus) (chosen ?? chips.querySelector("input"))?.focus();
    },
  };
}
