// All that is done to the site's own elements: attributes, which veil.css draws. Their text and children are left alone.

/**
 * "seal" draws a placeholder in place of the content; "mask" leaves the drawing to highlights.
 * @typedef {"blur" | "seal" | "mask"} Cover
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
 * `inert` puts it out of reach of screen readers, selection, find-in-page and the keyboard.
 * @param {Element} element
 * @param {Cover | undefined} cover
 */
export function setCover(element, cover) {
  mark(element, "data-feedveil-cover", cover);
  if (cover && !element.hasAttribute("inert")) {
    element.setAttribute("inert", "feedveil");
  } else if (!cover && element.getAttribute("inert") === "feedveil") {
    element.removeAttribute("inert");
  }
}
