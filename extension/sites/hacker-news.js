import { textOf } from "./adapter.js";

/**
 * @param {Element} row
 * @param {Element | null} byline
 * @returns {import("./adapter.js").Details}
 */
const describe = (row, byline) => ({
  id: row.id || undefined,
  link: row.id ? `https://news.ycombinator.com/item?id=${row.id}` : undefined,
  author: textOf(byline?.querySelector("a.hnuser")),
});

/** @type {import("./adapter.js").Adapter} */
export const hackerNews = {
  markups: [
    {
      text: ".commtext",
      container: "tr.athing",
      describe: (row) => ({ ...describe(row, row), reply: row.matches(".comtr") }),
    },
    { text: ".titleline > a", container: "tr.athing", describe: (row) => describe(row, row.nextElementSibling) },
    {
      text: ".toptext",
      describe(text) {
        const item = text.closest(".fatitem");
        return describe(item?.querySelector("tr.athing") ?? text, item);
      },
    },
  ],
  expectsPosts: () => /^\/(news|newest|front|newcomments|ask|show|best|item|threads)?$/.test(location.pathname),
};
