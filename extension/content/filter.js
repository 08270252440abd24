// Takes each post from pending to its verdict, and back to pending when its element comes to hold another post.
import { send } from "../shared/messages.js";
import { uncheckedVerdict } from "../shared/verdict.js";
import { Interactions } from "./interactions.js";
import { Painter } from "./painter.js";
import { isSamePost } from "./post.js";
import { Posts } from "./posts.js";
import { Queue } from "./queue.js";

/** @import {Post} from "./post.js" */
/** @import {PageConfig, Post as Facts} from "../shared/messages.js" */
/** @import {Verdict} from "../shared/verdict.js" */

const JUDGE_BATCH = 16;
const EXPLAIN_BATCH = 4;
const SETTLED_A_TASK = 40;
const RETRY_MS = 2000;

export class Filter {
  #toJudge = new Queue(JUDGE_BATCH, (posts) => this.#judge(posts));
  #toExplain = new Queue(EXPLAIN_BATCH, (posts) => this.#explain(posts));
  /** @type {Set<Post>} Those for which the server gave no answer. */
  #unanswered = new Set();
  /** @type {WeakMap<Facts, number>} The request that a post's verdict came from, as answers can overtake each other. */
  #answeredBy = new WeakMap();
  #requests = 0;
  #latestAnswer = 0;
  #config;
  #painter;
  #interactions;

  /**
   * @param {import("../sites/adapter.js").Adapter} adapter
   * @param {() => PageConfig} config
   * @param {AbortSignal} signal
   */
  constructor(adapter, config, signal) {
    this.#config = config;
    this.posts = new Posts(adapter, config().privateMessages, {
      found: (post) => this.#restart(post),
      touched: (post) => this.#recheck(post),
      lost: (post) => this.#release(post),
    });
    this.#painter = new Painter(this.posts, config, (post) => void this.#interactions.reveal(post));
    this.#interactions = new Interactions(this.posts, this.#painter, config, signal);
    const matchThemes = () => [...this.posts].forEach((post) => this.#painter.buttonOf(post)?.matchTheme());
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", matchThemes, { signal });
    const retrying = setInterval(() => this.#retry(), RETRY_MS);
    signal.addEventListener("abort", () => clearInterval(retrying));
  }

  /** @param {import("./watcher.js").Changes} changes */
  update(changes) {
    this.posts.update(changes);
    if (this.#config().parentMode) this.#painter.tabTitle.check();
  }

  /** Any verdict may have changed. Each stays drawn until the new one arrives. */
  refresh() {
    if (this.#config().locked) this.#interactions.coverAllAgain();
    for (const post of this.posts) this.#toJudge.add(post);
  }

  /** @param {Post} post */
  #restart(post) {
    this.#forget(post);
    this.#painter.draw(post);
    this.#toJudge.add(post);
  }

  /** @param {Post} post */
  #recheck(post) {
    if (post.facts && !isSamePost(post.facts, post.readFacts())) this.#restart(post);
    else this.#painter.draw(post);
  }

  /** @param {Post} post */
  #release(post) {
    this.#forget(post);
    this.#toJudge.delete(post);
    this.#painter.erase(post);
  }

  /** @param {Post} post */
  #forget(post) {
    post.facts = post.verdict = undefined;
    post.revealed = false;
    this.#unanswered.delete(post);
    this.#toExplain.delete(post);
    this.#interactions.leave(post);
  }

  /** One post asks for all. */
  #retry() {
    const [post] = this.#unanswered;
    if (post && !document.hidden && this.#toJudge.isIdle) this.#toJudge.add(post);
  }

  /** @param {Post[]} batch */
  async #judge(batch) {
    for (const post of batch) {
      post.facts ??= post.readFacts();
      if (!post.facts.text) this.#painter.draw(post);
    }
    const request = ++this.#requests;
    const answers = await this.#ask("page.judge", batch);
    if (answers.length > 0) this.#latestAnswer = request;
    const wasUnanswered = answers.some(({ post }) => this.#unanswered.has(post));
    for (const { post, facts, verdict } of answers) {
      if (request < (this.#answeredBy.get(facts) ?? 0)) continue;
      this.#answeredBy.set(facts, request);
      this.#settle(post, { ...verdict, spans: verdict.spans ?? post.verdict?.spans });
    }
    if (answers.some(({ verdict }) => verdict.cause === "unavailable")) {
      void this.#settleWaiting(request);
    } else if (wasUnanswered) {
      for (const post of this.#unanswered) this.#toJudge.add(post);
      this.#unanswered.clear();
    }
  }

  /** @param {Post[]} batch */
  async #explain(batch) {
    for (const { post, verdict } of await this.#ask("page.explain", batch)) {
      if (post.verdict && verdict.spans) this.#settle(post, { ...post.verdict, spans: verdict.spans });
    }
  }

  /**
   * @param {"page.judge" | "page.explain"} type
   * @param {Post[]} batch
   * @returns {Promise<{post: Post, facts: Facts, verdict: Verdict}[]>} For the posts that are still the same.
   */
  async #ask(type, batch) {
    const asked = batch.flatMap((post) => (post.facts?.text ? [{ post, facts: post.facts }] : []));
    if (asked.length === 0) return [];
    const request = () => send(type, { posts: asked.map(({ facts }) => facts) });
    // The browser may stop the background at any moment; asking again starts it.
    const verdicts = await request()
      .catch(request)
      .catch(() => []);
    return asked
      .map((entry, index) => ({ ...entry, verdict: verdicts[index] ?? this.#noAnswer() }))
      .filter(({ post, facts }) => post.facts === facts);
  }

  /**
   * @param {Post} post
   * @param {Verdict} verdict
   */
  #settle(post, verdict) {
    post.verdict = verdict;
    post.revealed = this.#interactions.wasRevealed(post);
    this.#painter.draw(post);
    if (verdict.cause === "unavailable") this.#unanswered.add(post);
    else this.#unanswered.delete(post);
    if (!verdict.spans && (verdict.action === "annotate" || verdict.action === "mask")) this.#toExplain.add(post);
  }

  /**
   * The posts behind a failed request would each wait their turn to hear the same.
   * @param {number} request
   */
  async #settleWaiting(request) {
    let settled = 0;
    for (const post of this.#toJudge) {
      if (post.verdict) continue;
      post.facts ??= post.readFacts();
      if (post.facts.text) this.#settle(post, this.#noAnswer());
      if (++settled % SETTLED_A_TASK === 0) await new Promise((resolve) => setTimeout(resolve));
      if (this.#latestAnswer !== request) return;
    }
  }

  #noAnswer() {
    return uncheckedVerdict(this.#config().failClosed ? "blur" : "leave", "unavailable");
  }
}
