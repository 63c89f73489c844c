// A WebSocket with a queue in each direction. Messages to the server wait until the connection is
// open, and messages from it wait until Python takes them.

export class Socket {
  closed = false;
  #socket;
  /** @type {Uint8Array<ArrayBuffer>[]} */
  #unsent = [];
  /** @type {Uint8Array[]} */
  #arrived = [];
  #closeWhenSent = false;

  /**
   * @param {string} url
   * @param {() => void} wake called when a message arrives or the connection ends
   */
  constructor(url, wake) {
    const socket = new WebSocket(url);
    this.#socket = socket;
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.#flush();
    socket.onmessage = ({ data }) => {
      this.#arrived.push(
        typeof data === "string" ? new TextEncoder().encode(data) : new Uint8Array(data),
      );
      wake();
    };
    socket.onclose = () => {
      this.closed = true;
      wake();
    };
  }

  /** @param {PyBytes} message */
  send(message) {
    this.#unsent.push(message.toJs());
    this.#flush();
  }

  /** Give the messages that have arrived, and empty the queue. */
  take() {
    return this.#arrived.splice(0);
  }

  close() {
    this.#closeWhenSent = true;
    this.#flush();
  }

  #flush() {
    if (this.#socket.readyState !== WebSocket.OPEN) return;
    for (const message of this.#unsent.splice(0)) this.#socket.send(message);
    if (this.#closeWhenSent) this.#socket.close();
  }
}
