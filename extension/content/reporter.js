// Observe-only mode: tells the background of each post, in the order of the feed, and leaves the page as it is.
import { send } from "../shared/messages.js";
import { isSamePost } from "./post.js";
import { Posts } from "./posts.js";

/** @import {Post} from "./post.js" */

const BATCH_SIZE = 50;
const RETRY_MS = 2000;
const MAX_POSITIONS = 50_000;

export class Reporter {
  /** @type {Set<Post>} */
  #unread = new Set();
  /** @type {Map<string, number>} */
  #positions = new Map();
  #nextPosition = 0;
  #feed = "";
  #isReading = false;

  /** @param {import("../sites/adapter.js").Adapter} adapter */
  constructor(adapter) {
    this.posts = new Posts(adapter, false, {
      found: (post) => this.#note(post),
      touched: (post) => this.#note(post),
      // A post that has left can still be read, and was seen.
      lost: () => {},
    });
  }

  /** Another audit may have begun. */
  refresh() {
    for (const post of this.posts) {
      post.facts = undefined;
      this.#note(post);
    }
  }

  /** @param {Post} post */
  #note(post) {
    this.#unread.add(post);
    if (!this.#isReading) setTimeout(() => this.#readSome());
    this.#isReading = true;
  }

  #readSome() {
    // A post that is still being parsed may lack the end of its text.
    if (document.readyState === "loading") {
      return document.addEventListener("readystatechange", () => this.#readSome(), { once: true });
    }
    const news = [];
    for (const post of this.#unread.values().take(BATCH_SIZE)) {
      this.#unread.delete(post);
      const facts = post.readFacts();
      if (!facts.text || (post.facts && isSamePost(post.facts, facts))) continue;
      post.facts = facts;
      news.push({ ...facts, position: this.#positionOf(facts.id ?? facts.text) });
    }
    if (news.length > 0) deliver(news);
    this.#isReading = this.#unread.size > 0;
    if (this.#isReading) setTimeout(() => this.#readSome());
  }

  /** @param {string} name */
  #positionOf(name) {
    const feed = location.pathname + location.search;
    if (feed !== this.#feed) this.#nextPosition = 0;
    if (feed !== this.#feed || this.#positions.size >= MAX_POSITIONS) this.#positions.clear();
    this.#feed = feed;
    const position = this.#positions.get(name) ?? this.#nextPosition++;
    this.#positions.set(name, position);
    return position;
  }
}

/** @param {import("../shared/messages.js").Post[]} posts */
function deliver(posts) {
  send("page.judge", { posts }).catch(() => chrome.runtime?.id && setTimeout(deliver, RETRY_MS, posts));
}
