// Has the local server classify texts, and keeps what that shows of its health.
import { messageOf } from "../shared/errors.js";
import { announce } from "./events.js";
import { noteServer } from "./parent/watch.js";
import { request } from "./request.js";
import { readSettings } from "./settings-store.js";

/** @import {ServerStatus} from "../shared/messages.js" */
/** @import {Result} from "../shared/rule.js" */
/** @typedef {ServerStatus & {failure?: string}} Known `failure` is why the last batch failed. */

/** The server's own limit. */
export const MAX_TEXT_LENGTH = 200_000;

const STATUS_KEY = "server";
const HEALTH_TIMEOUT_MS = 2000;
const SUSPECT_AFTER_MS = 700;

/** @type {Known | undefined} */
let known;
const restored = chrome.storage.session.get(STATUS_KEY).then((stored) => {
  known = /** @type {Known | undefined} */ (stored[STATUS_KEY]);
});

/** @type {{address: string, status: Promise<ServerStatus>} | undefined} */
let checking;

/**
 * The last status seen. It asks the server only if there is none.
 * @returns {Promise<ServerStatus>}
 */
export async function serverStatus() {
  const [{ server }] = await Promise.all([readSettings(), restored]);
  return known?.address === server ? { ...known, problem: known.problem ?? known.failure } : checkServer();
}

/** @returns {Promise<ServerStatus>} */
export async function checkServer() {
  const [{ server: address }] = await Promise.all([readSettings(), restored]);
  if (checking?.address === address) return checking.status;
  const status = askHealth(address).then((health) => {
    if (checking?.status !== status) return serverStatus();
    checking = undefined;
    // A server that has stopped leaves its model behind, so that cached results stay usable.
    remember({ ...(known?.address === address && { model: known.model, failure: known.failure }), ...health });
    return serverStatus();
  });
  checking = { address, status };
  return status;
}

/**
 * @param {string} address
 * @returns {Promise<ServerStatus>}
 */
async function askHealth(address) {
  let response;
  try {
    response = await request(`${address}/v1/health`, { signal: AbortSignal.timeout(HEALTH_TIMEOUT_MS) });
  } catch {
    return { address, up: false, problem: `The Feedveil server is not answering at ${address}.` };
  }
  const health = await response.json().catch(() => undefined);
  if (health?.product === "feedveil" && health.model?.thresholds) return { address, up: true, model: health.model };
  return { address, up: false, problem: `Another program, not the Feedveil server, answers at ${address}.` };
}

/**
 * A busy server is waited for. One that does not even answer a health check is given up at once.
 * @param {string[]} texts
 * @param {boolean} explain
 * @returns {Promise<{results: Result[], model: string} | undefined>} Nothing if the server gave no results.
 */
export async function classify(texts, explain) {
  const last = await serverStatus();
  const { up, address, model } = last.up ? last : await checkServer();
  if (!up) return undefined;

  const hung = new AbortController();
  const watch = setInterval(async () => (await checkServer()).up || hung.abort(), SUSPECT_AFTER_MS);
  try {
    const response = await request(`${address}/v1/classify`, {
      // The server explains what it flags, and the strictest preset flags all that any setting can.
      body: explain ? { texts, explain, preset: "strict" } : { texts },
      signal: hung.signal,
    });
    const answer = await response.json();
    if (answer.results?.length !== texts.length) throw new Error(answer.error?.message ?? "Its answer was incomplete.");
    if (answer.model !== model?.hash) await checkServer();
    noteFailure(undefined);
    return answer;
  } catch (error) {
    if (!hung.signal.aborted && (await checkServer()).up) {
      noteFailure(`The server could not check some posts. ${messageOf(error)}`);
    }
    return undefined;
  } finally {
    clearInterval(watch);
  }
}

/** @param {string | undefined} failure */
function noteFailure(failure) {
  if (known) remember({ ...known, failure });
}

/** @param {Known} status */
function remember(status) {
  const before = known;
  known = status;
  noteServer(status.up && !status.failure);
  const affectsVerdicts = before && (before.up !== status.up || before.model?.hash !== status.model?.hash);
  const fields = /** @type {const} */ (["address", "problem", "failure"]);
  if (!affectsVerdicts && fields.every((field) => before?.[field] === status[field])) return;
  chrome.storage.session.set({ [STATUS_KEY]: status }).catch(console.error);
  void announce(affectsVerdicts ? "verdicts" : "status");
}
