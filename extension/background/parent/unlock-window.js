const UNLOCK_PAGE = "ui/parent/unlock.html";

/** A window of the extension's own, so that no site ever sees the PIN. One at a time. */
export async function openUnlockWindow() {
  await navigator.locks.request(UNLOCK_PAGE, async () => {
    const { [UNLOCK_PAGE]: windowId } = await chrome.storage.session.get(UNLOCK_PAGE);
    if ((await chrome.windows.getAll()).some(({ id }) => id === windowId)) {
      await chrome.windows.update(Number(windowId), { focused: true });
      return;
    }
    const url = chrome.runtime.getURL(UNLOCK_PAGE);
    const opened = await chrome.windows.create({ url, type: "popup", width: 440, height: 520 });
    await chrome.storage.session.set({ [UNLOCK_PAGE]: opened?.id });
  });
}
