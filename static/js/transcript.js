// The call as it is said: both sides' turns, the words still coming in, and stored results.

import { element } from "./dom.js";
import { ticket } from "./ticket.js";
import { bookingOf } from "./wallet.js";

const ENDINGS = {
  hangup: "You hung up",
  transferred: "Passed to a person",
  time_limit: "The call reached its time limit",
  shutdown: "The server shut down",
};

const lineTurn = (text) =>
  element("div", "turn line", element("p", "caption", "Line"), element("p", "words", text));

const callerTurn = (text) =>
  element("div", "turn caller", element("p", "unseen", "You"), element("p", "words", text));

export class Transcript {
  #log;
  #pending = null;

  constructor(log) {
    this.#log = log;
  }

  /** Earlier calls stay above the new one, so that no reference is lost. */
  begin({ spoken }) {
    this.#log.closest(".roll").scrollTop = 0;
    // Into an open microphone, a screen reader's voice would be taken for the caller's.
    this.#log.setAttribute("aria-live", spoken ? "off" : "polite");
  }

  clear() {
    this.#log.replaceChildren();
    this.#pending = null;
  }

  reply(text) {
    this.#add(lineTurn(text));
  }

  /** Marks the reply as cut short, unless the caller has typed since, and so has read it. */
  interrupt() {
    if (this.#log.lastChild?.matches(".line")) this.#log.lastChild.classList.add("cut");
  }

  resume() {
    [...this.#log.querySelectorAll(".line")].at(-1)?.classList.remove("cut");
  }

  /** Shows words that the line has not taken yet, in place of the last such. */
  propose(text) {
    if (!text) {
      this.#pending?.remove();
      this.#pending = null;
      return;
    }
    this.#pending ??= this.#log.appendChild(callerTurn(""));
    this.#pending.classList.add("pending");
    this.#pending.setAttribute("aria-hidden", true);
    this.#pending.lastChild.textContent = text;
  }

  /** Returns the turn's element. */
  heard(text) {
    this.propose("");
    return this.#add(callerTurn(text || "…"));
  }

  /** Removes the caller's last turn and what the line said to it, since the caller went on. */
  retract() {
    this.propose("");
    const turn = [...this.#log.querySelectorAll(".caller")].at(-1);
    while (turn?.nextSibling) turn.nextSibling.remove();
    turn?.remove();
  }

  /** Only a booking's latest ticket stands. */
  result(result) {
    const booking = bookingOf(result);
    for (const earlier of this.#log.querySelectorAll(".ticket")) {
      if (earlier.dataset.booking === booking) earlier.remove();
    }
    this.#add(ticket(result)).dataset.booking = booking;
  }

  end(reason) {
    // Words that never got through stay on the page.
    this.#pending?.removeAttribute("aria-hidden");
    this.#pending = null;
    if (!this.#log.lastChild || this.#log.lastChild.matches(".ending")) return;
    this.#add(element("p", "ending caption", ENDINGS[reason] ?? "Call ended"));
  }

  #add(entry) {
    return this.#log.insertBefore(entry, this.#pending);
  }
}
