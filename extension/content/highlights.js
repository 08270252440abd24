// Marks or masks single words with the Custom Highlight API, which needs no change to the site's nodes.
import { mark } from "./marks.js";

/** @import {Post} from "./post.js" */
/** @import {Span} from "../shared/verdict.js" */

/** @type {WeakMap<Post, () => void>} */
const erasers = new WeakMap();

/**
 * @param {Post} post
 * @param {"word" | "mask"} style
 * @param {Span[]} spans Offsets into the post's text. None clears the post.
 */
export function highlight(post, style, spans) {
  erasers.get(post)?.();
  erasers.delete(post);
  mark(post.element, "data-feedveil-words", spans.length > 0 ? "" : undefined);
  if (spans.length === 0) return;

  const name = `feedveil-${style}`;
  const layer = CSS.highlights.get(name) ?? new Highlight();
  CSS.highlights.set(name, layer);
  /** @type {StaticRange[]} */
  const ranges = [];
  /** @type {Element[]} */
  const emoji = [];
  for (const { node, offset, start, end } of post.readText().words) {
    for (const span of spans.filter((span) => span.start < end && span.end > start)) {
      const startOffset = offset + Math.max(span.start, start) - start;
      const endOffset = offset + Math.min(span.end, end) - start;
      if (node instanceof Element) emoji.push(node);
      else ranges.push(new StaticRange({ startContainer: node, startOffset, endContainer: node, endOffset }));
    }
  }
  for (const range of ranges) layer.add(range);
  for (const image of emoji) mark(image, "data-feedveil-emoji", style);
  erasers.set(post, () => {
    for (const range of ranges) layer.delete(range);
    for (const image of emoji) mark(image, "data-feedveil-emoji", undefined);
  });
}

/**
 * What a screen reader is given in place of a masked text.
 * @param {string} text
 * @param {Span[]} spans
 */
export function maskedText(text, spans) {
  let masked = "";
  let done = 0;
  for (const { start, end } of spans.toSorted((first, second) => first.start - second.start)) {
    if (start >= done) masked += `${text.slice(done, start)}(masked)`;
    done = Math.max(done, end);
  }
  return masked + text.slice(done);
}
