// Parent mode as the rest of the background sees it.
import { FeedveilError } from "../../shared/errors.js";
import { WEEKS_KEPT } from "../../shared/parent.js";
import * as is from "../../shared/schema.js";
import { checkMessage } from "./authorize.js";
import * as lock from "./lock.js";
import { followPolicy } from "./managed.js";
import { addWrongPin, eraseLog, noteGap } from "./summary.js";
import { checkProtection, logNoPosts, logPosts, startWatch, summarise, WATCH_ALARM } from "./watch.js";

/** @import {Counts} from "../../shared/messages.js" */
/** @import {ParentMessages} from "../../shared/parent.js" */
/** @import {Patch, Settings} from "../../shared/settings.js" */

export { enforce } from "./authorize.js";
export { parentStatus } from "./lock.js";
export { noteServer } from "./watch.js";

/**
 * @typedef {object} Host
 * @property {(patch: Patch<Settings>) => Promise<unknown>} updateSettings
 * @property {() => Promise<Settings>} readSettings The settings in force.
 * @property {() => unknown} settingsChanged
 */

const RELOCK_ALARM = "parent/relock";
const UNLOCK_PAGE = "ui/parent/unlock.html";

/** @type {Host} */
let host;

/**
 * Call at the background's top level.
 * @param {Host} given
 */
export function startParent(given) {
  host = given;
  followPolicy(announce);
  startWatch();
  chrome.alarms.onAlarm.addListener(({ name }) => {
    if (name === RELOCK_ALARM) void relock();
    if (name === WATCH_ALARM) void checkProtection(host.readSettings);
  });
  chrome.permissions.onRemoved.addListener(() => void checkProtection(host.readSettings));
  void checkProtection(host.readSettings);
}

/**
 * Throws unless the message may be acted on now.
 * @param {{type: string}} message
 */
export function authorize(message) {
  return checkMessage(message, host.readSettings);
}

/**
 * @param {chrome.runtime.MessageSender} sender
 * @param {Partial<Counts>} counts Of posts not counted before.
 */
export function recordPosts(sender, counts) {
  return logPosts(sender, counts, host.readSettings);
}

/** @param {chrome.runtime.MessageSender} sender A page in which no posts were recognised. */
export function recordProblem(sender) {
  return logNoPosts(sender, host.readSettings);
}

async function announce() {
  await host.settingsChanged();
  await checkProtection(host.readSettings);
}

async function relock() {
  if ((await lock.parentStatus()).unlockedUntil) await noteGap("unlocked");
  await lock.relock();
  await chrome.alarms.clear(RELOCK_ALARM);
  await announce();
}

/**
 * @template T
 * @param {Promise<T>} change
 */
async function announced(change) {
  const result = await change.catch(async (error) => {
    if (error instanceof FeedveilError && error.code === "wrong-pin") await addWrongPin();
    throw error;
  });
  await announce();
  return result;
}

/** A window of the extension's own, so that no site ever sees the PIN. One at a time. */
async function openUnlockWindow() {
  await navigator.locks.request(UNLOCK_PAGE, async () => {
    const { [UNLOCK_PAGE]: windowId } = await chrome.storage.session.get(UNLOCK_PAGE);
    if ((await chrome.windows.getAll()).some(({ id }) => id === windowId)) {
      await chrome.windows.update(Number(windowId), { focused: true });
      return;
    }
    const url = chrome.runtime.getURL(UNLOCK_PAGE);
    const opened = await chrome.windows.create({ url, type: "popup", width: 440, height: 520 });
    await chrome.storage.session.set({ [UNLOCK_PAGE]: opened?.id });
  });
}

/** @type {{[T in keyof ParentMessages]: (message: ParentMessages[T][0]) => Promise<ParentMessages[T][1]>}} */
export const parentHandlers = {
  "parent.status": lock.parentStatus,
  "parent.setUp": async ({ pin, patch }) => ({
    recoveryCode: await announced(lock.createLock(pin, () => host.updateSettings(patch))),
  }),
  "parent.unlock": async ({ pin }) => {
    await announced(lock.unlock(pin));
    // The lock closes by the clock alone; the alarm is what tells the open pages.
    await chrome.alarms.create(RELOCK_ALARM, { when: (await lock.parentStatus()).unlockedUntil });
  },
  "parent.lock": relock,
  "parent.changePin": async ({ pin, newPin }) => ({ recoveryCode: await announced(lock.changePin(pin, newPin)) }),
  "parent.recover": async ({ code, newPin }) => ({ recoveryCode: await announced(lock.recover(code, newPin)) }),
  "parent.turnOff": ({ pin }) => announced(lock.removeLock(pin).then(eraseLog)),
  "parent.summary": ({ weeksAgo }) => summarise(Math.min(is.wholeNumber(weeksAgo, "weeksAgo"), WEEKS_KEPT - 1)),
  "parent.openUnlock": openUnlockWindow,
};
