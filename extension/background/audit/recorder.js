// Turns what pages report into parcels for the outbox, while an audit is running.
import { digest } from "../digest.js";
import { MAX_TEXT_LENGTH } from "../server.js";
import { deliver } from "./delivery.js";
import * as outbox from "./outbox.js";
import { read } from "./state.js";

/** @import {AuditPart, Post} from "../../shared/messages.js" */
/** @import {SeenPost} from "./types.js" */

const MAX_FIELD_LENGTH = 2000;
const REMEMBERED = 20_000;

// Pages report a post many times. The server would ignore the repeats; this only saves sending them.
const reported = new Set();

/**
 * Private messages on a site without an adapter look like any other text, so such a site is left out until it is added.
 * @param {{site: string, generic: boolean, incognito: boolean}} page
 * @returns {Promise<AuditPart | undefined>} Nothing while no audit runs, and in a private window.
 */
export async function auditPartOf({ site, generic, incognito }) {
  const audit = await read("audit");
  if (!audit || incognito) return undefined;
  return !generic || audit.addedSites.includes(site) ? "recorded" : "left out";
}

/**
 * @param {string} site
 * @param {Post[]} posts
 */
export async function recordAudit(site, posts) {
  const time = Date.now();
  const audit = await read("audit");
  if (!audit) return;

  const identify = (/** @type {Post} */ post) => JSON.stringify([audit.id, site, post.id, post.author, post.text]);
  // Reports take turns: a page that is refreshed reports again before its first report has been saved.
  await navigator.locks.request("feedveil-audit-record", async () => {
    const fresh = posts.filter((post) => !post.private && !reported.has(identify(post)));
    if (!fresh.length) return;
    await outbox.addPosts(audit, await Promise.all(fresh.map((post) => describe(post, site, time))));
    if (reported.size > REMEMBERED) reported.clear();
    fresh.forEach((post) => reported.add(identify(post)));
    deliver();
  });
}

/**
 * Notes that a page which should have shown posts had none that Feedveil recognises.
 * @param {string} site
 */
export async function recordAuditGap(site) {
  const audit = await read("audit");
  if (!audit) return;
  const now = Date.now();
  await outbox.add(audit.id, { gaps: [{ reason: "no_posts", site, start: now, end: now }] });
  deliver();
}

/**
 * @param {Post} post
 * @param {string} site
 * @param {number} time
 * @returns {Promise<SeenPost>}
 */
async function describe(post, site, time) {
  const quote = Boolean(post.quote);
  return {
    key: await digest(JSON.stringify([site, quote, post.id || [post.author, post.text]])),
    site,
    time,
    quote,
    id: field(post.id),
    link: field(post.link),
    author: field(post.author),
    position: post.position === undefined ? undefined : post.position + 1,
    text: post.text.length <= MAX_TEXT_LENGTH ? post.text : undefined,
  };
}

/**
 * A page's odd value must not make the server refuse the whole batch.
 * @param {string | undefined} value
 */
function field(value) {
  return value && value.length <= MAX_FIELD_LENGTH ? value.toWellFormed() : undefined;
}
