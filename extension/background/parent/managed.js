// Reads the browser policy.
import { PRESET_NAMES } from "../../shared/parent.js";
import { isObject } from "../../shared/schema.js";
import { exclusively, read, write } from "./store.js";

/** @import {PresetName} from "../../shared/parent.js" */

/**
 * @typedef {object} Policy
 * @property {PresetName} [preset]
 * @property {boolean} [allSites]
 * @property {boolean} [privateMessages]
 * @property {boolean} [coverUnchecked]
 * @property {number} [serverPort]
 * @property {string} [setupCodeHash]
 */

const FIRST_READ_PATIENCE_MS = 1000;
const CONFIRMATION_PATIENCE_MS = 5000;

/** @type {Promise<void>} */
let latestRead = Promise.resolve();
/** @type {Promise<unknown>} */
let firstRead = Promise.resolve();

/**
 * Call at the background's top level.
 * @param {() => unknown} changed
 */
export function followPolicy(changed) {
  const refresh = () => (latestRead = storePolicy(changed));
  firstRead = waitAtMost(refresh(), FIRST_READ_PATIENCE_MS);
  chrome.storage.onChanged.addListener((_changes, area) => area === "managed" && refresh());
}

/** @param {() => unknown} changed */
function storePolicy(changed) {
  return exclusively("policy", async () => {
    // Firefox rejects the read when there is no policy.
    const policy = parsePolicy(await chrome.storage.managed.get(null).catch(() => ({})));
    const [before, now] = [await read("policy"), JSON.stringify(policy)];
    if (JSON.stringify(before) === now) return;
    await write("policy", policy);
    if (before || now !== "{}") void changed();
  });
}

/**
 * The policy as last read. Chromium holds managed storage back for seconds after it starts, which posts cannot wait for.
 * @returns {Promise<Policy>}
 */
export async function readPolicy() {
  return (await read("policy")) ?? (await firstRead.then(() => read("policy"))) ?? {};
}

/** Gives a policy that is new since the browser last ran time to arrive, before a PIN is chosen. */
export function policyConfirmed() {
  return waitAtMost(latestRead, CONFIRMATION_PATIENCE_MS);
}

/**
 * @param {Promise<void>} work
 * @param {number} milliseconds
 */
function waitAtMost(work, milliseconds) {
  return Promise.race([work, new Promise((resolve) => setTimeout(resolve, milliseconds))]);
}

/**
 * Firefox checks no schema, so any value may arrive. A preset that is misspelt counts as the stricter one.
 * @param {unknown} values
 * @returns {Policy}
 */
function parsePolicy(values) {
  if (!isObject(values)) return {};
  const { preset, serverPort, setupCodeHash } = values;
  const name = String(preset).trim().toLowerCase();
  const port = Number(serverPort);
  return {
    preset: preset ? (PRESET_NAMES.find((known) => known === name) ?? "child") : undefined,
    allSites: parseFlag(values.allSites),
    privateMessages: parseFlag(values.privateMessages),
    coverUnchecked: parseFlag(values.coverUnchecked),
    serverPort: Number.isInteger(port) && port > 0 && port < 65536 ? port : undefined,
    setupCodeHash: typeof setupCodeHash === "string" ? setupCodeHash.toLowerCase() : undefined,
  };
}

/**
 * The Windows registry has only 0 and 1.
 * @param {unknown} value
 */
function parseFlag(value) {
  return value === undefined ? undefined : !["false", "0"].includes(String(value).toLowerCase());
}
