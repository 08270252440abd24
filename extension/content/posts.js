// The posts that are on the page now. Nothing is kept of one that has left.
import { Post } from "./post.js";
import { isInEditor } from "./text.js";

/**
 * @typedef {object} Listener
 * @property {(post: Post) => void} found
 * @property {(post: Post) => void} touched Something in or around it changed, perhaps nothing that matters.
 * @property {(post: Post) => void} lost
 */

export class Posts {
  /** @type {Map<Node, Post>} */
  #byElement = new Map();
  /** @type {Map<Node, Set<Post>>} */
  #byContainer = new Map();
  #adapter;
  #readsPrivate;
  #listener;

  /**
   * @param {import("../sites/adapter.js").Adapter} adapter
   * @param {boolean} readsPrivate
   * @param {Listener} listener
   */
  constructor(adapter, readsPrivate, listener) {
    this.#adapter = adapter;
    this.#readsPrivate = readsPrivate;
    this.#listener = listener;
  }

  [Symbol.iterator]() {
    return this.#byElement.values();
  }

  get size() {
    return this.#byElement.size;
  }

  /**
   * A title and the text under it share a container.
   * @param {Node} container
   */
  inContainer(container) {
    return [...(this.#byContainer.get(container) ?? [])];
  }

  /**
   * The posts of the nearest text or container at or above a node.
   * @param {Node | null} node
   * @returns {Post[]}
   */
  around(node) {
    for (; node; node = node instanceof ShadowRoot ? node.host : node.parentNode) {
      const post = this.#byElement.get(node);
      if (post) return [post];
      if (this.#byContainer.has(node)) return this.inContainer(node);
    }
    return [];
  }

  /** @param {import("./watcher.js").Changes} changes */
  update({ added, changed, removed, editors }) {
    if (removed || editors) {
      for (const post of this) {
        if (!post.element.isConnected || (editors && isInEditor(post.element))) this.#drop(post);
      }
    }
    const touched = new Set(this.#byElement.size > 0 ? [...changed].flatMap((node) => this.around(node)) : []);
    for (const element of new Set([...added].flatMap((node) => [...this.#find(node)]))) {
      const known = this.#byElement.get(element);
      if (known) touched.add(known);
      else this.#add(element);
    }
    for (const post of touched) this.#touch(post);
  }

  clear() {
    for (const post of this) this.#drop(post);
  }

  /** @param {Node} node */
  #find(node) {
    const { find, markups } = this.#adapter;
    return find ? find(node) : matchesIn(node, markups.map((markup) => markup.text).join());
  }

  /** @param {Element} element */
  #add(element) {
    const markup = this.#adapter.markups.find(({ text }) => element.matches(text));
    if (!markup || isInEditor(element)) return;
    const post = new Post(element, markup, this.#adapter);
    if (post.isPrivate && !this.#readsPrivate) return;
    this.#byElement.set(element, post);
    this.#byContainer.set(post.container, (this.#byContainer.get(post.container) ?? new Set()).add(post));
    this.#listener.found(post);
  }

  /** @param {Post} post */
  #touch(post) {
    const { element, markup, container, isPrivate } = post;
    const isSame =
      element.matches(markup.text) &&
      post.findContainer() === container &&
      (isPrivate || !this.#adapter.isPrivate?.(element));
    if (isSame) return this.#listener.touched(post);
    this.#drop(post);
    this.#add(element);
  }

  /** @param {Post} post */
  #drop(post) {
    this.#byElement.delete(post.element);
    const neighbours = this.#byContainer.get(post.container);
    neighbours?.delete(post);
    if (neighbours?.size === 0) this.#byContainer.delete(post.container);
    this.#listener.lost(post);
  }
}

/**
 * @param {Node} node
 * @param {string} selector
 * @returns {Element[]} The node itself too, if it matches.
 */
function matchesIn(node, selector) {
  if (!("querySelectorAll" in node)) return [];
  const inside = /** @type {ParentNode} */ (node).querySelectorAll(selector);
  return node instanceof Element && node.matches(selector) ? [node, ...inside] : [...inside];
}
