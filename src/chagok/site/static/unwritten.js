// The changes that were still being written when a page closed.
//
// A busy browser may drop a closing page's writes to IndexedDB, but `localStorage` is written at
// once. So the changes are left there too, and the next write, by any tab, takes them and makes
// them again. That is harmless if they were stored after all, because nothing has been written
// since.

const STORAGE_KEY = "chagok-unwritten-1"; // the number is the format's version

/** @param {Map<string, unknown>} changes */
export function leaveUnwritten(changes) {
  const pairs = [...changes].map(([key, value]) => [
    key,
    value instanceof Uint8Array ? textOf(value) : null,
  ]);
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(pairs));
  } catch {
    // Storage is blocked or full, so all depends on the write to IndexedDB.
  }
}

/** @returns {Map<string, unknown>} */
export function takeUnwritten() {
  try {
    /** @type {[string, string | null][]} */
    const pairs = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "[]");
    const changes = new Map(
      pairs.map(([key, text]) => [key, text === null ? undefined : bytesOf(text)]),
    );
    localStorage.removeItem(STORAGE_KEY);
    return changes;
  } catch {
    return new Map(); // storage is blocked, or what is there cannot be read
  }
}

/**
 * `localStorage` holds only text, so each byte becomes the character with that number.
 * @param {Uint8Array} bytes
 */
const textOf = (bytes) => Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");

/** @param {string} text */
const bytesOf = (text) => Uint8Array.from(text, (character) => character.charCodeAt(0));
