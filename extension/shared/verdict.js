// A decision in the words and offsets that a page draws.

/** @import {Decision, Result} from "./rule.js" */

/**
 * @typedef {{start: number, end: number}} Span UTF-16 offsets into a post's text.
 * @typedef {object} Wording
 * @property {string} title For a tag or a cover: "Possible hate speech".
 * @property {string} detail For an annotation: "91% likely · aimed at religion". May be empty.
 * @property {Span[]} [spans] The driving words.
 * @typedef {Decision & Wording} Verdict
 */

export const TOO_LONG = "too long";

const TITLES = {
  hate: "Possible hate speech",
  offensive: "Possibly offensive",
  neither: "Nothing found",
  unchecked: "Not checked: a language Feedveil cannot judge",
};

/** @param {Verdict} verdict */
export function covers({ action }) {
  return action === "blur" || action === "mask" || action === "hide";
}

/**
 * For a post that got no scores.
 * @param {Decision["action"]} action
 * @param {"unavailable" | "off"} cause
 * @returns {Verdict}
 */
export function uncheckedVerdict(action, cause) {
  return { label: "unchecked", action, cause, kinds: [], targets: [], title: "", detail: "" };
}

/**
 * @param {Decision} decision
 * @param {Result | undefined} result
 * @returns {Verdict}
 */
export function toVerdict(decision, result) {
  const spans = result?.spans?.map((span) => ({ start: span.start_utf16, end: span.end_utf16 }));
  return { ...decision, title: titleOf(decision, result), detail: detailOf(decision, result), spans };
}

/**
 * @param {Decision} decision
 * @param {Result | undefined} result
 */
function titleOf({ label, cause }, result) {
  if (cause === "muted") return "Has a muted word";
  if (cause === "corrected") return label === "neither" ? "Marked as not offensive" : "Marked to be hidden";
  if (cause === "unavailable") return "Not checked: the Feedveil server is not answering";
  if (result?.reason === TOO_LONG) return "Not checked: too long";
  return TITLES[label];
}

/**
 * @param {Decision} decision
 * @param {Result | undefined} result
 */
function detailOf({ label, cause, kinds, targets }, result) {
  if (!result || cause === "corrected" || cause === "muted" || label === "neither" || label === "unchecked") return "";
  const score = result.scores.hate + (label === "offensive" ? result.scores.offensive : 0);
  const groups = targets.filter((target) => target !== "other");
  const parts = [
    `${Math.round(score * 100)}% likely`,
    kinds.join(", "),
    groups.length && `targets ${groups.join(", ")}`,
  ];
  return parts.filter(Boolean).join(" · ");
}
