import { attributeOf, linkOf, textOf } from "./adapter.js";

const COMMENT = "ytd-comment-view-model, ytd-comment-renderer";
const CHAT_ROW = [
  "yt-live-chat-text-message-renderer",
  "yt-live-chat-paid-message-renderer",
  "yt-live-chat-membership-item-renderer",
].join();

/** @type {import("./adapter.js").Adapter} */
export const youTube = {
  markups: [
    {
      text: `:is(${COMMENT}) #content-text`,
      container: COMMENT,
      describe(comment) {
        const link = linkOf(comment.querySelector("#published-time-text a"));
        return {
          id: URL.parse(link ?? "")?.searchParams.get("lc") ?? undefined,
          link,
          author: textOf(comment.querySelector("a#author-text")),
          reply: comment.closest("#replies, yt-sub-thread") !== null,
        };
      },
    },
    {
      text: `:is(${CHAT_ROW}) #message`,
      container: CHAT_ROW,
      describe: (row) => ({ id: attributeOf(row, "id"), author: textOf(row.querySelector("#author-name")) }),
    },
  ],
  // Comments load only when scrolled to, and a video may have none.
  expectsPosts: () => document.querySelector("ytd-comment-thread-renderer") !== null,
};
