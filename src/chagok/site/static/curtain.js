// What is shown while there is no game: progress, or the reason why.

import { find } from "./elements.js";

export class Curtain {
  #section = find("#curtain", HTMLElement);
  #bar = find("progress", HTMLProgressElement);
  #status = find("#status", HTMLElement);
  #failed = false;

  /** @param {Record<Word, string>} words */
  constructor(words) {
    this.words = words;
    find("#stalled", HTMLElement).remove();
    this.#status.textContent = words.loading;
  }

  /** @param {number} part how much has arrived, from 0 to 1 */
  progress(part) {
    if (this.#failed) return;
    const { loading, starting } = this.words;
    this.#bar.value = part;
    this.#status.textContent = part < 1 ? `${loading} ${Math.floor(100 * part)}%` : starting;
  }

  lift() {
    this.#section.hidden = !this.#failed;
  }

  /**
   * @param {Word} word
   * @param {unknown} error
   */
  fail(word, error) {
    console.error(error);
    const text = error instanceof Error ? error.message : String(error);
    const button = find("button", HTMLButtonElement);
    this.#failed = this.#bar.hidden = true;
    this.#section.hidden = button.hidden = false;
    this.#status.textContent = this.words[word];
    // Python's errors come as whole tracebacks.
    find("#reason", HTMLElement).textContent = text.trim().split("\n").at(-1) ?? "";
    button.textContent = this.words.again;
    button.onclick = () => location.reload();
  }
}
