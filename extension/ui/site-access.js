// Switching a site on takes both a setting and the browser's permission.
import { FeedveilError } from "../shared/errors.js";
import { originsOf, siteName } from "../shared/sites.js";
import { save } from "./state.js";

/**
 * Call straight from a click.
 * @param {string[]} origins
 * @param {string} name
 */
export async function requestAccess(origins, name) {
  if (!(await chrome.permissions.request({ origins }))) {
    throw new FeedveilError("denied", `Feedveil cannot filter ${name} until you allow it to.`);
  }
}

/**
 * Call straight from a click. The setting is saved without waiting, since the browser's prompt closes the popup.
 * @param {string} site
 * @param {boolean} enabled
 */
export function switchSite(site, enabled) {
  return Promise.all([
    enabled && requestAccess(originsOf(site), siteName(site)),
    save({ sites: { [site]: { enabled } } }),
  ]);
}
