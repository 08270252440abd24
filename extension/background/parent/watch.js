// Decides what goes into the weekly summary, and looks once a minute for gaps in protection.
import { OTHER_SITES } from "../../shared/parent.js";
import { isPaused } from "../../shared/settings.js";
import { listedSites, overridesFor } from "../../shared/site-settings.js";
import { ALL_SITES_ORIGINS, BUILT_IN_SITES, originsOf, siteOf } from "../../shared/sites.js";
import { oncePerSession } from "../session.js";
import { readSettings } from "../settings-store.js";
import { parentStatus } from "./lock.js";
import { erase, read, write } from "./store.js";
import { addCounts, noteGap, readWeek } from "./summary.js";

/** @import {Counts} from "../../shared/counts.js" */
/** @import {Settings} from "../../shared/settings.js" */

const WATCH_ALARM = "parent/watch";
// The browser sends its start-up event just after the background starts.
const STARTUP_EVENT_MS = 3000;

let browserStarted = false;
/** @type {Promise<void> | undefined} */
let absenceChecked;

/** Call at the background's top level. */
export function startWatch() {
  chrome.runtime.onStartup.addListener(() => (browserStarted = true));
  chrome.runtime.onInstalled.addListener(() => (browserStarted = true));
  absenceChecked = oncePerSession("parent/sessionSeen", noteAbsence);
  chrome.alarms.onAlarm.addListener(({ name }) => name === WATCH_ALARM && checkProtection());
  chrome.permissions.onRemoved.addListener(checkProtection);
  void checkProtection();
}

/**
 * A disabled extension cannot keep a log. It shows afterwards: session storage is empty, and yet the browser has
 * neither started nor updated the extension.
 */
async function noteAbsence() {
  const lastSeen = await read("lastSeen");
  if (lastSeen === undefined) return;
  await new Promise((resolve) => setTimeout(resolve, STARTUP_EVENT_MS));
  if (!browserStarted) await noteGap("off", { start: lastSeen });
}

/** @param {number} weeksAgo */
export async function summarise(weeksAgo) {
  await absenceChecked;
  return readWeek(weeksAgo);
}

/** Notes the gaps that hold right now, and keeps the alarm going for as long as parent mode is on. */
export async function checkProtection() {
  const { active, locked } = await parentStatus();
  if (!active) {
    await Promise.all([chrome.alarms.clear(WATCH_ALARM), erase("lastSeen")]);
    return;
  }
  if (!(await chrome.alarms.get(WATCH_ALARM))) await chrome.alarms.create(WATCH_ALARM, { periodInMinutes: 1 });
  const settings = await readSettings();
  if (!locked) await noteGap("unlocked");
  if (isPaused(settings)) await noteGap("paused");
  for (const site of listedSites(settings)) {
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
 * @param {Counts} counts Of posts not counted before.
 */
export async function logPosts(sender, counts) {
  if (Object.values(counts).some(Boolean) && (await parentStatus()).active) {
    await addCounts(loggedSite(sender, await readSettings()), counts);
  }
}

/** @param {chrome.runtime.MessageSender} sender A page in which no posts were recognised. */
export async function logNoPosts(sender) {
  if (!(await parentStatus()).active) return;
  const site = loggedSite(sender, await readSettings());
  if (site !== OTHER_SITES) await noteGap("no-posts", { site });
}

/** @param {boolean} answered */
export async function noteServer(answered) {
  if (!answered && (await parentStatus()).active) await noteGap("server");
}
