// A copy of Python's memory, which makes every visit after the first start faster.
//
// Most of a start goes on compiling and importing modules. But all the state of a WebAssembly
// program is in one array of bytes, so the result can be saved and put back:
//
//     first visit    start Python --> import every module --> save the memory --> make the host
//     later visits   put the memory back ---------------------------------------> make the host
//
// It is saved before the host is made, so it holds nothing of the player's and no reference to the
// page. It fits only the build that made it, so that is its key, and only one is kept. The options
// that make and load it are private to Pyodide: check them when changing Pyodide's version.
//
// Without a snapshot the page is only slower, so every failure here is logged and then ignored.

import { OBJECT_STORE, resultOf, openDatabase } from "./database.js";

const NAME = "chagok-snapshot";
const SLICE_BYTES = 128 * 1024; // a few milliseconds of compressing

/**
 * @param {string} build names the versions of the runtime and of our Python
 * @returns {Promise<ArrayBuffer | undefined>}
 */
export async function loadSnapshot(build) {
  try {
    const compressed = await resultOf((await openStore("readonly")).get(build));
    return compressed && (await decompress(compressed));
  } catch (error) {
    console.warn(error);
    return undefined;
  }
}

/**
 * @param {string} build
 * @param {() => Uint8Array} takeSnapshot is called at once, before Python does anything more
 */
export async function saveSnapshot(build, takeSnapshot) {
  try {
    // Compressed, it is a quarter of the size, and gzip's checksum catches any damage.
    const memory = /** @type {Uint8Array<ArrayBuffer>} */ (takeSnapshot());
    const compressed = await compress(memory);
    const store = await openStore("readwrite");
    store.clear();
    store.put(compressed, build);
  } catch (error) {
    console.warn(error);
  }
}

/** @param {IDBTransactionMode} mode */
async function openStore(mode) {
  return (await openDatabase(NAME)).transaction(OBJECT_STORE, mode).objectStore(OBJECT_STORE);
}

/**
 * The player may be playing already, and all of it at once would freeze the page for seconds.
 * @param {Uint8Array<ArrayBuffer>} memory
 */
function compress(memory) {
  let start = 0;
  const slices = new ReadableStream({
    async pull(stream) {
      await new Promise((resolve) => setTimeout(resolve)); // keys and frames have their turn
      stream.enqueue(memory.subarray(start, start + SLICE_BYTES));
      start += SLICE_BYTES;
      if (start >= memory.length) stream.close();
    },
  });
  return new Response(slices.pipeThrough(new CompressionStream("gzip"))).arrayBuffer();
}

/** @param {ArrayBuffer} compressed */
function decompress(compressed) {
  const bytes = new Blob([compressed]).stream();
  return new Response(bytes.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}
