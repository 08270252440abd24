// Key-value stores in the extension's IndexedDB, which content scripts, unlike `storage.local`, cannot reach.
import { remembered } from "./remembered.js";

const TABLE = "records";

/**
 * A write resolves once it is on disk, and either happens whole or not at all.
 * @param {string} name
 */
export function openStore(name) {
  /** @returns {Promise<IDBDatabase>} */
  const connect = () =>
    new Promise((resolve, reject) => {
      const request = indexedDB.open(name, 1);
      request.onupgradeneeded = () => request.result.createObjectStore(TABLE);
      request.onsuccess = () => {
        request.result.onclose = connection.forget;
        resolve(request.result);
      };
      request.onerror = () => reject(request.error);
    });
  const connection = remembered(connect);

  /**
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(table: IDBObjectStore) => IDBRequest<T>} work
   * @returns {Promise<T>}
   */
  async function transact(mode, work) {
    const transaction = (await connection.get()).transaction(TABLE, mode, { durability: "strict" });
    const request = work(transaction.objectStore(TABLE));
    return new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
    });
  }

  return {
    /** @param {string} key */
    get: (key) => transact("readonly", (table) => table.get(key)),
    getAll: () => transact("readonly", (table) => table.getAll()),
    keys: () => transact("readonly", (table) => table.getAllKeys()),
    /**
     * @param {string} key
     * @param {unknown} value
     */
    put: (key, value) => transact("readwrite", (table) => table.put(value, key)),
    /** @param {string} key */
    delete: (key) => transact("readwrite", (table) => table.delete(key)),
    clear: () => transact("readwrite", (table) => table.clear()),
  };
}
