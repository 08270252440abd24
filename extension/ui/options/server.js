import { form, switchRow } from "../controls.js";
import { el } from "../dom.js";
import { serverNotice } from "../server-notice.js";
import { save, watch } from "../state.js";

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
