// Plays the sounds that Python makes. `Speaker` in `audio/player.py` describes the methods.

const RATE = 22050; // samples a second, as in `audio/synth.py`
const FULL_SCALE = 32768; // of a 16-bit sample; the browser wants samples from -1 to 1

export class Speaker {
  /** @type {AudioContext | undefined} */
  #context;
  /** @type {Map<string, AudioBuffer>} */
  #sounds = new Map();
  /** @type {{source: AudioBufferSourceNode, began: number} | undefined} */
  #looping;
  #loopName = "";
  #secondsLooped = 0; // so that the music can carry on from where it stopped

  constructor() {
    // A browser allows sound only after the first key or tap.
    const allowSound = () => {
      this.#context ??= new AudioContext();
      if (this.#context.state !== "running") this.#context.resume().catch(console.warn);
    };
    for (const name of ["keydown", "pointerup"])
      addEventListener(name, allowSound, { capture: true });
  }

  /**
   * @param {string} name
   * @param {PyBytes} samples signed, of 16 bits
   */
  load(name, samples) {
    const integers = new Int16Array(samples.toJs().buffer);
    const sound = new AudioBuffer({ length: integers.length, sampleRate: RATE });
    const channel = sound.getChannelData(0);
    for (let at = 0; at < integers.length; at++) channel[at] = integers[at] / FULL_SCALE;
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
    this.#context ??= new AudioContext();
    const context = this.#context;
    // A source cannot be paused, so the old one is stopped and a new one starts at the same place.
    if (this.#looping) {
      this.#looping.source.stop();
      this.#secondsLooped += context.currentTime - this.#looping.began;
      this.#looping = undefined;
    }
    if (name !== this.#loopName) this.#secondsLooped = 0;
    this.#loopName = name;
    if (!volume) return;
    const source = Object.assign(this.#source(context, name, volume), { loop: true });
    source.start(0, this.#secondsLooped % (source.buffer?.duration ?? 1));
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
