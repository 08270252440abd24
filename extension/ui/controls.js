// Form controls that show a setting and save it as soon as it is changed.
import { icon } from "../shared/icons.js";
import { CLASSES } from "../shared/settings.js";
import { el, setText } from "./dom.js";
import { CLASS_CHOICES, CLASS_NAMES } from "./labels.js";
import { attempt, watch } from "./state.js";

/** @import {ClassSettings, FlaggedClass, Settings} from "../shared/settings.js" */
/** @import {IconName} from "../shared/icons.js" */

/**
 * @template T
 * @typedef {{read: (settings: Settings) => T, write: (value: T) => unknown}} Binding
 */

/**
 * @param {string} label
 * @param {() => unknown} work
 * @param {{icon?: IconName, className?: string, ariaLabel?: string}} [options]
 */
export function button(label, work, { icon: name, ...props } = {}) {
  return el("button", { type: "button", onclick: () => attempt(work), ...props }, name && icon(name), label);
}

/**
 * @param {() => unknown} submit
 * @param {...Node} fields
 */
export function form(submit, ...fields) {
  const element = el("form", { className: "inline" }, ...fields);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    void attempt(submit);
  });
  return element;
}

/**
 * @template {string} T
 * @param {string} ariaLabel
 * @param {Record<T, string>} choices
 * @param {{value?: NoInfer<T>, write?: (value: NoInfer<T>) => unknown}} [options]
 */
export function select(ariaLabel, choices, { value, write } = {}) {
  const options = Object.entries(choices).map(([key, name]) => el("option", { value: key }, String(name)));
  const element = el("select", { ariaLabel }, ...options);
  if (value !== undefined) element.value = value;
  if (write) element.onchange = () => attempt(() => write(/** @type {T} */ (element.value)));
  return element;
}

/**
 * @template {string} T
 * @param {string} label
 * @param {Record<T, string>} choices
 * @param {Binding<NoInfer<T>>} binding
 */
export function boundSelect(label, choices, { read, write }) {
  const element = select(label, choices, { write });
  watch(({ settings }) => (element.value = read(settings)));
  return element;
}

/**
 * @param {(on: boolean) => unknown} write
 * @param {Record<string, unknown>} [props]
 */
export function toggle(write, props) {
  const element = el("input", { type: "checkbox", role: "switch", className: "switch", ...props });
  element.onchange = () => attempt(() => write(element.checked));
  return element;
}

/**
 * @param {string} label
 * @param {Binding<boolean>} binding
 * @param {string} [hint]
 */
export function switchRow(label, { read, write }, hint) {
  const element = toggle(write);
  watch(({ settings }) => (element.checked = read(settings)));
  return labelled(label, element, hint);
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {string} [hint]
 */
export function labelled(label, control, hint) {
  const words = el("span", { className: "grow" }, label, hint && el("p", { className: "hint" }, hint));
  return el("label", { className: "row" }, words, control);
}

/**
 * A radio button drawn as a card. A page has one group of them.
 * @param {string} title
 * @param {string[]} hints
 * @param {() => unknown} choose
 */
export function choiceCard(title, hints, choose) {
  const radio = el("input", { type: "radio", name: "choice", onchange: () => attempt(choose) });
  const heading = el("span", { className: "inline" }, radio, el("strong", {}, title));
  const lines = hints.map((hint) => el("span", { className: "hint" }, hint));
  return { radio, element: el("label", { className: "choice" }, heading, ...lines) };
}

/**
 * A row for each class, with its action and its sensitivity.
 * @param {(name: FlaggedClass, field: keyof ClassSettings) => HTMLElement} control
 */
export function classRows(control) {
  return CLASSES.map((name) =>
    el(
      "div",
      { className: "row class-row" },
      el("span", { className: "grow" }, CLASS_NAMES[name]),
      control(name, "action"),
      control(name, "sensitivity"),
    ),
  );
}

/**
 * @param {(settings: Settings) => Settings} view
 * @param {(patch: Partial<Record<FlaggedClass, Partial<ClassSettings>>>) => unknown} write
 */
export function boundClassRows(view, write) {
  return classRows((name, field) =>
    boundSelect(`${CLASS_NAMES[name]}: ${field}`, /** @type {Record<string, string>} */ (CLASS_CHOICES[field]), {
      read: (settings) => view(settings)[name][field],
      write: (value) => write({ [name]: { [field]: value } }),
    }),
  );
}

/**
 * Greys its controls out while the parent's lock is closed. That is a courtesy: the background does the refusing.
 * @param {...Node} children
 */
export function lockable(...children) {
  const fieldset = el("fieldset", { className: "stack" }, ...children);
  watch(({ locked }) => (fieldset.disabled = locked));
  return fieldset;
}

/** Says why the saved settings are not in use, if they are not. */
export function settingsProblem() {
  const notice = el("p", { className: "notice error" });
  watch(({ problem }) => setText(notice, problem ?? ""));
  return notice;
}
