// Python's memory just after it has started. Most of a start goes on compiling modules, which a
// later visit skips by loading this. Without it the page is only slower, so failures are ignored.

import { RECORDS, answerTo, openDatabase } from "./database.js";

const NAME = "chagok-snapshot";

/**
 * @param {string} edition of the runtime and of our Python
 * @returns {Promise<ArrayBuffer | undefined>}
 */
export async function loadSnapshot(edition) {
  try {
    const packed = await answerTo((await records("readonly")).get(edition));
    return packed && (await passThrough(packed, new DecompressionStream("gzip")));
  } catch (error) {
    console.warn(error);
    return undefined;
  }
}

/**
 * @param {string} edition
 * @param {() => Uint8Array} take called at once
 */
export async function saveSnapshot(edition, take) {
  try {
    // It comes to a quarter of the size, and gzip's checksum catches any damage.
    const memory = /** @type {Uint8Array<ArrayBuffer>} */ (take());
    const packed = await passThrough(memory, new CompressionStream("gzip"));
    const store = await records("readwrite");
    store.clear();
    store.put(packed, edition);
  } catch (error) {
    console.warn(error);
  }
}

/** @param {IDBTransactionMode} mode */
async function records(mode) {
  return (await openDatabase(NAME)).transaction(RECORDS, mode).objectStore(RECORDS);
}

/**
 * @param {BufferSource} data
 * @param {CompressionStream | DecompressionStream} stream
 */
function passThrough(data, stream) {
  return new Response(new Blob([data]).stream().pipeThrough(stream)).arrayBuffer();
}
