// A week of stacked bars. It is a list, so a screen reader gets each day's figures.
import { el } from "../dom.js";

/** @import {Counts} from "../../shared/counts.js" */

/** From the foot of a bar to its top. */
export const SERIES = /** @type {const} */ ([
  ["hate", "Hate"],
  ["offensive", "Offensive"],
  ["unchecked", "Other languages"],
]);

/** @param {Counts} counts */
const flagged = (counts) => SERIES.reduce((sum, [label]) => sum + counts[label], 0);

/** @param {{start: number, counts: Counts}[]} days */
export function weekChart(days) {
  const tallest = Math.max(1, ...days.map(({ counts }) => flagged(counts)));
  const keys = SERIES.map(([label, name]) => el("span", {}, el("span", { className: `key ${label}` }), name));
  return [
    el("ol", { className: "chart" }, ...days.map(({ start, counts }) => column(new Date(start), counts, tallest))),
    el("div", { className: "legend", ariaHidden: "true" }, ...keys),
  ];
}

/**
 * @param {Date} date
 * @param {Counts} counts
 * @param {number} tallest
 */
function column(date, counts, tallest) {
  const parts = SERIES.filter(([label]) => counts[label] > 0).map(([label]) => {
    const part = el("span", { className: label });
    part.style.setProperty("--share", String(counts[label] / tallest));
    return part;
  });
  const figures = SERIES.map(([label, name]) => `${name} ${counts[label]}`).join(", ");
  const description = `${date.toLocaleDateString([], { weekday: "long" })}: ${figures}`;
  return el(
    "li",
    {},
    el(
      "div",
      { className: "column", role: "img", ariaLabel: description, title: description },
      el("div", { className: "bar" }, ...parts, el("strong", {}, flagged(counts).toLocaleString())),
      el("span", { className: "hint" }, date.toLocaleDateString([], { weekday: "short" })),
    ),
  );
}
