// The call button: <script src="https://YOUR-SERVER/button.js" data-line="NAME" async></script>
//
// It runs in a shop's page, so it is a classic script that defines no global. The call itself is
// in a frame, where neither the site's styles nor its scripts reach.

(() => {
  const script = document.currentScript;
  const server = new URL(script.src).origin;
  const { line, key, label = "Call us", side } = script.dataset;
  const PATIENCE_MS = 8000;
  const UNLOADED =
    "The line could not be reached. Close this and try again. " +
    `If the site has a content security policy, its frame-src must allow ${server}.`;

  // In pixels, since the site sets the rem. In a shadow tree, !important beats the site's own.
  const STYLE = `
    :host { all: initial !important; }
    :host::before, :host::after { content: none !important; }
    * { box-sizing: border-box; }
    [hidden] { display: none !important; }
    .corner {
      position: fixed; z-index: 2147483000; inset: 12px; display: flex; flex-direction: column-reverse;
      gap: 10px; align-items: flex-end; direction: ltr; pointer-events: none;
      font: 600 16px/1.4 -apple-system, "Segoe UI", Roboto, "Helvetica Neue", Arial, sans-serif;
    }
    .corner.left { align-items: flex-start; }
    .corner > * { pointer-events: auto; box-shadow: 0 2px 6px #0003, 0 16px 40px -12px #0008; }
    button {
      display: flex; flex: none; gap: 10px; align-items: center; max-width: 100%; min-height: 52px;
      padding: 6px 22px 6px 7px; border: 1px solid #f6c66759; border-radius: 26px;
      background: #12352e; color: #f5efe2; font: inherit; cursor: pointer;
    }
    button:hover { background: #1a4037; }
    button:focus-visible { outline: 3px solid #12352e; outline-offset: 2px; box-shadow: 0 0 0 7px #f6c667; }
    svg { flex: none; width: 38px; height: 38px; border-radius: 50%; background: #f6c667; fill: #0a211c; }
    .panel {
      display: grid; flex: 0 1 640px; width: min(390px, 100%); min-height: 0; overflow: hidden;
      border-radius: 20px; background: #12352e; color: #f5efe2;
    }
    .panel > * { grid-area: 1 / 1; }
    p { place-self: center; margin: 0; padding: 32px; font-weight: 400; overflow-wrap: anywhere; }
    iframe { width: 100%; height: 100%; min-height: 0; border: 0; }
    .waiting { visibility: hidden; }
    @media print { .corner { display: none; } }
  `;
  const TELEPHONE =
    "M9 29c0-7 10-11 23-11s23 4 23 11v3a2 2 0 0 1-2 2h-9a2 2 0 0 1-2-2v-5c-6-2-14-2-20 0v5a2 2 0 " +
    "0 1-2 2h-9a2 2 0 0 1-2-2zM26 31h12l9 13a2 2 0 0 1-2 3H19a2 2 0 0 1-2-3z";
  const CROSS = "M19 15l13 13 13-13 4 4-13 13 13 13-4 4-13-13-13 13-4-4 13-13-13-13z";

  function make(tag, attributes, ...children) {
    const node = ["svg", "path"].includes(tag)
      ? document.createElementNS("http://www.w3.org/2000/svg", tag)
      : document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
    node.append(...children);
    return node;
  }

  const [icon, words, status] = [make("path", {}), make("span", {}), make("p", { role: "status" })];
  const picture = make("svg", { viewBox: "-8 -8 80 80", "aria-hidden": true }, icon);
  const button = make("button", { type: "button" }, picture, words);
  const panel = make("div", { class: "panel", role: "dialog", "aria-label": label }, status);
  const corner = make("div", { class: side === "left" ? "corner left" : "corner" }, button, panel);
  let frame = null;
  let timer;

  const isLoaded = () => frame?.className === "";
  const tell = (what) => frame.contentWindow.postMessage({ offhook: what }, server);

  /** Only once the button is pressed, so a visitor who never calls loads this script alone. */
  function load() {
    const url = new URL("/panel", server);
    url.search = new URLSearchParams({ site: location.origin, ...(line && { domain: line }) });
    if (key) url.hash = new URLSearchParams({ key });
    frame?.remove();
    frame = make("iframe", { class: "waiting", src: url, title: label, allow: "microphone; autoplay" });
    panel.append(frame);
    status.textContent = "One moment…";
    // A frame that was blocked says nothing.
    clearTimeout(timer);
    timer = setTimeout(() => (status.textContent = UNLOADED), PATIENCE_MS);
  }

  function show(open) {
    panel.hidden = !open;
    button.setAttribute("aria-expanded", open);
    words.textContent = open ? "Close" : label;
    icon.setAttribute("d", open ? CROSS : TELEPHONE);
  }

  function open() {
    show(true);
    if (!isLoaded()) return load();
    frame.focus();
    tell("opened");
  }

  function close() {
    show(false);
    if (isLoaded()) tell("closed");
    button.focus();
  }

  button.onclick = () => (panel.hidden ? open() : close());
  corner.addEventListener("keydown", ({ key }) => key === "Escape" && close());
  addEventListener("message", ({ source, origin, data }) => {
    if (origin !== server || source !== frame?.contentWindow) return;
    if (data?.offhook === "close") close();
    if (data?.offhook !== "loaded") return;
    clearTimeout(timer);
    frame.className = status.textContent = "";
    if (!panel.hidden) open();
  });

  const host = make("offhook-button", {});
  const root = host.attachShadow({ mode: "open" });
  // Unlike a <style>, this needs nothing of the site's content security policy.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(STYLE);
  root.adoptedStyleSheets = [sheet];
  root.append(corner);
  show(false);
  if (document.readyState !== "loading") document.body.append(host);
  else addEventListener("DOMContentLoaded", () => document.body.append(host));
})();
