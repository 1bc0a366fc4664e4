// The n-best list before and after rescoring, with a patch cord from each hearing to its new place.

import { element, percent, svgElement } from "./dom.js";

const MAX_ROWS = 4;
const SHORT_WORDS = 4;

const bare = (word) => word.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** Each word with the one before it, and the last with the end of the turn. */
const pairs = (words) =>
  [...words, ""].map((word, i) => `${bare(words[i - 1] ?? "")} ${bare(word)}`);

/** The hearings among `texts`, each with its share of the whole list. */
function hearings(nbest, texts) {
  const best = Math.max(...nbest.map(({ score }) => score));
  const total = nbest.reduce((sum, { score }) => sum + Math.exp(score - best), 0);
  return nbest
    .filter(({ text }) => texts.includes(text))
    .map(({ text, score }) => ({
      text,
      words: text.split(/\s+/).filter(Boolean),
      probability: Math.exp(score - best) / total,
    }));
}

/** Hearings are mostly alike, so a long one is cut down to where it differs from its rivals. */
function excerpt(words, others) {
  // Beside a fragment, every word would be in dispute.
  const rivals = others.filter((other) => 2 * other.words.length >= words.length);
  const disputed = (word) => rivals.some((rival) => !rival.words.map(bare).includes(bare(word)));
  const differs = pairs(words).map((pair) =>
    rivals.some((rival) => !pairs(rival.words).includes(pair)),
  );
  const abridged = words.length > SHORT_WORDS && differs.includes(true);
  const shown = words.map((_, i) => (abridged ? differs[i] || differs[i + 1] : i < SHORT_WORDS));
  const pieces = words.flatMap((word, i) => {
    if (!shown[i]) return i === 0 || shown[i - 1] ? ["… "] : [];
    return [disputed(word) ? element("mark", "", word) : word, " "];
  });
  const node = element("span", "", ...(words.length ? pieces : ["(no words)"]));
  node.setAttribute("aria-hidden", true);
  return node;
}

function column(label, rows, chosen) {
  const items = rows.map(({ text, words, probability }) => {
    const parts = [excerpt(words, rows), element("span", "unseen", text), percent(probability)];
    const item = element("li", text === chosen ? "chosen" : "", ...parts);
    item.title = text;
    return item;
  });
  const list = element("ol", "", ...items);
  list.setAttribute("aria-label", label);
  return [element("h4", "caption", label), list];
}

function cords(before, after, rows) {
  const patches = after.flatMap(({ text }, to) => {
    const from = before.findIndex((hearing) => hearing.text === text);
    if (from < 0) return [];
    const cord = svgElement("path", { d: `M0 ${from}C.6 ${from} .4 ${to} 1 ${to}` });
    const jacks = svgElement("path", { class: "jacks", d: `M0 ${from}h.001M1 ${to}h.001` });
    return svgElement("g", { class: to === 0 ? "chosen" : "" }, cord, jacks);
  });
  const frame = { viewBox: `0 -.5 1 ${rows}`, preserveAspectRatio: "none", "aria-hidden": true };
  return svgElement("svg", frame, ...patches.reverse());
}

export function switchboard(firstPass, nbest) {
  // The recogniser's favourite keeps a row, however far it fell.
  const texts = [...new Set([firstPass[0], ...nbest].map(({ text }) => text))].slice(0, MAX_ROWS);
  const [before, after] = [hearings(firstPass, texts), hearings(nbest, texts)];
  const rows = Math.max(before.length, after.length);
  const board = element(
    "div",
    "switchboard",
    ...column("As recognised", before, after[0].text),
    cords(before, after, rows),
    ...column("After rescoring", after, after[0].text),
  );
  board.style.setProperty("--rows", rows);
  return board;
}
