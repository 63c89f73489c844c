// The player's settings, replays and scores, as bytes by key. `hosts/browser/store.py` says what
// the keys are.
//
// IndexedDB only ever answers later, and Python cannot wait for it. So every record is read into
// memory at the start, and Python reads from there. A change is made in three places:
//
//     put, remove --> this tab's memory       at once
//                 --> IndexedDB               as soon as Python has returned
//                 --> other tabs' memory      by a broadcast, sent with that write

import { OBJECT_STORE, resultOf, openDatabase } from "./database.js";

const NAME = "chagok";

/** @typedef {Map<string, Uint8Array | undefined>} Changes `undefined` stands for a removal */

export class RecordStore {
  fault = ""; // why the database could not be opened; if so, records last only as long as the tab
  /** @type {IDBDatabase | undefined} */
  #database;
  /** @type {Map<string, unknown>} */
  #records = new Map();
  /** @type {Changes} */
  #unwritten = new Map();
  #otherTabs = new BroadcastChannel(NAME);
  #onWriteFailed;

  /** @param {(reason: string) => void} onWriteFailed */
  constructor(onWriteFailed) {
    this.#onWriteFailed = onWriteFailed;
    this.#otherTabs.onmessage = ({ data }) => this.#updateMemory(data);
  }

  /** @param {(reason: string) => void} onWriteFailed */
  static async open(onWriteFailed) {
    const store = new RecordStore(onWriteFailed);
    try {
      await store.#load();
    } catch (error) {
      store.fault = reasonOf(error);
    }
    return store;
  }

  /** @param {string} prefix */
  keys(prefix) {
    return [...this.#records.keys()].filter((key) => key.startsWith(prefix));
  }

  /** @param {string} key */
  get(key) {
    const value = this.#records.get(key);
    // A value that is not bytes is damaged. Python gets no bytes for it, and reports it as such.
    return value === undefined || value instanceof Uint8Array ? value : new Uint8Array();
  }

  /**
   * @param {string} key
   * @param {PyBytes} value
   */
  put(key, value) {
    this.#change(key, value.toJs());
  }

  /** @param {string} key */
  remove(key) {
    this.#change(key, undefined);
  }

  async #load() {
    const database = await openDatabase(NAME);
    const store = database.transaction(OBJECT_STORE).objectStore(OBJECT_STORE);
    const [keys, values] = await Promise.all([
      resultOf(store.getAllKeys()),
      resultOf(store.getAll()),
    ]);
    this.#records = new Map(keys.map((key, index) => [String(key), values[index]]));
    this.#database = database;
  }

  /** @param {Changes} changes */
  #updateMemory(changes) {
    for (const [key, value] of changes) {
      if (value) this.#records.set(key, value);
      else this.#records.delete(key);
    }
  }

  /**
   * @param {string} key
   * @param {Uint8Array | undefined} value
   */
  #change(key, value) {
    this.#updateMemory(new Map([[key, value]]));
    this.#unwritten.set(key, value);
    queueMicrotask(() => this.#write());
  }

  /**
   * Write all that Python has just changed in one transaction, so that either all of it is stored
   * or none. If that fails, it is tried again with the next change.
   */
  #write() {
    const changes = this.#unwritten;
    if (!this.#database || !changes.size) return;
    this.#unwritten = new Map();
    const retryLater = (/** @type {unknown} */ error) => {
      for (const key of changes.keys()) this.#unwritten.set(key, this.get(key));
      this.#onWriteFailed(reasonOf(error));
    };
    try {
      const transaction = this.#database.transaction(OBJECT_STORE, "readwrite");
      const store = transaction.objectStore(OBJECT_STORE);
      for (const [key, value] of changes) {
        if (value) store.put(value, key);
        else store.delete(key);
      }
      transaction.onabort = () => retryLater(transaction.error);
      transaction.commit(); // at once, since the page may be closing
      this.#otherTabs.postMessage(changes);
    } catch (error) {
      retryLater(error);
    }
  }
}

/** @param {unknown} error */
const reasonOf = (error) => (error instanceof Error ? error.name : String(error));
