// Parent mode's presets and messages.
import { DEFAULT_SETTINGS } from "./settings.js";

/** @import {Counts} from "./counts.js" */
/** @import {Settings} from "./settings.js" */

export const PRESET_NAMES = /** @type {const} */ (["child", "teen"]);
export const UNLOCK_MINUTES = 5;
export const WEEKS_KEPT = 5;

/**
 * @typedef {(typeof PRESET_NAMES)[number]} PresetName
 * @typedef {Pick<Settings, "hate" | "offensive" | "kinds" | "targets" | "replies" | "unchecked">} Preset
 */

const { kinds, targets } = DEFAULT_SETTINGS;

/** @type {Record<PresetName, Preset>} */
export const PRESETS = {
  child: {
    hate: { action: "blur", sensitivity: "strict" },
    offensive: { action: "blur", sensitivity: "strict" },
    kinds,
    targets,
    replies: "same",
    unchecked: "blur",
  },
  teen: {
    hate: { action: "blur", sensitivity: "balanced" },
    offensive: { action: "blur", sensitivity: "balanced" },
    kinds: { ...kinds, swearing: false },
    targets,
    replies: "same",
    unchecked: "tag",
  },
};

/**
 * The preset that the settings follow, whatever they do with other languages.
 * @param {Settings} settings
 * @returns {PresetName | "custom"}
 */
export function presetOf(settings) {
  const parts = /** @type {const} */ (["hate", "offensive", "kinds", "targets", "replies"]);
  /** @param {PresetName} name */
  const follows = (name) =>
    parts.every((part) => JSON.stringify(settings[part]) === JSON.stringify(PRESETS[name][part]));
  return PRESET_NAMES.find(follows) ?? "custom";
}

/**
 * @typedef {object} ParentStatus
 * @property {boolean} active Parent mode is on, by PIN or by policy.
 * @property {boolean} locked
 * @property {boolean} hasPin
 * @property {boolean} managed A browser policy sets the preset.
 * @property {boolean} acceptsSetupCode The policy has a code for choosing a PIN that has not been used yet.
 * @property {number} unlockedUntil Milliseconds since 1970; 0 when locked.
 * @property {number} retryAt When the next PIN may be tried.
 */

/**
 * @typedef {"off" | "paused" | "unlocked" | "site-off" | "no-access" | "no-posts" | "server"} GapKind
 * @typedef {{kind: GapKind, site?: string, start: number, end: number}} Gap A period without full protection.
 * @typedef {{start: number, sites: Record<string, Counts>}} Day From local midnight.
 * @typedef {{days: Day[], gaps: Gap[], wrongPins: number}} Week
 */

/** Stands for every site that the parent did not name, so that the summary is no browsing history. */
export const OTHER_SITES = "*";

/**
 * @typedef {{
 *   "parent.status": [{}, ParentStatus],
 *   "parent.setUp": [{pin: string, patch: import("./settings.js").Patch<Settings>}, {recoveryCode: string}],
 *   "parent.unlock": [{pin: string}, void],
 *   "parent.lock": [{}, void],
 *   "parent.changePin": [{pin: string, newPin: string}, {recoveryCode: string}],
 *   "parent.recover": [{code: string, newPin: string}, {recoveryCode: string}],
 *   "parent.turnOff": [{pin: string}, void],
 *   "parent.summary": [{weeksAgo: number}, Week],
 *   "parent.openUnlock": [{}, void],
 * }} ParentMessages
 */
