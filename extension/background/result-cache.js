// The most recently used results. They are mirrored in `storage.session`, which outlives the worker, stays in memory
// and is closed to content scripts.
import { trimOldest } from "../shared/trim.js";

/** @import {Result} from "../shared/rule.js" */

const PREFIX = "result/";
const MAX_RESULTS = 3000;
// With the count above, this keeps the cache under half of the 10 MB that the area holds.
const MAX_STORED_LENGTH = 1500;

/** @type {Map<string, string>} Least recently used first. */
const entries = new Map();

export const cacheRestored = chrome.storage.session.get(null).then((stored) => {
  for (const [key, json] of Object.entries(stored)) {
    if (key.startsWith(PREFIX) && typeof json === "string") entries.set(key, json);
  }
});

/**
 * @param {string} model The model's hash.
 * @param {string} name
 */
const keyOf = (model, name) => `${PREFIX}${model}/${name}`;

/**
 * @param {string} model
 * @param {string} name
 * @returns {Result | undefined}
 */
export function cachedResult(model, name) {
  const key = keyOf(model, name);
  const json = entries.get(key);
  if (json === undefined) return undefined;
  entries.delete(key);
  entries.set(key, json);
  return JSON.parse(json);
}

/**
 * @param {string} model
 * @param {{name: string, result: Result | undefined}[]} scored
 */
export async function cacheResults(model, scored) {
  /** @type {Record<string, string>} */
  const added = {};
  for (const { name, result } of scored) {
    const json = JSON.stringify(result);
    entries.set(keyOf(model, name), json);
    if (json.length <= MAX_STORED_LENGTH) added[keyOf(model, name)] = json;
  }
  const evicted = trimOldest(entries, MAX_RESULTS);
  await Promise.all([chrome.storage.session.set(added), chrome.storage.session.remove(evicted)]);
}
