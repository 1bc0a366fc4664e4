// The console's views, in the order of their tabs.

import { alarm } from "./alarm.js";
import { watchOrders } from "./order-watch.js";
import { bookings } from "./views/bookings.js";
import { call } from "./views/call.js";
import { calls } from "./views/calls.js";
import { day } from "./views/day.js";
import { needs } from "./views/needs.js";
import { orders } from "./views/orders.js";
import { overview } from "./views/overview.js";
import { questions } from "./views/questions.js";
import { review } from "./views/review.js";
import { search } from "./views/search.js";
import { soldOut } from "./views/sold-out.js";

const takesOrders = (line) => line.kind === "orders";

/**
 * `make(place)` gives { node, refresh(), key?(event), leave?() }. A tab shows only for lines that
 * it `suits`. A view that is `under` another, or under null, has no tab of its own.
 */
export const VIEWS = {
  needs: { title: "Needs you", make: needs },
  day: { title: "The day", make: day },
  orders: { title: "Orders", make: orders, suits: takesOrders },
  "sold-out": { title: "Sold out", make: soldOut, suits: takesOrders },
  bookings: { title: "Bookings", make: bookings },
  search: { title: "Search", make: search, under: null },
  calls: { title: "Calls", make: calls, isApart: true },
  call: { title: "A call", make: call, under: "calls" },
  questions: { title: "Questions", make: questions },
  review: { title: "Review", make: review },
  overview: { title: "Overview", make: overview },
};

/** Each is given the chosen line, or null, at every beat, on any view and in a hidden page too. */
export const WATCHERS = [watchOrders, alarm];

export const homeOf = (line) => (line && takesOrders(line) ? "orders" : "day");
