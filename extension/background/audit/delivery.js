// Sends the outbox to the server. A parcel leaves only once acknowledged; the server ignores one that it has already.
import { FeedveilError } from "../../shared/errors.js";
import { announce } from "../events.js";
import { oncePerSession } from "../session.js";
import { post } from "./api.js";
import * as outbox from "./outbox.js";
import { read, write } from "./state.js";

/** @import {Batch} from "./outbox.js" */

export const ALARM = "audit/deliver";
const RETRY_MS = 3000;

/** @type {Promise<void>} */
let last = Promise.resolve();
let queued = false;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let retry;

/** Runs one round at a time, with at most one more waiting. */
export function deliver() {
  if (queued) return;
  queued = true;
  last = last.then(round).catch(console.error);
}

async function round() {
  queued = false;
  clearTimeout(retry);
  await oncePerSession("audit/session", noteRestart);
  const audit = await read("audit");
  if (audit) await write("lastAwake", Date.now());
  // Even with nothing to send, a running audit finds out whether the server is there, and still recording.
  const auditIds = new Set([...(await outbox.auditIds()), ...(audit ? [audit.id] : [])]);
  if (!auditIds.size) return void (await chrome.alarms.clear(ALARM));
  if (!(await chrome.alarms.get(ALARM))) await chrome.alarms.create(ALARM, { periodInMinutes: 0.5 });

  // One audit that cannot be written does not hold up the others.
  for (const auditId of auditIds) {
    if (!(await drain(auditId)) && auditId === audit?.id) retry = setTimeout(deliver, RETRY_MS);
  }
}

/**
 * @param {string} auditId
 * @returns {Promise<boolean>} Whether the server took everything.
 */
async function drain(auditId) {
  let batch = await outbox.nextBatch(auditId);
  do {
    if (!(await send(batch))) return false;
    batch = await outbox.nextBatch(auditId);
  } while (batch.keys.length);
  return true;
}

async function noteRestart() {
  const [audit, start] = await Promise.all([read("audit"), read("lastAwake")]);
  if (audit && start) {
    await outbox.add(audit.id, { gaps: [{ reason: "browser_closed", start, end: Date.now() }] });
  }
}

/**
 * @param {Batch} batch
 * @returns {Promise<boolean>} Whether the batch has left the outbox.
 */
async function send(batch) {
  const { auditId, posts, gaps, stoppedAt } = batch;
  const outage = await read("outage");
  const outages = outage?.auditId === auditId ? [{ reason: "server_down", start: outage.start, end: Date.now() }] : [];
  try {
    const answer = await post(`/v1/audits/${auditId}/posts`, {
      posts,
      gaps: [...outages, ...gaps],
      stopped_at: stoppedAt,
    });
    if (outages.length) await write("outage", undefined);
    await write("problem", undefined);
    if (await isRunning(auditId)) await write("recorded", answer.posts);
    if (!answer.running) await endAudit(auditId, "The audit was stopped from the dashboard or the command line.");
  } catch (error) {
    if (!(error instanceof FeedveilError)) throw error;
    if (!(await handleRefusal(batch, error))) return false;
  }
  await outbox.remove(batch);
  return true;
}

/**
 * @param {Batch} batch
 * @param {FeedveilError} error
 * @returns {Promise<boolean>} Whether sending the batch again would be of no use.
 */
async function handleRefusal({ auditId, posts, gaps, stoppedAt }, error) {
  if (error.code === "no_such_audit") {
    await endAudit(auditId, "The audit was deleted, so recording has stopped.");
    return true;
  }
  if (["invalid_request", "too_large"].includes(error.code) && posts.length) {
    const times = posts.map(({ time }) => time);
    const [start, end] = [Math.min(...times), Math.max(...times)];
    await outbox.add(auditId, { gaps: [...gaps, { reason: "refused", start, end }], stoppedAt });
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
async function endAudit(auditId, why) {
  if (!(await isRunning(auditId))) return;
  await write("audit", undefined);
  await write("problem", why);
  void announce("verdicts");
}
