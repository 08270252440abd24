// Texts to results: from the cache where possible, and otherwise in batches shared by all tabs.
import { TOO_LONG } from "../shared/verdict.js";
import { digest } from "./digest.js";
import { cachedResult, cacheRestored, cacheResults } from "./result-cache.js";
import { classify, MAX_TEXT_LENGTH, serverStatus } from "./server.js";

/** @import {Result} from "../shared/rule.js" */
/** @typedef {{name: string, text: string, rank: number} & PromiseWithResolvers<Result | undefined>} Job */

/** @type {Result} */
const TOO_LONG_RESULT = { label: "unchecked", reason: TOO_LONG, scores: { hate: 0, offensive: 0, neither: 1 } };

class Queue {
  /** @type {Map<string, Job>} Waiting or under way, so that no text is asked for twice at once. */
  #unfinished = new Map();
  /** @type {Job[]} */
  #waiting = [];
  #requests = 0;
  #options;

  /** @param {{explain: boolean, batchSize: number, maxRequests: number}} options */
  constructor(options) {
    this.#options = options;
  }

  /**
   * @param {string} name
   * @param {string} text
   * @param {number} rank The lowest goes first.
   */
  add(name, text, rank) {
    let job = this.#unfinished.get(name);
    if (!job) {
      job = { name, text, rank, ...Promise.withResolvers() };
      this.#unfinished.set(name, job);
      this.#waiting.push(job);
    }
    job.rank = Math.min(job.rank, rank);
    return job.promise;
  }

  dispatch() {
    while (this.#waiting.length > 0 && this.#requests < this.#options.maxRequests) {
      this.#requests++;
      void this.#send(this.#takeBatch());
    }
  }

  #takeBatch() {
    this.#waiting.sort((first, second) => first.rank - second.rank);
    let length = 0;
    const end = this.#waiting.findIndex(
      (job, index) => index === this.#options.batchSize || (length += job.text.length) > MAX_TEXT_LENGTH,
    );
    return this.#waiting.splice(0, end < 0 ? Infinity : end);
  }

  /** @param {Job[]} batch */
  async #send(batch) {
    const texts = batch.map((job) => job.text);
    const answer = await classify(texts, this.#options.explain).catch(console.error);
    if (answer) {
      const scored = batch.map(({ name }, index) => ({ name, result: answer.results[index] }));
      cacheResults(answer.model, scored).catch(console.error);
    }
    // After a failure the rest would only fail in turn, each after its own wait. Pages ask again.
    const finished = answer ? batch : [...batch, ...this.#waiting.splice(0)];
    for (const [index, job] of finished.entries()) {
      this.#unfinished.delete(job.name);
      job.resolve(answer?.results[index]);
    }
    this.#requests--;
    this.dispatch();
  }
}

// Explanations are slow, so they have a queue of their own. Three requests leave the server a thread for health checks.
const verdictQueue = new Queue({ explain: false, batchSize: 32, maxRequests: 2 });
const explanationQueue = new Queue({ explain: true, batchSize: 4, maxRequests: 1 });

/**
 * Small calls overtake large ones, since a page sends the few posts on screen apart from the rest.
 * @param {string[]} texts
 * @param {boolean} explain
 * @returns {Promise<(Result | undefined)[]>} Nothing for a text that the server did not answer.
 */
export async function score(texts, explain) {
  const [digests, { model }] = await Promise.all([Promise.all(texts.map(digest)), serverStatus(), cacheRestored]);
  const queue = explain ? explanationQueue : verdictQueue;
  const results = texts.map((text, index) => {
    if (text.length > MAX_TEXT_LENGTH) return TOO_LONG_RESULT;
    const name = `${explain ? "explained" : "plain"}/${digests[index]}`;
    return (model && cachedResult(model.hash, name)) ?? queue.add(name, text, texts.length);
  });
  queue.dispatch();
  return Promise.all(results);
}
