// Makes a post look as its verdict says. Drawing the same state again changes nothing.
import { covers } from "../shared/verdict.js";
import { CoverButton, removeStaleButton } from "./cover-button.js";
import { muteEchoes } from "./echoes.js";
import { highlight, maskedText } from "./highlights.js";
import { mark, setCover, spare } from "./marks.js";
import { adoptStyles } from "./styles.js";
import { TabTitle } from "./tab-title.js";
import { EDITOR } from "./text.js";

/** @import {Post} from "./post.js" */
/** @import {Verdict} from "../shared/verdict.js" */

const WHOLE_TEXT = [{ start: 0, end: Infinity }];

export class Painter {
  tabTitle = new TabTitle();
  /** @type {WeakMap<Post, CoverButton>} */
  #buttons = new WeakMap();
  #posts;
  #config;
  #reveal;

  /**
   * @param {import("./posts.js").Posts} posts
   * @param {() => import("../shared/messages.js").PageConfig} config
   * @param {(post: Post) => void} reveal
   */
  constructor(posts, config, reveal) {
    this.#posts = posts;
    this.#config = config;
    this.#reveal = reveal;
  }

  /** @param {Post} post */
  buttonOf(post) {
    return this.#buttons.get(post);
  }

  /** @param {Post} post */
  draw(post) {
    const { element, verdict } = post;
    const root = element.getRootNode();
    if (root instanceof ShadowRoot) adoptStyles(root, "veil");

    const covered = post.isCovered;
    const sharesElement = covered && (element === document.body || element.querySelector(EDITOR) !== null);
    markVerdict(element, verdict, covered);
    if (sharesElement) coverOwnText(post);
    else this.#coverWhole(post, covered);
    if (post.facts) muteEchoes(post, covered);
    this.tabTitle.note(post, covered && verdict !== undefined && this.#config().parentMode);
    this.#drawButton(post, sharesElement);
    this.#drawContainer(post, sharesElement);
  }

  /** @param {Post} post One that is no longer among the posts. */
  erase(post) {
    markVerdict(post.element, undefined, false);
    setCover(post.element, undefined);
    spare(post.element, []);
    muteEchoes(post, false);
    this.tabTitle.note(post, false);
    highlight(post, "mask", []);
    this.#removeButton(post);
    this.#drawContainer(post, false);
  }

  /**
   * @param {Post} post
   * @param {boolean} covered
   */
  #coverWhole(post, covered) {
    setCover(post.element, covered ? this.#coverFor(post) : undefined);
    spare(post.element, []);
    highlightDrivingWords(post);
  }

  /**
   * @param {Post} post
   * @returns {import("./marks.js").Cover}
   */
  #coverFor({ verdict }) {
    if (!verdict) return "blank";
    if (verdict.action === "mask" && verdict.spans?.length) return "mask";
    return this.#config().parentMode ? "seal" : "blur";
  }

  /**
   * @param {Post} post
   * @param {boolean} sharesElement
   */
  #drawButton(post, sharesElement) {
    const { element, verdict, facts, revealed } = post;
    if (!this.#buttons.has(post)) removeStaleButton(element);
    if (!verdict || !covers(verdict) || verdict.action === "hide") return this.#removeButton(post);
    const button = this.#buttons.get(post) ?? new CoverButton(element, () => this.#reveal(post));
    this.#buttons.set(post, button);
    const isMasked = !sharesElement && this.#coverFor(post) === "mask";
    button.update({
      label: verdict.label,
      title: verdict.cause === "unavailable" ? "Hidden until Feedveil’s server answers" : verdict.title,
      verb: this.#config().locked ? "Ask a parent to show" : "Show",
      revealed,
      firstWords: sharesElement ? post.readText().words[0]?.node : undefined,
      maskedText: isMasked ? maskedText(facts?.text ?? "", verdict.spans ?? []) : undefined,
    });
  }

  /** @param {Post} post */
  #removeButton(post) {
    this.#buttons.get(post)?.remove();
    this.#buttons.delete(post);
  }

  /**
   * Pictures stay covered, and the container hidden, while any text in it calls for that.
   * @param {Post} post
   * @param {boolean} mustStay
   */
  #drawContainer(post, mustStay) {
    const { container, element, markup } = post;
    const covered = this.#posts.inContainer(container).filter((other) => other.isCovered);
    const hidden = !mustStay && covered.some(({ verdict }) => verdict?.action === "hide");
    mark(markup.holdsReplies ? element : container, "data-feedveil-hidden", hidden ? "" : undefined);
    const cover = covered.map((other) => this.#coverFor(other)).find((cover) => cover !== "mask");
    for (const media of post.findMedia()) setCover(media, cover);
  }
}

/**
 * @param {Element} element
 * @param {Verdict | undefined} verdict
 * @param {boolean} covered
 */
function markVerdict(element, verdict, covered) {
  mark(element, "data-feedveil", verdict?.label ?? (covered ? "pending" : undefined));
  mark(element, "data-feedveil-action", verdict?.action === "leave" ? undefined : verdict?.action);
  mark(element, "data-feedveil-note", noteFor(verdict));
}

/**
 * For text that shares its element with an editor or with the rest of the page, which must stay usable. While it is
 * pending it is only painted over, since hiding it takes the element's background away too.
 * @param {Post} post
 */
function coverOwnText(post) {
  const { element, verdict } = post;
  if (element.shadowRoot) adoptStyles(element.shadowRoot, "veil");
  highlight(post, "mask", WHOLE_TEXT);
  setCover(element, verdict && "text");
  spare(element, verdict ? post.readText().skipped : []);
}

/** @param {Post} post */
function highlightDrivingWords(post) {
  const { action, spans = [] } = post.verdict ?? {};
  if (action === "annotate") highlight(post, "word", spans);
  else highlight(post, "mask", action === "mask" && !post.revealed ? spans : []);
}

/** @param {Verdict | undefined} verdict */
function noteFor(verdict) {
  if (verdict?.action === "tag") return verdict.title;
  if (verdict?.action === "annotate") return [verdict.title, verdict.detail].filter(Boolean).join(" · ");
  return undefined;
}
