// What parent mode refuses.
import { FeedveilError } from "../../shared/errors.js";
import { applyPatch } from "../../shared/settings.js";
import { readSettings } from "../settings-store.js";
import { enforce } from "./enforce.js";
import { parentStatus } from "./lock.js";

/** @import {Patch, Settings} from "../../shared/settings.js" */

/** Every other message, including any added later, is refused while locked. */
const ALLOWED_WHILE_LOCKED = new Set([
  "page.config",
  "page.judge",
  "page.explain",
  "page.record",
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
 * Throws unless the message may be acted on now.
 * @param {{type: string, patch?: Patch<Settings>}} message
 */
export async function authorize({ type, patch = {} }) {
  if (ALLOWED_WHILE_LOCKED.has(type)) return;
  const { locked, managed } = await parentStatus();
  if (locked) throw new FeedveilError("locked", "Parent mode is locked. Ask a parent to unlock it.");
  if ((type === "page.trust" && managed) || (type === "settings.update" && (await isOverruled(patch)))) {
    throw new FeedveilError("managed", `${managed ? "A browser policy" : "Parent mode or a policy"} sets this.`);
  }
}

/**
 * A change that would be saved and have no effect is better refused.
 * @param {Patch<Settings>} patch
 */
async function isOverruled(patch) {
  const wanted = applyPatch(await readSettings(), patch);
  return JSON.stringify(await enforce(wanted)) !== JSON.stringify(wanted);
}
