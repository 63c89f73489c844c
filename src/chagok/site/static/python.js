// Fetching and starting Pyodide, with our Python in it.

import { FONT } from "./sprites.js";

/** @import { Curtain } from "./curtain.js" */

/**
 * @param {Site} site
 * @param {Curtain} curtain
 */
export async function loadPython(site, curtain) {
  if (!("WebAssembly" in window && "roundRect" in CanvasRenderingContext2D.prototype)) {
    throw new Error(curtain.words.old);
  }
  const { runtime } = site;
  const large = [
    `${runtime}pyodide.asm.wasm`,
    `${runtime}python_stdlib.zip`,
    site.python,
    site.font,
  ];
  const whole = large.reduce((sum, name) => sum + site.sizes[name], 0);
  let arrived = 0;
  const downloads = new Map(
    large.map((name) => [
      new URL(name, location.href).href,
      download(name, curtain.words, (count) => curtain.progress((arrived += count) / whole)),
    ]),
  );
  // Pyodide has no hook for progress, and waits for ever on a file that fails. So we do its
  // fetching first, and it is handed the answers.
  const [, , sources, font] = await Promise.all(downloads.values());
  const plainFetch = fetch;
  window.fetch = (url, options) => downloads.get(String(url)) ?? plainFetch(url, options);
  try {
    /** @type {typeof import("pyodide")} */
    const { loadPyodide } = await import(new URL(`${runtime}pyodide.mjs`, location.href).href);
    const python = await loadPyodide();
    python.unpackArchive(await sources.arrayBuffer(), "zip");
    document.fonts.add(await new FontFace(FONT, await font.arrayBuffer()).load());
    return python;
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
