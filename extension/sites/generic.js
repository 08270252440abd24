// Any site without an adapter: each block of text is a post.

const INLINE = new Set(
  `a abbr b bdi bdo big br cite code data del dfn em font i img ins kbd mark nobr q rp rt ruby s samp slot small span
  strike strong sub sup time tt u var wbr`.split(/\s+/),
);
const NOT_PROSE = "head, script, style, noscript, template, svg, button, textarea, select, time";
const WORDS = /[\p{L}\p{Emoji_Presentation}]/u;
// Only the address can tell mail and private chat from public text.
const PRIVATE_HOST = /^((web)?mail|outlook|messages)\.|(^|\.)(messenger\.com|web\.whatsapp\.com|web\.telegram\.org)$/;
const PRIVATE_PATH =
  /^\/((u|my)\/([^/]+\/)?)?(direct|dms?|messages?|messaging|inbox|mail|conversations?|channels\/@me)(\/|$)/;

/** @param {Node} node */
const parentOf = (node) => (node.parentNode instanceof ShadowRoot ? node.parentNode.host : node.parentElement);

/** @param {Element} element */
const isBlock = (element) => !INLINE.has(element.localName) || element.shadowRoot !== null;

/** @param {Node} text */
function blockAround(text) {
  let element = parentOf(text);
  while (element && !isBlock(element)) element = parentOf(element);
  return element;
}

/** @type {import("./adapter.js").Adapter} */
export const generic = {
  isGeneric: true,
  markups: [{ text: "*" }],
  shadowHosts: "*",
  isSeparate: isBlock,
  *find(node) {
    const walker = document.createTreeWalker(node, NodeFilter.SHOW_TEXT);
    let latest;
    for (let text = node instanceof Text ? node : walker.nextNode(); text; text = walker.nextNode()) {
      const block = WORDS.test(text.nodeValue ?? "") && blockAround(text);
      if (!block || block === latest || parentOf(text)?.closest(NOT_PROSE)) continue;
      latest = block;
      yield block;
    }
  },
  isPrivate: () => PRIVATE_HOST.test(location.hostname) || PRIVATE_PATH.test(location.pathname),
  expectsPosts: () => true,
};
