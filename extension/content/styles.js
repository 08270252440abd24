// Style sheets for shadow roots, which the manifest's cannot reach. A page's CSP does not apply to constructed sheets.

const sheets = { veil: new CSSStyleSheet(), controls: new CSSStyleSheet() };

export async function loadStyles() {
  const loading = Object.entries(sheets).map(async ([name, sheet]) => {
    const response = await fetch(chrome.runtime.getURL(`content/${name}.css`));
    sheet.replaceSync(await response.text());
  });
  await Promise.all(loading);
}

/**
 * @param {ShadowRoot & {wrappedJSObject?: ShadowRoot}} root
 * @param {keyof typeof sheets} name
 */
export function adoptStyles(root, name) {
  // Firefox lets a content script reach this list only through the page's view of the root.
  const { adoptedStyleSheets } = root.wrappedJSObject ?? root;
  if (!adoptedStyleSheets.includes(sheets[name])) adoptedStyleSheets.push(sheets[name]);
}
