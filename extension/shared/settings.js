// The shape of the settings, their defaults, and the one check that every change passes.
import { FeedveilError } from "./errors.js";
import * as is from "./schema.js";
import { normaliseAuthor, siteOf } from "./sites.js";

const SETTINGS_VERSION = 1;

/** From mildest to strongest. */
export const ACTIONS = /** @type {const} */ (["leave", "tag", "annotate", "mask", "blur", "hide"]);
const COVER_ACTIONS = /** @type {const} */ (["blur", "hide"]);
const UNCHECKED_ACTIONS = /** @type {const} */ (["leave", "tag", "blur", "hide"]);
const REPLY_MODES = /** @type {const} */ (["same", "tag", "leave"]);
export const SENSITIVITIES = /** @type {const} */ (["lenient", "balanced", "strict"]);
export const CLASSES = /** @type {const} */ (["hate", "offensive"]);
export const KINDS = /** @type {const} */ (["swearing", "insults", "threats"]);
export const TARGETS = /** @type {const} */ ([
  "ethnicity",
  "religion",
  "gender",
  "sexuality",
  "age",
  "disability",
  "origin",
  "other",
]);

/** The value of `pausedUntil` for a pause with no end. */
export const UNTIL_RESUMED = Number.MAX_SAFE_INTEGER;

export const SHORT_PAUSE_MINUTES = 15;
export const MAX_FILE_BYTES = 20_000_000;
const MAX_LIST_LENGTH = 20_000;
const MAX_ENTRY_LENGTH = 300;

/**
 * @typedef {(typeof ACTIONS)[number]} Action
 * @typedef {(typeof SENSITIVITIES)[number]} Sensitivity
 * @typedef {(typeof CLASSES)[number]} FlaggedClass
 * @typedef {(typeof KINDS)[number]} Kind
 * @typedef {(typeof TARGETS)[number]} Target
 * @typedef {{action: Action, sensitivity: Sensitivity}} ClassSettings
 * @typedef {{enabled?: boolean, hate?: Partial<ClassSettings>, offensive?: Partial<ClassSettings>}} SiteSettings
 * @typedef {{site: string, author: string}} TrustedAuthor
 * @typedef {{word: string, until?: number}} MutedWord
 */

/**
 * @typedef {object} Settings
 * @property {number} version
 * @property {ClassSettings} hate
 * @property {ClassSettings} offensive
 * @property {Record<Kind, boolean>} kinds True means filtered.
 * @property {Record<Target, boolean>} targets True means filtered.
 * @property {(typeof UNCHECKED_ACTIONS)[number]} unchecked For a language that the model cannot judge.
 * @property {(typeof REPLY_MODES)[number]} replies
 * @property {boolean} failClosed Keep posts covered while the server does not answer.
 * @property {boolean} allSites
 * @property {boolean} privateMessages
 * @property {Record<string, SiteSettings>} sites
 * @property {TrustedAuthor[]} trustedAuthors
 * @property {MutedWord[]} mutedWords
 * @property {(typeof COVER_ACTIONS)[number]} mutedAction
 * @property {number} pausedUntil Milliseconds since 1970.
 * @property {string} server
 */

/**
 * A JSON merge patch: objects merge, lists replace, and null removes.
 * @template T
 * @typedef {T extends unknown[] ? T : T extends object ? {[K in keyof T]?: Patch<T[K]> | null} : T} Patch
 */

/**
 * @template {string} K
 * @template V
 * @param {readonly K[]} keys
 * @param {V} value
 */
const each = (keys, value) => /** @type {Record<K, V>} */ (Object.fromEntries(keys.map((key) => [key, value])));

/** @type {Readonly<Settings>} */
export const DEFAULT_SETTINGS = {
  version: SETTINGS_VERSION,
  hate: { action: "blur", sensitivity: "balanced" },
  offensive: { action: "tag", sensitivity: "balanced" },
  kinds: each(KINDS, true),
  targets: each(TARGETS, true),
  unchecked: "leave",
  replies: "same",
  failClosed: false,
  allSites: false,
  privateMessages: false,
  sites: {},
  trustedAuthors: [],
  mutedWords: [],
  mutedAction: "blur",
  pausedUntil: 0,
  server: "http://127.0.0.1:8737",
};

const entry = is.text(MAX_ENTRY_LENGTH);

/** @type {is.Parser<string>} */
export const parseSite = (value, path) => {
  const name = entry(value, path).trim();
  const site = siteOf(name.includes("://") ? name : `https://${name}`);
  if (!site || !/^[\w-]+(\.[\w-]+)*$/.test(site)) throw is.invalid(path, "must be a site's name, such as example.org");
  return site;
};

/**
 * Only this computer may be the server. It listens on IPv4 alone, so "localhost" is stored as 127.0.0.1.
 * @type {is.Parser<string>}
 */
const parseServer = (value, path) => {
  const address = entry(value, path).trim();
  const url = URL.parse(address.includes("://") ? address : `http://${address}`);
  if (url?.protocol !== "http:" || !["127.0.0.1", "localhost"].includes(url.hostname) || url.username) {
    throw is.invalid("The server address", `must be on this computer, such as ${DEFAULT_SETTINGS.server}`);
  }
  url.hostname = "127.0.0.1";
  return url.origin;
};

const action = is.oneOf(ACTIONS);
const sensitivity = is.oneOf(SENSITIVITIES);
const classSettings = is.object({ action, sensitivity });
const classOverride = is.optional(is.object({ action: is.optional(action), sensitivity: is.optional(sensitivity) }));

/** @type {is.Parser<string>} */
const author = (value, path) => entry(normaliseAuthor(entry(value, path)), path);

/** @type {is.Parser<TrustedAuthor>} */
const trustedAuthor = is.object({ site: parseSite, author });

/** @type {is.Parser<MutedWord>} */
const mutedWord = is.object({ word: entry, until: is.optional(is.wholeNumber) });

/** @type {is.Parser<Settings>} */
const settingsFields = is.object({
  version: is.wholeNumber,
  hate: classSettings,
  offensive: classSettings,
  kinds: is.object(each(KINDS, is.boolean)),
  targets: is.object(each(TARGETS, is.boolean)),
  unchecked: is.oneOf(UNCHECKED_ACTIONS),
  replies: is.oneOf(REPLY_MODES),
  failClosed: is.boolean,
  allSites: is.boolean,
  privateMessages: is.boolean,
  sites: is.dictionary(
    parseSite,
    is.object({ enabled: is.optional(is.boolean), hate: classOverride, offensive: classOverride }),
    MAX_LIST_LENGTH,
  ),
  trustedAuthors: is.distinct(is.list(trustedAuthor, MAX_LIST_LENGTH), ({ site, author }) => `${site} ${author}`),
  mutedWords: is.distinct(is.list(mutedWord, MAX_LIST_LENGTH), ({ word }) => word.toLowerCase()),
  mutedAction: is.oneOf(COVER_ACTIONS),
  pausedUntil: is.wholeNumber,
  server: parseServer,
});

/**
 * @param {unknown} value
 * @returns {Settings}
 */
export function parseSettings(value) {
  const version = is.isObject(value) ? value.version : undefined;
  if (typeof version === "number" && version > SETTINGS_VERSION) {
    throw new FeedveilError("newer", "These settings are from a newer Feedveil. Update the extension to use them.");
  }
  if (version !== SETTINGS_VERSION) throw is.invalid("settings.version", `must be ${SETTINGS_VERSION}`);
  return settingsFields(value, "settings");
}

/**
 * @param {Settings} settings
 * @param {Patch<Settings>} patch
 * @returns {Settings} A checked copy.
 */
export function applyPatch(settings, patch) {
  return parseSettings(merge(settings, patch));
}

/**
 * @param {unknown} base
 * @param {unknown} patch
 * @returns {unknown}
 */
function merge(base, patch) {
  if (!is.isObject(patch)) return patch;
  const merged = new Map(is.isObject(base) ? Object.entries(base) : []);
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) merged.delete(key);
    else merged.set(key, merge(merged.get(key), value));
  }
  return Object.fromEntries(merged);
}

/** @param {Settings} settings */
export function isPaused(settings) {
  return settings.pausedUntil > Date.now();
}
