// A content script cannot be a module, so this one loads the rest, and keeps the page blank until that is watching.
(async () => {
  const scope = /** @type {{feedveilStarted?: boolean}} */ (globalThis);
  if (scope.feedveilStarted) return;
  scope.feedveilStarted = true;

  const root = document.documentElement;
  if (!(root instanceof HTMLElement)) return;
  root.toggleAttribute("data-feedveil-starting", document.readyState === "loading");
  try {
    /** @type {typeof import("./main.js")} */
    const { start } = await import(chrome.runtime.getURL("content/main.js"));
    await start();
  } finally {
    root.removeAttribute("data-feedveil-starting");
  }
})();
