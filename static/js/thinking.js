// What the line is thinking: how one of the caller's turns was heard, understood and believed.

import { byId } from "./dom.js";
import { beliefs, hearings, manner, meaning } from "./turn-views.js";

export class Thinking {
  #turns = [];
  #shown = -1;

  constructor() {
    byId("earlier").onclick = () => this.#show(this.#shown - 1);
    byId("later").onclick = () => this.#show(this.#shown + 1);
  }

  forget() {
    this.#turns[this.#shown]?.entry.classList.remove("inspected");
    this.#turns = [];
    this.#shown = -1;
    for (const id of ["hearings", "acts", "beliefs", "manner"]) byId(id).replaceChildren();
    byId("stepper").hidden = true;
  }

  /** `entry` is the turn in the transcript, which is outlined while it is shown here. */
  add(heard, entry) {
    this.#turns.push({ heard, entry });
    this.#show(this.#turns.length - 1);
  }

  /** The whole turn is added next, and shown in its place. */
  retract() {
    this.#turns.pop();
  }

  #show(index) {
    if (!this.#turns[index]) return;
    const { heard, entry } = this.#turns[index];
    const previous = this.#turns[this.#shown];
    this.#shown = index;
    previous?.entry.classList.remove("inspected");
    entry.classList.add("inspected");

    byId("hearings").replaceChildren(...hearings(heard));
    byId("acts").replaceChildren(meaning(heard));
    byId("beliefs").replaceChildren(beliefs(heard.belief, previous?.heard.belief ?? {}));
    byId("manner").replaceChildren(manner(heard));
    byId("stepper").hidden = false;
    byId("position").textContent = `Turn ${index + 1} of ${this.#turns.length}`;
    byId("earlier").setAttribute("aria-disabled", index === 0);
    byId("later").setAttribute("aria-disabled", index === this.#turns.length - 1);
  }
}
