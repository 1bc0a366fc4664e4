// One call: the socket, the microphone and the loudspeaker. docs/writing/protocol.md has the events.

import { callRate } from "./audio.js";
import { microphoneProblem, openMicrophone, UNPLUGGED } from "./microphone.js";
import { Player } from "./player.js";

const REPORT_EVERY_MS = 50;
// A browser can take minutes to notice a dead network, but unsent audio piles up at once.
const MAX_UNSENT_S = 5;

export const UNREACHABLE =
  "The server could not be reached. Check that it is running, and try again.";
const LOST = "The connection was lost. Call again to start over.";

/**
 * `onEvent` gets the server's events. Trouble on this side comes the same way, as `error` and
 * `end`, and so does the state of the `microphone`. Make a call inside a click or a key press, or
 * the browser will keep it silent.
 */
export class Call {
  #context = new AudioContext();
  meters = { caller: this.#context.createAnalyser(), line: this.#context.createAnalyser() };
  #player = new Player(this.#context, this.meters.line);
  #released = new AbortController();
  #onEvent;
  #socket;
  #answered = false;
  #ended = false;
  #early = [];
  #onWritten = null;
  #reply = null;

  constructor(onEvent) {
    this.#onEvent = onEvent;
    this.meters.line.connect(this.#context.destination);
    // Safari may start a context suspended, and suspends it when the microphone opens.
    // Resuming fails only if the call ends first.
    const wake = () => this.#context.resume().catch(() => {});
    this.#context.onstatechange = wake;
    wake();
  }

  get live() {
    return !this.#released.signal.aborted;
  }

  /** `line` is a promise of its name, which is empty where the server is left to choose. */
  async dial(line, { spoken }) {
    // The browser's question may stay open for good, so whoever types is put through meanwhile.
    const written = new Promise((resolve) => (this.#onWritten = resolve));
    if (spoken) await Promise.race([this.#listen(), written]);
    const domain = await line;
    if (!this.live) return;
    const url = new URL("/v1/call", location.href.replace(/^http/, "ws"));
    url.search = new URLSearchParams({ domain, rate: callRate(this.#context) });
    const key = new URLSearchParams(location.hash.slice(1)).get("key");
    if (key) url.searchParams.set("key", key);
    url.hash = "";
    this.#socket = new WebSocket(url);
    this.#socket.binaryType = "arraybuffer";
    this.#socket.onmessage = ({ data }) => {
      if (typeof data === "string") this.#receive(JSON.parse(data));
      else if (this.live) this.#player.enqueue(data);
    };
    this.#socket.onclose = () => this.#fail(this.#answered ? LOST : UNREACHABLE);
    const timer = setInterval(() => this.#reportPlayed(), REPORT_EVERY_MS);
    this.#released.signal.addEventListener("abort", () => clearInterval(timer));
  }

  send(message) {
    if (message.type === "text" || message.type === "dtmf") this.#written();
    if (!this.#answered) this.#early.push(message);
    else if (!this.#ended) this.#socket.send(JSON.stringify(message));
  }

  hangUp() {
    // The socket of an answered call stays open: a yes just before this may still bring a result.
    if (this.#answered) this.send({ type: "hangup" });
    else this.#socket?.close();
    this.#release("hangup");
  }

  #written() {
    this.#onWritten?.();
    this.#onWritten = null;
  }

  async #listen() {
    this.#onEvent({ type: "microphone", state: "asking" });
    try {
      await openMicrophone(this.#context, {
        meter: this.meters.caller,
        signal: this.#released.signal,
        onFrame: (pcm) => this.#sendAudio(pcm),
        onUnplugged: () => this.#onEvent({ type: "error", message: UNPLUGGED }),
      });
      if (this.live) this.#onEvent({ type: "microphone", state: "open" });
    } catch (error) {
      const message = microphoneProblem(error);
      // A call that was begun by typing goes on without it.
      if (this.#onWritten) this.#fail(message);
      else if (this.live) this.#onEvent({ type: "error", message });
    }
  }

  #sendAudio(pcm) {
    if (!this.#answered || this.#ended) return;
    this.#socket.send(pcm);
    if (this.#socket.bufferedAmount > MAX_UNSENT_S * 2 * callRate(this.#context)) {
      this.#socket.close();
      this.#fail(LOST);
    }
  }

  #receive(event) {
    if (!this.live && event.type !== "result") return;
    switch (event.type) {
      case "ready":
        this.#answered = true;
        for (const message of this.#early.splice(0)) this.send(message);
        break;
      case "reply":
      case "resume":
        this.#player.beginReply();
        this.#reply = { id: event.id, ms: null };
        break;
      case "clear":
        this.#player.clear();
        break;
      case "end":
        this.#ended = true;
        setTimeout(() => this.#release(event.reason), this.#player.remainingMs);
        return;
    }
    this.#onEvent(event);
  }

  #reportPlayed() {
    const ms = this.#player.playedMs;
    // With no loudspeaker the clock stands still, and the server's own is the better guess.
    if (!this.#reply || ms === this.#reply.ms || this.#context.state !== "running") return;
    this.#reply.ms = ms;
    this.send({ type: "played", ...this.#reply });
  }

  #fail(message) {
    if (this.#ended) return;
    this.#onEvent({ type: "error", message });
    this.#release("error");
  }

  #release(reason) {
    if (!this.live) return;
    this.#ended = true;
    this.#released.abort();
    this.#context.close();
    this.#onEvent({ type: "end", reason });
  }
}
