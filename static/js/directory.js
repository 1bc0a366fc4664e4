// What this server offers: its lines, and the engines that hear and speak.

import { byId } from "./dom.js";

async function fetchJson(path) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path} answered ${response.status}`);
  return response.json();
}

export function showEngines({ asr, tts }) {
  byId("asr").textContent = asr;
  byId("tts").textContent = tts;
  byId("engines").hidden = false;
}

/** Fills the picker. `/?domain=NAME` chooses a line, so that one can be linked to. */
export async function showDirectory(onChange) {
  const [{ domains, unready = [] }, health] = await Promise.all(["/v1/domains", "/healthz"].map(fetchJson));
  showEngines(health);

  const picker = byId("domain");
  const linked = new URLSearchParams(location.search).get("domain");
  picker.append(
    ...domains.map(({ name, title }) => new Option(title, name, false, name === linked)),
    ...unready.map((name) => new Option(`${name} (not ready yet)`, name, false, name === linked)),
  );
  domains.push(...unready.map((name) => ({ title: name, help: "This line was still being trained when the page was loaded." })));
  byId("picker").hidden = domains.length === 1;
  byId("title").classList.toggle("unseen", domains.length > 1);

  const describe = () => {
    const { title, help } = domains[picker.selectedIndex];
    byId("title").textContent = title;
    byId("help").textContent = help;
    document.title = `${title} · Offhook`;
  };
  describe();
  picker.onchange = () => {
    history.replaceState(null, "", `?${new URLSearchParams({ domain: picker.value })}${location.hash}`);
    describe();
    onChange();
  };
}
