import { listedSites } from "../../shared/site-settings.js";
import { siteName } from "../../shared/sites.js";
import { form, select } from "../controls.js";
import { el } from "../dom.js";
import { save, state, watch } from "../state.js";
import { entryList, removeButton } from "./list.js";

/** @import {TrustedAuthor} from "../../shared/settings.js" */

/** @param {TrustedAuthor} entry */
function authorRow({ site, author }) {
  const others = () => state.settings.trustedAuthors.filter((other) => other.site !== site || other.author !== author);
  return [
    el("span", { className: "grow" }, author),
    el("span", { className: "hint" }, `on ${siteName(site)}`),
    removeButton(`${author} on ${siteName(site)}`, () => save({ trustedAuthors: others() })),
  ];
}

export function trustedAuthorsSection() {
  const list = entryList({
    name: "trusted authors",
    textOf: ({ site, author }) => `${author} ${site}`,
    draw: authorRow,
  });
  const handle = el("input", {
    className: "grow",
    ariaLabel: "Author to trust",
    placeholder: "@handle",
    required: true,
  });
  const site = select("The author's site", {});
  watch(({ settings }) => {
    list.show(settings.trustedAuthors.toReversed());
    const sites = listedSites(settings);
    const chosen = site.value;
    site.replaceChildren(...sites.map((value) => el("option", { value, selected: value === chosen }, siteName(value))));
  });
  async function add() {
    await save({ trustedAuthors: [...state.settings.trustedAuthors, { site: site.value, author: handle.value }] });
    handle.value = "";
  }
  return [
    el("p", { className: "hint" }, "Their posts are left as they are. Posts that they quote are still checked."),
    form(add, handle, site, el("button", {}, "Trust")),
    list.element,
  ];
}
