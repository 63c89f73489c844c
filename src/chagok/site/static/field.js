// A real input, so that input methods, pasting and a phone's keyboard all work.

export class Field {
  #input;
  #composing = false;

  /**
   * @param {HTMLInputElement} input
   * @param {Tell} tell
   */
  constructor(input, tell) {
    this.#input = input;
    const send = () => tell((host) => host.write(input.value, true));
    input.addEventListener("input", send);
    input.addEventListener("compositionstart", () => (this.#composing = true));
    input.addEventListener("compositionend", () => {
      this.#composing = false;
      send();
    });
    input.addEventListener("keydown", (event) => {
      if (!["Enter", "Escape"].includes(event.key) || event.isComposing || event.repeat) return;
      tell((host) => host.leave_field(event.key.toLowerCase()));
    });
    input.addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text") ?? "";
      if (!text.trim().includes("\n")) return;
      event.preventDefault(); // an input would lose the breaks between a position's rows
      const whole = input.selectionStart === 0 && input.selectionEnd === input.value.length;
      tell((host) => host.write(text, whole));
    });
  }

  /** @param {string} text */
  show(text) {
    const input = this.#input;
    if (input.value !== text && !this.#composing) input.value = text;
    if (input.hidden) {
      input.hidden = false;
      input.focus();
    }
  }

  /** @param {number[]} box in the canvas's pixels */
  place(...box) {
    const [left, top, width, height] = box.map((pixels) => `${pixels / devicePixelRatio}px`);
    // Under 16 pixels, an iPhone zooms in.
    const fontSize = `max(16px, 0.45 * ${height})`;
    Object.assign(this.#input.style, { left, top, width, height, fontSize });
  }

  hide() {
    this.#input.blur();
    this.#input.hidden = true;
  }
}
