// The toolbar icon. It is grey, with a badge and a title that say why, whenever posts are not being filtered.
import { isPaused } from "../shared/settings.js";
import { isSiteEnabled } from "../shared/site-settings.js";
import { siteOf } from "../shared/sites.js";
import { isAuditRunning } from "./audit/state.js";
import { serverStatus } from "./server.js";
import { readSettings } from "./settings-store.js";
import { tabStatus } from "./tab-state.js";

/** @typedef {{icon: "on" | "off", badge: string, color: string, title: string}} Look */

const RED = "#c62828";
const AMBER = "#8a5a00";
const GREY = "#5b5f6b";

/** @satisfies {Record<string, Look>} */
const LOOKS = {
  on: { icon: "on", badge: "", color: GREY, title: "Feedveil" },
  down: { icon: "off", badge: "!", color: RED, title: "Feedveil: the server is not answering" },
  audit: { icon: "on", badge: "REC", color: RED, title: "Feedveil: an audit is recording" },
  auditDown: {
    icon: "off",
    badge: "REC!",
    color: RED,
    title: "Feedveil: an audit is on, but the server is not answering",
  },
  paused: { icon: "off", badge: "II", color: GREY, title: "Feedveil: paused" },
  siteOff: { icon: "off", badge: "", color: GREY, title: "Feedveil: off on this site" },
  noPosts: { icon: "off", badge: "?", color: AMBER, title: "Feedveil: no posts recognised on this page" },
};

/** @param {number} [onlyTabId] */
export function drawToolbar(onlyTabId) {
  // In turn, or an older look could be drawn last.
  return navigator.locks.request("feedveil-toolbar", async () => {
    const [settings, server, auditing] = await Promise.all([readSettings(), serverStatus(), isAuditRunning()]);
    let look = /** @type {Look} */ (LOOKS.on);
    if (auditing) look = server.problem ? LOOKS.auditDown : LOOKS.audit;
    else if (isPaused(settings)) look = LOOKS.paused;
    else if (server.problem) look = LOOKS.down;
    if (onlyTabId === undefined) await draw(look);

    for (const { id, url } of await chrome.tabs.query({})) {
      if (id === undefined || (onlyTabId ?? id) !== id) continue;
      const { site, noPosts } = await tabStatus(id);
      if (!site) continue;
      let own = look;
      if (look === LOOKS.on && site === siteOf(url)) {
        if (!isSiteEnabled(settings, site)) own = LOOKS.siteOff;
        else if (noPosts) own = LOOKS.noPosts;
      }
      // The tab may have closed meanwhile.
      await draw(own, id).catch(() => undefined);
    }
  });
}

/**
 * @param {Look} look
 * @param {number} [tabId]
 */
function draw({ icon, badge, color, title }, tabId) {
  return Promise.all([
    chrome.action.setIcon({ tabId, path: { 16: `/icons/${icon}-16.png`, 32: `/icons/${icon}-32.png` } }),
    chrome.action.setBadgeText({ tabId, text: badge }),
    chrome.action.setBadgeBackgroundColor({ tabId, color }),
    chrome.action.setTitle({ tabId, title }),
  ]);
}
