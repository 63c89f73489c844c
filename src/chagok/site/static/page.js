// What Python can ask of the browser. `hosts/browser/web_page.py` says what each part is for.

import { showLink } from "./address.js";
import { find } from "./elements.js";
import { TextField } from "./text-field.js";
import { chooseFile, copy, download } from "./files.js";
import { Socket } from "./socket.js";
import { Speaker } from "./speaker.js";

const SEAT_KEY = "chagok-place";

/**
 * Store a seat, and give the one that was stored before. `sessionStorage` belongs to one tab, and
 * outlasts a reload.
 * @param {string} seat
 */
function swapSeat(seat) {
  try {
    const before = sessionStorage.getItem(SEAT_KEY);
    sessionStorage.setItem(SEAT_KEY, seat);
    return before ?? "";
  } catch {
    return ""; // storage is blocked
  }
}

/** @param {CallHost} callHost */
export function makePage(callHost) {
  const narration = find("#narration", HTMLPreElement);
  const reducedMotionQuery = matchMedia("(prefers-reduced-motion: reduce)");
  const wakePython = () => callHost(() => {});
  return {
    address: new URL(".", location.href).href,
    touch: matchMedia("(pointer: coarse)").matches,
    get reducedMotion() {
      return reducedMotionQuery.matches;
    },
    hasFullScreen: Boolean(document.fullscreenEnabled),
    speaker: new Speaker(),
    textField: new TextField(find("#field", HTMLInputElement), callHost),
    connect: (/** @type {string} */ url) => new Socket(url, wakePython),
    copy,
    download,
    chooseFile: () => chooseFile((name, data) => callHost((host) => host.open_file(name, data))),
    toggleFullScreen() {
      if (document.fullscreenElement) document.exitFullscreen();
      else document.documentElement.requestFullscreen().catch(console.warn);
    },
    goTo: (/** @type {string} */ url) => location.assign(url),
    showLink,
    saveSeat: (/** @type {string} */ seat) => swapSeat(seat),
    takeSavedSeat: () => swapSeat(""),
    describe(/** @type {string} */ lang, /** @type {string} */ text) {
      if (narration.textContent !== text) Object.assign(narration, { lang, textContent: text });
    },
  };
}
