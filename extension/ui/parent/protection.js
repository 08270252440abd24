// The choice of preset and reach, used both at set-up and afterwards.
import { PRESET_NAMES, PRESETS, presetOf } from "../../shared/parent.js";
import { ALL_SITES_ORIGINS } from "../../shared/sites.js";
import { choiceCard, labelled, toggle } from "../controls.js";
import { el } from "../dom.js";
import { requestAccess } from "../site-access.js";

/** @import {Settings} from "../../shared/settings.js" */

const WORDING = {
  child: {
    name: "Child",
    points: ["Covers hate, insults, threats and swearing", "Covers borderline posts too", "Covers other languages"],
  },
  teen: {
    name: "Teen",
    points: ["Covers hate, insults and threats", "Leaves everyday swearing alone", "Labels other languages"],
  },
};

/**
 * @param {(patch: Partial<Settings>) => unknown} change
 * @returns {{presets: Node, switches: Node[], show: (settings: Settings) => void}}
 */
export function protectionControls(change) {
  const choices = PRESET_NAMES.map((name) => ({
    name,
    ...choiceCard(WORDING[name].name, WORDING[name].points, () => change(PRESETS[name])),
  }));
  const languages = toggle((on) => change({ unchecked: on ? "blur" : "tag" }));
  const everywhere = toggle(async (on) => {
    if (on) await requestAccess(ALL_SITES_ORIGINS, "all sites");
    await change({ allSites: on, privateMessages: on });
  });
  return {
    presets: el(
      "div",
      { className: "presets", role: "radiogroup", ariaLabel: "Preset" },
      ...choices.map(({ element }) => element),
    ),
    switches: [
      labelled(
        "Filter all sites and private messages",
        everywhere,
        "Not only the big feeds. The browser asks for your permission; no text leaves this computer.",
      ),
      labelled(
        "Cover posts in other languages",
        languages,
        "Feedveil judges English, Hindi and Hinglish. When this is off, other posts are shown, with a label.",
      ),
    ],
    show(settings) {
      for (const { name, radio } of choices) radio.checked = presetOf(settings) === name;
      languages.checked = settings.unchecked === "blur" || settings.unchecked === "hide";
      everywhere.checked = settings.allSites && settings.privateMessages;
    },
  };
}
