// IndexedDB, with promises. Each of our databases has one store.

export const RECORDS = "records";
const VERSION = 1;
const PATIENCE = 20_000; // some browsers never answer at all

/** @param {string} name */
export async function openDatabase(name) {
  const opening = indexedDB.open(name, VERSION);
  opening.onupgradeneeded = () => opening.result.createObjectStore(RECORDS);
  const database = await answerTo(opening);
  database.onversionchange = () => database.close();
  return database;
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
export function answerTo(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
    setTimeout(() => reject(new DOMException("", "TimeoutError")), PATIENCE);
  });
}
