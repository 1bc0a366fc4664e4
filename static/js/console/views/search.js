// The bookings and call-backs that hold what is typed in the masthead.

import { element } from "../../dom.js";
import { href } from "../address.js";
import { post } from "../api.js";
import { bookingRow } from "../booking.js";
import { titleAndZone, when } from "../lines.js";
import { pagedList } from "../paged-list.js";
import { control, link, nothing, redrawn } from "../parts.js";

const ADVICE = "Type any part of a name, a phone number or a reference: two letters or digits at least.";

function callbackRow({ call_id: call, domain, time, phone, done_at: doneAt }, line) {
  const cells = [
    control("time", { dateTime: time }, when(time, domain)),
    element("span", "who", phone),
    element("span", "gist", ["Asked for a call back", !line && titleAndZone(domain)].filter(Boolean).join(" · ")),
    element("span", `badge ${doneAt ? "" : "hand_over"}`, doneAt ? "Done" : "To ring"),
  ];
  return element("li", "", control("a", { href: href(`call/${call}`), className: "call-row" }, ...cells));
}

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
  const callbacks = control("ul", { className: "sheet", ariaLabel: "Call-backs", hidden: true });
  const showCallbacks = redrawn(callbacks, (all) => all.map((each) => callbackRow(each, place.line)));
  return {
    node: element("div", "stack", bySound, callbacks, list.node, elsewhere),
    async refresh() {
      const sought = text();
      showElsewhere(sought);
      const { by_sound: isBySound, items, callbacks: asked } = await list.refresh();
      if (sought !== text()) return;
      showCallbacks(asked);
      callbacks.hidden = !asked.length;
      list.node.hidden = asked.length > 0 && !items.length;
      const words = isBySound ? `No booking has “${sought}” as you spelled it. These names sound like it.` : "";
      if (bySound.textContent !== words) Object.assign(bySound, { textContent: words, hidden: !words });
    },
  };
}
