// A booking as a row, as a ticket, and as a card with its history.

import { element } from "../dom.js";
import { href } from "./address.js";
import { get } from "./api.js";
import { dialog } from "./dialog.js";
import { lineTitle, titleAndZone, when } from "./lines.js";
import { control, link, redrawn } from "./parts.js";

export const STATES = {
  booked: "Booked",
  changed: "Changed",
  cancelled: "Cancelled",
  waiting: "Waiting for your system",
  refused: "Refused",
};

/** Each is given a booking and what closes its card, and returns buttons for that card. */
export const BOOKING_ACTIONS = [];

const isOrder = ({ ticket }) => ticket.kind === "order";
const stateOf = (booking) => (isOrder(booking) && booking.state === "booked" ? "Ordered" : STATES[booking.state]);
export const stateBadge = (booking) => element("span", `badge is-${booking.state}`, stateOf(booking));

/** Without a number of its own, the one that it was made from. */
const phoneOf = ({ ticket, history }) => ticket.phone ?? history.findLast((step) => step.caller)?.caller;

export function bookingRow(booking, line) {
  const { reference, domain, ticket, history } = booking;
  const phone = phoneOf(booking);
  const gist = [ticket.summary, !line && titleAndZone(domain)].filter(Boolean).join(" · ");
  const cells = [
    element("span", "guest", element("b", "", ticket.guest ?? phone ?? "No name"), element("small", "", (ticket.guest && phone) || "")),
    element("span", "due", (!isOrder(booking) && ticket.when) || when(history[0].time, domain)),
    element("span", "gist", gist, booking.warnings.length ? element("mark", "allergy", isOrder(booking) ? "Sold out" : "Clash") : "", ticket.note ? element("mark", ticket.allergy ? "allergy" : "", ticket.allergy ? "Allergy" : "Note") : ""),
    element("span", "code", reference),
    stateBadge(booking),
  ];
  const className = `booking-row ${booking.stands ? "" : "ended"}`;
  return element("li", "", control("button", { type: "button", className, onclick: () => openBooking(reference) }, ...cells));
}

function pairs(className, fields) {
  const pair = ({ label, value }) => element("div", "", element("dt", "caption", label), element("dd", "", value));
  return fields.length ? element("dl", className, ...fields.map(pair)) : "";
}

function itemList(items) {
  const row = ({ quantity, name, options, price, parts }) =>
    element(
      "li",
      "",
      element("b", "quantity", `${quantity} ×`),
      element("b", "", name),
      element("span", "price", price ?? ""),
      options.length ? element("p", "options", options.join(" · ")) : "",
      itemList(parts),
    );
  return items.length ? element("ul", "items", ...items.map(row)) : "";
}

/** `notices` go under its heading, and `foot` at its end. */
export function slip(booking, { caption = stateOf(booking), notices = [], foot = "" } = {}) {
  const { guest, when: due, note, allergy, items, fields, charges, total } = booking.ticket;
  const heading = element("h3", "", guest ?? (isOrder(booking) ? "Order" : "Booking"));
  const stub = element("header", "", element("div", "", element("p", "caption", caption), heading), element("p", "code", booking.reference));
  const phone = phoneOf(booking);
  const ring = phone ? [{ label: "Phone", value: link(`tel:${phone.replace(/[^+\d]/g, "")}`, phone) }] : [];
  const details = fields.filter(({ role }) => role === "detail");
  return element(
    "article",
    `slip ${booking.stands ? "" : "ended"}`,
    stub,
    ...booking.warnings.map((words) => element("p", "note clash", element("strong", "", isOrder(booking) ? "Check this order" : "Clash"), words)),
    ...notices,
    note ? element("p", `note ${allergy ? "allergy" : ""}`, element("strong", "", allergy ? "Allergy" : "Note"), note) : "",
    itemList(items),
    pairs("", [...(due ? [{ label: isOrder(booking) ? "Wanted" : "When", value: due }] : []), ...details, ...ring]),
    pairs("sums", [...charges, ...(total ? [{ label: "Total", value: total }] : [])]),
    foot,
  );
}

export function differenceList(differences) {
  const row = ({ label, before, after }) => {
    const lead = label ? `${label}: ` : before && after ? "" : after ? "Added: " : "Taken off: ";
    return element("li", "", lead, before ? element("del", "", before) : "", before && after ? " → " : "", after ? element("ins", "", after) : "");
  };
  return element("ul", "differences", ...differences.map(row));
}

function step(booking, { time, action, status, call_id: call, caller, problem, differences }) {
  const asked = { new: isOrder(booking) ? "Order" : "Booking", changed: "Change", cancelled: "Cancellation" }[action];
  const done = { new: isOrder(booking) ? "Ordered" : "Booked", changed: "Changed", cancelled: "Cancelled" }[action];
  const what = { pending: `${asked} waiting for your system`, refused: `${asked} refused by your system` }[status] ?? done;
  const by = call ? ["in ", link(href(`call/${call}`), caller ? `a call from ${caller}` : "a call")] : ["by you, in the console"];
  return element(
    "li",
    status,
    element("b", "", what),
    element("p", "by", control("time", { dateTime: time }, when(time, booking.domain)), ", ", ...by),
    differenceList(differences),
    problem ? element("p", "problem", problem) : "",
  );
}

export function bookingCard(booking, close = () => {}) {
  const actions = BOOKING_ACTIONS.flatMap((offer) => offer(booking, close) ?? []);
  const steps = booking.history.map((each) => step(booking, each));
  return element(
    "div",
    "stack booking-card",
    slip(booking),
    actions.length ? element("p", "filters", ...actions) : "",
    element("h3", "", "History"),
    element("ol", "history", ...steps.reverse()),
  );
}

/** Over the view, until it is closed. */
export async function openBooking(reference) {
  const holder = control("div", { tabIndex: -1, autofocus: true, className: "booking-holder" });
  const show = redrawn(holder, (booking) => bookingCard(booking, () => holder.closest("dialog").close()));
  const read = () => get(`bookings/${reference}`);
  const booking = await read();
  // A second click may have come while it was read.
  if (document.querySelector(".booking-holder")) return;
  show(booking);
  const again = async () => show(await read());
  addEventListener("changed", again);
  await dialog({ title: lineTitle(booking.domain), content: [holder] });
  removeEventListener("changed", again);
}
