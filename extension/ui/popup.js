import { siteOf } from "../shared/sites.js";
import { mountAuditPanel } from "./audit/panel.js";
import { button, lockable, settingsProblem } from "./controls.js";
import { byId } from "./dom.js";
import { mountParentPanel } from "./parent/panel.js";
import { embeddedFrames } from "./popup/frames.js";
import { filterControls, pauseControls } from "./popup/filter.js";
import { pageStatus } from "./popup/status.js";
import { start } from "./state.js";

const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
const site = siteOf(tab?.url);
const page = site && tab?.id !== undefined && tab.url ? { site, tabId: tab.id, url: new URL(tab.url) } : undefined;

byId("header").append(
  button("Settings", () => chrome.runtime.openOptionsPage(), { icon: "settings", className: "quiet" }),
);
byId("status").append(settingsProblem(), ...pageStatus(page), ...(page ? [embeddedFrames(page)] : []));
byId("filter").append(lockable(...filterControls(site), pauseControls()));
mountParentPanel(byId("parent"));
mountAuditPanel(byId("audit"), page);
await start();
