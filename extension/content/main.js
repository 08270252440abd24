// Runs the filter, the audit's reporter, both or neither in this frame, as the background says.
import { FeedveilError } from "../shared/errors.js";
import { isOrphaned, send } from "../shared/messages.js";
import { currentAdapter } from "../sites/index.js";
import { Filter } from "./filter.js";
import { watchForNoPosts } from "./no-posts.js";
import { Reporter } from "./reporter.js";
import { loadStyles } from "./styles.js";
import { Watcher } from "./watcher.js";

/** @import {PageConfig} from "../shared/messages.js" */
/** @import {Adapter} from "../sites/adapter.js" */

const CONFIG_WAIT_MS = 500;
const RETRY_MS = 2000;
const NEW_VERSION = "feedveil-started";

/** @type {PageConfig} Until the background answers, a parent may have set a lock. */
let config = {
  filters: true,
  records: false,
  locked: true,
  parentMode: true,
  failClosed: true,
  privateMessages: false,
};
/** @type {{needs: string, workers: (Filter | Reporter)[], stop: () => void} | undefined} */
let running;
/** @type {Adapter | undefined} The one that the latest config was asked for. */
let askedFor;
let isStarted = false;
let latestRequest = 0;

/** Resolves once no post can be painted uncovered. */
export async function start() {
  chrome.runtime.onMessage.addListener((message) => {
    if (message?.type === "refresh") void refresh(false);
  });
  // A page that comes back from the back/forward cache, or was prerendered, has missed what changed meanwhile.
  addEventListener("pageshow", (event) => event.persisted && refresh(true));
  document.addEventListener("prerenderingchange", () => refresh(true));
  // Where nothing runs, nothing else would notice that the page has turned out to be Mastodon.
  addEventListener("DOMContentLoaded", askAgainIfAdapterChanged);

  const patience = new Promise((resolve) => setTimeout(resolve, CONFIG_WAIT_MS));
  await Promise.all([loadStyles(), Promise.race([refresh(true), patience])]);
  // An earlier version's script stands down in the same task as this one takes over, so that no frame falls between.
  dispatchEvent(new Event(NEW_VERSION));
  addEventListener(NEW_VERSION, () => isOrphaned() && stop());
  isStarted = true;
  apply();
}

/** @param {boolean} fresh */
async function refresh(fresh) {
  const request = ++latestRequest;
  askedFor = currentAdapter();
  // A page that is not in a tab, such as a side bar's, is refused for good.
  const answer = await send("page.config", { fresh, generic: askedFor.isGeneric }).catch((error) =>
    error instanceof FeedveilError && error.code === "forbidden" ? { ...config, filters: false } : undefined,
  );
  if (request !== latestRequest) return;
  if (answer) {
    config = answer;
    if (isStarted) apply();
  } else if (!isOrphaned()) {
    setTimeout(() => refresh(fresh), RETRY_MS);
  }
}

function askAgainIfAdapterChanged() {
  if (currentAdapter() !== askedFor) void refresh(false);
}

function apply() {
  const needs = `${config.filters} ${config.records} ${config.privateMessages}`;
  if (needs === running?.needs) return running.workers.forEach((worker) => worker.refresh());
  stop();
  if (config.filters || config.records) run(needs);
}

function stop() {
  running?.stop();
  running = undefined;
}

/** @param {string} needs The settings that this run depends on. */
function run(needs) {
  const stopping = new AbortController();
  const adapter = currentAdapter();
  askAgainIfAdapterChanged();
  const workers = [
    ...(config.filters ? [new Filter(adapter, () => config, stopping.signal)] : []),
    ...(config.records ? [new Reporter(adapter)] : []),
  ];
  let address = location.href;
  const watcher = new Watcher(adapter, (changes) => {
    if (currentAdapter() !== adapter) {
      stop();
      return run(needs);
    }
    // What counts as a post, or as private, may depend on the address.
    if (address !== location.href) changes.added.add(document);
    address = location.href;
    for (const worker of workers) worker.update(changes);
  });
  running = {
    needs,
    workers,
    stop() {
      stopping.abort();
      watcher.stop();
      for (const { posts } of workers) posts.clear();
    },
  };
  watcher.start();
  const hasPosts = () => workers.some(({ posts }) => posts.size > 0);
  if (window === top) watchForNoPosts(adapter, hasPosts, stopping.signal);
}
