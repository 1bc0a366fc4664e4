// The least certain turns, one at a time. The address names the turn, and how far the queue was skipped.

import { element } from "../../dom.js";
import { href } from "../address.js";
import { get } from "../api.js";
import { lineTitle, when } from "../lines.js";
import { button, changed, control, firstCall, link, nothing, stars } from "../parts.js";
import { editor, relabel } from "../teaching/editor.js";
import { correction, exchange, isCorrectable, workings } from "../teaching/exchange.js";
import { learning } from "../teaching/learning.js";
import { vocabulary } from "../teaching/meaning.js";
import { toast } from "../toast.js";

const KEYS = {
  Enter: "save, and go on",
  s: "skip",
  b: "previous turn",
  "w a": "edit the words, the meaning",
  "c n u": "certain, neutral, uncertain",
  "1–5": "rate the call",
  p: "play",
  Esc: "leave a field",
};
const LEVELS = { c: "certain", n: "neutral", u: "uncertain" };
// Nobody reads a turn faster, so a press within this was meant for the one before.
const UNSEEN_MS = 700;
const MOST_REMEMBERED = 100;

const nameOf = (turn) => `${turn.call_id}.${turn.record.number}`;

export function review(place) {
  const { query, line } = place;
  const stage = control("div", { className: "card step", tabIndex: -1, role: "group", ariaLabel: "Turn to review" });
  const legend = Object.entries(KEYS).map(([keys, does]) => element("span", "", element("kbd", "", keys), ` ${does}`));
  const learners = (line ? [line] : place.lines).map((each) => learning(each, !line));
  const trailKey = `offhook-reviewed-${line?.name ?? ""}`;
  const trail = JSON.parse(sessionStorage.getItem(trailKey) ?? "[]");
  const keepTrail = () => sessionStorage.setItem(trailKey, JSON.stringify(trail.slice(-MOST_REMEMBERED)));
  let [shown, drawn, asked, isMoving, isLeft] = [null, null, 0, false, false];

  /** Null if it has expired, or is of another line. */
  async function read(name) {
    const [id, number] = name.split(".");
    const found = await get(`calls/${encodeURIComponent(id)}`).catch((error) => {
      if (![404, 422].includes(error.status)) throw error;
    });
    const turn = found?.turns.find(({ record }) => record.number === Number(number));
    const fits = turn && isCorrectable(turn) && (!line || turn.domain === line.name);
    return fits ? { turn, call: found.call, known: await vocabulary(turn.domain) } : null;
  }

  async function draw() {
    const mine = ++asked;
    let found = query.has("turn") && (await read(query.get("turn")));
    if (!found) {
      const [first] = (await get("review", { domain: line?.name, cursor: query.get("after"), limit: 1 })).items;
      found = first && (await read(nameOf(first)));
    }
    const isNew = !found && !(await get("calls", { domain: line?.name, limit: 1 })).items.length;
    if (mine !== asked) return;
    const name = found ? nameOf(found.turn) : null;
    const state = name ?? `${isNew} ${query.get("after")} ${trail.length}`;
    if (state === drawn) return;
    const hadFocus = stage.contains(document.activeElement);
    drawn = state;
    found ? showTurn(found) : showEnd(isNew);
    if (hadFocus) stage.focus({ preventScroll: true });
    if (hadFocus && stage.getBoundingClientRect().top < 0) stage.scrollIntoView();
    if (name !== query.get("turn")) place.set({ turn: name });
  }

  /** `where` is a place in the queue: { turn, after }. */
  async function go(where) {
    [drawn, isMoving] = [null, true];
    if (shown) shown.save.ariaDisabled = true;
    try {
      await place.set(where);
    } finally {
      isMoving = false;
    }
  }

  function onward(after = query.get("after")) {
    trail.push({ turn: query.get("turn"), after: query.get("after") });
    keepTrail();
    return go({ turn: null, after });
  }

  function back() {
    if (isMoving || !trail.length) return;
    const previous = trail.pop();
    keepTrail();
    return go(previous);
  }

  const backButton = () => Object.assign(button("Previous", back), { disabled: !trail.length });

  function showEnd(isNew) {
    shown = null;
    const again = query.has("after") ? button("Show the skipped turns", () => go({ after: null })) : "";
    const actions = element("div", "filters", trail.length ? backButton() : "", again);
    const done = nothing("No turn is waiting", element("p", "", "Turns that the line was unsure of come here, for you to check."), actions);
    stage.replaceChildren(isNew ? firstCall("No turn is waiting", line) : done);
  }

  function showTurn({ turn, call, known }) {
    const here = { turn: nameOf(turn), after: query.get("after") };
    const isSeen = () => !isMoving && !shown?.save.ariaDisabled;

    async function undo(label) {
      await relabel(turn, label);
      if (isLeft) return changed();
      if (trail.at(-1)?.turn === here.turn) trail.pop(), keepTrail();
      await go(here);
    }

    function saved() {
      toast(`Saved “${turn.record.nbest[0]?.text.slice(0, 60) ?? ""}”.`, () => undo(turn.label));
      return onward();
    }

    const skip = () => isSeen() && onward(turn.doubt === null ? here.after : `${turn.doubt.toFixed(4)}_${turn.id}`);
    const form = editor(turn, known, saved, button("Skip", skip), backButton());
    shown = { ...form, skip, stars: stars(turn.call_id, call.rating) };
    form.save.ariaDisabled = true;
    setTimeout(() => (form.save.ariaDisabled = null), UNSEEN_MS);
    // However slow the second click of a pair is, the browser counts it.
    form.form.addEventListener("click", (event) => event.detail > 1 && event.target.matches("button") && (event.preventDefault(), event.stopPropagation()), true);
    const about = element("span", "caption", `${lineTitle(turn.domain)} · ${when(call.time, turn.domain)}`);
    const corrected = turn.label ? correction(turn, known, button("Undo correction", () => undo(null))) : "";
    stage.replaceChildren(
      element("div", "stack", element("p", "filters", about, link(href(`call/${turn.call_id}`), "Whole call"), shown.stars), exchange(turn, known), workings(turn, known, corrected)),
      element("div", "stack", element("h2", "", "Is that what the caller meant?"), form.form),
    );
  }

  function key(event) {
    const { key: pressed, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    if (pressed === "Escape") return stage.contains(target) && stage.focus();
    if (target.matches("input, select, textarea") || (pressed === "Enter" && target.matches("button, a:not(nav a), summary"))) return;
    if (pressed === "b") back();
    else if (!shown) return;
    else if (pressed === "Enter" && !target.matches("nav a:not([aria-current])")) isMoving || shown.form.requestSubmit();
    else if (pressed === "w") shown.words.focus(), shown.words.select();
    else if (pressed === "a") shown.typeActs();
    else if (pressed === "p") stage.querySelector(".play")?.click();
    else if (pressed === "s") shown.skip();
    else if (pressed in LEVELS) shown.certainty.value = LEVELS[pressed];
    else if (/^[1-5]$/.test(pressed)) shown.stars.children[pressed - 1].click();
    else return;
    event.preventDefault();
  }

  return {
    node: element("div", "stack", stage, element("p", "filters keys", ...legend), ...learners.map(({ node }) => node)),
    refresh: () => Promise.all([shown && drawn ? null : draw(), ...learners.map(({ refresh }) => refresh())]),
    key,
    leave: () => (isLeft = true),
  };
}
