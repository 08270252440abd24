// The one door into the background: it checks who sent a message, then asks the parent's lock, then handles it.
import { FeedveilError, messageOf } from "../shared/errors.js";
import { authorize } from "./parent/authorize.js";

/** @typedef {chrome.runtime.MessageSender} Sender */

/**
 * @template {Record<string, [object, unknown]>} M
 * @typedef {{[T in keyof M]: (message: M[T][0], sender: Sender) => Promise<M[T][1]>}} Handlers
 */

/** @typedef {Record<string, (message: never, sender: Sender) => Promise<unknown>>} AnyHandlers */

/** @param {{forContentScripts: AnyHandlers, forOwnPages: AnyHandlers}} handlers */
export function listen({ forContentScripts, forOwnPages }) {
  /**
   * @param {{type: string}} message
   * @param {Sender} sender
   */
  async function route(message, sender) {
    const handlers = sender.url?.startsWith(chrome.runtime.getURL("")) ? forOwnPages : forContentScripts;
    const handle = Object.hasOwn(handlers, message?.type) ? handlers[message.type] : undefined;
    if (!handle || sender.id !== chrome.runtime.id) {
      throw new FeedveilError("forbidden", "Feedveil does not take that message from here.");
    }
    await authorize(message);
    return handle(/** @type {never} */ (message), sender);
  }

  chrome.runtime.onMessage.addListener((message, sender, respond) => {
    route(message, sender).then(
      (value) => respond({ value }),
      (error) => respond({ error: describe(error) }),
    );
    return true;
  });
}

/** @param {unknown} error */
function describe(error) {
  if (error instanceof FeedveilError) return { code: error.code, message: error.message };
  console.error(error);
  return { code: "failed", message: `That did not work: ${messageOf(error)}` };
}
