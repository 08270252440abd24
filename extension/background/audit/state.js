// In IndexedDB, which content scripts cannot read, since the token opens every stored audit.
import { openStore } from "../database.js";

/** @import {Audit} from "./types.js" */

/**
 * @typedef {object} State
 * @property {{server: string, token: string}} pairing
 * @property {Audit} audit The one that is running.
 * @property {number} recorded
 * @property {string} problem
 * @property {number} lastAwake When the browser was last known to be running the audit.
 * @property {{auditId: string, start: number}} outage Set while the server is not taking posts.
 */

const store = openStore("feedveil-audit");

/**
 * @template {keyof State} K
 * @param {K} key
 */
export function read(key) {
  return /** @type {Promise<State[K] | undefined>} */ (store.get(key));
}

/**
 * @template {keyof State} K
 * @param {K} key
 * @param {State[K] | undefined} value
 */
export async function write(key, value) {
  await store.put(key, value);
}

export async function isAuditRunning() {
  return Boolean(await read("audit"));
}
