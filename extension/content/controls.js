// The parts of our own buttons. Each group sits in a shadow root, out of reach of the site's styles.
import { adoptStyles } from "./styles.js";
import { OUR_CONTROL } from "./text.js";

const PRESS_EVENTS = ["pointerdown", "pointerup", "mousedown", "mouseup", "click", "auxclick", "dblclick"];
const KEY_EVENTS = ["keydown", "keypress", "keyup"];

/** @type {WeakMap<EventTarget, () => void>} */
const commands = new WeakMap();

/**
 * @param {string} kind
 * @param {...Node} children
 */
export function createHost(kind, ...children) {
  const host = document.createElement("span");
  host.dataset.feedveilControl = kind;
  const root = host.attachShadow({ mode: "open" });
  adoptStyles(root, "controls");
  root.append(...children);
  return host;
}

/**
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function part(className, ...children) {
  const element = document.createElement("span");
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} className
 * @param {() => void} command
 * @param {...(Node | string)} children
 */
export function button(className, command, ...children) {
  const element = document.createElement("button");
  element.type = "button";
  element.className = className;
  element.append(...children);
  commands.set(element, command);
  return element;
}

/**
 * The style sheet derives a light or dark look from the colour of the post's text, and borrows its typeface.
 * @param {HTMLElement} host
 * @param {Element} text
 */
export function matchTheme(host, text) {
  const { color, fontFamily } = getComputedStyle(text);
  host.style.setProperty("--feedveil-ink", color);
  host.style.setProperty("--feedveil-font", fontFamily);
}

/** @param {Event} event */
export function isOnControl(event) {
  return event.composedPath().some((target) => target instanceof Element && target.matches(OUR_CONTROL));
}

/**
 * Takes presses before the site can, since it would open the post. A script's own events command nothing.
 * @param {(event: MouseEvent) => (() => void) | undefined} commandAt For a press that is not on a button.
 * @param {AbortSignal} signal
 */
export function interceptPresses(commandAt, signal) {
  /** @param {Event} event */
  function intercept(event) {
    if (event instanceof KeyboardEvent && event.key !== "Enter" && event.key !== " ") return;
    const onControl = isOnControl(event);
    const command = onControl
      ? event
          .composedPath()
          .map((target) => commands.get(target))
          .find(Boolean)
      : event instanceof MouseEvent && event.button === 0 && commandAt(event);
    if (!onControl && !command) return;
    event.stopImmediatePropagation();
    if (event.type !== "click") return;
    event.preventDefault();
    if (event.isTrusted && command) command();
  }
  for (const type of [...PRESS_EVENTS, ...KEY_EVENTS]) addEventListener(type, intercept, { capture: true, signal });
}
