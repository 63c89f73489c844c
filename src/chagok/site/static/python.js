// Fetching and starting Pyodide, with our Python in it.

import { loadSnapshot, saveSnapshot } from "./snapshot.js";
import { FONT } from "./sprites.js";

/** @import { Curtain } from "./curtain.js" */
/** @typedef {Parameters<typeof import("pyodide").loadPyodide>[0]} Options */

/**
 * @param {Site} site
 * @param {Curtain} curtain
 */
export async function loadPython(site, curtain) {
  if (!("WebAssembly" in window && "roundRect" in CanvasRenderingContext2D.prototype)) {
    throw new Error(curtain.words.old);
  }
  const { runtime } = site;
  const pyodide = ["pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"];
  const large = [site.python, site.font, ...pyodide.map((name) => runtime + name)];
  const whole = large.reduce((sum, name) => sum + site.sizes[name], 0);
  let arrived = 0;
  const downloads = new Map(
    large.map((name) => [
      new URL(name, location.href).href,
      download(name, curtain.words, (count) => curtain.progress((arrived += count) / whole)),
    ]),
  );
  const edition = runtime + site.python;
  const [snapshot, sources, font] = await Promise.all([
    loadSnapshot(edition),
    ...downloads.values(),
  ]);
  document.fonts.add(await new FontFace(FONT, await font.arrayBuffer()).load());

  const start = (/** @type {Options} */ options) => startPyodide(runtime, downloads, options);
  const restored = snapshot && (await start({ _loadSnapshot: snapshot }).catch(console.warn));
  const python = restored || (await start({ _makeSnapshot: true }));
  python.unpackArchive(await sources.arrayBuffer(), "zip");
  if (!restored) {
    python.runPython("from chagok.hosts.browser import preload; preload()");
    saveSnapshot(edition, () => python.makeMemorySnapshot());
  }
  return python;
}

/**
 * Pyodide has no hook for progress, and waits for ever on a file that fails. So its fetching has
 * been done for it, and it is handed the answers.
 * @param {string} folder
 * @param {Map<string, Promise<Response>>} downloads
 * @param {Options} options
 */
async function startPyodide(folder, downloads, options) {
  const plainFetch = fetch;
  window.fetch = async (url, init) =>
    (await downloads.get(String(url)))?.clone() ?? plainFetch(url, init);
  try {
    /** @type {typeof import("pyodide")} */
    const { loadPyodide } = await import(new URL(`${folder}pyodide.mjs`, location.href).href);
    return await loadPyodide(options);
  } finally {
    window.fetch = plainFetch;
  }
}

/**
 * A response, once all of it has arrived.
 * @param {string} name
 * @param {Record<Word, string>} words
 * @param {(count: number) => void} counted
 */
async function download(name, words, counted) {
  try {
    const response = await fetch(name);
    if (response.status === 503 && name.startsWith("pyodide")) throw new Error(words.runtime);
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    await response
      .clone()
      .body?.pipeTo(new WritableStream({ write: (piece) => counted(piece.length) }));
    return response;
  } catch (cause) {
    throw new Error(`${cause instanceof Error ? cause.message : cause} (${name})`, { cause });
  }
}
