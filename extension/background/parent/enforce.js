// The settings that parent mode and the browser's policy hold in place.
import { PRESETS } from "../../shared/parent.js";
import { DEFAULT_SETTINGS } from "../../shared/settings.js";
import { parentStatus } from "./lock.js";
import { readPolicy } from "./managed.js";

/** @import {Settings} from "../../shared/settings.js" */
/** @import {Policy} from "./managed.js" */

/**
 * @param {Settings} stored
 * @returns {Promise<Settings>} The settings in force.
 */
export async function enforce(stored) {
  const [policy, { active }] = await Promise.all([readPolicy(), parentStatus()]);
  return { ...underPolicy(stored, policy), failClosed: stored.failClosed || active };
}

/**
 * A preset also voids every local exception, since the child may have made it before the policy came.
 * @param {Settings} settings
 * @param {Policy} policy
 * @returns {Settings}
 */
function underPolicy(settings, { preset, allSites, privateMessages, coverUnchecked, serverPort }) {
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
