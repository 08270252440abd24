// The parent's page once parent mode is on.
import { icon } from "../../shared/icons.js";
import { send } from "../../shared/messages.js";
import { presetOf } from "../../shared/parent.js";
import { ALL_SITES_ORIGINS } from "../../shared/sites.js";
import { button } from "../controls.js";
import { el, setText } from "../dom.js";
import { renderPreview } from "../preview.js";
import { requestAccess } from "../site-access.js";
import { save } from "../state.js";
import { changePinForm, recoverForm, turnOffForm, unlockForm } from "./pin-forms.js";
import { protectionControls } from "./protection.js";
import { describeLock, lockHint, watchParent } from "./status.js";

/** @param {(recoveryCode: string) => void} showCode */
export function manageView(showCode) {
  return el("div", { className: "stack" }, lockCard(), protectionCard(), pinCard(showCode));
}

function lockCard() {
  const title = el("h2", { ariaLive: "polite" });
  const hint = el("p", { className: "hint" });
  const lock = button("Lock now", () => send("parent.lock"), { className: "primary" });
  const unlock = unlockForm();
  watchParent((status) => {
    title.replaceChildren(icon(status.locked ? "lock" : "unlock"), " ", describeLock(status));
    setText(hint, lockHint(status));
    lock.hidden = status.locked;
    unlock.hidden = !status.locked || !status.hasPin;
  });
  return el("section", { className: "card" }, el("div", { className: "row" }, title, lock), hint, unlock);
}

function protectionCard() {
  const controls = protectionControls(save);
  const note = el("p", { className: "notice" });
  const presets = el("fieldset", {}, controls.presets);
  const switches = el("fieldset", { className: "stack" }, ...controls.switches);
  // Outside the fieldsets: giving access back only adds protection, so it needs no PIN.
  const noAccess = el(
    "div",
    { className: "notice warning row" },
    el("p", {}, "The browser is not letting Feedveil read all sites."),
    button("Allow", () => requestAccess(ALL_SITES_ORIGINS, "all sites")),
  );
  const samples = el("div");
  const preview = el("details", {}, el("summary", {}, "Preview on sample posts"), samples);
  watchParent(async ({ active, locked, managed }, settings) => {
    controls.show(settings);
    presets.disabled = locked || managed;
    switches.disabled = locked;
    const adjusted = presetOf(settings) === "custom" ? "The settings have been adjusted, and follow no preset." : "";
    setText(note, managed ? "A browser policy sets the preset." : adjusted);
    noAccess.hidden = !settings.allSites || (await chrome.permissions.contains({ origins: ALL_SITES_ORIGINS }));
    preview.hidden = locked;
    if (locked || !active) samples.replaceChildren();
    else await renderPreview(samples);
  });
  const more = el("p", {}, el("a", { href: "../options.html" }, "Adjust in detail"));
  return el(
    "section",
    { className: "card" },
    el("h2", {}, "Protection"),
    note,
    presets,
    switches,
    noAccess,
    preview,
    more,
  );
}

/** @param {(recoveryCode: string) => void} showCode */
function pinCard(showCode) {
  /**
   * @param {string} title
   * @param {Node} form
   */
  const fold = (title, form) => el("details", { name: "pin" }, el("summary", {}, title), form);
  const change = fold("Change the PIN", changePinForm(showCode));
  const recover = fold("Forgot the PIN, or have a set-up code?", recoverForm(showCode));
  recover.id = "recover";
  const turnOff = fold("Turn off parent mode", turnOffForm());
  const card = el("section", { className: "card" }, el("h2", {}, "PIN"), change, recover, turnOff);
  watchParent(({ hasPin, managed, acceptsSetupCode }) => {
    card.hidden = !hasPin && !acceptsSetupCode;
    change.hidden = !hasPin;
    turnOff.hidden = managed;
    recover.open ||= !hasPin && acceptsSetupCode;
  });
  return card;
}
