// The day: a diary or a list, by day or by week.

import { element } from "../../dom.js";
import { href } from "../address.js";
import { get } from "../api.js";
import { agenda } from "../day/agenda.js";
import { addBlock, openBlock } from "../day/block-form.js";
import { addBooking } from "../day/booking-form.js";
import { diary } from "../day/diary.js";
import { columnOf, columnsOf, counted, hoursInWords } from "../day/parts.js";
import { week } from "../day/week.js";
import { dayName, daysAfter, isDay } from "../lines.js";
import { button, choice, control, firstCall, link, nothing, redrawn, segments } from "../parts.js";

const PAGE = { list: 200, diary: 1000 };
// Of more places than this, only those that have something on get a column.
const MOST_IDLE_COLUMNS = 8;

const canShow = (text) => isDay(text) && text.startsWith("2");
const mondayOf = (day) => daysAfter(day, -((new Date(day).getUTCDay() + 6) % 7));

export function day(place) {
  const { query } = place;
  const line = place.line?.name;
  const today = () => (place.line ?? place.lines[0])?.today ?? new Date().toJSON().slice(0, 10);
  const chosen = () => (canShow(query.get("date")) ? query.get("date") : today());
  const length = () => (query.get("by") === "week" ? 7 : 1);
  const first = () => (length() > 1 ? mondayOf(chosen()) : chosen());
  const usual = place.line?.kind === "diary" ? "diary" : "list";
  const wantsDiary = () => Boolean(line) && (query.get("as") ?? usual) === "diary";
  const skip = () => Math.min(Math.max(parseInt(query.get("page")) || 0, 0), 1e6);
  const whose = () => (line && latest?.places?.includes(query.get("whose")) ? query.get("whose") : null);
  const goTo = (date, options = { push: true }) => place.set({ date: date === today() ? null : date }, options);
  const step = (by) => void goTo(daysAfter(chosen(), by * length()));
  let [latest, asked, shown] = [null, 0, null];

  const add = (where) => latest?.can_book && addBooking(line, { day: chosen(), whose: whose(), ...where });
  const block = () => latest?.places && addBlock(line, latest.places, { day: chosen(), whose: whose() });
  const isClosed = () => latest.days.every(({ hours }) => hours?.length === 0);
  const empty = () => (isClosed() ? nothing("Closed") : wantsDiary() && latest.places?.length ? nothing(usual === "diary" ? "Nobody is in" : "Nothing is booked") : firstCall("Nothing is booked", place.line));
  const actions = { add, openBlock, empty };
  const layouts = { diary: diary(line, actions), week: week(line, actions), list: agenda(line, actions) };

  const [title, gist, body, pager] = [control("h2", { ariaLive: "polite" }), element("p", "aside"), element("div"), element("p", "pager")];
  const picker = control("input", { type: "date", ariaLabel: "Go to a day", onchange: () => canShow(picker.value) && goTo(picker.value, {}) });
  const arrow = (label, sign, by) => Object.assign(button(sign, () => step(by), "arrow"), { ariaLabel: label });
  const [options, tools] = [element("span", "filters"), element("p", "filters day-tools")];
  const span = segments("Show", { day: "Day", week: "Week" }, length() > 1 ? "week" : "day", (by) => place.set({ by: by === "day" ? null : by }, { push: true }));
  const moves = element("span", "moves", arrow("Earlier", "‹", -1), button("Today", () => void goTo(today())), arrow("Later", "›", 1), picker);
  const heading = element("div", "day-title", element("p", "on-paper", place.line?.title ?? "All lines"), title, gist);
  const node = element("div", "stack day", element("div", "filters day-head", heading, tools), element("div", "filters day-bar", moves, span, options), body, pager);

  const showTools = redrawn(tools, ([canBook, canBlock, hasMenu]) => [
    canBook ? button("Add a booking", () => void add(), "primary") : "",
    canBlock ? button("Block out time", () => void block()) : "",
    hasMenu ? Object.assign(link(href("sold-out"), "Mark sold out"), { className: "button" }) : "",
    button("Print", () => print()),
  ]);
  const showOptions = redrawn(options, (places) => {
    if (!places?.length) return [];
    const everybody = { "": "All", ...Object.fromEntries(places.map((name) => [name, name])) };
    return [
      segments("Layout", { diary: "Diary", list: "List" }, wantsDiary() ? "diary" : "list", (as) => place.set({ as: as === usual ? null : as })),
      choice("Whose", everybody, whose() ?? "", (name) => place.set({ whose: name })),
    ];
  });
  const showPager = redrawn(pager, ([from, size, count]) => {
    if (count <= size && !from) return [];
    const turn = (label, to) => Object.assign(button(label, async () => (await place.set({ page: to || null }, { push: true }), scrollTo(0, 0))), { hidden: to < 0 || to >= count });
    return [element("span", "aside", `${Math.min(from + 1, count)}–${Math.min(from + size, count)} of ${count}`), turn("Before these", from ? Math.max(from - size, 0) : -1), turn("After these", from + size)];
  });

  function namesIn({ days, visits }) {
    if (whose()) return [whose()];
    const all = columnsOf(days, visits);
    const used = new Set([...visits.map(columnOf), ...days.flatMap((each) => each.blocks.map((one) => one.whose))]);
    return usual === "diary" || all.length <= MOST_IDLE_COLUMNS ? all : all.filter((name) => used.has(name));
  }

  function titleOf(days) {
    const year = days[0].day.slice(0, 4) === today().slice(0, 4) ? undefined : "numeric";
    if (days.length === 1) return dayName(days[0].day, line, { weekday: "long", month: "long", day: "numeric", year });
    return `${dayName(days[0].day, line, { month: "long", day: "numeric" })} – ${dayName(days.at(-1).day, line, { month: "long", day: "numeric", year })}`;
  }

  async function refresh() {
    const mine = ++asked;
    const request = { domain: line, first: first(), days: length(), whose: whose(), skip: skip(), limit: PAGE[wantsDiary() ? "diary" : "list"], phones: !(wantsDiary() && usual === "diary") };
    const found = await get("day", request);
    if (mine !== asked) return;
    latest = found;
    // Only the answer tells whether the address names somebody of this line.
    if (request.whose !== whose()) return refresh();
    const { days, count, places } = found;
    const names = namesIn(found);
    const layout = layouts[!(wantsDiary() && places?.length && names.length) ? "list" : days.length > 1 ? "week" : "diary"];
    if (body.firstChild !== layout.node) body.replaceChildren(layout.node);
    layout.show(found, layout === layouts.list && !whose() ? null : names, shown !== JSON.stringify(request));
    shown = JSON.stringify(request);
    if (title.textContent !== titleOf(days)) title.textContent = titleOf(days);
    const near = days.length > 1 ? "" : { [today()]: "Today", [daysAfter(today(), 1)]: "Tomorrow" }[days[0].day];
    const hours = days.length > 1 ? "" : hoursInWords(days[0].hours, line);
    const takings = found.takings.length ? `${line ? "Takings" : "Orders come to"} ${found.takings.join(" and ")}` : "";
    gist.replaceChildren(near ? element("span", "near", `${near} · `) : "", [whose(), counted(count, place.line?.kind === "orders" ? "order" : "booking"), takings, hours].filter(Boolean).join(" · "));
    if (document.activeElement !== picker) picker.value = chosen();
    showTools([found.can_book, Boolean(places), found.has_menu]);
    showOptions(places);
    showPager([request.skip, request.limit, count]);
  }

  /** What the owner has just done shows at once, on the day that it is for. */
  function onEdited({ detail: date }) {
    shown = null;
    if (date && !latest?.days.some((each) => each.day === date)) goTo(date);
  }
  addEventListener("edited", onEdited);

  return {
    node,
    refresh,
    key(event) {
      if (event.target.matches("input, select, textarea") || event.ctrlKey || event.metaKey || event.altKey) return;
      const act = { p: () => step(-1), n: () => step(1), t: () => goTo(today()), a: add, b: block }[event.key];
      if (act) event.preventDefault(), act();
    },
    leave: () => removeEventListener("edited", onEdited),
  };
}
