// Lets the stores say that something changed without knowing who draws it. main.js holds the listeners.

/**
 * "settings" and "verdicts" both make pages ask again; "status" only redraws the toolbar.
 * @typedef {"settings" | "verdicts" | "status"} Change
 */

/** @type {((change: Change) => Promise<void>)[]} */
const listeners = [];

/** @param {(change: Change) => Promise<void>} listener */
export function onChange(listener) {
  listeners.push(listener);
}

/**
 * Never rejects: the change has been made, whatever becomes of drawing it.
 * @param {Change} change
 */
export async function announce(change) {
  await Promise.all(listeners.map((listener) => listener(change).catch(console.error)));
}
