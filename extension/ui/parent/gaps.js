// The periods without full protection, in a parent's words.
import { OTHER_SITES } from "../../shared/parent.js";
import { siteName } from "../../shared/sites.js";
import { el } from "../dom.js";

/** @import {Gap, GapKind} from "../../shared/parent.js" */

const SHOWN_AT_FIRST = 10;
const moment = new Intl.DateTimeFormat([], { weekday: "short", hour: "numeric", minute: "2-digit" });

/** @type {Record<GapKind, (site: string) => [what: string, effect: string]>} */
const WORDING = {
  off: () => ["The extension was switched off", "Nothing was filtered."],
  paused: () => ["Filtering was paused", "Nothing was filtered."],
  "site-off": (site) => [`Switched off for ${site}`, "Nothing was filtered there."],
  "no-access": (site) => [`No permission to read ${site}`, "Nothing was filtered there."],
  "no-posts": (site) => [`No posts recognised on ${site}`, "The site may have changed, and gone unfiltered."],
  unlocked: () => ["Unlocked with the PIN", "Covered posts could be shown."],
  server: () => ["The server was not answering", "Posts stayed covered."],
};

/** @param {string} site */
function nameOf(site) {
  return site === OTHER_SITES ? "other sites" : siteName(site);
}

/** @param {Gap[]} gaps */
export function gapList(gaps) {
  if (gaps.length === 0) return [el("p", { className: "notice ok" }, "None were seen.")];
  const rows = gaps.toSorted((first, second) => second.end - first.end).map(gapRow);
  const earlier = rows.splice(SHOWN_AT_FIRST);
  const lists = [rows, earlier].map((items) => el("ul", { className: "gaps" }, ...items));
  const fold = el(
    "details",
    { hidden: earlier.length === 0 },
    el("summary", {}, `${earlier.length} earlier`),
    lists[1],
  );
  return [el("div", {}, lists[0], fold)];
}

/** @param {Gap} gap */
function gapRow({ kind, site = "", start, end }) {
  const [what, effect] = WORDING[kind](nameOf(site));
  return el(
    "li",
    { className: `row ${kind}` },
    el("div", { className: "grow" }, el("strong", {}, what), el("p", { className: "hint" }, effect)),
    el("div", { className: "when" }, duration(end - start), el("p", { className: "hint" }, moment.format(start))),
  );
}

/** @param {number} milliseconds */
function duration(milliseconds) {
  const minutes = Math.round(milliseconds / 60_000);
  if (minutes < 1) return "Briefly";
  return [minutes >= 60 && `${Math.floor(minutes / 60)} h`, minutes % 60 && `${minutes % 60} min`]
    .filter(Boolean)
    .join(" ");
}
