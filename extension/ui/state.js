// A page's copy of the background's state. Controls draw from it, and change it only by asking the background.
import { send } from "../shared/messages.js";
import { clearToast, showError, toast } from "./toast.js";

/** @import {ServerStatus, SettingsState} from "../shared/messages.js" */
/** @import {Patch, Settings} from "../shared/settings.js" */

const SERVER_POLL_MS = 2000;

/** @type {((state: SettingsState) => unknown)[]} */
const watchers = [];

/** @type {SettingsState} */
export let state;

/** @param {(state: SettingsState) => unknown} draw Called once the page has started, and after every change. */
export function watch(draw) {
  watchers.push(draw);
}

/** Call once the page is built. */
export async function start() {
  document.body.append(toast);
  chrome.runtime.onMessage.addListener((message) => {
    if (message?.type === "refresh") void redraw();
  });
  await redraw();
  document.querySelector("main")?.removeAttribute("hidden");
}

async function redraw() {
  try {
    state = await send("settings.get");
    await Promise.all(watchers.map((draw) => draw(state)));
  } catch (error) {
    showError(error);
  }
}

/**
 * Runs what the user asked for, at once, since a permission can be requested only within the click. A refusal is
 * shown, and the controls go back to what is really saved.
 * @param {() => unknown} work
 */
export async function attempt(work) {
  clearToast();
  try {
    await work();
  } catch (error) {
    showError(error);
  }
  await redraw();
}

/** @param {Patch<Settings>} patch */
export function save(patch) {
  return send("settings.update", { patch });
}

/** @param {(status: ServerStatus) => void} draw Called every few seconds while the page is on show. */
export function watchServer(draw) {
  const check = () => void send("server.check").then(draw, showError);
  watch(check);
  setInterval(() => document.hidden || check(), SERVER_POLL_MS);
}
