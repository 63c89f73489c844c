// Starts Python, hands it the page, and connects the browser's events to it. Every rule and every
// screen is in Python.

import { watchAddress } from "./address.js";
import { Canvas } from "./canvas.js";
import { find } from "./elements.js";
import { watchDrops } from "./files.js";
import { watchKeys, watchGamepads, watchPointers, watchTab } from "./input.js";
import { watchLayout } from "./keyboard-layout.js";
import { Loop } from "./loop.js";
import { makePage } from "./page.js";
import { loadPython } from "./python.js";
import { RecordStore } from "./record-store.js";

/**
 * @param {Site} site
 * @param {string} language
 * @param {import("./loading-screen.js").LoadingScreen} loadingScreen
 */
export async function main(site, language, loadingScreen) {
  const loop = new Loop((error) => loadingScreen.fail("crashed", error));
  const { callHost } = loop;
  const [python, records] = await Promise.all([
    loadPython(site, loadingScreen),
    RecordStore.open((failure) => callHost((host) => host.write_ended(failure))),
  ]);
  const element = find("canvas", HTMLCanvasElement);
  const canvas = new Canvas(element);
  const page = Object.assign(makePage(callHost), {
    online: site.online,
    language,
    records,
    canvas,
  });
  const hostModule = python.pyimport("chagok.hosts.browser.host");
  const game = { python, loop, records, host: hostModule.BrowserHost(page) };
  Object.assign(window, { chagok: game }); // for the console, the tests and the benchmark

  loop.start(game.host);
  canvas.watchSize((...size) => loop.redraw((host) => host.resize(...size)));
  watchKeys(callHost);
  watchLayout(callHost);
  watchPointers(element, callHost);
  watchGamepads(callHost);
  watchTab(callHost);
  watchAddress(callHost);
  watchDrops(callHost);
  loadingScreen.hide();
  // Plain http has no service workers, so there the game cannot be played offline.
  navigator.serviceWorker?.register("offline.js").catch(console.warn);
}
