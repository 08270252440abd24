// Answers to content scripts. Which site a message is from comes from the browser, never from the message.
import { FeedveilError } from "../shared/errors.js";
import * as is from "../shared/schema.js";
import { isPaused, isSiteEnabled } from "../shared/settings.js";
import { normaliseAuthor, siteOf } from "../shared/sites.js";
import { recordAudit, recordAuditGap } from "./audit/recorder.js";
import { isAuditRunning } from "./audit/state.js";
import { setCorrection } from "./corrections.js";
import { judge } from "./judge.js";
import { parentStatus } from "./parent/lock.js";
import { logNoPosts, logPosts } from "./parent/watch.js";
import { checkServer } from "./server.js";
import { readSettings, updateSettings } from "./settings-store.js";
import { countPosts, setNoPosts, startPage } from "./tab-state.js";
import { drawToolbar } from "./toolbar.js";

/** @import {PageMessages, Post} from "../shared/messages.js" */
/** @import {Verdict} from "../shared/verdict.js" */
/** @import {Handlers, Sender} from "./router.js" */

const MAX_POSTS = 1000;

/** @type {Verdict} */
const NOT_READ = { label: "unchecked", action: "leave", cause: "off", kinds: [], targets: [], title: "", detail: "" };

/** @type {is.Parser<Post[]>} */
const parsePosts = is.list((post, path) => {
  if (!is.isObject(post) || typeof post.text !== "string") throw is.invalid(path, "must have a text");
  return /** @type {Post} */ (post);
}, MAX_POSTS);

/**
 * A frame follows the page that it is in. A page being prerendered is not yet the one that its tab shows.
 * @param {Sender} sender
 */
async function pageOf(sender) {
  const isTop = sender.frameId === 0;
  const ownSite = siteOf(sender.url) ?? siteOf(sender.origin);
  const site = (isTop || sender.documentLifecycle === "prerender" ? ownSite : siteOf(sender.tab?.url)) ?? ownSite;
  const tabId = sender.tab?.id;
  if (!site || tabId === undefined) throw new FeedveilError("forbidden", "Feedveil works only in a tab's web page.");

  const [settings, parent, isRunning] = await Promise.all([readSettings(), parentStatus(), isAuditRunning()]);
  const audited = isRunning && !sender.tab?.incognito;
  const paused = isPaused(settings);
  const config = {
    enabled: isSiteEnabled(settings, site) && (audited || !paused),
    // An audit must not be a way round the lock.
    observeOnly: audited && (paused || !parent.locked),
    locked: parent.locked,
    parentMode: parent.active,
    failClosed: settings.failClosed,
    privateMessages: settings.privateMessages,
  };
  return { site, tabId, isTop, audited, config };
}

/**
 * @param {unknown} sent
 * @param {Sender} sender
 * @param {boolean} explain
 * @returns {Promise<Verdict[]>}
 */
async function judgeForPage(sent, sender, explain) {
  const all = parsePosts(sent, "posts");
  const page = await pageOf(sender);
  const posts = all.filter((post) => page.config.enabled && (page.config.privateMessages || !post.private));
  const isSighting = !explain && posts.length > 0;
  // A page that has yet to hear of the audit gives no positions. It reports the same posts again once it has.
  const seen = posts.filter((post) => !page.config.observeOnly || post.position !== undefined);
  if (isSighting && page.audited) recordAudit({ site: page.site, posts: seen }, sender).catch(console.error);
  const judged = await judge(posts, { site: page.site, explain });
  if (isSighting) await count(page, sender, posts, judged);

  const verdicts = new Map(posts.map((post, index) => [post, judged[index]]));
  return all.map((post) => {
    const verdict = verdicts.get(post) ?? NOT_READ;
    return page.config.observeOnly ? { ...verdict, action: "leave" } : verdict;
  });
}

/**
 * @param {Awaited<ReturnType<typeof pageOf>>} page
 * @param {Sender} sender
 * @param {Post[]} posts
 * @param {Verdict[]} verdicts
 */
async function count({ site, tabId }, sender, posts, verdicts) {
  void logPosts(sender, await countPosts(tabId, site, posts, verdicts));
  if (await setNoPosts(tabId, false)) void drawToolbar(tabId);
}

/** @type {Handlers<PageMessages>} */
export const pageHandlers = {
  async "page.config"({ fresh }, sender) {
    const { site, tabId, isTop, config } = await pageOf(sender);
    if (fresh && isTop) {
      startPage(tabId, site);
      void drawToolbar(tabId);
      if (config.enabled) void checkServer();
    }
    return config;
  },

  "page.judge": ({ posts }, sender) => judgeForPage(posts, sender, false),

  "page.explain": ({ posts }, sender) => judgeForPage(posts, sender, true),

  async "page.noPosts"({ noPosts }, sender) {
    const { site, tabId, audited } = await pageOf(sender);
    if (!(await setNoPosts(tabId, is.boolean(noPosts, "noPosts")))) return;
    void drawToolbar(tabId);
    if (noPosts) await Promise.all([logNoPosts(sender), audited && recordAuditGap(site)]);
  },

  // The router has asked the lock by now, and nothing else stands in the way.
  async "page.reveal"() {},

  async "page.correct"(correction, sender) {
    await setCorrection(correction, (await pageOf(sender)).site);
  },

  async "page.trust"(message, sender) {
    const { site } = await pageOf(sender);
    const author = normaliseAuthor(is.text(Infinity)(message.author, "The author"));
    await updateSettings(({ trustedAuthors }) => ({ trustedAuthors: [...trustedAuthors, { site, author }] }));
  },
};
