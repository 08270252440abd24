// Decides what goes into the weekly summary, and looks once a minute for gaps in protection.
import { OTHER_SITES } from "../../shared/parent.js";
import { isPaused, overridesFor } from "../../shared/settings.js";
import { ALL_SITES_ORIGINS, BUILT_IN_SITES, originsOf, siteOf } from "../../shared/sites.js";
import { parentStatus } from "./lock.js";
import { erase, read, write } from "./store.js";
import { addCounts, noteGap, readWeek } from "./summary.js";

/** @import {Counts} from "../../shared/messages.js" */
/** @import {Settings} from "../../shared/settings.js" */

export const WATCH_ALARM = "parent/watch";
const SESSION_SEEN = "parent/sessionSeen";
// The browser sends its start-up event just after the background starts.
const STARTUP_EVENT_MS = 3000;

let browserStarted = false;
/** @type {Promise<void> | undefined} */
let absenceChecked;

/** Call at the background's top level. */
export function startWatch() {
  chrome.runtime.onStartup.addListener(() => (browserStarted = true));
  chrome.runtime.onInstalled.addListener(() => (browserStarted = true));
  absenceChecked = noteAbsence();
}

/**
 * A disabled extension cannot keep a log. It shows afterwards: session storage is empty, and yet the browser has
 * neither started nor updated the extension.
 */
async function noteAbsence() {
  if ((await chrome.storage.session.get(SESSION_SEEN))[SESSION_SEEN]) return;
  const lastSeen = await read("lastSeen");
  if (lastSeen !== undefined) {
    await new Promise((resolve) => setTimeout(resolve, STARTUP_EVENT_MS));
    if (!browserStarted) await noteGap("off", { start: lastSeen });
  }
  await chrome.storage.session.set({ [SESSION_SEEN]: true });
}

/** @param {number} weeksAgo */
export async function summarise(weeksAgo) {
  await absenceChecked;
  return readWeek(weeksAgo);
}

/**
 * Notes the gaps that hold right now, and keeps the alarm going for as long as parent mode is on.
 * @param {() => Promise<Settings>} readSettings
 */
export async function checkProtection(readSettings) {
  const { active, locked } = await parentStatus();
  if (!active) {
    await Promise.all([chrome.alarms.clear(WATCH_ALARM), erase("lastSeen")]);
    return;
  }
  if (!(await chrome.alarms.get(WATCH_ALARM))) await chrome.alarms.create(WATCH_ALARM, { periodInMinutes: 1 });
  const settings = await readSettings();
  if (!locked) await noteGap("unlocked");
  if (isPaused(settings)) await noteGap("paused");
  for (const site of new Set([...BUILT_IN_SITES.keys(), ...Object.keys(settings.sites)])) {
    const { enabled = BUILT_IN_SITES.has(site) || undefined } = overridesFor(settings, site);
    if (enabled === false && (settings.allSites || BUILT_IN_SITES.has(site))) await noteGap("site-off", { site });
    if (enabled) await checkAccess(site, originsOf(site));
  }
  if (settings.allSites) await checkAccess(OTHER_SITES, ALL_SITES_ORIGINS);
  await absenceChecked;
  await write("lastSeen", Date.now());
}

/**
 * @param {string} site
 * @param {string[]} origins
 */
async function checkAccess(site, origins) {
  if (!(await chrome.permissions.contains({ origins }))) await noteGap("no-access", { site });
}

/**
 * @param {chrome.runtime.MessageSender} sender
 * @param {Settings} settings
 */
function loggedSite(sender, settings) {
  const site = siteOf(sender.tab?.url ?? sender.url);
  const named = site !== undefined && (BUILT_IN_SITES.has(site) || overridesFor(settings, site).enabled);
  return named && !sender.tab?.incognito ? site : OTHER_SITES;
}

/**
 * @param {chrome.runtime.MessageSender} sender
 * @param {Partial<Counts>} counts
 * @param {() => Promise<Settings>} readSettings
 */
export async function logPosts(sender, counts, readSettings) {
  if (Object.values(counts).some(Boolean) && (await parentStatus()).active) {
    await addCounts(loggedSite(sender, await readSettings()), counts);
  }
}

/**
 * @param {chrome.runtime.MessageSender} sender
 * @param {() => Promise<Settings>} readSettings
 */
export async function logNoPosts(sender, readSettings) {
  if (!(await parentStatus()).active) return;
  const site = loggedSite(sender, await readSettings());
  if (site !== OTHER_SITES) await noteGap("no-posts", { site });
}

/** @param {boolean} answered */
export async function noteServer(answered) {
  if (!answered && (await parentStatus()).active) await noteGap("server");
}
