import { FeedveilError } from "../../shared/errors.js";
import { send } from "../../shared/messages.js";
import { MAX_FILE_BYTES } from "../../shared/settings.js";
import { button, form, switchRow } from "../controls.js";
import { download, el } from "../dom.js";
import { serverNotice } from "../server-notice.js";
import { attempt, notify, save, watch } from "../state.js";

export function serverSection() {
  const address = el("input", { id: "server-address", className: "grow", required: true, spellcheck: false });
  // The default value shows only until the user types, so a redraw never wipes an edit.
  watch(({ settings }) => (address.defaultValue = settings.server));
  async function saveAddress() {
    await save({ server: address.value });
    address.form?.reset();
  }
  return [
    serverNotice(),
    form(saveAddress, el("label", { htmlFor: address.id }, "Address"), address, el("button", {}, "Save address")),
    switchRow(
      "Keep posts covered when the server is not answering",
      { read: (settings) => settings.failClosed, write: (failClosed) => save({ failClosed }) },
      "Otherwise they are shown unchecked until it is back.",
    ),
  ];
}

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
