// The call page: the telephone, and beside it the engines and what the line is thinking.

import { byId } from "./dom.js";
import { fetchJson } from "./lines.js";
import { Telephone } from "./telephone.js";
import { Thinking } from "./thinking.js";

const thinking = new Thinking();

function showEngines({ asr, tts }) {
  byId("asr").textContent = asr;
  byId("tts").textContent = tts;
  byId("engines").hidden = false;
}

new Telephone({
  watcher: {
    line: ({ title }) => (document.title = `${title} · Offhook`),
    begin(ready) {
      showEngines(ready);
      thinking.forget();
    },
    heard: (event, entry) => thinking.add(event, entry),
    retract: () => thinking.retract(),
    clear: () => thinking.forget(),
  },
});

// If this fails, the first call names them.
fetchJson("/healthz").then(showEngines, () => {});
