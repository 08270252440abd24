// On a post's own page, sites repeat its text in the tab's title.
import { COVERED_LABEL, repeats } from "./echoes.js";

export class TabTitle {
  /** @type {Set<import("./post.js").Post>} */
  #covered = new Set();
  #theirs = "";

  /**
   * @param {import("./post.js").Post} post
   * @param {boolean} covered
   */
  note(post, covered) {
    if (covered === this.#covered.has(post)) return;
    if (covered) this.#covered.add(post);
    else this.#covered.delete(post);
    if (covered ? repeats(document.title, post) : document.title === COVERED_LABEL) this.check();
  }

  check() {
    if (document.title !== COVERED_LABEL) this.#theirs = document.title;
    const title = this.#covered.values().some((post) => repeats(this.#theirs, post)) ? COVERED_LABEL : this.#theirs;
    if (title !== document.title) document.title = title;
  }
}
