import { KINDS, TARGETS } from "../../shared/settings.js";
import { boundClassRows, boundSelect, button, labelled, switchRow } from "../controls.js";
import { el } from "../dom.js";
import { renderPreview } from "../preview.js";
import { save, watch } from "../state.js";

const KIND_NAMES = { swearing: "Swearing", insults: "Insults", threats: "Threats" };
const TARGET_NAMES = {
  ethnicity: "Race or ethnicity",
  religion: "Religion",
  gender: "Gender",
  sexuality: "Sexuality",
  age: "Age",
  disability: "Disability",
  origin: "Nationality or migration",
  other: "Other groups",
};

export function filterSection() {
  const replies = boundSelect(
    "Replies",
    { same: "Like other posts", tag: "Only tag", leave: "Leave" },
    { read: (settings) => settings.replies, write: (replies) => save({ replies }) },
  );
  const unchecked = boundSelect(
    "Other languages",
    { leave: "Leave", tag: "Tag", blur: "Blur", hide: "Hide" },
    { read: (settings) => settings.unchecked, write: (unchecked) => save({ unchecked }) },
  );
  return [
    ...boundClassRows((settings) => settings, save),
    el(
      "p",
      { className: "hint" },
      "Strict catches more, and flags more harmless posts. Lenient flags only clear cases.",
    ),
    preview(),
    labelled("Replies", replies, "Keep a thread that you opened readable."),
    labelled("Other languages", unchecked, "Feedveil judges English and Hinglish, and leaves the rest unchecked."),
    shortcutRow(),
  ];
}

function preview() {
  const posts = el("div");
  const details = el("details", {}, el("summary", {}, "Preview on sample posts (some are abusive)"), posts);
  details.ontoggle = () => details.open && renderPreview(posts);
  watch(({ locked }) => {
    details.hidden = locked;
    if (details.open) void renderPreview(posts);
  });
  return details;
}

function shortcutRow() {
  const keys = el("kbd");
  watch(async () => {
    const command = (await chrome.commands.getAll()).find(({ name }) => name === "toggle-pause");
    keys.textContent = command?.shortcut || "not set";
  });
  const firefoxCommands = /** @type {{openShortcutSettings?: () => Promise<void>}} */ (chrome.commands);
  const open = () =>
    firefoxCommands.openShortcutSettings?.() ?? chrome.tabs.create({ url: "chrome://extensions/shortcuts" });
  return el(
    "div",
    { className: "row" },
    el("span", { className: "grow" }, "Shortcut to pause or resume"),
    keys,
    button("Change", open, { ariaLabel: "Change the shortcut" }),
  );
}

export function kindsSection() {
  const kinds = KINDS.map((kind) =>
    switchRow(KIND_NAMES[kind], {
      read: (settings) => settings.kinds[kind],
      write: (on) => save({ kinds: { [kind]: on } }),
    }),
  );
  const targets = TARGETS.map((target) =>
    switchRow(TARGET_NAMES[target], {
      read: (settings) => settings.targets[target],
      write: (on) => save({ targets: { [target]: on } }),
    }),
  );
  return [
    el("p", { className: "hint" }, "A post is let through only if everything found in it is switched off."),
    el("h3", {}, "Filter offensive posts that contain"),
    el("div", { className: "columns" }, ...kinds),
    el("h3", {}, "Filter abuse aimed at"),
    el("div", { className: "columns" }, ...targets),
  ];
}
