// For an audit: tells the background of each post, in the order of the feed, and leaves the page as it is.
import { isOrphaned, send } from "../shared/messages.js";
import { isSamePost } from "./post.js";
import { Posts } from "./posts.js";
import { isInEditor } from "./text.js";

/** @import {Post} from "./post.js" */

const BATCH_SIZE = 50;
const RETRY_MS = 2000;
const MAX_POSITIONS = 50_000;

export class Reporter {
  /** @type {Set<Post>} */
  #unread = new Set();
  /** @type {Post[]} */
  #reading = [];
  /** @type {Map<string, number>} */
  #positions = new Map();
  #nextPosition = 0;
  #feed = "";
  #isReading = false;
  #adapter;

  /** @param {import("../sites/adapter.js").Adapter} adapter */
  constructor(adapter) {
    this.#adapter = adapter;
    this.posts = new Posts(adapter, false, {
      found: (post) => this.#note(post),
      touched: (post) => this.#note(post),
      // A post that has left can still be read, and was seen.
      lost: () => {},
    });
  }

  /** @param {import("./watcher.js").Changes} changes */
  update(changes) {
    this.posts.update(changes);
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
    if (this.#reading.length === 0) {
      this.#reading = topToBottom([...this.#unread]);
      this.#unread.clear();
    }
    for (const post of this.#reading.splice(0, BATCH_SIZE)) {
      if (this.#hasTurnedPrivate(post)) continue;
      const facts = post.readFacts();
      if (!facts.text || (post.facts && isSamePost(post.facts, facts))) continue;
      post.facts = facts;
      news.push({ ...facts, position: this.#positionOf(facts.id ?? facts.text) });
    }
    if (news.length > 0) deliver({ posts: news, generic: this.#adapter.isGeneric });
    this.#isReading = this.#reading.length + this.#unread.size > 0;
    if (this.#isReading) setTimeout(() => this.#readSome());
  }

  /**
   * Since it was noted, the site may have reused its element for a private message or a draft.
   * @param {Post} post
   */
  #hasTurnedPrivate({ element }) {
    return isInEditor(element) || (element.isConnected && this.#adapter.isPrivate?.(element));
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

/** @param {import("../shared/messages.js").PageMessages["page.record"][0]} report */
function deliver(report) {
  send("page.record", report).catch(() => isOrphaned() || setTimeout(deliver, RETRY_MS, report));
}

/**
 * A feed that reuses its rows has them in any order in the document. A post that is not shown follows the one before.
 * @param {Post[]} posts
 */
function topToBottom(posts) {
  let top = -Number.MAX_VALUE;
  const placed = posts.map((post) => {
    top = post.element.getClientRects()[0]?.top ?? top;
    return { post, top };
  });
  return placed.sort((first, second) => first.top - second.top).map(({ post }) => post);
}
