// Line icons on a 24 by 24 grid. The style sheets give their size and stroke.

const CIRCLE = "M12 3a9 9 0 1 0 0 18a9 9 0 1 0 0-18";
const EYE = "M2 12c2.5-4.5 6-7 10-7s7.5 2.5 10 7c-2.5 4.5-6 7-10 7s-7.5-2.5-10-7";
const ICONS = {
  alert: "M12 4 2.5 20h19zM12 10v4M12 17v.01",
  chart: "M4 4v16h16M9 16v-4M13 16V8M17 16v-6",
  check: `${CIRCLE}M8 12.5l3 3 5-6`,
  close: "M6 6l12 12M18 6 6 18",
  download: "M12 4v11M7 10l5 5 5-5M5 20h14",
  edit: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  eyeOff: `${EYE}M9.9 9.9a3 3 0 0 0 4.2 4.2M4 3l17 18`,
  globe: `${CIRCLE}M3 12h18M12 3c-5 5-5 13 0 18M12 3c5 5 5 13 0 18`,
  lock: "M5 11h14v9H5zM8 11V8a4 4 0 0 1 8 0v3",
  pause: "M9 5v14M15 5v14",
  person: "M12 4a4 4 0 1 0 0 8a4 4 0 1 0 0-8M4 21c1-7 15-7 16 0",
  play: "M7 5v14l12-7z",
  record: `${CIRCLE}M12 9a3 3 0 1 0 0 6a3 3 0 1 0 0-6`,
  server: "M4 5h16v11H4zM9 20h6M12 16v4",
  settings: "M4 7h7M17 7h3M14 4v6M4 17h3M13 17h7M10 14v6",
  shield: "M12 3l8 3v6c0 4-3 7.5-8 9-5-1.5-8-5-8-9V6z",
  tag: "M4 4h8l8 8-8 8-8-8zM8.5 8.5v.01",
  unlock: "M5 11h14v9H5zM8 11V8a4 4 0 0 1 7.5-2",
  upload: "M12 15V4M7 9l5-5 5 5M5 20h14",
};

/** @typedef {keyof typeof ICONS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("class", "icon");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", ICONS[name]);
  return svg;
}
