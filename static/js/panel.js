// The call button's panel: the telephone alone, in a frame on a shop's site.

import { byId } from "./dom.js";
import { onClosed } from "./frame.js";
import { Telephone } from "./telephone.js";

const telephone = new Telephone({ fixedLine: true });

// No microphone stays open out of sight.
onClosed(() => telephone.hangUp());

byId("keys").onclick = () => {
  const keypad = byId("keypad").parentNode;
  keypad.hidden = !keypad.hidden;
  byId("keys").setAttribute("aria-expanded", !keypad.hidden);
};
