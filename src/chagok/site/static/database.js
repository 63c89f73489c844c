// IndexedDB, the browser's own database, with promises in place of its callbacks. Each of our
// databases has a single object store, which is a table of values by key.

export const OBJECT_STORE = "records";
const VERSION = 1;
const TIMEOUT_MS = 20_000; // some browsers never answer at all

/** @param {string} name */
export async function openDatabase(name) {
  const opening = indexedDB.open(name, VERSION);
  opening.onupgradeneeded = () => opening.result.createObjectStore(OBJECT_STORE);
  const database = await resultOf(opening);
  database.onversionchange = () => database.close();
  return database;
}

/**
 * Wait for a request to be answered.
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
export function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
    setTimeout(() => reject(new DOMException("", "TimeoutError")), TIMEOUT_MS);
  });
}

/**
 * Commit a transaction at once, since the page may be closing, and wait until it is stored.
 * @param {IDBTransaction} transaction
 * @returns {Promise<void>}
 */
export function commit(transaction) {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve();
    transaction.onabort = () => reject(transaction.error);
    setTimeout(() => reject(new DOMException("", "TimeoutError")), TIMEOUT_MS);
    transaction.commit();
  });
}
