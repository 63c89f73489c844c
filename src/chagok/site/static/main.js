// Starts Python, gives it the page, and tells it what happens. Every rule and screen is over there.

import { watchAddress } from "./address.js";
import { Canvas } from "./canvas.js";
import { find } from "./elements.js";
import { watchKeys, watchPads, watchPointers, watchTab } from "./input.js";
import { Loop } from "./loop.js";
import { makePage } from "./page.js";
import { loadPython } from "./python.js";
import { Shelf } from "./shelf.js";

/**
 * @param {Site} site
 * @param {string} language
 * @param {import("./curtain.js").Curtain} curtain
 */
export async function main(site, language, curtain) {
  const loop = new Loop((error) => curtain.fail("crashed", error));
  const { tell } = loop;
  const [python, shelf] = await Promise.all([
    loadPython(site, curtain),
    Shelf.open((reason) => tell((host) => host.not_kept(reason))),
  ]);
  const element = find("canvas", HTMLCanvasElement);
  const canvas = new Canvas(element);
  const page = Object.assign(makePage(tell), { online: site.online, language, shelf, canvas });
  const game = {
    python,
    loop,
    host: python.pyimport("chagok.hosts.browser.host").BrowserHost(page),
  };
  Object.assign(window, { chagok: game }); // for the console, the tests and the benchmark

  loop.start(game.host);
  canvas.watchSize((...size) => loop.redraw((host) => host.resize(...size)));
  watchKeys(tell);
  watchPointers(element, tell);
  watchPads(tell);
  watchTab(tell);
  watchAddress(tell);
  curtain.lift();
  // There is none on plain http, and then there is no playing offline either.
  navigator.serviceWorker?.register("offline.js").catch(console.warn);
}
