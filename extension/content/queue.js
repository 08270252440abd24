// Hands posts over in small batches, those on screen first.

/** @import {Post} from "./post.js" */

// A hidden tab reports no positions.
const POSITIONS_TIMEOUT_MS = 100;
// Each batch's verdicts cost a frame of the whole page, and nobody is waiting to read those off screen.
const OFF_SCREEN_BATCHES = 4;

export class Queue {
  /** @type {Map<Element, Post>} */
  #waiting = new Map();
  /** @type {Set<Post>} */
  #onScreen = new Set();
  #viewport = new IntersectionObserver((entries) => this.#locate(entries), { rootMargin: "200px" });
  #inFlight = 0;
  #isScheduled = false;
  #batchSize;
  #handle;

  /**
   * @param {number} batchSize
   * @param {(posts: Post[]) => Promise<void>} handle
   */
  constructor(batchSize, handle) {
    this.#batchSize = batchSize;
    this.#handle = handle;
  }

  get isIdle() {
    return this.#inFlight === 0;
  }

  [Symbol.iterator]() {
    return this.#waiting.values();
  }

  /** @param {Post} post */
  add(post) {
    this.#waiting.set(post.element, post);
    this.#viewport.observe(post.element);
    if (this.#isScheduled) return;
    this.#isScheduled = true;
    queueMicrotask(() => {
      this.#isScheduled = false;
      if (this.#waiting.size <= this.#batchSize) this.#send();
      else setTimeout(() => this.#send(), POSITIONS_TIMEOUT_MS);
    });
  }

  /** @param {Post} post */
  delete(post) {
    this.#waiting.delete(post.element);
    this.#onScreen.delete(post);
    this.#viewport.unobserve(post.element);
  }

  /** @param {IntersectionObserverEntry[]} entries */
  #locate(entries) {
    for (const { target, isIntersecting } of entries) {
      const post = this.#waiting.get(target);
      if (post && isIntersecting) this.#onScreen.add(post);
      else if (post) this.#onScreen.delete(post);
    }
    this.#send();
  }

  async #send() {
    // Posts on screen may overtake one batch that is under way.
    const isUrgent = this.#onScreen.size > 0;
    if (this.#waiting.size === 0 || this.#inFlight >= (isUrgent ? 2 : 1)) return;
    const size = this.#batchSize * (isUrgent ? 1 : OFF_SCREEN_BATCHES);
    const batch = (isUrgent ? this.#onScreen : this.#waiting).values().take(size).toArray();
    for (const post of batch) this.delete(post);
    this.#inFlight += 1;
    try {
      await this.#handle(batch);
    } finally {
      this.#inFlight -= 1;
      void this.#send();
    }
  }
}
