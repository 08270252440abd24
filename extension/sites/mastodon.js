import { attributeOf, linkOf, own, textOf } from "./adapter.js";

const POST_4 = ".status__wrapper, .detailed-status, .notification-group__embedded-status";
const POST_5 = "article._comp_status__root";
const PRIVATE = [
  ".status-direct",
  ".status__wrapper-direct",
  ".detailed-status-direct",
  ".detailed-status__wrapper-direct",
  ".conversation",
  "._comp_status__isMessage",
].join();
const MEDIA = ".media-gallery, .video-player, .status-card, video";
const OPENED_POST = /\/@[^/]+\/(\d+)$/;

export function isMastodon() {
  return document.getElementById("mastodon") !== null;
}

/**
 * @param {{posts: string, handle: string, permalink: string}} selectors
 * @returns {(post: Element) => import("./adapter.js").Details}
 */
const describeBy = (selectors) => (post) => {
  const find = (/** @type {string} */ selector) => own(post, selector, selectors.posts)[0];
  const link = linkOf(find(selectors.permalink));
  const id = attributeOf(post, "data-id") ?? attributeOf(find(".status"), "data-id") ?? link?.match(/\d+$/)?.[0];
  const quote = Boolean(post.parentElement?.closest(selectors.posts));
  const openedId = OPENED_POST.exec(location.pathname)?.[1];
  const reply = !quote && openedId !== undefined && id !== undefined && id !== openedId;
  return { id, link, author: textOf(find(selectors.handle)), quote, reply };
};

/** @type {import("./adapter.js").Adapter} */
export const mastodon = {
  markups: [
    {
      text: "._comp_status_content__text",
      container: POST_5,
      media: `${MEDIA}, img[src*="/media_attachments/"]`,
      describe: describeBy({
        posts: POST_5,
        handle: "._comp_status_header__handle",
        permalink: "a._comp_status_header__date",
      }),
    },
    {
      text: ".status__content__text, .notification-group__embedded-status__content",
      container: POST_4,
      media: `${MEDIA}, .hashtag-bar`,
      describe: describeBy({
        posts: POST_4,
        handle: ".display-name__account",
        permalink: "a.status__relative-time, a.detailed-status__datetime",
      }),
    },
  ],
  attributes: ["data-id"],
  isPrivate: (text) => text.closest(PRIVATE) !== null,
  expectsPosts: () => /^(\/deck)?\/(home|explore|public(\/\w+)?|tags\/.+|@[^/]+(\/\d+)?)$/.test(location.pathname),
};
