// Runs the commands of our own buttons, and keeps the site from hearing of those presses.
import { OUR_CONTROL } from "./text.js";

const PRESS_EVENTS = ["pointerdown", "pointerup", "mousedown", "mouseup", "click", "auxclick", "dblclick"];
const KEY_EVENTS = ["keydown", "keypress", "keyup"];

/** @type {WeakMap<EventTarget, () => void>} */
const commands = new WeakMap();

/**
 * @param {Element} element
 * @param {() => void} command
 */
export function onPress(element, command) {
  commands.set(element, command);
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
