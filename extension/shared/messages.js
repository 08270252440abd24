// Every message to the background, as [what is sent, what comes back].
// On the wire a request is {type, ...fields}, and its answer is {value} or {error: {code, message}}.
// The background itself sends only {type: "refresh"}, to every page: ask again, since the answers may have changed.
import { FeedveilError } from "./errors.js";

/** @import {AuditMessages} from "../background/audit/types.js" */
/** @import {Counts} from "./counts.js" */
/** @import {ParentMessages} from "./parent.js" */
/** @import {ModelInfo, ScoredLabel} from "./rule.js" */
/** @import {Patch, Settings} from "./settings.js" */
/** @import {Verdict} from "./verdict.js" */

/**
 * @typedef {object} Post
 * @property {string} text
 * @property {string} [author]
 * @property {string} [id] The site's own.
 * @property {string} [link]
 * @property {number} [position] In the feed, from 0.
 * @property {boolean} [reply]
 * @property {boolean} [quote]
 * @property {boolean} [private] A private message.
 */

/**
 * @typedef {object} PageConfig
 * @property {boolean} filters Have posts judged, and draw the verdicts.
 * @property {boolean} records Report every post to the running audit.
 * @property {boolean} locked Revealing, correcting and trusting will be refused.
 * @property {boolean} parentMode Covered text must be unreadable by any means.
 * @property {boolean} failClosed
 * @property {boolean} privateMessages
 */

/**
 * @typedef {{text: string, label: ScoredLabel, site: string, time: number}} Correction
 * @typedef {{address: string, up: boolean, problem?: string, model?: ModelInfo}} ServerStatus
 * @typedef {"recorded" | "left out"} AuditPart What the running audit does with a page.
 * @typedef {{site?: string, counts: Counts, noPosts: boolean, audit?: AuditPart}} TabStatus
 */

/**
 * @typedef {object} SettingsState
 * @property {Settings} settings In force: the user's own, under the browser's policy.
 * @property {boolean} locked
 * @property {boolean} auditing
 * @property {string} [problem] Why the stored settings could not be read.
 */

/**
 * All that a content script may send. `generic` says that the page has no adapter of its own.
 * @typedef {{
 *   "page.config": [{fresh?: boolean, generic?: boolean}, PageConfig],
 *   "page.judge": [{posts: Post[]}, Verdict[]],
 *   "page.explain": [{posts: Post[]}, Verdict[]],
 *   "page.record": [{posts: Post[], generic?: boolean}, void],
 *   "page.noPosts": [{noPosts: boolean, generic?: boolean}, void],
 *   "page.reveal": [{}, void],
 *   "page.correct": [{text: string, label: ScoredLabel | null}, void],
 *   "page.trust": [{author: string}, void],
 * }} PageMessages
 */

/**
 * @typedef {{
 *   "settings.get": [{}, SettingsState],
 *   "settings.update": [{patch: Patch<Settings>}, void],
 *   "settings.reset": [{}, void],
 *   "settings.export": [{}, string],
 *   "settings.import": [{file: string}, void],
 *   "corrections.list": [{}, Correction[]],
 *   "corrections.set": [{text: string, label: ScoredLabel | null}, void],
 *   "corrections.clear": [{}, void],
 *   "server.check": [{}, ServerStatus],
 *   "tab.status": [{tabId: number}, TabStatus],
 *   "settings.preview": [{texts: string[], patch?: Patch<Settings>}, Verdict[]],
 * }} UiMessages
 */

/** @typedef {PageMessages & UiMessages & ParentMessages & AuditMessages} Messages */

/**
 * @template {keyof Messages} T
 * @param {T} type
 * @param {Messages[T][0]} [fields]
 * @returns {Promise<Messages[T][1]>}
 */
export async function send(type, fields) {
  const { value, error } = await chrome.runtime.sendMessage({ ...fields, type });
  if (error) throw new FeedveilError(error.code, error.message);
  return value;
}

/** The extension was updated or removed, and this script can no longer reach it. */
export function isOrphaned() {
  return !chrome.runtime?.id;
}
