// Decides when Python runs. A page must never block, so Python cannot have a loop of its own. It
// is called for three reasons, and does nothing in between:
//
//     an event          a key, a tap, a message from the server
//     the timer         Python has asked to be woken, say for the next tick of a game
//     a frame           after either of those, and for as long as something is moving
//
// Every call is wrapped in the same way: `advance` brings the game up to the present, then comes
// the call itself, and then `finish_event` says when Python next wants to be woken.

export class Loop {
  /** @type {Host | undefined} there is none before the start, or after a crash */
  #host;
  #timer = new Worker(new URL("timer-worker.js", import.meta.url));
  #timerDueAt = Infinity;
  #frameRequested = false;
  #inPython = false;
  #onCrash;

  /** @param {(error: unknown) => void} onCrash */
  constructor(onCrash) {
    this.#onCrash = onCrash;
    this.#timer.onerror = () => onCrash("timer-worker.js could not be run");
    this.#timer.onmessage = () => {
      this.#timerDueAt = Infinity;
      this.callHost((host) => host.work());
    };
  }

  /** @param {Host} host */
  start(host) {
    this.#host = host;
  }

  /**
   * Call Python now, and draw at the next frame.
   * @type {CallHost}
   */
  callHost = (action) => {
    this.#requestFrame();
    return this.#run(action);
  };

  /**
   * Draw at once. A resize needs this, because it wipes the canvas.
   * @param {(host: Host) => void} [action] to do first
   */
  redraw(action) {
    if (action) this.#run(action);
    const stillMoving = this.#run((host) => host.draw());
    if (stillMoving) this.#requestFrame();
  }

  /** @type {CallHost} */
  #run = (action) => {
    const host = this.#host;
    // Python may itself set off an event, for example by moving the focus. That one is dropped.
    if (!host || this.#inPython) return undefined;
    this.#inPython = true;
    try {
      host.advance();
      const answer = action(host);
      const seconds = host.finish_event();
      this.#wakeIn(1000 * seconds);
      return answer;
    } catch (error) {
      this.#host = undefined;
      this.#onCrash(error);
      return undefined;
    } finally {
      this.#inPython = false;
    }
  };

  /**
   * The timer is only ever brought forward. Waking too early does no harm.
   * @param {number} milliseconds
   */
  #wakeIn(milliseconds) {
    const dueAt = performance.now() + milliseconds;
    if (dueAt < this.#timerDueAt - 1) {
      this.#timerDueAt = dueAt;
      this.#timer.postMessage(Math.ceil(milliseconds));
    }
  }

  #requestFrame() {
    if (this.#frameRequested) return;
    this.#frameRequested = true;
    requestAnimationFrame(() => {
      this.#frameRequested = false;
      this.redraw();
    });
  }
}
