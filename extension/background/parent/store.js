// Parent mode's records. They have a database of their own, so that importing or resetting settings cannot touch them.
import { openStore } from "../database.js";

/**
 * @typedef {object} Records
 * @property {import("./lock.js").Lock} lock
 * @property {import("./managed.js").Policy} policy
 * @property {string} spentSetupCode Hash of the last policy code that was used.
 * @property {import("./summary.js").Log} log
 * @property {number} lastSeen When the extension was last known to be running.
 */

const store = openStore("feedveil-parent");

/**
 * The lock is consulted for every batch of posts, and only this worker writes.
 * @type {Map<keyof Records, unknown>}
 */
const known = new Map();

/**
 * @template {keyof Records} K
 * @param {K} key
 */
export async function read(key) {
  if (!known.has(key)) {
    const stored = await store.get(key);
    if (!known.has(key)) known.set(key, stored);
  }
  return /** @type {Records[K] | undefined} */ (known.get(key));
}

/**
 * @template {keyof Records} K
 * @param {K} key
 * @param {Records[K]} value
 */
export async function write(key, value) {
  await store.put(key, value);
  known.set(key, value);
}

/** @param {keyof Records} key */
export async function erase(key) {
  if ((await read(key)) === undefined) return;
  await store.delete(key);
  known.set(key, undefined);
}

/**
 * Runs `work` when no other work on the same record is under way.
 * @template T
 * @param {keyof Records} key
 * @param {() => Promise<T>} work
 * @returns {Promise<T>}
 */
export async function exclusively(key, work) {
  return await navigator.locks.request(`feedveil-parent-${key}`, work);
}
