// How the line is doing by its own calendar, and where callers get stuck.

import { element } from "../../dom.js";
import { get } from "../api.js";
import { clock, lineTitle, when, zoneName } from "../lines.js";
import { OUTCOMES, card, firstCall, redrawn, segments } from "../parts.js";
import { plot } from "../plot.js";

// `every`: how many bars there are to a label.
const SPANS = {
  day: { title: "24 hours", periods: 24, hours: 1, every: 6 },
  week: { title: "7 days", periods: 7, hours: 24, every: 1 },
  month: { title: "30 days", periods: 30, hours: 24, every: 7 },
};
const TROUBLES = {
  not_understood: "not understood",
  unanswered: "asked something it could not answer",
  corrected: "corrected the line",
  silence: "said nothing",
  operator: "asked for a person",
  hung_up: "hung up",
};
const STALE_MS = 30_000;

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const counted = (count, noun) => `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;
const share = (part, whole) => `${Math.round((100 * part) / whole)}%`;
const calls = (period) => sum(Object.values(period.outcomes));
const cameTo = (period, ...outcomes) => sum(outcomes.map((outcome) => period.outcomes[outcome] ?? 0));
const seconds = (ms) => `${(ms / 1000).toFixed(2)} s`;
const ofCalls = (all, count, words) => (calls(all) ? `${share(count, calls(all))} of callers ${words}` : "");

function figures(line) {
  const [made, thing] = line?.kind === "orders" ? ["Orders taken", "order"] : ["Bookings made", "booking"];
  return [
    {
      title: "Calls",
      unit: "Calls",
      value: calls,
      words: (period) => counted(calls(period), "call"),
      remark: (all) => ofCalls(all, cameTo(all, "result", "answered"), "got what they rang for"),
    },
    {
      title: made,
      unit: `${thing}s`,
      value: (period) => period.bookings,
      words: (period) => counted(period.bookings, thing),
      remark: () => (line ? "New ones, made by callers" : "New bookings and orders, made by callers"),
    },
    {
      title: "Handed over",
      unit: "Calls",
      value: (period) => cameTo(period, "hand_over"),
      words: (period) => (calls(period) ? `${cameTo(period, "hand_over").toLocaleString()} of ${counted(calls(period), "call")}` : "no calls"),
      remark: (all) => ofCalls(all, cameTo(all, "hand_over"), "needed a person"),
    },
    {
      title: "Reply time",
      unit: "Seconds",
      value: (period) => period.reply_ms / 1000,
      least: 0.1,
      figure: (all) => (all.timed ? seconds(all.reply_ms) : "–"),
      words: (period) => (period.timed ? seconds(period.reply_ms) : "no replies"),
      remark: () => "From the caller’s last word to the reply",
    },
  ];
}

function together(periods) {
  const total = (value) => sum(periods.map(value));
  const outcomes = Object.keys(OUTCOMES).map((outcome) => [outcome, total((period) => cameTo(period, outcome))]);
  const timed = total((period) => period.timed);
  const replyMs = total((period) => period.reply_ms * period.timed) / timed;
  return { outcomes: Object.fromEntries(outcomes), bookings: total((period) => period.bookings), timed, reply_ms: replyMs };
}

/** A period's name in full, and its label on the axis. */
function named({ start, end }, { hours, every }, name) {
  const on = (options) => when(start, name, options);
  if (hours < 24) return [`${on({ weekday: "short" })} ${clock(start, name)} to ${clock(end, name)}`, clock(start, name)];
  return [on({ weekday: "long", month: "long", day: "numeric" }), on(every > 1 ? { month: "short", day: "numeric" } : { weekday: "short" })];
}

function panel({ title, unit, least, value, words, remark, figure = (all) => value(all).toLocaleString() }) {
  const [big, small, bars] = [element("p", "figure"), element("p", "remark"), plot(title, unit, least)];
  function show(periods, span, name) {
    const all = together(periods);
    [big.textContent, small.textContent] = [figure(all), remark(all)];
    const bar = (period, at) => {
      const [full, short] = named(period, span, name);
      const isLabelled = (periods.length - 1 - at) % span.every === 0;
      return { value: value(period), text: `${full}: ${words(period)}`, tick: isLabelled ? short : null };
    };
    bars.show(periods.map(bar));
  }
  return { node: card(title, big, small, bars.node), show };
}

function stuckAt({ wording, domain, asked, troubles }, line) {
  const wrong = sum(Object.values(troubles));
  const ways = Object.entries(troubles).sort(([, a], [, b]) => b - a);
  const meter = element("span", "share", element("i"));
  meter.firstChild.style.width = share(wrong, asked);
  const how = ways.map(([trouble, count]) => `${count.toLocaleString()} ${TROUBLES[trouble]}`);
  return element(
    "li",
    "",
    element("p", "", element("b", "", wording), line ? "" : element("small", "", lineTitle(domain))),
    element("p", "", `${wrong.toLocaleString()} of ${counted(asked, "time")} (${share(wrong, asked)})`, meter),
    element("small", "", how.join(" · ")),
  );
}

export function overview(place) {
  const spanName = () => (Object.hasOwn(SPANS, place.query.get("span") ?? "") ? place.query.get("span") : "week");
  const panels = figures(place.line).map(panel);
  const [zone, vacant, questions] = [element("small"), element("div", "vacant"), element("ol", "stuck")];
  const plots = element("div", "plots", ...panels.map((each) => each.node));
  const filled = element("div", "stack", plots, card("Where callers get stuck", questions));
  const showStuck = redrawn(questions, (all) =>
    all.length ? all.map((each) => stuckAt(each, place.line)) : element("li", "", "No caller has got stuck in this time."),
  );
  const showVacant = redrawn(vacant, (title) => (title ? firstCall(title, place.line) : []));
  let [asked, loaded] = [0, {}];
  filled.hidden = true;

  async function refresh() {
    const [mine, span, domain] = [++asked, SPANS[spanName()], place.line?.name];
    if (loaded.span === span && Date.now() < loaded.until) return;
    const length = span.hours < 24 ? { hours: span.periods } : { days: span.periods };
    const [periods, stuck] = await Promise.all([
      get("trends", { domain, periods: span.periods, hours: span.hours }),
      get("stuck", { domain, ...length }),
    ]);
    if (mine !== asked) return;
    const timedBy = place.line ?? place.lines[0];
    zone.textContent = timedBy ? `Days and hours are in ${zoneName(timedBy)}` : "";
    panels.forEach((each) => each.show(periods, span, timedBy?.name));
    showStuck(stuck);
    filled.hidden = !periods.some((period) => calls(period) || period.bookings);
    showVacant(filled.hidden && `No calls in the last ${span.title}`);
    // A first call should show at once.
    loaded = filled.hidden ? {} : { span, until: Date.now() + STALE_MS };
  }

  const titles = Object.fromEntries(Object.entries(SPANS).map(([name, { title }]) => [name, title]));
  const spans = segments("Time", titles, spanName(), (span) => place.set({ span }));
  return { node: element("div", "stack overview", element("div", "filters", spans, zone), vacant, filled), refresh };
}
