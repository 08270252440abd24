// The browser policy, and the settings that it pins.
import { PRESET_NAMES, PRESETS } from "../../shared/parent.js";
import { isObject } from "../../shared/schema.js";
import { DEFAULT_SETTINGS } from "../../shared/settings.js";

/** @import {PresetName} from "../../shared/parent.js" */
/** @import {Settings} from "../../shared/settings.js" */

/**
 * @typedef {object} Policy
 * @property {PresetName} [preset]
 * @property {boolean} [allSites]
 * @property {boolean} [privateMessages]
 * @property {boolean} [coverUnchecked]
 * @property {number} [serverPort]
 * @property {string} [setupCodeHash]
 */

/** @type {Promise<Policy> | undefined} */
let policy;

/** @returns {Promise<Policy>} Empty when there is none; Firefox then rejects the read. */
export function readPolicy() {
  return (policy ??= chrome.storage.managed.get(null).then(parsePolicy, () => ({})));
}

/** @param {() => void} listener */
export function onPolicyChange(listener) {
  chrome.storage.onChanged.addListener((_changes, area) => {
    if (area !== "managed") return;
    policy = undefined;
    listener();
  });
}

/**
 * Firefox checks no schema, so any value may arrive. A preset that is misspelt counts as the stricter one.
 * @param {unknown} values
 * @returns {Policy}
 */
export function parsePolicy(values) {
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

/**
 * A preset also voids every local exception, since the child may have made it before the policy came.
 * @param {Settings} settings
 * @param {Policy} policy
 * @returns {Settings}
 */
export function underPolicy(settings, { preset, allSites, privateMessages, coverUnchecked, serverPort }) {
  const pinned = {
    ...settings,
    allSites: allSites ?? settings.allSites,
    privateMessages: privateMessages ?? settings.privateMessages,
  };
  if (preset) {
    const added = Object.entries(settings.sites).filter(([, site]) => site.enabled);
    Object.assign(pinned, PRESETS[preset], {
      sites: Object.fromEntries(added.map(([name]) => [name, { enabled: true }])),
      trustedAuthors: [],
      pausedUntil: 0,
      server: DEFAULT_SETTINGS.server,
    });
  }
  if (coverUnchecked !== undefined) pinned.unchecked = coverUnchecked ? "blur" : "tag";
  if (serverPort) pinned.server = `http://127.0.0.1:${serverPort}`;
  return pinned;
}
