// Whether the page in front is being filtered and, if it is not, why.
import { icon } from "../../shared/icons.js";
import { send } from "../../shared/messages.js";
import { isPaused, UNTIL_RESUMED } from "../../shared/settings.js";
import { isSiteEnabled } from "../../shared/site-settings.js";
import { siteName } from "../../shared/sites.js";
import { toggle } from "../controls.js";
import { el, setText } from "../dom.js";
import { whenText } from "../labels.js";
import { serverAdvice } from "../server-notice.js";
import { switchSite } from "../site-access.js";
import { state, watch, watchServer } from "../state.js";

/** @import {ServerStatus, TabStatus} from "../../shared/messages.js" */
/** @typedef {{site: string, tabId: number, url: URL}} OpenPage */
/** @typedef {{site: string, permitted: boolean, tab: TabStatus}} PageFacts */
/** @typedef {{tone: keyof typeof TONE_ICONS, title: string, detail: string}} Summary */

const COUNT_POLL_MS = 1000;
const TONE_ICONS = /** @type {const} */ ({ ok: "check", off: "pause", warning: "alert", error: "alert" });

/**
 * @param {ServerStatus | undefined} server
 * @param {PageFacts | undefined} page
 * @returns {Summary}
 */
function summarise(server, page) {
  const { settings, auditing } = state;
  if (isPaused(settings) && (!auditing || page?.tab.audit === "left out")) {
    const end = settings.pausedUntil === UNTIL_RESUMED ? "you resume" : whenText(settings.pausedUntil);
    return { tone: "off", title: "Paused", detail: `No posts are filtered until ${end}.` };
  }
  if (!server) return { tone: "off", title: "Looking for the server…", detail: "" };
  if (server.problem) {
    const effect = settings.failClosed ? "New posts stay covered." : "New posts are shown unchecked.";
    return { tone: "error", title: "Posts are not being checked", detail: `${server.problem} ${effect}` };
  }
  return page ? summarisePage(page) : { tone: "ok", title: "Ready", detail: "Open a feed to see it filtered." };
}

/**
 * @param {PageFacts} page
 * @returns {Summary}
 */
function summarisePage({ site, permitted, tab }) {
  const name = siteName(site);
  if (!isSiteEnabled(state.settings, site)) {
    return { tone: "off", title: `Off on ${name}`, detail: "Switch it on to filter this site." };
  }
  if (!permitted) {
    return { tone: "warning", title: `No access to ${name}`, detail: "Switch it on, and allow what the browser asks." };
  }
  if (tab.site !== site) return { tone: "warning", title: "Not running here yet", detail: "Reload the page." };
  if (tab.noPosts) {
    const detail = "Nothing on this page is filtered. If it shows posts, the site may have changed.";
    return { tone: "warning", title: "No posts recognised", detail };
  }
  if (isOnlyObserved(tab)) {
    return { tone: "warning", title: `Observing ${name}`, detail: "Nothing is covered while the audit records." };
  }
  return { tone: "ok", title: `Filtering ${name}`, detail: "Posts are checked on this computer." };
}

/** @param {TabStatus} tab */
function isOnlyObserved({ audit }) {
  return audit === "recorded" && !state.locked;
}

/**
 * @param {OpenPage} page
 * @returns {Promise<PageFacts>}
 */
async function factsOf({ site, tabId, url }) {
  const [permitted, tab] = await Promise.all([
    chrome.permissions.contains({ origins: [`${url.protocol}//${url.hostname}/*`] }),
    send("tab.status", { tabId }),
  ]);
  return { site, permitted, tab };
}

/** @param {TabStatus["counts"]} counts */
function countTiles({ hate, offensive, neither, unchecked }) {
  const tiles = { Checked: hate + offensive + neither, Hate: hate, Offensive: offensive, Unchecked: unchecked };
  return Object.entries(tiles)
    .filter(([name, count]) => name !== "Unchecked" || count > 0)
    .map(([name, count]) => el("div", {}, el("dt", {}, name), el("dd", {}, count.toLocaleString())));
}

/** @param {OpenPage | undefined} page */
export function pageStatus(page) {
  const mark = el("span");
  const title = el("h2");
  const detail = el("p", { className: "hint" });
  const advice = serverAdvice();
  const counts = el("dl", { className: "counts" });
  const siteSwitch = page && toggle((on) => switchSite(page.site, on), { ariaLabel: `Filter ${siteName(page.site)}` });
  /** @type {ServerStatus | undefined} */
  let server;

  async function draw() {
    const facts = page && (await factsOf(page));
    const summary = summarise(server, facts);
    mark.className = `mark ${summary.tone}`;
    mark.replaceChildren(icon(TONE_ICONS[summary.tone]));
    setText(title, summary.title);
    setText(detail, summary.detail);
    advice.hidden = server?.up ?? true;

    const isOn = Boolean(facts?.permitted && isSiteEnabled(state.settings, facts.site));
    counts.hidden = !facts || !isOn || facts.tab.site !== facts.site || facts.tab.noPosts || isOnlyObserved(facts.tab);
    if (facts) counts.replaceChildren(...countTiles(facts.tab.counts));
    return isOn;
  }

  watch(async ({ locked }) => {
    const checked = await draw();
    if (siteSwitch) Object.assign(siteSwitch, { checked, disabled: locked });
  });
  watchServer((status) => {
    server = status;
    void draw();
  });
  setInterval(draw, COUNT_POLL_MS);

  const words = el("div", { className: "grow", role: "status" }, title, detail);
  return [el("div", { className: "row" }, mark, words, siteSwitch), advice, counts];
}
