// The lock's state, for the pages that show it.
import { send } from "../../shared/messages.js";
import { UNLOCK_MINUTES } from "../../shared/parent.js";
import { watch } from "../state.js";

/** @import {ParentStatus} from "../../shared/parent.js" */
/** @import {Settings} from "../../shared/settings.js" */

/** @param {(status: ParentStatus, settings: Settings) => unknown} draw */
export function watchParent(draw) {
  watch(async ({ settings }) => draw(await send("parent.status"), settings));
}

/** @param {ParentStatus} status */
export function describeLock({ active, locked, managed, unlockedUntil }) {
  if (!active) return "Parent mode is off";
  if (locked) return managed ? "Locked by a browser policy" : "Parent mode is locked";
  return `Unlocked until ${new Date(unlockedUntil).toLocaleTimeString([], { timeStyle: "short" })}`;
}

/** @param {ParentStatus} status */
export function lockHint({ locked, hasPin, acceptsSetupCode }) {
  if (!locked) return "Covered posts can be shown until then. Feedveil locks again by itself.";
  if (hasPin) return `The PIN lets you show posts and change settings for ${UNLOCK_MINUTES} minutes.`;
  return acceptsSetupCode
    ? "There is no PIN yet. A parent can choose one with the set-up code that came with the policy."
    : "There is no PIN, so covered posts cannot be shown. The command “feedveil policy” gives a code for choosing one.";
}

/** @param {"parent" | "summary"} name */
export function openPage(name) {
  return chrome.tabs.create({ url: chrome.runtime.getURL(`ui/parent/${name}.html`) });
}
