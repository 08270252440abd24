// What the settings say about each site.
import { BUILT_IN_SITES } from "./sites.js";

/** @import {Settings, SiteSettings} from "./settings.js" */

/**
 * @param {Settings} settings
 * @param {string} site
 * @returns {SiteSettings}
 */
export function overridesFor(settings, site) {
  return (Object.hasOwn(settings.sites, site) && settings.sites[site]) || {};
}

/**
 * Whether the site has an action or a sensitivity of its own.
 * @param {Settings} settings
 * @param {string} site
 */
export function hasSeparateSettings(settings, site) {
  const { hate, offensive } = overridesFor(settings, site);
  return Object.keys({ ...hate, ...offensive }).length > 0;
}

/**
 * The built-in sites, then those that the user has named.
 * @param {Settings} settings
 */
export function listedSites(settings) {
  return [...new Set([...BUILT_IN_SITES.keys(), ...Object.keys(settings.sites).sort()])];
}

/**
 * @param {Settings} settings
 * @param {string} site
 */
export function isSiteEnabled(settings, site) {
  return overridesFor(settings, site).enabled ?? (settings.allSites || BUILT_IN_SITES.has(site));
}

/**
 * @param {Settings} settings
 * @param {string} site
 * @returns {Settings} With the site's own actions and sensitivities in place.
 */
export function settingsForSite(settings, site) {
  const { hate, offensive } = overridesFor(settings, site);
  return { ...settings, hate: { ...settings.hate, ...hate }, offensive: { ...settings.offensive, ...offensive } };
}
