// What parent mode refuses, and the settings that it holds in place.
import { FeedveilError } from "../../shared/errors.js";
import { applyPatch } from "../../shared/settings.js";
import { parentStatus } from "./lock.js";
import { readPolicy, underPolicy } from "./managed.js";

/** @import {Patch, Settings} from "../../shared/settings.js" */

/** Every other message, including any added later, is refused while locked. */
const ALLOWED_WHILE_LOCKED = new Set([
  "page.config",
  "page.judge",
  "page.explain",
  "page.noPosts",
  "settings.get",
  "server.check",
  "tab.status",
  "settings.preview",
  "audit.status",
  "parent.status",
  "parent.summary",
  "parent.openUnlock",
  "parent.lock",
  // These check the PIN or a code themselves.
  "parent.unlock",
  "parent.changePin",
  "parent.recover",
  "parent.turnOff",
]);

/**
 * @param {{type: string, patch?: unknown}} message
 * @param {() => Promise<Settings>} readSettings
 */
export async function checkMessage({ type, patch = {} }, readSettings) {
  if (ALLOWED_WHILE_LOCKED.has(type)) return;
  const { locked, managed } = await parentStatus();
  if (locked) throw new FeedveilError("locked", "Parent mode is locked. Ask a parent to unlock it.");
  const overruled =
    (type === "page.trust" && managed) ||
    (type === "settings.update" && (await isOverruled(await readSettings(), /** @type {Patch<Settings>} */ (patch))));
  if (overruled) {
    throw new FeedveilError("managed", `${managed ? "A browser policy" : "Parent mode or a policy"} sets this.`);
  }
}

/**
 * A change that would be saved and have no effect is better refused.
 * @param {Settings} settings
 * @param {Patch<Settings>} patch
 */
async function isOverruled(settings, patch) {
  const wanted = applyPatch(settings, patch);
  return JSON.stringify(await enforce(wanted)) !== JSON.stringify(wanted);
}

/**
 * @param {Settings} stored
 * @returns {Promise<Settings>} The settings in force.
 */
export async function enforce(stored) {
  const [policy, { active }] = await Promise.all([readPolicy(), parentStatus()]);
  return { ...underPolicy(stored, policy), failClosed: stored.failClosed || active };
}
