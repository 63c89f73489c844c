// Covers the page while the game loads, and comes back to say why if the game fails.

import { find } from "./elements.js";

export class LoadingScreen {
  #section = find("#loading-screen", HTMLElement);
  #bar = find("progress", HTMLProgressElement);
  #status = find("#status", HTMLElement);
  #failed = false;

  /** @param {Record<MessageName, string>} messages */
  constructor(messages) {
    this.messages = messages;
    find("#stalled", HTMLElement).remove();
    this.#status.textContent = messages.loading;
  }

  /** @param {number} fraction how much has arrived, from 0 to 1 */
  progress(fraction) {
    if (this.#failed) return;
    const { loading, starting } = this.messages;
    this.#bar.value = fraction;
    this.#status.textContent =
      fraction < 1 ? `${loading} ${Math.floor(100 * fraction)}%` : starting;
  }

  /** Uncover the game, unless it has already failed. */
  hide() {
    this.#section.hidden = !this.#failed;
  }

  /**
   * @param {MessageName} message
   * @param {unknown} error
   */
  fail(message, error) {
    console.error(error);
    const text = error instanceof Error ? error.message : String(error);
    const button = find("button", HTMLButtonElement);
    this.#failed = true;
    this.#bar.hidden = true;
    this.#section.hidden = false;
    button.hidden = false;
    this.#status.textContent = this.messages[message];
    // Python's errors come as whole tracebacks, whose last line says what is wrong.
    // `at(-1)` would be plainer, but a browser that is being told it is too old may not have it.
    find("#reason", HTMLElement).textContent = text.trim().split("\n").pop() ?? "";
    button.textContent = this.messages.again;
    button.onclick = () => location.reload();
  }
}
