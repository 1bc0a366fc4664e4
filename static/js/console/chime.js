// The sound of an order, and the switch for it.

import { button } from "./parts.js";
import { toast } from "./toast.js";

const KEY = "offhook-muted";
const HELD_BACK = "There is news of an order, and your browser has not allowed sound yet. Any click allows it.";
// In hertz. Good news rises.
const TUNES = { order: [784, 988, 1319], cancellation: [659, 523, 392, 392] };

let context = null;
const isMuted = () => Boolean(localStorage.getItem(KEY));
const isAllowed = () => context?.state === "running";

export function chime(tune) {
  if (isMuted()) return;
  if (!isAllowed()) return toast(HELD_BACK);
  TUNES[tune].forEach((frequency, at) => {
    const start = context.currentTime + 0.18 * at;
    const [tone, volume] = [new OscillatorNode(context, { frequency, type: "triangle" }), new GainNode(context)];
    volume.gain.setValueAtTime(0.35, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.7);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(start + 0.7);
  });
}

export function soundSwitch() {
  const node = button("", toggle, "sound");
  function show() {
    node.textContent = isMuted() ? "Sound off" : isAllowed() ? "Sound on" : "Sound blocked. Allow";
    node.classList.toggle("blocked", !isMuted() && !isAllowed());
  }
  async function toggle() {
    if (isMuted()) localStorage.removeItem(KEY);
    else if (isAllowed()) localStorage.setItem(KEY, "yes");
    show();
    // So that the owner hears how loud it is.
    context.resume().then(() => chime("order"));
  }
  context = Object.assign(new AudioContext(), { onstatechange: show });
  // A browser plays nothing until the page has been used.
  for (const use of ["click", "keyup"]) addEventListener(use, () => isAllowed() || context.resume());
  addEventListener("storage", show);
  show();
  return node;
}
