/**
 * An install, an update, a browser restart and re-enabling the extension all empty session storage, while a restart of
 * the worker does not. Re-enabling sends no event, so the empty storage is the sign for them all.
 * @param {string} key
 * @param {() => Promise<void>} work Runs again if the worker is stopped before it ends.
 */
export async function oncePerSession(key, work) {
  if ((await chrome.storage.session.get(key))[key]) return;
  await work();
  await chrome.storage.session.set({ [key]: true });
}
