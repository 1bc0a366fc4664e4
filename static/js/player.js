// Plays the line's audio without gaps, and knows how much of a reply the caller has heard.

import { latencyS, stride } from "./audio.js";

// The audio thread runs ahead of `currentTime`, and would cut the start of anything sooner.
const LEAD_S = 0.05;

export class Player {
  #context;
  #output;
  #sources = new Set();
  #queueEndS = 0;
  // When each piece of the latest reply starts and how long it lasts, on the context's clock.
  #pieces = [];
  #lastSample = 0;

  constructor(context, output) {
    this.#context = context;
    this.#output = output;
  }

  /** The moment that is leaving the loudspeaker: a wireless one lags by a syllable or more. */
  get #audibleS() {
    return this.#context.currentTime - latencyS(this.#context);
  }

  get playedMs() {
    const nowS = this.#audibleS;
    const played = ({ startS, lengthS }) => Math.max(0, Math.min(lengthS, nowS - startS));
    return Math.round(1000 * this.#pieces.reduce((sum, piece) => sum + played(piece), 0));
  }

  get remainingMs() {
    if (this.#context.state !== "running") return 0;
    return 1000 * Math.max(0, this.#queueEndS - this.#audibleS);
  }

  beginReply() {
    this.#pieces = [];
  }

  enqueue(pcm) {
    const { sampleRate, currentTime } = this.#context;
    const buffer = this.#decode(new DataView(pcm));
    const soonestS = Math.ceil((currentTime + LEAD_S) * sampleRate) / sampleRate;
    const startS = this.#queueEndS > currentTime ? this.#queueEndS : soonestS;
    const source = new AudioBufferSourceNode(this.#context, { buffer });
    source.onended = () => this.#sources.delete(source);
    source.connect(this.#output);
    source.start(startS);
    this.#sources.add(source);
    this.#pieces.push({ startS, lengthS: buffer.duration });
    this.#queueEndS = startS + buffer.duration;
  }

  /** Falls silent at once. What was dropped never counts as played. */
  clear() {
    for (const source of this.#sources) source.stop();
    this.#sources.clear();
    const nowS = this.#context.currentTime;
    for (const piece of this.#pieces) piece.lengthS = Math.min(piece.lengthS, nowS - piece.startS);
    this.#queueEndS = 0;
  }

  /** At the device's rate. The browser would resample each piece alone, and click between them. */
  #decode(bytes) {
    const [count, steps] = [bytes.byteLength / 2, stride(this.#context)];
    const buffer = this.#context.createBuffer(1, count * steps, this.#context.sampleRate);
    const samples = buffer.getChannelData(0);
    for (let i = 0; i < count; i++) {
      const [from, to] = [this.#lastSample, bytes.getInt16(2 * i, true) / 32768];
      for (let step = 0; step < steps; step++) {
        samples[i * steps + step] = from + ((to - from) * (step + 1)) / steps;
      }
      this.#lastSample = to;
    }
    return buffer;
  }
}
