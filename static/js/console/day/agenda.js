// A plain list, by each booking's own day and time.

import { element } from "../../dom.js";
import { openBooking } from "../booking.js";
import { dayName, titleAndZone } from "../lines.js";
import { liveList } from "../live-list.js";
import { control } from "../parts.js";
import { between, guestOf, marks, timesOf } from "./parts.js";

export function agenda(line, actions) {
  const entry = (className, onclick, ...cells) => element("li", "", control("button", { type: "button", className, onclick }, ...cells));
  const ofLine = (thing, words) => [words, !line && titleAndZone(thing.line)].filter(Boolean).join(" · ");

  function draw({ heading, block, visit }) {
    if (heading) return element("li", "heading", element("h3", "", dayName(heading, line)));
    if (block) {
      const what = [element("b", "guest", block.note || "Blocked out"), element("span", "gist", ofLine(block, `Nothing can be booked${block.whose ? ` for ${block.whose}` : ""}`))];
      return entry("entry closed", () => actions.openBlock(block), element("time", "", between(block.start, block.end, block.line)), ...what);
    }
    const guest = element("span", "guest", element("b", "", guestOf(visit)), " ", element("small", "", (visit.guest && visit.phone) || ""));
    const note = visit.note ? element("span", "remark", " ", visit.note) : "";
    const gist = element("span", "gist", visit.way ? element("strong", "", `${visit.way} · `) : "", ofLine(visit, visit.summary), " ", ...marks(visit), note);
    const end = element("span", "end", visit.total ?? "", " ", element("code", "", visit.reference));
    return entry("entry", () => openBooking(visit.reference), element("time", "", timesOf(visit) || "–"), guest, gist, end);
  }

  const list = liveList({ key: (item) => item.key, draw, empty: actions.empty, className: "sheet agenda" });
  return {
    node: list.node,
    show({ days, visits }, names, isAnew) {
      const items = days.flatMap(({ day, blocks }) => {
        const own = [
          ...blocks.filter((block) => !names || [null, ...names].includes(block.whose)).map((block) => ({ key: `${day} ${block.key}`, block })),
          ...visits.filter((visit) => visit.day === day).map((visit) => ({ key: `${day} ${visit.reference}`, visit })),
        ];
        const start = ({ block, visit }) => (block ?? visit).start ?? 9999;
        own.sort((one, other) => start(one) - start(other));
        return own.length && days.length > 1 ? [{ key: day, heading: day }, ...own] : own;
      });
      list.show(items, isAnew);
    },
  };
}
