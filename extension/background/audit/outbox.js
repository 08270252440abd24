// What an audit has seen and the server has not yet acknowledged, oldest first. It outlives the worker and the browser.
// Unless the audit keeps text, a post's text waits in session storage instead, which never reaches the disk.

/** @import {Audit, Gap, SeenPost} from "./types.js" */
/** @typedef {{auditId: string, post?: SeenPost, gap?: Gap, stoppedAt?: number, textKey?: string, order?: number}} Entry */

const BATCH_ENTRIES = 100;
const BATCH_CHARACTERS = 200_000;
// Session storage has one quota for the whole extension. Past this share of it, posts are recorded as failed.
const SESSION_BYTES = 6_000_000;

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @returns {Promise<IDBDatabase>} */
function open() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("feedveil-audit-outbox", 1);
    request.onupgradeneeded = () =>
      request.result
        .createObjectStore("entries", { keyPath: "order", autoIncrement: true })
        .createIndex("audit", "auditId");
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => T} work
 * @returns {Promise<T>} Once the transaction is on disk.
 */
async function transact(mode, work) {
  const transaction = (await (database ??= open())).transaction("entries", mode, { durability: "strict" });
  const result = work(transaction.objectStore("entries"));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/** @param {Entry[]} entries */
export async function append(entries) {
  await transact("readwrite", (store) => entries.forEach((entry) => store.add(entry)));
}

/**
 * @param {Audit} audit
 * @param {SeenPost[]} posts
 */
export async function appendPosts(audit, posts) {
  if (audit.keepText) return append(posts.map((post) => ({ auditId: audit.id, post })));
  /** @type {Record<string, string | undefined>} */
  const texts = {};
  const entries = posts.map(({ text, ...post }) => {
    const textKey = `audit/text/${crypto.randomUUID()}`;
    texts[textKey] = text;
    return { auditId: audit.id, post, textKey };
  });
  if ((await chrome.storage.session.getBytesInUse(null)) < SESSION_BYTES) await chrome.storage.session.set(texts);
  return append(entries);
}

/**
 * The oldest entries of the first audit whose id sorts after `afterId`.
 * @param {string} afterId
 * @returns {Promise<Entry[]>}
 */
export async function nextBatch(afterId) {
  const range = IDBKeyRange.lowerBound(afterId, true);
  /** @type {Entry[]} */
  const entries = (await transact("readonly", (store) => store.index("audit").getAll(range, BATCH_ENTRIES))).result;
  /** @type {Record<string, string>} */
  const texts = await chrome.storage.session.get(textKeys(entries));
  const batch = [];
  let characters = 0;
  for (const entry of entries) {
    if (entry.auditId !== entries[0]?.auditId || characters > BATCH_CHARACTERS) break;
    if (entry.post && entry.textKey) entry.post.text = texts[entry.textKey];
    characters += entry.post?.text?.length ?? 0;
    batch.push(entry);
  }
  return batch;
}

/** @param {Entry[]} entries */
export async function remove(entries) {
  await transact("readwrite", (store) => entries.forEach(({ order }) => store.delete(Number(order))));
  await chrome.storage.session.remove(textKeys(entries));
}

export async function size() {
  return (await transact("readonly", (store) => store.count())).result;
}

/** @param {Entry[]} entries */
function textKeys(entries) {
  return entries.flatMap(({ textKey }) => textKey ?? []);
}
