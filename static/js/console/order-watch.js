// Tells of orders on whichever view is open: a count, a sound, and each cancellation until it is seen.

import { byId, element } from "../dom.js";
import { get, put } from "./api.js";
import { chime, soundSwitch } from "./chime.js";
import { lines } from "./lines.js";
import { button, changed, control, redrawn } from "./parts.js";
import { showCount } from "./tabs.js";
import { toast } from "./toast.js";

// Over the page, so that it moves no ticket.
const alarm = control("div", { className: "toast trouble order-alarm signed-in", role: "alert" });
let [sound, watched, known, asked] = [null, undefined, null, 0];

/** Ticks off the version that was shown, so a change that has come since stays to do. */
export async function tick({ id, reference, stands }, done) {
  const set = async (value) => (await put(`inbox/results/${id}`, { done: value }), changed());
  await set(done);
  toast(`Order ${reference} ${!stands ? "was seen to be cancelled" : done ? "is done" : "is to do again"}.`, () => set(!done));
}

const showCancelled = redrawn(alarm, ([first, ...rest]) => {
  if (!first) return [];
  const { guest, summary } = first.ticket;
  const heading = element("strong", "", `Cancelled: order ${first.reference}${guest ? ` for ${guest}` : ""}`);
  const words = element("p", "", heading, element("span", "", summary), rest.length ? element("small", "", `and ${rest.length} more after this`) : "");
  // The second click of a pair would be on the next one, unread.
  return [words, button("Seen", ({ detail }) => detail > 1 || tick(first, true))];
});

let pointerY = 0;
addEventListener("pointermove", ({ clientY }) => (pointerY = clientY));

/** It does not appear under the pointer, where a click that was meant for a ticket would dismiss it. */
function announce(cancelled) {
  const wasShown = alarm.hasChildNodes();
  showCancelled(cancelled);
  if (wasShown) return;
  alarm.classList.remove("raised");
  const { top, bottom } = alarm.getBoundingClientRect();
  alarm.classList.toggle("raised", top - 12 < pointerY && pointerY < bottom + 12);
}

function showControls(isWanted) {
  if (isWanted && !sound) {
    sound = soundSwitch();
    byId("tools").append(sound);
    byId("toast").before(alarm);
  }
  if (sound) sound.hidden = alarm.hidden = !isWanted;
}

export async function watchOrders(line) {
  const takesOrders = (line ? [line] : lines).some(({ kind }) => kind === "orders");
  const mine = ++asked;
  showControls(takesOrders);
  if (watched !== line?.name) [watched, known] = [line?.name, null];
  if (!takesOrders) return;
  const news = await get("orders/news", { domain: line?.name });
  if (mine !== asked) return;
  const isNew = (id) => known && !known.has(id);
  if (news.cancelled.some(({ id }) => isNew(id))) chime("cancellation");
  else if (news.open.some(isNew)) chime("order");
  known = new Set([...(known ?? []), ...news.open]);
  showCount("orders", news.to_do);
  announce(news.cancelled);
  // A ticket that has left stays in its place while the list is in use, and must say why.
  for (const { reference } of news.cancelled) document.querySelector(`[data-order="${reference}"]`)?.classList.add("struck");
}
