// A post's text as a reader sees it, and the way back from offsets in it to the site's nodes.

export const EDITOR = '[contenteditable]:not([contenteditable="false"]), textarea, input, select, [role="textbox"]';
export const OUR_CONTROL = "[data-feedveil-control]";

const NOT_TEXT = `script, style, noscript, template, svg, button, ${EDITOR}, ${OUR_CONTROL}`;
const LINE_BREAKERS = new Set("blockquote br div h1 h2 h3 h4 h5 h6 hr li p pre td th".split(" "));

/**
 * @typedef {object} Word A run of characters without white space, or an image's description.
 * @property {number} start In the text.
 * @property {number} end
 * @property {Text | HTMLImageElement} node
 * @property {number} offset In the node.
 */

/** @param {Element} element */
export function isInEditor(element) {
  return document.designMode === "on" || element.closest(EDITOR) !== null;
}

/**
 * @param {Element} element
 * @param {(inner: Element) => boolean} [isSeparate] Says which inner elements are posts of their own.
 * @returns {{text: string, words: Word[], skipped: Element[]}} `skipped` are the inner elements that were not read.
 */
export function readText(element, isSeparate) {
  let text = "";
  let gap = "";
  /** @type {Word[]} */
  const words = [];
  /** @type {Element[]} */
  const skipped = [];

  /**
   * @param {string} content
   * @param {Word["node"]} node
   */
  function append(content, node) {
    for (const { 0: run, 1: space, index } of content.matchAll(/(\s+)|\S+/g)) {
      if (space) {
        // A line feed with indentation after it is only how the HTML was laid out.
        gap = space.endsWith("\n") ? "\n" : gap || " ";
        continue;
      }
      if (text) text += gap;
      gap = "";
      words.push({ start: text.length, end: text.length + run.length, node, offset: index });
      text += run;
    }
  }

  /** @param {Node} parent */
  function visitChildren(parent) {
    for (let node = parent.firstChild; node; node = node.nextSibling) {
      if (node instanceof Text) append(node.data, node);
      else if (node instanceof HTMLImageElement) append(node.alt, node);
      else if (node instanceof Element && node.matches(NOT_TEXT)) skipped.push(node);
      else if (node instanceof Element) visit(node);
    }
  }

  /** @param {Element} inner */
  function visit(inner) {
    const separate = isSeparate?.(inner);
    const breaksLine = separate || LINE_BREAKERS.has(inner.localName);
    if (breaksLine) gap = "\n";
    if (separate) skipped.push(inner);
    else visitChildren(inner);
    if (breaksLine) gap = "\n";
  }

  if (isSeparate && element.shadowRoot) visitChildren(element.shadowRoot);
  visitChildren(element);
  return { text, words, skipped };
}
