// Keeps the console fresh. Each job runs by itself, so one that fails or hangs stops no other.

import { byId } from "../dom.js";

const running = new Map();
// By job: why it is failing.
const failing = new Map();
let failingSince = null;

/** Not a time of day, since each line has its own clock. */
function age() {
  const minutes = Math.floor((Date.now() - failingSince) / 60_000);
  const [count, unit] = minutes < 120 ? [minutes, "minute"] : [Math.floor(minutes / 60), "hour"];
  return count ? new Intl.RelativeTimeFormat("en").format(-count, unit) : "a moment ago";
}

function tell() {
  const [cause] = failing.values();
  failingSince = cause ? (failingSince ?? Date.now()) : null;
  const text = cause ? `${cause} What you see is from ${age()}. Trying again.` : "";
  if (byId("stale").textContent !== text) byId("stale").textContent = text;
}

/** Resolves to whether it worked. */
export async function run(job) {
  running.set(job, (running.get(job) ?? 0) + 1);
  try {
    await job();
    failing.delete(job);
    return true;
  } catch (error) {
    if (error.status === 401) dispatchEvent(new CustomEvent("unauthorised", { detail: error }));
    else if (running.has(job)) failing.set(job, error.message);
    // A fault of the page's own belongs in the browser's log too.
    if (error instanceof TypeError) reportError(error);
    return false;
  } finally {
    if (running.has(job)) running.set(job, running.get(job) - 1);
    tell();
  }
}

export function forget(job) {
  running.delete(job);
  failing.delete(job);
  tell();
}

/** `jobs()` gives those to run at each beat. */
export function beat(jobs) {
  const runIdle = () => jobs().forEach((job) => running.get(job) || run(job));
  // A hidden page's own timers slow to one a minute, which is too late for an order.
  new Worker(new URL("metronome.js", import.meta.url)).onmessage = runIdle;
  document.addEventListener("visibilitychange", runIdle);
  addEventListener("online", runIdle);
}
