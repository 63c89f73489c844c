// Records in IndexedDB, with a copy in memory so that Python never has to wait for them.

import { RECORDS, answerTo, openDatabase } from "./database.js";

const NAME = "chagok";

/** @typedef {Map<string, Uint8Array | undefined>} Changes with nothing for a removal */

export class Shelf {
  fault = "";
  /** @type {IDBDatabase | undefined} */
  #database;
  /** @type {Map<string, unknown>} */
  #records = new Map();
  /** @type {Changes} */
  #unwritten = new Map();
  #otherTabs = new BroadcastChannel(NAME);
  #failed;

  /** @param {(reason: string) => void} failed told when a write does not go through */
  constructor(failed) {
    this.#failed = failed;
    this.#otherTabs.onmessage = ({ data }) => this.#remember(data);
  }

  /** @param {(reason: string) => void} failed */
  static async open(failed) {
    const shelf = new Shelf(failed);
    try {
      await shelf.#load();
    } catch (error) {
      shelf.fault = reasonOf(error);
    }
    return shelf;
  }

  /** @param {string} prefix */
  keys(prefix) {
    return [...this.#records.keys()].filter((key) => key.startsWith(prefix));
  }

  /** @param {string} key */
  get(key) {
    const value = this.#records.get(key);
    // What is not even bytes is still a record, and one that Python will fail to read.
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
    const store = database.transaction(RECORDS).objectStore(RECORDS);
    const [keys, values] = await Promise.all([
      answerTo(store.getAllKeys()),
      answerTo(store.getAll()),
    ]);
    this.#records = new Map(keys.map((key, at) => [String(key), values[at]]));
    this.#database = database;
  }

  /** @param {Changes} changes */
  #remember(changes) {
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
    this.#remember(new Map([[key, value]]));
    this.#unwritten.set(key, value);
    queueMicrotask(() => this.#write());
  }

  /** All that Python has just done, or none of it. What fails goes again with the next change. */
  #write() {
    const changes = this.#unwritten;
    if (!this.#database || !changes.size) return;
    this.#unwritten = new Map();
    const keep = (/** @type {unknown} */ error) => {
      for (const key of changes.keys()) this.#unwritten.set(key, this.get(key));
      this.#failed(reasonOf(error));
    };
    try {
      const transaction = this.#database.transaction(RECORDS, "readwrite");
      const store = transaction.objectStore(RECORDS);
      for (const [key, value] of changes) {
        if (value) store.put(value, key);
        else store.delete(key);
      }
      transaction.onabort = () => keep(transaction.error);
      transaction.commit(); // at once, since the page may be closing
      this.#otherTabs.postMessage(changes);
    } catch (error) {
      keep(error);
    }
  }
}

/** @param {unknown} error */
const reasonOf = (error) => (error instanceof Error ? error.name : String(error));
