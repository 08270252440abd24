// Comments are often in a frame from another site, which takes a permission of its own.
import { isSiteEnabled } from "../../shared/site-settings.js";
import { BUILT_IN_SITES, originsOf, siteOf } from "../../shared/sites.js";
import { button, lockable } from "../controls.js";
import { el, setText } from "../dom.js";
import { switchSite } from "../site-access.js";
import { watch } from "../state.js";

/** @import {Settings} from "../../shared/settings.js" */
/** @import {OpenPage} from "./status.js" */

/** Runs in the page. Frames too small to hold a post are trackers and buttons. */
function frameAddresses() {
  const frames = [...document.querySelectorAll("iframe")];
  return frames.filter((frame) => frame.offsetWidth >= 200 && frame.offsetHeight >= 100).map((frame) => frame.src);
}

/**
 * @param {OpenPage} page
 * @param {Settings} settings
 */
async function unfilteredSites({ site, tabId }, settings) {
  if (BUILT_IN_SITES.has(site) || !isSiteEnabled(settings, site)) return [];
  // The browser keeps scripts out of some pages, such as its own add-on store.
  const [top] = await chrome.scripting
    .executeScript({ target: { tabId }, func: frameAddresses, injectImmediately: true })
    .catch(() => []);
  const unfiltered = [];
  for (const other of new Set(top?.result?.map(siteOf))) {
    if (!other || other === site || BUILT_IN_SITES.has(other)) continue;
    const permitted = await chrome.permissions.contains({ origins: originsOf(other) });
    if (!permitted || !isSiteEnabled(settings, other)) unfiltered.push(other);
  }
  return unfiltered;
}

/** @param {OpenPage} page */
export function embeddedFrames(page) {
  const summary = el("summary");
  const buttons = lockable();
  const details = el("details", { className: "notice warning", hidden: true }, summary, buttons);
  // Not awaited: a busy page must not hold the popup up.
  watch(({ settings }) => {
    void unfilteredSites(page, settings).then((sites) => {
      details.hidden = sites.length === 0;
      setText(
        summary,
        `Frames from ${sites.length === 1 ? "another site" : `${sites.length} other sites`} are not filtered`,
      );
      buttons.replaceChildren(...sites.map((site) => button(`Filter ${site} too`, () => switchSite(site, true))));
    });
  });
  return details;
}
