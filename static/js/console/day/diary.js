// One day, with a column for each person or table, and time running down the page.

import { element } from "../../dom.js";
import { lineNamed } from "../lines.js";
import { control, redrawn } from "../parts.js";
import { DAY_MINUTES, between, blockChip, blocksOf, columnOf, minuteOf, onTheClock, visitChip } from "./parts.js";

const CLICK_STEP = 15;
// Less than this cannot hold a line of text.
const LEAST_MINUTES = 15;
const LANES_ON_A_SHEET = 6;

function at(node, start, end = start) {
  node.style.setProperty("--start", start);
  node.style.setProperty("--length", end - start);
  return node;
}

/** Things that overlap stand side by side. Gives the most that do. */
function inLanes(things) {
  let [group, ends, most] = [[], [], 1];
  const close = () => group.forEach((node) => node.style.setProperty("--lanes", ends.length));
  for (const { node, start, end } of things) {
    if (ends.every((last) => last <= start)) close(), ([group, ends] = [[], []]);
    const free = ends.findIndex((last) => last <= start);
    const lane = free < 0 ? ends.length : free;
    ends[lane] = end;
    node.style.setProperty("--lane", lane);
    group.push(node);
    most = Math.max(most, ends.length);
  }
  close();
  return most;
}

/** What the spans leave between those two. */
function gaps([from, to], spans) {
  const found = [];
  for (const [start, end] of [...spans.toSorted((one, other) => one[0] - other[0]), [to, to]]) {
    if (from < Math.min(start, to)) found.push([from, Math.min(start, to)]);
    from = Math.max(from, end);
  }
  return found;
}

/** Says why each hatched stretch cannot be booked. */
function timeOff({ hours }, whole, line) {
  const isBreak = ([start, end]) => hours.some((work) => work[1] <= start) && hours.some((work) => work[0] >= end);
  const why = (gap) => (lineNamed(line)?.kind !== "diary" ? "Closed" : isBreak(gap) ? "Break" : "Not in");
  return gaps(whole, hours).map((gap) => at(element("p", "off", gap[1] - gap[0] < LEAST_MINUTES ? "" : element("span", "", why(gap))), ...gap));
}

/** A block has its column's whole width. Bookings lie on it, and its words go where they leave room. */
function layOver(blocks, visits) {
  for (const { node, start, end } of blocks) {
    const over = visits.filter((visit) => visit.start < end && visit.end > start);
    for (const visit of over) visit.node.classList.add("on-block");
    const clear = gaps([start, end], over.map((visit) => [visit.start, visit.end])).find((gap) => gap[1] - gap[0] >= LEAST_MINUTES);
    if (clear?.[0] > start) node.style.paddingTop = `calc(${clear[0] - start} * var(--minute) + 0.125rem)`;
  }
}

/** Whole hours that hold all work and all bookings. */
function extent(columns, visits) {
  const spans = [...columns.flatMap((column) => column.hours), ...visits.map(({ start, end }) => [start ?? 540, end ?? (start ?? 540) + 30])];
  const all = spans.length ? spans.flat() : [540, 1020];
  return [60 * Math.floor(Math.min(...all) / 60), Math.min(60 * Math.ceil(Math.max(...all) / 60), DAY_MINUTES)];
}

function drawColumn(column, day, visits, [from, to], line, actions) {
  const clipped = ([start, end]) => [Math.max(start, from), Math.min(end, to)];
  const isSeen = ([start, end]) => start < to && end > from;
  const blocks = blocksOf(day, column.name).filter(({ start, end }) => isSeen([start, end]));
  const things = [
    ...blocks.map((block) => [blockChip(block, actions.openBlock), ...clipped([block.start, block.end])]),
    ...visits.map((visit) => [visitChip(visit), visit.start ?? from, visit.end ?? (visit.start ?? from) + 30]),
  ]
    .map(([node, start, end]) => ({ node, start, end: Math.max(end, start + LEAST_MINUTES) }))
    .sort((one, other) => one.start - other.start);
  for (const { node, start, end } of things) at(node, start, end).classList.add(end - start < 30 ? "brief" : end - start < 60 ? "short" : "roomy");
  const busy = column.elsewhere.filter(isSeen).map((span) => at(element("p", "own-calendar", `Own calendar, ${between(...span, line)}`), ...clipped(span)));
  const buffers = visits.filter((visit) => visit.held_until > visit.end).map((visit) => at(element("div", "buffer"), ...clipped([visit.end, visit.held_until])));

  function addAt(event) {
    const box = times.getBoundingClientRect();
    const minute = from + ((event.clientY - box.top) / box.height) * (to - from);
    actions.add?.({ day: day.day, whose: column.name, minute: CLICK_STEP * Math.floor(minute / CLICK_STEP) });
  }
  const work = column.hours.map((span) => at(control("div", { className: "work", onclick: addAt }), ...span));
  const times = element("div", "times", ...work, element("div", "rules"), ...timeOff(column, [from, to], line), ...busy, ...buffers, ...things.map(({ node }) => node));
  const hours = column.hours.length ? between(column.hours[0][0], column.hours.at(-1)[1], line) : "Not in";
  const heading = element("header", "", element("h3", "", column.name), element("small", column.unknown ? "unread" : "", column.unknown ? "Calendar cannot be read" : hours));
  const node = control("section", { className: "column", ariaLabel: column.name }, heading, times);
  const [blocked, booked] = ["blocked", "visit"].map((kind) => things.filter((thing) => thing.node.classList.contains(kind)));
  const lanes = Math.max(inLanes(blocked), inLanes(booked));
  layOver(blocked, booked);
  node.style.setProperty("--widest", lanes);
  return { node, lanes };
}

/** The columns that are printed side by side. */
function onSheets(columns) {
  const sheets = [];
  let room = 0;
  for (const { node, lanes } of columns) {
    if (lanes > room) sheets.push([]), (room = LANES_ON_A_SHEET);
    sheets.at(-1).push(node);
    room -= lanes;
  }
  return sheets;
}

export function diary(line, actions) {
  const node = element("div", "stack");
  const nowLine = control("div", { className: "now", ariaHidden: true });
  let [from, to] = [0, 0];
  // The headings can follow the page's scroll only where the diary has none of its own.
  const sizes = new ResizeObserver(() => node.firstChild?.classList.toggle("fits", node.firstChild.firstChild.offsetWidth <= node.clientWidth));

  const draw = redrawn(node, ({ day, visits, names }) => {
    const all = names.map((name) => day.columns.find((column) => column.name === name) ?? { name, hours: [], elsewhere: [] });
    const theirs = (column) => visits.filter((visit) => columnOf(visit) === column.name);
    const isIn = (column) => column.hours.length || theirs(column).length;
    const [columns, away] = [all.filter(isIn), all.filter((column) => !isIn(column))];
    if (!columns.length) return element("div", "card", actions.empty());
    [from, to] = extent(columns, visits);
    const hours = Array.from({ length: (to - from) / 60 }, (_, n) => from + 60 * n);
    const labels = hours.map((minute) => at(element("span", "", onTheClock(minute, line, { hour: "numeric" })), minute));
    const axis = control("div", { className: "axis", ariaHidden: true }, element("header"), element("div", "times", ...labels));
    const sheets = onSheets(columns.map((column) => drawColumn(column, day, theirs(column), [from, to], line, actions)));
    const grid = element("div", "columns", ...sheets.map((sheet) => element("div", "diary-sheet", axis.cloneNode(true), ...sheet)), nowLine);
    sizes.disconnect();
    [node, grid].forEach((each) => sizes.observe(each));
    grid.style.setProperty("--from", from);
    grid.style.setProperty("--minutes", to - from);
    // Blocks that the grid has no room for can still be reached.
    const unseen = day.blocks.filter((block) => !grid.querySelector(`[data-key="${block.key}"]`) && [null, ...names].includes(block.whose));
    return [
      control("div", { className: "diary", role: "group", ariaLabel: "Diary" }, grid),
      away.length ? element("p", "aside", `Not in: ${away.map((column) => column.name).join(", ")}`) : "",
      unseen.length ? element("p", "filters", ...unseen.map((block) => blockChip(block, actions.openBlock))) : "",
    ];
  });

  return {
    node,
    show({ days: [day], visits, now }, names) {
      const focused = node.contains(document.activeElement) && document.activeElement.dataset.key;
      const [before, scrolled] = [node.firstChild, node.firstChild?.scrollLeft];
      draw({ day, visits, names });
      if (node.firstChild !== before) node.firstChild.scrollLeft = scrolled ?? 0;
      if (focused && !node.contains(document.activeElement)) node.querySelector(`[data-key="${focused}"]`)?.focus({ preventScroll: true });
      at(nowLine, minuteOf(now)).hidden = !now.startsWith(day.day) || minuteOf(now) < from || minuteOf(now) > to;
    },
  };
}
