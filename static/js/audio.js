// The browser's audio runs at the device's own rate: Firefox joins a microphone to no other.

const MAX_RATE = 48000;
// That of a wireless loudspeaker. Too long is the safe side: less counts as heard.
const ASSUMED_LATENCY_S = 0.2;
const IS_FIREFOX = navigator.userAgent.includes("Firefox/");

/** How many of the device's samples make one of the call's: 2 at 88.2 or 96 kHz, 4 at 192 kHz. */
export const stride = (context) => Math.ceil(context.sampleRate / MAX_RATE);

/** The rate on the socket. */
export const callRate = (context) => Math.round(context.sampleRate / stride(context));

/** Firefox is never asked: with PulseAudio and an open microphone, asking can freeze the tab. */
export const latencyS = (context) => (IS_FIREFOX ? ASSUMED_LATENCY_S : (context.outputLatency ?? 0));
