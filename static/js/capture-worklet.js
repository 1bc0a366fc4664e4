// Runs on the audio thread: turns the microphone into 20 ms frames of 16-bit PCM.

class Capture extends AudioWorkletProcessor {
  filled = 0;
  sum = 0;
  summed = 0;

  constructor({ processorOptions: { stride } }) {
    super();
    this.stride = stride;
    this.frame = new DataView(new ArrayBuffer(2 * Math.round((sampleRate / stride) * 0.02)));
  }

  process([channels]) {
    for (const sample of channels[0] ?? []) {
      // A mean is filter enough: its nulls are just where sound would fold down onto speech.
      this.sum += sample;
      if (++this.summed < this.stride) continue;
      this.write(this.sum / this.stride);
      this.sum = this.summed = 0;
    }
    return true;
  }

  write(sample) {
    this.frame.setInt16(this.filled, Math.max(-1, Math.min(1, sample)) * 32767, true);
    this.filled = (this.filled + 2) % this.frame.byteLength;
    if (this.filled === 0) this.port.postMessage(this.frame.buffer);
  }
}

registerProcessor("capture", Capture);
