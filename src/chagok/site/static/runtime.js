// Starts Pyodide, and makes sure that we hear of it if that fails.
//
// Pyodide cannot report its progress, and it waits for ever if a file does not arrive or if its
// WebAssembly cannot be started. It has no options for any of that. So while it starts, we replace
// two of the browser's functions that it calls. Check them when changing Pyodide's version.

/** @typedef {Parameters<typeof import("pyodide").loadPyodide>[0]} Options */
/** @typedef {NonNullable<Options>["createPyodideModule"]} CreateModule */

/**
 * @param {string} folder
 * @param {Map<string, Promise<Response>>} downloads its large files, by full address
 * @param {Options} options
 */
export async function startPyodide(folder, downloads, options) {
  const plainFetch = fetch;
  const plainInstantiate = WebAssembly.instantiateStreaming;
  window.fetch = async (url, init) =>
    (await downloads.get(String(url)))?.clone() ?? plainFetch(url, init);
  /** @type {Promise<never>} */
  const failure = new Promise((_, fail) => {
    // Pyodide catches an error from this function, and only logs it.
    WebAssembly.instantiateStreaming = async (response, imports) => {
      const instantiating = plainInstantiate(asWebAssembly(await response), imports);
      instantiating.catch(fail);
      return instantiating;
    };
    // An error in the small piece of WebAssembly that it starts first is not caught at all.
    window.onunhandledrejection = (event) => fail(event.reason);
  });
  try {
    return await Promise.race([importAndLoad(folder, options), failure]);
  } finally {
    window.fetch = plainFetch;
    WebAssembly.instantiateStreaming = plainInstantiate;
    window.onunhandledrejection = null;
  }
}

/**
 * `site/build.py` says why the two scripts have these names. Left to itself, Pyodide would import
 * the second without the `.js`.
 * @param {string} folder
 * @param {Options} options
 */
async function importAndLoad(folder, options) {
  const indexURL = new URL(folder, location.href).href;
  /** @type {[typeof import("pyodide"), { default: CreateModule }]} */
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import(`${indexURL}pyodide.mjs.js`),
    import(`${indexURL}pyodide.asm.mjs.js`),
  ]);
  return loadPyodide({ ...options, indexURL, createPyodideModule: withRoom(createPyodideModule) });
}

/**
 * Pyodide asks for as much memory as a snapshot needs, but its WebAssembly always starts with the
 * same amount. A snapshot that is larger than that would not load, so we grow the memory ourselves.
 * @param {CreateModule} createModule
 * @returns {CreateModule}
 */
function withRoom(createModule) {
  return async (settings) => {
    const module = /** @type {any} */ (await createModule?.(settings));
    const needed = /** @type {any} */ (settings).INITIAL_MEMORY;
    if (needed > module.HEAP8.length) module.growMemory(needed);
    return module;
  };
}

/**
 * A browser refuses WebAssembly of any other type, and older web servers do not know this one.
 * @param {Response} response
 */
function asWebAssembly(response) {
  const type = "application/wasm";
  if (response.headers.get("Content-Type") === type) return response;
  return new Response(response.body, { headers: { "Content-Type": type } });
}
