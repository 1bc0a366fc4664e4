// Joins the controls to a call, and the call's events to the page. The call page and the call
// button's panel are both this, in markup with the same ids.

import { Call } from "./call.js";
import { followVoices, restCord } from "./cord.js";
import { byId } from "./dom.js";
import { Keypad } from "./keypad.js";
import { Lines } from "./lines.js";
import { microphoneProblem } from "./microphone.js";
import { Transcript } from "./transcript.js";
import { Wallet } from "./wallet.js";

const STATES = {
  idle: "On the hook",
  calling: "Calling",
  listening: "Listening",
  thinking: "Thinking",
  speaking: "Speaking",
};
const ASKING = "Allow the microphone to speak, or type below.";
const TYPING_EVERY_MS = 2000;

export class Telephone {
  #call = null;
  #typingSentAtMs = -Infinity;
  #inCall = false;
  #transcript = new Transcript(byId("transcript"));
  #wallet = new Wallet(() => this.#arrange());
  #keypad = new Keypad(byId("keypad"), {
    onDigit: (digit) => this.#send({ type: "dtmf", digit }),
    onErase: () => this.#send({ type: "erase" }),
  });
  #lines;
  #watcher;

  /** A `watcher` may have `line(line)`, `begin(ready)`, `heard(event, entry)` and `clear()`. */
  constructor({ fixedLine = false, watcher = {} }) {
    this.#watcher = watcher;
    this.#lines = new Lines({
      fixed: fixedLine,
      onShow: (line) => this.#showLine(line),
      onChange: () => this.#clear(),
    });
    byId("call").onclick = () => (this.#call?.live ? this.hangUp() : this.#start({ spoken: true }));
    byId("typing").onsubmit = (event) => {
      event.preventDefault();
      this.#type(byId("words").value.trim());
    };
    byId("words").oninput = ({ timeStamp }) => this.#keepWaiting(timeStamp);
    this.#showState("idle");
    restCord();
    if (!window.isSecureContext) showNotice(microphoneProblem());
  }

  hangUp() {
    if (this.#call?.live) this.#call.hangUp();
  }

  #send(message) {
    if (this.#call?.live) this.#call.send(message);
  }

  #type(text) {
    if (!text) return;
    if (!this.#call?.live) this.#start({ spoken: false });
    byId("words").value = "";
    this.#showCall(true);
    this.#transcript.propose(text);
    this.#send({ type: "text", text });
  }

  /** Someone who is writing is not silent, so the line should not prompt them or hang up. */
  #keepWaiting(nowMs) {
    if (!this.#call?.live || nowMs - this.#typingSentAtMs < TYPING_EVERY_MS) return;
    this.#typingSentAtMs = nowMs;
    this.#send({ type: "typing" });
  }

  #start({ spoken }) {
    // A result may come after a hang-up, when another line has been chosen.
    const line = {};
    this.#call = new Call((event) => this.#show(event, line));
    this.#transcript.begin({ spoken });
    showNotice("");
    this.#showState("calling");
    followVoices(this.#call);
    this.#call.dial(this.#lines.chosen(), { spoken });
  }

  #show(event, line) {
    const transcript = this.#transcript;
    switch (event.type) {
      case "microphone":
        return showAdvice(event.state === "asking" ? ASKING : "");
      case "ready":
        Object.assign(line, { domain: event.domain, title: event.title });
        this.#watcher.begin?.(event);
        return this.#showCall(true);
      case "state":
        return this.#showState(event.state);
      case "reply":
        return transcript.reply(event.text);
      case "clear":
        return transcript.interrupt();
      case "resume":
        return transcript.resume();
      case "partial":
        return transcript.propose(event.text);
      case "heard": {
        const entry = transcript.heard(event.text);
        return this.#watcher.heard?.(event, entry);
      }
      case "retract":
        transcript.retract();
        return this.#watcher.retract?.();
      case "result":
        this.#showCall(true);
        transcript.result({ ...event, ...line });
        return this.#wallet.add({ ...event, ...line });
      case "error":
        return showNotice(event.message);
      case "end":
        transcript.end(event.reason);
        showAdvice("");
        return this.#showState("idle");
    }
  }

  #showLine(line) {
    byId("title").textContent = line.title;
    byId("help").textContent = line.help;
    this.#watcher.line?.(line);
  }

  #showState(state) {
    const idle = state === "idle";
    document.body.dataset.state = state;
    byId("state").textContent = STATES[state];
    byId("call-label").textContent = idle ? "Call" : "Hang up";
    this.#lines.enabled = idle;
    this.#keypad.enabled = !idle;
  }

  #clear() {
    this.#transcript.clear();
    this.#watcher.clear?.();
    this.#wallet.showAll();
    showNotice("");
    this.#showCall(false);
  }

  #showCall(shown) {
    this.#inCall = shown;
    this.#arrange();
  }

  #arrange() {
    byId("welcome").hidden = this.#inCall;
    byId("transcript").hidden = !this.#inCall;
    byId("roll").hidden = !this.#inCall && byId("wallet").hidden;
  }
}

function showAdvice(message) {
  byId("advice").textContent = message;
}

function showNotice(message) {
  showAdvice("");
  byId("notice").textContent = message;
}
