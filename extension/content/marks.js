// All that is done to the site's own elements: attributes, which veil.css draws. Their text and children are left alone.

/**
 * "blank" is for a pending post; "seal" draws a placeholder in place of the content; "mask" leaves the drawing to
 * highlights; "text" hides an element's own text, and not the inner elements that are spared.
 * @typedef {"blank" | "blur" | "seal" | "mask" | "text"} Cover
 */

/**
 * Writes only what differs, since the site and our own watcher hear of every write.
 * @param {Element} element
 * @param {string} name
 * @param {string | undefined} value
 */
export function mark(element, name, value) {
  if (value === undefined) element.removeAttribute(name);
  else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

/**
 * `inert` puts it out of reach of screen readers, selection, find-in-page and the keyboard. The "blank" and "text"
 * covers do the same with `visibility` alone, which costs less and can spare an inner element.
 * @param {Element} element
 * @param {Cover | undefined} cover
 */
export function setCover(element, cover) {
  mark(element, "data-feedveil-cover", cover);
  const isInert = cover === "blur" || cover === "seal" || cover === "mask";
  if (isInert && !element.hasAttribute("inert")) {
    element.setAttribute("inert", "feedveil");
  } else if (!isInert && element.getAttribute("inert") === "feedveil") {
    element.removeAttribute("inert");
  }
}

/** @type {WeakMap<Element, Set<Element>>} */
const sparedIn = new WeakMap();

/**
 * @param {Element} element
 * @param {Element[]} inner Those that stay as they are under its "text" cover.
 */
export function spare(element, inner) {
  const spared = new Set(inner);
  for (const earlier of sparedIn.get(element)?.difference(spared) ?? [])
    mark(earlier, "data-feedveil-spared", undefined);
  for (const other of spared) mark(other, "data-feedveil-spared", "");
  if (spared.size > 0) sparedIn.set(element, spared);
  else sparedIn.delete(element);
}
