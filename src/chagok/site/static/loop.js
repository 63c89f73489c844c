// When Python runs: at each event, when it has asked to be woken, and for a frame after either.

export class Loop {
  /** @type {Host | undefined} */
  #host;
  // A hidden tab's own timers slow to one a second or less, and a match cannot wait that long.
  #alarm = new Worker(new URL("alarm.js", import.meta.url));
  #alarmAt = Infinity;
  #frameAsked = false;
  #busy = false;
  #crashed;

  /** @param {(error: unknown) => void} crashed */
  constructor(crashed) {
    this.#crashed = crashed;
    this.#alarm.onerror = () => crashed("alarm.js could not be run");
    this.#alarm.onmessage = () => {
      this.#alarmAt = Infinity;
      this.tell((host) => host.work());
    };
  }

  /** @param {Host} host */
  start(host) {
    this.#host = host;
  }

  /** @type {Tell} */
  tell = (deed) => {
    this.#askForFrame();
    return this.#run(deed);
  };

  /**
   * For what cannot wait a frame to be drawn.
   * @param {(host: Host) => void} [deed]
   */
  redraw(deed) {
    if (deed) this.#run(deed);
    if (this.#run((host) => host.draw())) this.#askForFrame();
  }

  /** @type {Tell} */
  #run = (deed) => {
    const host = this.#host;
    // Python may itself set off an event, by moving the focus for one.
    if (!host || this.#busy) return undefined;
    this.#busy = true;
    try {
      host.advance();
      const answer = deed(host);
      this.#wakeIn(1000 * host.settle());
      return answer;
    } catch (error) {
      this.#host = undefined;
      this.#crashed(error);
      return undefined;
    } finally {
      this.#busy = false;
    }
  };

  /** @param {number} milliseconds */
  #wakeIn(milliseconds) {
    const at = performance.now() + milliseconds;
    if (at < this.#alarmAt - 1) {
      this.#alarmAt = at;
      this.#alarm.postMessage(Math.ceil(milliseconds));
    }
  }

  #askForFrame() {
    if (this.#frameAsked) return;
    this.#frameAsked = true;
    requestAnimationFrame(() => {
      this.#frameAsked = false;
      this.redraw();
    });
  }
}
