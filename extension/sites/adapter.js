// What an adapter tells the content script, and the helpers that adapters share.

/**
 * @typedef {object} Details What the page shows about a post besides its text.
 * @property {string} [id] The site's own.
 * @property {string} [link]
 * @property {string} [author]
 * @property {boolean} [reply]
 * @property {boolean} [quote] Shown inside another post.
 */

/**
 * @typedef {object} Markup One way in which a site lays out a post.
 * @property {string} text Selects the element that holds the post's text.
 * @property {string} [container] Selects the post around that text. The nearest match wins, so a quote is its own post.
 * @property {string} [media] Selects what else in the container is covered along with the text.
 * @property {boolean} [holdsReplies] Replies sit inside the container, so it is never hidden whole.
 * @property {(container: Element, text: Element) => Details} [describe]
 */

/**
 * @typedef {object} Adapter
 * @property {Markup[]} markups
 * @property {() => boolean} expectsPosts Whether finding no post here means that something is wrong.
 * @property {(text: Element) => boolean} [isPrivate]
 * @property {boolean} [isGeneric] It reads any text, and can only guess what is private.
 * @property {string[]} [attributes] Those in the selectors that the site may set after inserting an element.
 * @property {string} [shadowHosts] Selects the elements whose open shadow roots may hold posts.
 * @property {(node: Node) => Iterable<Element>} [find] Finds text elements where selectors cannot.
 * @property {(element: Element) => boolean} [isSeparate] Whether an element inside a text is not part of it.
 */

/**
 * The matches in a container that are not in a quote or reply inside it.
 * @param {Element} container
 * @param {string} selector
 * @param {string} containers
 */
export function own(container, selector, containers) {
  return [...container.querySelectorAll(selector)].filter(
    (element) => element.parentElement?.closest(containers) === container,
  );
}

/**
 * @param {Element | null | undefined} element
 * @param {string} name
 */
export function attributeOf(element, name) {
  return element?.getAttribute(name) || undefined;
}

/**
 * @param {Element | null | undefined} element
 * @param {string} [attribute]
 */
export function linkOf(element, attribute = "href") {
  const address = attributeOf(element, attribute);
  return address && URL.parse(address, document.baseURI)?.href;
}

/** @param {Element | null | undefined} element */
export function textOf(element) {
  return element?.textContent?.trim() || undefined;
}
