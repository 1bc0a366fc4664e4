// Orders as tickets, for whoever makes them.

import { element } from "../../dom.js";
import { differenceList, openBooking, slip } from "../booking.js";
import { clock, dayStart, daysAfter, lineNamed, titleAndZone, when } from "../lines.js";
import { tick } from "../order-watch.js";
import { pagedList } from "../paged-list.js";
import { button, firstCall, nothing, segments } from "../parts.js";

const PILES = { "to-do": "To do", done: "Done", cancelled: "Cancelled" };
const WENT_THROUGH = ["confirmed", "replaced"];

/** Today's needs no day. */
function moment(time, domain) {
  const today = lineNamed(domain)?.today;
  const hasBegun = (day) => Date.parse(time) >= Date.parse(dayStart(day, domain));
  return today && hasBegun(today) && !hasBegun(daysAfter(today, 1)) ? clock(time, domain) : when(time, domain);
}

/** All that has happened to it since the kitchen may have begun. */
function notices({ history, domain }) {
  return history.flatMap((step, at) => {
    const notice = (words, ...more) => element("div", "turn-of-events", element("strong", "", words), ...more);
    if (step.status === "pending") return notice(`${step.action === "cancelled" ? "A cancellation" : "A change"} is waiting for your system`);
    if (step.action === "new" || !WENT_THROUGH.includes(step.status)) return [];
    const wasDone = history.slice(0, at).some((earlier) => earlier.done_at);
    const words = `${step.action === "cancelled" ? "Cancelled" : "Changed"} ${moment(step.time, domain)}${wasDone ? ", after it was done" : ""}`;
    return notice(words, differenceList(step.differences));
  });
}

function wanted({ due, domain, ticket }) {
  if (!due) return "As soon as possible";
  return `For ${ticket.fields.some(({ role }) => role === "time") ? moment(due, domain) : ticket.when}`;
}

function order(booking, line) {
  const { reference, domain, history, stands, done_at: doneAt } = booking;
  const ticking = (label, done, className) => Object.assign(button(label, () => tick(booking, done), className), { ariaLabel: `${label}: order ${reference}` });
  const main = doneAt ? (stands ? ticking("Put back", false) : "") : ticking(stands ? "Done" : "Seen", true, "tick");
  const opens = booking.warnings.length ? "Change" : "History";
  const more = Object.assign(button(opens, () => void openBooking(reference)), { ariaLabel: `${opens}: order ${reference}` });
  const about = [`Ordered ${moment(history[0].time, domain)}`, !line && titleAndZone(domain)].filter(Boolean).join(" · ");
  const caption = element("span", "", element("b", "wanted", wanted(booking)), " ", about);
  const node = element("li", "", slip(booking, { caption, notices: notices(booking), foot: element("footer", "", main, more) }));
  node.dataset.order = reference;
  return node;
}

export function orders(place) {
  const pile = () => (Object.hasOwn(PILES, place.query.get("pile")) ? place.query.get("pile") : "to-do");
  const list = pagedList(place, {
    path: () => "orders",
    parameters: () => ({ domain: place.line?.name, pile: pile(), limit: 60 }),
    key: (booking) => booking.reference,
    draw: (booking) => order(booking, place.line),
    empty: () => (pile() === "to-do" ? firstCall("No orders to do", place.line) : nothing(`No order is ${pile()}.`)),
    className: "order-rail",
    labels: ["Previous", "Next"],
  });
  const piles = segments("Orders", PILES, pile(), (chosen) => place.set({ pile: chosen }));
  piles.classList.add("first");
  return { node: element("div", "stack orders", element("div", "filters", piles, button("Print", () => print())), list.node), refresh: list.refresh };
}
