import { FeedveilError } from "../../shared/errors.js";
import { send } from "../../shared/messages.js";
import { MAX_FILE_BYTES } from "../../shared/settings.js";
import { button } from "../controls.js";
import { download, el } from "../dom.js";
import { attempt } from "../state.js";
import { notify } from "../toast.js";

/** @param {HTMLInputElement} picker */
async function importFile(picker) {
  const file = picker.files?.[0];
  picker.value = "";
  if (!file) return;
  if (file.size > MAX_FILE_BYTES) {
    throw new FeedveilError("invalid", "Nothing was changed: this file is too large to be a settings file.");
  }
  await send("settings.import", { file: await file.text() });
  notify("Settings imported.");
}

async function exportFile() {
  download("feedveil-settings.json", await send("settings.export"), "application/json");
}

async function reset() {
  if (!confirm("Reset all settings, including sites, muted words and trusted authors?")) return;
  await send("settings.reset");
  notify("Settings reset.");
}

export function backupSection() {
  const picker = el("input", { type: "file", accept: ".json,application/json", hidden: true });
  picker.onchange = () => attempt(() => importFile(picker));
  return [
    el(
      "p",
      { className: "hint" },
      "Importing replaces all settings. Corrections and the parent's PIN stay as they are.",
    ),
    el(
      "div",
      { className: "inline" },
      button("Export settings", exportFile, { icon: "download" }),
      button("Import settings", () => picker.click(), { icon: "upload" }),
      button("Reset settings", reset, { className: "danger" }),
      picker,
    ),
  ];
}
