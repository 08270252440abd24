// The parts of our own buttons. Each group sits in a shadow root, out of reach of the site's styles.
import { onPress } from "./presses.js";
import { adoptStyles } from "./styles.js";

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
  onPress(element, command);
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
