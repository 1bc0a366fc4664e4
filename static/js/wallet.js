// The tickets of this tab, which outlast a change of line and a reload.
//
// The computer may be shared, and a reference can cancel its booking. So they last for an hour,
// stay in this tab, and are kept without what says who the caller is.

import { byId } from "./dom.js";
import { ticket } from "./ticket.js";

const KEY = "offhook-tickets-1";
const KEPT_MS = 60 * 60 * 1000;
const SWEEP_EVERY_MS = 30 * 1000;
const MOST = 20;

export const bookingOf = ({ domain, reference }) => `${domain} ${reference}`;

function impersonal({ domain, title, action, reference, ticket }) {
  const fields = ticket?.fields.filter(({ personal }) => !personal);
  // Left out without a word, an allergy would seem to have been lost.
  const note = ticket?.note && "Taken, but not kept on this device";
  return { domain, title, action, reference, ticket: ticket && { ...ticket, fields, note } };
}

export class Wallet {
  #kept = [];
  // Those that the transcript is showing already.
  #inSight = new Set();
  #onChange;

  constructor(onChange) {
    this.#onChange = onChange;
    byId("forget").onclick = () => {
      this.#keep([]);
      byId("call").focus();
    };
    try {
      this.#keep(JSON.parse(sessionStorage.getItem(KEY)) ?? []);
    } catch {
      this.#keep([]);
    }
    const sweep = () => this.#kept.every(isFresh) || this.#keep(this.#kept);
    setInterval(sweep, SWEEP_EVERY_MS);
  }

  /** A change or a cancellation takes the place of its booking's earlier ticket. */
  add(result) {
    const others = this.#kept.filter((each) => bookingOf(each) !== bookingOf(result));
    this.#inSight.add(bookingOf(result));
    this.#keep([...others, { ...impersonal(result), atMs: Date.now() }]);
  }

  /** For when the transcript is cleared. */
  showAll() {
    this.#inSight.clear();
    this.#keep(this.#kept);
  }

  #keep(results) {
    this.#kept = results.filter(isFresh).slice(-MOST);
    const shown = this.#kept.filter((each) => !this.#inSight.has(bookingOf(each)));
    byId("tickets").replaceChildren(...shown.map(ticket));
    byId("wallet").hidden = shown.length === 0;
    this.#onChange();
    try {
      if (this.#kept.length) sessionStorage.setItem(KEY, JSON.stringify(this.#kept));
      else sessionStorage.removeItem(KEY);
    } catch {
      // A browser may deny storage, above all to a frame. They then last until a reload.
    }
  }
}

function isFresh({ atMs }) {
  return Date.now() - atMs < KEPT_MS;
}
