// A site that has changed its markup must not look protected.
import { send } from "../shared/messages.js";

const CHECK_MS = 1000;
// Feeds take a few seconds to load.
const EMPTY_CHECKS = 5;

/**
 * @param {import("../sites/adapter.js").Adapter} adapter
 * @param {() => boolean} hasPosts
 * @param {AbortSignal} signal
 */
export function watchForNoPosts(adapter, hasPosts, signal) {
  let emptyChecks = 0;
  let reported = false;
  /** @param {boolean} noPosts */
  function report(noPosts) {
    if (noPosts === reported) return;
    reported = noPosts;
    send("page.noPosts", { noPosts, generic: adapter.isGeneric }).catch(() => (reported = !noPosts));
  }

  const timer = setInterval(() => {
    if (signal.aborted) {
      clearInterval(timer);
      return report(false);
    }
    if (document.hidden || document.readyState === "loading") return;
    emptyChecks = !hasPosts() && adapter.expectsPosts() ? emptyChecks + 1 : 0;
    report(emptyChecks >= EMPTY_CHECKS);
  }, CHECK_MS);
}
