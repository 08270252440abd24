// The PIN, the limit on guesses, the recovery code, and the short time for which a right PIN opens the lock.
import { FeedveilError } from "../../shared/errors.js";
import { UNLOCK_MINUTES } from "../../shared/parent.js";
import { policyConfirmed, readPolicy } from "./managed.js";
import { bareCode, hashSecret, matches, newCode, setupCodeHash } from "./secrets.js";
import { erase, exclusively, read, write } from "./store.js";

/** @import {ParentStatus} from "../../shared/parent.js" */
/** @import {HashedSecret} from "./secrets.js" */

/** @typedef {{pin: HashedSecret, recovery: HashedSecret, failures: number, retryAt: number}} Lock */

const MINUTE = 60_000;
const FREE_TRIES = 5;
const LONGEST_WAIT = 24 * 60 * MINUTE;
// In session storage, which content scripts cannot reach and which a restart or an update empties.
const UNLOCKED_AT = "parent/unlockedAt";

/** @returns {Promise<ParentStatus>} */
export async function parentStatus() {
  const [lock, spentCode, policy] = await Promise.all([read("lock"), read("spentSetupCode"), readPolicy()]);
  const session = lock ? await chrome.storage.session.get(UNLOCKED_AT) : {};
  const managed = policy.preset !== undefined;
  const active = managed || lock !== undefined;
  const unlockedAt = Number(session[UNLOCKED_AT]);
  const unlockedUntil = unlockedAt + UNLOCK_MINUTES * MINUTE;
  // The lower bound stops a clock that is set back from holding the lock open.
  const open = lock !== undefined && unlockedAt <= Date.now() && Date.now() < unlockedUntil;
  return {
    active,
    locked: active && !open,
    hasPin: lock !== undefined,
    managed,
    acceptsSetupCode: policy.setupCodeHash !== undefined && policy.setupCodeHash !== spentCode,
    unlockedUntil: open ? unlockedUntil : 0,
    retryAt: lock?.retryAt ?? 0,
  };
}

/**
 * Turns parent mode on, locked.
 * @param {unknown} pin
 * @param {() => Promise<unknown>} prepare Runs once nothing stands in the way; if it fails, no lock is made.
 * @returns {Promise<string>} The recovery code.
 */
export function createLock(pin, prepare) {
  return exclusively("lock", async () => {
    const newPin = parseNewPin(pin);
    await policyConfirmed();
    if ((await parentStatus()).active) throw new FeedveilError("locked", "Parent mode is already on.");
    await prepare();
    return saveNewPin(newPin);
  });
}

/** @param {unknown} pin */
export function unlock(pin) {
  return withPin(pin, () => chrome.storage.session.set({ [UNLOCKED_AT]: Date.now() }));
}

export function relock() {
  return chrome.storage.session.remove(UNLOCKED_AT);
}

/**
 * @param {unknown} pin Needed even while unlocked, so that an open lock cannot be taken over.
 * @param {unknown} newPin
 * @returns {Promise<string>} The new recovery code.
 */
export async function changePin(pin, newPin) {
  const checked = parseNewPin(newPin);
  return withPin(pin, () => saveNewPin(checked));
}

/** @param {unknown} pin */
export function removeLock(pin) {
  return withPin(pin, async () => {
    if ((await readPolicy()).preset) {
      throw new FeedveilError("managed", "A browser policy keeps parent mode on. Remove the policy first.");
    }
    await erase("lock");
    await relock();
  });
}

/**
 * Sets a PIN with the recovery code or the policy's set-up code; either works once. Codes are too long to guess, so
 * they have no limit on tries, and a child who runs up the wait cannot shut the parent out.
 * @param {unknown} code
 * @param {unknown} newPin
 * @returns {Promise<string>} The new recovery code.
 */
export function recover(code, newPin) {
  return exclusively("lock", async () => {
    const checked = parseNewPin(newPin);
    await policyConfirmed();
    const typed = typeof code === "string" ? bareCode(code) : "";
    const [lock, status, policy] = await Promise.all([read("lock"), parentStatus(), readPolicy()]);
    if (status.acceptsSetupCode && (await setupCodeHash(typed)) === policy.setupCodeHash) {
      const recoveryCode = await saveNewPin(checked);
      await write("spentSetupCode", policy.setupCodeHash);
      return recoveryCode;
    }
    if (lock && (await matches(typed, lock.recovery))) return saveNewPin(checked);
    throw new FeedveilError("wrong-code", "That code is not right, or it has been used already.");
  });
}

/**
 * @template T
 * @param {unknown} pin
 * @param {() => Promise<T>} work
 * @returns {Promise<T>}
 */
function withPin(pin, work) {
  return exclusively("lock", async () => {
    const lock = await read("lock");
    if (!lock) throw new FeedveilError("no-pin", "No PIN has been set.");
    if (lock.retryAt > Date.now()) {
      throw new FeedveilError("wait", `Too many wrong PINs. ${advice(lock.retryAt - Date.now())}`);
    }
    // The try is saved as a failure first, so that closing the browser in the middle of it earns no free guess.
    const failures = lock.failures + 1;
    const wait = waitAfter(failures);
    await write("lock", { ...lock, failures, retryAt: wait && Date.now() + wait });
    if (typeof pin !== "string" || !(await matches(pin, lock.pin))) {
      throw new FeedveilError("wrong-pin", `That is not the PIN. ${wait ? advice(wait) : triesLeft(failures)}`);
    }
    await write("lock", { ...lock, failures: 0, retryAt: 0 });
    return work();
  });
}

/** @param {number} failures */
function waitAfter(failures) {
  return failures < FREE_TRIES ? 0 : Math.min(MINUTE * 2 ** (failures - FREE_TRIES), LONGEST_WAIT);
}

/** @param {number} failures */
function triesLeft(failures) {
  const left = FREE_TRIES - failures;
  return `${left} more ${left === 1 ? "try" : "tries"} before a wait.`;
}

/** @param {number} wait */
function advice(wait) {
  const minutes = Math.ceil(wait / MINUTE);
  const when = new Intl.RelativeTimeFormat("en");
  return `Try again ${minutes > 90 ? when.format(Math.ceil(minutes / 60), "hour") : when.format(minutes, "minute")}.`;
}

/** @param {unknown} pin */
function parseNewPin(pin) {
  if (typeof pin !== "string" || !/^\d{4,12}$/.test(pin)) {
    throw new FeedveilError("invalid", "The PIN must be 4 to 12 digits.");
  }
  if (/^(.)\1+$/.test(pin) || "01234567890".includes(pin) || "09876543210".includes(pin)) {
    throw new FeedveilError("invalid", "That PIN is among the first that anyone would try. Choose another.");
  }
  return pin;
}

/** @param {string} newPin */
async function saveNewPin(newPin) {
  const code = newCode();
  const [pin, recovery] = await Promise.all([hashSecret(newPin), hashSecret(bareCode(code))]);
  await relock();
  await write("lock", { pin, recovery, failures: 0, retryAt: 0 });
  return code;
}
