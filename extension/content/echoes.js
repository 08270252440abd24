// Copies of a covered post's text in labels for screen readers.

export const COVERED_LABEL = "Post covered by Feedveil";
const ECHO_LENGTH = 20;

/**
 * Some sites repeat a post's text in the accessible name of an element around it.
 * @param {import("./post.js").Post} post
 * @param {boolean} covered
 */
export function muteEchoes(post, covered) {
  const { element, container } = post;
  const end = container.parentElement?.parentElement;
  for (let around = element.parentElement; around && around !== end; around = around.parentElement) {
    override(around, "aria-label", (label) => (covered && repeats(label, post) ? COVERED_LABEL : label));
    override(around, "aria-labelledby", (ids) => (covered && element.id ? withoutId(ids, element.id) : ids));
  }
}

/**
 * Whether a label holds the opening of a post. Sites leave out the mentions that a reply starts with.
 * @param {string} label
 * @param {import("./post.js").Post} post
 */
export function repeats(label, { facts }) {
  const words = facts?.text.replace(/^(@\S+\s)+/, "").slice(0, ECHO_LENGTH);
  return Boolean(words && withoutSpace(label).includes(withoutSpace(words)));
}

/** @type {WeakMap<Element, Map<string, {theirs: string, ours: string}>>} */
const overridden = new WeakMap();

/**
 * @param {Element} element
 * @param {string} name
 * @param {(theirs: string) => string} rewrite
 */
function override(element, name, rewrite) {
  const current = element.getAttribute(name);
  if (current === null) return;
  const earlier = overridden.get(element)?.get(name);
  const theirs = current === earlier?.ours ? earlier.theirs : current;
  const ours = rewrite(theirs);
  if (ours === current) return;
  overridden.set(element, (overridden.get(element) ?? new Map()).set(name, { theirs, ours }));
  element.setAttribute(name, ours);
}

/** @param {string} text */
const withoutSpace = (text) => text.replace(/\s/g, "");

/**
 * @param {string} ids
 * @param {string} id
 */
const withoutId = (ids, id) =>
  ids
    .split(/\s+/)
    .filter((other) => other !== id)
    .join(" ");
