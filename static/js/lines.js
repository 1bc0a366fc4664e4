// The server's lines, as a choice. A list that fails or is incomplete is asked for again.

import { byId, element, readable } from "./dom.js";

const PATIENCE_MS = 8000;
const FIRST_RETRY_MS = 1000;
const LAST_RETRY_MS = 15000;
const UNLISTED = "The list of lines could not be loaded.";
const UNREADY = "This line is still being prepared, and will take calls shortly.";

export async function fetchJson(path) {
  const response = await fetch(path, { signal: AbortSignal.timeout(PATIENCE_MS) });
  if (!response.ok) throw new Error(`${path} answered ${response.status}`);
  return response.json();
}

/** `?domain=NAME` chooses a line, so that one can be linked to. */
export class Lines {
  #name = new URLSearchParams(location.search).get("domain") ?? "";
  #lines = [];
  #fixed;
  #onShow;
  #onChange;
  #loading = null;
  #timer;
  #retryMs = FIRST_RETRY_MS;

  /** With `fixed`, a link's line is the only one on offer. */
  constructor({ fixed, onShow, onChange }) {
    this.#fixed = fixed && this.#name !== "";
    this.#onShow = onShow;
    this.#onChange = onChange;
    byId("retry").onclick = () => this.#load();
    byId("lines").onchange = ({ target }) => this.#choose(target.value);
    this.#load();
  }

  /** The name to dial. One that the server lacks stays, so that no other line is called for it. */
  async chosen() {
    if (!this.#name) await this.#load();
    return this.#name;
  }

  set enabled(enabled) {
    byId("lines").disabled = !enabled;
  }

  #load() {
    clearTimeout(this.#timer);
    this.#loading ??= this.#fetch().then((isWhole) => {
      this.#loading = null;
      if (isWhole) return;
      this.#timer = setTimeout(() => this.#load(), this.#retryMs);
      this.#retryMs = Math.min(2 * this.#retryMs, LAST_RETRY_MS);
    });
    return this.#loading;
  }

  async #fetch() {
    try {
      const { domains, unready = [] } = await fetchJson("/v1/domains");
      const waiting = unready.map((name) => ({ name, title: readable(name), help: UNREADY, unready: true }));
      this.#list([...domains, ...waiting]);
      return waiting.length === 0;
    } catch {
      if (this.#lines.length === 0) this.#complain(UNLISTED, { retry: true });
      return false;
    }
  }

  #list(lines) {
    if (JSON.stringify(lines) === JSON.stringify(this.#lines)) return;
    this.#lines = lines;
    this.#name ||= lines[0].name;
    const [choice, focused] = [byId("lines"), document.activeElement];
    const hadFocus = choice.contains(focused) || focused === byId("retry");
    byId("choices").replaceChildren(...lines.map((line) => this.#option(line)));
    choice.hidden = this.#fixed || lines.every(({ name }) => name === this.#name);
    this.#describe();
    if (hadFocus) (choice.hidden ? byId("call") : choice.querySelector(":checked"))?.focus();
  }

  #option({ name, title, unready }) {
    const radio = Object.assign(element("input"), { type: "radio", name: "line", value: name });
    radio.checked = name === this.#name;
    return element("label", "", radio, title, unready ? element("small", "", "not ready yet") : "");
  }

  #choose(name) {
    this.#name = name;
    const url = new URL(location);
    url.searchParams.set("domain", name);
    history.replaceState(null, "", url);
    this.#describe();
    this.#onChange();
  }

  #describe() {
    const line = this.#lines.find(({ name }) => name === this.#name);
    this.#complain(line ? "" : `There is no line called “${this.#name}” here.`, { retry: false });
    if (line) this.#onShow(line);
  }

  #complain(message, { retry }) {
    byId("unlisted").hidden = !message;
    byId("unlisted-reason").textContent = message;
    byId("retry").hidden = !retry;
  }
}
