import { attributeOf, linkOf, own } from "./adapter.js";

const THREAD_ITEM = '[data-testid^="postThreadItem-by-"]';
const POST = `[data-testid^="feedItem-by-"], ${THREAD_ITEM}, div[role="link"]`;
const TEXT = "div[data-word-wrap]";
const POST_PATH = /\/profile\/([^/]+)\/post\/([^/?#]+)$/;

const inChat = () => location.pathname.startsWith("/messages");

/** @type {import("./adapter.js").Markup} */
const post = {
  text: `:is(${POST}) ${TEXT}:not([data-testid="profileHeaderDescription"]), [data-testid="postText"]`,
  container: POST,
  media: 'button:has([data-expoimage]), img[src*="/feed_"], video',
  describe(container, text) {
    const links = own(container, 'a[href*="/post/"]', POST).filter((link) => !text.contains(link));
    const permalink = links.map((link) => linkOf(link)).find((link) => POST_PATH.test(link ?? ""));
    const inThread = container.matches(THREAD_ITEM);
    // The opened post has no link to itself.
    const [path, handle, key] = POST_PATH.exec(permalink ?? (inThread ? location.pathname : "")) ?? [];
    return {
      id: path && `${handle}/${key}`,
      link: path && `https://bsky.app${path}`,
      author: attributeOf(container, "data-testid")?.match(/-by-(.+)/)?.[1] ?? handle,
      quote: !container.matches('[data-testid*="-by-"]') && Boolean(container.parentElement?.closest(POST)),
      reply: inThread && permalink !== undefined,
    };
  },
};

/** @type {import("./adapter.js").Adapter} */
export const bluesky = {
  // Outside chat, the same attribute marks biographies and list descriptions.
  get markups() {
    return inChat() ? [post, { text: TEXT }] : [post];
  },
  attributes: ["data-testid"],
  // Feeds visited earlier stay mounted behind the chat screen.
  isPrivate: (text) => inChat() && !text.closest('[data-testid*="-by-"]'),
  expectsPosts: () => /^\/($|hashtag\/|profile\/[^/]+($|\/(post|feed)\/[^/]+$))/.test(location.pathname),
};
