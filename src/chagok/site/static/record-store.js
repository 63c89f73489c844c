// The player's settings, replays and scores, as bytes by key. `hosts/browser/store.py` says what
// the keys are.
//
// IndexedDB only ever answers later, and Python cannot wait for it. So every record is read into
// memory at the start, and Python reads from there. A change is "pending" until IndexedDB answers:
//
//     put, remove --> pending --> written: it joins the stored records
//                             --> refused: it is forgotten, so that it cannot be shown as saved
//
// Either way Python is told, and `hosts/browser/storage_queue.py` passes that on to the screens.

import { OBJECT_STORE, commit, resultOf, openDatabase } from "./database.js";
import { leaveUnwritten, takeUnwritten } from "./unwritten.js";

const NAME = "chagok";

/** @typedef {Map<string, unknown>} Changes `undefined` stands for a removal */

export class RecordStore {
  fault = ""; // why the database could not be read at the start; if so, nothing is ever written
  changeCount = 0;
  outsideChanges = 0; // by another tab, by a reload of the records, or by a refused write
  /** @type {IDBDatabase | undefined} */
  #database;
  /** @type {Map<string, unknown>} */
  #stored = new Map();
  /** @type {Changes} */
  #pending = new Map();
  #otherTabs = new BroadcastChannel(NAME);
  #onWriteEnded;
  #closing = false;

  /** @param {(failure: string) => void} onWriteEnded is given "" if all went well */
  constructor(onWriteEnded) {
    this.#onWriteEnded = onWriteEnded;
    this.#otherTabs.onmessage = ({ data }) => {
      this.#noteAsStored(data);
      this.outsideChanges++;
    };
    addEventListener("pageshow", () => (this.#closing = false));
    addEventListener("pagehide", () => {
      this.#closing = true;
      this.#leaveUnwritten();
    });
  }

  /** @param {(failure: string) => void} onWriteEnded */
  static async open(onWriteEnded) {
    const store = new RecordStore(onWriteEnded);
    try {
      await store.#load();
    } catch (error) {
      store.fault = reasonOf(error);
    }
    store.#takeUnwritten();
    if (store.writing) await store.#write(store.changeCount);
    return store;
  }

  get writing() {
    return this.#pending.size > 0;
  }

  /** @param {string} prefix */
  keys(prefix) {
    const keys = [];
    for (const key of this.#stored.keys()) {
      if (key.startsWith(prefix) && !this.#pending.has(key)) keys.push(key);
    }
    for (const [key, value] of this.#pending) {
      if (key.startsWith(prefix) && value) keys.push(key);
    }
    return keys;
  }

  /** @param {string} prefix */
  joinedNames(prefix) {
    return this.keys(prefix)
      .map((key) => key.slice(prefix.length))
      .join("\n");
  }

  /** @param {string} key */
  get(key) {
    const value = this.#pending.has(key) ? this.#pending.get(key) : this.#stored.get(key);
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
    this.#stored = new Map(keys.map((key, index) => [String(key), values[index]]));
    this.outsideChanges++;
    this.#database?.close();
    this.#database = database;
  }

  /** They are older than our own changes, so ours win. */
  #takeUnwritten() {
    if (!this.fault) this.#pending = new Map([...takeUnwritten(), ...this.#pending]);
  }

  #leaveUnwritten() {
    if (this.writing && !this.fault) leaveUnwritten(this.#pending);
  }

  /** @param {Changes} changes */
  #noteAsStored(changes) {
    for (const [key, value] of changes) {
      if (value === undefined) this.#stored.delete(key);
      else this.#stored.set(key, value);
    }
  }

  /**
   * @param {string} key
   * @param {Uint8Array | undefined} value
   */
  #change(key, value) {
    this.#pending.set(key, value);
    const number = ++this.changeCount;
    queueMicrotask(() => this.#write(number)); // this runs as soon as Python has returned
  }

  /**
   * Write every pending change, and tell Python how it went.
   *
   * A write never waits for an earlier one, since the page may be closing. It repeats the earlier
   * one's changes instead, and so only the write of the newest change has anything to report.
   * @param {number} number which change this is
   */
  async #write(number) {
    const isNewest = () => number === this.changeCount;
    if (!isNewest()) return;
    this.#takeUnwritten();
    if (this.#closing) this.#leaveUnwritten();
    // Other tabs are told beforehand, because a tab that is closing never hears the outcome.
    this.#otherTabs.postMessage(this.#pending);
    const failure = this.fault || (await this.#commitOrReopen().then(() => "", reasonOf));
    if (!isNewest()) return;
    if (failure) {
      this.outsideChanges++;
      const keys = [...this.#pending.keys()];
      this.#otherTabs.postMessage(new Map(keys.map((key) => [key, this.#stored.get(key)])));
    }
    this.#pending.clear();
    this.#onWriteEnded(failure);
  }

  /** A browser may drop our connection at any time. iOS does when a tab is in the background. */
  async #commitOrReopen() {
    try {
      await this.#commitPending();
    } catch (error) {
      if (reasonOf(error) === "QuotaExceededError") throw error; // reopening would make no room
      await this.#load(); // all of it, since the records may have been cleared meanwhile
      await this.#commitPending();
    }
  }

  /** It is one transaction, so either all the changes are stored or none is. */
  async #commitPending() {
    if (!this.#database) throw new Error("the database is not open");
    const changes = new Map(this.#pending);
    const transaction = this.#database.transaction(OBJECT_STORE, "readwrite");
    const store = transaction.objectStore(OBJECT_STORE);
    for (const [key, value] of changes) {
      if (value) store.put(value, key);
      else store.delete(key);
    }
    await commit(transaction);
    this.#noteAsStored(changes);
  }
}

/**
 * This is never empty, since an empty reason would mean that nothing had failed.
 * @param {unknown} error
 */
const reasonOf = (error) => (error instanceof Error && error.name) || "UnknownError";
