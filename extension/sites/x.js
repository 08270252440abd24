import { attributeOf, linkOf, own, textOf } from "./adapter.js";

const POST = 'article, article div[role="link"]';
const LIGHT_POST = "article[data-tweet-id]";
const STATUS = /\/(\w+)\/status\/(\d+)/;
// Not an opened photo, which leaves the timeline mounted behind it.
const OPENED_POST = /\/status\/(\d+)\/?$/;
const FEED = /^\/(home|search|hashtag\/.+|i\/(lists|communities)\/\d+|\w+(\/with_replies)?)\/?$/;
const NOT_A_FEED = /^\/(explore|jobs|login|logout|messages|notifications|privacy|settings|tos)\/?$/;

/**
 * @param {Element} post
 * @param {Element | undefined} permalink
 * @param {string} [knownId]
 * @returns {import("./adapter.js").Details}
 */
function describe(post, permalink, knownId) {
  const [path, handle, linkedId] = STATUS.exec(linkOf(permalink) ?? "") ?? [];
  const id = knownId ?? linkedId;
  const quote = Boolean(post.parentElement?.closest("article"));
  const openedId = OPENED_POST.exec(location.pathname)?.[1];
  return {
    id,
    link: path && `https://x.com${path}`,
    author: handle ?? unlinkedHandle(post),
    quote,
    reply: !quote && openedId !== undefined && id !== openedId,
  };
}

/**
 * A quote has no links. Its display name comes first, and may itself start with "@".
 * @param {Element} post
 */
function unlinkedHandle(post) {
  const names = own(post, '[data-testid="User-Name"] span', POST).map(textOf);
  return names.findLast((name) => /^@\w+$/.test(name ?? ""))?.slice(1);
}

/** @type {import("./adapter.js").Adapter} */
export const x = {
  markups: [
    {
      text: '[data-testid="tweetText"]',
      container: POST,
      media: '[data-testid="tweetPhoto"], [data-testid="videoPlayer"], [data-testid="card.wrapper"]',
      describe: (post) => describe(post, own(post, 'a[href*="/status/"]:has(time)', POST)[0]),
    },
    {
      text: `${LIGHT_POST} div[dir="auto"].whitespace-pre-wrap`,
      container: LIGHT_POST,
      media: 'img[src*="/media/"], video',
      describe(post) {
        const id = attributeOf(post, "data-tweet-id");
        const links = own(post, 'a[href*="/status/"]', LIGHT_POST);
        const permalink = links.find((link) => STATUS.exec(linkOf(link) ?? "")?.[2] === id);
        return describe(post, permalink, id);
      },
    },
    { text: '[data-testid^="message-text-"]', container: "[data-dm-message-row]" },
  ],
  attributes: ["data-testid", "data-tweet-id"],
  shadowHosts: '[data-testid="xchatEmbedRoute"]',
  isPrivate: (text) => text.getRootNode() !== document || text.matches('[data-testid^="message-text-"]'),
  expectsPosts() {
    // An opened post may be a picture or an article, with no text to find.
    if (STATUS.test(location.pathname)) return !document.querySelector(`article[data-testid="tweet"], ${LIGHT_POST}`);
    return FEED.test(location.pathname) && !NOT_A_FEED.test(location.pathname);
  },
};
