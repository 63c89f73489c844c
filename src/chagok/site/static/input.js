// Passes the browser's events to Python: keys, the mouse, fingers, gamepads, and the tab being
// hidden or closed. Python decides what they mean.

const WHEEL_PIXELS_PER_ROW = 50; // how far the wheel must scroll to move a list by one row
const LEFT_BUTTON = 1; // these two are bits of `event.buttons`
const RIGHT_BUTTON = 2;
const STICK_STEPS = 20; // a stick's position is rounded, so that a tremble does not wake Python

/** @param {KeyboardEvent} event */
function heldModifiers(event) {
  const held = [];
  if (event.ctrlKey) held.push("ctrl");
  if (event.altKey || event.getModifierState("AltGraph")) held.push("alt");
  if (event.metaKey) held.push("meta");
  return held.join(" ");
}

/** @param {CallHost} callHost */
export function watchKeys(callHost) {
  addEventListener("keydown", (event) => {
    if (event.target instanceof HTMLInputElement) return;
    const ours = callHost((host) => host.key_down(event.code, heldModifiers(event)));
    if (ours) event.preventDefault();
  });
  addEventListener("keyup", (event) => callHost((host) => host.key_up(event.code)));
}

/** @param {PointerEvent} event */
function heldButton({ buttons }) {
  if (buttons & LEFT_BUTTON) return "left";
  if (buttons & RIGHT_BUTTON) return "right";
  return "";
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {CallHost} callHost
 */
export function watchPointers(canvas, callHost) {
  /**
   * In the canvas's own pixels.
   * @param {PointerEvent} event
   * @returns {[number, number]}
   */
  const position = (event) => [event.offsetX * devicePixelRatio, event.offsetY * devicePixelRatio];

  for (const phase of /** @type {const} */ (["down", "move", "up", "cancel"])) {
    canvas.addEventListener(`pointer${phase}`, (event) => {
      const held = heldButton(event);
      event.preventDefault();
      if (event.pointerType !== "mouse") {
        callHost((host) => host.finger(phase, event.pointerId, ...position(event)));
      } else if (phase === "down") {
        callHost((host) => host.click(...position(event), held));
      } else {
        const clickable = callHost((host) => host.hover(...position(event), held));
        canvas.style.cursor = clickable ? "pointer" : "";
      }
    });
  }
  // Left alone, these would take the focus from the field, zoom, or open a menu.
  for (const name of ["mousedown", "touchend", "contextmenu"]) {
    canvas.addEventListener(name, (event) => {
      if (event.cancelable) event.preventDefault();
    });
  }

  let scrolled = 0;
  const onWheel = (/** @type {WheelEvent} */ event) => {
    const inPixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL; // or else in lines or pages
    scrolled += inPixels ? event.deltaY : Math.sign(event.deltaY) * WHEEL_PIXELS_PER_ROW;
    if (Math.abs(scrolled) < WHEEL_PIXELS_PER_ROW) return;
    callHost((host) => host.scroll(Math.sign(scrolled)));
    scrolled = 0;
  };
  canvas.addEventListener("wheel", onWheel, { passive: true });
}

/**
 * Only in the "standard" mapping does a button's number say where on the pad it is.
 * @param {Gamepad} pad
 */
function describePad({ index, mapping, buttons, axes }) {
  if (mapping !== "standard") return { index, standard: false };
  return {
    index,
    standard: true,
    buttons: buttons.map((button) => button.pressed),
    stick: axes.slice(0, 2).map((axis) => Math.round(STICK_STEPS * axis) / STICK_STEPS),
  };
}

/**
 * A gamepad's buttons send no events, so while one is plugged in it is read at every frame.
 * @param {CallHost} callHost
 */
export function watchGamepads(callHost) {
  let last = "[]";
  let frame = 0;
  const read = () => {
    const pads = [...(navigator.getGamepads?.() ?? [])].filter((pad) => pad !== null);
    const state = JSON.stringify(pads.map(describePad));
    if (state !== last) callHost((host) => host.gamepads(state));
    last = state;
    cancelAnimationFrame(frame);
    if (pads.length) frame = requestAnimationFrame(read);
  };
  addEventListener("gamepadconnected", read);
  read();
}

/** @param {CallHost} callHost */
export function watchTab(callHost) {
  addEventListener("blur", () => callHost((host) => host.lose_focus()));
  // A page that is `persisted` is only frozen, and may be brought back by the Back button.
  addEventListener("pagehide", ({ persisted }) =>
    callHost((host) => (persisted ? host.hide() : host.close())),
  );
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) callHost((host) => host.hide());
  });
}
