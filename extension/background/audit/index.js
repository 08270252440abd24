// Live audits' start-up, and the messages of the audit panel.
import { FeedveilError } from "../../shared/errors.js";
import { parseSite } from "../../shared/settings.js";
import { announce } from "../events.js";
import { dashboardLink, isPaired, pair, post } from "./api.js";
import { ALARM, deliver } from "./delivery.js";
import * as outbox from "./outbox.js";
import { isAuditRunning, read, write } from "./state.js";

/** @import {Handlers} from "../router.js" */
/** @import {AuditMessages} from "./types.js" */

/** Call at the background's top level. */
export function startAudit() {
  chrome.alarms.onAlarm.addListener(({ name }) => name === ALARM && deliver());
  chrome.runtime.onStartup.addListener(deliver);
  deliver();
}

/** @type {Handlers<AuditMessages>} */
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
    await write("audit", { id: audit.id, name: audit.name, keepText: audit.keep_text, addedSites: [] });
    void announce("verdicts");
    deliver();
  },

  async "audit.addSite"({ site }) {
    const audit = await read("audit");
    if (!audit) throw new FeedveilError("invalid", "No audit is running.");
    await write("audit", { ...audit, addedSites: [...audit.addedSites, parseSite(site, "site")] });
    void announce("verdicts");
  },

  async "audit.stop"() {
    const audit = await read("audit");
    if (!audit) return;
    await outbox.add(audit.id, { stoppedAt: Date.now() });
    await write("audit", undefined);
    void announce("verdicts");
    deliver();
  },

  async "audit.openDashboard"() {
    await chrome.tabs.create({ url: await dashboardLink((await read("audit"))?.id) });
  },
};
