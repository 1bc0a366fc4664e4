// Adding, moving and cancelling a booking.

import { element, readable } from "../../dom.js";
import { Refused, get, post } from "../api.js";
import { BOOKING_ACTIONS } from "../booking.js";
import { dialog } from "../dialog.js";
import { lineNamed } from "../lines.js";
import { button, choice, control, field } from "../parts.js";
import { toast } from "../toast.js";
import { inputFor, timeChoice } from "./fields.js";
import { edited, newKey, pathOf, timeOf } from "./parts.js";

const NOTE = { name: "note", label: "Note", type: "text", choices: [], only_if: {} };

const described = ({ guest, summary, when }) => [guest, summary, when].filter(Boolean).join(" · ");

/** Until the server has said no, each try has the same key, since the last may have been stored. */
function sender(path, done) {
  let key = newKey();
  return async (body) => {
    try {
      const receipt = await post(path, { key, ...body });
      toast(`${receipt.unknown ? "Recorded, but your own system has not confirmed it yet" : done}: ${described(receipt.ticket)}`);
      edited(done === "Cancelled" ? null : receipt.day);
    } catch (error) {
      if (error instanceof Refused && error.status < 500) key = newKey();
      else error.message += " Try again: it will not be stored twice.";
      throw error;
    }
  };
}

/** `moving` is the reference of the booking whose values are `given`. */
function fieldsOf(form, line, given, moving) {
  const specs = [...form.fields, NOTE];
  const inputs = {};
  for (const spec of specs) {
    const options = { blank: spec.name === form.who ? "Whoever is free" : undefined, isKept: moving && spec.sensitive };
    inputs[spec.name] = spec.name === form.time ? timeChoice(spec.label, line, given[spec.name]) : inputFor(spec, given[spec.name], options);
  }
  const times = inputs[form.time];
  const applies = (spec) => Object.entries(spec.only_if).every(([name, values]) => !inputs[name] || values.some((value) => value.toLowerCase() === inputs[name].read().toLowerCase()));
  const read = (some) => Object.fromEntries(some.map((spec) => [spec.name, applies(spec) ? inputs[spec.name].read() : ""]));
  const timing = specs.filter((spec) => spec.bears_on_time);
  const lacking = (some) => some.find((spec) => spec.required && applies(spec) && !inputs[spec.name].read() && !(moving && spec.sensitive));
  let asked = null;

  async function offerTimes(isForced) {
    const values = read(timing);
    if (!times || (!isForced && JSON.stringify(values) === asked)) return;
    const mine = (asked = JSON.stringify(values));
    if (lacking(timing)) return times.offer([], { why: `Give the ${lacking(timing).label.toLowerCase()} to see the free times.` });
    // A booking keeps its own time, though that has begun or lies between those that are offered.
    const isUnmoved = moving && timing.every(({ name }) => values[name] === (given[name] ?? ""));
    const own = isUnmoved ? [{ time: given[form.time], whose: given[form.who] }] : [];
    try {
      const free = await post(pathOf(line, "free-times"), { task: form.task, values, moving });
      if (!free.some(({ time }) => time === given[form.time])) free.push(...own), free.sort((one, other) => one.time.localeCompare(other.time));
      if (mine === asked) times.offer(free, { withNames: !values[form.who], why: free.length ? "" : "Nothing is free for this on that day." });
    } catch (error) {
      if (mine === asked) times.offer(own, { why: error.message }), (asked = null);
    }
  }

  function update() {
    for (const spec of specs) {
      inputs[spec.name].node.hidden = !applies(spec);
      if (inputs[spec.name].input) inputs[spec.name].input.disabled = !applies(spec);
    }
    offerTimes();
  }

  // The times come after all that they depend on.
  const rank = (spec) => (spec.bears_on_time ? 0 : spec.name === form.time ? 1 : 2);
  const node = element("div", "form-grid", ...specs.toSorted((one, other) => rank(one) - rank(other)).map((spec) => inputs[spec.name].node));
  node.onchange = update;
  if (form.day) inputs[form.day].input.min = lineNamed(line).today;
  update();
  return {
    node,
    offerTimes,
    values() {
      if (lacking(specs)) throw new Error(`Choose the ${lacking(specs).label.toLowerCase()}.`);
      const values = read(specs);
      if (form.who) values[form.who] ||= times.whose();
      return Object.fromEntries(Object.entries(values).filter(([name, value]) => value !== (moving ? (given[name] ?? "") : "")));
    },
  };
}

async function submitted(fields, send, more) {
  const values = fields.values();
  try {
    await send({ values, ...more });
  } catch (error) {
    if (error instanceof Refused) fields.offerTimes(true);
    throw error;
  }
}

const isOpen = () => Boolean(document.querySelector("dialog .form-grid"));

/** At the `day`, `minute` and `whose` column that were pointed at, if any. */
export async function addBooking(line, { day, whose, minute }) {
  const forms = await get(pathOf(line, "forms"));
  if (isOpen()) return;
  const holder = element("div");
  let [form, fields] = [];

  function show(task) {
    form = forms.find((each) => each.task === task);
    const place = form.fields.find((spec) => spec.bears_on_time && spec.choices.includes(whose));
    const given = { [form.day]: [day, lineNamed(line).today].sort()[1], [form.time]: minute === undefined ? "" : timeOf(minute), [place?.name]: whose };
    fields = fieldsOf(form, line, given);
    holder.replaceChildren(fields.node);
  }
  show(forms[0].task);
  const kinds = Object.fromEntries(forms.map(({ task }) => [task, readable(task)]));
  const send = sender(pathOf(line, "bookings"), "Booked");
  await dialog({
    title: "Add a booking",
    content: [forms.length > 1 ? field("Kind", choice("Kind", kinds, form.task, show)) : "", holder],
    action: "Book",
    submit: () => submitted(fields, send, { task: form.task }),
  });
}

async function move({ domain: line, reference }, close) {
  const path = pathOf(line, `bookings/${reference}`);
  const [forms, { version, task, values, ticket }] = await Promise.all([get(pathOf(line, "forms")), get(path)]);
  const form = forms.find((each) => each.task === task);
  if (!form) throw new Error("The line no longer takes this kind of booking, so it can only be cancelled.");
  const fields = fieldsOf(form, line, values, reference);
  const send = sender(`${path}/change`, "Changed");
  const content = [element("p", "in-hand", described(ticket)), fields.node];
  if (await dialog({ title: "Move or change", content, action: "Save", submit: () => submitted(fields, send, { version }) })) close();
}

async function takeOff({ domain: line, reference }, close) {
  const path = pathOf(line, `bookings/${reference}`);
  const { version, ticket } = await get(path);
  const items = ticket.items.flatMap((item) => [item, ...item.parts.map((part) => ({ ...part, options: [...part.options, `in the ${item.name}`] }))]);
  const inputs = items.map(({ quantity }) => control("input", { type: "number", required: true, min: 0, max: quantity, value: quantity }));
  const rows = items.map(({ name, options }, at) => element("label", "", inputs[at], element("span", "", element("b", "", name), " ", element("small", "", options.join(" · ")))));
  const advice = "Say how many are left of each. The order is priced again. If the line sends messages, the customer gets one; if not, ring them.";
  const content = [element("p", "in-hand", described(ticket)), element("div", "quantities", ...rows), element("p", "aside", advice)];
  const send = sender(`${path}/reduce`, "Changed");
  const submit = () => send({ version, quantities: inputs.map((input) => input.valueAsNumber) });
  if (await dialog({ title: "Take something off", content, action: "Save", submit })) close();
}

async function cancel({ domain: line, reference }, close) {
  const path = pathOf(line, `bookings/${reference}`);
  const { version, ticket } = await get(path);
  const send = sender(`${path}/cancel`, "Cancelled");
  const content = [element("p", "in-hand", described(ticket)), element("p", "", "This cannot be undone. If the line sends messages, the customer gets one.")];
  const asking = { title: `Cancel this ${ticket.kind}?`, content, dismiss: "Keep it", action: `Cancel the ${ticket.kind}`, isDangerous: true };
  if (await dialog({ ...asking, submit: () => send({ version }) })) close();
}

/** What goes wrong before a form opens is told in the card, which covers the page's own notices. */
function action(label, act, className) {
  const node = button(label, async () => {
    node.closest("form").querySelector(".notice").textContent = "";
    await act().catch((error) => (node.isConnected ? (node.closest("form").querySelector(".notice").textContent = error.message) : Promise.reject(error)));
  }, className);
  return node;
}

BOOKING_ACTIONS.push((booking, close) => {
  if (!booking.stands || booking.state === "waiting" || !lineNamed(booking.domain)) return [];
  const moving = booking.ticket.kind === "booking" ? [action("Move or change", () => move(booking, close))] : [];
  const reducing = booking.ticket.kind === "order" && !booking.done_at ? [action("Take something off", () => takeOff(booking, close))] : [];
  return [...moving, ...reducing, action(`Cancel ${booking.ticket.kind}`, () => cancel(booking, close), "danger")];
});
