// Live audits: what the rest of the background calls, and the messages of the audit panel.
import { FeedveilError } from "../../shared/errors.js";
import { dashboardLink, isPaired, pair, post } from "./api.js";
import { ALARM, deliver, onEnded } from "./delivery.js";
import * as outbox from "./outbox.js";
import { read, write } from "./state.js";

export { recordAudit, recordAuditGap } from "./recorder.js";

/** @import {AuditMessages} from "./types.js" */

/** @type {() => void} */
let changed = () => {};

/**
 * Call as the worker starts.
 * @param {{changed: () => void}} hooks `changed` is called when an audit starts or ends.
 */
export function startAudit(hooks) {
  changed = hooks.changed;
  onEnded(changed);
  chrome.alarms.onAlarm.addListener(({ name }) => name === ALARM && deliver());
  chrome.runtime.onStartup.addListener(deliver);
  deliver();
}

export async function isAuditRunning() {
  return Boolean(await read("audit"));
}

/** @type {{[T in keyof AuditMessages]: (message: AuditMessages[T][0]) => Promise<AuditMessages[T][1]>}} */
export const auditHandlers = {
  async "audit.status"() {
    deliver();
    return {
      paired: await isPaired(),
      audit: await read("audit"),
      recorded: (await read("recorded")) ?? 0,
      waiting: await outbox.waitingPosts(),
      problem: await read("problem"),
    };
  },

  async "audit.pair"({ code }) {
    await pair(code);
    await write("problem", undefined);
    deliver();
  },

  async "audit.start"({ name, keepText, keepAuthors }) {
    if (await isAuditRunning()) throw new FeedveilError("invalid", "An audit is running already. Stop it first.");
    const audit = await post("/v1/audits", { name, keep_text: keepText, keep_authors: keepAuthors });
    await write("recorded", 0);
    await write("audit", { id: audit.id, name: audit.name, keepText: audit.keep_text });
    changed();
    deliver();
  },

  async "audit.stop"() {
    const audit = await read("audit");
    if (!audit) return;
    await outbox.add(audit.id, { stoppedAt: Date.now() });
    await write("audit", undefined);
    changed();
    deliver();
  },

  async "audit.openDashboard"() {
    await chrome.tabs.create({ url: await dashboardLink((await read("audit"))?.id) });
  },
};
