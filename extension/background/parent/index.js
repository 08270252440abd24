// Parent mode's start-up and messages.
import { FeedveilError } from "../../shared/errors.js";
import { WEEKS_KEPT } from "../../shared/parent.js";
import * as is from "../../shared/schema.js";
import { settingsChanged, updateSettings } from "../settings-store.js";
import * as lock from "./lock.js";
import { followPolicy } from "./managed.js";
import { addWrongPin, eraseLog, noteGap } from "./summary.js";
import { openUnlockWindow } from "./unlock-window.js";
import { checkProtection, startWatch, summarise } from "./watch.js";

/** @import {ParentMessages} from "../../shared/parent.js" */
/** @import {Handlers} from "../router.js" */

const RELOCK_ALARM = "parent/relock";

/** Call at the background's top level. */
export function startParent() {
  followPolicy(announce);
  startWatch();
  chrome.alarms.onAlarm.addListener(({ name }) => name === RELOCK_ALARM && relock());
}

async function announce() {
  await settingsChanged();
  await checkProtection();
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

/** @type {Handlers<ParentMessages>} */
export const parentHandlers = {
  "parent.status": lock.parentStatus,
  "parent.setUp": async ({ pin, patch }) => ({
    recoveryCode: await announced(lock.createLock(pin, () => updateSettings(patch))),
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
