// The only code that writes settings. Writes take turns, and each is checked whole before it is saved.
import { FeedveilError } from "../shared/errors.js";
import { isObject } from "../shared/schema.js";
import { applyPatch, DEFAULT_SETTINGS, parseSettings } from "../shared/settings.js";
import { openStore } from "./database.js";
import { announce } from "./events.js";
import { enforce } from "./parent/enforce.js";
import { remembered } from "./remembered.js";

/** @import {Patch, Settings} from "../shared/settings.js" */
/** @typedef {{own: Settings, inForce: Settings, problem?: string}} Loaded */

const KEY = "settings";
const store = openStore("feedveil-settings");

const loaded = remembered(async () => {
  const stored = await readOwn();
  return { ...stored, inForce: await enforce(stored.own) };
});

/** Settings that cannot be read stay on disk as they are, and the defaults stand in. */
async function readOwn() {
  try {
    return { own: parseSettings((await store.get(KEY)) ?? DEFAULT_SETTINGS) };
  } catch (error) {
    if (!(error instanceof FeedveilError)) throw error;
    const problem = `Your saved settings cannot be read, so the defaults apply. ${error.message}`;
    return { own: DEFAULT_SETTINGS, problem };
  }
}

/** @returns {Promise<Loaded>} */
export function loadSettings() {
  return loaded.get();
}

/** The settings in force: the user's own, under the browser's policy. */
export async function readSettings() {
  return (await loadSettings()).inForce;
}

export async function settingsChanged() {
  loaded.forget();
  await announce("settings");
}

/** @param {(current: Loaded) => Settings} next */
async function write(next) {
  await navigator.locks.request("feedveil-settings", async () => {
    await store.put(KEY, next(await loadSettings()));
    loaded.forget();
  });
  await announce("settings");
}

/** @param {Patch<Settings> | ((current: Settings) => Patch<Settings>)} patch */
export function updateSettings(patch) {
  return write(({ own, problem }) => {
    if (problem) throw new FeedveilError("unreadable", `${problem} To replace them, reset or import settings.`);
    return applyPatch(own, typeof patch === "function" ? patch(own) : patch);
  });
}

export function resetSettings() {
  return write(() => DEFAULT_SETTINGS);
}

export async function exportSettings() {
  const { own } = await loadSettings();
  return `${JSON.stringify({ ...own, pausedUntil: 0 }, null, 2)}\n`;
}

/** @param {string} file */
export function importSettings(file) {
  return write(({ own }) => {
    try {
      const parsed = JSON.parse(file);
      if (!isObject(parsed) || !("version" in parsed)) throw new SyntaxError();
      return { ...parseSettings(parsed), pausedUntil: own.pausedUntil };
    } catch (error) {
      if (!(error instanceof FeedveilError)) {
        throw new FeedveilError("invalid", "Nothing was changed: this file is damaged, or is not a settings file.");
      }
      throw new FeedveilError(error.code, `Nothing was changed. ${error.message}`);
    }
  });
}
