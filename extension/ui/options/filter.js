import { boundClassRows, boundSelect, button, labelled } from "../controls.js";
import { el } from "../dom.js";
import { renderPreview } from "../preview.js";
import { save, watch } from "../state.js";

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
    labelled(
      "Other languages",
      unchecked,
      "Feedveil judges English, Hindi and Hinglish, and leaves the rest unchecked.",
    ),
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
