// The caller's microphone, and what to tell them when it cannot be had.

import { stride } from "./audio.js";

const INSECURE =
  "Browsers allow the microphone only on HTTPS or localhost, and this page is on neither. " +
  "You can still type.";
const PROBLEMS = {
  NotAllowedError:
    "The microphone was refused. Allow it in this site's settings and call again, or type instead.",
  NotFoundError: "No microphone was found. Plug one in and call again, or type instead.",
};
const UNUSABLE =
  "The microphone could not be opened. Another program may be using it. You can still type.";
export const UNPLUGGED = "The microphone stopped working. Call again, or carry on by typing.";

/** A plain message for an error from `openMicrophone`. */
export const microphoneProblem = (error) =>
  window.isSecureContext ? (PROBLEMS[error?.name] ?? UNUSABLE) : INSECURE;

/** Feeds `meter` and passes PCM frames to `onFrame`, until `signal` aborts. */
export async function openMicrophone(context, { meter, signal, onFrame, onUnplugged }) {
  const stream = await navigator.mediaDevices.getUserMedia({
    // The recognisers cope with noise better than with what a suppressor leaves of speech.
    audio: { echoCancellation: true, autoGainControl: true, noiseSuppression: false },
  });
  const [track] = stream.getAudioTracks();
  // The caller may have hung up while the browser was asking for permission.
  if (signal.aborted) return track.stop();
  signal.addEventListener("abort", () => track.stop());
  track.addEventListener("ended", onUnplugged);

  await context.audioWorklet.addModule(new URL("capture-worklet.js", import.meta.url));
  const capture = new AudioWorkletNode(context, "capture", {
    channelCount: 1,
    channelCountMode: "explicit",
    processorOptions: { stride: stride(context) },
  });
  capture.port.onmessage = ({ data }) => onFrame(data);
  // Its output is silent, but Safari runs only the nodes that lead to the loudspeaker.
  context.createMediaStreamSource(stream).connect(meter).connect(capture);
  capture.connect(context.destination);
}
