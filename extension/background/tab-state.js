// What each tab has seen since its page was opened. It holds no text, and outlives the worker in `storage.session`.
import { noCounts } from "../shared/counts.js";
import { trimOldest } from "../shared/trim.js";
import { digest } from "./digest.js";

/** @import {Counts} from "../shared/counts.js" */
/** @import {Post, TabStatus} from "../shared/messages.js" */
/** @import {Label} from "../shared/rule.js" */
/** @import {Verdict} from "../shared/verdict.js" */
/** @typedef {TabStatus & {seen: Map<string, Label>}} TabState */

const MAX_SEEN = 5000;
const SAVE_DELAY_MS = 250;
// A post keeps its opening when "Show more" lengthens it.
const OPENING_LENGTH = 100;

/** @type {Map<number, Promise<TabState>>} */
const states = new Map();
/** @type {Set<number>} */
const unsaved = new Set();

/** @param {number} tabId */
const keyOf = (tabId) => `tab/${tabId}`;

/**
 * @param {string} [site]
 * @returns {TabState}
 */
const blank = (site) => ({ site, counts: noCounts(), noPosts: false, seen: new Map() });

/** @param {number} tabId */
function stateOf(tabId) {
  const state =
    states.get(tabId) ??
    chrome.storage.session.get(keyOf(tabId)).then(({ [keyOf(tabId)]: json }) => {
      if (typeof json !== "string") return blank();
      const stored = JSON.parse(json);
      return /** @type {TabState} */ ({ ...stored, seen: new Map(stored.seen) });
    });
  states.set(tabId, state);
  return state;
}

/** @param {number} tabId */
function saveSoon(tabId) {
  if (unsaved.has(tabId)) return;
  unsaved.add(tabId);
  setTimeout(async () => {
    unsaved.delete(tabId);
    const state = await states.get(tabId);
    if (state)
      await chrome.storage.session.set({ [keyOf(tabId)]: JSON.stringify({ ...state, seen: [...state.seen] }) });
  }, SAVE_DELAY_MS);
}

/**
 * @param {number} tabId
 * @returns {Promise<TabStatus>}
 */
export async function tabStatus(tabId) {
  const { site, counts, noPosts, audit } = await stateOf(tabId);
  return { site, counts, noPosts, audit };
}

/**
 * @param {number} tabId
 * @param {string} site
 */
export function startPage(tabId, site) {
  states.set(tabId, Promise.resolve(blank(site)));
  saveSoon(tabId);
}

/** @param {number} tabId */
export async function forgetTab(tabId) {
  states.delete(tabId);
  await chrome.storage.session.remove(keyOf(tabId));
}

/**
 * @template {"noPosts" | "audit"} K
 * @param {number} tabId
 * @param {K} field
 * @param {TabState[K]} value
 * @returns {Promise<boolean>} Whether that is news.
 */
export async function setStatus(tabId, field, value) {
  const state = await stateOf(tabId);
  if (state[field] === value) return false;
  state[field] = value;
  saveSoon(tabId);
  return true;
}

/**
 * Counts each post once, under its latest label.
 * @param {number} tabId
 * @param {string} site
 * @param {Post[]} posts
 * @param {Verdict[]} verdicts
 * @returns {Promise<Counts>} Of the posts that were new.
 */
export async function countPosts(tabId, site, posts, verdicts) {
  const names = posts.map(({ id, author, text }) => digest(`${id} ${author} ${text.slice(0, OPENING_LENGTH)}`));
  const [state, keys] = await Promise.all([stateOf(tabId), Promise.all(names)]);
  if (state.site !== site) Object.assign(state, blank(site));
  const added = noCounts();
  for (const [index, key] of keys.entries()) {
    const verdict = verdicts[index];
    if (!verdict || verdict.cause === "unavailable") continue;
    const earlier = state.seen.get(key);
    if (earlier) state.counts[earlier]--;
    else added[verdict.label]++;
    state.counts[verdict.label]++;
    state.seen.delete(key);
    state.seen.set(key, verdict.label);
  }
  trimOldest(state.seen, MAX_SEEN);
  saveSoon(tabId);
  return added;
}
