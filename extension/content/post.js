import { covers } from "../shared/verdict.js";
import { own } from "../sites/adapter.js";
import { readText } from "./text.js";

/** @import {Adapter, Markup} from "../sites/adapter.js" */
/** @import {Post as Facts} from "../shared/messages.js" */
/** @import {Verdict} from "../shared/verdict.js" */

/** A text element on the page. The site may put another post in it at any time. */
export class Post {
  /** @type {Facts | undefined} What the background was told. Nothing until the element is read. */
  facts;
  /** @type {Verdict | undefined} Nothing while pending. */
  verdict;
  /** Shown in spite of its verdict. */
  revealed = false;

  /**
   * @param {Element} element
   * @param {Markup} markup
   * @param {Adapter} adapter
   */
  constructor(element, markup, adapter) {
    this.element = element;
    this.markup = markup;
    this.adapter = adapter;
    this.container = this.findContainer();
    this.isPrivate = adapter.isPrivate?.(element) ?? false;
  }

  /** Tells this post from others when its element is rebuilt. */
  get key() {
    return `${this.facts?.id}\n${this.facts?.text}`;
  }

  /** A pending post is, unless it turns out to hold no text. */
  get isCovered() {
    return this.verdict ? covers(this.verdict) && !this.revealed : this.facts?.text !== "";
  }

  findContainer() {
    return (this.markup.container && this.element.closest(this.markup.container)) || this.element;
  }

  findMedia() {
    const { media, container } = this.markup;
    return media && container ? own(this.container, media, container) : [];
  }

  readText() {
    return readText(this.element, this.adapter.isSeparate);
  }

  /** @returns {Facts} */
  readFacts() {
    const details = this.markup.describe?.(this.container, this.element);
    return { ...details, text: this.readText().text, private: this.isPrivate };
  }
}

/**
 * @param {Facts} first
 * @param {Facts} second
 */
export function isSamePost(first, second) {
  return first.text === second.text && first.id === second.id && first.author === second.author;
}
