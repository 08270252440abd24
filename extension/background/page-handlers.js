// Answers to content scripts. Which site a message is from comes from the browser, never from the message.
import { FeedveilError } from "../shared/errors.js";
import * as is from "../shared/schema.js";
import { isPaused } from "../shared/settings.js";
import { isSiteEnabled } from "../shared/site-settings.js";
import { normaliseAuthor, siteOf } from "../shared/sites.js";
import { uncheckedVerdict } from "../shared/verdict.js";
import { auditPartOf, recordAudit, recordAuditGap } from "./audit/recorder.js";
import { setCorrection } from "./corrections.js";
import { judge } from "./judge.js";
import { parentStatus } from "./parent/lock.js";
import { logNoPosts, logPosts } from "./parent/watch.js";
import { checkServer } from "./server.js";
import { readSettings, updateSettings } from "./settings-store.js";
import { countPosts, setStatus, startPage } from "./tab-state.js";
import { drawToolbar } from "./toolbar.js";

/** @import {PageMessages, Post} from "../shared/messages.js" */
/** @import {Settings} from "../shared/settings.js" */
/** @import {Verdict} from "../shared/verdict.js" */
/** @import {Handlers, Sender} from "./router.js" */

const MAX_POSTS = 1000;

/** @type {is.Parser<Post[]>} */
const parsePosts = is.list((post, path) => {
  if (!is.isObject(post) || typeof post.text !== "string") throw is.invalid(path, "must have a text");
  return /** @type {Post} */ (post);
}, MAX_POSTS);

/**
 * A frame follows the page that it is in. A page being prerendered is not yet the one that its tab shows.
 * @param {Sender} sender
 */
function pageOf(sender) {
  const isTop = sender.frameId === 0;
  const ownSite = siteOf(sender.url) ?? siteOf(sender.origin);
  const site = (isTop || sender.documentLifecycle === "prerender" ? ownSite : siteOf(sender.tab?.url)) ?? ownSite;
  const { id: tabId, incognito = false } = sender.tab ?? {};
  if (!site || tabId === undefined) throw new FeedveilError("forbidden", "Feedveil works only in a tab's web page.");
  return { site, tabId, isTop, incognito };
}

/**
 * @param {ReturnType<typeof pageOf>} page
 * @param {boolean} [generic]
 */
async function auditPart(page, generic = false) {
  return isSiteEnabled(await readSettings(), page.site) ? auditPartOf({ ...page, generic }) : undefined;
}

/**
 * @param {Settings} settings
 * @param {string} site
 */
function isFiltered(settings, site) {
  return isSiteEnabled(settings, site) && !isPaused(settings);
}

/**
 * @param {unknown} sent
 * @param {Sender} sender
 * @param {boolean} explain
 * @returns {Promise<Verdict[]>}
 */
async function judgeForPage(sent, sender, explain) {
  const all = parsePosts(sent, "posts");
  const { site, tabId } = pageOf(sender);
  const settings = await readSettings();
  const posts = isFiltered(settings, site) ? all.filter((post) => settings.privateMessages || !post.private) : [];
  const judged = await judge(posts, { site, explain });
  if (!explain && posts.length > 0) {
    void logPosts(sender, await countPosts(tabId, site, posts, judged));
    await notePostsFound(tabId);
  }
  const verdicts = new Map(posts.map((post, index) => [post, judged[index]]));
  return all.map((post) => verdicts.get(post) ?? uncheckedVerdict("leave", "off"));
}

/** @param {number} tabId */
async function notePostsFound(tabId) {
  if (await setStatus(tabId, "noPosts", false)) void drawToolbar(tabId);
}

/** @type {Handlers<PageMessages>} */
export const pageHandlers = {
  async "page.config"({ fresh, generic }, sender) {
    const page = pageOf(sender);
    const { site, tabId, isTop } = page;
    const [settings, parent, audit] = await Promise.all([readSettings(), parentStatus(), auditPart(page, generic)]);
    const records = audit === "recorded";
    // An audit leaves the page as it is, but must not be a way round the lock.
    const filters = isFiltered(settings, site) && (!records || parent.locked);
    if (fresh && isTop) {
      startPage(tabId, site);
      void drawToolbar(tabId);
      if (filters || records) void checkServer();
    }
    if (isTop) await setStatus(tabId, "audit", audit);
    const { failClosed, privateMessages } = settings;
    return { filters, records, locked: parent.locked, parentMode: parent.active, failClosed, privateMessages };
  },

  "page.judge": ({ posts }, sender) => judgeForPage(posts, sender, false),

  "page.explain": ({ posts }, sender) => judgeForPage(posts, sender, true),

  async "page.record"({ posts, generic }, sender) {
    const page = pageOf(sender);
    if ((await auditPart(page, generic)) !== "recorded") return;
    await Promise.all([recordAudit(page.site, parsePosts(posts, "posts")), notePostsFound(page.tabId)]);
  },

  async "page.noPosts"({ noPosts, generic }, sender) {
    const page = pageOf(sender);
    if (!(await setStatus(page.tabId, "noPosts", is.boolean(noPosts, "noPosts")))) return;
    void drawToolbar(page.tabId);
    if (!noPosts) return;
    await logNoPosts(sender);
    if ((await auditPart(page, generic)) === "recorded") await recordAuditGap(page.site);
  },

  // The router has asked the lock by now, and nothing else stands in the way.
  async "page.reveal"() {},

  async "page.correct"(correction, sender) {
    await setCorrection(correction, pageOf(sender).site);
  },

  async "page.trust"(message, sender) {
    const { site } = pageOf(sender);
    const author = normaliseAuthor(is.text(Infinity)(message.author, "The author"));
    await updateSettings(({ trustedAuthors }) => ({ trustedAuthors: [...trustedAuthors, { site, author }] }));
  },
};
