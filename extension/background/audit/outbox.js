// What an audit has seen and the server has not yet acknowledged, oldest first. It outlives the worker and the browser.
// Unless the audit keeps text, a post's text waits in session storage instead, which never reaches the disk.
import { openStore } from "../database.js";

/** @import {Audit, Gap, SeenPost} from "./types.js" */
/** @typedef {{posts?: SeenPost[], gaps?: Gap[], stoppedAt?: number}} Parcel */
/** @typedef {{auditId: string, keys: string[], posts: SeenPost[], gaps: Gap[], stoppedAt?: number}} Batch */

const BATCH_PARCELS = 50;
const BATCH_POSTS = 100;
// Session storage has one quota for the whole extension. Past this share of it, posts are recorded as failed.
const SESSION_BYTES = 6_000_000;

// A parcel's key is "audit id/time and order/number of posts".
const store = openStore("feedveil-audit-outbox");
let order = 0;

/**
 * @param {string} auditId
 * @param {number} posts
 */
function newKey(auditId, posts) {
  return `${auditId}/${Date.now()}-${String(order++).padStart(9, "0")}/${posts}`;
}

/** @param {string} key */
function textKey(key) {
  return `audit/text/${key}`;
}

async function keys() {
  return (await store.keys()).map(String);
}

/**
 * @param {string} auditId
 * @param {Omit<Parcel, "posts">} parcel
 */
export async function add(auditId, parcel) {
  await store.put(newKey(auditId, 0), parcel);
}

/**
 * @param {Audit} audit
 * @param {SeenPost[]} posts
 */
export async function addPosts(audit, posts) {
  const key = newKey(audit.id, posts.length);
  if (!audit.keepText && (await chrome.storage.session.getBytesInUse(null)) < SESSION_BYTES) {
    await chrome.storage.session.set({ [textKey(key)]: posts.map(({ text }) => text) }).catch(console.error);
  }
  await store.put(key, { posts: audit.keepText ? posts : posts.map((post) => ({ ...post, text: undefined })) });
}

/** The audits that have something to send. */
export async function auditIds() {
  return [...new Set((await keys()).map((key) => key.slice(0, key.indexOf("/"))))];
}

export async function waitingPosts() {
  return (await keys()).reduce((sum, key) => sum + Number(key.split("/")[2]), 0);
}

/**
 * @param {string} auditId
 * @returns {Promise<Batch>} The audit's oldest parcels as one; with no keys if it has none.
 */
export async function nextBatch(auditId) {
  /** @type {Batch} */
  const batch = { auditId, keys: [], posts: [], gaps: [] };
  for (const key of (await keys()).filter((key) => key.startsWith(`${auditId}/`)).slice(0, BATCH_PARCELS)) {
    if (batch.posts.length >= BATCH_POSTS) break;
    const { posts = [], gaps = [], stoppedAt } = /** @type {Parcel} */ (await store.get(key));
    /** @type {Record<string, (string | null)[] | undefined>} */
    const { [textKey(key)]: texts } = await chrome.storage.session.get(textKey(key));
    batch.keys.push(key);
    batch.posts.push(...posts.map((post, index) => ({ ...post, text: post.text ?? texts?.[index] ?? undefined })));
    batch.gaps.push(...gaps);
    batch.stoppedAt ??= stoppedAt;
  }
  return batch;
}

/** @param {Batch} batch */
export async function remove(batch) {
  await Promise.all(batch.keys.map(store.delete));
  await chrome.storage.session.remove(batch.keys.map(textKey));
}
