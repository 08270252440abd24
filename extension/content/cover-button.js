// The labelled button over a covered post. It takes up no room, so covering and revealing move nothing.
import { icon } from "../shared/icons.js";
import { button, createHost, matchTheme, part } from "./controls.js";
import { mark } from "./marks.js";

const HOST = '[data-feedveil-control="cover"]';
// A site that keeps removing the button has its way. A click on the post itself still reveals it.
const MAX_INSERTIONS = 10;

/** @type {WeakMap<Element, CoverButton>} */
const byText = new WeakMap();
// Called after layout and before paint, so measuring here is free.
const resizes = new ResizeObserver((entries) => {
  const moves = entries.map(({ target }) => byText.get(target)?.measure());
  for (const move of moves) move?.();
});

/**
 * Removes a button that came with a copied element, or from an earlier version of the extension.
 * @param {Element} text
 */
export function removeStaleButton(text) {
  if (text.previousElementSibling?.matches(HOST)) text.previousElementSibling.remove();
}

export class CoverButton {
  #title = part("title");
  #verb = part("verb");
  #substitute = part("spoken");
  #insertions = 0;
  /** @type {Node | undefined} */
  #firstWords;
  #text;
  #button;
  #host;

  /**
   * @param {Element} text
   * @param {() => void} reveal
   */
  constructor(text, reveal) {
    this.#text = text;
    this.#button = button("cover", reveal, icon("eyeOff"), this.#title, " ", this.#verb);
    this.#host = createHost("cover", this.#substitute, this.#button);
    mark(this.#host, "slot", text.slot || undefined);
    byText.set(text, this);
  }

  get hasKeyboardFocus() {
    return this.#button.matches(":focus-visible");
  }

  /**
   * @param {object} look
   * @param {string} look.label
   * @param {string} look.title
   * @param {string} look.verb
   * @param {boolean} look.revealed
   * @param {Node} [look.firstWords] Where the button goes, if the element holds more than the text.
   * @param {string} [look.maskedText] Given when only some words are covered.
   */
  update({ label, title, verb, revealed, firstWords, maskedText }) {
    const hasMoved = firstWords !== this.#firstWords;
    this.#firstWords = firstWords;
    this.#title.textContent = title;
    this.#verb.textContent = verb;
    this.#substitute.textContent = revealed ? "" : (maskedText ?? "");
    this.#button.hidden = revealed;
    this.#button.dataset.label = label;
    this.#button.classList.toggle("discreet", maskedText !== undefined);
    if (!this.#isInPlace() && this.#insertions++ < MAX_INSERTIONS) this.#insert();
    else if (hasMoved) this.#place();
  }

  focus() {
    this.#button.focus({ preventScroll: true });
  }

  matchTheme() {
    matchTheme(this.#host, this.#text);
  }

  remove() {
    resizes.unobserve(this.#text);
    byText.delete(this.#text);
    this.#host.remove();
  }

  /** @returns {() => void} Moves the button over the text. All are measured before any is moved. */
  measure() {
    const text = this.#firstWords?.parentNode ? boxOf(this.#firstWords) : this.#text.getBoundingClientRect();
    const host = this.#host.getBoundingClientRect();
    const lengths = { left: text.left - host.left, top: text.top - host.top, width: text.width, height: text.height };
    return () => {
      for (const [name, length] of Object.entries(lengths))
        this.#host.style.setProperty(`--feedveil-${name}`, `${length}px`);
    };
  }

  #isInPlace() {
    return this.#host.parentNode === (this.#text === document.body ? this.#text : this.#text.parentNode);
  }

  #insert() {
    const text = this.#text;
    const { display } = getComputedStyle(text);
    const parentDisplay = text.parentElement ? getComputedStyle(text.parentElement).display : "block";
    // In a grid, a table or a flex box even an empty element would take a cell or a gap.
    const flow = /flex|grid|table-row/.test(parentDisplay) ? "none" : display.startsWith("inline") ? "inline" : "block";
    this.#host.dataset.flow = flow;
    this.matchTheme();
    if (text === document.body) text.prepend(this.#host);
    else text.before(this.#host);
    this.#place();
    // The observer is silent about inline elements.
    if (display === "inline") requestAnimationFrame(() => this.measure()());
  }

  #place() {
    resizes.unobserve(this.#text);
    resizes.observe(this.#text);
  }
}

/** @param {Node} node */
function boxOf(node) {
  const range = new Range();
  range.selectNode(node);
  return range.getBoundingClientRect();
}
