// Parent mode's records. They live in the extension's IndexedDB because content scripts can read `storage.local`
// in Firefox, and because importing or resetting the settings must leave them alone.

/**
 * @typedef {object} Records
 * @property {import("./lock.js").Lock} lock
 * @property {string} spentSetupCode hash of the last policy code that was used
 * @property {import("./summary.js").Log} log
 * @property {number} lastSeen when the extension was last known to be running
 */

const TABLE = "records";

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @returns {Promise<IDBDatabase>} */
function connect() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("feedveil-parent", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(TABLE);
    request.onsuccess = () => {
      request.result.onclose = () => (database = undefined);
      resolve(request.result);
    };
    request.onerror = () => {
      database = undefined;
      reject(request.error);
    };
  });
}

/**
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(table: IDBObjectStore) => IDBRequest<T>} work
 * @returns {Promise<T>} the request's result, once the transaction is committed
 */
async function transact(mode, work) {
  const transaction = (await (database ??= connect())).transaction(TABLE, mode);
  const request = work(transaction.objectStore(TABLE));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/**
 * @template {keyof Records} K
 * @param {K} key
 * @returns {Promise<Records[K] | undefined>}
 */
export function read(key) {
  return transact("readonly", (table) => table.get(key));
}

/**
 * @template {keyof Records} K
 * @param {K} key
 * @param {Records[K]} value
 */
export async function write(key, value) {
  await transact("readwrite", (table) => table.put(value, key));
}

/** @param {keyof Records} key */
export async function erase(key) {
  await transact("readwrite", (table) => table.delete(key));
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
