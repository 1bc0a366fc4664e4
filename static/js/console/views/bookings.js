// Every booking once, with its present state.

import { element } from "../../dom.js";
import { STATES, bookingRow } from "../booking.js";
import { pagedList } from "../paged-list.js";
import { firstCall, nothing, segments } from "../parts.js";

export function bookings(place) {
  const state = () => (Object.hasOwn(STATES, place.query.get("state")) ? place.query.get("state") : "");
  const list = pagedList(place, {
    path: () => "bookings",
    parameters: () => ({ domain: place.line?.name, state: state() }),
    key: (booking) => booking.reference,
    draw: (booking) => bookingRow(booking, place.line),
    empty: () => (state() ? nothing("No booking is in that state.") : firstCall("No bookings yet", place.line)),
  });
  const states = segments("State", { "": "All", ...STATES }, state(), (chosen) => place.set({ state: chosen }));
  return { node: element("div", "stack", element("div", "filters", states), list.node), refresh: list.refresh };
}
