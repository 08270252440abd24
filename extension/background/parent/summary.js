// The log behind the weekly summary: counts, gaps in protection and wrong PINs. It holds no text, author or address.
import { noCounts, sumCounts } from "../../shared/counts.js";
import { WEEKS_KEPT } from "../../shared/parent.js";
import { erase, exclusively, read, write } from "./store.js";

/** @import {Counts} from "../../shared/counts.js" */
/** @import {Gap, GapKind, Week} from "../../shared/parent.js" */

/**
 * @typedef {{sites: Map<string, Counts>, wrongPins: number}} LoggedDay
 * @typedef {{days: Map<string, LoggedDay>, gaps: Gap[]}} Log Days go by local date, as 2027-01-31.
 */

// Lasting gaps are noted once a minute; notes this close together are one period.
const SAME_GAP_MS = 150_000;

/** @type {((log: Log) => void)[]} */
let queued = [];

/**
 * Changes that arrive during a write share the next one, which keeps a fast scroll cheap.
 * @param {(log: Log) => void} change
 */
function edit(change) {
  queued.push(change);
  return exclusively("log", async () => {
    const changes = queued;
    queued = [];
    if (changes.length === 0) return;
    const log = await readLog();
    for (const apply of changes) apply(log);
    const oldest = midnight(7 * WEEKS_KEPT - 1);
    log.days = new Map([...log.days].filter(([date]) => date >= dateKey(oldest)));
    log.gaps = log.gaps.filter((gap) => gap.end >= oldest.getTime());
    await write("log", log);
  });
}

/** @returns {Promise<Log>} */
async function readLog() {
  return (await read("log")) ?? { days: new Map(), gaps: [] };
}

/** @param {number} daysAgo */
function midnight(daysAgo) {
  const now = new Date();
  return new Date(now.getFullYear(), now.getMonth(), now.getDate() - daysAgo);
}

/** @param {Date} day */
function dateKey(day) {
  return new Date(Date.UTC(day.getFullYear(), day.getMonth(), day.getDate())).toISOString().slice(0, 10);
}

/** @param {Log} log */
function today(log) {
  const key = dateKey(new Date());
  /** @type {LoggedDay} */
  const day = log.days.get(key) ?? { sites: new Map(), wrongPins: 0 };
  log.days.set(key, day);
  return day;
}

/**
 * @param {string} site
 * @param {Counts} counts
 */
export function addCounts(site, counts) {
  return edit((log) => {
    const { sites } = today(log);
    sites.set(site, sumCounts([sites.get(site) ?? noCounts(), counts]));
  });
}

export function addWrongPin() {
  return edit((log) => void (today(log).wrongPins += 1));
}

/**
 * @param {GapKind} kind
 * @param {{site?: string, start?: number}} [details] The gap lasts from `start` until now.
 */
export function noteGap(kind, { site, start = Date.now() } = {}) {
  const end = Date.now();
  return edit((log) => {
    const last = log.gaps.findLast((gap) => gap.kind === kind && gap.site === site);
    if (last && last.start <= start && start - last.end < SAME_GAP_MS) last.end = Math.max(last.end, end);
    else log.gaps.push({ kind, site, start, end });
  });
}

export function eraseLog() {
  return exclusively("log", () => erase("log"));
}

/**
 * @param {number} weeksAgo
 * @returns {Promise<Week>} Seven days; the last is today when `weeksAgo` is 0.
 */
export async function readWeek(weeksAgo) {
  const log = await exclusively("log", readLog);
  const dates = Array.from({ length: 7 }, (_, index) => midnight(7 * weeksAgo + 6 - index));
  const [start, end] = [midnight(7 * weeksAgo + 6).getTime(), midnight(7 * weeksAgo - 1).getTime()];
  const logged = dates.map((date) => log.days.get(dateKey(date)));
  return {
    days: dates.map((date, index) => ({
      start: date.getTime(),
      sites: Object.fromEntries(logged[index]?.sites ?? []),
    })),
    gaps: log.gaps.filter((gap) => gap.end >= start && gap.start < end),
    wrongPins: logged.reduce((sum, day) => sum + (day?.wrongPins ?? 0), 0),
  };
}
