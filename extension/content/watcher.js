// Reports what changed in the document and its shadow roots, always before the change is painted.
import { OUR_CONTROL } from "./text.js";

/**
 * @typedef {object} Changes
 * @property {Set<Node>} added Subtrees in which to look for posts.
 * @property {Set<Node>} changed Nodes whose text, children or attributes changed.
 * @property {boolean} removed Whether any element left the page.
 * @property {boolean} editors Whether anything became editable, or stopped being so.
 */

/** Those that change what a post says or is, and ours, in case the site overwrites them. */
const ATTRIBUTES = [
  "alt",
  "aria-label",
  "aria-labelledby",
  "contenteditable",
  "href",
  "inert",
  "data-feedveil",
  "data-feedveil-cover",
  "data-feedveil-words",
];
// A page that undoes our changes as we redo them would otherwise never paint again.
const MAX_ROUNDS_A_FRAME = 10;
const HIDDEN_TAB_DELAY_MS = 500;

export class Watcher {
  #observer = new MutationObserver((records) => this.#receive(records));
  /** @type {WeakSet<Node>} */
  #roots = new WeakSet();
  #changes = noChanges();
  #rounds = 0;
  #stopping = new AbortController();
  #adapter;
  #onChanges;

  /**
   * @param {import("../sites/adapter.js").Adapter} adapter
   * @param {(changes: Changes) => void} onChanges
   */
  constructor(adapter, onChanges) {
    this.#adapter = adapter;
    this.#onChanges = onChanges;
  }

  start() {
    const options = { capture: true, signal: this.#stopping.signal };
    this.#observe(document);
    if (this.#adapter.shadowHosts) {
      const scanTarget = (/** @type {Event} */ event) => this.#scan(/** @type {Node} */ (event.composedPath()[0]));
      addEventListener("feedveil-shadow", scanTarget, options);
      // The parser attaches declarative shadow roots without a word.
      addEventListener("DOMContentLoaded", scanTarget, options);
    }
    this.#scan(document);
  }

  stop() {
    this.#stopping.abort();
    this.#observer.disconnect();
  }

  /** @param {Node} node */
  #scan(node) {
    this.#changes.added.add(node);
    this.#receive([]);
  }

  /** @param {Node} root */
  #observe(root) {
    if (this.#roots.has(root)) return;
    this.#roots.add(root);
    const attributeFilter = [...ATTRIBUTES, ...(this.#adapter.attributes ?? [])];
    this.#observer.observe(root, { subtree: true, childList: true, characterData: true, attributeFilter });
  }

  /** @param {MutationRecord[]} records */
  #receive(records) {
    this.#collect(records);
    if (this.#rounds === 0) this.#atNextFrame();
    if (++this.#rounds <= MAX_ROUNDS_A_FRAME) this.#report();
  }

  #atNextFrame() {
    const run = () => {
      cancelAnimationFrame(frame);
      clearTimeout(timer);
      const heldBack = this.#rounds > MAX_ROUNDS_A_FRAME;
      this.#rounds = 0;
      if (heldBack && !this.#stopping.signal.aborted) this.#report();
    };
    const frame = requestAnimationFrame(run);
    const timer = setTimeout(run, HIDDEN_TAB_DELAY_MS);
  }

  /** @param {MutationRecord[]} records */
  #collect(records) {
    const changes = this.#changes;
    for (const { type, target, addedNodes, removedNodes, attributeName } of records) {
      changes.changed.add(target);
      if (type === "childList") {
        addedNodes.forEach((node) => changes.added.add(node));
        changes.removed ||= removedNodes.length > 0;
      } else if (attributeName === "contenteditable") {
        changes.editors = true;
        changes.added.add(target);
      } else if (attributeName === null || this.#adapter.attributes?.includes(attributeName)) {
        changes.added.add(target);
      }
    }
  }

  #report() {
    this.#collect(this.#observer.takeRecords());
    const changes = this.#changes;
    this.#changes = noChanges();
    const all = changes.added;
    // The parser reports each node of a subtree, whose top alone need be searched.
    changes.added = new Set(
      [...all].filter((node) => node.isConnected && !(node.parentNode && all.has(node.parentNode))),
    );
    for (const node of changes.added) {
      for (const root of this.#shadowRootsIn(node)) {
        this.#observe(root);
        changes.added.add(root);
      }
    }
    this.#onChanges(changes);
    // All that has changed since is our own drawing.
    this.#observer.takeRecords();
  }

  /** @param {Node} node */
  *#shadowRootsIn(node) {
    const { shadowHosts } = this.#adapter;
    if (!shadowHosts) return;
    // The generic adapter's selector matches every element, and a list of them all is slow to make.
    const walker = document.createTreeWalker(node, NodeFilter.SHOW_ELEMENT);
    for (let host = /** @type {Node | null} */ (node); host; host = walker.nextNode()) {
      if (host instanceof Element && host.shadowRoot && host.matches(shadowHosts) && !host.matches(OUR_CONTROL)) {
        yield host.shadowRoot;
      }
    }
  }
}

/** @returns {Changes} */
function noChanges() {
  return { added: new Set(), changed: new Set(), removed: false, editors: false };
}
