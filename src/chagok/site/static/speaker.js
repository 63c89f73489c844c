// Playing the sounds that Python makes.

const RATE = 22050; // as in `audio/synth.py`

export class Speaker {
  /** @type {AudioContext | undefined} */
  #context;
  /** @type {Map<string, AudioBuffer>} */
  #sounds = new Map();
  /** @type {{source: AudioBufferSourceNode, began: number} | undefined} */
  #looping;
  #played = 0; // seconds of the loop

  constructor() {
    // A browser allows sound only from the first key or tap.
    const wake = () => {
      this.#context ??= new AudioContext();
      if (this.#context.state !== "running") this.#context.resume().catch(console.warn);
    };
    for (const name of ["keydown", "pointerup"]) addEventListener(name, wake, { capture: true });
  }

  /**
   * @param {string} name
   * @param {PyBytes} samples signed, of 16 bits
   */
  load(name, samples) {
    const whole = new Int16Array(samples.toJs().buffer);
    const sound = new AudioBuffer({ length: whole.length, sampleRate: RATE });
    const channel = sound.getChannelData(0);
    for (let at = 0; at < whole.length; at++) channel[at] = whole[at] / 32768;
    this.#sounds.set(name, sound);
  }

  /**
   * @param {string} name
   * @param {number} volume
   */
  play(name, volume) {
    if (this.#context?.state === "running") this.#source(this.#context, name, volume).start();
  }

  /**
   * @param {string} name
   * @param {number} volume
   */
  loop(name, volume) {
    const context = (this.#context ??= new AudioContext());
    if (this.#looping) {
      this.#looping.source.stop();
      this.#played += context.currentTime - this.#looping.began;
      this.#looping = undefined;
    }
    if (!volume) return;
    const source = Object.assign(this.#source(context, name, volume), { loop: true });
    source.start(0, this.#played % (source.buffer?.duration ?? 1));
    this.#looping = { source, began: context.currentTime };
  }

  /**
   * @param {AudioContext} context
   * @param {string} name
   * @param {number} gain
   */
  #source(context, name, gain) {
    const source = new AudioBufferSourceNode(context, { buffer: this.#sounds.get(name) });
    source.connect(new GainNode(context, { gain })).connect(context.destination);
    return source;
  }
}
