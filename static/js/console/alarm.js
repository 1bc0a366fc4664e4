// An open emergency, on any line, shows over every view and in the title of the browser's tab.

import { byId, element } from "../dom.js";
import { href } from "./address.js";
import { get } from "./api.js";
import { lineTitle, when } from "./lines.js";
import { control, link, redrawn } from "./parts.js";
import { showCount, showInTitle } from "./tabs.js";
import { ringing } from "./views/needs.js";

const banner = control("div", { className: "alarm", role: "alert", ariaLabel: "Emergency" });
byId("banners").prepend(banner);
let asked = 0;

const named = (count) => (count > 1 ? `${count} emergencies` : "Emergency");

const show = redrawn(banner, ({ emergencies, latest, line }) => {
  if (!latest) return [];
  const phone = latest.phones.find((each) => each.dial);
  const which = `${emergencies > 1 ? "The latest: " : ""}${lineTitle(latest.domain)}, ${when(latest.time, latest.domain)}`;
  // The list of the chosen line may lack them.
  const list = emergencies > 1 || !line ? "#needs?line=" : href("needs", { line: latest.domain });
  return [
    element("p", "", element("b", "", named(emergencies)), " ", which),
    phone ? ringing(phone, "button") : element("span", "", "No number to ring"),
    link(list, "See what to do"),
  ];
});

export async function alarm(line) {
  const mine = ++asked;
  const { open, emergencies, latest } = await get("alarm", { domain: line?.name });
  if (mine !== asked) return;
  showCount("needs", open, emergencies > 0);
  showInTitle(emergencies ? `⚠ ${named(emergencies).toUpperCase()}` : "");
  show({ emergencies, latest: latest[0], line: line?.name });
}
