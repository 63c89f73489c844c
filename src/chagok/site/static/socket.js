// A WebSocket that holds messages, both ways, until they can be taken.

export class Socket {
  closed = false;
  #socket;
  /** @type {Uint8Array<ArrayBuffer>[]} */
  #unsent = [];
  /** @type {Uint8Array[]} */
  #arrived = [];
  #leaving = false;

  /**
   * @param {string} url
   * @param {() => void} wake
   */
  constructor(url, wake) {
    const socket = (this.#socket = new WebSocket(url));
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

  take() {
    return this.#arrived.splice(0);
  }

  close() {
    this.#leaving = true;
    this.#flush();
  }

  #flush() {
    if (this.#socket.readyState !== WebSocket.OPEN) return;
    for (const message of this.#unsent.splice(0)) this.#socket.send(message);
    if (this.#leaving) this.#socket.close();
  }
}
