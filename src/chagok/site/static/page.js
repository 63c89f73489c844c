// What Python can ask of the browser. `hosts/browser/web_page.py` says what each part is for.

import { showLink } from "./address.js";
import { find } from "./elements.js";
import { Field } from "./field.js";
import { chooseFile, copy, download } from "./files.js";
import { Socket } from "./socket.js";
import { Speaker } from "./speaker.js";

/** @param {string} place */
function swapPlace(place) {
  try {
    const before = sessionStorage.getItem("chagok-place");
    sessionStorage.setItem("chagok-place", place);
    return before ?? "";
  } catch {
    return ""; // storage is blocked
  }
}

/** @param {Tell} tell */
export function makePage(tell) {
  const narration = find("#narration", HTMLPreElement);
  const stillness = matchMedia("(prefers-reduced-motion: reduce)");
  return {
    address: new URL(".", location.href).href,
    touch: matchMedia("(pointer: coarse)").matches,
    get calm() {
      return stillness.matches;
    },
    hasFullScreen: Boolean(document.fullscreenEnabled),
    speaker: new Speaker(),
    field: new Field(find("#field", HTMLInputElement), tell),
    connect: (/** @type {string} */ url) => new Socket(url, () => tell(() => {})),
    copy,
    download,
    chooseFile: () => chooseFile((name, data) => tell((host) => host.open_file(name, data))),
    toggleFullScreen() {
      if (document.fullscreenElement) document.exitFullscreen();
      else document.documentElement.requestFullscreen().catch(console.warn);
    },
    showLink,
    keepPlace: (/** @type {string} */ place) => swapPlace(place),
    takePlace: () => swapPlace(""),
    describe(/** @type {string} */ lang, /** @type {string} */ text) {
      if (narration.textContent !== text) Object.assign(narration, { lang, textContent: text });
    },
  };
}
