import { BUILT_IN_SITES, siteName } from "../../shared/sites.js";
import { boundSelect, form, labelled, select } from "../controls.js";
import { el } from "../dom.js";
import { whenText } from "../labels.js";
import { save, state, watch } from "../state.js";
import { entryList, removeButton } from "./list.js";

/** @import {MutedWord, TrustedAuthor} from "../../shared/settings.js" */

const DAY_MS = 24 * 60 * 60 * 1000;

const currentWords = () => state.settings.mutedWords.filter(({ until = Infinity }) => until > Date.now());

/** @param {MutedWord} entry */
function wordRow({ word, until }) {
  return [
    el("span", { className: "grow" }, word),
    until !== undefined && el("span", { className: "hint" }, `until ${whenText(until)}`),
    removeButton(word, () => save({ mutedWords: currentWords().filter((other) => other.word !== word) })),
  ];
}

export function mutedWordsSection() {
  const list = entryList({ name: "muted words", textOf: ({ word }) => word, draw: wordRow });
  watch(({ locked }) => list.show(currentWords().reverse(), locked));

  const placeholder = "Words or phrases, with commas or on separate lines";
  const typed = el("textarea", { className: "grow", ariaLabel: "Words to mute", placeholder, rows: 1, required: true });
  const days = select("Mute for", { 0: "Always", 1: "For a day", 7: "For a week", 30: "For 30 days" });
  async function add() {
    const until = days.value === "0" ? undefined : Date.now() + Number(days.value) * DAY_MS;
    const words = typed.value.split(/[,，\t\n]/).map((word) => word.trim());
    await save({ mutedWords: [...currentWords(), ...words.filter(Boolean).map((word) => ({ word, until }))] });
    typed.value = "";
  }

  const action = boundSelect(
    "Posts with a muted word",
    { blur: "Blur", hide: "Hide" },
    { read: (settings) => settings.mutedAction, write: (mutedAction) => save({ mutedAction }) },
  );
  return [
    labelled("Posts with a muted word", action, "Whole words only, in any letter case: “art” does not mute “party”."),
    form(add, typed, days, el("button", {}, "Mute")),
    list.element,
  ];
}

/** @param {TrustedAuthor} entry */
function authorRow({ site, author }) {
  const others = () => state.settings.trustedAuthors.filter((other) => other.site !== site || other.author !== author);
  return [
    el("span", { className: "grow" }, author),
    el("span", { className: "hint" }, siteName(site)),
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
    const sites = [...new Set([...BUILT_IN_SITES.keys(), ...Object.keys(settings.sites)])];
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
