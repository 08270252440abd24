import { parseSite } from "../../shared/settings.js";
import { hasSeparateSettings, isSiteEnabled, listedSites, overridesFor } from "../../shared/site-settings.js";
import { ALL_SITES_ORIGINS, BUILT_IN_SITES, originsOf, siteName } from "../../shared/sites.js";
import { button, classRows, form, select, switchRow, toggle } from "../controls.js";
import { el } from "../dom.js";
import { CLASS_CHOICES, CLASS_NAMES } from "../labels.js";
import { requestAccess, switchSite } from "../site-access.js";
import { save, state, watch } from "../state.js";
import { entryList, removeButton } from "./list.js";

/** @typedef {{site: string, permitted: boolean}} SiteEntry */

export function sitesSection() {
  const list = entryList({ name: "sites", textOf: ({ site }) => `${site} ${siteName(site)}`, draw: siteRow });
  const allowAll = button("Allow access to all sites", () => requestAccess(ALL_SITES_ORIGINS, "all sites"));
  watch(async ({ settings }) => {
    const entryOf = async (/** @type {string} */ site) => ({ site, permitted: await isPermitted(originsOf(site)) });
    list.show(await Promise.all(listedSites(settings).map(entryOf)));
    allowAll.hidden = !settings.allSites || (await isPermitted(ALL_SITES_ORIGINS));
  });

  const address = el("input", {
    className: "grow",
    ariaLabel: "Site to add",
    placeholder: "mastodon.social",
    required: true,
  });
  async function add() {
    await switchSite(parseSite(address.value, "That"), true);
    address.value = "";
  }
  return [
    list.element,
    form(add, address, el("button", {}, "Add site")),
    switchRow(
      "All other sites",
      { read: (settings) => settings.allSites, write: switchAllSites },
      "Filter every site that is not switched off above.",
    ),
    allowAll,
    switchRow(
      "Private messages",
      { read: (settings) => settings.privateMessages, write: (privateMessages) => save({ privateMessages }) },
      "Check them too, on this computer. While this is off, Feedveil skips the chats that it recognises.",
    ),
  ];
}

/** @param {string[]} origins */
function isPermitted(origins) {
  return chrome.permissions.contains({ origins });
}

/** @param {boolean} allSites */
async function switchAllSites(allSites) {
  if (allSites) await requestAccess(ALL_SITES_ORIGINS, "all sites");
  await save({ allSites });
}

/** @param {string} site */
async function removeSite(site) {
  await save({ sites: { [site]: null } });
  await chrome.permissions.remove({ origins: originsOf(site) });
}

/** @param {SiteEntry} entry */
function siteRow({ site, permitted }) {
  const name = siteName(site);
  const checked = isSiteEnabled(state.settings, site);
  const overrides = overridesFor(state.settings, site);
  const rows = classRows((className, field) =>
    select(
      `${CLASS_NAMES[className]} on ${name}: ${field}`,
      /** @type {Record<string, string>} */ ({ "": "As elsewhere", ...CLASS_CHOICES[field] }),
      {
        value: overrides[className]?.[field] ?? "",
        write: (value) => save({ sites: { [site]: { [className]: { [field]: value || null } } } }),
      },
    ),
  );
  const summary = el("summary", { ariaLabel: `${name}: separate settings` }, name);
  if (hasSeparateSettings(state.settings, site))
    summary.append(" ", el("span", { className: "pill" }, "Separate settings"));
  return [
    el("details", { className: "grow" }, summary, el("div", { className: "stack" }, ...rows)),
    checked &&
      !permitted &&
      button("Allow access", () => switchSite(site, true), { ariaLabel: `Allow access to ${name}` }),
    !BUILT_IN_SITES.has(site) && removeButton(name, () => removeSite(site)),
    toggle((on) => switchSite(site, on), { checked, ariaLabel: `Filter ${name}` }),
  ];
}
