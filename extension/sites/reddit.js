import { attributeOf, linkOf } from "./adapter.js";

const OLD_TEXT = "> .entry .usertext-body .md";

/**
 * @param {Element} thing
 * @returns {import("./adapter.js").Details}
 */
const describeOld = (thing) => ({
  id: attributeOf(thing, "data-fullname"),
  link: linkOf(thing, "data-permalink"),
  author: attributeOf(thing, "data-author"),
  reply: thing.matches(".comment"),
});

/** @type {import("./adapter.js").Adapter} */
export const reddit = {
  markups: [
    {
      text: 'shreddit-comment [slot="comment"]',
      container: "shreddit-comment",
      holdsReplies: true,
      describe: (comment) => ({
        id: attributeOf(comment, "thingid"),
        link: linkOf(comment, "permalink"),
        author: attributeOf(comment, "author"),
        reply: true,
      }),
    },
    {
      text: 'shreddit-post > [slot="title"], shreddit-post [slot="text-body"]:not([slot="text-body"] *)',
      container: "shreddit-post",
      // The link over the whole post repeats the title for screen readers.
      media: '[slot="post-media-container"], [slot="thumbnail"], [slot="full-post-link"]',
      describe: (post) => ({
        id: attributeOf(post, "id"),
        link: linkOf(post, "permalink"),
        author: attributeOf(post, "author"),
      }),
    },
    {
      text: 'shreddit-profile-comment [id$="-rtjson-content"]:not([id$="-rtjson-content"] *)',
      container: "shreddit-profile-comment",
      describe: (comment) => ({ id: attributeOf(comment, "comment-id"), link: linkOf(comment) }),
    },
    {
      text: `.thing.link > .entry a.title, .thing.link ${OLD_TEXT}`,
      container: ".thing",
      media: ".thumbnail, .media-preview",
      describe: describeOld,
    },
    {
      text: `.thing.comment ${OLD_TEXT}, .thing.message > .entry .md`,
      container: ".thing",
      holdsReplies: true,
      describe: describeOld,
    },
    {
      text: ".search-result-link a.search-title",
      container: ".search-result-link",
      media: ".thumbnail, .search-result-body",
      describe: (result, title) => ({ id: attributeOf(result, "data-fullname"), link: linkOf(title) }),
    },
  ],
  attributes: ["slot"],
  isPrivate: (text) => text.closest(".thing.message") !== null,
  expectsPosts: () => /^\/(r\/[^/]+\/?)?($|(best|hot|new|top|rising|search|comments)\b)/.test(location.pathname),
};
