// Where the player types. A real <input> lies over the picture of one on the canvas, so that input
// methods (for Korean, say), pasting and a phone's keyboard all work.

export class TextField {
  #input;
  #composing = false; // an input method is part of the way through a character

  /**
   * @param {HTMLInputElement} input
   * @param {CallHost} callHost
   */
  constructor(input, callHost) {
    this.#input = input;
    const send = () => callHost((host) => host.type_text(input.value, true));
    input.addEventListener("input", send);
    input.addEventListener("compositionstart", () => (this.#composing = true));
    input.addEventListener("compositionend", () => {
      this.#composing = false;
      send();
    });
    input.addEventListener("keydown", (event) => {
      if (!["Enter", "Escape"].includes(event.key) || event.isComposing || event.repeat) return;
      callHost((host) => host.leave_field(event.key.toLowerCase()));
    });
    input.addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text") ?? "";
      if (!text.trim().includes("\n")) return;
      event.preventDefault(); // an input would lose the breaks between a position's rows
      const replacesAll = input.selectionStart === 0 && input.selectionEnd === input.value.length;
      callHost((host) => host.type_text(text, replacesAll));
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
