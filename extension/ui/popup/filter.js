// The popup's controls: what to do with each class, and the pause.
import { isPaused, SHORT_PAUSE_MINUTES, UNTIL_RESUMED } from "../../shared/settings.js";
import { hasSeparateSettings, settingsForSite } from "../../shared/site-settings.js";
import { siteName } from "../../shared/sites.js";
import { boundClassRows, button, switchRow } from "../controls.js";
import { el } from "../dom.js";
import { save, state, watch } from "../state.js";

/** @param {string | undefined} site */
export function filterControls(site) {
  if (!site) return boundClassRows((settings) => settings, save);

  const rows = boundClassRows(
    (settings) => settingsForSite(settings, site),
    (patch) => save(hasSeparateSettings(state.settings, site) ? { sites: { [site]: patch } } : patch),
  );
  const separate = switchRow(`Separate settings for ${siteName(site)}`, {
    read: (settings) => hasSeparateSettings(settings, site),
    write: (on) => {
      const { hate, offensive } = on ? state.settings : { hate: null, offensive: null };
      return save({ sites: { [site]: { hate, offensive } } });
    },
  });
  return [...rows, separate];
}

export function pauseControls() {
  const resume = button("Resume filtering", () => save({ pausedUntil: 0 }), { icon: "play", className: "primary" });
  /**
   * @param {string} label
   * @param {number} minutes
   */
  const pause = (label, minutes) =>
    button(label, () => save({ pausedUntil: Math.min(Date.now() + minutes * 60_000, UNTIL_RESUMED) }));
  const shortPause = pause(`${SHORT_PAUSE_MINUTES} min`, SHORT_PAUSE_MINUTES);
  const choices = el(
    "div",
    { className: "row", role: "group", ariaLabel: "Pause" },
    el("span", { className: "grow" }, "Pause"),
    shortPause,
    pause("1 hour", 60),
    pause("Until I resume", Infinity),
  );
  const controls = el("div", { className: "stack pause" }, choices, resume);
  watch(({ settings }) => {
    const hadFocus = controls.contains(document.activeElement);
    const paused = isPaused(settings);
    if (choices.hidden === paused && resume.hidden === !paused) return;
    choices.hidden = paused;
    resume.hidden = !paused;
    if (hadFocus) (paused ? resume : shortPause).focus();
  });
  return controls;
}
