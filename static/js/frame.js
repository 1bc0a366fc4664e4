// A framed page's side of button.js. Nothing of a call passes: only "loaded", "close" and the like.

const tell = (what) => parent.postMessage({ offhook: what }, "*");

function on(what, act) {
  addEventListener("message", ({ source, data }) => {
    if (source === parent && data?.offhook === what) act();
  });
}

export const onClosed = (act) => on("closed", act);

on("opened", () => document.querySelector("[data-first]")?.focus());
addEventListener("keydown", ({ key, isComposing }) => key === "Escape" && !isComposing && tell("close"));
addEventListener("load", () => tell("loaded"));
