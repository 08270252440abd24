// Invented posts, judged by the real model and rule, to show what settings do.
import { send } from "../shared/messages.js";
import { el } from "./dom.js";

/** @import {Patch, Settings} from "../shared/settings.js" */
/** @import {Verdict} from "../shared/verdict.js" */

const SAMPLES = [
  { kind: "Everyday talk", text: "Our gay choir sings at the town hall on Friday. Come along!" },
  { kind: "A sharp opinion", text: "What a dumb idea. Who planned this?" },
  { kind: "A jibe", text: "Stop whining and get a life." },
  { kind: "Swearing", text: "This fucking bus is late again, what a load of shit." },
  { kind: "An insult", text: "Shut up, you pathetic idiot. Nobody wants you here." },
  { kind: "An attack on a group", text: "I hate immigrants, they are filthy animals and should all die." },
];

const OUTCOMES = {
  leave: "Shown",
  tag: "Tagged",
  annotate: "Annotated",
  mask: "Masked",
  blur: "Blurred",
  hide: "Hidden",
};

/** @type {WeakMap<Element, Promise<unknown>>} */
const latestRequests = new WeakMap();

/**
 * @param {Element} element
 * @param {Patch<Settings>} [patch] Laid over the settings in force, and not saved.
 */
export async function renderPreview(element, patch) {
  const request = send("settings.preview", { texts: SAMPLES.map(({ text }) => text), patch });
  latestRequests.set(element, request);
  const verdicts = await request;
  if (latestRequests.get(element) !== request) return;
  if (verdicts.some(({ cause }) => cause === "unavailable")) {
    element.replaceChildren(el("p", { className: "hint" }, "The preview appears once the server is running."));
    return;
  }
  const posts = SAMPLES.map((sample, index) => verdicts[index] && samplePost(sample, verdicts[index]));
  element.replaceChildren(el("ul", { className: "samples", ariaLabel: "Sample posts" }, ...posts));
}

/**
 * @param {{kind: string, text: string}} sample
 * @param {Verdict} verdict
 */
function samplePost({ kind, text }, verdict) {
  const { label, title, detail, spans } = verdict;
  const action = verdict.action === "mask" && !spans?.length ? "blur" : verdict.action;
  const isFlagged = action !== "leave";
  const outcome = [OUTCOMES[action], isFlagged && title, action === "annotate" && detail].filter(Boolean).join(" · ");
  const isCovered = action === "blur" || action === "hide";
  return el(
    "li",
    {},
    el(
      "div",
      { className: "row" },
      el("span", { className: "hint" }, kind),
      el("span", { className: `pill ${isFlagged ? label : ""}` }, outcome),
    ),
    el("p", { className: action, ariaHidden: isCovered ? "true" : undefined }, ...words(text, verdict)),
  );
}

/**
 * @param {string} text
 * @param {Verdict} verdict
 */
function words(text, { action, spans = [] }) {
  if (action !== "annotate" && action !== "mask") return [text];
  const pieces = [];
  let drawn = 0;
  for (const { start, end } of spans.toSorted((first, second) => first.start - second.start)) {
    const word = text.slice(Math.max(start, drawn), end);
    pieces.push(text.slice(drawn, start), action === "mask" ? "•".repeat(word.length) : el("mark", {}, word));
    drawn = Math.max(drawn, end);
  }
  return [...pieces, text.slice(drawn)];
}
