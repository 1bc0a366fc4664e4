// How the line is doing over time, and where callers get stuck.

import { element, readable, svgElement } from "../dom.js";
import { get } from "./api.js";
import { when } from "./lines.js";
import { card, choice, nothing, redrawn, table } from "./parts.js";

const SPANS = { "24 1": "Last 24 hours", "28 6": "Last 7 days", "30 24": "Last 30 days" };
const TROUBLES = {
  not_understood: "Not understood",
  corrected: "Corrected",
  silence: "Silent",
  operator: "Asked for a person",
  hung_up: "Hung up",
};
const STALE_MS = 30_000;
const [WIDTH, HEIGHT, LEFT, TOP] = [320, 120, 46, 8];

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const ended = ({ outcomes }) => sum(Object.values(outcomes));
const share = (...kinds) => (period) =>
  ended(period) ? (100 * sum(kinds.map((kind) => period.outcomes[kind] ?? 0))) / ended(period) : null;

const PLOTS = [
  { title: "Calls", unit: "", value: ended, total: true },
  { title: "Success", unit: "%", value: share("result", "answered"), most: 100 },
  { title: "Handed over", unit: "%", value: share("hand_over"), most: 100 },
  { title: "Reply time", unit: " ms", value: (period) => period.reply_ms },
];

function plot({ title, unit, value, most, total }, periods) {
  const known = periods.filter((period) => value(period) !== null);
  const written = (number) => `${Math.round(number).toLocaleString()}${unit}`;
  const highest = Math.max(1, ...known.map(value));
  const step = 10 ** Math.floor(Math.log10(highest));
  const top = most ?? Math.ceil(highest / step) * step;
  const width = (WIDTH - LEFT) / periods.length;
  const y = (number) => TOP + (HEIGHT - TOP) * (1 - number / top);
  const text = (x, at, anchor, words) => svgElement("text", { x, y: at, "text-anchor": anchor }, words);
  const rules = [0, top].flatMap((level) => [
    svgElement("path", { d: `M${LEFT} ${y(level)}H${WIDTH}` }),
    text(LEFT - 5, y(level) + 3, "end", written(level)),
  ]);
  const bars = known.map((period) => {
    const x = LEFT + width * periods.indexOf(period) + 1;
    const box = { x, y: y(value(period)), width: width - 2, height: HEIGHT - y(value(period)), rx: 1.5 };
    return svgElement("rect", box, svgElement("title", {}, `${when(period.start)}: ${written(value(period))}`));
  });
  const ends = [text(LEFT, HEIGHT + 14, "start", when(periods[0].start)), text(WIDTH, HEIGHT + 14, "end", "now")];
  const calls = sum(known.map(ended));
  const overall = total ? calls : sum(known.map((period) => value(period) * ended(period))) / calls;
  const frame = { class: "plot", viewBox: `0 0 ${WIDTH} ${HEIGHT + 18}`, role: "img", "aria-label": `${title} over time` };
  return card(
    title,
    element("p", "figure", Number.isNaN(overall) ? "–" : written(overall)),
    svgElement("svg", frame, ...rules, ...bars, ...ends),
  );
}

function stuck(questions) {
  if (!questions.length) return nothing("No caller has got stuck in this time.");
  return table(
    ["Question", "Line", "Asked", "Went wrong", ...Object.values(TROUBLES)],
    questions.map(({ question, domain, asked, troubles }) => [
      element("b", "", readable(question)),
      domain,
      asked.toLocaleString(),
      `${Math.round((100 * sum(Object.values(troubles))) / asked)}%`,
      ...Object.keys(TROUBLES).map((trouble) => troubles[trouble]?.toLocaleString()),
    ]),
  );
}

export function overview(domain) {
  const [plots, questions] = [element("div", "plots"), element("div")];
  const showPlots = redrawn(plots, (periods) => PLOTS.map((each) => plot(each, periods)));
  const showStuck = redrawn(questions, stuck);
  const span = choice("Time", SPANS, "24 1", load);
  let loadedAt = 0;
  async function load() {
    const [periods, hours] = span.value.split(" ");
    await Promise.all([
      get("trends", { domain, periods, hours }).then(showPlots),
      get("stuck", { domain, hours: periods * hours }).then(showStuck),
    ]);
    loadedAt = Date.now();
  }
  return {
    node: element("div", "stack", element("p", "filters", span), plots, card("Where callers get stuck", questions)),
    refresh: () => Date.now() - loadedAt > STALE_MS && load(),
  };
}
