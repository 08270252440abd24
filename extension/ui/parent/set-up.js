// The three steps that turn parent mode on. Nothing is saved before the last.
import { send } from "../../shared/messages.js";
import { PRESETS } from "../../shared/parent.js";
import { labelled } from "../controls.js";
import { el } from "../dom.js";
import { renderPreview } from "../preview.js";
import { serverNotice } from "../server-notice.js";
import { state } from "../state.js";
import { newPinFields, primaryButton, secretForm } from "./pin-forms.js";
import { protectionControls } from "./protection.js";
import { watchParent } from "./status.js";

/** @import {Patch, Settings} from "../../shared/settings.js" */

/** @param {(recoveryCode: string) => void} showCode */
export function setUpView(showCode) {
  /** @type {Partial<Settings>} */
  const chosen = { ...PRESETS.child };
  const controls = protectionControls((patch) => Object.assign(chosen, patch));
  const preview = el("div");
  const dropExceptions = el("input", { type: "checkbox", role: "switch", className: "switch", defaultChecked: true });
  const exceptions = labelled(
    "Remove earlier exceptions",
    dropExceptions,
    "This browser has trusted authors, or sites that are switched off or have settings of their own.",
  );

  watchParent(async ({ active }, settings) => {
    if (active) return;
    controls.show({ ...settings, ...chosen });
    exceptions.hidden = settings.trustedAuthors.length + exceptedSites(settings).length === 0;
    await renderPreview(preview, chosen);
  });

  const pin = newPinFields();
  async function turnOn() {
    const patch = { ...chosen, pausedUntil: 0, ...(dropExceptions.checked && withoutExceptions(state.settings)) };
    showCode((await send("parent.setUp", { pin: pin.value(), patch })).recoveryCode);
  }

  return el(
    "div",
    { className: "stack" },
    el("p", {}, "Feedveil covers abusive posts, and only your PIN can show them or change the settings."),
    step(1, "Who uses this browser?", controls.presets, el("h3", {}, "What they would see"), preview),
    step(2, "How far should it reach?", ...controls.switches, exceptions),
    step(
      3,
      "Choose a PIN",
      el("p", {}, "While Feedveil’s server is not running, every post stays covered."),
      serverNotice(),
      secretForm(primaryButton("Turn on parent mode"), turnOn, pin.element),
    ),
  );
}

/**
 * @param {number} number
 * @param {string} title
 * @param {...Node} children
 */
function step(number, title, ...children) {
  const heading = el("h2", { className: "inline" }, el("span", { className: "step" }, String(number)), title);
  return el("section", { className: "card" }, heading, ...children);
}

/** @param {Settings} settings */
function exceptedSites(settings) {
  return Object.entries(settings.sites).filter(([, site]) => site.enabled === false || site.hate || site.offensive);
}

/**
 * @param {Settings} settings
 * @returns {Patch<Settings>} A site that was added stays on.
 */
function withoutExceptions(settings) {
  const sites = exceptedSites(settings).map(([name, { enabled }]) => [
    name,
    enabled ? { hate: null, offensive: null } : null,
  ]);
  return { trustedAuthors: [], sites: Object.fromEntries(sites) };
}
