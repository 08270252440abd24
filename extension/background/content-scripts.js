// Runs the manifest's content scripts on the further sites that are both switched on and permitted.
import { ALL_SITES_ORIGINS, BUILT_IN_SITES, originsOf } from "../shared/sites.js";
import { readSettings } from "./settings-store.js";

const BUILT_IN_ORIGINS = [...BUILT_IN_SITES.keys()].flatMap(originsOf);

// Firefox gives the files as full addresses.
/** @param {string[] | undefined} files */
const paths = (files) => files?.map((file) => new URL(file, chrome.runtime.getURL("")).pathname);

/** @type {{js?: string[], css?: string[], world?: "MAIN" | "ISOLATED"}[]} */
const declared = chrome.runtime.getManifest().content_scripts ?? [];
const SCRIPTS = declared.map(({ js, css, world }) => ({ js: paths(js) ?? [], css: paths(css), world }));

async function wantedOrigins() {
  const { allSites, sites } = await readSettings();
  const added = Object.keys(sites).filter((site) => sites[site]?.enabled && !BUILT_IN_SITES.has(site));
  const origins = [...(allSites ? ALL_SITES_ORIGINS : []), ...added.flatMap(originsOf)];
  const permitted = await Promise.all(origins.map((origin) => chrome.permissions.contains({ origins: [origin] })));
  return origins.filter((_, index) => permitted[index]);
}

export function syncContentScripts() {
  return navigator.locks.request("feedveil-content-scripts", async () => {
    const [matches, [registered]] = await Promise.all([
      wantedOrigins(),
      chrome.scripting.getRegisteredContentScripts(),
    ]);
    const before = new Set(registered?.matches);
    if (before.size === matches.length && matches.every((origin) => before.has(origin))) return;
    if (matches.length === 0) return chrome.scripting.unregisterContentScripts();

    const scripts = SCRIPTS.map((script, index) => ({
      ...script,
      id: `added-sites-${index}`,
      matches,
      excludeMatches: BUILT_IN_ORIGINS,
      runAt: /** @type {const} */ ("document_start"),
      allFrames: true,
      matchOriginAsFallback: true,
    }));
    if (registered) await chrome.scripting.updateContentScripts(scripts);
    else await chrome.scripting.registerContentScripts(scripts);
    await injectIntoOpenTabs();
  });
}

/** The browser runs content scripts only in pages opened from now on. Running them twice in a page does no harm. */
export async function injectIntoOpenTabs() {
  const url = [...BUILT_IN_ORIGINS, ...(await wantedOrigins())];
  for (const { id } of await chrome.tabs.query({ url, discarded: false })) {
    // Not awaited, since a frozen tab answers only when it wakes. Error pages and closing tabs refuse.
    if (id !== undefined) inject(id).catch(() => undefined);
  }
}

/** @param {number} tabId */
async function inject(tabId) {
  const target = { tabId, allFrames: true };
  for (const { js, css, world } of SCRIPTS) {
    if (css) await chrome.scripting.insertCSS({ target, files: css });
    await chrome.scripting.executeScript({ target, files: js, world, injectImmediately: true });
  }
}
