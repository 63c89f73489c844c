// Starts Python, gives it the page, and tells it what happens. Every rule and screen is over there.

import { Canvas } from "./canvas.js";
import { Curtain } from "./curtain.js";
import { Field } from "./field.js";
import { chooseFile, copy, download } from "./files.js";
import { watchKeys, watchPads, watchPointers } from "./input.js";
import { Loop } from "./loop.js";
import { loadPython } from "./python.js";
import { Shelf } from "./shelf.js";
import { Socket } from "./socket.js";
import { Speaker } from "./speaker.js";
import { find } from "./elements.js";

/** @type {Site} */
const site = JSON.parse(find("#site", HTMLScriptElement).text);
const language =
  navigator.languages.map((tag) => tag.split("-")[0]).find((code) => code in site.words) ?? "en";
const curtain = new Curtain(site.words[language]);
const loop = new Loop((error) => curtain.fail("crashed", error));
const { tell } = loop;

document.documentElement.lang = language;
start().catch((error) => curtain.fail("failed", error));

async function start() {
  const element = find("canvas", HTMLCanvasElement);
  const [python, shelf] = await Promise.all([
    loadPython(site, curtain),
    Shelf.open((reason) => tell((host) => host.not_kept(reason))),
  ]);
  const canvas = new Canvas(element);
  const { BrowserHost } = python.pyimport("chagok.hosts.browser.host");
  const page = pageFor(canvas, shelf);
  const game = { python, loop, host: BrowserHost(page) };
  Object.assign(window, { chagok: game }); // for the console, the tests and the benchmark
  loop.start(game.host);
  canvas.watchSize((...size) => loop.redraw((host) => host.resize(...size)));
  watchKeys(tell);
  watchPointers(element, tell);
  watchPads(tell);
  watchTab();
  curtain.lift();
  // There is none on plain http, and then there is no playing offline either.
  navigator.serviceWorker?.register("offline.js").catch(console.warn);
}

/**
 * @param {Canvas} canvas
 * @param {Shelf} shelf
 */
function pageFor(canvas, shelf) {
  const narration = find("#narration", HTMLPreElement);
  const stillness = matchMedia("(prefers-reduced-motion: reduce)");
  return {
    address: new URL(".", location.href).href,
    online: site.online,
    language,
    touch: matchMedia("(pointer: coarse)").matches,
    get calm() {
      return stillness.matches;
    },
    hasFullScreen: Boolean(document.fullscreenEnabled),
    shelf,
    canvas,
    speaker: new Speaker(),
    field: new Field(find("#field", HTMLInputElement), tell),
    connect: (/** @type {string} */ url) => new Socket(url, () => tell(() => {})),
    copy,
    download,
    chooseFile: () => chooseFile((name, data) => tell((host) => host.open_file(name, data))),
    toggleFullScreen() {
      const root = document.documentElement;
      (document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen()).catch(
        console.warn,
      );
    },
    showLink(/** @type {string} */ fragment) {
      history.replaceState(null, "", Object.assign(new URL(location.href), { hash: fragment }));
    },
    describe(/** @type {string} */ lang, /** @type {string} */ text) {
      if (narration.textContent !== text) Object.assign(narration, { lang, textContent: text });
    },
  };
}

function watchTab() {
  const follow = () => location.hash && tell((host) => host.follow(location.hash.slice(1)));
  const hide = () => tell((host) => host.hide());
  addEventListener("blur", () => tell((host) => host.look_away()));
  addEventListener("pagehide", ({ persisted }) =>
    persisted ? hide() : tell((host) => host.close()),
  );
  document.addEventListener("visibilitychange", () => document.hidden && hide());
  addEventListener("hashchange", follow);
  follow();
}
