// The bookings that hold what is typed in the masthead.

import { element } from "../../dom.js";
import { href } from "../address.js";
import { post } from "../api.js";
import { bookingRow } from "../booking.js";
import { pagedList } from "../paged-list.js";
import { control, link, nothing, redrawn } from "../parts.js";

const ADVICE = "Type any part of a name, a phone number or a reference: two letters or digits at least.";

export function search(place) {
  const text = () => (place.query.get("q") ?? "").replace(/[\0-\x1f]/g, " ").trim().slice(0, 200);
  const list = pagedList(place, {
    read: post,
    path: () => "booking-searches",
    parameters: () => ({ domain: place.line?.name, text: text() }),
    key: (booking) => booking.reference,
    draw: (booking) => bookingRow(booking, place.line),
    empty: () => nothing(text().length > 1 ? `No booking has “${text()}”` : "Find a booking", element("p", "", ADVICE)),
  });
  const elsewhere = element("p", "filters elsewhere");
  const showElsewhere = redrawn(elsewhere, (q) => [
    place.line && place.lines.length > 1 ? link(`#search?${new URLSearchParams({ line: "", q })}`, "Look in all lines") : "",
    link(href("calls", { search: q }), "Look in the calls"),
  ]);
  const bySound = control("p", { className: "by-sound", role: "status", hidden: true });
  return {
    node: element("div", "stack", bySound, list.node, elsewhere),
    async refresh() {
      const sought = text();
      showElsewhere(sought);
      const { by_sound: isBySound } = await list.refresh();
      if (sought !== text()) return;
      const words = isBySound ? `No booking has “${sought}” as you spelled it. These names sound like it.` : "";
      if (bySound.textContent !== words) Object.assign(bySound, { textContent: words, hidden: !words });
    },
  };
}
