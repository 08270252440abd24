// Wires the background together. Every listener is added at once, since any of them may be what woke the worker.
import { isPaused, SHORT_PAUSE_MINUTES, UNTIL_RESUMED } from "../shared/settings.js";
import { auditHandlers, startAudit } from "./audit/index.js";
import { injectIntoOpenTabs, syncContentScripts } from "./content-scripts.js";
import { announce, onChange } from "./events.js";
import { pageHandlers } from "./page-handlers.js";
import { authorize } from "./parent/authorize.js";
import { parentHandlers, startParent } from "./parent/index.js";
import { openUnlockWindow } from "./parent/unlock-window.js";
import { listen } from "./router.js";
import { checkServer } from "./server.js";
import { oncePerSession } from "./session.js";
import { readSettings, settingsChanged, updateSettings } from "./settings-store.js";
import { forgetTab } from "./tab-state.js";
import { drawToolbar } from "./toolbar.js";
import { uiHandlers } from "./ui-handlers.js";

const HEALTH_ALARM = "server-health";
const EXPIRY_ALARM = "settings-expiry";

listen({
  forContentScripts: { ...pageHandlers, "parent.openUnlock": openUnlockWindow },
  forOwnPages: { ...uiHandlers, ...parentHandlers, ...auditHandlers },
});
startParent();
startAudit();

onChange(async (change) => {
  drawToolbar().catch(console.error);
  if (change !== "status") await refreshPages();
  if (change === "settings") await Promise.all([syncContentScripts(), scheduleExpiry()]);
});

chrome.runtime.onInstalled.addListener(async ({ reason }) => {
  if (reason === "install") await chrome.tabs.create({ url: "/ui/welcome.html" });
});
// Listening is what makes the browser start the worker with itself.
chrome.runtime.onStartup.addListener(() => undefined);
chrome.permissions.onAdded.addListener(settingsChanged);
chrome.permissions.onRemoved.addListener(settingsChanged);
chrome.tabs.onRemoved.addListener(forgetTab);

chrome.alarms.onAlarm.addListener(async ({ name }) => {
  if (name === HEALTH_ALARM) await checkServer();
  if (name === EXPIRY_ALARM) await settingsChanged();
});

chrome.commands.onCommand.addListener(async () => {
  const allowed = await authorize({ type: "settings.update" }).then(
    () => true,
    () => false,
  );
  if (!allowed) return openUnlockWindow();
  await updateSettings((now) => ({ pausedUntil: isPaused(now) ? 0 : Date.now() + SHORT_PAUSE_MINUTES * 60_000 }));
});

// A new session may have lost its alarms and scripts.
void oncePerSession("started", async () => {
  await chrome.alarms.create(HEALTH_ALARM, { periodInMinutes: 1 });
  await Promise.all([injectIntoOpenTabs(), announce("settings")]);
});

/** Wakes the worker when a pause or a muted word runs out. */
async function scheduleExpiry() {
  const { pausedUntil, mutedWords } = await readSettings();
  const ends = [pausedUntil, ...mutedWords.map(({ until }) => until ?? 0)];
  const when = Math.min(...ends.filter((end) => end > Date.now()));
  if (when < UNTIL_RESUMED) await chrome.alarms.create(EXPIRY_ALARM, { when });
}

async function refreshPages() {
  const refresh = { type: "refresh" };
  // Most tabs have no listener, and a frozen one never answers.
  const ignore = () => undefined;
  chrome.runtime.sendMessage(refresh).catch(ignore);
  for (const { id } of await chrome.tabs.query({})) {
    if (id !== undefined) chrome.tabs.sendMessage(id, refresh).catch(ignore);
  }
}
