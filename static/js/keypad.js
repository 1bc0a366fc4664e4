// The keypad: one stop for Tab. Arrows move within it, and a digit typed there presses its key,
// as Backspace does Delete.

import { element } from "./dom.js";

const ERASE = "Backspace";
const KEYS = [..."123456789*0#", ERASE];
const NAMES = { "*": "star", "#": "pound", [ERASE]: "Delete the last digit" };
const MOVES = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -3, ArrowDown: 3 };

export class Keypad {
  #keys;

  constructor(toolbar, { onDigit, onErase }) {
    this.#keys = KEYS.map((digit, place) => {
      const key = digit === ERASE ? element("button", "erase", "Delete") : element("button", "", digit);
      key.tabIndex = place === 0 ? 0 : -1;
      key.setAttribute("aria-label", NAMES[digit] ?? digit);
      key.onclick = () => (digit === ERASE ? onErase() : onDigit(digit));
      key.onkeydown = (event) => this.#steer(event, place);
      return key;
    });
    toolbar.append(...this.#keys);
  }

  // Not `disabled`, which would throw the focus away when a call ends.
  set enabled(enabled) {
    for (const key of this.#keys) key.setAttribute("aria-disabled", !enabled);
  }

  #steer(event, place) {
    if (event.ctrlKey || event.metaKey) return;
    const typed = this.#keys[KEYS.indexOf(event.key === "Delete" ? ERASE : event.key)];
    // Delete is a row by itself.
    const target = typed ?? this.#keys[Math.min(place + MOVES[event.key], KEYS.length - 1)];
    if (!target) return;
    event.preventDefault();
    for (const key of this.#keys) key.tabIndex = key === target ? 0 : -1;
    target.focus();
    if (!event.repeat) typed?.click();
  }
}
