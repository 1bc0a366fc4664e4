// The sound of an order, and the switch for it.

import { button } from "./parts.js";

const KEY = "offhook-muted";
// In hertz. Good news rises.
const TUNES = { order: [784, 988, 1319], cancellation: [659, 523, 392, 392] };

let context = null;
const isMuted = () => Boolean(localStorage.getItem(KEY));
const isAllowed = () => context?.state === "running";

export function chime(tune) {
  if (isMuted() || !isAllowed()) return;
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

/** `onChange(isHeldBack)` is told whether the browser keeps a wanted sound from being heard. */
export function soundSwitch(onChange) {
  const node = button("", toggle, "sound");
  function show() {
    node.textContent = isMuted() ? "Sound off" : isAllowed() ? "Sound on" : "Allow sound";
    onChange(!isMuted() && !isAllowed());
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
