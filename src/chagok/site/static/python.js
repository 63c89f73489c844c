// Downloads and starts Pyodide, which is Python compiled to WebAssembly, with our package in it.

import { startPyodide } from "./runtime.js";
import { loadSnapshot, saveSnapshot } from "./snapshot.js";
import { FONT } from "./sprites.js";

/** @import { LoadingScreen } from "./loading-screen.js" */
/** @import { Options } from "./runtime.js" */

const LARGE_RUNTIME_FILES = ["pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"];

/**
 * @param {Site} site
 * @param {LoadingScreen} loadingScreen
 */
export async function loadPython(site, loadingScreen) {
  const runtimeFiles = LARGE_RUNTIME_FILES.map((name) => site.runtime + name);
  const downloads = startDownloads([site.python, site.font, ...runtimeFiles], site, loadingScreen);
  // Each of these two addresses changes with its contents, so together they name this very build.
  const build = site.runtime + site.python;
  const [snapshot, sources, font] = await Promise.all([loadSnapshot(build), ...downloads.values()]);
  document.fonts.add(await new FontFace(FONT, await font.arrayBuffer()).load());

  // If there is no snapshot, or it will not load, start from nothing and make one.
  const start = (/** @type {Options} */ options) => startPyodide(site.runtime, downloads, options);
  const restored = snapshot && (await start({ _loadSnapshot: snapshot }).catch(console.warn));
  const python = restored || (await start({ _makeSnapshot: true }));
  // A snapshot has Python's memory but not its files, so these are unpacked either way.
  python.unpackArchive(await sources.arrayBuffer(), "zip");
  if (!restored) {
    python.runPython("from chagok.hosts.browser import preload; preload()");
    saveSnapshot(build, () => python.makeMemorySnapshot());
  }
  return python;
}

/**
 * Fetch these files side by side, under one progress bar.
 * @param {string[]} names
 * @param {Site} site
 * @param {LoadingScreen} loadingScreen
 * @returns {Map<string, Promise<Response>>} by full address, in the order of `names`
 */
function startDownloads(names, site, loadingScreen) {
  const totalBytes = names.reduce((sum, name) => sum + site.sizes[name], 0);
  let arrivedBytes = 0;
  const onBytes = (/** @type {number} */ count) => {
    arrivedBytes += count;
    loadingScreen.progress(arrivedBytes / totalBytes);
  };
  const downloads = new Map();
  for (const name of names) {
    const address = new URL(name, location.href).href;
    downloads.set(address, download(name, loadingScreen.messages, onBytes));
  }
  return downloads;
}

/**
 * Fetch a file, and give the response once all of it has arrived.
 * @param {string} name
 * @param {Record<MessageName, string>} messages
 * @param {(count: number) => void} onBytes
 */
async function download(name, messages, onBytes) {
  try {
    const response = await fetch(name);
    if (response.status === 503 && name.startsWith("pyodide")) throw new Error(messages.runtime);
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    await response
      .clone()
      .body?.pipeTo(new WritableStream({ write: (piece) => onBytes(piece.length) }));
    return response;
  } catch (cause) {
    throw new Error(`${cause instanceof Error ? cause.message : cause} (${name})`, { cause });
  }
}
