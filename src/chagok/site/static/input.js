// Keys, the mouse, fingers, gamepads and what befalls the tab, passed on as they are.

const NOTCH = 50; // of a wheel, in pixels, for one row of a list

/** @param {Tell} tell */
export function watchKeys(tell) {
  addEventListener("keydown", (event) => {
    if (event.metaKey || event.target instanceof HTMLInputElement) return;
    const shortcut = event.ctrlKey && /^(Key|Digit|Minus|Equal|Tab)/.test(event.code);
    if (shortcut && !tell((host) => host.takes_ctrl())) return;
    if (tell((host) => host.key(event.code, true))) event.preventDefault();
  });
  addEventListener("keyup", (event) => tell((host) => host.key(event.code, false)));
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Tell} tell
 */
export function watchPointers(canvas, tell) {
  /**
   * @param {PointerEvent} event
   * @returns {[number, number]}
   */
  const place = (event) => [event.offsetX * devicePixelRatio, event.offsetY * devicePixelRatio];

  for (const deed of /** @type {const} */ (["down", "move", "up", "cancel"])) {
    canvas.addEventListener(`pointer${deed}`, (event) => {
      const held = event.buttons & 1 ? "left" : event.buttons & 2 ? "right" : "";
      event.preventDefault();
      if (event.pointerType !== "mouse") {
        tell((host) => host.finger(deed, event.pointerId, ...place(event)));
      } else if (deed === "down") {
        tell((host) => host.click(...place(event), held));
      } else {
        canvas.style.cursor = tell((host) => host.hover(...place(event), held)) ? "pointer" : "";
      }
    });
  }
  // Left alone, these would take the focus from the field, zoom, or open a menu.
  for (const name of ["mousedown", "touchend", "contextmenu"]) {
    canvas.addEventListener(name, (event) => event.cancelable && event.preventDefault());
  }

  let rolled = 0;
  const roll = (/** @type {WheelEvent} */ event) => {
    rolled += event.deltaMode ? Math.sign(event.deltaY) * NOTCH : event.deltaY;
    if (Math.abs(rolled) < NOTCH) return;
    tell((host) => host.scroll(Math.sign(rolled)));
    rolled = 0;
  };
  canvas.addEventListener("wheel", roll, { passive: true });
}

/**
 * Pads send no events, so while there is one it is read at every frame.
 * @param {Tell} tell
 */
export function watchPads(tell) {
  let last = "[]";
  let frame = 0;
  const read = () => {
    const pads = [...(navigator.getGamepads?.() ?? [])].filter((pad) => pad !== null);
    const state = JSON.stringify(
      pads.map(({ index, buttons, axes }) => [
        index,
        buttons.map((button) => button.pressed),
        axes.slice(0, 2).map((lean) => Math.round(20 * lean) / 20),
      ]),
    );
    if (state !== last) tell((host) => host.pads(state));
    last = state;
    cancelAnimationFrame(frame);
    if (pads.length) frame = requestAnimationFrame(read);
  };
  addEventListener("gamepadconnected", read);
  read();
}

/** @param {Tell} tell */
export function watchTab(tell) {
  addEventListener("blur", () => tell((host) => host.look_away()));
  addEventListener("pagehide", ({ persisted }) =>
    tell((host) => (persisted ? host.hide() : host.close())),
  );
  document.addEventListener(
    "visibilitychange",
    () => document.hidden && tell((host) => host.hide()),
  );
}
