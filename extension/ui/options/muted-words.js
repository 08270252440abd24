import { boundSelect, form, labelled, select } from "../controls.js";
import { el } from "../dom.js";
import { whenText } from "../labels.js";
import { save, state, watch } from "../state.js";
import { entryList, removeButton } from "./list.js";

/** @import {MutedWord} from "../../shared/settings.js" */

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
