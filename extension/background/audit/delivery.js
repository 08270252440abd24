// Sends the outbox to the server. An entry leaves only once acknowledged; the server ignores one that it has already.
import { FeedveilError } from "../../shared/errors.js";
import { post } from "./api.js";
import * as outbox from "./outbox.js";
import { read, write } from "./state.js";

/** @import {Entry} from "./outbox.js" */

export const ALARM = "audit/deliver";
const RETRY_MS = 3000;
// Session storage is emptied when the browser or the extension restarts, but not when the worker does.
const SAME_SESSION = "audit/session";

/** @type {() => void} */
let changed = () => {};
/** @type {Promise<void>} */
let last = Promise.resolve();
let queued = false;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let retry;

/** @param {() => void} listener Called when the running audit has been stopped or deleted on the server. */
export function onEnded(listener) {
  changed = listener;
}

/** Runs one round at a time, with at most one more waiting. */
export function deliver() {
  if (queued) return;
  queued = true;
  last = last.then(round).catch(console.error);
}

async function round() {
  queued = false;
  clearTimeout(retry);
  await noteRestart();
  const audit = await read("audit");
  if (audit) await write("lastAwake", Date.now());
  let batch = await outbox.nextBatch("");
  if (!audit && !batch.length) return void (await chrome.alarms.clear(ALARM));
  if (!(await chrome.alarms.get(ALARM))) await chrome.alarms.create(ALARM, { periodInMinutes: 0.5 });

  // An empty batch finds out whether the server is there, and the audit still running.
  if (audit && !batch.length) await send(audit.id, []);
  // One audit that cannot be written must not hold up the others.
  let skipped = "";
  while (batch[0]) {
    if (!(await send(batch[0].auditId, batch))) skipped = batch[0].auditId;
    batch = await outbox.nextBatch(skipped);
  }
  if (skipped && audit) retry = setTimeout(deliver, RETRY_MS);
}

async function noteRestart() {
  if ((await chrome.storage.session.get(SAME_SESSION))[SAME_SESSION]) return;
  const [audit, start] = await Promise.all([read("audit"), read("lastAwake")]);
  if (audit && start) {
    await outbox.append([{ auditId: audit.id, gap: { reason: "browser_closed", start, end: Date.now() } }]);
  }
  await chrome.storage.session.set({ [SAME_SESSION]: true });
}

/**
 * @param {string} auditId
 * @param {Entry[]} batch
 * @returns {Promise<boolean>} Whether the batch has left the outbox.
 */
async function send(auditId, batch) {
  const outage = await read("outage");
  const outages = outage?.auditId === auditId ? [{ reason: "server_down", start: outage.start, end: Date.now() }] : [];
  try {
    const answer = await post(`/v1/audits/${auditId}/posts`, {
      posts: batch.flatMap((entry) => entry.post ?? []),
      gaps: [...outages, ...batch.flatMap((entry) => entry.gap ?? [])],
      stopped_at: batch.find((entry) => entry.stoppedAt)?.stoppedAt,
    });
    if (outages.length) await write("outage", undefined);
    await write("problem", undefined);
    if (await isRunning(auditId)) await write("recorded", answer.posts);
    if (!answer.running) await end(auditId, "The audit was stopped from the dashboard or the command line.");
  } catch (error) {
    if (!(error instanceof FeedveilError)) throw error;
    if (!(await handleRefusal(auditId, batch, error))) return false;
  }
  await outbox.remove(batch);
  return true;
}

/**
 * @param {string} auditId
 * @param {Entry[]} batch
 * @param {FeedveilError} error
 * @returns {Promise<boolean>} Whether sending the batch again would be of no use.
 */
async function handleRefusal(auditId, batch, error) {
  const times = batch.flatMap((entry) => entry.post?.time ?? []);
  if (error.code === "no_such_audit") {
    await end(auditId, "The audit was deleted, so recording has stopped.");
    return true;
  }
  if (error.code === "invalid_request" && times.length) {
    await outbox.append([
      { auditId, gap: { reason: "refused", start: Math.min(...times), end: Math.max(...times) } },
      ...batch.filter((entry) => !entry.post).map(({ gap, stoppedAt }) => ({ auditId, gap, stoppedAt })),
    ]);
    return true;
  }
  await write("problem", error.message);
  if ((await isRunning(auditId)) && (await read("outage"))?.auditId !== auditId) {
    await write("outage", { auditId, start: Date.now() });
  }
  return false;
}

/** @param {string} auditId */
async function isRunning(auditId) {
  return (await read("audit"))?.id === auditId;
}

/**
 * @param {string} auditId
 * @param {string} why
 */
async function end(auditId, why) {
  if (!(await isRunning(auditId))) return;
  await write("audit", undefined);
  await write("problem", why);
  changed();
}
